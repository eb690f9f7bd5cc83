"""Word alignment of many pairs at once.

The model is that of Östling and Tiedemann, "Efficient Word Alignment with Markov Chain Monte Carlo", run in both
directions over stems and joined by grow-diag-final-and.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from sstc.annotation.counts import code, linked_words
from sstc.annotation.single import COGNATE
from sstc.kernel import Array
from sstc.languages.stems import stem
from sstc.progress import Progress
from sstc.text.corpus import BOUNDARY, Corpus, Vocabulary

Pair = tuple[list[str], list[str]]

_LONGEST = 200  # Words. A longer side would cost more than it teaches.

_FEW = 10_000  # Fewer pairs than this get shorter stems, and several samplers.
_RARE = 5  # A source word seen up to so often is told of the target words that look like it.


def align_in_bulk(
    corpus: Corpus, background: Corpus, vocabulary: Vocabulary, languages: tuple[str, str], progress: Progress
) -> Iterator[Array | None]:
    """A matrix of source by target words for each pair of `corpus`, or None where it is too long."""
    few = corpus.size + background.size < _FEW
    sources, targets = (_stems(vocabulary, language, 5 if few else None) for language in languages)
    wanted = _short_pairs(corpus, sources, targets)
    hints = [([sources[source]], [targets[target]]) for source, target in _cognates(corpus, vocabulary)]
    pairs = [*wanted.values(), *_short_pairs(background, sources, targets).values(), *hints]
    forward = _train(pairs, len(wanted), few, "Aligning source to target", progress)
    backward = _train([(t, s) for s, t in pairs], len(wanted), few, "Aligning target to source", progress)
    matrices = dict(zip(wanted, zip(forward, backward, strict=True), strict=True))
    return (_symmetrise(*matrices[number]) if number in matrices else None for number in range(corpus.size))


def _stems(vocabulary: Vocabulary, language: str, length: int | None) -> Array:
    """A name for the stem of each key."""
    stems = Vocabulary()
    return np.array([str(stems.add(stem(string, language)[:length])) for string in vocabulary.strings], object)


def _short_pairs(corpus: Corpus, sources: Array, targets: Array) -> dict[int, Pair]:
    keys = corpus.tokens["key"]
    text = np.where(corpus.sentence_numbers() % 2, targets[keys], sources[keys]).tolist()
    short = np.flatnonzero(_is_short(corpus)).tolist()
    return {number: (text[corpus.sentence(2 * number)], text[corpus.sentence(2 * number + 1)]) for number in short}


def _is_short(corpus: Corpus) -> Array:
    return np.asarray(np.diff(corpus.starts).reshape(-1, 2).max(axis=1) <= _LONGEST)


def _cognates(corpus: Corpus, vocabulary: Vocabulary) -> list[tuple[int, int]]:
    """The keys of each rare source word and each word that looks like it in one of its targets."""
    keys, sentences = corpus.tokens["key"], corpus.sentence_numbers()
    rare = np.bincount(keys, sentences % 2 == 0)[keys] <= _RARE
    compared = (rare | (sentences % 2 == 1)) & (keys != BOUNDARY) & _is_short(corpus)[sentences // 2]
    sources, targets = linked_words(corpus, np.where(compared, 0, -1))
    met = np.unique(code(keys[sources], keys[targets]))
    pairs = np.stack([met >> 32, met & 0xFFFFFFFF])
    spellings = np.array(vocabulary.strings, object)[pairs].tolist()
    likeness = process.cpdist(*spellings, scorer=Indel.normalized_similarity) if len(met) else np.zeros(0)
    long_enough = np.array([len(string) > 3 for string in vocabulary.strings])[pairs[0]]
    return [(source, target) for source, target in pairs.T[likeness >= np.where(long_enough, COGNATE, 1)].tolist()]


def _train(pairs: list[Pair], wanted: int, few: bool, stage: str, progress: Progress) -> list[Any]:
    """The alignments of the first `wanted` pairs."""
    if not wanted:
        return []
    from thot.alignment import EflomalAlignmentModel

    model = EflomalAlignmentModel()
    model.deterministic = model.emit_training_alignments = True
    model.num_samplers = 1
    if few:
        _sample_widely(model, len(pairs))
    for source, target in pairs:
        model.add_sentence_pair(source, target)
    model.start_training()
    for iteration in range(model.scheduled_iterations):
        model.train()
        progress(stage, iteration + 1, model.scheduled_iterations)
    model.end_training()
    return [model.get_training_alignment(number)[1] for number in range(wanted)]


def _sample_widely(model: Any, pairs: int) -> None:
    """On few pairs one chain's links are much a matter of luck, so many short chains do better than a long one."""
    sweeps = max(10, round(900 / math.sqrt(pairs)))
    model.num_samplers, model.p0, model.auto_iterations = 8, 0.1, False  # p0 is the prior chance of no link.
    model.set_iterations(ibm1=sweeps // 3, hmm=sweeps // 3, fertility=sweeps)


def _symmetrise(forward: Any, backward: Any) -> Array:
    backward.transpose()
    forward.grow_diag_final_and(backward)
    matrix: Array = forward.to_numpy()
    return matrix
