"""Changes to parts of a text, which leave every other character as it was."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

_LINE_END = re.compile(r"\r\n?|\n")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Original:
    """A file's exact text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.line_starts = [int(text.startswith("\ufeff")), *(end.end() for end in _LINE_END.finditer(text))]
        self.newline = found[0] if (found := _LINE_END.search(text)) else "\n"

    def line_at(self, offset: int) -> int:
        return max(1, bisect_right(self.line_starts, offset))

    def lines(self) -> Iterable[tuple[int, str]]:
        """Each line with its end, after its offset."""
        for start, end in zip(self.line_starts, [*self.line_starts[1:], None], strict=True):
            yield start, self.text[start:end]

    def gap_before(self, offset: int) -> str:
        """The line break and indent that put something under what starts at `offset`, if that starts its line."""
        start = offset
        while start and self.text[start - 1] in " \t":
            start -= 1
        return self.newline + self.text[start:offset] if start and self.text[start - 1] in "\r\n" else ""

    def with_own_newlines(self, text: str) -> str:
        return _LINE_END.sub(self.newline, text)

    def edited(self, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
        """The text, or a stretch of it, after edits that do not overlap. Insertions at one place keep their order."""
        parts = []
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            parts += [self.text[start : edit.start], edit.text]
            start = edit.end
        return "".join([*parts, self.text[start:end]])
