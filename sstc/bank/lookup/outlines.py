"""Finding elements quickly in the examples that are stored as one head and one link a word, as nearly all are.

The elements are those of `Outline.to_pair`. They are read from the stored links, since the forest adds to those.
A set of words is an integer with a bit for each.
"""

from typing import NamedTuple

import numpy as np

from sstc.bank.lookup.query import matches
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.model.elements import UNLINKED
from sstc.text.tokens import Sort

LONGEST = 62  # Words of a side.

# `example` is a place among the candidates. Equal elements have one `hash`.
OCCURRENCE = record(example="i8", is_stree="?", source="i8", target="i8", hash="u8")

# An example's stored words lie from `stored` on, and its words in the forest from `source` and `target` on.
# Examples of one kind with the same texts have one `hash`.
CANDIDATE = record(stored="i8", source="i8", source_length="i8", target="i8", target_length="i8", hash="u8")

_MULTIPLIER, _BREAK = np.uint64(0x9E3779B97F4A7C15), np.uint64(1)


class Pattern(NamedTuple):
    """A query, in the numbers of one forest."""

    rows: Array  # For each string of the vocabulary, its row in
    fits: Array  # the places of the query that it fits, by its class. Row 0 fits none.
    length: int
    gaps: int


class Workspace(NamedTuple):
    """Each has a set for each word of the example in hand."""

    fits: Array
    partners: Array  # The source words with the word's link,
    translations: Array  # and the target words.
    source_strees: Array  # Empty for a word that belongs to its head's node.
    target_strees: Array


@kernel
def find_holders(keys: Array, examples: Array, fits_by_key: Array, length: int, holds: Array) -> None:
    """Mark the examples whose source may have a word for every place of the query."""
    for number in range(len(holds)):
        example, found = examples[number], 0
        for position in range(example.source, example.target - 1):
            found |= fits_by_key[keys[position]]
        holds[number] = example.live and found == (1 << length) - 1


@kernel
def find_elements(
    words: Array, stored: Array, candidates: Array, pattern: Pattern, work: Workspace, found: Array
) -> int:
    """Returns how many there are, which may be more than `found` has room for."""
    count = 0
    for number in range(len(candidates)):
        own = candidates[number]
        source = words[own.source : own.source + own.source_length]
        target = words[own.target : own.target + own.target_length]
        middle, end = own.stored + len(source), own.stored + len(source) + len(target)
        for word in range(len(source)):
            work.fits[word] = pattern.fits[pattern.rows[_string_of(source[word])], source[word].pos]
        first, count = (
            count,
            _list_elements(stored[own.stored : middle], stored[middle:end], pattern, work, found, count),
        )
        for element in found[first:count]:
            element.example = number
            element.hash = _hash(target, element.target, _hash(source, element.source, np.uint64(element.is_stree)))
        for word in words[own.source : own.target + len(target)]:
            own.hash = (own.hash ^ np.uint64(2 * word.spelling + word.spaced)) * _MULTIPLIER + _BREAK
    return count


@subkernel
def _list_elements(source: Array, target: Array, pattern: Pattern, work: Workspace, found: Array, count: int) -> int:
    linked_targets = 0
    for word in range(len(source)):
        partners, translation = _with_link(source, source[word].link), _with_link(target, source[word].link)
        work.partners[word], work.translations[word] = partners if translation else 0, translation
        linked_targets |= translation
        if partners & -partners == 1 << word and matches(partners, work.fits, pattern.length, pattern.gaps):
            count = _put(found, count, False, partners, translation)

    whole_source, whole_target = (1 << len(source)) - 1, (1 << len(target)) - 1
    if matches(whole_source, work.fits, pattern.length, pattern.gaps):
        count = _put(found, count, True, whole_source, whole_target)
    _find_strees(source, work.source_strees)
    for stree in work.source_strees[: len(source)]:
        if not (stree and matches(stree, work.fits, pattern.length, pattern.gaps)):
            continue
        partners = translation = 0
        for word in range(len(source)):
            if stree >> word & 1:
                partners, translation = partners | work.partners[word], translation | work.translations[word]
        if translation and not partners & ~stree:
            _find_strees(target, work.target_strees)
            for other in work.target_strees[: len(target)]:
                if other & linked_targets == translation and (stree != whole_source or other != whole_target):
                    count = _put(found, count, True, stree, other)
    return count


@subkernel
def _with_link(side: Array, link: int) -> int:
    words = 0
    for word in range(len(side) if link != UNLINKED else 0):
        words |= int(side[word].link == link) << word
    return words


@subkernel
def _find_strees(side: Array, strees: Array) -> None:
    """It ends even on heads that damage has made no tree."""
    strees[: len(side)] = 0
    for word in range(len(side)):
        above = word
        for _ in range(len(side)):
            head, link = side[above].head, side[above].link
            has_head = 0 <= head < len(side)
            if not (has_head and link != UNLINKED and link == side[head].link):
                strees[above] |= 1 << word
            if not has_head:
                break
            above = head


@subkernel
def _put(found: Array, count: int, is_stree: bool, source: int, target: int) -> int:
    if count < len(found):
        found[count].is_stree, found[count].source, found[count].target = is_stree, source, target
    return count + 1


@subkernel
def _hash(side: Array, words: int, hashed: np.uint64) -> np.uint64:
    """Of the words, and of where a stretch of them ends."""
    for word in range(len(side)):
        if words >> word & 1:
            ends = not words >> (word + 1) & 1
            hashed = (hashed ^ np.uint64(2 * _string_of(side[word]) + ends)) * _MULTIPLIER + _BREAK
    return hashed * _MULTIPLIER + _BREAK


@subkernel
def _string_of(word: Record) -> int:
    """The key of a number or a placeholder stands for its whole class."""
    return int(word.spelling if word.sort == Sort.LITERAL else word.key)
