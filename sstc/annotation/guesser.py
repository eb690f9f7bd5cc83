"""Guessing both trees of sentence pairs whose links are known."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from sstc.annotation.attachments import has_grammar
from sstc.annotation.parser import Parser
from sstc.annotation.projection import parse_sources, project
from sstc.annotation.source_trees import guess_trees
from sstc.kernel import Array
from sstc.model import Example, Side
from sstc.model.elements import UNLINKED
from sstc.model.provenance import BUILT_IN, guesser_with
from sstc.progress import Progress, silent
from sstc.store.rows import PARTS_OF_SPEECH, STORED_WORD, Row, side_of
from sstc.text.corpus import Corpus, Vocabulary, encode
from sstc.text.tags import Tag
from sstc.text.token_cache import tokens_of
from sstc.text.tokens import Sort, tokenise

Pairs = Sequence[Example | Row]

_FUNCTION_WORD_SHARE = 0.008  # In a language without word lists, a word this frequent is taken for a function word.


class TreeGuesser:
    """The source is parsed by a spaCy model if one is named, and else by rules. The target's tree is projected."""

    def __init__(self, languages: tuple[str, str], parser: str | None = None, progress: Progress = silent) -> None:
        self.name = guesser_with(parser)
        self.languages = languages
        self._english = languages[0] == "en"
        self._parser = Parser(parser) if parser else None
        self._progress = progress

    def encode(self, pairs: Pairs, vocabulary: Vocabulary) -> Corpus:
        texts = chain.from_iterable((pair.source, pair.target) for pair in pairs)
        return encode(map(tokens_of, texts), vocabulary, self._english)

    def guess(
        self, pairs: Pairs, corpus: Corpus, vocabulary: Vocabulary, links: Array
    ) -> Iterator[tuple[Array, Array]]:
        """The source and the target of each pair as arrays of `STORED_WORD`, given the link of each token."""
        words = _stored_words(corpus, links)
        if self._parser:
            self._parse(self._parser, pairs, corpus, words)
        else:
            self._parse_by_rules(corpus, vocabulary, words)
        for _, own, part in corpus.parts():
            project(part, vocabulary, words[own], self.languages[1])
        return ((words[corpus.sentence(2 * n)], words[corpus.sentence(2 * n + 1)]) for n in range(corpus.size))

    def source_alone(self, text: str) -> Side:
        """The tree that the rules give a text of the source language."""
        corpus = encode([tokenise(text), []], vocabulary := Vocabulary(), self._english)
        self._parse_by_rules(corpus, vocabulary, words := _stored_words(corpus, UNLINKED))
        return side_of(text, words[corpus.sentence(0)].tobytes(), BUILT_IN)

    def _parse_by_rules(self, corpus: Corpus, vocabulary: Vocabulary, words: Array) -> None:
        if has_grammar(self.languages[0]):
            for _, own, part in corpus.parts():
                parse_sources(part, vocabulary, words[own], self.languages[0])
            return
        if not self._english:
            _mark_function_words(corpus)
        starts, ends = corpus.starts[:-1:2], corpus.starts[1::2] - 1
        words["pos"], words["head"] = guess_trees(corpus.tokens, starts, ends, self._english)

    def _parse(self, parser: Parser, pairs: Pairs, corpus: Corpus, words: Array) -> None:
        sources = [corpus.sentence(2 * number) for number in range(corpus.size)]
        parses = parser.parse([pair.source for pair in pairs], [corpus.spans[source] for source in sources])
        for done, (source, (heads, tags)) in enumerate(zip(sources, parses, strict=True), 1):
            words["head"][source] = heads
            words["pos"][source] = [PARTS_OF_SPEECH.index(tag if tag in PARTS_OF_SPEECH[1:] else "X") for tag in tags]
            self._progress("Parsing", done, len(sources))


def _stored_words(corpus: Corpus, links: Array | int) -> Array:
    words = np.zeros(len(corpus.tokens), STORED_WORD)
    words["start"], words["end"], words["link"] = *corpus.spans.T, links
    return words


def _mark_function_words(corpus: Corpus) -> None:
    keys = corpus.tokens["key"]
    words = (corpus.tokens["sort"] == Sort.WORD) & corpus.in_source()
    counts = np.bincount(keys, words)
    corpus.tokens["tag"][words & (counts[keys] > max(20, _FUNCTION_WORD_SHARE * words.sum()))] = Tag.ADP
