"""Giving the target words of a derivation their letter case and the spaces between them."""

from collections.abc import Sequence

from sstc.engine.chart import COPY, NONE
from sstc.forest.arrays import CORRECTION, TERM, Forest
from sstc.kernel import Array, Record, kernel, subkernel
from sstc.text.case import Case, capitalise
from sstc.text.tags import Tag
from sstc.text.tokens import Sort, Token

AS_SPELT = -1  # In place of a case.
FROM_INPUT = -1  # In place of a spelling: that of the anchor.
NO_SPACE, ONE_SPACE = -2, -1  # In place of the input word whose space to take.


def spell_out(tokens: Sequence[Token], words: Array, strings: list[str]) -> tuple[list[str], list[str]]:
    """The space before each finished word, and its text."""
    spaces, texts = [], []
    for number, (_, _, _, anchor, _, _, spelling, case, space) in enumerate(words.tolist(), 1):
        text = tokens[anchor].text if spelling == FROM_INPUT else strings[spelling]
        if text[-1] == "-" and tokens[anchor].sort is Sort.WORD and anchor + 1 not in words["space"][number:][:1]:
            text = text[:-1] or text  # Part of a compound, whose next part has gone elsewhere.
        texts.append(text if case == AS_SPELT else text.upper() if case == Case.UPPER else capitalise(text))
        spaces.append(" " if space == ONE_SPACE else "" if space == NO_SPACE else tokens[space].space)
    return spaces, texts


@kernel
def finish(forest: Forest, sentence: Array, pieces: Array, words: Array, whole_case: int) -> None:
    """Decide each word's spelling, case and space. `whole_case` is that of the sentence as a whole."""
    opening = whole_case == Case.TITLE
    for number in range(len(words)):
        word = words[number]
        word.spelling, word.case = FROM_INPUT if word.copied else forest.words[word.position].spelling, AS_SPELT
        if _sort(forest.words, sentence, word) == Sort.WORD:
            _restore_case(forest, sentence[word.anchor], pieces[word.piece], word)
            if whole_case == Case.UPPER or (opening and word.case == AS_SPELT):
                word.case = whole_case
        if (sentence[word.anchor].tag if word.copied else forest.words[word.position].tag) != Tag.PUNCT:
            opening = False
        elif word.linked and word.anchor + 1 < len(sentence):
            opening |= sentence[word.anchor + 1].initial and sentence[word.anchor].tag == Tag.PUNCT
        word.space = _space_between(forest.words, sentence, words[number - 1], word) if number else NO_SPACE


@subkernel
def _restore_case(forest: Forest, token: Record, piece: Record, word: Record) -> None:
    """Follow the input, but keep what the example and the bank agree on, such as the capital of `Inggeris`."""
    key = token.key if word.copied else forest.words[word.position].key
    usual = forest.lexicon[key].usual if key < len(forest.lexicon) else 0
    if word.copied:
        if token.initial and token.case == Case.LOWER and usual == key and piece.example != COPY:
            word.spelling = usual
        return
    example, target = forest.examples[piece.example], forest.words[word.position]
    model = forest.words[example.source + (target.low if word.linked else piece.source)]
    same_case = token.case == model.case and not target.initial
    if example.kind == TERM or (same_case and not model.initial and (example.kind == CORRECTION or not usual)):
        return
    if token.case == Case.LOWER or not word.linked:
        word.spelling = usual if usual and ((usual == target.spelling and same_case) or token.initial) else key
    elif not (same_case and target.case == token.case):
        word.spelling, word.case = key, token.case


@subkernel
def _sort(words: Array, sentence: Array, word: Record) -> int:
    return int(sentence[word.anchor].sort if word.copied else words[word.position].sort)


@subkernel
def _space_between(words: Array, sentence: Array, left: Record, right: Record) -> int:
    """As in the input around what was copied from it, else as in the example, else by what the two are."""
    sorts = _sort(words, sentence, left), _sort(words, sentence, right)
    in_order = left.linked and right.linked and right.anchor == left.anchor + 1
    if in_order and left.position == right.position == NONE:
        return int(right.anchor)
    if in_order and ((left.copied and right.copied) or (max(sorts) >= Sort.MARK and (left.copied or right.copied))):
        unspaced = Sort.CHARACTER.value
        if sorts[0] != unspaced != sorts[1] and sentence[left.anchor].sort != unspaced != sentence[right.anchor].sort:
            return int(right.anchor)
    if right.position == left.position + 1 and left.position != NONE and right.piece == left.piece:
        return ONE_SPACE if words[right.position].spaced else NO_SPACE
    return NO_SPACE if _clings(words, sentence, left, 1) or _clings(words, sentence, right, 0) else ONE_SPACE


@subkernel
def _clings(words: Array, sentence: Array, word: Record, side: int) -> bool:
    """Whether a word takes no space before it (side 0) or after it (side 1), whatever stands there."""
    sort = _sort(words, sentence, word)
    if sort == Sort.CHARACTER:
        return bool(word.position != NONE)
    if not word.copied:
        if sort == Sort.WORD:  # Only a clitic does.
            return bool(
                side == 0
                and word.word > 0
                and not words[word.position].spaced
                and words[word.position - 1].sort == sort
            )
        inside = word.word > 0 if side == 0 else words[word.position + 1].tag != Tag.PUNCT
        return bool(words[word.position].tag == Tag.PUNCT and inside and not words[word.position + side].spaced)
    token, after = sentence[word.anchor], word.anchor + side
    if token.tag != Tag.PUNCT:
        return False
    if side == 0:
        return bool(after > 0 and not token.spaced and token.nesting <= 0)
    if after == len(sentence) or sentence[after].sort == Sort.CHARACTER:
        return bool(token.nesting > 0)
    return bool(not sentence[after].spaced and (token.nesting > 0 or sentence[after].tag != Tag.PUNCT))
