"""Finding elements quickly in the examples that are stored as one head and one link a word, as nearly all are.

The elements are those of `Outline.to_pair`. A side of a SNODE pair is named by its link, and one of a STREE pair by its
top word.
"""

from typing import NamedTuple

import numpy as np

from sstc.bank.lookup.query import matches
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.model.elements import UNLINKED
from sstc.text.tokens import Sort

# `example` is a place among the candidates. Equal elements have one `hash`.
OCCURRENCE = record(example="i4", is_stree="?", source="i2", target="i2", hash="u8")
ARCS = record(head="i2", link="i2")  # Of a word, as they are stored.

_MULTIPLIER, _BREAK = np.uint64(0x9E3779B97F4A7C15), np.uint64(1)
_FITTING, _UNFITTING = 1, 2  # Bits, for the words of a subtree.
_INSIDE, _OUTSIDE = 1, 2  # Bits, for where the source words that a target word is linked to lie.


class Pattern(NamedTuple):
    """A query, in the numbers of one forest."""

    rows: Array  # For each string of the vocabulary, its row in
    fits: Array  # the places of the query that it fits, by its class. Row 0 fits none.
    length: int
    gaps: int


class Workspace(NamedTuple):
    """Each has room for the words of the longest side."""

    fits: Array
    members: Array
    below: Array  # By source word.
    places: Array  # By target word.


@kernel
def find_holders(keys: Array, examples: Array, fits_by_key: Array, length: int, holds: Array) -> None:
    """Mark the examples whose source may have a word for every place of the query."""
    for number in range(len(holds)):
        example, found = examples[number], 0
        for position in range(example.source, example.target - 1):
            found |= fits_by_key[keys[position]]
        holds[number] = example.live and found == (1 << length) - 1


@kernel
def find_elements(words: Array, arcs: Array, examples: Array, pattern: Pattern, work: Workspace, found: Array) -> int:
    """Returns how many there are, which may be more than `found` has room for."""
    count = 0
    for number in range(len(examples)):
        start, middle, end = examples[number].source, examples[number].target, examples[number].end
        source, target, first = arcs[start : middle - 1], arcs[middle:end], count
        for word in range(len(source)):
            work.fits[word] = pattern.fits[pattern.rows[_string_of(words[start + word])], words[start + word].pos]
        count = _list_snodes(source, pattern, work, found, count)
        count = _list_strees(source, target, pattern, work, found, count)
        for own in found[first:count]:
            own.example, own.hash = number, own.is_stree
            for side, offset, name in ((source, start, own.source), (target, middle, own.target)):
                members = work.members[: list_members(side, own.is_stree, name, work.members)]
                own.hash = _hash(words[offset:], members, own.hash)
    return count


@kernel
def hash_texts(words: Array, examples: Array, hashes: Array) -> None:
    """Examples of one kind with the same texts get one hash."""
    for number in range(len(examples)):
        hashed = np.uint64(examples[number].kind)
        for word in words[examples[number].source : examples[number].end]:
            hashed = (hashed ^ np.uint64(2 * word.spelling + word.spaced)) * _MULTIPLIER + _BREAK
        hashes[number] = hashed


@subkernel
def list_members(side: Array, is_stree: bool, name: int, members: Array) -> int:
    """Put the words of one side of an element in `members`. Returns how many they are."""
    count = 0
    for word in range(len(side)):
        if _is_under(side, word, name) if is_stree else side[word]["link"] == name:
            members[count], count = word, count + 1
    return count


@subkernel
def _list_snodes(source: Array, pattern: Pattern, work: Workspace, found: Array, count: int) -> int:
    for word in range(len(source)):
        link = source[word].link
        if link != UNLINKED and (work.fits[word] or pattern.gaps & 1):
            members = work.members[: list_members(source, False, link, work.members)]
            if members[0] == word and matches(members, work.fits, pattern.length, pattern.gaps):
                count = _put(found, count, False, link, link)
    return count


@subkernel
def _list_strees(source: Array, target: Array, pattern: Pattern, work: Workspace, found: Array, count: int) -> int:
    _note_fits_below(source, work.fits, work.below)
    for top in range(len(source)):
        may_match = work.below[top] & _FITTING if pattern.gaps else work.below[top] == _FITTING
        if not (may_match and _is_top(source, top)):
            continue
        members = work.members[: list_members(source, True, top, work.members)]
        if matches(members, work.fits, pattern.length, pattern.gaps):
            linked = _place_targets(source, target, top, work.places)
            for other in range(len(target)):
                is_whole = source[top].head < 0 and target[other].head < 0
                is_over = _is_under(target, linked, other) and _is_top(target, other)
                if is_whole or (is_over and _splits_no_pair(target, other, work.places)):
                    count = _put(found, count, True, top, other)
    return count


@subkernel
def _note_fits_below(source: Array, fits: Array, below: Array) -> None:
    below[: len(source)] = 0
    for word in range(len(source)):
        above, bit = word, _FITTING if fits[word] else _UNFITTING
        while above >= 0 and not below[above] & bit:
            below[above], above = below[above] | bit, source[above].head


@subkernel
def _place_targets(source: Array, target: Array, top: int, places: Array) -> int:
    """Returns a target word that is linked to one under `top`, or -1."""
    places[: len(target)], linked = 0, -1
    for word in range(len(source)):
        place = _INSIDE if _is_under(source, word, top) else _OUTSIDE
        for other in range(len(target) if source[word].link != UNLINKED else 0):
            if target[other].link == source[word].link:
                places[other], linked = places[other] | place, other if place == _INSIDE else linked
    return linked


@subkernel
def _splits_no_pair(target: Array, top: int, places: Array) -> bool:
    for word in range(len(target)):
        if places[word] and places[word] != (_INSIDE if _is_under(target, word, top) else _OUTSIDE):
            return False
    return True


@subkernel
def _is_top(side: Array, word: int) -> bool:
    """A word with its head's link belongs to its head's node."""
    head, link = side[word].head, side[word].link
    return bool(head < 0 or link == UNLINKED or link != side[head].link)


@subkernel
def _is_under(side: Array, word: int, top: int) -> bool:
    """It ends even on heads that damage has made a cycle."""
    for _ in range(len(side)):
        if word == top or word < 0:
            break
        word = int(side[word]["head"])
    return word == top


@subkernel
def _put(found: Array, count: int, is_stree: bool, source: int, target: int) -> int:
    if count < len(found):
        found[count].is_stree, found[count].source, found[count].target = is_stree, source, target
    return count + 1


@subkernel
def _hash(side: Array, members: Array, hashed: np.uint64) -> np.uint64:
    """Of the words, and of the gaps between them."""
    for place in range(len(members)):
        follows_gap = place > 0 and members[place - 1] + 1 < members[place]
        hashed = (hashed ^ np.uint64(2 * _string_of(side[members[place]]) + follows_gap)) * _MULTIPLIER + _BREAK
    return hashed * _MULTIPLIER + _BREAK


@subkernel
def _string_of(word: Record) -> int:
    """The key of a number or a placeholder stands for its whole class."""
    return int(word.spelling if word.sort == Sort.LITERAL else word.key)
