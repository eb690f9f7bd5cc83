"""From word alignments to SNODE pairs: words that are joined by any chain of alignments share one link number."""

from collections.abc import Iterable

import numpy as np

from sstc.kernel import Array, kernel, subkernel
from sstc.text.corpus import Corpus
from sstc.text.tokens import Sort

UNLINKED = -1


def number_links(corpus: Corpus, alignments: Iterable[Array]) -> Array:
    """The link of each token, given a matrix of source by target words for each pair.

    A literal is linked to its copy and to nothing else, whatever the matrix says.

        open  file  %s          buka  fail  %s  itu
        0     1     2           0     1     2   -1
    """
    links = np.full(len(corpus.tokens), UNLINKED, np.int16)
    cells = np.frombuffer(b"".join([matrix.tobytes() for matrix in alignments]), np.bool_)
    _number_all(corpus.tokens, corpus.starts, cells, links)
    return links


@kernel
def _number_all(tokens: Array, starts: Array, cells: Array, links: Array) -> None:
    cell = 0
    for pair in range(0, len(starts) - 1, 2):
        start, middle, end = starts[pair], starts[pair + 1], starts[pair + 2] - 1
        for same_spelling in range(1, -1, -1):
            _link_literals(tokens[start:end], links[start:end], middle - start, same_spelling)
        for source in range(start, middle - 1):
            for target in range(middle, end):
                if cells[cell] and not (_is_copied(tokens, links, source) or _is_copied(tokens, links, target)):
                    _unite(links[start:end], source - start, target - start)
                cell += 1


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
def _unite(links: Array, source: int, target: int) -> None:
    """A link is numbered after one of its source words."""
    if links[source] == UNLINKED:
        links[source] = source
    old, links[target] = links[target], links[source]
    if old != UNLINKED and old != links[source]:
        for word in range(len(links)):
            if links[word] == old:
                links[word] = links[source]
