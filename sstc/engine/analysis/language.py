"""Noticing a sentence that is not in the bank's source language, and so is better left as it is."""

from sstc.kernel import Array, subkernel
from sstc.text.case import Case
from sstc.text.tokens import Sort

# Whose a word is. One that the bank has on both sides alike is SHARED.
SHARED, OF_SOURCE, OF_TARGET, OF_NEITHER = range(4)

_FEWEST_STRANGE = 4  # Words of neither language, for a sentence to be taken for a third one's.


def side_of(in_sources: float, in_targets: float) -> int:
    """By how often each side of the bank has a word."""
    if in_targets > 20 * in_sources:
        return OF_TARGET
    return OF_SOURCE if in_sources > 3 * in_targets else SHARED if in_sources else OF_NEITHER


@subkernel
def is_foreign(tokens: Array, notes: Array) -> bool:
    """Words with a capital of their own may be names, and have no say."""
    own = target = strange = 0
    for word in range(len(tokens)):
        if tokens[word].sort == Sort.WORD:
            side, is_plain = notes[word].side, tokens[word].case == Case.LOWER
            own += side == OF_SOURCE
            target, strange = target + (is_plain and side == OF_TARGET), strange + (is_plain and side == OF_NEITHER)
    return (target > 0 and target + strange > 3 * own + 1) or strange >= _FEWEST_STRANGE + 3 * own
