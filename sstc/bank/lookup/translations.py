"""The translation elements that a query names, each with its count and its examples."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from sstc.annotation.labels import labelled
from sstc.bank.backend import Backend
from sstc.bank.lookup.index import Index, index_of
from sstc.bank.lookup.outlines import OCCURRENCE, Pattern, Workspace, find_elements, list_members
from sstc.bank.lookup.query import Query, matches
from sstc.errors import InputError
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.model import Example, IntervalSet, Side
from sstc.model.elements import UNLINKED
from sstc.store.rows import STORED_WORD, Row, side_of
from sstc.store.transactions import Reader
from sstc.text.case import fold
from sstc.wording import brief

SNODE, STREE = "SNODE", "STREE"


@dataclass(frozen=True, slots=True, repr=False)
class Translation:
    """A translation element, by its words: `picks … up` and `mengangkat` are a SNODE pair 12 times."""

    source: str
    target: str  # Empty where the words are left untranslated.
    kind: str  # SNODE or STREE.
    count: int
    examples: tuple[Example, ...]  # The shortest, without their annotation.
    bank: str  # Its name, if it is one of several layers.

    def to_dict(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in ("source", "target", "kind", "count", "bank")}
        return fields | {"examples": [example.to_dict() for example in self.examples]}

    def __repr__(self) -> str:
        return f"<Translation {brief(self.source)!r} → {brief(self.target)!r}: {self.kind} × {self.count}>"


class _Found(NamedTuple):
    """Some occurrences of one element."""

    source: str
    target: str
    kind: str
    occurrences: int
    rows: list[Row]


def translations(layers: Mapping[str, Backend], text: str, limit: int | None, shown: int | None) -> list[Translation]:
    if min(limit or 0, shown or 0) < 0:
        raise InputError("the limit or the number of examples is negative. Give 0 or more, or None for all.")
    query = Query.of(text)
    return [each for name, layer in layers.items() for each in _in_bank(layer, query, limit, shown, name)][:limit]


def _in_bank(backend: Backend, query: Query, limit: int | None, shown: int | None, bank: str) -> list[Translation]:
    """The most frequent first. A pair that several origins or contexts have counts once."""
    backend.own_cache.current()  # Missing arrays are built before writers are shut out.
    with backend.store.reading() as reader, index_of(forest := backend.own_cache.state(reader).engine.forest) as index:
        pattern, places = index.pattern_of(query, forest)
        is_outline = index.are_outlines(places, forest, reader)
        others = reader.numbered(forest.arrays.examples["number"][places[~is_outline]].tolist())
        rows = {*others, *_with_own_labels(reader, query, index, forest)}
        slow = list(_in_pairs(sorted(rows), query, backend.languages))
        distinct = places[is_outline][np.unique(index.hashes[places[is_outline]], return_index=True)[1]]
        outlines = _Outlines(forest, index.arcs, forest.arrays.examples[np.sort(distinct)])
        quick = outlines.found(reader, pattern, None if slow else limit, shown)
        return _summed([*quick, *slow], shown, bank)[:limit]


class _Outlines(NamedTuple):
    """The candidates that a kernel can search."""

    forest: SharedForest
    arcs: Array
    examples: Array

    def found(self, reader: Reader, pattern: Pattern, limit: int | None, shown: int | None) -> Iterator[_Found]:
        """Only the most frequent elements are spelt out."""
        found, lengths = self._occurrences(pattern), self.examples["target"] - self.examples["source"]
        found = found[np.lexsort((lengths[found["example"]], found["hash"]))]
        _, starts, counts = np.unique(found["hash"], return_index=True, return_counts=True)
        order = np.lexsort((found["example"][starts], found["is_stree"][starts], -counts))[:limit]
        groups = [found[starts[place] : starts[place] + counts[place]] for place in order]
        most = None if shown is None else max(shown, 1)
        numbers = [self.examples["number"][_distinct(group["example"])[:most]].tolist() for group in groups]
        rows = {row.number: row for row in reader.numbered({number for own in numbers for number in own})}
        for group, own in zip(groups, numbers, strict=True):
            row, (_, is_stree, source, target, _) = rows[own[0]], group[0].tolist()
            source_text = _text_of(row.source, row.source_words, is_stree, source)
            target_text = _text_of(row.target, row.target_words, is_stree, target)
            yield _Found(source_text, target_text, STREE if is_stree else SNODE, len(group), [rows[n] for n in own])

    def _occurrences(self, pattern: Pattern) -> Array:
        longest = (self.examples["end"] - self.examples["source"]).max(initial=0)
        work = Workspace(*np.zeros((len(Workspace._fields), longest), np.int64))
        found = np.zeros(3 * len(self.examples), OCCURRENCE)
        arguments = self.forest.arrays.words, self.arcs, self.examples, pattern, work
        while (count := find_elements(*arguments, found)) > len(found):
            found = np.zeros(count, OCCURRENCE)
        return found[:count]


def _text_of(text: str, stored: bytes, is_stree: bool, name: int) -> str:
    words = np.frombuffer(stored, STORED_WORD)
    count = list_members(words, is_stree, name, members := np.zeros(len(words), np.int64))
    return side_of(text, stored).sentence.substring(IntervalSet.of(members[:count].tolist()))


def _with_own_labels(reader: Reader, query: Query, index: Index, forest: SharedForest) -> Iterator[Row]:
    """The forest does not know given words and lemmas. Any word of the query may be one, and the others derived."""
    strings = forest.vocabulary.strings
    forms = [[fold(token.text), *(strings[key] for key, _ in index.forms.get(token.key, ()))] for token in query.tokens]
    for row in (row for word in {token.text for token in query.tokens} for row in reader.with_given([word])):
        labels = set(re.findall(r"[^\W_]+", fold(f"{row.source} {row.given}")))
        if all(any(form in labels or not form.isalnum() for form in own) for own in forms):
            yield row


def _in_pairs(rows: Iterable[Row], query: Query, languages: tuple[str, str]) -> Iterator[_Found]:
    """By the whole S-SSTC of each example, which may have words, lemmas and STREE pairs of its own."""
    wanted = [fold(token.text) for token in query.tokens]
    for row in {row.identity[:3]: row for row in reversed(list(rows))}.values():
        pair = labelled(row.pair(), languages)
        tree = pair.source.relabelled(lambda node: (node.pos, str(node.lemma)))
        lemmas = Side.of(tree, (UNLINKED,) * len(tree.words)).lemmas or tree.words
        spellings = ({fold(word), fold(lemma)} for word, lemma in zip(tree.words, lemmas, strict=True))
        fits = [sum(1 << place for place, word in enumerate(wanted) if word in own) for own in spellings]
        for kind, elements in ((SNODE, pair.snode_pairs), (STREE, pair.stree_pairs)):
            for element in elements:
                if matches(element.source, fits, len(wanted), query.gaps):
                    texts = tree.sentence.substring(element.source), pair.target.sentence.substring(element.target)
                    yield _Found(*texts, kind, 1, [row])


def _summed(found: Iterable[_Found], shown: int | None, bank: str) -> list[Translation]:
    """An element is spelt as in its shortest example."""
    same: dict[tuple[str, ...], list[_Found]] = {}
    for each in found:
        same.setdefault((fold(each.source), fold(each.target), each.kind), []).append(each)
    totals = (_total(parts, shown, bank) for parts in same.values())
    return sorted(totals, key=lambda total: (-total.count, total.kind))


def _total(parts: Sequence[_Found], shown: int | None, bank: str) -> Translation:
    source, target, kind, *_ = min(parts, key=lambda part: _size(part.rows[0]))
    rows = sorted({row for part in parts for row in part.rows}, key=_size)[:shown]
    examples = tuple(row.example(annotated=False, bank=bank) for row in rows)
    return Translation(source, target, kind, sum(part.occurrences for part in parts), examples, bank)


def _size(row: Row) -> tuple[int, int]:
    return len(row.source_words), row.number


def _distinct(numbers: Array) -> Array:
    """Equal ones are neighbours."""
    return numbers.compress(np.append(True, numbers[1:] != numbers[:-1]))
