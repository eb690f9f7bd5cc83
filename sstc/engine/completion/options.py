"""What a sentence offers to a prefix: each of its rules with its target words, and the order of its draft.

For `oil level`, whose draft is `paras minyak`:

    rule  words, each with the input's word that it translates
    2     minyak 0
    3     paras 1
    4     paras 1, minyak 0
    5     aras 1                 ranks: 1, 0
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from sstc.annotation.links import UNLINKED
from sstc.engine.analysis.names import NO_NAME
from sstc.engine.analysis.sentence import Analysis
from sstc.engine.engine import Engine
from sstc.engine.merge.derivation import Derivation
from sstc.engine.merge.hypergraph import HYPEREDGE, Hypergraph, Selection
from sstc.engine.merge.reading import read
from sstc.engine.transfer.grammar import COPY, JOIN, Grammar
from sstc.engine.transfer.transfer import transfer
from sstc.forest.arrays import NONE
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.languages.forms import inflector_of
from sstc.text.case import fold
from sstc.text.corpus import NAME, UNKNOWN
from sstc.text.normalisation import plain
from sstc.text.tokens import Sort, Token

_QUOTES = str.maketrans("“”", '""')  # Nobody can tell which of the two a quote is until more has been typed.


class Option(NamedTuple):
    """A rule. Its words before the first slot lie in `Options` from `bounds[0]` to `bounds[1]`, and so on."""

    rule: int
    bounds: tuple[int, ...]
    own: Sequence[int]  # The words of the input that it covers outside its slots.
    slots: Sequence[range] = ()  # Those in each slot, in the target's order.


@dataclass(frozen=True)
class Options:
    engine: Engine
    weights: Array
    draft: Derivation
    analysis: Analysis
    grammar: Grammar
    rules: list[Option]
    forms: list[str]  # By target word of a rule, as are the next three. See `form_of`.
    keys: Array  # As the language model has them.
    anchors: list[int]
    linked: list[bool]

    @classmethod
    def of(cls, engine: Engine, weights: Array, draft: Derivation) -> Options:
        analysis = engine.analyse([draft.tokens])
        grammar = transfer(analysis, engine.forest)
        rules = grammar.rules[: grammar.size]
        numbers = np.flatnonzero(rules["allowed"] & (rules["example"] != JOIN))
        words, starts = _words_of(engine.forest, analysis, grammar, numbers)
        keys = _keys(engine.forest, analysis, words)
        forms = _forms(engine.forest, draft.tokens, words, keys)
        options = list(_options(grammar, numbers, starts))
        anchors, linked = words["anchor"].tolist(), words["linked"].tolist()
        return cls(engine, weights, draft, analysis, grammar, options, forms, keys, anchors, linked)

    @property
    def forest(self) -> SharedForest:
        return self.engine.forest

    @property
    def tokens(self) -> Sequence[Token]:
        return self.draft.tokens

    @cached_property
    def ranks(self) -> list[int]:
        """Where in the draft each word of the input is translated. One that is not has the rank of the next."""
        links, ranks = self.draft.target["link"].tolist(), [len(self.draft.texts) - 1]
        for link in reversed(self.draft.source["link"].tolist()):
            ranks.append(links.index(link) if link != UNLINKED and link in links else ranks[-1])
        return ranks[:0:-1]

    @cached_property
    def literals(self) -> list[int]:
        """The input's, in the order of the draft."""
        words = (word for word, token in enumerate(self.tokens) if token.sort is Sort.LITERAL)
        return sorted(words, key=self.ranks.__getitem__)

    @cached_property
    def meanings(self) -> list[int]:
        """By word of the input: what the marker says that it is a part of, or 0."""
        meanings = [0]
        for says, continues in self.analysis.places[["says", "continues"]][:-1].tolist():
            meanings.append(says or (meanings[-1] if continues else 0))
        return meanings[1:]

    @cached_property
    def scores(self) -> Array:
        """By rule: what a profile adds to its score."""
        bias = self.engine.bias(self.grammar)
        return np.zeros(self.grammar.size, np.float32) if bias is None else bias


def form_of(token: Token) -> str:
    """What a typed word and a rule's have alike if they are the same word. Only a literal keeps its letter case."""
    if token.sort is Sort.LITERAL:
        return plain(token.text)
    return token.key.translate(_QUOTES) if token.sort is Sort.MARK else fold(token.text).removesuffix("-")


def _words_of(forest: SharedForest, analysis: Analysis, grammar: Grammar, rules: Array) -> tuple[Array, list[int]]:
    """The `OUTPUT_WORD`s of some rules, each read as a derivation with empty slots; and where each one's start."""
    edges, roots = np.zeros(len(rules), HYPEREDGE), np.arange(len(rules), dtype=np.int32)
    edges["rule"], edges["first"], edges["second"] = rules, NONE, NONE
    graph = Hypergraph(analysis, grammar, edges, roots, roots)
    reading = read(forest.arrays, graph, Selection(edges, roots, np.zeros_like(roots)))
    return reading.words, reading.target_starts.tolist()


def _keys(forest: SharedForest, analysis: Analysis, words: Array) -> Array:
    own = analysis.tokens["key"]
    copies = np.where((own == UNKNOWN) | (analysis.places["name"] != NO_NAME), NAME, own)[words["anchor"]]
    keys = np.where(words["guessed"], words["guessed"], forest.arrays.keys[words["position"]])
    return np.where(words["example"] == COPY, copies, keys).astype(np.int64)


def _forms(forest: SharedForest, tokens: Sequence[Token], words: Array, keys: Array) -> list[str]:
    strings, own = forest.vocabulary.strings, list(map(form_of, tokens))
    forms = []
    for key, (anchor, copied, written, form) in zip(
        keys.tolist(), words[["anchor", "copied", "written", "form"]].tolist(), strict=True
    ):
        if copied:
            forms.append(own[anchor])
        elif form:
            forms.append(inflector_of(forest.languages[1])(strings[written])[form][0])
        else:
            forms.append(strings[key] if strings[key].isalpha() else _form_of_spelling(strings[key], strings[written]))
    return forms


def _form_of_spelling(key: str, spelling: str) -> str:
    """A term may have a number or the like of its own, whose key is only that of its class."""
    return key.translate(_QUOTES) if key in "“”…" else fold(spelling).removesuffix("-") or key


def _options(grammar: Grammar, numbers: Array, starts: list[int]) -> Iterator[Option]:
    rules = grammar.rules[["start", "end", "low", "high", "slots"]][numbers].tolist()
    for number, (start, end, low, high, count), first in zip(numbers.tolist(), rules, starts, strict=False):
        if not count:
            yield Option(number, (first, first + high - low), range(start, end))
            continue
        slots = grammar.slots[number, :count].tolist()
        ends = [low, *(place for slot in slots for place in slot[2:]), high]
        bounds = accumulate(map(int.__sub__, ends[1::2], ends[::2]), initial=first)
        filled = [range(*slot[:2]) for slot in slots]
        own = [word for word in range(start, end) if not any(word in words for words in filled)]
        yield Option(number, tuple(bounds), own, filled)
