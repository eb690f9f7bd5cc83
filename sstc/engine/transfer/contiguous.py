"""Rules from contiguous fragments: the likeliest targets of each stretch of the input that the bank has.

A word that the examples seldom have in its class is offered more. A verb gets the targets of its other forms, since
"executed" may have the passive that "to execute" needs, and so does an auxiliary that opens a question. A rare word
gets those of its base. The dictionary speaks for a word that no example has in its class, and for a marker of meaning.
"""

import math

import numpy as np

from sstc.engine.analysis.constraints import stands_alone
from sstc.engine.analysis.matching import match_word, times_seen
from sstc.engine.analysis.sentence import NO_TERM, Sentence
from sstc.engine.transfer.counts import BASE, ENTRIES, OTHER_FORM, OWN, Counts, count_targets
from sstc.engine.transfer.grammar import Grammar, bits, draft, keep
from sstc.forest.arrays import DICTIONARY, FOLDED, MAX_SPAN, NONE, OF_SENTENCES, Forest
from sstc.forest.frequent import FREQUENT
from sstc.forest.functions import INVERTED, PASSIVE, is_content
from sstc.forest.word_index import size_of
from sstc.kernel import Array, Record, prefetch, subkernel

TARGETS = 6  # Of a stretch. A marker of meaning gets twice as many, however rare, since some will not pass.

_OTHER_TARGETS = 3  # Of each other form of a word.
_RARE = 100  # Occurrences in a class.
_LEAST_SUPPORT = 0.03  # Of a word's target.
_LEAST_PHRASE_SUPPORT = 0.2  # And of a longer stretch's, whose rarer targets can be put together from its words.
_PREFETCHED = 32  # Words of an example.


@subkernel
def add_fragments(forest: Forest, sentence: Sentence, grammar: Grammar, counts: Counts) -> None:
    _prefetch_occurrences(forest, sentence.matches[:-1, :, FOLDED], sentence.neighbours)
    for known in counts.compared:
        known.example = NONE
    for start in range(sentence.length):
        done, size = 0, _plan_stretches(sentence, start, counts.queries)
        while done < size:
            query = counts.queries[done]
            _find_matches(forest, sentence.matches[start, query.length], query, counts.matches)
            targets = counts.targets[: count_targets(forest, sentence, start, query, counts)]
            _add_best(forest, sentence, grammar, targets, start, query)
            if query.kind == OWN:
                size = _plan_more(forest.lexicon, sentence, start, query.length, targets, counts.queries, size)
            done += 1


@subkernel
def _plan_stretches(sentence: Sentence, start: int, queries: Array) -> int:
    """Ask for the word, and for each longer stretch from it that the bank has. Returns how many queries there are."""
    if sentence.places[start].term != NO_TERM:
        return 0
    size, matches = _plan(queries, 0, OWN, 1, 0), sentence.matches
    while size < MAX_SPAN and times_seen(matches, start, size + 1) + size_of(matches[start, size + 1, DICTIONARY]):
        size = _plan(queries, size, OWN, size + 1, 0)
    return size


@subkernel
def _plan_more(
    lexicon: Array, sentence: Sentence, start: int, length: int, targets: Array, queries: Array, size: int
) -> int:
    """Given the targets that a stretch has of its own."""
    key, function, in_class = sentence.tokens[start].key, sentence.tree[start].function, targets[0].in_class
    has_entry = size_of(sentence.matches[start, length, DICTIONARY]) and times_seen(sentence.matches, start, length)
    if has_entry and len(targets) > 1 and (sentence.places[start].says or (length == 1 and not in_class)):
        size = _plan(queries, size, ENTRIES, length, 0)
    if length > 1:
        return size
    note = sentence.notes[start]
    if note.base and not sentence.places[start].marked:
        size = _plan(queries, size, BASE if note.derivation else OTHER_FORM, 1, note.base)
    if key < len(lexicon) and (function == INVERTED or (function >= PASSIVE and in_class <= _RARE)):
        form = lexicon[key].next_form
        while form != key and size < len(queries):
            size, form = _plan(queries, size, OTHER_FORM, 1, form), lexicon[form].next_form
    return size


@subkernel
def _plan(queries: Array, size: int, kind: int, length: int, key: int) -> int:
    """Add a query, unless the same key has been asked for. Returns how many there are."""
    for query in queries[:size]:
        if key and query.key == key:
            return size
    queries[size].kind, queries[size].length, queries[size].key = kind, length, key
    return size + 1


@subkernel
def _find_matches(forest: Forest, own: Array, query: Record, matches: Array) -> None:
    if query.key:
        match_word(forest, query.key, matches)
    else:
        for part in range(len(matches)):
            is_asked = query.kind == OWN or part >= OF_SENTENCES
            matches[part].low, matches[part].high = own[part].low, own[part].high if is_asked else own[part].low


@subkernel
def _add_best(forest: Forest, sentence: Sentence, grammar: Grammar, targets: Array, start: int, query: Record) -> None:
    end = start + query.length
    is_marker = sentence.places[start].says and not sentence.places[end].continues
    may_be_empty = query.kind == OWN and not stands_alone(sentence.tokens[:-1], start, end)
    for word in range(start, end):
        may_be_empty &= not is_content(sentence.tree, word)
    least = 0.0 if is_marker else _LEAST_SUPPORT if query.length == 1 else _LEAST_PHRASE_SUPPORT
    for _ in range(_OTHER_TARGETS if query.key else 2 * TARGETS if is_marker else TARGETS):
        best = _take_best(targets, least)
        if best == NONE:
            break
        count = targets[best]
        if count.low < count.high or may_be_empty:
            number, example = draft(grammar, start, end, count.example), forest.examples[count.example]
            rule, features = grammar.rules[number], grammar.features[number]
            rule.source, rule.matched, rule.low, rule.high = count.source, bits(0, query.length), count.low, count.high
            _score_count(features, count, targets[0], query.length, sentence.places[start].trust)
            features.other_forms = query.kind == OTHER_FORM and sentence.tree[start].function != INVERTED
            features.derived = query.kind == BASE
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
def _take_best(targets: Array, least: float) -> int:
    """The target with most support, of those that have an example and have not been taken; or NONE."""
    best, most, total = NONE, least, targets[0]
    if len(targets) == 1:
        return NONE
    by_alike, by_origin = 1 / total.alike, 0.5 / total.same_origin
    by_preceded, by_class = 0.4 / total.preceded, 0.4 / (total.in_class + 1)
    for number in range(1, len(targets)):
        count = targets[number]
        support = count.alike * by_alike + count.same_origin * by_origin + count.preceded * by_preceded
        support += count.in_class * by_class + count.corrected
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
    features.origins = math.log(_ones(count.origins) / _ones(total.origins))
    features.support = math.log(_ones(count.origins)) * length
    features.rarity = 1 / max(count.seen, 1)
    features.similarity = count.similarity * length
    if total.corrected:
        features.corrected = (count.corrected / total.corrected - 1) * length * trust


@subkernel
def _ones(mask: np.uint64) -> int:
    count = 0
    while mask:
        mask, count = mask & (mask - np.uint64(1)), count + 1
    return count
