"""Translation elements: SNODE pairs, which link words, and STREE pairs, which link phrases."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import xor

from sstc.model.intervals import IntervalSet, as_interval_set, shown
from sstc.model.tree import SSTC

UNLINKED = -1


@dataclass(frozen=True, slots=True, init=False)
class TranslationElement:
    """Source words and the target words that translate them: ``TranslationElement("1_2+5_6", "1_2")``."""

    source: IntervalSet
    target: IntervalSet

    def __init__(self, source: IntervalSet | str, target: IntervalSet | str) -> None:
        object.__setattr__(self, "source", as_interval_set(source))
        object.__setattr__(self, "target", as_interval_set(target))

    def __str__(self) -> str:
        return f"{shown(self.source)} ↔ {shown(self.target)}"


def links_of(
    snode_pairs: Iterable[TranslationElement], source_length: int, target_length: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """For each source word and each target word, the index of its SNODE pair; -1 if none links it to a word."""
    source_links, target_links = [UNLINKED] * source_length, [UNLINKED] * target_length
    for number, pair in enumerate(snode_pairs):
        if pair.source and pair.target:
            for word in pair.source:
                source_links[word] = number
            for word in pair.target:
                target_links[word] = number
    return tuple(source_links), tuple(target_links)


def snode_pairs_of(source_links: Sequence[int], target_links: Sequence[int]) -> tuple[TranslationElement, ...]:
    """One SNODE pair a link number, in their order. A number used on one side only gives a pair with an empty side."""
    masks: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0])
    for side, links in enumerate((source_links, target_links)):
        for word, link in enumerate(links):
            if link != UNLINKED:
                masks[link][side] |= 1 << word
    return tuple([TranslationElement(*map(IntervalSet.of_mask, masks[link])) for link in sorted(masks)])


def stree_pairs_of(
    source: SSTC, target: SSTC, snode_pairs: Iterable[TranslationElement]
) -> tuple[TranslationElement, ...]:
    """The whole strings, then every two subtrees that some SNODE pair joins and that no SNODE pair leaves."""
    signatures = LinkSignatures(snode_pairs, len(source.sentence), len(target.sentence))
    target_strees = defaultdict(list)
    for node in target.nodes():
        if signature := signatures.of_target(node.stree):
            target_strees[signature].append(node.stree)

    pairs = [TranslationElement(source.root.stree, target.root.stree)]
    for node in source.nodes():
        for stree in target_strees.get(signatures.of_source(node.stree), ()):
            pairs.append(TranslationElement(node.stree, stree))
    return tuple(dict.fromkeys(pairs))


class LinkSignatures:
    """Tells whether two phrases keep every SNODE pair whole, without a look at each pair.

    Each word of a pair gets a bit of its own, except one target word, which gets the bits of all the others. So the
    pair's bits cancel under XOR just when all of its words are taken, or none. The signature of a phrase is the XOR
    over its words. Two phrases split no pair just when their signatures are equal, and one with no link has 0.

        John  picks  it    up          John  mengangkat  nya
        0001  0010   1000  0100        0001  0110        1000
    """

    def __init__(self, snode_pairs: Iterable[TranslationElement], source_length: int, target_length: int) -> None:
        source_bits, target_bits = [0] * source_length, [0] * target_length
        bit = 1
        for pair in snode_pairs:
            if pair.source and pair.target:
                first_bit = bit
                *target_words, last_word = pair.target
                for bits, words in ((source_bits, pair.source), (target_bits, target_words)):
                    for word in words:
                        bits[word] = bit
                        bit <<= 1
                target_bits[last_word] = bit - first_bit
        self._source_prefixes = list(accumulate(source_bits, xor, initial=0))
        self._target_prefixes = list(accumulate(target_bits, xor, initial=0))

    def of_source(self, words: IntervalSet) -> int:
        return _signature(self._source_prefixes, words)

    def of_target(self, words: IntervalSet) -> int:
        return _signature(self._target_prefixes, words)


def _signature(prefixes: list[int], words: IntervalSet) -> int:
    signature = 0
    for start, end in words.intervals:
        signature ^= prefixes[start] ^ prefixes[end]
    return signature
