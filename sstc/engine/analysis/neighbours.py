"""The examples that resemble the input most, what their targets say, and whose they are."""

import math
from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.sentence import NEIGHBOUR, Sentence
from sstc.forest.arrays import LARGE_ORIGINS, MAX_SPAN, NONE, OF_SENTENCES, ORIGIN_SHARE, Forest
from sstc.forest.table import extend, place_of
from sstc.forest.word_index import size_of
from sstc.kernel import Array, Record, prefetch, record, subkernel
from sstc.text.corpus import LAST_CLASS

NEIGHBOURS = 16
CHIEF_ORIGINS = 3
BIGRAMS = 1024  # Buckets, of which each neighbour fills at most its share.
KEY_HASHES = 4096

_CANDIDATES = 40  # So many of the examples with the most votes are compared with the input.
_POSTINGS = 200  # The most occurrences that get a vote from one place in the input.
_STUTTER = -15

_VOTES = record(example="i4", votes="f4")


class Voting(NamedTuple):
    """A workspace."""

    votes: Array  # A hash table by example, in which a bucket without votes is free.
    taken: Array  # Its buckets that are not.
    candidates: Array
    shares: Array  # Of the large origins, and of the neighbours'.

    @classmethod
    def for_(cls, words: int) -> "Voting":
        most = OF_SENTENCES * _POSTINGS * words
        return cls(
            np.zeros(2 * most, _VOTES),
            np.empty(most + 1, np.int32),
            np.empty(_CANDIDATES, NEIGHBOUR),
            np.empty(LARGE_ORIGINS + NEIGHBOURS, ORIGIN_SHARE),
        )


@subkernel
def find_neighbours(forest: Forest, sentence: Sentence, voting: Voting) -> None:
    """The word index nominates examples, and the likeliest of them are compared with the input."""
    for word in range(sentence.length):
        sentence.key_places[sentence.tokens[word].key % KEY_HASHES] = word
    votes, count = voting.votes[: 2 * OF_SENTENCES * _POSTINGS * sentence.length], 0
    for index in range(OF_SENTENCES):
        count = _vote(
            forest.indexes[index], sentence.matches[:-1, :, index], sentence.places, votes, voting.taken, count
        )
    _shortlist(votes, voting.taken[:count], voting.candidates)
    _prefetch_sources(forest.keys, forest.examples, voting.candidates)
    for rank in range(_CANDIDATES):
        example = voting.candidates[rank].example
        is_live = example != NONE and forest.examples[example].live
        closeness = similarity(forest.keys, forest.examples[example], sentence) if is_live else 0.0
        _insert(voting.candidates, rank, example if is_live else NONE, closeness)
    for rank in range(NEIGHBOURS - 1, -1, -1):
        sentence.neighbours[rank] = voting.candidates[rank]
        neighbour = sentence.neighbours[rank]
        if neighbour.example != NONE:
            _note_words(forest.keys, forest.examples[neighbour.example], rank, sentence)
    _find_origins(forest.examples, forest.likeness, sentence, voting.shares)


@subkernel
def _vote(index: Array, matches: Array, places: Array, votes: Array, taken: Array, count: int) -> int:
    """From each place, the shortest stretch that is rare enough votes for its examples. Returns how many have votes."""
    for start in range(len(matches)):
        length, weight = 1, places[start].weight
        while length < MAX_SPAN and size_of(matches[start, length]) > _POSTINGS and size_of(matches[start, length + 1]):
            weight = max(weight, places[start + length].weight) + 1
            length += 1
        match = matches[start, length]
        for occurrence in index[match.low : min(match.high, match.low + _POSTINGS)]:
            place = (occurrence.example * 0x9E3779B1 & 0x7FFFFFFF) * len(votes) >> 31
            while votes[place].votes and votes[place].example != occurrence.example:
                place = place + 1 if place + 1 < len(votes) else 0
            taken[count] = place
            count += votes[place].votes == 0
            votes[place].example = occurrence.example
            votes[place].votes += weight / (places[-1].weight + occurrence.weight)
    return count


@subkernel
def _shortlist(votes: Array, taken: Array, candidates: Array) -> None:
    """It leaves `votes` empty."""
    for candidate in candidates:
        candidate.example, candidate.similarity = NONE, 0
    for place in taken:
        if votes[place].votes > candidates[_CANDIDATES - 1].similarity:
            _insert(candidates, _CANDIDATES - 1, votes[place].example, votes[place].votes)
        votes[place].votes = 0


@subkernel
def _prefetch_sources(keys: Array, examples: Array, candidates: Array) -> None:
    for candidate in candidates:
        prefetch(examples, max(candidate.example, 0))
    for candidate in candidates:
        prefetch(keys, examples[max(candidate.example, 0)].source)


@subkernel
def _insert(ranked: Array, rank: int, example: int, score: float) -> None:
    while rank > 0 and ranked[rank - 1].similarity < score:
        ranked[rank] = ranked[rank - 1]
        rank -= 1
    ranked[rank].example, ranked[rank].similarity = example, score


@subkernel
def similarity(keys: Array, example: Record, sentence: Sentence) -> float:
    """Dice's coefficient of the input and an example's source, over word weights. A word out of order counts less."""
    shared, previous, taken = 0.0, -1, 0
    for position in range(example.source, example.target - 1):
        key = keys[position]
        follows = sentence.tokens[previous + 1].key == key
        word = previous + 1 if follows else sentence.key_places[key % KEY_HASHES]
        if sentence.tokens[word].key == key and not taken >> (word & 63) & 1:
            shared += sentence.places[word].weight * (1 if follows else 0.8)
            previous, taken = word, taken | 1 << (word & 63)
    return float(2 * shared / (example.weight + sentence.places[-1].weight))


@subkernel
def _note_words(keys: Array, example: Record, rank: int, sentence: Sentence) -> None:
    """Which words of the input a neighbour has, and which pairs of target words."""
    for position in range(example.source, example.target - 1):
        for word in range(sentence.length):
            sentence.places[word].neighbours |= (sentence.tokens[word].key == keys[position]) << rank
    for position in range(example.target, min(example.end + 1, example.target + BIGRAMS // NEIGHBOURS - 1)):
        code = extend(keys[position - 1], keys[position])
        bucket = sentence.bigrams[place_of(sentence.bigrams, code)]
        bucket.code, bucket.value = code, sentence.neighbours[rank].similarity


@subkernel
def _find_origins(examples: Array, likeness: Array, sentence: Sentence, shares: Array) -> None:
    """As far as the corrections are trusted, the origins that they resemble take the place of the neighbours' own."""
    total, resembled, trust = 0.0, 0.0, sentence.places[-1].trust
    for neighbour in sentence.neighbours:
        total += math.exp(5 * neighbour.similarity)
    count = len(likeness)
    for place in range(count):
        shares[place].origin, shares[place].share = likeness[place].origin, trust * likeness[place].share
        resembled += shares[place].share
    for neighbour in sentence.neighbours:
        if neighbour.example != NONE:
            place, origin = 0, examples[neighbour.example].origin
            shares[count].origin, shares[count].share = origin, 0
            while shares[place].origin != origin:
                place += 1
            shares[place].share += (1 - resembled) * math.exp(5 * neighbour.similarity) / total
            count = max(count, place + 1)
    chief = sentence.origins
    for each in shares[:count]:
        if each.share > chief[CHIEF_ORIGINS - 1].share:
            rank = CHIEF_ORIGINS - 1
            while rank > 0 and chief[rank - 1].share < each.share:
                chief[rank], rank = chief[rank - 1], rank - 1
            chief[rank].origin, chief[rank].share = each.origin, each.share


@subkernel
def neighbour_bigram(bigrams: Array, before: int, key: int) -> float:
    """A word said twice over counts against a translation, unless a neighbour says it so."""
    closest = bigrams[place_of(bigrams, extend(before, key))].value
    return float(closest if closest or before != key or key <= LAST_CLASS else _STUTTER)
