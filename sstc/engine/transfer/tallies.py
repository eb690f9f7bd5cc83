"""Counting the targets that the occurrences of a stretch of the input give it.

Frequent stretches are sampled, as in Lopez, "Hierarchical Phrase-Based Translation with Suffix Arrays", except that
every occurrence in one of the input's neighbours is looked at.
"""

import math

import numpy as np

from sstc.engine.analysis.analysis import Analysis, in_examples
from sstc.engine.analysis.neighbours import NEIGHBOURS, is_neighbour, similarity
from sstc.engine.transfer.cutting import NO_CUT, code_of, cut, is_spare, sides_of
from sstc.forest.arrays import CORRECTION, DICTIONARY, FAR, FOLDED, RECENT, STRAY, Forest
from sstc.forest.word_index import size_of
from sstc.kernel import Array, Record, record, subkernel
from sstc.text.corpus import BOUNDARY
from sstc.text.tags import Tag
from sstc.text.tokens import Sort

SAMPLE = 32  # Occurrences of a stretch, from each shelf.

_NEAR = DICTIONARY + 1  # The neighbours are read like one more shelf, since a sample may miss them.
_EMPHASIS = 10  # A correction that is heeded counts as so many more examples.
_SHARPNESS = 6.0  # An example counts e to the power of this times its similarity.

# One target of a stretch: what speaks for it, and the closest example that has it. The first tally is the total.
TALLY = record(
    code="i8",
    seen="f4",
    alike="f4",
    preceded="f4",
    followed="f4",
    corrected="f4",
    similarity="f4",
    merit="f4",
    example="i4",
    source="i2",
    low="i2",
    high="i2",
)
_VOICE = 1  # The tally of the one occurrence that is being counted.
FIRST = 2


def tallies_with_room() -> Array:
    return np.zeros(128, TALLY)


@subkernel
def tally_targets(forest: Forest, sentence: Array, analysis: Analysis, tallies: Array, start: int, end: int) -> int:
    """Returns how many tallies are in use. The dictionary is heard only where the examples give no target."""
    _reset(tallies[0], 0)
    count, matches = FIRST, analysis.matches[start, end - start]
    sampled = size_of(matches[FOLDED]) > SAMPLE or size_of(matches[RECENT]) > SAMPLE
    for shelf in range(_NEAR + 1):
        size = NEIGHBOURS * sampled if shelf == _NEAR else size_of(matches[shelf])
        if shelf == DICTIONARY and (count > FIRST or _is_known(analysis, start, end)):
            continue
        taken = min(size, SAMPLE)
        for draw in range(taken):
            if shelf == _NEAR:
                index, mass = analysis.near.neighbours[draw].number, 1.0
                position = _find(forest.words, forest.examples[index], sentence[start:end]) if index >= 0 else -1
            else:
                occurrence = _drawn(forest.indexes[shelf], matches[shelf], draw, taken)
                index, mass = occurrence.example, size / taken
                position = -1 if sampled and is_neighbour(analysis.near, index) else occurrence.position
            whole = shelf != DICTIONARY or forest.words[position + end - start].key == BOUNDARY
            if position >= 0 and forest.examples[index].live and whole:
                _listen(forest, sentence, analysis, tallies[_VOICE], start, end, index, position, mass)
                count = _count(forest.words, forest.examples[index], tallies, count, end - start)
    return count


@subkernel
def _drawn(shelf: Array, match: Record, draw: int, taken: int) -> Record:
    """One of so many occurrences, evenly spread over a match."""
    return shelf[match.low + (2 * draw + 1) * size_of(match) // (2 * taken)]


@subkernel
def _is_known(analysis: Analysis, start: int, end: int) -> bool:
    """Whether the examples have each of several words."""
    known = end - start > 1
    for word in range(start, end):
        known &= in_examples(analysis.matches, word)
    return known


@subkernel
def _find(words: Array, example: Record, stretch: Array) -> int:
    """The first position at which an example's source has a stretch, or -1."""
    for position in range(example.source, example.target - len(stretch)):
        length = 0
        while length < len(stretch) and words[position + length].key == stretch[length].key:
            length += 1
        if length == len(stretch):
            return position
    return -1


@subkernel
def _listen(
    forest: Forest,
    sentence: Array,
    analysis: Analysis,
    voice: Record,
    start: int,
    end: int,
    index: int,
    position: int,
    mass: float,
) -> None:
    """How much an occurrence has to say, where it stands for `mass` occurrences."""
    words, example = forest.words, forest.examples[index]
    before = words[position - 1 if position > example.source else example.target - 1]
    voice.example, voice.source = index, position - example.source
    voice.similarity = similarity(words, example, sentence, analysis.places, analysis.near.last_place)
    voice.seen = (
        (1 + _EMPHASIS * analysis.places[0].heed * (example.kind == CORRECTION)) * mass * math.sqrt(example.seen)
    )
    voice.alike = math.sqrt(voice.seen) * math.exp(_SHARPNESS * voice.similarity)
    voice.preceded = voice.seen * _agreement(before, sentence, start - 1)
    voice.followed = voice.seen * _agreement(words[position + end - start], sentence, end)
    voice.corrected = (example.kind == CORRECTION) * voice.alike
    voice.merit = voice.similarity + 0.3 * (words[position].case == sentence[start].case) + voice.corrected


@subkernel
def _agreement(word: Record, sentence: Array, place: int) -> int:
    if not 0 <= place < len(sentence):
        return 16 if word.key == BOUNDARY else 1
    return 16 if word.key == sentence[place].key else 3 if word.tag == sentence[place].tag else 1


@subkernel
def _count(words: Array, example: Record, tallies: Array, count: int, length: int) -> int:
    """Add the voice to the total, and to each target that its occurrence gives. Returns how many tallies there are."""
    voice = tallies[_VOICE]
    source, target = sides_of(words, example)
    low, high = cut(source, target, voice.source, voice.source + length)
    if (low, high) == NO_CUT:
        word = source[voice.source]
        if length > 1 or not _can_come_loose(word, target):
            _add(tallies[0], voice, 0.5)
            return count
        low, high = word.low, word.high
        _add(tallies[0], voice, 0.45)
        share = 0.05
    else:
        share = 1.0
    _add(tallies[0], voice, share)
    spare = low < high and share == 1
    for wider_low in range(low - (spare and is_spare(target, low - 1)), low + 1):
        for wider_high in range(high, high + 1 + (spare and is_spare(target, high))):
            code = code_of(target, wider_low, wider_high, voice.source, 0)
            found = FIRST
            while found < count and tallies[found].code != code:
                found += 1
            if found == count < len(tallies):
                _reset(tallies[found], code)
                count += 1
            if found < count:
                voice.low, voice.high = wider_low, wider_high
                _add(tallies[found], voice, share * (1 if wider_high - wider_low == high - low else 0.5))
    return count


@subkernel
def _can_come_loose(word: Record, target: Array) -> bool:
    """Whether a word that shares its SNODE may still have the pair's target, as a poor guess at its own."""
    able = word.low != STRAY and word.tag >= Tag.NOUN and word.high - word.low <= 2
    for other in range(word.low, word.high if able else word.low):
        able &= target[other].sort <= Sort.CHARACTER and target[other].low != FAR
    return bool(able)


@subkernel
def _reset(tally: Record, code: int) -> None:
    tally.code, tally.merit = code, -1
    tally.seen = tally.alike = tally.preceded = tally.followed = tally.corrected = tally.similarity = 0


@subkernel
def _add(tally: Record, voice: Record, share: float) -> None:
    tally.seen += share * voice.seen
    tally.alike += share * voice.alike
    tally.preceded += share * voice.preceded
    tally.followed += share * voice.followed
    tally.corrected += share * voice.corrected
    tally.similarity = max(tally.similarity, voice.similarity)
    if share * (1 + voice.merit) >= tally.merit:
        tally.merit, tally.example, tally.source = share * (1 + voice.merit), voice.example, voice.source
        tally.low, tally.high = voice.low, voice.high


@subkernel
def take_best(tallies: Array, count: int) -> Record:
    best, most = FIRST, -1.0
    for number in range(FIRST, count):
        tally = tallies[number]
        support = tally.alike / tallies[0].alike + tally.seen / tallies[0].seen + tally.corrected
        if tally.merit >= 0 and support > most:
            best, most = number, support
    tallies[best].merit = -1
    return tallies[best]
