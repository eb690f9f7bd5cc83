"""Rules from contiguous fragments: the likeliest targets of each stretch of the input that the bank has.

A rare verb is offered those of its other forms too: "executed" may have the passive that "to execute" needs. So is
an auxiliary that opens a question, since few questions open with "Was".
"""

import math

from sstc.engine.analysis.constraints import stands_alone
from sstc.engine.analysis.matching import times_seen
from sstc.engine.analysis.sentence import Sentence
from sstc.engine.transfer.counts import Counts, count_targets
from sstc.engine.transfer.grammar import Grammar, bits, draft, keep
from sstc.forest.arrays import DICTIONARY, FOLDED, MAX_SPAN, NONE, Forest
from sstc.forest.frequent import FREQUENT
from sstc.forest.functions import INVERTED, PASSIVE
from sstc.forest.word_index import size_of
from sstc.kernel import Array, Record, prefetch, subkernel

TARGETS = 8  # Of a stretch.

_OTHER_TARGETS = 3  # Of each other form of a verb.
_RARE = 100  # Occurrences.
_LEAST_SUPPORT = 0.03
_PREFETCHED = 32  # Words of an example.


@subkernel
def add_fragments(forest: Forest, sentence: Sentence, grammar: Grammar, counts: Counts) -> None:
    _prefetch_occurrences(forest, sentence.matches[:-1, :, FOLDED], sentence.neighbours)
    for known in counts.compared:
        known.example = NONE
    for start in range(sentence.length):
        length, key = 1, sentence.tokens[start].key
        form = _next_form(forest.lexicon, sentence, start, key)
        while form != key or _is_in_bank(sentence.matches, start, length):
            is_other = form != key
            if is_other:
                match, lexeme = counts.other_form[FOLDED], forest.lexicon[form]
                match.low, match.high = lexeme.low, lexeme.high
            matches = counts.other_form if is_other else sentence.matches[start, length]
            targets = counts.targets[: count_targets(forest, sentence, start, start + length, matches, counts)]
            _add_best(forest, sentence, grammar, targets, start, length, is_other)
            form, length = (forest.lexicon[form].next_form, length) if is_other else (form, length + 1)


@subkernel
def _is_in_bank(matches: Array, start: int, length: int) -> bool:
    return length <= MAX_SPAN and times_seen(matches, start, length) + size_of(matches[start, length, DICTIONARY]) > 0


@subkernel
def _next_form(lexicon: Array, sentence: Sentence, word: int, key: int) -> int:
    """Another key with the lemma of a verb that may not have shown all its translations; or else its own."""
    seen, function = size_of(sentence.matches[word, 1, FOLDED]), sentence.tree[word].function
    return lexicon[key].next_form if seen and (function == INVERTED or (function >= PASSIVE and seen <= _RARE)) else key


@subkernel
def _add_best(
    forest: Forest, sentence: Sentence, grammar: Grammar, targets: Array, start: int, length: int, is_other: bool
) -> None:
    for _ in range(_OTHER_TARGETS if is_other else TARGETS):
        best = _take_best(targets)
        if best == NONE:
            break
        count = targets[best]
        if count.low < count.high or not (is_other or stands_alone(sentence.tokens[:-1], start, start + length)):
            number, example = draft(grammar, start, start + length, count.example), forest.examples[count.example]
            rule, features = grammar.rules[number], grammar.features[number]
            rule.source, rule.matched, rule.low, rule.high = count.source, bits(0, length), count.low, count.high
            _score_count(features, count, targets[0], length, sentence.places[start].trust)
            features.other_forms = is_other
            keep(grammar)
            prefetch(forest.words, example.source + count.source)
            prefetch(forest.words, example.target + count.low)


@subkernel
def _prefetch_occurrences(forest: Forest, matches: Array, neighbours: Array) -> None:
    """Those whose fragments will be extracted: of the shortest stretch from each word that is not frequent."""
    for step in range(2):  # An example must have come before its words can be asked for.
        for start in range(len(matches)):
            length = 1
            while length < MAX_SPAN and size_of(matches[start, length]) > FREQUENT:
                length += 1
            match = matches[start, length]
            for occurrence in forest.indexes[FOLDED][match.low : min(match.high, match.low + FREQUENT)]:
                prefetch(forest.examples, occurrence.example)
                if step:
                    _prefetch_example(forest.keys, forest.words, forest.examples[occurrence.example])
    for neighbour in neighbours:
        _prefetch_example(forest.keys, forest.words, forest.examples[max(neighbour.example, 0)])


@subkernel
def _prefetch_example(keys: Array, words: Array, example: Record) -> None:
    prefetch(keys, example.source)
    for position in range(example.source, min(example.end, example.source + _PREFETCHED), 2):
        prefetch(words, position)


@subkernel
def _take_best(targets: Array) -> int:
    """The target with most support, of those that have an example and have not been taken; or NONE."""
    best, most, total = NONE, _LEAST_SUPPORT, targets[0]
    by_alike, by_origin, by_preceded = 1 / total.alike, 0.5 / total.same_origin, 0.5 / total.preceded
    for number in range(1, len(targets)):
        count = targets[number]
        support = (
            count.alike * by_alike + count.same_origin * by_origin + count.preceded * by_preceded + count.corrected
        )
        if count.merit > 0 and support > most:
            best, most = number, support
    if best != NONE:
        targets[best].merit = 0
    return best


@subkernel
def _score_count(features: Record, count: Record, total: Record, length: int, trust: float) -> None:
    features.preceded = math.log(count.preceded / total.preceded)
    features.followed = math.log(count.followed / total.followed)
    features.attached = math.log(count.attached / total.attached)
    features.same_origin = math.log(count.same_origin / total.same_origin)
    features.rarity = 1 / max(count.seen, 1)
    features.similarity = count.similarity * length
    if total.corrected:
        features.corrected = (count.corrected / total.corrected - 1) * length * trust
