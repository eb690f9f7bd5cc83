"""A paragraph as one string, with where each of its nodes is.

    Press <b>Save</b><footnote/> on page <field/>.<tab/>Done        "Press Save on page {1}.\\tDone"
"""  # fmt: skip

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from bkb.formats.office.inline import Group, Node, Object, Role, Style, Text, string_of, texts_in

PLACEHOLDER = re.compile(r"\{\d+\}")

_STRETCH = re.compile(r"[^\t\s](?:[^\t]*[^\t\s])?")
_BEFORE_SENTENCE = re.compile(r"(?:\{\d+\}\s*)+(?=[A-Z][a-z ])")
_AFTER_SENTENCE = re.compile(r"(?<=[.!?:])(?:\s*\{\d+\})+$")


class Format(NamedTuple):
    """All that some characters are inside of."""

    groups: tuple[Group, ...]
    style: Style

    @property
    def emphasis(self) -> tuple[int, int]:
        return len(self.groups), len(self.style.properties)


class Run(NamedTuple):
    """Characters in one format, with no mark between them."""

    start: int
    end: int
    format: Format
    object: Object | None  # What they stand for, unless they are text.


class Layout:
    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes = nodes
        self.runs: list[Run] = []
        self.spans: dict[Object | Group, tuple[int, int]] = {}
        self.placeholders: dict[str, Run] = {}
        written = string_of(nodes)
        self._style = next((text.style for text in texts_in(nodes)), Style())  # An object has that of the text before.
        self._names = (name for number in count(1) if (name := f"{{{number}}}") not in written)
        self._length, self._may_join = 0, False
        self.text = "".join(self._strings(nodes, ()))
        self._starts = [run.start for run in self.runs]

    def stretches(self) -> Iterator[tuple[int, int]]:
        """What is translated as one: the text between breaks, less any picture before or after its sentences."""
        for found in _STRETCH.finditer(self.text):
            start, end = found.span()
            if self.placeholders and (before := _BEFORE_SENTENCE.match(self.text, start, end)):
                start = before.end()
            if self.placeholders and (after := _AFTER_SENTENCE.search(self.text, start, end)):
                end = after.start()
            yield start, end

    def runs_in(self, start: int, end: int) -> list[Run]:
        """Those that have any of these characters."""
        return self.runs[bisect_right(self._starts, start) - 1 : bisect_right(self._starts, end - 1)]

    def _strings(self, nodes: Sequence[Node], groups: tuple[Group, ...]) -> Iterator[str]:
        for node in nodes:
            start = self._length
            if isinstance(node, Text):
                self._style = node.style
                yield self._add(node.text, Format(groups, node.style), None)
                continue
            if isinstance(node, Group):
                yield from self._strings(node.nodes, (*groups, node))
            elif node.role is not Role.MARK:
                shown = next(self._names) if node.role is Role.WORD else "\t"
                yield self._add(shown, Format(groups, self._style), node)
                self.placeholders |= {shown: self.runs[-1]} if node.role is Role.WORD else {}
            self.spans[node], self._may_join = (start, self._length), False

    def _add(self, string: str, form: Format, shown: Object | None) -> str:
        start, self._length = self._length, self._length + len(string)
        if self._may_join and not shown and self.runs[-1].format == form:
            self.runs[-1] = self.runs[-1]._replace(end=self._length)
        elif string:
            self.runs.append(Run(start, self._length, form, shown))
            self._may_join = not shown
        return string
