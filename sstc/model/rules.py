"""The well-formedness rules between two SSTCs. Those within one SSTC are kept by `Node` and `SSTC` themselves.

A SNODE pair may name any words: those of several nodes, part of a node's, or words that have no node.
Each side of a STREE pair names a subtree, whole or incomplete: a node's SNODE and any more of that node's STREE.
"""

from collections.abc import Sequence

from sstc.errors import IllFormedError
from sstc.model.elements import LinkSignatures, TranslationElement
from sstc.model.intervals import IntervalSet
from sstc.model.sentence import Sentence
from sstc.model.tree import SSTC, sentence_of

Elements = Sequence[TranslationElement]


class IllFormedElementError(IllFormedError):
    """One translation element breaks a rule. `element` is that very object, so that a reader can give its line."""

    def __init__(self, message: str, element: TranslationElement | None = None) -> None:
        super().__init__(message)
        self.element = element


def check_elements(
    source: Sentence | SSTC, target: Sentence | SSTC, snode_pairs: Elements | None, stree_pairs: Elements | None
) -> None:
    """Raise IllFormedError at the first broken rule. A rule that needs a missing tree or missing pairs is skipped."""
    source_sentence, target_sentence = sentence_of(source), sentence_of(target)
    if snode_pairs is not None:
        _check_bounds("SNODE", snode_pairs, source_sentence, target_sentence)
        _check_words_are_linked_once(snode_pairs)
    if stree_pairs is not None:
        _check_bounds("STREE", stree_pairs, source_sentence, target_sentence)
        _check_phrases(stree_pairs, TranslationElement(source_sentence.whole, target_sentence.whole))
        for side, sstc in (("source", source), ("target", target)):
            if isinstance(sstc, SSTC):
                _check_subtrees(stree_pairs, side, sstc)
    if snode_pairs and stree_pairs:
        _check_links_are_kept_whole(snode_pairs, stree_pairs, len(source_sentence), len(target_sentence))


def _check_bounds(kind: str, pairs: Elements, source: Sentence, target: Sentence) -> None:
    for side, sentence in (("source", source), ("target", target)):
        length = len(sentence)
        for pair in pairs:
            if getattr(pair, side).end > length:
                raise IllFormedElementError(str(sentence.overrun(f"the {side} of the {kind} pair {pair}")), pair)


def _check_words_are_linked_once(snode_pairs: Elements) -> None:
    source_taken = target_taken = 0
    for pair in snode_pairs:
        if not (pair.source or pair.target):
            raise IllFormedElementError("a SNODE pair is empty on both sides. Give it words, or remove it.", pair)
        if source_taken & pair.source.mask or target_taken & pair.target.mask:
            earlier = next(other for other in snode_pairs if _touches(other, pair))
            raise IllFormedElementError(
                f"the SNODE pairs {earlier} and {pair} share a word. Join them into one pair, or remove one.", pair
            )
        source_taken |= pair.source.mask
        target_taken |= pair.target.mask


def _check_phrases(stree_pairs: Elements, whole: TranslationElement) -> None:
    if whole not in stree_pairs:
        raise IllFormedError(f"the whole strings are not a STREE pair. Add the pair {whole}.")
    for pair in stree_pairs:
        if not (pair.source and pair.target) and pair != whole:
            raise IllFormedElementError(
                f"the STREE pair {pair} has an empty side. Make it a SNODE pair, or remove it.", pair
            )


def _check_subtrees(stree_pairs: Elements, side: str, sstc: SSTC) -> None:
    nodes = sstc.nodes()
    whole_subtrees = {node.stree.mask for node in nodes}
    for pair in stree_pairs:
        words: IntervalSet = getattr(pair, side)
        if words.mask not in whole_subtrees and not any(node.snode <= words <= node.stree for node in nodes):
            raise IllFormedElementError(
                f'the {side} of the STREE pair {pair}, "{sstc.sentence.substring(words)}", is not a subtree. '
                "Name a node's STREE, or a part of it that keeps the node's SNODE.",
                pair,
            )


def _check_links_are_kept_whole(
    snode_pairs: Elements, stree_pairs: Elements, source_length: int, target_length: int
) -> None:
    signatures = LinkSignatures(snode_pairs, source_length, target_length)
    for phrase in stree_pairs:
        if signatures.of_source(phrase.source) != signatures.of_target(phrase.target):
            link = next(link for link in snode_pairs if _splits(phrase, link))
            raise IllFormedElementError(
                f"the SNODE pair {link} lies partly inside the STREE pair {phrase} and partly outside. "
                "Put it wholly inside on both sides, or remove one of the two.",
                phrase,
            )


def _touches(one: TranslationElement, other: TranslationElement) -> bool:
    return bool(one.source & other.source or one.target & other.target)


def _splits(phrase: TranslationElement, link: TranslationElement) -> bool:
    inside = link.source <= phrase.source and link.target <= phrase.target
    return bool(link.source and link.target) and _touches(phrase, link) and not inside
