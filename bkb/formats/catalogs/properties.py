"""Java's ``.properties``."""

import re
from collections.abc import Iterable, Iterator, Mapping

import javaproperties

from bkb.formats.catalogs import keyed_filling
from bkb.formats.catalogs.keyed_text import Entry, KeyedText
from bkb.formats.files import File
from bkb.formats.job import Job
from bkb.formats.messages import accelerators
from bkb.formats.syntax.edits import Edit, Original
from sstc.errors import InputError

_KEY = re.compile(r"[ \t\f]*(?:\\\r\n[ \t\f]*|\\[\r\n][ \t\f]*|\\.|[^\\=: \t\f\r\n])*")
_SEPARATOR = re.compile(r"[ \t\f]*[=:]?[ \t\f]*")
_ESCAPES = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t", "\f": r"\f"})
_ARGUMENT = re.compile(r"\{\d")


class Properties(KeyedText):
    def __init__(self, file: File, encoding: str | None) -> None:
        self._with_doubled_apostrophes: set[int] = set()  # The values, by where they start.
        super().__init__(file, encoding)
        self._accelerators = accelerators.marks_used(message.text for message in self.sources.values())

    def _read(self) -> Original:
        """As Java reads a resource bundle: in UTF-8 if it is that, and else in ISO 8859-1."""
        try:
            return super()._read()
        except InputError:
            if self._encoding:
                raise
            self._encoding = "latin-1"
            return super()._read()

    def _parsed(self) -> Iterator[tuple[str, Entry]]:
        start = offset = self._original.line_starts[0]
        notes: list[str] = []
        try:
            for element in javaproperties.parse(self._original.text[offset:]):
                if isinstance(element, javaproperties.KeyValue):
                    yield element.key, self._entry(element, start, offset, notes)
                offset += len(element.source)
                if isinstance(element, javaproperties.Comment):
                    notes.append(element.value.strip())
                else:
                    start, notes = offset, []
        except javaproperties.InvalidUEscapeError as error:
            problem = f"{error.escape} is not a character's code. Write four digits after \\u, or double the backslash."
            raise self._file.error(problem, self._original.line_at(offset)) from None

    def _entry(self, element: javaproperties.KeyValue, start: int, offset: int, notes: list[str]) -> Entry:
        """Its value starts with the separator, which an empty one may lack."""
        value_start, text = offset + _matched(_KEY, element.source), element.value
        if _is_message_format(text):
            self._with_doubled_apostrophes.add(value_start)
            text = text.replace("''", "'")
        end = offset + len(element.source.rstrip("\r\n"))
        return Entry(start, value_start, end, end, {"": [text]}, notes)

    def _spelt(self, key: str, translations: Mapping[str, str], language: str) -> str:
        text, old = translations[""].translate(_ESCAPES), self._markup(key)
        if self._entries[key].value_start in self._with_doubled_apostrophes:
            text = text.replace("'", "''")
        return old[: _matched(_SEPARATOR, old)] + re.sub("^[ =:]", r"\\\g<0>", text)

    def _output(self, edits: Iterable[Edit]) -> bytes:
        """A file in ASCII stays so, with escapes, since it does not tell which encoding its program expects."""
        encoding = "ascii" if self._original.text.isascii() else self._encoding
        if encoding is None:
            return super()._output(edits)
        return self._original.edited(edits).encode(encoding, "javapropertiesreplace")


def _is_message_format(text: str) -> bool:
    """Whether MessageFormat reads a text, and so needs each apostrophe doubled. One that has a lone one is not sure."""
    return "'" not in text.replace("''", "") and bool("''" in text or _ARGUMENT.search(text))


def _matched(pattern: re.Pattern[str], text: str) -> int:
    return found.end() if (found := pattern.match(text)) else 0


def fill(job: Job) -> bytes:
    return keyed_filling.fill(job, Properties)


read_pair = Properties.read_pair
