"""A file as rows, and the file again with its rows translated.

Both walk the file as `bkb translate` does, with a stand-in for the translator. Nothing is kept between the two.
"""

import base64
import re
from collections import defaultdict, deque
from collections.abc import Callable

from bkb.formats.decoding import check_plain
from bkb.formats.documents import fill
from bkb.formats.files import File
from bkb.formats.job import Given, Job
from bkb.formats.kinds import TEXT, is_prose, module_for
from bkb.formats.syntax.edits import Edit, Original
from bkb.server import limits, schemas
from sstc import Bank, InputError
from sstc.text.sentences import sentence_spans

_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")  # A JSON file can spell one, but no answer could hold it.

_Reword = Callable[[str, str], Given]  # From a row's source and context to what takes its place.


class _UnusableError(Exception):
    """Not an InputError, which a format would take for one entry's fault and go on."""


def opened(document: schemas.Document, bank: Bank) -> schemas.Opened:
    file = _file_in(document)
    if not (found := rows_of(file, bank)).rows:
        raise file.error("there is nothing to translate. It has no text, or is translated already.")
    return found


def rows_of(file: File, bank: Bank) -> schemas.Opened:
    rows: list[schemas.Row] = []

    def note(source: str, context: str) -> Given:
        if len(rows) == limits.DOCUMENT_ROWS:
            raise _UnusableError(f"there are over {limits.DOCUMENT_ROWS:,} rows. Split the file")
        if max(len(source), len(context)) > limits.TEXT_CHARACTERS:
            raise _UnusableError(f"row {len(rows) + 1} has over {limits.TEXT_CHARACTERS:,} characters. Split it")
        if _HALF_CHARACTER.search(source + context):
            raise _UnusableError(f"row {len(rows) + 1} has half of a surrogate pair. Remove that")
        rows.append(schemas.Row(source=source, context=context))
        return Given(source)

    try:
        _, warnings = reworded(file, bank, note)
    except _UnusableError as error:
        raise file.error(f"{error}, or use `bkb translate -i`.") from None
    return schemas.Opened(rows=rows, warnings=warnings)


def filled(filling: schemas.Filling, bank: Bank) -> schemas.Filled:
    """Rows with one source are taken in order. A row that is not given stays as it is."""
    targets: defaultdict[tuple[str, str], deque[Given]] = defaultdict(deque)
    for row in filling.rows:
        targets[row.source, row.context].append(Given(row.target, row.approved))

    def target_of(source: str, context: str) -> Given:
        return waiting.popleft() if (waiting := targets[source, context]) else Given(source)

    content, warnings = reworded(_file_in(filling), bank, target_of)
    return schemas.Filled(content=base64.b64encode(content).decode(), warnings=warnings)


def file_of(name: str, content: bytes) -> File:
    file = File.holding(content, _printable(name))
    if len(content) > limits.FILE_BYTES:
        limit = f"{limits.FILE_BYTES // 10**6} MB"
        raise file.error(f"the file is over the limit of {limit}. Split it, or use `bkb translate -i`.")
    return file


def reworded(file: File, bank: Bank, reword: _Reword) -> tuple[bytes, list[str]]:
    """The file with something in the place of each row, and the warnings."""
    if module_for(file, None, [bank.source_lang]) == TEXT:
        text = file.text(None)
        check_plain(text, file.error)
        return _by_sentence(text, "", reword).encode(), []

    def translate(text: str, /, *, context: str = "") -> Given:
        return Given(_by_sentence(text, context, reword)) if is_prose(file.path) else reword(text, context)

    job = Job(file, translate, bank.source_lang, bank.target_lang, 0, encoding=None, earlier=None, in_place=False)
    return fill(job), list(map(_printable, job.report.warnings))


def _printable(message: str) -> str:
    return _HALF_CHARACTER.sub("\ufffd", message)


def _by_sentence(text: str, context: str, reword: _Reword) -> str:
    spans = sentence_spans(text.replace("\ufeff", "\n"))  # A byte-order mark is part of no sentence.
    return Original(text).edited(Edit(start, end, reword(text[start:end], context).text) for start, end in spans)


def _file_in(document: schemas.Document) -> File:
    try:
        content = base64.b64decode(document.content, validate=True)
    except ValueError:
        raise InputError("content: this is not Base64. Encode the file's bytes so.") from None
    return file_of(document.name, content)
