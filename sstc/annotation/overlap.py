"""Moving a tree from one division of a text into words to another, by the characters that they share."""

import numpy as np

from sstc.annotation.source_trees import ROOT
from sstc.kernel import Array
from sstc.model import Sentence, Side


def refit(side: Side, sentence: Sentence, old_spans: Array, new_spans: Array) -> Side:
    """A side's tree and links over the words of another sentence, given the spans of both in one measure."""
    words, heads = carry_over(old_spans, np.array(side.heads), new_spans)
    pos = tuple(side.pos[word] for word in words) if side.pos else ()
    return Side(sentence, tuple(heads), tuple(side.links[word] for word in words), pos, guesser=side.guesser)


def carry_over(old_spans: Array, old_heads: Array, new_spans: Array) -> tuple[list[int], list[int]]:
    """For each new word, the old word that it stands for, and its head among the new words.

    A word that holds several old ones stands for the one nearest the root. Where several stand for one old word,
    the longest takes its place and the others hang on it.
    """
    heads = old_heads.tolist()
    depths = depths_of(heads)
    firsts = old_spans[:, 1].searchsorted(new_spans[:, 0], "right").clip(max=len(heads) - 1).tolist()
    ends = old_spans[:, 0].searchsorted(new_spans[:, 1]).tolist()
    held = [range(first, max(end, first + 1)) for first, end in zip(firsts, ends, strict=True)]
    stands_for = [min(words, key=depths.__getitem__) for words in held]

    heirs: dict[int, int] = {}
    for new in (new_spans[:, 0] - new_spans[:, 1]).argsort(kind="stable").tolist():
        heirs.setdefault(stands_for[new], new)
    holders = {old: heirs[stands_for[new]] for new, words in enumerate(held) for old in words} | heirs
    root = heirs[min(heirs, key=depths.__getitem__)]
    new_heads = [
        heirs[old] if heirs[old] != new else ROOT if new == root else holders.get(heads[old], root)
        for new, old in enumerate(stands_for)
    ]
    return stands_for, new_heads


def depths_of(heads: list[int]) -> list[int]:
    """How many arcs lie between each word and its root."""
    depths = {ROOT: -1}
    for word in range(len(heads)):
        path = [word]
        while path[-1] not in depths:
            path.append(heads[path[-1]])
        depths.update({below: depths[path[-1]] + steps for steps, below in enumerate(reversed(path))})
    return [depths[word] for word in range(len(heads))]
