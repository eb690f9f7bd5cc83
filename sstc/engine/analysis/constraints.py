"""What no translation may split, reorder or drop, however well it would score."""

from sstc.kernel import Array, Record, subkernel
from sstc.text.case import Case
from sstc.text.corpus import BARRIER, HYPHEN, UNKNOWN
from sstc.text.tags import Tag
from sstc.text.tokens import Sort


@subkernel
def constrain(sentence: Array, places: Array) -> None:
    """Bind two unknown words with capitals, which may be one name; `20` and `x` in `20x`; and all of `64-bit`."""
    for word in range(len(sentence)):
        places[word + 1].depth, places[word + 1].bound = places[word].depth + sentence[word].nesting, False
    for word in range(1, len(sentence)):
        before, token, after = sentence[word - 1], sentence[word], sentence[min(word + 1, len(sentence) - 1)]
        capitals = (before.case != Case.LOWER or before.initial) and token.case != Case.LOWER
        alike = before.sort == token.sort and (token.sort == Sort.CHARACTER or capitals)
        name = alike and before.key == token.key == UNKNOWN
        two_words = before.sort == token.sort == Sort.WORD
        solid = not token.spaced and _is_solid(before) and _is_solid(token) and not two_words
        hyphen = token.key == HYPHEN and not (token.spaced or after.spaced) and _is_solid(before) and _is_solid(after)
        places[word].bound = places[word].bound or name or solid or hyphen
        places[word + 1].bound = hyphen
        places[word].needed = before.nesting > 0 > after.nesting


@subkernel
def _is_solid(token: Record) -> bool:
    """Whether a token that touches another makes one word with it."""
    is_part = token.tag != Tag.GENITIVE and token.key != BARRIER and token.nesting == 0
    return bool(is_part and token.sort in (Sort.WORD.value, Sort.LITERAL.value))


@subkernel
def is_balanced(places: Array, start: int, end: int) -> bool:
    """Whether a stretch closes every bracket, quote and tag that it opens, and no other, and splits no bound words."""
    for place in range(start + 1, end):
        if places[place].depth < places[start].depth:
            return False
    return bool(places[start].depth == places[end].depth and not (places[start].bound or places[end].bound))


@subkernel
def keep_order(left: Record, right: Record) -> bool:
    """Whether two tokens may never change places."""
    return bool((left.ordered and right.ordered) or left.key == BARRIER or right.key == BARRIER)


@subkernel
def stands_alone(sentence: Array, start: int, end: int) -> bool:
    """Whether a stretch opens a sentence or a pair of tags that has no other content word, and so needs a target.

    That guards a fragment with no target at all. `needed` guards one word inside a wider fragment.
    """
    if start and sentence[start - 1].nesting <= 0:
        return False
    while end < len(sentence) and sentence[end].tag < Tag.NOUN and sentence[end].nesting == 0:
        end += 1
    return bool(end == len(sentence) or sentence[end].nesting < 0)
