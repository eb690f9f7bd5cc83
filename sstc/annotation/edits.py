"""What the difference between a draft and its correction says about the correction's links."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from sstc.kernel import Array
from sstc.text.tokens import Sort, Token


class DraftWord(NamedTuple):
    """A word of the engine's translation, and the source words that it stood for, all by their keys."""

    key: str
    sources: frozenset[str]


class Edit(NamedTuple):
    old: Sequence[DraftWord]
    new: range  # Among the corrected words.


def edits_of(draft: Sequence[DraftWord], corrected: Sequence[str]) -> list[Edit]:
    steps = SequenceMatcher(None, [word.key for word in draft], corrected).get_opcodes()
    return [Edit(draft[start:end], range(low, high)) for step, start, end, low, high in steps if step != "equal"]


def inherited_links(draft: Sequence[DraftWord], source: Sequence[Token], target: Sequence[Token]) -> Array:
    """A matrix of source by target words, in which a new word stands for what the word that it replaced did.

    Several words that replace as many do so in order. Otherwise they tell something only if those stood for one thing.
    """
    places = [place for place, token in enumerate(target) if token.sort <= Sort.CHARACTER]
    corrected, drafted = [target[place].key for place in places], {word.key for word in draft}
    matrix = np.zeros((len(source), len(target)), np.bool_)
    for old, new in edits_of(draft, corrected):
        gone = [word.sources for word in old if word.sources and word.key not in corrected]
        fresh = [places[word] for word in new if corrected[word] not in drafted]
        heirs = gone if len(gone) == len(fresh) else gone[:1] * len(fresh) if len(set(gone)) == 1 else []
        for place, sources in zip(fresh, heirs, strict=False):
            matrix[:, place] = [token.key in sources for token in source]
    return matrix
