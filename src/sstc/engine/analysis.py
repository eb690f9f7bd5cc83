"""Analysis: where the input's words occur in the bank, which examples resemble it, and what order it may take."""

import math
from typing import NamedTuple

import numpy as np

from sstc.forest import word_choice, word_order
from sstc.forest.arrays import CELL, CUE_WORD, DICTIONARY, FOLDED, MAX_SPAN, ORIGINS, RECENT, Forest
from sstc.forest.table import extend
from sstc.forest.word_index import narrow
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.text.corpus import BOUNDARY, LAST_CLASS, UNKNOWN
from sstc.text.sentences import MAX_WORDS
from sstc.text.tags import Tag

NEIGHBOURS = 16
NO_TERM = -1

_CANDIDATES = 48  # So many of the examples with the most votes are compared with the input.
_POSTINGS = 200  # The most occurrences that get a vote from one place in the input.
_HASHES = 1 << 14
_TRUST = 1.0  # The log-odds of following the corrections, before the input is seen.
_SWAY = 1.0  # What the evidence of one word or pair of words counts for.
_PRIOR = 10_000  # The corrections' own word frequencies count for half once they have so many words.

# A place before a word of the input. `term` is the glossary's example for the words from here to `term_end`.
# `depth` is how many brackets, quotes and tags are open.
_PLACE = record(term="i4", term_end="i4", weight="f4", rarity="f4", heed="f4", linked="f4", depth="i4")
_MATCH = record(low="i4", high="i4")
_NEIGHBOUR = record(example="i4", similarity="f4")


class Analysis(NamedTuple):
    """What `analyse` finds. For `the oil level`, `matches[1, 3, FOLDED]` is where that shelf has `oil level`."""

    places: Array
    matches: Array  # By start, length and shelf.
    neighbours: Array  # The most similar examples first. Past the last, `example` is -1.
    votes: Array  # By example: negative for the neighbours, and otherwise 0 between sentences.
    voters: Array
    last_place: Array  # By the hash of a key: where the input last has it.
    echoes: Array  # By the hash of one or two target words: the similarity of the closest neighbour that has them.
    kinship: Array  # By origin: its share of the neighbours.
    kin: Array  # The origins with the largest shares, in the form of neighbours.
    swap_odds: Array  # By two words: the log-odds that they change places.
    cue_words: Array
    cues: Array
    preferences: Array  # Those of the word-choice model that have been asked for.

    @classmethod
    def with_room(cls, examples: int) -> "Analysis":
        places = MAX_WORDS + 2
        return cls(
            np.zeros(places, _PLACE),
            np.zeros((places, MAX_SPAN + 1, DICTIONARY + 1), _MATCH),
            np.zeros(_CANDIDATES, _NEIGHBOUR),
            np.zeros(examples, np.float32),
            np.zeros(2 * _POSTINGS * places, np.int32),
            np.zeros(_HASHES, np.uint8),
            np.zeros(_HASHES, np.float32),
            np.zeros(ORIGINS, np.float32),
            np.zeros(3, _NEIGHBOUR),
            np.zeros((places, places), np.float32),
            np.zeros(places, CUE_WORD),
            np.zeros(word_choice.CUES, np.int64),
            np.zeros(512, CELL),
        )


@kernel
def analyse(forest: Forest, sentence: Array, analysis: Analysis) -> None:
    """Fill in the analysis of a sentence of `TOKEN`s, whose terms have been marked in `analysis.places`."""
    _describe(forest.lexicon, sentence, analysis.places, analysis.last_place, analysis.cue_words)
    for shelf in range(len(forest.shelves)):
        _match(forest.words, forest.shelves[shelf], sentence, analysis.places, analysis.matches[:, :, shelf])
    _heed(len(forest.shelves[FOLDED]), len(forest.shelves[RECENT]), analysis.matches[: len(sentence)], analysis.places)
    for neighbour in analysis.neighbours[:NEIGHBOURS]:
        analysis.votes[max(neighbour.example, 0)] = 0
    voters = 0
    for shelf in range(DICTIONARY):
        matches = analysis.matches[: len(sentence), :, shelf]
        voters = _vote(forest.shelves[shelf], matches, analysis.places, analysis.votes, analysis.voters, voters)
    _shortlist(
        forest.examples,
        analysis.voters[:voters],
        analysis.votes,
        analysis.places[len(sentence)].weight,
        analysis.neighbours,
    )
    _rank(forest.words, forest.examples, sentence, analysis.places, analysis.last_place, analysis.neighbours)
    _consult(forest.words, forest.examples, analysis.neighbours, analysis.votes, analysis.echoes, analysis.kinship)
    _find_kin(forest.likeness, analysis.places[0].heed, analysis.kinship, analysis.kin)
    for preference in analysis.preferences:
        preference.code = 0
    _foresee_order(forest.order, analysis.cue_words[: len(sentence) + 2], analysis.cues, analysis.swap_odds)


@subkernel
def _describe(lexicon: Array, sentence: Array, places: Array, last_place: Array, cue_words: Array) -> None:
    """The place after the last word gets the weight of the whole sentence."""
    total = 0.0
    for word in range(len(sentence)):
        token, place = sentence[word], places[word]
        lexeme = lexicon[token.key if token.key < len(lexicon) else UNKNOWN]
        place.weight, place.linked = lexeme.weight, lexeme.linked
        place.rarity = lexeme.weight / lexicon[UNKNOWN].weight
        places[word + 1].depth = place.depth + token.nesting
        total += lexeme.weight
        last_place[token.key % _HASHES] = word
        cue_words[word + 1].form, cue_words[word + 1].tag = lexeme.form, token.tag
    places[len(sentence)].weight = total
    for padding in (cue_words[0], cue_words[len(sentence) + 1]):
        padding.form, padding.tag = BOUNDARY, Tag.PUNCT.value


@subkernel
def _match(words: Array, shelf: Array, sentence: Array, places: Array, matches: Array) -> None:
    """The matcher. It stops at a term, which no other fragment may cover."""
    for start in range(len(sentence)):
        low, high = 0, len(shelf)
        for depth in range(MAX_SPAN):
            if start + depth >= len(sentence) or places[start + depth].term != NO_TERM:
                high = low
            if low < high:
                low, high = narrow(words, shelf, low, high, depth, sentence[start + depth].key)
            matches[start, depth + 1].low, matches[start, depth + 1].high = low, high


@subkernel
def _heed(folded: int, recent: int, matches: Array, places: Array) -> None:
    """How far to follow the corrections: the chance that the input is of their kind of text, by naive Bayes.

    A few corrections say little about their kind, and are followed everywhere.
    """
    odds = _TRUST
    for start in range(len(matches)):
        for length in range(1, 3):
            usual = size_of(matches[start, length, FOLDED]) + 0.5
            seen = size_of(matches[start, length, RECENT])
            if length == 1 or seen or usual > 1:
                odds += _SWAY * math.log((seen * (folded + 1) / usual + _PRIOR) / (recent + _PRIOR))
    for place in places[: len(matches)]:
        place.heed = 1 / (1 + math.exp(-odds))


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
def size_of(match: Record) -> int:
    return int(match.high - match.low)


@subkernel
def _shortlist(examples: Array, voters: Array, votes: Array, weight: float, neighbours: Array) -> None:
    for neighbour in neighbours:
        neighbour.example, neighbour.similarity = -1, 0
    for example in voters:
        share = votes[example] / (weight + examples[example].weight)
        votes[example] = 0
        if share > neighbours[-1].similarity and examples[example].live:
            _insert(neighbours, len(neighbours) - 1, example, share)


@subkernel
def _rank(words: Array, examples: Array, sentence: Array, places: Array, last_place: Array, neighbours: Array) -> None:
    for rank in range(len(neighbours)):
        example = neighbours[rank].example
        if example >= 0:
            _insert(neighbours, rank, example, similarity(words, examples[example], sentence, places, last_place))


@subkernel
def _insert(neighbours: Array, rank: int, example: int, score: float) -> None:
    while rank > 0 and neighbours[rank - 1].similarity < score:
        neighbours[rank] = neighbours[rank - 1]
        rank -= 1
    neighbours[rank].example, neighbours[rank].similarity = example, score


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
        if neighbour.example >= 0:
            example = examples[neighbour.example]
            votes[neighbour.example] = -1
            kinship[example.origin] += math.exp(5 * neighbour.similarity) / total
            for position in range(example.target, example.end + 1):
                echoes[echo_of(0, words[position].key)] = neighbour.similarity
                echoes[echo_of(words[position - 1].key, words[position].key)] = neighbour.similarity


@subkernel
def _find_kin(likeness: Array, heed: float, kinship: Array, kin: Array) -> None:
    """As far as the corrections are heeded, the origins that they resemble take the place of the neighbours' own."""
    share = 0.0
    for origin in range(len(likeness)):
        share += heed * likeness[origin]
    for relative in kin:
        relative.example = relative.similarity = 0
    for origin in range(len(likeness)):
        kinship[origin] = (1 - share) * kinship[origin] + heed * likeness[origin]
        if kinship[origin] > kin[-1].similarity:
            _insert(kin, len(kin) - 1, origin, kinship[origin])


@subkernel
def echo_of(before: int, key: int) -> int:
    return extend(before, key) & (_HASHES - 1)


@subkernel
def pair_echo(echoes: Array, before: int, key: int) -> float:
    """A word said twice over counts against a translation, unless a neighbour says it so."""
    echo = echoes[echo_of(before, key)]
    return float(echo if echo or before != key or key <= LAST_CLASS else -1)


@subkernel
def _foresee_order(weights: Array, words: Array, cues: Array, swap_odds: Array) -> None:
    for left in range(1, len(words) - 1):
        for right in range(left + 1, len(words) - 1):
            near = right - left <= word_order.REACH
            odds = word_order.log_odds(weights, words, left, right, cues) if near else word_order.FAR_ODDS
            swap_odds[left - 1, right - 1] = odds
