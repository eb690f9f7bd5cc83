"""The examples that resemble the input most, what their targets say, and whose they are."""

import math
from typing import NamedTuple

import numpy as np

from sstc.forest.arrays import DICTIONARY, MAX_SPAN, ORIGINS, Forest
from sstc.forest.table import extend
from sstc.forest.word_index import size_of
from sstc.kernel import Array, Record, record, subkernel
from sstc.text.corpus import LAST_CLASS
from sstc.text.sentences import MAX_WORDS

NEIGHBOURS = 16

_CANDIDATES = 48  # So many of the examples with the most votes are compared with the input.
_POSTINGS = 200  # The most occurrences that get a vote from one place in the input.
_STUTTER = -5
_KIN = 3
_HASHES = 1 << 14

_RANKED = record(number="i4", similarity="f4")  # An example or an origin.


class Neighbourhood(NamedTuple):
    neighbours: Array  # The most similar examples first. Past the last, `number` is -1.
    votes: Array  # By example: negative for the neighbours, and otherwise 0 between sentences.
    voters: Array
    last_place: Array  # By the hash of a key: where the input last has it.
    echoes: Array  # By the hash of two target words: the similarity of the closest neighbour that has them.
    kinship: Array  # By origin: its share of the neighbours.
    kin: Array  # The origins with the largest shares.

    @classmethod
    def with_room(cls, examples: int) -> "Neighbourhood":
        return cls(
            np.zeros(_CANDIDATES, _RANKED),
            np.zeros(examples, np.float32),
            np.zeros(2 * _POSTINGS * (MAX_WORDS + 1), np.int32),
            np.zeros(_HASHES, np.uint8),
            np.zeros(_HASHES, np.float32),
            np.zeros(ORIGINS, np.float32),
            np.zeros(_KIN, _RANKED),
        )


@subkernel
def is_neighbour(found: Neighbourhood, example: int) -> bool:
    return bool(found.votes[example] < 0)


@subkernel
def find_neighbours(forest: Forest, sentence: Array, places: Array, matches: Array, found: Neighbourhood) -> None:
    """The word index nominates examples, and the likeliest of them are compared with the input."""
    for word in range(len(sentence)):
        found.last_place[sentence[word].key % _HASHES] = word
    for neighbour in found.neighbours[:NEIGHBOURS]:
        found.votes[max(neighbour.number, 0)] = 0
    voters = 0
    for shelf in range(DICTIONARY):
        voters = _vote(forest.indexes[shelf], matches[:, :, shelf], places, found.votes, found.voters, voters)
    _shortlist(forest.examples, found.voters[:voters], found.votes, places[len(sentence)].weight, found.neighbours)
    _rank(forest.words, forest.examples, sentence, places, found.last_place, found.neighbours)
    _consult(forest.words, forest.examples, found.neighbours, found.votes, found.echoes, found.kinship)


@subkernel
def _vote(shelf: Array, matches: Array, places: Array, votes: Array, voters: Array, count: int) -> int:
    """From each place, the shortest stretch that is rare enough votes for its examples. Returns how many have votes."""
    for start in range(len(matches)):
        length, weight = 1, places[start].weight
        while length < MAX_SPAN and size_of(matches[start, length]) > _POSTINGS and size_of(matches[start, length + 1]):
            weight = max(weight, places[start + length].weight) + 1
            length += 1
        match = matches[start, length]
        for occurrence in shelf[match.low : min(match.high, match.low + _POSTINGS)]:
            voters[count] = occurrence.example
            count += votes[occurrence.example] == 0
            votes[occurrence.example] += weight
    return count


@subkernel
def _shortlist(examples: Array, voters: Array, votes: Array, weight: float, neighbours: Array) -> None:
    for neighbour in neighbours:
        neighbour.number, neighbour.similarity = -1, 0
    for example in voters:
        share = votes[example] / (weight + examples[example].weight)
        votes[example] = 0
        if share > neighbours[-1].similarity and examples[example].live:
            _insert(neighbours, len(neighbours) - 1, example, share)


@subkernel
def _rank(words: Array, examples: Array, sentence: Array, places: Array, last_place: Array, neighbours: Array) -> None:
    for rank in range(len(neighbours)):
        example = neighbours[rank].number
        if example >= 0:
            _insert(neighbours, rank, example, similarity(words, examples[example], sentence, places, last_place))


@subkernel
def _insert(neighbours: Array, rank: int, number: int, score: float) -> None:
    while rank > 0 and neighbours[rank - 1].similarity < score:
        neighbours[rank] = neighbours[rank - 1]
        rank -= 1
    neighbours[rank].number, neighbours[rank].similarity = number, score


@subkernel
def similarity(words: Array, example: Record, sentence: Array, places: Array, last_place: Array) -> float:
    """Dice's coefficient of the input and an example's source, over word weights. A word out of order counts less."""
    shared, previous, taken = 0.0, -1, 0
    for position in range(example.source, example.target - 1):
        key = words[position].key
        follows = previous + 1 < len(sentence) and sentence[previous + 1].key == key
        word = previous + 1 if follows else last_place[key % _HASHES]
        if word < len(sentence) and sentence[word].key == key and not taken >> (word & 63) & 1:
            shared += places[word].weight * (1 if follows else 0.8)
            previous, taken = word, taken | 1 << (word & 63)
    return float(2 * shared / (example.weight + places[len(sentence)].weight))


@subkernel
def _consult(words: Array, examples: Array, neighbours: Array, votes: Array, echoes: Array, kinship: Array) -> None:
    """Note which examples are neighbours, what their targets say, and where they come from."""
    echoes[:] = 0
    kinship[:] = 0
    total = 0.0
    for neighbour in neighbours[:NEIGHBOURS]:
        total += math.exp(5 * neighbour.similarity)
    for rank in range(NEIGHBOURS - 1, -1, -1):
        neighbour = neighbours[rank]
        if neighbour.number >= 0:
            example = examples[neighbour.number]
            votes[neighbour.number] = -1
            kinship[example.origin] += math.exp(5 * neighbour.similarity) / total
            for position in range(example.target, example.end + 1):
                echoes[_echo_of(words[position - 1].key, words[position].key)] = neighbour.similarity


@subkernel
def find_kin(likeness: Array, heed: float, kinship: Array, kin: Array) -> None:
    """As far as the corrections are heeded, the origins that they resemble take the place of the neighbours' own."""
    share = 0.0
    for origin in range(len(likeness)):
        share += heed * likeness[origin]
    for relative in kin:
        relative.number = relative.similarity = 0
    for origin in range(len(likeness)):
        kinship[origin] = (1 - share) * kinship[origin] + heed * likeness[origin]
        if kinship[origin] > kin[-1].similarity:
            _insert(kin, len(kin) - 1, origin, kinship[origin])


@subkernel
def _echo_of(before: int, key: int) -> int:
    return extend(before, key) & (_HASHES - 1)


@subkernel
def pair_echo(echoes: Array, before: int, key: int) -> float:
    """A word said twice over counts against a translation, unless a neighbour says it so."""
    echo = echoes[_echo_of(before, key)]
    return float(echo if echo or before != key or key <= LAST_CLASS else _STUTTER)
