"""Reading a weighted grammar with heads into the arrays that the chart parser takes.

A rule has a line, and may go on in indented lines:

    NP > NP* PP 13 +extended ^preposition if L.-clause ; R.of -17 ; L.name & R.-of 7

It makes a phrase of one or two others, at a cost. The star marks the head, whose features the phrase inherits. `A|B`
stands for either, and `$` for each of b, f, n and g. After the cost may come the head word's part of speech,
`+feature` to add one, `^group` to take a feature or a group of them from the dependent, and `if` with a condition. Each
`;` adds a cost on a further condition. A grammar may name 63 features and 31 contexts.

A condition tests features of the left or only part (`L.`), of the right part (`R.`), or the context before (`B.`) or
after (`A.`) the phrase; `-` negates. A line `context NAME = KIND...` names the context that such words make.

A word starts as two phrases: `word`, and its kind. Its features are its frame and those of `Feature`. Rules of one part
are applied in the order in which they are written. A sentence should be a `TOP`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntFlag
from itertools import product
from typing import NamedTuple

import numpy as np

from sstc.kernel import Array, record
from sstc.languages.english.lexicon import word_classes
from sstc.store.rows import PARTS_OF_SPEECH

NOTHING, ANY_WORD, TOP = range(3)  # Categories.
AFTER = 32  # The context after a phrase is shifted by this many bits, to lie beside the context before it.


class Feature(IntFlag):
    """The features that a word owes to the way it is written."""

    CAPITAL = 1  # Which neither its place nor a title explains.
    INITIAL = 2  # A capital that they do explain.
    JOINED = 4  # With no space before it.


class Context(IntFlag):
    """The contexts that do not come from a word's kind. All but the first are tested as `B.`."""

    EDGE = 1  # No word lies on that side.
    QUOTED = 2  # The phrase is all that a pair of quotes or tags holds.
    QUESTION = 4  # The sentence ends with a question mark,
    STOPPED = 8  # or with a full stop.


# A condition holds if `features & mask == value` for the left part, the right part and the context.
TEST = record(left_mask="i8", left="i8", right_mask="i8", right="i8", context_mask="i8", context="i8", cost="i8")
# Of `tests[first:end]`, the first must hold. Each that holds adds its cost, and the sum is never below `least`.
RULE = record(
    left="u2",
    right="u2",
    result="u2",
    first="u2",
    end="u2",
    least="i2",
    head_is_left="?",
    pos="u1",
    adds="i8",
    takes="i8",
)
WORD_CLASS = record(features="i8", context="i8", category="u2")


class Grammar(NamedTuple):
    classes: Array  # A `WORD_CLASS` for each `word_class` of a token.
    rules: Array  # Sorted by their parts: the `RULE`s for `left` and `right` start at `starts[left * size + right]`.
    starts: Array
    unary: Array  # The rules of one part that is a phrase. Those for a word are among the others, beside `NOTHING`.
    partners: Array  # For each left category, bit `right % 64` says that it may have a rule with that right one.
    tests: Array

    @property
    def size(self) -> int:
        """The number of categories."""
        return len(self.partners)


_GROUPS = {
    "preposition": "of to for by place with comparative adverbial",
    "agreement": "singular are past",
}
_FORMS = "bfng"
_PLACES = {"L": 0, "R": 2, "B": 4, "A": 4}  # Of each side's mask in a `TEST`.
_RULE = re.compile(r"(\S+) > (\S+) (?:(\S+) )?(-?\d+)((?: [A-Z+^]\w*)*)(?: if (.*))?")


def read_grammar(text: str) -> Grammar:
    reader = _Reader()
    for line in text.replace("\n  ", " ").splitlines():
        if line.startswith("context "):
            reader.read_context(line)
        elif line and not line.startswith("#"):
            reader.read_rule(line)
    return reader.grammar()


class _Numbers(dict[str, int]):
    """Numbers names in the order in which they are first asked for."""

    def __init__(self, names: Iterable[str]) -> None:
        super().__init__((name, number) for number, name in enumerate(dict.fromkeys(names)))

    def __missing__(self, name: str) -> int:
        self[name] = len(self)
        return self[name]

    def bits(self, names: Iterable[str]) -> int:
        return sum(1 << self[name] for name in set(names) if name)


class _Reader:
    def __init__(self) -> None:
        self.categories = _Numbers(["", "word", "TOP", *(word_class.kind for word_class in word_classes())])
        self.kinds = set(self.categories) - {"", "TOP"}
        self.features = _Numbers(map(str.lower, Feature.__members__))
        self.contexts = _Numbers(map(str.lower, Context.__members__))
        self.contexts_of: dict[str, list[str]] = defaultdict(list)
        self.tests: list[tuple[int, ...]] = []
        self.rules: list[tuple[int, ...]] = []
        self.unary: list[tuple[int, ...]] = []

    def read_context(self, line: str) -> None:
        _, name, _, *kinds = line.split()
        for kind in kinds:
            self.contexts_of[kind].append(name)

    def read_rule(self, line: str) -> None:
        rule, *further = line.split(" ; ")
        if not (match := _RULE.fullmatch(rule)):
            raise ValueError(f"not a rule: {line}")
        result, left, right, cost, effects, condition = match.groups("")
        tests = [self._test(condition, cost), *(self._test(*test.rsplit(" ", 1)) for test in further)]
        least = int(cost) + sum([min(test[-1], 0) for test in tests[1:]])
        shared = len(self.tests), len(self.tests) + len(tests), least, not right.endswith("*"), *self._effects(effects)
        self.tests += tests
        for whole, one, other in _expansions(result, left.rstrip("*"), right.rstrip("*")):
            rules = self.rules if other or one in self.kinds else self.unary
            rules.append((self.categories[one], self.categories[other], self.categories[whole], *shared))

    def _effects(self, text: str) -> tuple[int, int, int]:
        """The part of speech that a rule gives, the features that it adds, and those that it takes."""
        pos = adds = takes = 0
        for effect in text.split():
            if effect.startswith("+"):
                adds |= 1 << self.features[effect[1:]]
            elif effect.startswith("^"):
                takes |= self.features.bits(_GROUPS.get(effect[1:], effect[1:]).split())
            else:
                pos = PARTS_OF_SPEECH.index(effect)
        return pos, adds, takes

    def _test(self, condition: str, cost: str) -> tuple[int, ...]:
        test = [0] * 6
        for term in condition.split(" & ") if condition else ():
            side, name = term[0], term[2:].removeprefix("-")
            bit = 1 << (self.features[name] if side in "LR" else self.contexts[name] + AFTER * (side == "A"))
            test[_PLACES[side]] |= bit
            test[_PLACES[side] + 1] |= 0 if term[2] == "-" else bit
        return *test, int(cost)

    def grammar(self) -> Grammar:
        classes = [
            (self.features.bits([frame]), self.contexts.bits(self.contexts_of[kind]), self.categories[kind])
            for kind, frame in word_classes()
        ]
        size, rules = len(self.categories), np.array(sorted(self.rules), RULE)
        lefts, rights = rules["left"].astype(int), rules["right"].astype(int)
        starts = np.bincount(lefts * size + rights + 1, minlength=size * size + 1).cumsum().astype(np.uint16)
        partners = np.zeros(size, np.int64)
        np.bitwise_or.at(partners, lefts, (rights != NOTHING) << rights % 64)
        unary, tests = np.array(self.unary, RULE), np.array(self.tests, TEST)
        return Grammar(np.array(classes, WORD_CLASS), rules, starts, unary, partners, tests)


def _expansions(result: str, left: str, right: str) -> Iterator[tuple[str, str, str]]:
    """The rules that one line stands for."""
    for form in _FORMS if "$" in result else "$":
        lefts, rights = (part.replace("$", form).split("|") for part in (left, right))
        yield from product([result.replace("$", form)], lefts, rights)
