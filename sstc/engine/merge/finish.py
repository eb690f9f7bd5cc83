"""Spelling out the target words of a derivation, each in its letter case and after its space."""

from collections.abc import Sequence

from sstc.engine.merge.spacing import NO_SPACE, ONE_SPACE, sort_of, space_between
from sstc.engine.transfer.grammar import COPY
from sstc.forest.arrays import CORRECTION, TERM, Forest
from sstc.forest.capitals import is_muted
from sstc.kernel import Array, Record, subkernel
from sstc.languages.forms import inflector_of, respeller_of
from sstc.text.case import Case, capitalise, fold
from sstc.text.invisibles import has_marks, with_marks
from sstc.text.normalisation import HYPHENS
from sstc.text.tags import Tag
from sstc.text.tokens import Sort, Token

AS_SPELT = -1  # In place of a case.
FROM_INPUT = -1  # In place of a spelling: that of the anchor.
_UPPER = Case.UPPER.value

FINISHED = ["anchor", "linked", "written", "spelling", "form", "case", "space"]  # Of an `OUTPUT_WORD`.
Finished = tuple[int, bool, int, int, int, int, int]


def spell_out(
    tokens: Sequence[Token], words: list[Finished], strings: list[str], language: str
) -> tuple[list[str], list[str]]:
    """The spaces around the finished words, and their texts."""
    spaces, texts = [], []
    for number, (anchor, _, written, spelling, form, case, space) in enumerate(words, 1):
        text = tokens[anchor].text if written == FROM_INPUT else strings[written]
        if spelling != written:  # A key has lost the word's own apostrophes and the like, which are wanted.
            text = text.lower() if not text.isascii() and fold(text) == strings[spelling] else strings[spelling]
        if form:
            text = inflector_of(language)(text)[form][0]
        if text[-1] in HYPHENS and tokens[anchor].sort is Sort.WORD and _space_before(words, number) != anchor + 1:
            text = text[:-1] or text  # Part of a compound, whose next part has gone elsewhere.
        if text[-1] == "\u200b" and written != FROM_INPUT and _space_before(words, number) != NO_SPACE:
            text = text[:-1] or text  # It parted two words in its example.
        texts.append(text if case == AS_SPELT else text.upper() if case == _UPPER else capitalise(text))
        spaces.append(" " if space == ONE_SPACE else "" if space == NO_SPACE else tokens[space].blank)
    spaces.append("")
    if respell := respeller_of(language):
        respell(spaces, texts, [written == FROM_INPUT for _, _, written, *_ in words])
    return with_marks(tokens, _places(tokens, words), spaces, texts) if has_marks(tokens) else (spaces, texts)


def _space_before(words: list[Finished], number: int) -> int:
    return words[number][-1] if number < len(words) else ONE_SPACE


def _places(tokens: Sequence[Token], words: list[Finished]) -> list[list[int]]:
    """The target words that translate each token."""
    places: list[list[int]] = [[] for _ in tokens]
    for place, (anchor, linked, *_) in enumerate(words):
        if linked:
            places[anchor].append(place)
    return places


@subkernel
def finish(forest: Forest, sentence: Array, words: Array, whole_case: int) -> None:
    """Decide each word's spelling, case and space. `whole_case` is that of the sentence as a whole."""
    opening = whole_case == Case.TITLE  # Whether the next word starts a sentence, and so takes a capital.
    for number in range(len(words)):
        word, token = words[number], sentence[words[number].anchor]
        word.written = FROM_INPUT if word.copied else forest.words[word.position].spelling
        word.spelling, word.case = word.written, AS_SPELT
        if sort_of(forest.words, sentence, word) == Sort.WORD:
            if word.copied:
                _respell_copy(forest, token, word)
            elif word.guessed:
                word.written = word.spelling = forest.words[word.position].key if word.form else word.guessed
                word.case = AS_SPELT if token.case == Case.LOWER or word.clitic else token.case
            else:
                _respell_translation(forest, token, word)
            if whole_case == Case.UPPER or (opening and word.case == AS_SPELT):
                word.case = whole_case
        if (token.tag if word.copied else forest.words[word.position].tag) != Tag.PUNCT:
            opening = False
        elif word.linked and word.anchor + 1 < len(sentence):
            is_first_tag = word.anchor == 0 and token.sort == Sort.LITERAL  # It may have moved from the start.
            opening |= token.tag == Tag.PUNCT and sentence[word.anchor + 1].initial and not is_first_tag
        word.space = space_between(forest.words, sentence, words[number - 1], word) if number else NO_SPACE


@subkernel
def _respell_copy(forest: Forest, token: Record, word: Record) -> None:
    """A word that both languages share loses a capital that it owed only to its place, or to being a German noun."""
    if word.example == COPY or token.case != Case.LOWER or _usual(forest.lexicon, token.key) != token.key:
        return
    example, target = forest.examples[word.example], forest.words[word.position]
    insisted_on = example.kind == CORRECTION and target.case != Case.LOWER
    if token.initial or (is_muted(forest.words[example.source + target.twin]) and not insisted_on):
        word.spelling = token.key


@subkernel
def _respell_translation(forest: Forest, token: Record, word: Record) -> None:
    """Follow the input, but keep what the example and the bank agree on, such as the capital of `Inggeris`."""
    example, target = forest.examples[word.example], forest.words[word.position]
    source = forest.words[example.source + (target.low if word.linked else word.source)]
    usual = _usual(forest.lexicon, target.key)
    like_example = token.case == source.case and not target.initial
    undisputed = example.kind == CORRECTION or not usual
    if example.kind == TERM or (like_example and undisputed and not source.initial):
        return
    if token.case == Case.LOWER or not word.linked:
        agreed = like_example and usual == target.spelling
        word.spelling = usual if usual and (agreed or token.initial) else target.key
    elif not (like_example and target.case == token.case):
        word.spelling, word.case = target.key, token.case


@subkernel
def _usual(lexicon: Array, key: int) -> int:
    """A word's commonest spelling inside a target, or 0 if the folded examples have none."""
    return int(lexicon[key].usual if key < len(lexicon) else 0)
