"""Word alignment of many pairs at once.

The model is that of Östling and Tiedemann, "Efficient Word Alignment with Markov Chain Monte Carlo", run in both
directions and joined by grow-diag-final-and.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sstc.kernel import Array
from sstc.progress import Progress
from sstc.text.corpus import Corpus, Vocabulary

Pair = tuple[list[str], list[str]]

MAX_WORDS = 200  # A longer side would cost more than it teaches.


def align_in_bulk(
    corpus: Corpus, teachers: Corpus, vocabulary: Vocabulary, progress: Progress
) -> Iterator[Array | None]:
    """A matrix of source by target words for each pair of `corpus`, or None where it is too long."""
    import os

    _STEM = int(os.environ.get("STEM", 99))
    stems = Vocabulary()
    names = np.array([str(stems.add(string[:_STEM])) for string in vocabulary.strings], object)
    wanted = _short_pairs(corpus, names)
    pairs = [*wanted.values(), *_short_pairs(teachers, names).values()]
    forward = _train(pairs, len(wanted), "Aligning source to target", progress)
    backward = _train(
        [(target, source) for source, target in pairs], len(wanted), "Aligning target to source", progress
    )
    matrices = dict(zip(wanted, zip(forward, backward, strict=True), strict=True))
    return (_symmetrise(*matrices[number]) if number in matrices else None for number in range(corpus.size))


def _short_pairs(corpus: Corpus, names: Array) -> dict[int, Pair]:
    text = names[corpus.tokens["key"]].tolist()
    short = np.flatnonzero(np.diff(corpus.starts).reshape(-1, 2).max(axis=1) <= MAX_WORDS).tolist()
    return {number: (text[corpus.sentence(2 * number)], text[corpus.sentence(2 * number + 1)]) for number in short}


def _symmetrise(forward: Any, backward: Any) -> Array:
    backward.transpose()
    forward.grow_diag_final_and(backward)
    matrix: Array = forward.to_numpy()
    return matrix


def _train(pairs: list[Pair], wanted: int, stage: str, progress: Progress) -> list[Any]:
    if not wanted:
        return []
    from thot.alignment import EflomalAlignmentModel

    model = EflomalAlignmentModel()
    model.deterministic = model.emit_training_alignments = True
    import os

    model.num_samplers = int(os.environ.get("SAMPLERS", 3))
    for source, target in pairs:
        model.add_sentence_pair(source, target)
    model.start_training()
    iterations = model.scheduled_iterations
    for iteration in range(iterations):
        progress(stage, iteration, iterations)
        model.train()
    model.end_training()
    progress(stage, iterations, iterations)
    return [model.get_training_alignment(number)[1] for number in range(wanted)]
