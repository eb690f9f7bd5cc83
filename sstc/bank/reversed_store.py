"""A bank's file as it is read and written from its target language to its source language.

An S-SSTC is symmetric, so each row is only turned round, on its way out and on its way in. The rest belongs to one
direction: tuned weights, monolingual text, and the gains of a correction. That *lamp* is not to be *lampu* does not
mean that *lampu* is not *lamp*.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sstc.model.provenance import BUILT_IN, annotator_of, makers_of
from sstc.store.file import Store
from sstc.store.rows import Row
from sstc.store.transactions import Element, Reader, Writer

# It is stored among the gains of a correction that was made in reverse, and so goes wherever they do.
OTHER_DIRECTION: Element = ("<reverse>", "")

NumbersOf = Callable[[Reader, str], Iterable[int]]  # The examples that may have a source. The file has no such index.


class ReversedReader(Reader):
    def __init__(self, original: Reader, numbers_of: NumbersOf) -> None:
        self.original, self._numbers_of = original, numbers_of

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, name)

    def with_source(self, source: str, removed_too: bool = False) -> list[Row]:
        return [row for number in self._numbers_of(self, source) for row in self.named(number, removed_too)]

    def words_of(self, numbers: Sequence[int]) -> list[tuple[bytes, bytes, bool]]:
        return [(target, source, is_whole) for source, target, is_whole in self.original.words_of(numbers)]

    def monolingual_sentences(self, as_of: int) -> list[str]:
        return []

    def weights(self) -> None:
        return None

    def gains(self, since: int) -> dict[int, dict[Element, float]]:
        return {number: _reversed_gains(gains) for number, gains in self.original.gains(since).items()}

    def _rows(self, condition: str, *values: object) -> list[Row]:
        return list(map(reversed_row, super()._rows(condition, *values)))


class ReversedWriter(ReversedReader, Writer):
    original: Writer

    def __init__(self, original: Writer, numbers_of: NumbersOf, languages: tuple[str, str]) -> None:
        super().__init__(original, numbers_of)
        self._languages = languages  # The bank's own.

    def add(self, rows: Iterable[Row]) -> int:
        return self.original.add(_with_source_trees(list(map(reversed_row, rows)), self._languages))

    def add_gains(self, gains: Mapping[Element, float], example: int | None, profile: str = "") -> None:
        self.original.add_gains(_reversed_gains(gains), example, profile)


class ReversedStore(Store):
    """`languages` are the base languages of the original's sources and targets."""

    def __init__(self, original: Store, languages: tuple[str, str], numbers_of: NumbersOf) -> None:
        self.original, self._languages, self._numbers_of = original, languages, numbers_of
        self.source_lang, self.target_lang = original.target_lang, original.source_lang

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, name)

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        with self.original.reading() as reader:
            yield ReversedReader(reader, self._numbers_of)

    @contextmanager
    def changing(self) -> Iterator[Writer]:
        with self.original.changing() as writer:
            yield ReversedWriter(writer, self._numbers_of, self._languages)

    def close(self) -> None:
        self.original.close()


def reversed_row(row: Row) -> Row:
    return row._replace(
        source=row.target,
        target=row.source,
        source_words=row.target_words,
        target_words=row.source_words,
        annotator=annotator_of(*reversed(makers_of(row.annotator))),
        given=row.given
        and json.dumps(_reversed_given(json.loads(row.given)), ensure_ascii=False, separators=(",", ":")),
    )


def _reversed_given(given: Any) -> Any:
    if isinstance(given, dict):
        return {kind: sides[::-1] for kind, sides in given.items()}
    source, target, snode_pairs, stree_pairs, *labels = given
    elements = ([pair[::-1] for pair in pairs] for pairs in (snode_pairs, stree_pairs))
    return [target, source, *elements, *map(_reversed_given, labels)]


def _reversed_gains(gains: Mapping[Element, float]) -> dict[Element, float]:
    others = {element: gain for element, gain in gains.items() if element != OTHER_DIRECTION}
    return others if OTHER_DIRECTION in gains else others | {OTHER_DIRECTION: 0.0}


def _with_source_trees(rows: list[Row], languages: tuple[str, str]) -> list[Row]:
    """Trees that were guessed in reverse are guessed again: a bank parses its sources, and projects its targets."""
    from sstc.annotation.guesser import TreeGuesser  # Translating needs neither.
    from sstc.annotation.reannotation import guessed_again

    places = [place for place, row in enumerate(rows) if row.annotator == BUILT_IN and row.given is None]
    outdated = [rows[place]._replace(annotator="built-in") for place in places]
    again = dict(zip(places, guessed_again(outdated, TreeGuesser(languages)), strict=True))
    return [again.get(place, row) for place, row in enumerate(rows)]
