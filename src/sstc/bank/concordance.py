"""A bilingual concordance: the examples that have some words, and what those words became in each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import regex

from sstc.model import Example, IntervalSet, Side
from sstc.store.rows import Row


@dataclass(frozen=True, slots=True)
class Hit:
    """An annotated example. The words sought are on one side, and those linked to them are on the other."""

    example: Example
    source: IntervalSet
    target: IntervalSet


def hits(rows: Iterable[Row], text: str) -> Iterator[Hit]:
    """Whole words match, in any letter case."""
    words = r"\s+".join(regex.escape(word).replace("'", "['’]") for word in text.replace("’", "'").split())
    pattern = regex.compile(rf"(?:(?<!\p{{LC}})|(?!\p{{LC}})){words}(?:(?!\p{{LC}})|(?<!\p{{LC}}))", regex.IGNORECASE)
    for row in rows:
        if found := pattern.search(row.source):
            outline = row.outline()
            yield Hit(row.example(), *_with_counterpart(found.span(), outline.source, outline.target))
        elif found := pattern.search(row.target):
            outline = row.outline()
            target, source = _with_counterpart(found.span(), outline.target, outline.source)
            yield Hit(row.example(), source, target)


def _with_counterpart(span: tuple[int, int], side: Side, other: Side) -> tuple[IntervalSet, IntervalSet]:
    words = [word for word, (start, end) in enumerate(side.sentence.spans) if start < span[1] and end > span[0]]
    links = {side.links[word] for word in words} - {-1}
    return IntervalSet.of(words), IntervalSet.of(word for word, link in enumerate(other.links) if link in links)
