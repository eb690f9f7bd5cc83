"""The target's tree and classes: those of the source, seen through the links."""

from collections.abc import Sequence

import numpy as np

from sstc.annotation.links import UNLINKED
from sstc.kernel import Array, kernel, record, subkernel
from sstc.model import Sentence, Side
from sstc.text.tags import Tag

ROOT = -1

_GROUP = record(top="i4", depth="i4", first="i4")


def projected(source: Side, target: Sentence, links: Sequence[int], language: str) -> Side:
    """The target side, with a head and a class for each word. `language` is the target's base language."""
    all_links = np.array([*source.links, UNLINKED, *links, UNLINKED], np.int16)
    heads = np.array([*source.heads, *[ROOT] * (len(links) + 2)], np.int16)
    starts = np.array([0, len(source.links) + 1, len(all_links)], np.int32)
    project(starts, np.full(len(all_links), Tag.NOUN, np.uint8), all_links, heads)
    classes = dict(zip(source.links, source.pos, strict=False)) | {UNLINKED: "X"}
    pos = tuple(classes.get(link) or "X" for link in links)
    return Side(target, tuple(heads[starts[1] : -1].tolist()), tuple(links), pos)


def project(starts: Array, tags: Array, links: Array, heads: Array) -> None:
    """Fill in the head of each target word from those of the source."""
    _project_all(starts, np.ascontiguousarray(tags), links, heads, np.zeros(int(links.max(initial=0)) + 1, _GROUP))


@kernel
def _project_all(starts: Array, tags: Array, links: Array, heads: Array, groups: Array) -> None:
    for pair in range(0, len(starts) - 1, 2):
        start, middle, end = starts[pair], starts[pair + 1], starts[pair + 2] - 1
        _find_tops(heads[start : middle - 1], links[start : middle - 1], links[middle:end], groups)
        root = _hang_linked(heads[start:middle], links[start:middle], heads[middle:end], links[middle:end], groups)
        _hang_unlinked(heads[middle:end], links[middle:end], tags[middle:end], root)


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
