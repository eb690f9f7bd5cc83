"""A bilingual concordance: the examples that have some words, and what those words became in each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import regex

from sstc.annotation.labels import labelled_example
from sstc.model import Example, IntervalSet, Side
from sstc.store.rows import Row
from sstc.text.normalisation import aligned, is_plain, plain, with_spaces


@dataclass(frozen=True, slots=True)
class Hit:
    """An annotated example. The words sought are on one side, and those linked to them are on the other."""

    example: Example
    source: IntervalSet
    target: IntervalSet


def hits(rows: Iterable[Row], text: str, languages: tuple[str, str], bank: str = "") -> Iterator[Hit]:
    """Whole words match, in any letter case and in the spelling of any twin."""
    readings = {r"\s+".join(map(regex.escape, plain(reading).split())) for reading in (text, with_spaces(text))}
    if "" in readings:
        return
    words = "|".join(sorted(readings))
    pattern = regex.compile(rf"(?:(?<!\p{{LC}})|(?!\p{{LC}}))(?:{words})(?:(?!\p{{LC}})|(?<!\p{{LC}}))", regex.I)
    for row in rows:
        if span := _find(pattern, row.source):
            outline = row.outline()
            source, target = _with_counterpart(span, outline.source, outline.target)
        elif span := _find(pattern, row.target):
            outline = row.outline()
            target, source = _with_counterpart(span, outline.target, outline.source)
        else:
            continue
        yield Hit(labelled_example(row.example(bank=bank), languages), source, target)


def _find(pattern: regex.Pattern[str], text: str) -> tuple[int, int] | None:
    """Where the pattern first matches the plain form of a text, in the text's own characters."""
    for reading in (text,) if is_plain(text) else (text, with_spaces(text)):
        if found := pattern.search(plain(reading)):
            _, spans = aligned(reading)
            return spans[found.start()][0], spans[found.end() - 1][1]
    return None


def _with_counterpart(span: tuple[int, int], side: Side, other: Side) -> tuple[IntervalSet, IntervalSet]:
    words = [word for word, (start, end) in enumerate(side.sentence.spans) if start < span[1] and end > span[0]]
    links = {side.links[word] for word in words} - {-1}
    return IntervalSet.of(words), IntervalSet.of(word for word, link in enumerate(other.links) if link in links)
