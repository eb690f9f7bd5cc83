"""Completing an annotation of which parts were given. What was given stays as it is."""

import numpy as np

from sstc.annotation import trees
from sstc.annotation.links import UNLINKED
from sstc.annotation.overlap import refit
from sstc.errors import IllFormedError
from sstc.kernel import Array
from sstc.model import (
    SSTC,
    Annotation,
    IntervalSet,
    Node,
    Outline,
    Sentence,
    Side,
    SynchronousSSTC,
    TranslationElement,
    heads_of,
    links_of,
    snode_pairs_of,
    stree_pairs_of,
)
from sstc.model.tree import sentence_of
from sstc.text.tags import Tag

Elements = tuple[TranslationElement, ...]


def complete(given: Annotation, guess: Outline) -> SynchronousSSTC:
    """Take the missing parts from the annotator's own `guess`, which may divide the texts into other words."""
    source, target = _refit(guess.source, sentence_of(given.source)), _refit(guess.target, sentence_of(given.target))
    snode_pairs = given.snode_pairs
    if snode_pairs is None:
        guessed = snode_pairs_of(source.links, target.links)
        snode_pairs = tuple(pair for pair in guessed if _respects(pair, given.stree_pairs or ()))
    source_links, target_links = links_of(snode_pairs, len(source.heads), len(target.heads))

    if isinstance(given.source, SSTC):
        source_tree = given.source
    else:
        source_tree = Side(source.sentence, source.heads, source_links, source.pos).to_sstc()
    if isinstance(given.target, SSTC):
        target_tree = given.target
    else:
        heads = projected_heads(heads_of(source_tree), source_links, target_links)
        target_tree = Side(target.sentence, heads, target_links).to_sstc()

    if given.stree_pairs is None:
        stree_pairs = stree_pairs_of(source_tree, target_tree, snode_pairs)
        return SynchronousSSTC(source_tree, target_tree, snode_pairs, stree_pairs)
    try:
        return SynchronousSSTC(source_tree, target_tree, snode_pairs, given.stree_pairs)
    except IllFormedError:  # A given phrase is no subtree of a guessed tree.
        source_tree = source_tree if source_tree is given.source else _under_wordless_root(source_tree)
        target_tree = target_tree if target_tree is given.target else _under_wordless_root(target_tree)
        return SynchronousSSTC(source_tree, target_tree, snode_pairs, given.stree_pairs)


def projected_heads(
    source_heads: tuple[int, ...], source_links: tuple[int, ...], target_links: tuple[int, ...]
) -> tuple[int, ...]:
    """The target tree that a source tree casts through the links."""
    links = np.array([*source_links, UNLINKED, *target_links, UNLINKED], np.int16)
    heads = np.array([*source_heads, *[trees.ROOT] * (len(target_links) + 2)], np.int16)
    starts = np.array([0, len(source_links) + 1, len(links)], np.int32)
    trees.project(starts, np.full(len(links), Tag.NOUN, np.uint8), links, heads)
    return tuple(heads[starts[1] : -1].tolist())


def _refit(side: Side, sentence: Sentence) -> Side:
    return refit(side, sentence, _spans(side.sentence), _spans(sentence))


def _spans(sentence: Sentence) -> Array:
    return np.array(sentence.spans)


def _respects(link: TranslationElement, phrases: Elements) -> bool:
    return bool(link.source and link.target) and all(
        (link.source <= phrase.source and link.target <= phrase.target)
        or (link.source.isdisjoint(phrase.source) and link.target.isdisjoint(phrase.target))
        for phrase in phrases
    )


def _under_wordless_root(sstc: SSTC) -> SSTC:
    """Any words at all are an incomplete subtree of a root that has none of its own."""
    return SSTC(sstc.sentence, Node("", IntervalSet(), sstc.root.stree, [sstc.root]))
