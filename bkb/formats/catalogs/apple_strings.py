"""Apple's ``.strings``: ``/* A note. */ "key" = "value";``"""

import re
from collections.abc import Iterator, Mapping

from bkb.formats.catalogs import keyed_filling
from bkb.formats.catalogs.keyed_text import Entry, KeyedText
from bkb.formats.job import Job

_COMMENT = r"/\*(?s:.*?)\*/|//[^\r\n]*"
_GAP = re.compile(rf"(?:\s|{_COMMENT})*+")
_STRING = r""""(?:[^"\\]++|\\(?s:.))*+"|[\w$/:.-]++"""
_ENTRY = re.compile(
    rf"(?P<key>{_STRING}){_GAP.pattern}(?:={_GAP.pattern}(?P<value>{_STRING}){_GAP.pattern})?;"
    rf"(?P<remark>[ \t]*(?>{_COMMENT})(?=[ \t]*(?:[\r\n]|\Z)))?"
)
_ESCAPE = re.compile(r"\\(?:[Uu]([0-9A-Fa-f]{4})|([0-7]{1,3})|(.))", re.DOTALL)
_CONTROLS = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\""} | {character: f"\\{name}" for name, character in _CONTROLS.items()})
_NO_NOTE = "No comment provided by engineer."


class Strings(KeyedText):
    _has_printf = True

    def _parsed(self) -> Iterator[tuple[str, Entry]]:
        text, offset = self._original.text, self._original.line_starts[0]
        while (gap := _GAP.match(text, offset)) and gap.end() < len(text):
            if not (found := _ENTRY.match(text, gap.end())):
                problem = 'this is not an entry such as "key" = "value"; Check its quotes and its semicolon.'
                raise self._file.error(problem, self._original.line_at(gap.end()))
            yield _text_of(found["key"]), self._entry(found, offset)
            offset = found.end()

    def _entry(self, found: re.Match[str], previous_end: int) -> Entry:
        """Its comments are those that no blank line parts from it. ``"key";`` is its own value."""
        text, start, notes = self._original.text, found.start(), list[str]()
        for comment in reversed(list(re.compile(_COMMENT).finditer(text, previous_end, start))):
            if text.count("\n", comment.end(), start) > 1:
                break
            start, notes = comment.start(), [comment[0], *notes]
        notes = [note.strip("/* \t\r\n") for note in (*notes, found["remark"] or "")]
        value_end = found.end("value" if found["value"] else "key")
        forms = {"": [_text_of(found["value"] or found["key"])]}
        return Entry(start, found.end("key"), value_end, found.end(), forms, [n for n in notes if n and n != _NO_NOTE])

    def _spelt(self, key: str, translations: Mapping[str, str], language: str) -> str:
        equals = re.match(rf"{_GAP.pattern}={_GAP.pattern}", self._markup(key))
        return f'{equals[0] if equals else " = "}"{translations[""].translate(_ESCAPES)}"'


def _text_of(string: str) -> str:
    def resolved(escape: re.Match[str]) -> str:
        if escape[3]:
            return _CONTROLS.get(escape[3], escape[3])
        return chr(int(escape[1], 16) if escape[1] else int(escape[2], 8))

    halves = _ESCAPE.sub(resolved, string[1:-1] if string.startswith('"') else string).encode("utf-16", "surrogatepass")
    return halves.decode("utf-16", "replace")  # \UD83D\UDE00 is one character.


def fill(job: Job) -> bytes:
    return keyed_filling.fill(job, Strings)


read_pair = Strings.read_pair
