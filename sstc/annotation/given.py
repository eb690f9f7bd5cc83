"""Completing an annotation of which parts were given. What was given stays as it is."""

import numpy as np

from sstc.annotation.overlap import refit
from sstc.annotation.projection import projected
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
    links_of,
    snode_pairs_of,
    stree_pairs_of,
)
from sstc.model.tree import sentence_of

Elements = tuple[TranslationElement, ...]


def complete(given: Annotation, guess: Outline, language: str) -> SynchronousSSTC:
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
        target_tree = projected(Side.of(source_tree, source_links), target.sentence, target_links, language).to_sstc()

    if given.stree_pairs is None:
        stree_pairs = stree_pairs_of(source_tree, target_tree, snode_pairs)
        return SynchronousSSTC(source_tree, target_tree, snode_pairs, stree_pairs)
    try:
        return SynchronousSSTC(source_tree, target_tree, snode_pairs, given.stree_pairs)
    except IllFormedError:  # A given phrase is no subtree of a guessed tree.
        source_tree = source_tree if source_tree is given.source else _under_wordless_root(source_tree)
        target_tree = target_tree if target_tree is given.target else _under_wordless_root(target_tree)
        return SynchronousSSTC(source_tree, target_tree, snode_pairs, given.stree_pairs)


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
