"""Dependency trees with no download.

The source is parsed easy-first (Goldberg and Elhadad, "An Efficient Algorithm for Easy-First Non-Directional
Dependency Parsing"), by rules rather than a trained model.
"""

import numpy as np

from sstc.annotation import grammar
from sstc.kernel import Array, kernel, record, subkernel
from sstc.text.corpus import Corpus

ROOT = -1

_PHRASE = record(root="i4", start="i4", category="i4", priority="i4")
_GROUP = record(inside="?")


def parse(corpus: Corpus, links: Array) -> Array:
    """The head of each source word, counted within its sentence."""
    heads = np.full(len(links), ROOT, np.int16)
    room = int(np.diff(corpus.starts).max(initial=0))
    categories = grammar.categories(corpus.tokens, corpus.starts[:-1])
    _parse_all(corpus.starts, categories, links, grammar.rules(), heads, np.zeros(room, _PHRASE), _groups(links))
    return heads


def _groups(links: Array) -> Array:
    return np.zeros(int(links.max(initial=0)) + 1, _GROUP)


@kernel
def _parse_all(
    starts: Array, categories: Array, links: Array, rules: Array, heads: Array, phrases: Array, groups: Array
) -> None:
    """Each word starts as a phrase. The two neighbours with the most urgent rule are joined, until one is left."""
    for pair in range(0, len(starts) - 1, 2):
        start, middle, end = starts[pair], starts[pair + 1], starts[pair + 2]
        count = middle - 1 - start
        for word in range(count + 1):
            phrase = phrases[word]
            phrase.root, phrase.start, phrase.category, phrase.priority = word, word, categories[start + word], -1
        while count > 1:
            best = 0
            for left in range(count - 1):
                if phrases[left].priority < 0:
                    stretch = links[start + phrases[left].start : start + phrases[left + 2].start]
                    rule = rules[phrases[left].category, phrases[left + 1].category]
                    phrases[left].priority = rule.priority + _stays_together(stretch, links[middle:end], groups)
                if phrases[left].priority >= phrases[best].priority:
                    best = left
            _join(phrases, best, count, rules, heads[start:middle])
            count -= 1


@subkernel
def _join(phrases: Array, place: int, count: int, rules: Array, heads: Array) -> None:
    left, right = phrases[place], phrases[place + 1]
    rule = rules[left.category, right.category]
    if rule.head_is_left:
        heads[right.root] = left.root
    else:
        heads[left.root] = right.root
        left.root = right.root
    left.category = rule.result
    left.priority = phrases[max(place - 1, 0)].priority = -1
    for later in range(place + 1, count):
        phrases[later] = phrases[later + 1]


@subkernel
def _stays_together(stretch: Array, target: Array, groups: Array) -> bool:
    """Whether no other linked word comes between the translations of these source words."""
    for link in stretch:
        if link >= 0:
            groups[link].inside = True
    runs, inside = 0, False
    for link in target:
        if link >= 0:
            runs += groups[link].inside and not inside
            inside = groups[link].inside
    for link in stretch:
        groups[max(link, 0)].inside = False
    return runs == 1
