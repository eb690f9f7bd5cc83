"""Merge under a prefix. Each rule that agrees with it comes again, with its gain and without the typed words.

What a derivation of that grammar yields is just what is still to be typed, and the language model sees it after the
prefix. That each typed word is counted once is no matter for a single rule. So where two have taken the same word, the
better keeps it, and the search is made again.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from sstc.engine.completion.agreement import Agreement
from sstc.engine.completion.kernels import score_parts
from sstc.engine.completion.options import Option, Options
from sstc.engine.completion.prefix import Prefix
from sstc.engine.merge.cube_pruning import merge
from sstc.engine.merge.hypergraph import best
from sstc.engine.merge.reading import Reading, read
from sstc.engine.transfer.grammar import BUILT_IN, COPY, JOIN, RULES_PER_WORD, WHOLE, Grammar
from sstc.forest.language_model import ORDER, state_of, widen
from sstc.kernel import Array
from sstc.text.corpus import BOUNDARY

_BEAM = 30
_MOST_SEARCHES = 6
_INVERSION = 5.0  # What it costs to put a word that is still to come before one that has been typed.


class Found(NamedTuple):
    """The best derivation, with all the words of its rules."""

    grammar: Grammar
    reading: Reading
    agreements: dict[int, Agreement]  # By piece.

    def claims(self, options: Options) -> dict[int, int]:
        """For each place of the prefix that a rule has taken, the word of the input that is translated there."""
        return {
            place: options.anchors[word]
            for option, places, _ in self.agreements.values()
            for word, place in enumerate(places, option.bounds[0])
            if place >= 0
        }


class _Winner(NamedTuple):
    """The rule that keeps a typed word, and the word of the input that it translates so."""

    option: Option
    word: int

    def admits(self, other: Option) -> bool:
        """Any rule for the same word may take its place. A rule that only inserts a word is for none."""
        return self.word in other.own if self.option.own else other == self.option


def search(prefix: Prefix, agreements: list[Agreement], covered: Collection[int] = ()) -> tuple[Found, list[Agreement]]:
    """The words of the input that are known to be `covered` by the prefix are drawn to the front.

    It also returns those of the agreements that have lost no word to another.
    """
    options = prefix.options
    for _ in range(_MOST_SEARCHES):
        found = _best(prefix, _distinct(agreements, prefix.finished), covered)
        winners, losers = _contests(options, found.agreements)
        if not losers:
            break
        agreements = [agreement for agreement in agreements if _respects(agreement, winners)]
    return found._replace(agreements={p: own for p, own in found.agreements.items() if p not in losers}), agreements


def context_of(prefix: Prefix) -> int:
    """The language model's state after the finished words."""
    keys = [BOUNDARY, *prefix.keys[: prefix.finished].tolist()][1 - ORDER :]
    return reduce(lambda state, key: widen(state_of(key), state), keys, 0)


def _distinct(agreements: Iterable[Agreement], last: int) -> list[Agreement]:
    """Of those that leave the same words of the same rule, only the best can win. An unfinished one is left."""
    ranked = sorted(agreements, key=lambda agreement: agreement.gain)
    return list({(own.option.rule, len(own.places), own.places[-1:] == (last,)): own for own in ranked}.values())


def _contests(options: Options, agreements: dict[int, Agreement]) -> tuple[dict[int, _Winner], set[int]]:
    """The winner of each place that several pieces have taken, and the pieces that lose."""
    taken, winners, losers = dict[int, _Winner](), dict[int, _Winner](), set[int]()
    for piece, (option, places, _) in sorted(agreements.items(), key=lambda item: -item[1].gain):
        words = enumerate(places, option.bounds[0])
        own = {place: _Winner(option, options.anchors[word]) for word, place in words if place >= 0}
        if contested := own.keys() & taken.keys():
            winners |= {place: taken[place] for place in contested}
            losers.add(piece)
        else:
            taken |= own
    return winners, losers


def _respects(agreement: Agreement, winners: dict[int, _Winner]) -> bool:
    return all(winners[place].admits(agreement.option) for place in agreement.places if place in winners)


def _best(prefix: Prefix, agreements: list[Agreement], covered: Collection[int]) -> Found:
    options, size = prefix.options, prefix.options.grammar.size
    origins = np.array([*range(size), *(agreement.option.rule for agreement in agreements)])
    whole = _with_rules(options.grammar, origins)
    rest = _without_typed(prefix, whole, agreements)
    passed = {word for agreement in agreements if not agreement.is_typed for word in agreement.option.own}
    bias = options.scores[origins] - _INVERSION * _inversions(rest, covered, passed, len(options.tokens))
    bias[size:] += [agreement.gain for agreement in agreements]
    _fit_into_chart(options, rest, bias)
    graph = merge(options.analysis, rest, options.forest, options.weights, _BEAM, bias)
    reading = read(options.forest.arrays, graph._replace(grammar=whole), best(graph))
    rules = reading.rules[reading.pieces != JOIN].tolist()
    return Found(whole, reading, {piece: agreements[rule - size] for piece, rule in enumerate(rules) if rule >= size})


def _with_rules(grammar: Grammar, numbers: Array) -> Grammar:
    """A new grammar of one sentence, which has copies of these rules."""
    rules, slots, parts, vectors = (
        own.take(numbers, 0) for own in (grammar.rules, grammar.slots, grammar.parts, grammar.vectors)
    )
    starts = np.array([len(BUILT_IN), len(numbers)], np.int32)
    return Grammar(starts, rules, slots, parts, np.frombuffer(vectors, grammar.features.dtype), vectors, grammar.cursor)


def _without_typed(prefix: Prefix, whole: Grammar, agreements: list[Agreement]) -> Grammar:
    """The last rules are those of the agreements. An unfinished word stays, so the language model has a say in it."""
    options, rest = prefix.options, _with_rules(whole, np.arange(whole.size))
    padded = [(option.bounds + option.bounds[-1:] * 2)[:4] for option, _, _ in agreements]
    bounds, unfinished = np.array(padded, np.int64).reshape(-1, 4), prefix.finished
    typed = np.array([len(places) - places.count(unfinished) for _, places, _ in agreements], np.int64)
    bounds = np.maximum(bounds, bounds[:, :1] + typed[:, None])
    own = slice(options.grammar.size, None)
    ngrams, bigrams = options.forest.models.ngrams, options.analysis.bigrams[0]
    score_parts(ngrams, bigrams, options.keys, bounds, rest.parts[own], rest.features[own])
    rest.parts[WHOLE, 0] = BOUNDARY, context_of(prefix)
    return rest


def _inversions(grammar: Grammar, covered: Collection[int], passed: Collection[int], length: int) -> Array:
    """By rule: whether it puts words that are to come before covered ones, less whether the input's order would."""
    typed = np.cumsum([0, *(word in covered for word in range(length))])
    to_come = np.cumsum([0, *(word not in covered and word not in passed for word in range(length))])
    slots, count = grammar.slots, grammar.rules["slots"]
    starts, ends = (np.where(np.arange(2) < count[:, None], slots[end], 0) for end in ("start", "end"))
    has_typed, has_rest = typed[ends] > typed[starts], to_come[ends] > to_come[starts]
    swapped = starts[:, 0] > starts[:, 1]
    of_slots = (has_rest[:, 0] & has_typed[:, 1]).astype(int) - (swapped & has_rest[:, 1] & has_typed[:, 0])
    has_words = np.logical_or.accumulate(grammar.parts["first"][:, :2] != 0, 1)
    inversions: Array = of_slots + (has_words & has_typed).any(1)
    return inversions


def _fit_into_chart(options: Options, grammar: Grammar, bias: Array) -> None:
    """Disallow the worst rules, if there are more than a chart holds. Each word keeps its copy or its term."""
    allowed = grammar.rules["allowed"]
    if (excess := int(allowed.sum()) - RULES_PER_WORD * len(options.tokens)) > 0:
        scores, examples = grammar.vectors @ options.weights + bias, grammar.rules["example"]
        is_needed = (examples == COPY) | np.isin(examples, options.analysis.places["term"])
        scores[~allowed | is_needed] = np.inf
        allowed[scores.argsort()[:excess]] = False
