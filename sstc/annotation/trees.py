"""Dependency trees with no download.

The source is parsed easy-first (Goldberg and Elhadad, "An Efficient Algorithm for Easy-First Non-Directional
Dependency Parsing"), by rules rather than a trained model. The target's tree is the source's, seen through the links.
"""

import numpy as np

from sstc.annotation import grammar
from sstc.kernel import Array, kernel, record, subkernel
from sstc.text.corpus import Corpus
from sstc.text.tags import Tag

ROOT = -1

_PHRASE = record(root="i4", start="i4", category="i4", priority="i4")
_GROUP = record(top="i4", depth="i4", first="i4", inside="?")


def parse(corpus: Corpus, links: Array) -> Array:
    """The head of each source word, counted within its sentence."""
    heads = np.full(len(links), ROOT, np.int16)
    room = int(np.diff(corpus.starts).max(initial=0))
    categories = grammar.categories(corpus.tokens, corpus.starts[:-1])
    _parse_all(corpus.starts, categories, links, grammar.rules(), heads, np.zeros(room, _PHRASE), _groups(links))
    return heads


def project(starts: Array, tags: Array, links: Array, heads: Array) -> None:
    """Fill in the head of each target word from those of the source, and see that neither tree is flat."""
    _project_all(starts, np.ascontiguousarray(tags), links, heads, _groups(links))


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


@kernel
def _project_all(starts: Array, tags: Array, links: Array, heads: Array, groups: Array) -> None:
    for pair in range(0, len(starts) - 1, 2):
        start, middle, end = starts[pair], starts[pair + 1], starts[pair + 2] - 1
        _find_tops(heads[start : middle - 1], links[start : middle - 1], links[middle:end], groups)
        root = _hang_linked(heads[start:middle], links[start:middle], heads[middle:end], links[middle:end], groups)
        _hang_unlinked(heads[middle:end], links[middle:end], tags[middle:end], root)
        nest(heads[start : middle - 1], links[start : middle - 1])
        nest(heads[middle:end], links[middle:end])


@subkernel
def _find_tops(heads: Array, links: Array, target_links: Array, groups: Array) -> None:
    """For each SNODE pair, note the source word that is nearest the root, and the first target word."""
    for link in links:
        groups[max(link, 0)].top = groups[max(link, 0)].first = -1
    for word in range(len(target_links) - 1, -1, -1):
        if target_links[word] >= 0:
            groups[target_links[word]].top, groups[target_links[word]].first = -1, word
    for word in range(len(links)):
        depth, above = 0, heads[word]
        while above != ROOT:
            depth, above = depth + 1, heads[above]
        if links[word] >= 0 and (groups[links[word]].top < 0 or depth < groups[links[word]].depth):
            groups[links[word]].top, groups[links[word]].depth = word, depth


@subkernel
def _hang_linked(source_heads: Array, source_links: Array, heads: Array, links: Array, groups: Array) -> int:
    """A word hangs on the translation of its source's nearest translated ancestor. Returns the root."""
    root = ROOT
    for word in range(len(links)):
        if links[word] < 0:
            continue
        group = groups[links[word]]
        above = source_heads[group.top] if group.top >= 0 else ROOT
        while above != ROOT and (source_links[above] < 0 or groups[source_links[above]].first < 0):
            above = source_heads[above]
        if word != group.first:
            heads[word] = group.first
        elif above != ROOT:
            heads[word] = groups[source_links[above]].first
        else:
            heads[word] = root
            root = word if root == ROOT else root
    return root


@subkernel
def _hang_unlinked(heads: Array, links: Array, tags: Array, root: int) -> None:
    """A word hangs on the next linked word, or else on the word before it. Punctuation hangs on the root."""
    root, following = max(root, 0), -1
    for word in range(len(links) - 1, -1, -1):
        if links[word] >= 0:
            following = word if tags[word] != Tag.PUNCT else following
        elif word == root:
            heads[word] = ROOT
        elif tags[word] == Tag.PUNCT:
            heads[word] = root
        else:
            heads[word] = following if following >= 0 else word - 1 if word > root else root


@kernel
def nest(heads: Array, links: Array) -> None:
    """Where three or more nodes are all leaves of the root, make a phrase of two neighbours among them."""
    root = leaves = 0
    for word in range(len(heads)):
        root = word if heads[word] == ROOT else root
    for word in range(len(heads)):
        if not _shares_node(links, word, root) and not _shares_node(links, word, heads[word]):
            if not _shares_node(links, heads[word], root):
                return
            leaves += 1
    previous = ROOT
    for word in range(len(heads) if leaves >= 3 else 0):
        if not _shares_node(links, word, root) and _shares_node(links, heads[word], root):
            if previous != ROOT and not _shares_node(links, word, previous):
                heads[previous], heads[word] = word, root
                return
            previous = word
    for word in range(previous):  # The leaves all share one link, so they become one node.
        if links[word] == links[previous] and heads[word] != ROOT:
            heads[word], heads[previous] = previous, root


@subkernel
def _shares_node(links: Array, word: int, other: int) -> bool:
    return bool(word == other or links[word] == links[other] >= 0)
