"""Rules from SNODEs of several words, which are found whole across a gap in the input or in the example.

example   he   picks  the ball  up       dia  mengangkat  bola itu
input     she  picks  the lamp  up       mengangkat [the lamp]
input     he   picks up  the ball        mengangkat
"""

import math

from sstc.engine.analysis.constraints import is_balanced
from sstc.engine.analysis.matching import times_seen
from sstc.engine.analysis.sentence import NO_TERM, Sentence
from sstc.engine.transfer.grammar import MAX_REACH, Grammar, add_slot, draft, keep
from sstc.forest.arrays import FAR, NONE, Forest
from sstc.forest.fragments import code_of, sides_of
from sstc.forest.snodes import snodes_between
from sstc.kernel import Array, Record, record, subkernel
from sstc.text.tokens import Sort

_NEAR = 6  # Words. Ends that are further apart must be joined in the input's tree.
_SAMPLE = 8  # The most occurrences that are read, from the newest back.

# The `word` with which one makes a SNODE in the input's tree, and the `share` of the rarer one's occurrences in it.
PARTNER = record(word="i4", share="f4")


@subkernel
def add_snodes(forest: Forest, sentence: Sentence, grammar: Grammar, partners: Array) -> None:
    tokens = sentence.tokens
    for partner in partners[: sentence.length]:
        partner.share = partner.word = 0
    for first in range(sentence.length):
        for last in range(first + 1, sentence.length if tokens[first].sort == Sort.WORD else 0):
            joined = _is_under(sentence.tree, first, last) or _is_under(sentence.tree, last, first)
            if joined or last - first <= _NEAR:
                low, high = snodes_between(forest.snodes, tokens[first].key, tokens[last].key)
                if low < high:
                    share = _add_rules(forest, sentence, grammar, forest.snodes[low:high], first, last + 1, joined)
                    for word, other in ((first, last), (last, first)):
                        if joined and share > partners[word].share:
                            partners[word].word, partners[word].share = other, share


@subkernel
def _is_under(tree: Array, word: int, other: int) -> bool:
    """Whether a word hangs on the other, or on a word that does."""
    head = tree[word].head
    return bool(head == other or tree[head].head == other)


@subkernel
def _add_rules(
    forest: Forest, sentence: Sentence, grammar: Grammar, entries: Array, start: int, end: int, joined: bool
) -> float:
    """One for each target, and each side of it on which the gap's translation may go. Returns the SNODE's share."""
    first_rule, taken = grammar.cursor[0].used, min(len(entries), _SAMPLE)
    for draw in range(taken):
        entry = entries[len(entries) - 1 - draw * len(entries) // taken]
        example = forest.examples[entry.example]
        source, target = sides_of(forest.words, example)
        first = entry.position - example.source
        word, matched = source[first], _members(source, target, first)
        gap_start, gap_end = _find_gap(sentence, start, end, source[first:], matched)
        has_gap = gap_start < gap_end or matched & (matched + 1)
        if not (example.live and matched and gap_start != NONE and has_gap and _is_whole(target, word)):
            continue
        for side in range(1 + (gap_start < gap_end)):
            number = draft(grammar, start, end, entry.example)
            rule = grammar.rules[number]
            rule.source, rule.matched, rule.low, rule.high = first, matched, word.low, word.high
            if gap_start < gap_end:
                place = word.low if side else word.high
                add_slot(grammar, number, gap_start, gap_end, place, place)
            earlier = _same_rule(forest, grammar, first_rule, number)
            if earlier == number:
                keep(grammar)
            grammar.features[earlier].snode_share += len(entries) / taken
    ends = min(times_seen(sentence.matches, start, 1), times_seen(sentence.matches, end - 1, 1))
    for features in grammar.features[first_rule : grammar.cursor[0].used]:
        seen = features.snode_share
        features.snodes, features.snode_arcs, features.rarity = 1, joined, 1 / seen
        features.snode_share = math.log(seen / max(ends, seen))
    return float(min(len(entries) / ends, 1) if first_rule < grammar.cursor[0].used else 0)


@subkernel
def _members(source: Array, target: Array, first: int) -> int:
    """A bit for each word of an SNODE, from its first on; or none if they lie too far apart."""
    end, matched = target[source[first].low].high, 0
    for word in range(first, end if end - first <= MAX_REACH else first):
        matched |= (source[word].low == source[first].low) << (word - first)
    return matched


@subkernel
def _is_whole(target: Array, word: Record) -> bool:
    """Whether a word's translation has no other's inside it."""
    whole = True
    for other in target[word.low : word.high]:
        whole &= other.low == target[word.low].low or other.low == FAR
    return whole


@subkernel
def _find_gap(sentence: Sentence, start: int, end: int, source: Array, matched: int) -> tuple[int, int]:
    """The one stretch, perhaps empty, without which the input has just the matched words; or NONE twice."""
    offset, words = 0, 0
    while matched >> offset:
        offset, words = offset + 1, words + (matched >> offset & 1)
    width, word, gap = end - start - words, start, NONE
    for member in range(offset if width >= 0 else 0):
        if matched >> member & 1:
            is_last, differs = member == offset - 1, sentence.tokens[word].key != source[member].key
            if gap == NONE and word > start and (is_last or differs):
                gap, word = word, word + width
            if sentence.tokens[word].key != source[member].key or sentence.places[word].term != NO_TERM:
                return NONE, NONE
            word += 1
    if gap == NONE or (width and not is_balanced(sentence.places, gap, gap + width)):
        return NONE, NONE
    return gap, gap + width


@subkernel
def _same_rule(forest: Forest, grammar: Grammar, first: int, number: int) -> int:
    """The first rule from `first` on that has the target and the slot of this one."""
    wanted = _code(forest, grammar, number)
    while _code(forest, grammar, first) != wanted:
        first += 1
    return first


@subkernel
def _code(forest: Forest, grammar: Grammar, number: int) -> int:
    rule, slot = grammar.rules[number], grammar.slots[number, 0]
    shape = (slot.start << 8 | slot.end) << 1 | (slot.low == rule.low) if rule.slots else 0
    return code_of(sides_of(forest.words, forest.examples[rule.example])[1], rule.low, rule.high, 0, shape)
