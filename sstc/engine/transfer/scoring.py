"""The features of a rule that comes from an example, as far as its own words and the input give them."""

import math
from typing import NamedTuple

import numpy as np

from sstc.annotation.counts import NOTHING
from sstc.engine.analysis.language import OF_SOURCE
from sstc.engine.analysis.neighbours import neighbour_bigram
from sstc.engine.analysis.sentence import Sentence
from sstc.engine.transfer.grammar import Grammar, input_word, matches_word, part_of, source_reach
from sstc.engine.transfer.guard import passes
from sstc.engine.transfer.odds import BANNED, BY_HEAD, BY_WORDS, Odds
from sstc.engine.transfer.snodes import PARTNER
from sstc.forest import dictionary, insertion, word_choice
from sstc.forest.arrays import ENTRY, FAR, NONE, RECENT, Forest, Models, lexical
from sstc.forest.consensus import consensus
from sstc.forest.element_scores import score_of
from sstc.forest.forms import NO_FORM, form_for
from sstc.forest.fragments import sides_of
from sstc.forest.functions import is_content, is_no_verb, is_other_class, is_sure_verb
from sstc.forest.language_model import outermost, score_alone, score_meeting, state_of, widen
from sstc.forest.origins import origin_preference
from sstc.forest.table import extend
from sstc.forest.word_index import size_of
from sstc.kernel import Array, Record, record, subkernel
from sstc.text.case import Case
from sstc.text.corpus import UNKNOWN
from sstc.text.tags import Tag
from sstc.text.tokens import Sort

_MOST_LEARNED = 2.0
_FUNCTION_WORD = math.log(50)  # One is in about every so many examples.
_LEAST_SHARE = 0.03  # Of an origin whose preferences are looked up.

# What the models, the neighbours' origins and the dictionary say of one translation of one word of the input.
_PREFERENCE = record(
    code="i8", by_words="f4", by_tree="f4", by_function="f4", by_origin="f4", by_vote="f4", listed="f4"
)


class Scoring(NamedTuple):
    """A workspace."""

    places: Array  # By word of the input: where it goes in the target of the rule that is being scored, or NONE.
    preferences: Array  # Those that have been worked out for the sentence, by their codes' lowest bits.
    contexts: Array  # By word, and by word-choice model.
    sizes: Array  # How many of those each has.
    partners: Array  # A `PARTNER` for each word.

    @classmethod
    def for_(cls, words: int) -> "Scoring":
        contexts = np.empty((words, 2, word_choice.CONTEXTS), np.int64)
        sizes, partners = np.empty((words, 2), np.int64), np.empty(words, PARTNER)
        return cls(np.empty(words, np.int64), np.empty(256, _PREFERENCE), contexts, sizes, partners)


@subkernel
def begin_sentence(models: Models, tree: Array, work: Scoring) -> None:
    for preference in work.preferences:
        preference.code = 0
    for word in range(len(tree) - 1):
        work.sizes[word, 0] = word_choice.word_contexts(tree, word, work.contexts[word, 0])
        work.sizes[word, 1] = word_choice.tree_contexts(tree, word, work.contexts[word, 1])
        word_choice.prefetch_weights(models.word_choice, work.contexts[word, 0, : work.sizes[word, 0]])
        word_choice.prefetch_weights(models.tree_choice, work.contexts[word, 1, : work.sizes[word, 1]])


@subkernel
def score_rule(
    forest: Forest, models: Models, sentence: Sentence, odds: Odds, grammar: Grammar, number: int, work: Scoring
) -> bool:
    """Returns False if the rule would change a meaning, reorder or drop what it may not, or unbalance brackets."""
    rule, slots, features = grammar.rules[number], grammar.slots[number], grammar.features[number]
    if not passes(forest, sentence, rule, slots):
        return False
    source, target = sides_of(forest.words, forest.examples[rule.example])
    features.fragments, features.entry = 1, forest.examples[rule.example].kind == ENTRY
    features.fragment_crossings = not odds.phrases[rule.start, rule.end]
    for slot in slots[: rule.slots]:
        work.places[slot.start : slot.end] = 2 * slot.low
    nesting = roots = words = 0
    for offset in range(source_reach(rule)):
        if rule.matched >> offset & 1:
            word, place = source[rule.source + offset], input_word(rule, slots, rule.source + offset)
            follows = features.snodes and words  # The first word of a SNODE with a gap stands for it.
            work.places[place] = NONE if word.low == FAR or follows else 2 * word.low + 1
            nesting += word.nesting * (word.sort == Sort.MARK)
            roots, words = roots + (not rule.source <= word.head < rule.source + source_reach(rule)), words + 1
            features.other_classes += word.pos != sentence.tree[place].pos
            features.untranslated += word.twin >= 0 and sentence.notes[place].side == OF_SOURCE
            features.lowered += sentence.places[place].marked and word.case == Case.LOWER and word.twin < 0
            if not matches_word(rule, slots, work.partners[place].word):
                features.split_snodes += work.partners[place].share
            _score_source_word(forest, models, sentence, place, word, target, features, work)
    features.connected = roots == 1 and rule.end - rule.start > 1
    parts = grammar.parts[number]
    nesting -= _score_target(forest.lexicon, models, sentence, odds.insertions, rule, slots, target, parts, features)
    return nesting == 0 and _score_order(sentence.places, odds.pairs, rule, work.places, features)


@subkernel
def append_word(ngrams: Array, bigrams: Array, part: Record, features: Record, key: int) -> None:
    word = state_of(key)
    features.words += 1
    features.language_model += score_alone(ngrams, word)
    if part.last:
        features.language_model += score_meeting(ngrams, part.last, word)
        features.neighbour_bigrams += neighbour_bigram(bigrams, outermost(part.last), word)
    part.first, part.last = widen(part.first, word), widen(word, part.last)


@subkernel
def _score_source_word(
    forest: Forest,
    models: Models,
    sentence: Sentence,
    place: int,
    word: Record,
    target: Array,
    features: Record,
    work: Scoring,
) -> None:
    if word.low == FAR:
        features.dropped += lexical(word)
        features.dropped_content += word.tag >= Tag.NOUN or is_content(sentence.tree, place)
    else:
        features.lexical_backward += lexical(word)
        if word.low >= 0:
            head = target[word.low].key
            wanted = forest.forms.keys[head, form_for(sentence.tree, place)]
            pos = forest.lexicon[head].pos if head < len(forest.lexicon) else 0
            features.other_target_classes += is_other_class(sentence.tree[place].pos, pos)
            features.misread_verbs += is_no_verb(word.pos, pos) and is_sure_verb(sentence.tree, place)
            features.other_voice += wanted != NO_FORM and wanted != head
    if word.sort > Sort.CHARACTER:
        return
    links = 0
    for other in range(word.low, word.high):
        links += target[other].low == target[word.low].low
    links = max(links, 1)
    for other in range(min(word.low, word.high - 1), word.high):  # An unlinked word has the one place -1.
        if other < 0 or target[other].low == target[word.low].low:
            key, usual = (target[other].key, lexical(target[other])) if other >= 0 else (NOTHING, lexical(word))
            preference = preference_for(forest.lexicon, models, sentence, place, key, work)
            features.choice += preference.by_words / links
            features.tree_choice += preference.by_tree / links
            features.function += preference.by_function / links
            features.consensus += preference.by_vote / links
            features.listed += preference.listed / links
            features.origin_preference += preference.by_origin / links
            if sentence.places[place].latest:
                corrections = size_of(sentence.matches[place, 1, RECENT])
                learned = score_of(forest.element_scores, sentence.tokens[place].key, key)
                _score_learned(features, sentence.places[place], learned, math.exp(usual), corrections, links)


@subkernel
def _score_learned(features: Record, place: Record, score: Record, usual: float, corrections: int, links: int) -> None:
    """For one of a word's `links`, which has the probability `usual` in the bank. So many corrections had the word."""
    gain = min(max(score.gain, -_MOST_LEARNED), _MOST_LEARNED) / links
    features.learned += place.trust * gain
    features.adapted += place.trust * math.log((score.had / (usual + 0.01) + 1) / (corrections + 1)) / links
    if score.latest == place.latest:
        force = max(place.freshness, place.trust) * place.rarity / links
        features.newest += force
        features.insisted += force * score.insisted
        sureness = min(max(place.freshness, 1.3 * place.trust), 1) ** 4  # So strong a preference must not leak.
        features.chosen += score.chosen * sureness * (1 - math.log(usual))


@subkernel
def preference_for(lexicon: Array, models: Models, sentence: Sentence, place: int, key: int, work: Scoring) -> Record:
    code = extend(place + 1, key)
    known = work.preferences[code & (len(work.preferences) - 1)]
    if known.code != code:
        folded = key if key < len(lexicon) else UNKNOWN
        affixes, by_words, by_tree = lexicon[folded].affixes, work.contexts[place, 0], work.contexts[place, 1]
        known.code, known.by_origin = code, 0
        known.by_function = models.functions[folded, sentence.tree[place].function]
        known.by_words = word_choice.preference(models.word_choice, by_words[: work.sizes[place, 0]], key, affixes)
        known.by_tree = word_choice.preference(models.tree_choice, by_tree[: work.sizes[place, 1]], key, affixes)
        known.by_vote = consensus(models.consensus, sentence.tokens[place].key, key)
        agreement = dictionary.agreement(models.dictionary_pairs, sentence.tree[place].lemma, lexicon[folded].root)
        known.listed = is_content(sentence.tree, place) * agreement
        for chief in sentence.origins:
            if chief.share < _LEAST_SHARE:
                break
            preferred = origin_preference(models.origin_preferences, chief.origin, sentence.tokens[place].key, key)
            known.by_origin += chief.share * preferred
    return known


@subkernel
def _rarity(lexicon: Array, key: int) -> float:
    """By how much a target word is rarer than a function word, as the log of the ratio; or 0."""
    seen = lexicon[key].in_targets if key < len(lexicon) else 0
    return float(max(lexicon[UNKNOWN].weight - math.log(seen + 1) - _FUNCTION_WORD, 0))


@subkernel
def _score_target(
    lexicon: Array,
    models: Models,
    sentence: Sentence,
    insertions: Array,
    rule: Record,
    slots: Array,
    target: Array,
    parts: Array,
    features: Record,
) -> int:
    """Returns how many brackets the target leaves open."""
    nesting = 0
    for part in range(rule.slots + 1):
        low, high = part_of(rule, slots, part)
        for place in range(low, high):
            word = target[place]
            features.inserted += lexical(word) * (word.low == FAR)
            if word.low == FAR:
                features.inserted_content += _rarity(lexicon, word.key)
            features.lexical_forward += lexical(word) * (word.low != FAR)
            if word.twin < 0:
                nesting += word.nesting
            elif word.sort == Sort.MARK:
                nesting += sentence.tokens[input_word(rule, slots, word.twin)].nesting
            append_word(models.ngrams, sentence.bigrams, parts[part], features, word.key)
            rank = insertion.rank_of(models.insertable, word.key) if insertion.is_inserted(target, place) else NONE
            if rank != NONE:
                following = slots[part].start if part < rule.slots else rule.end
                host = input_word(rule, slots, target[place + 1].low) if place + 1 < high else following
                features.insertion_odds += insertions[min(host, sentence.length - 1), rank]
    return nesting


@subkernel
def _score_order(places: Array, pairs: Array, rule: Record, target_places: Array, features: Record) -> bool:
    for left in range(rule.start, rule.end):
        if target_places[left] == NONE and places[left].needed:
            return False
        for right in range(left + 1, rule.end):
            if target_places[left] > target_places[right] >= 0:
                if pairs[left, right, BANNED]:
                    return False
                features.fragment_order += pairs[left, right, BY_WORDS]
                features.fragment_head_order += pairs[left, right, BY_HEAD]
    return True
