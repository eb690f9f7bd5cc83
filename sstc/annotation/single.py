"""Word alignment of one pair, from what the bank knows. What it does not know is paired by elimination."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from sstc.annotation.counts import ANYTHING, NOTHING, LinkCounts
from sstc.annotation.edits import DraftWord, inherited_links
from sstc.kernel import Array
from sstc.text.corpus import UNKNOWN, Vocabulary
from sstc.text.tags import Tag
from sstc.text.tokens import Sort, Token

Pair = tuple[Sequence[Token], Sequence[Token]]

_LINK = 0.04  # The least affinity that links two free words.
_SURE = 0.15  # The least that holds with no other link nearby.
_JOIN = 0.2  # The least that joins a word to the link of its neighbour.
_INHERITED = 0.3  # That of a word for what the word that it replaced in a draft stood for.
COGNATE = 0.7  # The least share of their letters that two words have in common if they look alike.
_WINDOW = 200  # Words. A longer side is aligned stretch by stretch, since the cost grows with the square.
_SHORT = 30  # Longer sides are left out of the batch's co-occurrence counts, which grow with their square.


class Aligner:
    """Competitive linking (Melamed, "Models of Translational Equivalence among Words") for a small batch of pairs."""

    def __init__(self, vocabulary: Vocabulary, counts: LinkCounts, batch: Sequence[Pair]) -> None:
        self._numbers, self._counts = vocabulary.numbers, counts
        keys = [[{token.key for token in side} for side in pair] for pair in batch if max(map(len, pair)) <= _SHORT]
        self._together = Counter(both for source, target in keys for both in product(source, target))
        self._seen = [Counter(key for pair in keys for key in pair[side]) for side in (0, 1)]

    def align(self, source: Sequence[Token], target: Sequence[Token], draft: Sequence[DraftWord] = ()) -> Array:
        """A row for each link, with its source word and its target word. The target corrects the `draft`, if any.

        Of a long pair, a window is aligned at a time. The next starts where the fewest of its links are cut.
        """
        found, start = [], np.zeros(2, np.int64)
        while (rest := np.array([len(source), len(target)]) - start).max() > _WINDOW:
            end = start + np.minimum(rest, np.maximum(rest * _WINDOW // rest.max(), _SHORT))
            matrix = self._matrix(source[start[0] : end[0]], target[start[1] : end[1]], ())
            rows, columns = _cleanest_cut(matrix, rest)
            found.append(np.argwhere(matrix[:rows, :columns]) + start)
            start, draft = start + np.array([rows, columns]), ()
        found.append(np.argwhere(self._matrix(source[start[0] :], target[start[1] :], draft)) + start)
        return np.concatenate(found)

    def _matrix(self, source: Sequence[Token], target: Sequence[Token], draft: Sequence[DraftWord]) -> Array:
        """Which source words are linked to which target words."""
        sources, targets = (np.array([self._numbers.get(t.key, UNKNOWN) for t in side]) for side in (source, target))
        together = self._counts.between(sources[:, None], targets)
        source_counts, target_counts = self._counts.between(sources, ANYTHING), self._counts.between(ANYTHING, targets)
        forward, backward = together / (source_counts[:, None] + 0.5), together / (target_counts + 0.5)
        idle_sources = self._counts.between(sources, NOTHING) / (source_counts + 4) > 0.3
        idle_targets = self._counts.between(NOTHING, targets) / (target_counts + 4) > 0.3
        idle_targets |= np.array([token.key == "the" for token in target])
        inherited = _INHERITED * (inherited_links(draft, source, target) & ~idle_targets)
        hints = np.maximum.reduce(
            [_likeness(source, target), self._co_occurrence(source, target) * ~idle_targets, inherited]
        )
        affinity = np.maximum((np.sqrt(forward * backward) * 3 + np.maximum(forward, backward)) / 4, hints)
        affinity *= _may_link(source, target)

        matrix = _link_competitively(affinity)
        _regroup(matrix, affinity, _is_character(target))
        _regroup(matrix.T, affinity.T, _is_character(source))
        _drop_strays(matrix, affinity)
        _join_neighbours(matrix, np.maximum.reduce([backward, forward - _JOIN, inherited]))
        _join_neighbours(matrix.T, np.maximum(forward, backward - _JOIN).T)
        minor_sources = np.array([token.tag < Tag.NOUN for token in source])
        _eliminate(matrix, _is_word(source) & ~idle_sources, _is_word(target) & ~idle_targets, minor_sources)
        return matrix

    def _co_occurrence(self, source: Sequence[Token], target: Sequence[Token]) -> Array:
        """Dice's coefficient, cubed, for words that meet in the batch more than once."""
        if max(len(source), len(target)) > _SHORT:
            return np.zeros((len(source), len(target)))
        together = np.array([[self._together[word.key, other.key] for other in target] for word in source])
        seen = [np.array([self._seen[side][t.key] for t in tokens]) for side, tokens in enumerate((source, target))]
        return np.where(together > 1, (2 * together / (seen[0][:, None] + seen[1] + 1)) ** 3, 0)


def _cleanest_cut(matrix: Array, lengths: Array) -> tuple[int, int]:
    """The row and the column, about the middle, that part the fewest links, and the `lengths` most nearly alike."""
    rows, columns = np.indices(matrix.shape)
    before = np.pad(matrix.cumsum(axis=0).cumsum(axis=1), (1, 0))
    parted = before[:-1, -1:] + before[-1:, :-1] - 2 * before[:-1, :-1]
    is_central = abs((rows + columns) / sum(matrix.shape) - 0.5) <= 1 / 8
    costs = np.where(is_central, parted + abs(rows / lengths[0] - columns / lengths[1]), np.inf)
    return divmod(int(costs.argmin()), len(matrix[0]))


def _likeness(source: Sequence[Token], target: Sequence[Token]) -> Array:
    """How alike two words look, where that is no accident."""
    keys = [[token.key for token in side] for side in (source, target)]
    likeness = process.cdist(*keys, scorer=Indel.normalized_similarity, score_cutoff=COGNATE)
    long_enough = np.array([len(key) > 3 for key in keys[0]])[:, None]
    return np.where(long_enough | (likeness == 1), likeness**3 * 0.6, 0)


def _is_word(side: Sequence[Token]) -> Array:
    return np.array([token.sort <= Sort.CHARACTER for token in side])


def _is_character(side: Sequence[Token]) -> Array:
    return np.array([token.sort is Sort.CHARACTER for token in side])


def _may_link(source: Sequence[Token], target: Sequence[Token]) -> Array:
    """Words link to words, marks to marks, and literals to literals."""
    sorts = [np.array([max(token.sort, Sort.CHARACTER) for token in side]) for side in (source, target)]
    return np.asarray(sorts[0][:, None] == sorts[1])


def _link_competitively(affinity: Array) -> Array:
    """The strongest links are made first, one a word. Nearness to the diagonal settles repeated words."""
    rows, columns = affinity.shape
    distance = np.abs((np.arange(rows)[:, None] + 0.5) / rows - (np.arange(columns) + 0.5) / columns)
    matrix = np.zeros(affinity.shape, np.bool_)
    candidates = affinity >= _LINK
    order = np.argsort(-(affinity * (1 - distance / 2))[candidates], kind="stable")
    free_sources, free_targets = [True] * rows, [True] * columns
    for source, target in zip(*np.argwhere(candidates)[order].T.tolist(), strict=True):
        if free_sources[source] and free_targets[target]:
            matrix[source, target], free_sources[source], free_targets[target] = True, False, False
    return matrix


def _regroup(matrix: Array, affinity: Array, characters: Array) -> None:
    """A word takes several characters: each goes over to its neighbour's row, if that is a better match for it."""
    columns = np.flatnonzero(characters)
    for column in (*columns, *columns[::-1]):
        chances = affinity[:, column] * matrix[:, max(column - 1, 0) : column + 2].any(axis=1)
        if chances.max() >= _JOIN and chances.max() > chances[matrix[:, column]].max(initial=0):
            matrix[:, column] = np.arange(len(matrix)) == chances.argmax()


def _drop_strays(matrix: Array, affinity: Array) -> None:
    """Undo each weak link that is far from those of the words around it, as between `the` and some `yang`."""
    for source, target in zip(*np.nonzero(matrix & (affinity < _SURE)), strict=True):
        if matrix[max(source - 2, 0) : source + 3, max(target - 1, 0) : target + 2].sum() == 1:
            matrix[source, target] = False


def _join_neighbours(matrix: Array, likelihood: Array) -> None:
    """Give a free column to the row that has the next column, as `laluan` joins `kata` under `password`."""
    for column in np.flatnonzero(~matrix.any(axis=0)):
        chances = likelihood[:, column] * matrix[:, max(column - 1, 0) : column + 2].any(axis=1)
        if chances.max() >= _JOIN:
            matrix[chances.argmax(), column] = True


def _eliminate(matrix: Array, source_words: Array, target_words: Array, minor: Array) -> None:
    """Link the runs of words that are left over, nearest first. A run of several words on each side stays whole."""
    for wanted in (source_words & ~minor, source_words & minor):
        sources, targets = _runs(wanted & ~matrix.any(axis=1)), _runs(target_words & ~matrix.any(axis=0))
        gaps = _gaps(matrix, sources, targets)
        choices = np.argwhere((gaps <= 2) | (gaps.size == 1))
        for source, target in choices[gaps[tuple(choices.T)].argsort(kind="stable")]:
            rows, columns = slice(*sources[source]), slice(*targets[target])
            if not (matrix[rows].any() or matrix[:, columns].any()):
                _link_whole(matrix[rows, columns])


def _link_whole(block: Array) -> None:
    """Runs that are far longer than a phrase are linked stretch by stretch, since a link costs its area."""
    parts = 1 + min(block.shape) // _SHORT
    for part, band in enumerate(np.array_split(block, parts)):
        np.array_split(band, parts, axis=1)[part][:] = True


def _runs(free: Array) -> Array:
    """The start and end of each."""
    return np.flatnonzero(np.diff(free, prepend=False, append=False)).reshape(-1, 2)


def _gaps(matrix: Array, sources: Array, targets: Array) -> Array:
    """How far each target run is from the translations of the words on either side of each source run."""
    rows, columns = np.nonzero(matrix)
    linked = np.concatenate([[-1], columns, [matrix.shape[1]]])
    anchors = linked[rows.searchsorted(sources) + np.array([0, 1])][:, :, None]
    distances = np.maximum(targets[:, 0] - 1 - anchors, anchors - targets[:, 1]).clip(min=0)
    return np.asarray(distances.min(axis=1) + distances.max(axis=1).clip(max=10) / 20)
