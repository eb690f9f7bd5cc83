"""Annotating a batch of examples, once and for all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from sstc.annotation.bitext import LONGEST
from sstc.annotation.bulk import align_in_bulk
from sstc.annotation.counts import LinkCounts
from sstc.annotation.edits import DraftWord
from sstc.annotation.given import complete, row_of
from sstc.annotation.guesser import TreeGuesser
from sstc.annotation.links import number_links
from sstc.annotation.single import Aligner
from sstc.kernel import Array
from sstc.model import Example, Kind
from sstc.progress import Progress, silent
from sstc.store.rows import Row
from sstc.text.corpus import Corpus, Vocabulary
from sstc.text.tokens import tokenise


@dataclass(frozen=True)
class Annotator:
    """Knows what a bank knows about words: its vocabulary and link counts."""

    vocabulary: Vocabulary
    counts: LinkCounts
    languages: tuple[str, str]
    parser: str | None = None
    progress: Progress = silent
    drafts: Mapping[str, Sequence[DraftWord]] = field(default_factory=dict)  # By source, where corrections have any.

    def annotate(self, examples: Sequence[Example], background: Sequence[Row] | None = None) -> list[Row]:
        """The rows to store. With `background` rows, even none, an aligner is trained on those and the examples."""
        guesser = TreeGuesser(self.languages, self.parser, self.progress)
        plain = [example for example in examples if not (example.annotation and example.annotation.complete)]
        guesses = iter(self._guess(plain, background, guesser) if plain else ())
        rows = []
        for example in examples:
            if (given := example.annotation) is None:
                rows.append(next(guesses))
            elif given.complete:
                rows.append(row_of(example, given.to_pair()))
            else:
                rows.append(row_of(example, complete(given, next(guesses).outline(), self.languages[1])))
        return rows

    def _guess(self, examples: list[Example], background: Sequence[Row] | None, guesser: TreeGuesser) -> list[Row]:
        vocabulary = Vocabulary()
        corpus = guesser.encode(examples, vocabulary)
        background_corpus = None if background is None else guesser.encode(background, vocabulary)
        links = self._links(examples, corpus, vocabulary, background_corpus)
        sides = guesser.guess(examples, corpus, vocabulary, links)
        return [Row.of(example, guesser.name, *words) for example, words in zip(examples, sides, strict=True)]

    def _links(
        self, examples: list[Example], corpus: Corpus, vocabulary: Vocabulary, background: Corpus | None
    ) -> Array:
        """A term or an entry is one translation element, as is whatever has a single word for its source."""
        lengths = (np.diff(corpus.starts) - 1).reshape(-1, 2)
        whole = np.array([example.kind in (Kind.TERM, Kind.ENTRY) for example in examples]) | (lengths[:, 0] == 1)
        if background is None:
            batch = [(tokenise(e.source), tokenise(e.target)) for e in examples if e.kind is not Kind.ENTRY]
            aligned, is_left = [np.zeros((2, 0), np.int64)], ~whole
        else:
            batch = []
            aligned = [np.stack(align_in_bulk(corpus, background, vocabulary, self.languages, self.progress))]
            is_left = ~whole & (lengths.max(axis=1) > LONGEST)
        aligner = Aligner(self.vocabulary, self.counts, batch)
        for number in np.flatnonzero(is_left).tolist():
            source, target = examples[number].source, examples[number].target
            words = aligner.align(tokenise(source), tokenise(target), self.drafts.get(source, ()))
            aligned.append((words + corpus.starts[2 * number : 2 * number + 2]).T)
        sources, targets = np.hstack(aligned)
        return number_links(corpus, sources, targets, whole)
