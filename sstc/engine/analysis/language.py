"""Noticing a sentence that is not in the bank's source language, and so is better left as it is."""

from functools import cache

from sstc.kernel import Array, Record, subkernel
from sstc.languages.lists import word_lists
from sstc.text.case import Case
from sstc.text.tags import Tag
from sstc.text.tokens import Sort

# Whose a word is. One that the bank has on both sides alike is SHARED. A function word OF_ANOTHER language is listed.
SHARED, OF_SOURCE, OF_TARGET, OF_NEITHER, OF_ANOTHER = range(5)

_STRAY = 1 / 10_000  # Of the examples. Any large bank has a few foreign words among its sources.


def side_of(in_sources: int, in_targets: int, examples: int, is_listed: bool) -> int:
    """By how often each side of so many examples has a word, and whether the source language's own lists have it."""
    if in_targets > 20 * in_sources and not (is_listed and in_targets < _STRAY * examples):
        return OF_TARGET
    if in_sources >= 3 * in_targets and (is_listed or in_sources > _STRAY * examples):
        return OF_SOURCE
    return SHARED if in_sources or is_listed else OF_NEITHER


@cache
def foreign_words() -> frozenset[str]:
    """Those that show that a sentence is not English, whatever a large bank or its dictionary makes of them."""
    return frozenset(word for words in word_lists("english/foreign.toml").values() for word in words)


@subkernel
def is_foreign(tokens: Array, notes: Array) -> bool:
    """Words with a capital of their own may be names, and count against a sentence only if nothing speaks for it."""
    words = own = target = plain_target = strange = votes = 0
    for word in range(len(tokens)):
        if tokens[word].sort == Sort.WORD:
            side, is_plain = notes[word].side, tokens[word].case == Case.LOWER
            words, own, target = words + 1, own + (side == OF_SOURCE), target + (side == OF_TARGET)
            plain_target += is_plain and side == OF_TARGET
            strange += is_plain and side in (OF_NEITHER, OF_ANOTHER)
            votes += _vote_for_another(tokens[word], side, tokens[word + 1])
    if votes > 1:
        return True
    if not own:
        return (target > 0 and words > 1) or (strange > 1 and words > 2)
    return (plain_target > 0 and plain_target + strange > 3 * own + 1) or strange > 3 * own + 3


@subkernel
def _vote_for_another(token: Record, side: int, following: Record) -> int:
    """1 for a function word of another language, unless it is in a name ("Rio de Janeiro"); -1 for the source's."""
    if side == OF_ANOTHER:
        return int(token.case == Case.LOWER and following.case == Case.LOWER)
    return -int(side == OF_SOURCE and token.tag < Tag.NOUN and not token.initial)
