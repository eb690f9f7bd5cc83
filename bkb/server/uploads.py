"""A file that a client has sent: its limits, and the texts in it that the engine is to translate."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bkb.formats.decoding import check_plain
from bkb.formats.documents import fill
from bkb.formats.files import File
from bkb.formats.job import Given, Job, Link, no_links
from bkb.formats.kinds import TEXT, is_prose, module_for
from bkb.formats.syntax.edits import Edit, Original
from bkb.server import limits
from sstc import Bank, Translator
from sstc.text.sentences import sentence_spans

_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")  # A JSON file can spell one, but no answer could hold it.

_Reword = Callable[[str, str], Given]  # From a text and its context to what takes its place.


class _UnusableError(Exception):
    """Not an InputError, which a format would take for one entry's fault and go on."""


def file_of(name: str, content: bytes, languages: tuple[str, str]) -> File:
    """Its kind is checked before its size, since no part of an image could be translated either."""
    file = File.holding(content, printable(name))
    module_for(file, None, languages)
    limit = limits.PACKAGE_BYTES if content.startswith(b"PK\x03\x04") else limits.FILE_BYTES
    if len(content) > limit:
        raise file.error(f"the file is over the limit of {limit // 10**6} MB. Split it, or use `bkb translate -i`.")
    return file


@contextmanager
def within_limits(file: File) -> Iterator[None]:
    """Where `check_row` may be called."""
    try:
        yield
    except _UnusableError as error:
        raise file.error(f"{error}, or use `bkb translate -i`.") from None


def check_row(number: int, *texts: str) -> None:
    if number > limits.DOCUMENT_ROWS:
        raise _UnusableError(f"there are over {limits.DOCUMENT_ROWS:,} rows. Split the file")
    if max(map(len, texts)) > limits.TEXT_CHARACTERS:
        raise _UnusableError(f"row {number} has over {limits.TEXT_CHARACTERS:,} characters. Split it")
    if any(map(_HALF_CHARACTER.search, texts)):
        raise _UnusableError(f"row {number} has half of a surrogate pair. Remove that")


def texts_of(file: File, bank: Bank) -> list[tuple[str, str]]:
    """Each with its context."""
    texts: list[tuple[str, str]] = []

    def note(source: str, context: str) -> Given:
        check_row(len(texts) + 1, source, context)
        texts.append((source, context))
        return Given(source)

    with within_limits(file):
        reworded(file, bank, note)
    return texts


def linker(translator: Translator) -> Link:
    """By which the formatting of an office document follows its words."""
    return lambda text: translator.translate(text).links


def reworded(file: File, bank: Bank, reword: _Reword, link: Link = no_links) -> tuple[bytes, list[str]]:
    """The file with something in the place of each text, and the warnings."""
    if module_for(file, None, [bank.source_lang]) == TEXT:
        text = file.text(None)
        check_plain(text, file.error)
        return _by_sentence(text, "", reword).encode(), []

    def translate(text: str, /, *, context: str = "") -> Given:
        return Given(_by_sentence(text, context, reword)) if is_prose(file.path) else reword(text, context)

    job = Job(file, translate, bank.source_lang, bank.target_lang, 0, None, earlier=None, in_place=False, link=link)
    return fill(job), list(map(printable, job.report.warnings))


def printable(message: str) -> str:
    return _HALF_CHARACTER.sub("\ufffd", message)


def _by_sentence(text: str, context: str, reword: _Reword) -> str:
    spans = sentence_spans(text.replace("\ufeff", "\n"))  # A byte-order mark is part of no sentence.
    return Original(text).edited(Edit(start, end, reword(text[start:end], context).text) for start, end in spans)
