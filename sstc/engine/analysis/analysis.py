"""The analysis of a sentence: where its words occur, which examples resemble it, and what order it may take."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.constraints import constrain
from sstc.engine.analysis.glossary import Term
from sstc.engine.analysis.neighbours import Neighbourhood, find_kin, find_neighbours
from sstc.forest import word_choice, word_order
from sstc.forest.arrays import CUE_WORD, DICTIONARY, FOLDED, MAX_SPAN, RECENT, Forest
from sstc.forest.element_scores import latest_with
from sstc.forest.word_index import MATCH, narrow, size_of
from sstc.kernel import Array, kernel, record, subkernel
from sstc.text.corpus import BOUNDARY, UNKNOWN
from sstc.text.sentences import MAX_WORDS
from sstc.text.tags import Tag
from sstc.text.tokens import Sort

NO_TERM = -1

_TRUST = 1.0  # The log-odds of following the corrections, before the input is seen.
_PRIOR = 3_000  # The corrections' own word frequencies count for half once they have so many words.
_FRESH = 50  # For about so many further corrections, one is followed in any kind of text.

# A place before a word of the input. `term` is the glossary's example for the words from here to `term_end`.
# `depth` is how many brackets, quotes and tags are open. It is `bound` if nothing may come between the two words.
# The word is `needed` if it is alone in its brackets or tags, and so may not be dropped.
# `latest` is the last correction that had the word, and `freshness` falls from 1 as more come.
# `heed` is how far the corrections are followed in this sentence.
_PLACE = record(
    term="i4",
    term_end="i4",
    weight="f4",
    rarity="f4",
    linked="f4",
    depth="i4",
    bound="?",
    needed="?",
    latest="i4",
    freshness="f4",
    heed="f4",
)

# What the word-choice model and the kin's habits say of one translation of one word of the input.
_PREFERENCE = record(code="i8", choice="f4", habit="f4")


class Analysis(NamedTuple):
    """What `analyse` finds. For `the oil level`, `matches[1, 2, FOLDED]` is where that shelf has `oil level`."""

    places: Array
    matches: Array  # By start, length and shelf.
    near: Neighbourhood
    swap_odds: Array  # By two words: the log-odds that they change places.
    cue_words: Array
    units: Array  # The same, with one for each term and none for tags.
    unit_words: Array  # The word of the input that each of those is.
    landings: Array  # By word: where it goes in the target of the fragment that is being scored.
    cues: Array
    preferences: Array  # Those that have been asked for.

    @classmethod
    def with_room(cls, examples: int) -> "Analysis":
        places = MAX_WORDS + 2
        return cls(
            np.zeros(places, _PLACE),
            np.zeros((places, MAX_SPAN + 1, DICTIONARY + 1), MATCH),
            Neighbourhood.with_room(examples),
            np.zeros((places, places), np.float32),
            np.zeros(places, CUE_WORD),
            np.zeros(places, CUE_WORD),
            np.zeros(places, np.int16),
            np.zeros(places, np.int16),
            np.zeros(word_choice.CUES, np.int64),
            np.zeros(512, _PREFERENCE),
        )

    def mark_terms(self, terms: Iterable[Term]) -> None:
        self.places["term"] = NO_TERM
        for start, end, example in terms:
            self.places[["term", "term_end"]][start:end] = example, 0
            self.places["term_end"][start] = end


@kernel
def analyse(forest: Forest, sentence: Array, analysis: Analysis) -> None:
    """Fill in the analysis of a sentence of `TOKEN`s, whose terms have been marked."""
    places, matches, near = analysis.places, analysis.matches[: len(sentence)], analysis.near
    _describe(forest.lexicon, sentence, places, analysis.cue_words)
    constrain(sentence, places)
    for shelf in range(len(forest.indexes)):
        _match(forest.words, forest.indexes[shelf], sentence, places, matches[:, :, shelf])
    find_neighbours(forest, sentence, places, matches, near)
    heed = _heed(len(forest.indexes[FOLDED]), len(forest.indexes[RECENT]), matches)
    _recall(forest.element_scores, sentence, places, heed)
    find_kin(forest.likeness, heed, near.kinship, near.kin)
    for preference in analysis.preferences:
        preference.code = 0
    _foresee_order(forest.order, sentence, analysis)


@subkernel
def _describe(lexicon: Array, sentence: Array, places: Array, cue_words: Array) -> None:
    """The place after the last word gets the weight of the whole sentence."""
    total = 0.0
    for word in range(len(sentence)):
        token, place = sentence[word], places[word]
        lexeme = lexicon[token.key if token.key < len(lexicon) else UNKNOWN]
        place.weight, place.linked = lexeme.weight, lexeme.linked
        place.rarity = lexeme.weight / lexicon[UNKNOWN].weight
        total += lexeme.weight
        cue_words[word + 1].form, cue_words[word + 1].tag = lexeme.form, token.tag
    places[len(sentence)].weight = total
    for padding in (cue_words[0], cue_words[len(sentence) + 1]):
        padding.form, padding.tag = BOUNDARY, Tag.PUNCT.value


@subkernel
def in_examples(matches: Array, word: int) -> bool:
    """Whether any example or correction has a word of the input in its source."""
    return size_of(matches[word, 1, FOLDED]) + size_of(matches[word, 1, RECENT]) > 0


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
def _heed(folded: int, recent: int, matches: Array) -> float:
    """How far to follow the corrections: the chance that the input is of their kind of text, by naive Bayes.

    A few corrections say little about their kind, and are followed everywhere.
    """
    odds = _TRUST
    for start in range(len(matches)):
        for length in range(1, 3):
            usual = size_of(matches[start, length, FOLDED]) + 0.5
            seen = size_of(matches[start, length, RECENT])
            if length == 1 or seen or usual > 1:
                odds += math.log((seen * (folded + 1) / usual + _PRIOR) / (recent + _PRIOR))
    return 1 / (1 + math.exp(-odds))


@subkernel
def _recall(lessons: Array, sentence: Array, places: Array, heed: float) -> None:
    for word in range(len(sentence)):
        place = places[word]
        place.heed, place.latest = heed, latest_with(lessons, sentence[word].key)
        place.freshness = math.exp((place.latest - latest_with(lessons, 0)) / _FRESH)


@subkernel
def _foresee_order(weights: Array, sentence: Array, analysis: Analysis) -> None:
    """The model sees a term as its last word alone, and sees no tags. What it does not see has no say."""
    places, words, units = analysis.places, analysis.cue_words, analysis.units
    count, length = 0, len(sentence)
    for word in range(-1, length + 1):
        in_term = 0 <= word < length - 1 and places[word + 1].term != NO_TERM and not places[word + 1].term_end
        is_tag = 0 <= word < length and sentence[word].sort == Sort.LITERAL and sentence[word].nesting != 0
        if not (in_term or is_tag):
            units[count] = words[word + 1]
            analysis.unit_words[count], count = word, count + 1
    analysis.swap_odds[:length, :length] = 0
    for left in range(1, count - 1):
        for right in range(left + 1, count - 1):
            near = right - left <= word_order.REACH
            odds = word_order.log_odds(weights, units, left, right, analysis.cues) if near else word_order.FAR_ODDS
            analysis.swap_odds[analysis.unit_words[left], analysis.unit_words[right]] = odds
