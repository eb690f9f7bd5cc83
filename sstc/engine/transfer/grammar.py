"""What transfer gives: each sentence's own grammar, of every rule that fits a stretch of it.

A rule is a stretch of an example's target with up to two slots. For `John picks the oil level up`:

    stretch  target                  from
    3_4      minyak                  a fragment
    1_6      mengangkat [3_5] itu    a fragment with a slot
    3_5      [4_5] [3_4]             no example: the two change places
    0_1      John                    no example: the word is copied
"""

from typing import NamedTuple

import numpy as np

from sstc.engine.features import FEATURES, NAMES
from sstc.kernel import Array, Record, record, subkernel

COPY, JOIN = -1, -2  # In place of an example.
GLUE, WHOLE = BUILT_IN = range(2)  # The first rules of a batch: one puts stretches in a row, and one ends a sentence.

MAX_RUN = 10  # Words. Only a phrase of the input's tree may be longer, and still fill a slot or change places.
MAX_REACH = 62  # Words of an example's source, from the first that a rule matches to the last.
RULES_PER_WORD = 48  # At most. Real sentences have 10 to 30.

# A rule covers the input from `start` to `end`. Its target is its example's from `low` up to `high`.
# `matched` has a bit for each word of the example's source from `source` on. Those that are set stand, in order, for
# the input's words outside the slots. A copied word is its own target, so `high` is 1, or 0 if it is dropped.
# A rule is not `allowed` if it breaks a constraint. A guess may have a word `before` the example's, and one `after`,
# which `low` and `high` then take in. It may have the first of the example's `inflected`, in a `form`. Those are keys.
RULE = record(
    matched="i8",
    example="i4",
    before="i4",
    inflected="i4",
    after="i4",
    start="i2",
    end="i2",
    source="i2",
    low="i2",
    high="i2",
    slots="i1",
    form="u1",
    allowed="?",
)

# The translation of the input from `start` to `end` takes the place of the target words from `low` up to `high`.
SLOT = record(start="i2", end="i2", low="i2", high="i2")

# The words of a rule before, between or after its slots, as the language model's states.
PART = record(first="i8", last="i8")

_CURSOR = record(used="i4", limit="i4")


class Grammar(NamedTuple):
    starts: Array  # By sentence: its first rule.
    rules: Array
    slots: Array  # By rule, two each, in the target's order.
    parts: Array  # By rule, three each.
    features: Array  # By rule.
    vectors: Array  # The same memory, as rows of numbers.
    cursor: Array  # One record, for adding rules.

    @classmethod
    def for_(cls, sentences: int, words: int) -> "Grammar":
        capacity = len(BUILT_IN) + (RULES_PER_WORD + 1) * words + 1
        vectors = np.empty((capacity, len(NAMES)), np.float32)
        return cls(
            np.empty(sentences + 1, np.int32),
            np.empty(capacity, RULE),
            np.empty((capacity, 2), SLOT),
            np.empty((capacity, 3), PART),
            np.frombuffer(vectors, FEATURES),
            vectors,
            np.zeros(1, _CURSOR),
        )

    @property
    def size(self) -> int:
        return int(self.starts[-1])


@subkernel
def draft(grammar: Grammar, start: int, end: int, example: int) -> int:
    """The number of a blank rule after the last. It is part of the grammar only once `keep` is called."""
    number = grammar.cursor[0].used
    for feature in range(len(NAMES)):
        grammar.vectors[number, feature] = 0
    for part in range(3):
        grammar.parts[number, part].first = grammar.parts[number, part].last = 0
    rule = grammar.rules[number]
    rule.start, rule.end, rule.example, rule.allowed = start, end, example, True
    rule.matched = rule.source = rule.low = rule.high = rule.slots = 0
    rule.before = rule.inflected = rule.after = rule.form = 0
    return int(number)


@subkernel
def add_slot(grammar: Grammar, number: int, start: int, end: int, low: int, high: int) -> None:
    """Slots are added in the target's order."""
    slot = grammar.slots[number, grammar.rules[number].slots]
    slot.start, slot.end, slot.low, slot.high = start, end, low, high
    grammar.rules[number].slots += 1


@subkernel
def keep(grammar: Grammar) -> None:
    cursor = grammar.cursor[0]
    cursor.used += cursor.used < cursor.limit


@subkernel
def bits(start: int, end: int) -> int:
    return (1 << end) - (1 << start)


@subkernel
def part_of(rule: Record, slots: Array, part: int) -> tuple[int, int]:
    """The words of the example's target before the first slot, or after so many."""
    return int(slots[part - 1].high if part else rule.low), int(slots[part].low if part < rule.slots else rule.high)


@subkernel
def example_word(rule: Record, place: int) -> int:
    """The word of the example's target at one of a rule's places, or the nearest to one that a guess has added."""
    return int(min(max(place, rule.low + (rule.before != 0)), rule.high - 1 - (rule.after != 0)))


@subkernel
def key_at(rule: Record, target: Array, place: int) -> int:
    """The key that a rule has at one of its places."""
    word = example_word(rule, place)
    if word != place:
        return int(rule.before if place < word else rule.after)
    return int(rule.inflected if rule.inflected and place == example_word(rule, rule.low) else target[place].key)


@subkernel
def matches_word(rule: Record, slots: Array, word: int) -> bool:
    """Whether a rule has a word of the input itself, and not in a slot."""
    own = rule.start <= word < rule.end
    for slot in slots[: rule.slots]:
        own &= not slot.start <= word < slot.end
    return bool(own)


@subkernel
def source_reach(rule: Record) -> int:
    """How many words of its example's source lie from a rule's first up to the last that it matches."""
    reach = 0
    while rule.matched >> reach:
        reach += 1
    return reach


@subkernel
def input_word(rule: Record, slots: Array, source_word: int) -> int:
    """The word of the input that a word of the example's source has matched, or the nearest that the rule covers."""
    word = rule.start
    for offset in range(min(source_word - rule.source, MAX_REACH)):
        word += rule.matched >> offset & 1
    for number in range(rule.slots):
        slot = slots[number if slots[0].start <= slots[rule.slots - 1].start else 1 - number]
        word += slot.end - slot.start if slot.start <= word else 0
    return int(min(word, rule.end - 1))


@subkernel
def is_matched(rule: Record, source_word: int) -> bool:
    return bool(0 <= source_word - rule.source < MAX_REACH and rule.matched >> (source_word - rule.source) & 1)
