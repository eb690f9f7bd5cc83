"""The translation elements that a query names, each with its count and its examples."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from sstc.annotation.labels import labelled
from sstc.bank.backend import Backend
from sstc.bank.lookup.outlines import CANDIDATE, LONGEST, OCCURRENCE, Pattern, Workspace, find_elements, find_holders
from sstc.bank.lookup.patterns import pattern_of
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
    with backend.store.reading() as reader:
        forest = backend.own_cache.state(reader).engine.forest
        pattern, fits_by_key = pattern_of(query, forest)
        holds = np.zeros(forest.size, np.bool_)
        find_holders(forest.arrays.keys, forest.arrays.examples, fits_by_key, pattern.length, holds)
        outlines, others = _Outlines.of(reader, forest.arrays.examples[np.flatnonzero(holds)])
        rows = {*reader.numbered(others), *_with_own_labels(reader, query)}
        slow = list(_in_pairs(sorted(rows), query, backend.languages))
        quick = outlines.found(reader, forest, pattern, None if slow else limit, shown)
        return _summed([*quick, *slow], shown, bank)[:limit]


class _Outlines(NamedTuple):
    """The candidates that are stored as outlines of the very words that the forest has."""

    numbers: Array
    candidates: Array
    stored: Array

    @classmethod
    def of(cls, reader: Reader, examples: Array) -> tuple[_Outlines, list[int]]:
        """Also the numbers of the other examples."""
        examples = examples[examples["number"].argsort()]
        words = reader.words_of(examples["number"].tolist())
        sources, targets, are_plain = zip(*words, strict=True) if words else ((), (), ())
        sizes = np.array([list(map(len, sources)), list(map(len, targets))], np.int64) // STORED_WORD.itemsize
        lengths = np.stack([examples["target"] - 1 - examples["source"], examples["end"] - examples["target"]])
        is_quick = np.array(are_plain, np.bool_) & ((sizes == lengths) & (sizes <= LONGEST)).all(axis=0)
        candidates = np.zeros(len(examples), CANDIDATE)
        candidates["stored"], candidates["hash"] = sizes.sum(axis=0).cumsum() - sizes.sum(axis=0), examples["kind"]
        candidates["source"], candidates["target"] = examples["source"], examples["target"]
        candidates["source_length"], candidates["target_length"] = lengths
        stored = np.frombuffer(b"".join(map(bytes.__add__, sources, targets)), STORED_WORD)
        return cls(examples["number"][is_quick], candidates[is_quick], stored), examples["number"][~is_quick].tolist()

    def found(
        self, reader: Reader, forest: SharedForest, pattern: Pattern, limit: int | None, shown: int | None
    ) -> Iterator[_Found]:
        """Only the most frequent elements are spelt out."""
        found = self._occurrences(forest, pattern)
        found = found[np.lexsort((self.candidates["source_length"][found["example"]], found["hash"]))]
        _, starts, counts = np.unique(found["hash"], return_index=True, return_counts=True)
        order = np.lexsort((found["example"][starts], found["is_stree"][starts], -counts))[:limit]
        groups = [found[starts[place] : starts[place] + counts[place]] for place in order]
        most = None if shown is None else max(shown, 1)
        numbers = [_distinct(self.numbers[group["example"]])[:most].tolist() for group in groups]
        rows = {row.number: row for row in reader.numbered({number for own in numbers for number in own})}
        for group, own in zip(groups, numbers, strict=True):
            row, first = rows[own[0]], group[0]
            source = side_of(row.source, row.source_words).sentence.substring(IntervalSet.of_mask(int(first["source"])))
            target = side_of(row.target, row.target_words).sentence.substring(IntervalSet.of_mask(int(first["target"])))
            yield _Found(source, target, STREE if first["is_stree"] else SNODE, len(group), [rows[n] for n in own])

    def _occurrences(self, forest: SharedForest, pattern: Pattern) -> Array:
        work, room = Workspace(*np.zeros((len(Workspace._fields), LONGEST), np.int64)), 3 * len(self.candidates)
        while True:
            found, candidates = np.zeros(room, OCCURRENCE), self.candidates.copy()
            room = find_elements(forest.arrays.words, self.stored, candidates, pattern, work, found)
            if room <= len(found):
                break
        is_first = np.zeros(len(candidates), np.bool_)
        is_first[np.unique(candidates["hash"], return_index=True)[1]] = True
        return found[:room][is_first[found[:room]["example"]]]


def _with_own_labels(reader: Reader, query: Query) -> list[Row]:
    """The forest does not know given words and lemmas. Any word of the query may be one, and the others derived."""
    return [row for word in {token.text for token in query.tokens} for row in reader.with_given([word])]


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
                if matches(element.source.mask, fits, len(wanted), query.gaps):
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
    return numbers[np.append(True, numbers[1:] != numbers[:-1])]
