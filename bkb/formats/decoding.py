"""Bytes as text and as lines, alike for files, streams and requests."""

import codecs
import io
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO, cast

import webencodings  # type: ignore[import-untyped]

from sstc.errors import InputError

BYTE_ORDER_MARK = "\ufeff"
CHUNK_BYTES = 1 << 16
MAX_LINE_CHARACTERS = 1_000_000

_ErrorAt = Callable[[str, int | None, str], InputError]  # From a problem, its line and a hint for the command line.

# Strict decoding would lose the sound text before a faulty byte, and so its line. No sound text has a lone surrogate.
_FAULT = "\udfff"
codecs.register_error("bkb.mark", lambda error: (_FAULT, cast(UnicodeDecodeError, error).end))


def decoded(stream: BinaryIO, encoding: str | None, error_at: _ErrorAt, size: int) -> Iterator[str]:
    """The text as it comes, decoded as the WHATWG Encoding Standard says: a byte-order mark overrules `encoding`.

    UTF-8's mark stays in the text, so that what is written from it has one too.
    """
    decoder, line = webencodings.IncrementalDecoder(_codec(encoding or "utf-8", error_at), "bkb.mark"), 1
    for chunk in chain(iter(partial(cast(io.BufferedIOBase, stream).read1, size), b""), [b""]):
        is_first = decoder.encoding is None
        is_short_line = is_first and len(chunk) < 3 and chunk.endswith(b"\n")  # It must not wait to become a mark.
        try:
            text, fault, _ = decoder.decode(chunk, final=not chunk or is_short_line).partition(_FAULT)
        except UnicodeError:  # As when "utf-16" finds no mark.
            text, fault = "", _FAULT
        yield BYTE_ORDER_MARK + text if is_first and decoder.encoding is webencodings.UTF8 else text
        line += text.count("\n")
        if fault:
            problem = f"the text is not {decoder.encoding.name.upper()}. Save it as UTF-8."
            raise error_at(problem, line, "Or name its encoding, as in --encoding cp1252 or --encoding utf-16le.")


def encoded_like(content: bytes, text: str, encoding: str, errors: str = "xmlcharrefreplace") -> bytes:
    """A text, in the encoding in which `decoded` read its content. By default what that lacks becomes a reference."""
    name = webencodings.decode(content[:4], webencodings.Encoding(encoding, codecs.lookup(encoding)))[1].name
    mark = BYTE_ORDER_MARK if name in ("utf-16le", "utf-16be") else ""
    return (mark + text).encode(name, errors)


def with_line_feeds(texts: Iterable[str]) -> Iterator[str]:
    """The parts of a text, with a line feed for each of its line ends."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(newlines.decode, texts)
    yield newlines.decode("", final=True)


def completed_lines(texts: Iterable[str], error_at: _ErrorAt) -> Iterator[list[str]]:
    """The lines that each part of a text completes, with their line feeds."""
    unfinished, done = "", 0
    for text in texts:
        *ended, unfinished = (unfinished + text).split("\n")
        if len(ended[0] if ended else unfinished) > MAX_LINE_CHARACTERS:  # The others are shorter than one part.
            raise error_at(f"the line has over {MAX_LINE_CHARACTERS:,} characters. Split it.", done + 1, "")
        done += len(ended)
        yield [f"{line}\n" for line in ended]
    if unfinished:
        yield [unfinished]


def check_plain(text: str, error_at: _ErrorAt, line: int | None = None) -> None:
    """Refuse binary data, and UTF-16 that has no byte-order mark, though they may be valid UTF-8."""
    if "\0" in text:
        hint = "Or, if it is UTF-16, give --encoding utf-16le."
        raise error_at("this is not plain text. Save it as text in UTF-8.", line, hint)


def _codec(encoding: str, error_at: _ErrorAt) -> webencodings.Encoding:
    """By Python's names, since the web's would read Latin-1 as Windows-1252."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise error_at(f'"{encoding}" is not an encoding. Name one such as UTF-8 or cp1252.', None, "") from None
    return webencodings.Encoding(encoding, codecs.lookup(encoding))
