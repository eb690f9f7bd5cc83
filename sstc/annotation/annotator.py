"""Annotating a batch of examples, once and for all."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from sstc.annotation.bulk import align_in_bulk
from sstc.annotation.counts import LinkCounts
from sstc.annotation.edits import DraftWord
from sstc.annotation.given import complete
from sstc.annotation.links import number_links
from sstc.annotation.parser import Parser
from sstc.annotation.projection import project
from sstc.annotation.single import Aligner
from sstc.annotation.source_trees import ROOT, guess_trees
from sstc.kernel import Array
from sstc.model import Example, Kind
from sstc.progress import Progress, silent
from sstc.store.rows import PARTS_OF_SPEECH, STORED_WORD, Row
from sstc.text.corpus import Corpus, Vocabulary, encode
from sstc.text.tags import Tag
from sstc.text.tokens import Sort, tokenise

BUILT_IN = "built-in"
GIVEN = "given"

_FUNCTION_WORD_SHARE = 0.008  # In a language without word lists, a word this frequent is taken for a function word.


@dataclass(frozen=True)
class Annotator:
    """Knows what a bank knows about words: its vocabulary and link counts."""

    vocabulary: Vocabulary
    counts: LinkCounts
    languages: tuple[str, str]
    parser: str | None = None
    progress: Progress = silent
    drafts: Mapping[str, Sequence[DraftWord]] = field(default_factory=dict)  # By source, where corrections have any.

    @property
    def english(self) -> bool:
        return self.languages[0] == "en"

    def annotate(self, examples: Sequence[Example], teachers: Sequence[Row] | None = None) -> list[Row]:
        """The rows to store. With `teachers`, which may be none, an aligner is trained on them and the examples."""
        parser = Parser(self.parser) if self.parser else None
        plain = [example for example in examples if not (example.annotation and example.annotation.complete)]
        guesses = iter(self._guess(plain, teachers, parser) if plain else ())
        rows = []
        for example in examples:
            given = example.annotation
            if given is None:
                rows.append(next(guesses))
            else:
                pair = (
                    given.to_pair() if given.complete else complete(given, next(guesses).outline(), self.languages[1])
                )
                rows.append(Row.of_pair(example, example.annotator or GIVEN, pair))
        return rows

    def _guess(self, examples: list[Example], teachers: Sequence[Row] | None, parser: Parser | None) -> list[Row]:
        corpus, vocabulary = self._encode(examples)
        links = number_links(corpus, self._align(examples, corpus, vocabulary, teachers))
        words = np.zeros(len(links), STORED_WORD)
        words["start"], words["end"], words["link"] = *corpus.spans.T, links
        if not self.english:
            _mark_function_words(corpus)
        if parser:
            heads = self._parse(parser, examples, corpus, words["pos"])
        else:
            words["pos"], heads = guess_trees(
                corpus.tokens, corpus.starts[:-1:2], corpus.starts[1::2] - 1, self.english
            )
        project(corpus.starts, corpus.tokens["tag"], links, heads)
        words["head"] = heads
        return [
            Row.of(example, self.parser or BUILT_IN, words[corpus.sentence(2 * n)], words[corpus.sentence(2 * n + 1)])
            for n, example in enumerate(examples)
        ]

    def _encode(
        self, pairs: Sequence[Example | Row], vocabulary: Vocabulary | None = None
    ) -> tuple[Corpus, Vocabulary]:
        vocabulary = vocabulary or Vocabulary()
        texts = chain.from_iterable((pair.source, pair.target) for pair in pairs)
        return encode(map(tokenise, texts), vocabulary, self.english), vocabulary

    def _align(
        self, examples: list[Example], corpus: Corpus, vocabulary: Vocabulary, teachers: Sequence[Row] | None
    ) -> Iterator[Array]:
        """A term or an entry is one translation element, as is whatever has a single word for its source."""
        lengths = (np.diff(corpus.starts) - 1).reshape(-1, 2).tolist()
        is_sentence = [example.kind in (Kind.EXAMPLE, Kind.CORRECTION) for example in examples]
        if teachers is None:
            batch = [(tokenise(e.source), tokenise(e.target)) for e in examples if e.kind is not Kind.ENTRY]
            learned: Iterator[Array | None] = iter([None] * len(examples))
        else:
            batch = []
            taught, _ = self._encode(teachers, vocabulary)
            learned = align_in_bulk(corpus, taught, vocabulary, self.languages, self.progress)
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

    def _parse(self, parser: Parser, examples: list[Example], corpus: Corpus, pos: Array) -> Array:
        heads = np.full(len(corpus.tokens), ROOT, np.int16)
        sources = [corpus.sentence(2 * number) for number in range(corpus.size)]
        parses = parser.parse([example.source for example in examples], [corpus.spans[source] for source in sources])
        for done, (source, (source_heads, tags)) in enumerate(zip(sources, parses, strict=True), 1):
            heads[source] = source_heads
            pos[source] = [PARTS_OF_SPEECH.index(tag) if tag in PARTS_OF_SPEECH else 0 for tag in tags]
            self.progress("Parsing", done, len(sources))
        return heads


def _mark_function_words(corpus: Corpus) -> None:
    keys = corpus.tokens["key"]
    words = (corpus.tokens["sort"] == Sort.WORD) & (corpus.sentence_numbers() % 2 == 0)
    counts = np.bincount(keys, words)
    corpus.tokens["tag"][words & (counts[keys] > max(20, _FUNCTION_WORD_SHARE * words.sum()))] = Tag.ADP
