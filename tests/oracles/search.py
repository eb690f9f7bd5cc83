"""Every translation that some rules allow, by trying them all."""

import math
from functools import cache
from itertools import product

from sstc.forest.arrays import NONE
from tests.engines import Slot


def translations(rules, length, word_of, score_of):
    """The best sum of the rules' scores, by target. `word_of` spells a word of a rule's target."""

    @cache
    def of_run(start, end):
        found = [
            pair for middle in range(start + 1, end) for pair in _in_a_row(of_run(start, middle), of_run(middle, end))
        ]
        for rule in (rule for rule in rules if (rule.start, rule.end) == (start, end)):
            parts = [of_run(p.start, p.end) if isinstance(p, Slot) else {(word_of(rule, p),): 0} for p in rule.target]
            found += _in_a_row({(): score_of(rule)}, *parts)
        best = {}
        for words, score in found:
            best[words] = max(best.get(words, -math.inf), score)
        return best

    return of_run(0, length)


def _in_a_row(*parts):
    chosen = product(*(part.items() for part in parts))
    return [(sum((words for words, _ in row), ()), sum(score for _, score in row)) for row in chosen]


def derivations(edges, item):
    """Each derivation of an item of a hypergraph, as a tuple of its hyperedges."""
    if item == NONE:
        return [()]
    return [
        (edge, *first, *second)
        for edge in (edges["item"] == item).nonzero()[0].tolist()
        for first, second in product(
            derivations(edges, edges["first"][edge]), derivations(edges, edges["second"][edge])
        )
    ]
