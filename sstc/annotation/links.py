"""From word alignments to SNODE pairs: words that are joined by any chain of alignments share one link number."""

import numpy as np

from sstc.kernel import Array, kernel, subkernel
from sstc.text.corpus import Corpus
from sstc.text.tokens import Sort

UNLINKED = -1


def number_links(corpus: Corpus, sources: Array, targets: Array, whole: Array) -> Array:
    """The link of each token, given the positions of aligned words, and which pairs are one `whole` element.

    A literal is linked to its copy and to nothing else, whatever it is aligned with.

        open  file  %s          buka  fail  %s  itu
        0     1     2           0     1     2   -1
    """
    links, order = np.full(len(corpus.tokens), UNLINKED, np.int16), sources.argsort(kind="stable")
    _number_all(corpus.tokens, corpus.starts, sources[order], targets[order], whole, links)
    return links


@kernel
def _number_all(tokens: Array, starts: Array, sources: Array, targets: Array, whole: Array, links: Array) -> None:
    aligned = 0
    for pair in range(len(whole)):
        start, end = starts[2 * pair], starts[2 * pair + 2] - 1
        own_tokens, own_links, middle = tokens[start:end], links[start:end], starts[2 * pair + 1] - start
        for same_spelling in range(1, -1, -1):
            _link_literals(own_tokens, own_links, middle, same_spelling)
        for source in range(middle - 1 if whole[pair] else 0):
            for target in range(middle, end - start):
                _unite(own_tokens, own_links, source, target)
        while aligned < len(sources) and sources[aligned] < end:
            _unite(own_tokens, own_links, sources[aligned] - start, targets[aligned] - start)
            aligned += 1


@subkernel
def _link_literals(tokens: Array, links: Array, middle: int, same_spelling: int) -> None:
    for source in range(middle - 1):
        for target in range(middle, len(tokens) if tokens[source].sort == Sort.LITERAL else 0):
            alike = tokens[source].spelling == tokens[target].spelling or not same_spelling
            if alike and tokens[source].key == tokens[target].key and links[source] == links[target] == UNLINKED:
                links[source] = links[target] = source


@subkernel
def _is_copied(tokens: Array, links: Array, word: int) -> bool:
    return bool(tokens[word].sort == Sort.LITERAL and links[word] != UNLINKED)


@subkernel
def _unite(tokens: Array, links: Array, source: int, target: int) -> None:
    """A link is numbered after one of its source words."""
    if _is_copied(tokens, links, source) or _is_copied(tokens, links, target):
        return
    if links[source] == UNLINKED:
        links[source] = source
    old, links[target] = links[target], links[source]
    if old != UNLINKED and old != links[source]:
        for word in range(len(links)):
            if links[word] == old:
                links[word] = links[source]
