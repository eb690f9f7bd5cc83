"""Whether a space goes between two `OUTPUT_WORD`s, and which."""

from sstc.forest.arrays import NONE
from sstc.kernel import Array, Record, subkernel
from sstc.text.tags import Tag
from sstc.text.tokens import Sort

NO_SPACE, ONE_SPACE = -2, -1  # In place of the input word whose space to take.


@subkernel
def space_between(words: Array, sentence: Array, left: Record, right: Record) -> int:
    """As in the input around what was copied from it, else as in the example, else by what the two are."""
    if right.clitic:
        return NO_SPACE
    if _is_as_in_input(words, sentence, left, right):
        return int(right.anchor)
    if left.position != NONE and right.position == left.position + 1 and right.piece == left.piece:
        return ONE_SPACE if words[right.position].spaced else NO_SPACE
    return NO_SPACE if _clings_to_next(words, sentence, left) or _clings_to_last(words, sentence, right) else ONE_SPACE


@subkernel
def sort_of(words: Array, sentence: Array, word: Record) -> int:
    return int(sentence[word.anchor].sort if word.copied else words[word.position].sort)


@subkernel
def _is_as_in_input(words: Array, sentence: Array, left: Record, right: Record) -> bool:
    """Neighbours in the input keep their space if both were copied, or if one was and they are not both words.

    A script without spaces, in the input or in the target, says nothing about the other's.
    """
    if not (left.linked and right.linked and right.anchor == left.anchor + 1):
        return False
    if left.position == right.position == NONE:  # No example has had a say.
        return True
    sorts = sort_of(words, sentence, left), sort_of(words, sentence, right)
    input_sorts = int(sentence[left.anchor].sort), int(sentence[right.anchor].sort)
    if Sort.CHARACTER.value in sorts or Sort.CHARACTER.value in input_sorts:
        return False
    return bool((left.copied and right.copied) or ((left.copied or right.copied) and max(sorts) >= Sort.MARK))


@subkernel
def _clings_to_last(words: Array, sentence: Array, word: Record) -> bool:
    """Whether a word takes no space before it, whatever stands there: a comma, a closing bracket or a clitic."""
    sort = sort_of(words, sentence, word)
    if sort == Sort.CHARACTER:
        return bool(word.position != NONE)
    if word.copied:
        token = sentence[word.anchor]
        return bool(token.tag == Tag.PUNCT and word.anchor > 0 and not token.spaced and token.nesting <= 0)
    if word.word == 0 or word.guessed or words[word.position].spaced:
        return False
    return bool(words[word.position - 1].sort == sort if sort == Sort.WORD else words[word.position].tag == Tag.PUNCT)


@subkernel
def _clings_to_next(words: Array, sentence: Array, word: Record) -> bool:
    """Whether a word takes no space after it: an opening bracket, or a mark that was written against a word."""
    sort = sort_of(words, sentence, word)
    if sort == Sort.CHARACTER:
        return bool(word.position != NONE)
    if not word.copied:
        own, after = words[word.position], words[word.position + 1]
        return bool(sort != Sort.WORD and own.tag == Tag.PUNCT and after.tag != Tag.PUNCT and not after.spaced)
    token, following = sentence[word.anchor], word.anchor + 1
    if token.tag != Tag.PUNCT:
        return False
    if following == len(sentence) or sentence[following].sort == Sort.CHARACTER:
        return bool(token.nesting > 0)
    return bool(not sentence[following].spaced and (token.nesting > 0 or sentence[following].tag != Tag.PUNCT))
