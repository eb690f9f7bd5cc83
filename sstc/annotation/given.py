"""Completing an annotation of which parts were given. What was given stays as it is."""

from dataclasses import replace

import numpy as np

from sstc.annotation.overlap import refit
from sstc.annotation.projection import projected
from sstc.errors import IllFormedError
from sstc.kernel import Array
from sstc.model import (
    SSTC,
    Annotation,
    Example,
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
from sstc.model.provenance import GIVEN, annotator_of, guesser_of, makers_of
from sstc.model.tree import sentence_of
from sstc.store.rows import Row

Elements = tuple[TranslationElement, ...]


def complete(given: Annotation, guess: Outline, language: str) -> SynchronousSSTC:
    """Take the missing parts from the annotator's own `guess`, which may divide the texts into other words."""
    source, target = _refit(guess.source, sentence_of(given.source)), _refit(guess.target, sentence_of(given.target))
    snode_pairs = given.snode_pairs
    if snode_pairs is None:
        guessed = snode_pairs_of(source.links, target.links)
        snode_pairs = tuple(pair for pair in guessed if _respects(pair, given.stree_pairs or ()))
    source_links, target_links = links_of(snode_pairs, len(source.heads), len(target.heads))

    source = replace(source, links=source_links)
    source_tree = given.source if isinstance(given.source, SSTC) else source.to_sstc()
    if isinstance(given.target, SSTC):
        target_tree = given.target
    else:
        known = Side.of(source_tree, source_links)
        known = replace(known, pos=known.pos or source.pos)
        target_tree = projected(known, target.sentence, target_links, language).to_sstc()

    if given.stree_pairs is None:
        stree_pairs = stree_pairs_of(source_tree, target_tree, snode_pairs)
        return SynchronousSSTC(source_tree, target_tree, snode_pairs, stree_pairs)
    try:
        return SynchronousSSTC(source_tree, target_tree, snode_pairs, given.stree_pairs)
    except IllFormedError:  # A given phrase is no subtree of a guessed tree.
        source_tree = source_tree if source_tree is given.source else _under_wordless_root(source_tree)
        target_tree = target_tree if target_tree is given.target else _under_wordless_root(target_tree)
        return SynchronousSSTC(source_tree, target_tree, snode_pairs, given.stree_pairs)


def row_of(example: Example, pair: SynchronousSSTC) -> Row:
    """Its annotator is the program that each tree names, or else whoever the example names who is no program."""
    named = (name if name and not guesser_of(name) else GIVEN for name in makers_of(example.annotator))
    source, target = (tree.guesser or name for tree, name in zip((pair.source, pair.target), named, strict=True))
    return Row.of_pair(example, annotator_of(source, target), pair)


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
    return SSTC(sstc.sentence, Node("", IntervalSet(), sstc.root.stree, [sstc.root])).noting(sstc.guesser, None)
