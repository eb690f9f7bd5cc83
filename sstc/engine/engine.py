"""The three stages of a translation, in order, for batches of sentences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import chain

from sstc.engine.analysis.analysis import analyse
from sstc.engine.analysis.glossary import Glossary
from sstc.engine.analysis.lookup import Lookup
from sstc.engine.analysis.passages import share_origins
from sstc.engine.analysis.sentence import Analysis
from sstc.engine.merge.cube_pruning import merge
from sstc.engine.merge.derivation import Derivation, derivations_of, texts_of
from sstc.engine.merge.hypergraph import Hypergraph, Selection, best
from sstc.engine.merge.post_editing import PostEditor
from sstc.engine.transfer.grammar import Grammar
from sstc.engine.transfer.profile_bias import ProfileBias, elements_of
from sstc.engine.transfer.transfer import transfer
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.text.tokens import Token

Sentences = Sequence[Sequence[Token]]

BEAM = 12

_BATCH = 700 * BEAM  # Words times the beam. A larger batch would take more memory, and save no more time.


class Engine:
    """Translates sentences of up to `MAX_WORDS` tokens by one state of a bank. Any number of threads may share it."""

    def __init__(self, forest: SharedForest, glossary: Glossary) -> None:
        self.forest, self.glossary, self.lookup = forest, glossary, Lookup(forest, glossary)
        self.post_editor = PostEditor(forest)
        self._bias: ProfileBias | None = None

    def biased(self, bias: ProfileBias) -> Engine:
        """The same engine, with a profile's scores of words and translation elements."""
        engine = copy(self)
        engine._bias = bias
        return engine

    def within(self, context: str) -> Engine:
        """The same engine, with the terms of a context."""
        if (glossary := self.glossary.within(context)) is self.glossary:
            return self
        engine = copy(self)
        engine.glossary, engine.lookup = glossary, Lookup(self.forest, glossary)
        return engine

    def analyse(self, sentences: Sentences) -> Analysis:
        return analyse(sentences, self.forest, self.lookup)

    def search(self, analysis: Analysis, weights: Array, beam: int = BEAM) -> Hypergraph:
        """Transfer and merge."""
        grammar = transfer(analysis, self.forest)
        return merge(analysis, grammar, self.forest, weights, beam, self.bias(grammar))

    def bias(self, grammar: Grammar) -> Array | None:
        """What a profile adds to the score of each rule."""
        return self._bias and self._bias.scores(elements_of(self.forest.arrays, grammar), grammar.size)

    def hypergraphs(self, sentences: Sentences, weights: Array, beam: int) -> Iterator[tuple[Sentences, Hypergraph]]:
        """The sentences in batches, each with its hypergraph."""
        return self._hypergraphs([[sentence] for sentence in sentences], weights, beam)

    def translate(self, sentences: Sentences, weights: Array, beam: int = BEAM) -> list[Derivation]:
        """The best derivation of each."""
        return self.translate_passages([[sentence] for sentence in sentences], weights, beam)

    def translate_passages(self, passages: Sequence[Sentences], weights: Array, beam: int = BEAM) -> list[Derivation]:
        """The best derivation of each of their sentences, in the light of the others in its passage."""
        graphs = self._hypergraphs(passages, weights, beam)
        return [found for batch, graph in graphs for found in self._derivations(graph, best(graph), batch)]

    def k_best(self, sentences: Sentences, weights: Array, beam: int, k: int) -> Iterator[tuple[list[str], Array]]:
        """For each sentence, the texts and the features of its best derivations. A few of the texts may be alike."""
        from sstc.engine.merge.k_best import k_best

        for batch, graph in self.hypergraphs(sentences, weights, beam):
            for number in range(len(batch)):
                selection = k_best(self.forest.arrays, graph, number, k)
                texts, features = texts_of(self.forest, graph, selection, batch)
                if self.post_editor.bears_on(batch[number]):
                    texts = [derivation.text for derivation in self._derivations(graph, selection, batch)]
                yield texts, features

    def _derivations(self, graph: Hypergraph, selection: Selection, batch: Sentences) -> Iterator[Derivation]:
        found = derivations_of(self.forest, graph, selection, batch)
        return (self.post_editor.edited(derivation, self.glossary) for derivation in found)

    def _hypergraphs(
        self, passages: Sequence[Sentences], weights: Array, beam: int
    ) -> Iterator[tuple[Sentences, Hypergraph]]:
        for batch in _batches(passages, beam):
            sentences = list(chain.from_iterable(batch))
            analysis = self.analyse(sentences)
            share_origins(analysis.origins, list(map(len, batch)))
            yield sentences, self.search(analysis, weights, beam)


def _batches(passages: Sequence[Sentences], beam: int) -> Iterator[Sequence[Sentences]]:
    start = words = 0
    for end, passage in enumerate(passages, 1):
        words += sum(map(len, passage))
        if words * beam >= _BATCH or end == len(passages):
            yield passages[start:end]
            start, words = end, 0
