"""Annotating a batch of examples, once and for all."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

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
        links = number_links(corpus, self._align(examples, corpus, vocabulary, background_corpus))
        sides = guesser.guess(examples, corpus, vocabulary, links)
        return [Row.of(example, guesser.name, *words) for example, words in zip(examples, sides, strict=True)]

    def _align(
        self, examples: list[Example], corpus: Corpus, vocabulary: Vocabulary, background_corpus: Corpus | None
    ) -> Iterator[Array]:
        """A term or an entry is one translation element, as is whatever has a single word for its source."""
        lengths = (np.diff(corpus.starts) - 1).reshape(-1, 2).tolist()
        is_sentence = [example.kind in (Kind.EXAMPLE, Kind.CORRECTION) for example in examples]
        if background_corpus is None:
            batch = [(tokenise(e.source), tokenise(e.target)) for e in examples if e.kind is not Kind.ENTRY]
            learned: Iterator[Array | None] = iter([None] * len(examples))
        else:
            batch = []
            learned = align_in_bulk(corpus, background_corpus, vocabulary, self.languages, self.progress)
        aligner = Aligner(self.vocabulary, self.counts, batch)
        for example, shape, sentence, matrix in zip(examples, lengths, is_sentence, learned, strict=True):
            if not sentence or shape[0] == 1:
                yield np.ones(shape, np.bool_)
            elif matrix is None:
                yield aligner.align(
                    tokenise(example.source), tokenise(example.target), self.drafts.get(example.source, ())
                )
            else:
                yield matrix
