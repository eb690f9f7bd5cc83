"""How a bank that lies over others comes first, however few its examples are.

Its examples count as corrections do. Each source word that they have follows them, by the learned scores of its
translation elements. Those take the place of whatever the corrections of the lower banks had taught about the word.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sstc.annotation.counts import ANYTHING, NOTHING, LinkCounts, code
from sstc.forest import origins
from sstc.forest.arrays import CORRECTION, FAR, KINDS, STRAY
from sstc.forest.element_scores import GAIN
from sstc.forest.layers import ABOVE_BASE
from sstc.forest.shared import SharedForest
from sstc.forest.substitutions import Substitution
from sstc.forest.table import enlarged, extend, place_of
from sstc.kernel import Array, kernel, record
from sstc.model import Kind
from sstc.text.tokens import Sort

_FEW = 1000  # Examples.
_GAIN = 0.25  # For each occurrence, as for an element that a correction keeps.
_USUAL, _CONSISTENT = 0.5, 0.75  # Shares of a word's occurrences in a layer.

# A translation element of a layer: its examples `had` it so many times, `of` so many that they had its source word.
# The rest is for its `ELEMENT_SCORE`. The word follows it if it is the `usual` one.
_USAGE = record(source="i4", target="i4", had="i4", of="i4", gain="f4", usual="?", insisted="?", chosen="?")


def putting_first(forest: SharedForest, depth: int, sizes: Sequence[int]) -> SharedForest:
    """Give the layer at a depth precedence over those below it. The `sizes` are those of all the layers.

    One that outweighs them by its size alone needs that only for the words that their corrections have.
    """
    own, *below = sizes[depth:]
    if not below:
        return forest
    if own <= max(_FEW, 10 * sum(below)):
        return _following(_trusting_from_here(forest), _usage_in(forest, depth))
    if not len(corrected := _corrected_below(forest, depth)):
        return forest
    usage = _usage_in(forest, depth)
    return _following(_trusting_from_here(forest), usage[np.isin(usage["source"], corrected)])


def in_layer(forest: SharedForest, depth: int) -> Array:
    """For each example, whether it is of the bank at a depth."""
    numbers, first = forest.arrays.examples["number"][: forest.size], forest.layers.in_forest(depth, 0)
    return np.asarray((first <= numbers) & (numbers < first + ABOVE_BASE))


def _trusting_from_here(forest: SharedForest) -> SharedForest:
    """The words of every later example and correction are followed in any kind of text."""
    first = min(forest.arrays.first_trusted, forest.corrections + 1)
    return replace(forest, arrays=forest.arrays._replace(first_trusted=first))


def _following(forest: SharedForest, usage: Array) -> SharedForest:
    """Score the translation elements of a layer's imported examples, as if they were all one more correction."""
    if not len(usage):
        return forest
    _score(usage, forest.counts)
    scores = enlarged(forest.arrays.element_scores, 2 * len(usage) + 1)
    _put(scores, usage, forest.corrections + 1)
    links = np.zeros(usage["usual"].sum(), GAIN)
    links[["source", "target"]] = usage[["source", "target"]][usage["usual"]]
    agreements = forest.agreements + origins.agreement(forest.models.origin_preferences, forest.origins, links)
    arrays = forest.arrays._replace(element_scores=scores, likeness=origins.likeness(forest.origins, agreements))
    elements = set(usage[["source", "target"]].tolist()) if forest.substitutions else set()
    standing = {own: expiry for own, expiry in forest.substitutions.items() if not _replaces(own, elements, forest)}
    return replace(
        forest, arrays=arrays, agreements=agreements, corrections=forest.corrections + 1, substitutions=standing
    )


def _corrected_below(forest: SharedForest, depth: int) -> Array:
    """The keys of the source words of the lower layers' corrections."""
    examples = forest.arrays.examples[: forest.size]
    is_below = examples["number"] < forest.layers.in_forest(depth, 0)
    corrections = examples[is_below & examples["live"] & (examples["kind"] == CORRECTION)]
    return np.asarray(forest.arrays.keys[_ranges(corrections["source"], corrections["target"] - 1)[0]])


def _score(usage: Array, counts: LinkCounts) -> None:
    """One example alone does not choose a word's translation, unless the word that it has is found nowhere else."""
    share, is_own = usage["had"] / usage["of"], counts.folded(ANYTHING, usage["target"]) <= usage["had"]
    usage["gain"], usage["usual"] = _GAIN * usage["had"], share > _USUAL
    usage["insisted"] = (share >= _CONSISTENT) & (usage["target"] != NOTHING)
    usage["chosen"] = usage["insisted"] & (share == 1) & ((usage["had"] > 1) | is_own)


def _replaces(substitution: Substitution, elements: set[tuple[int, int]], forest: SharedForest) -> bool:
    """Whether it would take out a word that is one of these translations of its source."""
    numbers, (source, old, new) = forest.vocabulary.numbers, substitution
    return any((numbers.get(word), numbers.get(taken)) in elements for word in source for taken in {*old} - {*new})


def _usage_in(forest: SharedForest, depth: int) -> Array:
    words, examples = forest.arrays.words, forest.arrays.examples[: forest.size]
    examples = examples[in_layer(forest, depth) & examples["live"] & (examples["kind"] == KINDS.index(Kind.EXAMPLE))]
    positions, of_example = _ranges(examples["source"], examples["target"] - 1)
    is_word = (words["sort"][positions] <= Sort.CHARACTER) & (words["low"][positions] != STRAY)
    sources, starts = words[positions[is_word]], examples["target"][of_example[is_word]]
    is_linked = sources["low"] != FAR
    linked, lows = sources[is_linked], (starts + sources["low"])[is_linked]
    targets, of_word = _ranges(lows, lows + linked["high"] - linked["low"])
    same_link = words["low"][targets] == words["low"][lows[of_word]]
    codes = code(linked["key"][of_word], words["key"][targets])[same_link], code(sources["key"][~is_linked], NOTHING)
    elements, counts = np.unique(np.concatenate(codes), return_counts=True)
    usage = np.zeros(len(elements), _USAGE)
    usage["source"], usage["target"], usage["had"] = elements >> 32, elements & 0xFFFFFFFF, counts
    usage["of"] = np.bincount(sources["key"])[usage["source"]]
    return usage


def _ranges(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Every position in some ranges, and which range each is in."""
    lengths = ends - starts
    owners = np.arange(len(starts)).repeat(lengths)
    return np.arange(len(owners)) + (ends - lengths.cumsum())[owners], owners


@kernel
def _put(scores: Array, usage: Array, correction: int) -> None:
    for element in usage:
        of_word = extend(0, element.source)
        for own in (extend(0, 0), of_word, extend(of_word, element.target)):
            score = scores[place_of(scores, own)]
            score.code, score.latest, score.insisted = own, correction, False
        score.had, score.gain, score.latest = element.had, element.gain, correction * element.usual
        score.insisted, score.chosen = element.insisted, element.chosen
