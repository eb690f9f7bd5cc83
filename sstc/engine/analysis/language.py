"""Noticing a sentence that is not in the bank's source language, and so is better left as it is."""

from sstc.kernel import Array, subkernel
from sstc.text.case import Case
from sstc.text.tokens import Sort

# Whose a word is. One that the bank has on both sides alike is SHARED.
SHARED, OF_SOURCE, OF_TARGET, OF_NEITHER = range(4)

_STRAY = 1 / 10_000  # Of the examples. Any large bank has a few foreign words among its sources.


def side_of(in_sources: int, in_targets: int, examples: int, is_listed: bool) -> int:
    """By how often each side of so many examples has a word, and whether the source language's own lists have it."""
    if in_targets > 20 * in_sources and not (is_listed and in_targets < _STRAY * examples):
        return OF_TARGET
    if in_sources >= 3 * in_targets and (is_listed or in_sources > _STRAY * examples):
        return OF_SOURCE
    return SHARED if in_sources or is_listed else OF_NEITHER


@subkernel
def is_foreign(tokens: Array, notes: Array) -> bool:
    """Words with a capital of their own may be names, and count against a sentence only if nothing speaks for it."""
    words = own = target = plain_target = strange = 0
    for word in range(len(tokens)):
        if tokens[word].sort == Sort.WORD:
            side, is_plain = notes[word].side, tokens[word].case == Case.LOWER
            words, own, target = words + 1, own + (side == OF_SOURCE), target + (side == OF_TARGET)
            plain_target += is_plain and side == OF_TARGET
            strange += is_plain and side == OF_NEITHER
    if not own:
        return (target > 0 and words > 1) or (strange > 1 and words > 2)
    return (plain_target > 0 and plain_target + strange > 3 * own + 1) or strange > 3 * own + 3
