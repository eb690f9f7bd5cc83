"""Examples from gettext's compiled MO catalogs."""

import struct
from collections.abc import Iterator
from typing import cast

import polib

from bkb.formats.catalogs import gettext
from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions
from sstc.model import Example


def read(file: File, intake: Intake) -> Iterator[Example]:
    catalog = _catalog(file, intake.options.encoding)
    reader = gettext.Reader(file, catalog.metadata, intake)
    for entry in catalog:
        sources = [entry.msgid, entry.msgid_plural] if entry.msgid_plural else [entry.msgid]
        targets = list(entry.msgstr_plural.values()) or [entry.msgstr]
        yield from reader.examples(None, sources, targets, entry.msgctxt or "")


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    return tuple(filter(None, gettext.languages_of(file, _catalog(file, options.encoding).metadata, options.languages)))


def _catalog(file: File, encoding: str | None) -> polib.MOFile:
    content = file.content()
    try:
        _check_whole(content)
        return polib.mofile(cast(str, content), encoding=encoding)
    except (UnicodeError, LookupError):
        raise file.error("the text cannot be decoded. Name its encoding, as in --encoding cp1252.") from None
    except (OSError, ValueError, struct.error):
        raise file.error("this is not a whole MO file. Get a new copy, or give the PO file it came from.") from None


def _check_whole(content: bytes) -> None:
    """polib would read the strings of a cut-off file as far as they go, without a word."""
    order = "<" if content.startswith(b"\xde") else ">"
    count, *tables = struct.unpack_from(f"{order}3I", content, 8)
    for table in tables:
        strings = [struct.unpack_from(f"{order}2I", content, table + 8 * number) for number in range(count)]
        if any(start + size >= len(content) for size, start in strings) or sum(s for s, _ in strings) > len(content):
            raise ValueError
