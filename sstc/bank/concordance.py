"""A bilingual concordance: the examples that have some words, and what those words became in each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, overload

import regex

from sstc.annotation.labels import labelled_example
from sstc.errors import InputError
from sstc.model import Example, IntervalSet, Side
from sstc.store.rows import Row
from sstc.text.normalisation import aligned, is_plain, plain, with_spaces

SideName = Literal["source", "target"]

_MAX_CHARACTERS = 1000


@dataclass(frozen=True, slots=True)
class Hit:
    """An annotated example. The words sought are on one side, and those linked to them are on the other."""

    example: Example
    source: IntervalSet
    target: IntervalSet


class Occurrence(NamedTuple):
    """Where a row of the layer called `bank` has the words sought."""

    row: Row
    side: SideName
    span: tuple[int, int]  # In that side's own characters.
    bank: str

    def hit(self, languages: tuple[str, str]) -> Hit:
        outline = self.row.outline()
        if self.side == "source":
            source, target = _with_counterpart(self.span, outline.source, outline.target)
        else:
            target, source = _with_counterpart(self.span, outline.target, outline.source)
        return Hit(labelled_example(self.row.example(bank=self.bank), languages), source, target)


class Concordance(Sequence[Hit]):
    """All the hits of a search. Only those that are asked for have their trees built."""

    def __init__(self, found: Iterable[Occurrence], languages: tuple[str, str]) -> None:
        self._found, self._languages = list(found), languages

    def __len__(self) -> int:
        return len(self._found)

    @overload
    def __getitem__(self, place: int) -> Hit: ...
    @overload
    def __getitem__(self, place: slice) -> list[Hit]: ...
    def __getitem__(self, place: int | slice) -> Hit | list[Hit]:
        if isinstance(place, slice):
            return [occurrence.hit(self._languages) for occurrence in self._found[place]]
        return self._found[place].hit(self._languages)


def check_search(text: str, side: str | None) -> None:
    if not text.strip() or len(text) > _MAX_CHARACTERS:
        raise InputError(f"give from 1 to {_MAX_CHARACTERS:,} characters to search for.")
    if side not in (None, "source", "target"):
        raise InputError(f'{side!r:.40} is not a side. Give "source", "target", or None for either.')


def occurrences(rows: Iterable[Row], text: str, side: SideName | None, bank: str) -> Iterator[Occurrence]:
    """The first in each row that has any. Whole words match, in any letter case and in the spelling of any twin."""
    readings = {r"\s+".join(map(regex.escape, plain(reading).split())) for reading in (text, with_spaces(text))}
    if "" in readings:
        return
    words = "|".join(sorted(readings))
    pattern = regex.compile(rf"(?:(?<!\p{{LC}})|(?!\p{{LC}}))(?:{words})(?:(?!\p{{LC}})|(?<!\p{{LC}}))", regex.I)
    for row in rows:
        if side != "target" and (span := _find(pattern, row.source)):
            yield Occurrence(row, "source", span, bank)
        elif side != "source" and (span := _find(pattern, row.target)):
            yield Occurrence(row, "target", span, bank)


def _find(pattern: regex.Pattern[str], text: str) -> tuple[int, int] | None:
    """Where the pattern first matches the plain form of a text, in the text's own characters."""
    if is_plain(text):
        return found.span() if (found := pattern.search(text)) else None
    for reading in (text, with_spaces(text)):
        if found := pattern.search(plain(reading)):
            _, spans = aligned(reading)
            return spans[found.start()][0], spans[found.end() - 1][1]
    return None


def _with_counterpart(span: tuple[int, int], side: Side, other: Side) -> tuple[IntervalSet, IntervalSet]:
    words = [word for word, (start, end) in enumerate(side.sentence.spans) if start < span[1] and end > span[0]]
    links = {side.links[word] for word in words} - {-1}
    return IntervalSet.of(words), IntervalSet.of(word for word, link in enumerate(other.links) if link in links)
