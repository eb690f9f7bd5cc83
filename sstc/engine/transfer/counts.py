"""Counting the targets that the occurrences of a stretch of the input give it, each by how like the input it is."""

import math
from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.matching import times_seen
from sstc.engine.analysis.neighbours import CHIEF_ORIGINS, NEIGHBOURS, similarity
from sstc.engine.analysis.sentence import NEIGHBOUR, Sentence
from sstc.forest.arrays import DICTIONARY, FOLDED, INDEXES, MAX_SPAN, NONE, RECENT, Forest, is_preferred
from sstc.forest.fragments import FAILED, FRAGMENT, TIGHT, VARIANTS, WIDENED, describe_context, extract
from sstc.forest.frequent import FREQUENT, stretch_of
from sstc.forest.functions import broad_class
from sstc.forest.word_index import MATCH, sampled, size_of
from sstc.kernel import Array, Record, record, subkernel
from sstc.text.corpus import BOUNDARY
from sstc.text.tags import Tag

SAMPLE = 32  # The most occurrences that are read from the corrections, or from the dictionary.

_SMALL_SAMPLE = 8  # From an upper layer, of a frequent stretch that starts with a function word or a mark.
_NEAR = len(INDEXES)  # The neighbours are read like a part of the word index, since a sample may miss them.
_SOURCES = (RECENT, _NEAR, FOLDED, DICTIONARY)
_EMPHASIS = 10  # A correction that is trusted counts as so many more examples.
_SHARPNESS = 6.0  # An example counts e to the power of this times its similarity.
_BUCKETS = 256

_Weights = tuple[np.float32, ...]  # What an occurrence adds to each of a `COUNT`'s counts.
_NO_WEIGHTS: _Weights = (np.float32(0),) * 8

# One target of a stretch: its count by each way of weighing the occurrences, a bit for each origin, and the best
# of those that have it.
COUNT = record(
    origins="u8",
    code="i4",
    seen="f4",
    alike="f4",
    preceded="f4",
    followed="f4",
    attached="f4",
    same_origin="f4",
    corrected="f4",
    in_class="f4",
    similarity="f4",
    merit="f4",
    example="i4",
    source="i2",
    low="i2",
    high="i2",
)

# What to count the targets of: the stretch of so many words from some start, in the examples or only in the
# dictionary's entries; or, for one word, the `key` of another form or of its base.
OWN, ENTRIES, OTHER_FORM, BASE = range(4)
QUERY = record(kind="i4", length="i4", key="i4")


class Counts(NamedTuple):
    """A workspace, which holds the counts of one stretch."""

    targets: Array  # The total, and then each target.
    buckets: Array  # A hash table from a target's code to its place among those.
    context: Array  # One `FRAGMENT`, with what stands around the stretch in the input.
    found: Array  # The fragments of one occurrence.
    queries: Array  # Those from one start,
    matches: Array  # and where the word index has the one at hand.
    compared: Array  # The examples whose similarity to the sentence is known, by their numbers' lowest bits.

    @classmethod
    def new(cls) -> "Counts":
        fragments = np.empty(1 + VARIANTS, FRAGMENT)
        return cls(
            np.empty(_BUCKETS // 2, COUNT),
            np.empty(_BUCKETS, np.uint8),
            fragments[:1],
            fragments[1:],
            np.empty(3 * MAX_SPAN, QUERY),
            np.empty(len(INDEXES), MATCH),
            np.empty(256, NEIGHBOUR),
        )


@subkernel
def count_targets(forest: Forest, sentence: Sentence, start: int, query: Record, counts: Counts) -> int:
    """Count those that a query has in each part of the word index. Returns how many counts are in use.

    The dictionary is read only where the examples give no target.
    """
    end, matches = start + query.length, counts.matches
    _reset(counts.targets[0], 0)
    counts.buckets[:] = 0
    describe_context(sentence.tokens, sentence.tree, start, end, counts.context[0])
    counts.context[0].case = sentence.tokens[start].case
    size, is_frequent = 1, size_of(matches[FOLDED]) > FREQUENT
    is_sampled = is_frequent or size_of(matches[RECENT]) > SAMPLE
    near = _neighbours_with(sentence.places[start:end]) if is_sampled and query.kind == OWN else 0
    is_upper = sentence.places[start].latest >= forest.first_trusted
    matters_little = is_upper and is_frequent and sentence.tokens[start].tag < Tag.NOUN
    for index in _SOURCES:
        is_kept = index == FOLDED and is_frequent
        occurrences = NEIGHBOURS * (near != 0) if index == _NEAR else size_of(matches[index])
        if index == DICTIONARY and (size > 1 or not _needs_entry(sentence, start, end)):
            continue
        taken = 1 if is_kept else min(occurrences, _SMALL_SAMPLE if index == RECENT and matters_little else SAMPLE)
        for draw in range(taken):
            closeness, trust = 0.0, -1.0
            if is_kept:
                kept = stretch_of(forest.frequent, matches[FOLDED], end - start)
                found = forest.fragments[kept.first : kept.last]
            else:
                number, position = _occurrence(forest, sentence, start, end, matches, index, near, draw, taken)
                if position == NONE:
                    continue
                example = forest.examples[number]
                first, mass = position - example.source, occurrences / taken
                last = first + end - start
                found = counts.found[: extract(forest.words, forest.examples, number, first, last, mass, counts.found)]
                closeness = _similarity(forest.keys, example, number, sentence, counts.compared)
                trust = sentence.places[start].trust if is_preferred(example) else -1.0
            size = _count(forest.examples, forest.all_live, sentence.origins, found, closeness, trust, counts, size)
    return size


@subkernel
def _similarity(keys: Array, example: Record, number: int, sentence: Sentence, compared: Array) -> float:
    known = compared[number & (len(compared) - 1)]
    if known.example != number:
        known.example, known.similarity = number, similarity(keys, example, sentence)
    return float(known.similarity)


@subkernel
def _neighbours_with(places: Array) -> int:
    """A bit for each neighbour that has all these words."""
    having = -1
    for place in places:
        having &= place.neighbours
    return having


@subkernel
def _needs_entry(sentence: Sentence, start: int, end: int) -> bool:
    """A stretch of several words needs none if the examples have each of them, unless it is a marker of meaning."""
    needed = end - start == 1 or sentence.places[start].says != 0
    for word in range(start, end):
        needed |= times_seen(sentence.matches, word, 1) == 0
    return bool(needed)


@subkernel
def _occurrence(
    forest: Forest,
    sentence: Sentence,
    start: int,
    end: int,
    matches: Array,
    index: int,
    near: int,
    draw: int,
    taken: int,
) -> tuple[int, int]:
    """The example and the position of one of so many, or NONE for a position if it is not to be counted here."""
    if index == _NEAR:
        if not near >> draw & 1:
            return NONE, NONE
        number = sentence.neighbours[draw].example
        return int(number), _find(forest.keys, forest.examples[number], sentence.tokens[start:end])
    occurrence = sampled(forest.indexes[index], matches[index], draw, taken)
    counts = forest.examples[occurrence.example].live
    counts &= index != DICTIONARY or forest.keys[occurrence.position + end - start] == BOUNDARY
    for rank in range(NEIGHBOURS if near else 0):
        counts &= sentence.neighbours[rank].example != occurrence.example
    return int(occurrence.example), int(occurrence.position if counts else NONE)


@subkernel
def _find(keys: Array, example: Record, stretch: Array) -> int:
    """The first position at which an example's source has a stretch, or NONE."""
    for position in range(example.source, example.target - len(stretch)):
        length = 0
        while length < len(stretch) and keys[position + length] == stretch[length].key:
            length += 1
        if length == len(stretch):
            return position
    return NONE


@subkernel
def _count(
    examples: Array,
    all_live: bool,
    origins: Array,
    fragments: Array,
    closeness: float,
    trust: float,
    counts: Counts,
    size: int,
) -> int:
    """Add fragments whose example has this similarity, and is preferred unless `trust` is negative."""
    context, total = counts.context[0], _NO_WEIGHTS
    emphasis, sharpened = np.float32(1 + _EMPHASIS * max(trust, 0)), np.float32(math.exp(_SHARPNESS * closeness))
    for fragment in fragments:
        share, seen = np.float32(1 if fragment.kind == TIGHT else 0.5), fragment.seen * emphasis
        alike, seen = np.sqrt(seen) * sharpened * share, seen * share
        corrected = alike if trust >= 0 else np.float32(0)
        weights = (
            seen,
            alike,
            seen * _agreement(fragment.before == context.before, fragment.before_tag == context.before_tag),
            seen * _agreement(fragment.after == context.after, fragment.after_tag == context.after_tag),
            seen * _agreement_in_tree(fragment, context),
            seen * _agreement_of_origin(fragment.origin, origins),
            corrected,
            seen * np.float32(broad_class(fragment.pos) == broad_class(context.pos)),
        )
        origin = np.uint64(1) << np.uint64(fragment.origin & 63)
        counts.targets[0].origins |= origin
        if fragment.kind != WIDENED:
            total = _sum(total, weights)
        place = 0 if fragment.kind == FAILED else _place_of(fragment.code, counts, size)
        if place:
            count, size = counts.targets[place], max(size, place + 1)
            _add(count, weights)
            count.origins |= origin
            count.similarity = max(count.similarity, closeness)
            merit = share * (1 + closeness + 0.3 * (fragment.case == context.case)) + corrected
            merit += 0.05 * (fragment.pos == context.pos)
            if merit > count.merit + 1e-6 and (all_live or examples[fragment.example].live):
                count.merit, count.example, count.source = merit, fragment.example, fragment.source
                count.low, count.high = fragment.low, fragment.high
    _add(counts.targets[0], total)
    return size


@subkernel
def _agreement(same_word: bool, same_class: bool) -> np.float32:
    return np.float32(max(1 + 15 * same_word, 1 + 2 * same_class))


@subkernel
def _agreement_in_tree(fragment: Record, context: Record) -> np.float32:
    alike = broad_class(fragment.pos) == broad_class(context.pos)
    same_class = np.float32(1 + 7 * alike + 24 * (fragment.pos == context.pos))
    return same_class * _agreement(
        (fragment.head == context.head) & (context.head > BOUNDARY), fragment.role == context.role
    )


@subkernel
def _agreement_of_origin(origin: int, chief: Array) -> np.float32:
    share = np.float32(0)
    for rank in range(CHIEF_ORIGINS):
        other = chief[rank]
        share += other.share * np.float32(other.origin == origin)
    return np.float32(1) + np.float32(50) * share


@subkernel
def _place_of(code: int, counts: Counts, size: int) -> int:
    """That of a target's count, which is begun after the others if it is new. It is 0 if there are too many."""
    bucket = code % _BUCKETS
    while counts.buckets[bucket] and counts.targets[counts.buckets[bucket]].code != code:
        bucket = (bucket + 1) % _BUCKETS
    if not counts.buckets[bucket] and size < len(counts.targets):
        counts.buckets[bucket] = size
        _reset(counts.targets[size], code)
    return int(counts.buckets[bucket])


@subkernel
def _reset(count: Record, code: int) -> None:
    count.code, count.merit, count.similarity, count.origins = code, 0, 0, 0
    count.seen = count.alike = count.preceded = count.followed = count.attached = 0
    count.same_origin = count.corrected = count.in_class = 0


@subkernel
def _sum(a: _Weights, b: _Weights) -> _Weights:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4], a[5] + b[5], a[6] + b[6], a[7] + b[7]


@subkernel
def _add(count: Record, weights: _Weights) -> None:
    count.seen += weights[0]
    count.alike += weights[1]
    count.preceded += weights[2]
    count.followed += weights[3]
    count.attached += weights[4]
    count.same_origin += weights[5]
    count.corrected += weights[6]
    count.in_class += weights[7]
