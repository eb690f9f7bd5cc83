"""Rules with slots, from the places where an example differs from the input, and the shared words around those."""

from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.sentence import Sentence
from sstc.engine.transfer.grammar import MAX_REACH, Grammar, add_slot, bits, draft, keep
from sstc.forest.arrays import NONE, Forest
from sstc.forest.fragments import code_of, sides_of, target_of
from sstc.forest.table import extend
from sstc.forest.trees import top_of
from sstc.kernel import Array, Record, record, subkernel
from sstc.text.sentences import MAX_WORDS

_CONTEXT = 4  # A rule takes up to so many shared words on either side of its slots, or all of them.

# The input from `start` to `end` stands for the example's source words from `source` to `source_end`, and its
# translation for the target words from `low` to `high`. Its `low` is NONE if no slot can open there.
# So many shared words lie `before` and `after` it.
GAP = record(start="i2", end="i2", source="i2", source_end="i2", low="i2", high="i2", before="i2", after="i2")


class Slotting(NamedTuple):
    """A workspace."""

    gaps: Array
    codes: Array  # Of the sentence's rules so far, by their own lowest bits.
    common: Array  # The table of the heaviest common subsequence of the input and an example.

    @classmethod
    def for_(cls, words: int) -> "Slotting":
        return cls(np.empty(words + 2, GAP), np.empty(512, np.int64), np.empty((words + 1, MAX_WORDS + 1), np.float32))


@subkernel
def add_slotted(
    forest: Forest,
    sentence: Sentence,
    phrases: Array,
    grammar: Grammar,
    codes: Array,
    gaps: Array,
    example: int,
    similarity: float,
) -> None:
    """The rules with one or two of an example's gaps for slots, and more or fewer of the shared words around them."""
    source, target = sides_of(forest.words, forest.examples[example])
    for first in range(len(gaps)):
        for last in range(first, min(first + 2, len(gaps))):
            slots = gaps[first : last + 1]
            if slots[0].low == NONE or slots[-1].low == NONE or (first < last and slots[0].end >= slots[1].start):
                continue
            for before in range(slots[0].before + 1):
                for after in range(slots[-1].after + 1):
                    if _CONTEXT < before < slots[0].before or _CONTEXT < after < slots[-1].after:
                        continue
                    number = draft(grammar, slots[0].start - before, slots[-1].end + after, example)
                    if _fill_in(grammar, number, slots, source, target) and _is_new(grammar, number, target, codes):
                        _score_slots(grammar, number, slots, sentence, phrases, source, similarity)
                        keep(grammar)


@subkernel
def _fill_in(grammar: Grammar, number: int, gaps: Array, source: Array, target: Array) -> bool:
    """Returns False if the rule splits a link, or is only a smaller one with a slot joined to its end."""
    rule = grammar.rules[number]
    before, after = gaps[0].start - rule.start, rule.end - gaps[-1].end
    rule.source, end = gaps[0].source - before, gaps[-1].source_end + after
    rule.low, rule.high = target_of(source, target, rule.source, end)
    if rule.low == rule.high or end - rule.source > MAX_REACH:
        return False
    rule.matched = bits(0, end - rule.source)
    for place in range(len(gaps)):
        gap = gaps[place if gaps[0].low <= gaps[-1].low else 1 - place]
        add_slot(grammar, number, gap.start, gap.end, gap.low, gap.high)
        rule.matched ^= bits(gap.source - rule.source, gap.source_end - rule.source)
        rule.low, rule.high = min(rule.low, gap.low), max(rule.high, gap.high)
    return bool((before or gaps[0].low > rule.low) and (after or gaps[-1].high < rule.high))


@subkernel
def _is_new(grammar: Grammar, number: int, target: Array, codes: Array) -> bool:
    rule = grammar.rules[number]
    code, word = extend(rule.start, rule.end), rule.low
    for slot in grammar.slots[number, : rule.slots]:
        code = extend(extend(code_of(target, word, slot.low, rule.source, code), slot.start), slot.end)
        word = slot.high
    code = code_of(target, word, rule.high, rule.source, code)
    seen, codes[code & (len(codes) - 1)] = codes[code & (len(codes) - 1)], code
    return bool(seen != code)


@subkernel
def _score_slots(
    grammar: Grammar, number: int, gaps: Array, sentence: Sentence, phrases: Array, source: Array, similarity: float
) -> None:
    rule, features = grammar.rules[number], grammar.features[number]
    features.slots, features.slotted_words = len(gaps), rule.end - rule.start
    for gap in gaps:
        features.slotted_words -= gap.end - gap.start
        features.fit += (sentence.tokens[gap.start].tag == source[gap.source].tag) / 2
        features.fit += (sentence.tokens[gap.end - 1].tag == source[gap.source_end - 1].tag) / 2
        features.stree_slots += phrases[gap.start, gap.end] and _is_stree_pair(source, gap)
    features.slotted_similarity = similarity * features.slotted_words


@subkernel
def _is_stree_pair(source: Array, gap: Record) -> bool:
    top = source[top_of(source, gap.source, gap.source_end)]
    return bool(top.start == gap.source and top.end == gap.source_end and top.pair_low < top.pair_high)
