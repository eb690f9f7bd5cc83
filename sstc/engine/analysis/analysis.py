"""The first stage of a translation."""

from collections.abc import Sequence

import numpy as np

from sstc.annotation.source_trees import guess_trees
from sstc.engine.analysis import neighbours
from sstc.engine.analysis.constraints import constrain
from sstc.engine.analysis.corrections import weigh_corrections
from sstc.engine.analysis.language import is_foreign
from sstc.engine.analysis.lookup import Lookup
from sstc.engine.analysis.matching import match
from sstc.engine.analysis.meanings import find_meanings
from sstc.engine.analysis.names import find_names
from sstc.engine.analysis.neighbours import Voting, find_neighbours
from sstc.engine.analysis.sentence import NEIGHBOUR, NO_TERM, PLACE, Analysis, sentence_at
from sstc.forest.arrays import BUCKET, INDEXES, MAX_SPAN, ORIGIN_SHARE, Forest
from sstc.forest.functions import find_functions
from sstc.forest.parsing.nodes import letters_of
from sstc.forest.shared import SharedForest
from sstc.forest.trees import NODE, ROOT, find_strees
from sstc.forest.word_index import MATCH
from sstc.kernel import Array, kernel, subkernel
from sstc.text.corpus import BOUNDARY, UNKNOWN
from sstc.text.tokens import Token


def analyse(sentences: Sequence[Sequence[Token]], forest: SharedForest, lookup: Lookup) -> Analysis:
    """Match some sentences against the shared forest, and parse them. Each has from 1 to `MAX_WORDS` tokens."""
    starts, tokens, notes, cases = lookup.encode(sentences)
    analysis = Analysis(
        starts,
        tokens,
        notes,
        np.zeros(len(tokens), PLACE),
        np.zeros(len(tokens), NODE),
        np.zeros((len(tokens), MAX_SPAN + 1, len(INDEXES)), MATCH),
        cases,
        np.zeros(len(sentences), np.bool_),
        np.empty((len(sentences), neighbours.NEIGHBOURS), NEIGHBOUR),
        np.zeros((len(sentences), neighbours.CHIEF_ORIGINS), ORIGIN_SHARE),
        np.zeros((len(sentences), neighbours.BIGRAMS), BUCKET),
        np.zeros((len(sentences), neighbours.KEY_HASHES), np.uint8),
    )
    _mark_terms(sentences, lookup, analysis)
    _consult_forest(forest.arrays, analysis, Voting.for_(max(map(len, sentences))))
    analysis.nodes["pos"], heads = _parse(sentences, forest, analysis)
    return with_heads(analysis, heads)


def with_heads(analysis: Analysis, heads: Array) -> Analysis:
    """The same analysis with these trees. Each boundary, like each root, has the head -1."""
    nodes = np.frombuffer(bytearray(analysis.nodes), NODE)  # numpy would copy it field by field.
    nodes["head"] = heads
    find_strees(nodes, analysis.starts)
    find_functions(nodes, analysis.starts)
    return analysis._replace(nodes=nodes)


def _mark_terms(sentences: Sequence[Sequence[Token]], lookup: Lookup, analysis: Analysis) -> None:
    terms, ends = analysis.places["term"], analysis.places["term_end"]
    terms[:] = NO_TERM
    for first, sentence in zip(analysis.starts.tolist(), sentences if lookup.glossary else (), strict=False):
        for start, end, example in lookup.glossary.find(sentence):
            terms[first + start : first + end], ends[first + start] = example, end


def _parse(sentences: Sequence[Sequence[Token]], forest: SharedForest, analysis: Analysis) -> tuple[Array, Array]:
    """The class and the head of each token. Trees that the English grammar guessed have nothing to teach it."""
    if forest.english and not forest.has_given_trees:
        return guess_trees(analysis.tokens, analysis.starts[:-1], analysis.starts[1:] - 1, english=True)
    from sstc.engine.analysis.parse import parse

    words = np.flatnonzero(analysis.tokens["key"] != BOUNDARY)
    letters = np.array([letters_of(token.key) for sentence in sentences for token in sentence], np.int64)
    tokens, starts = analysis.tokens[words], analysis.starts - np.arange(len(analysis.starts))
    pos, heads = np.zeros(len(analysis.tokens), np.uint8), np.full(len(analysis.tokens), ROOT, np.int16)
    pos[words], heads[words] = parse(
        forest.arrays, forest.parser, tokens, letters, starts, analysis.matches[words], forest.english
    )
    return pos, heads


@kernel
def _consult_forest(forest: Forest, analysis: Analysis, voting: Voting) -> None:
    for number in range(len(analysis.starts) - 1):
        sentence = sentence_at(analysis, number)
        _describe(forest.lexicon, sentence.tokens, sentence.places, sentence.tree)
        constrain(sentence.tokens[:-1], sentence.places)
        find_meanings(forest.source_markers, sentence.tokens, sentence.places)
        find_names(sentence.tokens, sentence.notes, sentence.places)
        analysis.foreign[number] = is_foreign(sentence.tokens, sentence.notes)
        match(forest, sentence.tokens, sentence.places, sentence.matches)
        weigh_corrections(forest, sentence)
        find_neighbours(forest, sentence, voting)


@subkernel
def _describe(lexicon: Array, tokens: Array, places: Array, tree: Array) -> None:
    total = 0.0
    for word in range(len(tokens)):
        token, place, node = tokens[word], places[word], tree[word]
        lexeme = lexicon[token.key if token.key < len(lexicon) else UNKNOWN]
        node.form, node.lemma, node.tag = lexeme.form, lexeme.lemma, token.tag
        place.weight = lexeme.weight if word + 1 < len(tokens) else total
        place.linked, place.rarity = lexeme.linked, lexeme.weight / lexicon[UNKNOWN].weight
        total += lexeme.weight
