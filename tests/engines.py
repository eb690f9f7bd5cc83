"""An engine without a bank's file, and what its stages give as plain values."""

from typing import NamedTuple

from sstc.annotation.annotator import Annotator
from sstc.engine.analysis.glossary import Glossary
from sstc.engine.doubts import is_guessed
from sstc.engine.engine import Engine
from sstc.engine.features import NAMES
from sstc.engine.transfer.grammar import COPY, JOIN
from sstc.forest.building import build_arrays
from sstc.forest.shared import SharedForest
from sstc.progress import silent

LANGUAGES = ("en", "ms")


def forest_of(rows, languages=LANGUAGES):
    return SharedForest.of(build_arrays(rows, languages, silent), languages)


def engine_of(examples, folded=None, gains=()):
    """An engine whose first examples are folded and the others in the overlay, and the rows of all."""
    empty = forest_of([])
    rows = Annotator(empty.vocabulary, empty.counts, LANGUAGES).annotate(examples)
    rows = [row._replace(number=number) for number, row in enumerate(rows, 1)]
    folded = len(rows) if folded is None else folded
    forest = forest_of(rows[:folded]).adding(rows[folded:]).gaining(gains)
    return Engine(forest, Glossary(forest)), rows


class Slot(NamedTuple):
    start: int
    end: int
    low: int
    high: int


class Rule(NamedTuple):
    start: int
    end: int
    example: int
    source: int  # The first word of the example's source that it stands for.
    matched: dict  # The word of the example's source, by the word of the input.
    slots: list  # In the target's order.
    target: list  # Each is a slot, or the number of a word of the example's target.
    features: dict

    @property
    def words(self):
        return [part for part in self.target if not isinstance(part, Slot)]

    @property
    def is_copy(self):
        return self.example == COPY

    @property
    def is_guess(self):
        return is_guessed(self.features)

    @property
    def is_order(self):
        """Whether it only orders two stretches, with a word between them or without."""
        return self.example == JOIN or (self.example != COPY and not self.matched)


def rules_of(grammar):
    """Those of the first sentence that are allowed."""
    return [_rule(grammar, n) for n in range(*grammar.starts[:2]) if grammar.rules[n]["allowed"]]


def _rule(grammar, number):
    fields = ["matched", "example", "start", "end", "source", "low", "high", "slots"]
    matched, example, start, end, source, low, high, slot_count = grammar.rules[fields][number].tolist()
    slots, target = [Slot(*slot) for slot in grammar.slots[number, :slot_count].tolist()], []
    for slot in slots:
        target, low = [*target, *range(low, slot.low), slot], slot.high
    own = [word for word in range(start, end) if not any(slot.start <= word < slot.end for slot in slots)]
    others = [source + offset for offset in range(matched.bit_length()) if matched >> offset & 1]
    features = dict(zip(NAMES, grammar.vectors[number].tolist(), strict=True))
    pairs = dict(zip(own, others, strict=example != COPY))
    return Rule(start, end, example, source, pairs, slots, [*target, *range(low, high)], features)
