"""Words that have tags inside them, which the engine must see whole."""

import re
from collections.abc import Sequence
from itertools import groupby

from bkb.formats.messages.inline import Code, Piece, Shape, protected

# In a paragraph's outline, each code is one of these characters.
_OPEN, _CLOSE, _SUB, _SUP, _BREAK, _OTHER = "\1\2\3\4\5\6"
_BY_TAG = {("sub", Shape.OPEN): _SUB, ("sup", Shape.OPEN): _SUP, ("wbr", Shape.EMPTY): _BREAK}
_BY_SHAPE = {Shape.OPEN: _OPEN, Shape.CLOSE: _CLOSE}

_SCRIPT = rf"[^{_OPEN}-{_OTHER}\s]+{_CLOSE}"
_WORD_WITH_NOTE = rf"[A-Za-z][a-z]{{2,}}{_SUP}{_SCRIPT}(?!\w)"
_FORMULA = rf"(?!{_WORD_WITH_NOTE})\w++(?:[{_SUB}{_SUP}]{_SCRIPT}\w*|{_BREAK}\w+)+"
_SPLIT_WORD = rf"(?=\w++[{_OPEN}{_CLOSE}]++\w)[\w{_OPEN}]++[\w{_CLOSE}]*+(?!{_OPEN}+\w)"
_WORD = re.compile(rf"(?<!\w)(?:(?P<formula>{_FORMULA})|{_SPLIT_WORD})")


def with_whole_words(pieces: Sequence[Piece]) -> list[Piece]:
    """``H<sub>2</sub>O`` becomes one code, which stays as it is. ``<u>F</u>ile`` becomes ``<u>File</u>``."""
    if all(isinstance(piece, str) for piece in pieces):
        return list(pieces)
    items: list[Piece] = [item for piece in pieces for item in (piece if isinstance(piece, str) else [piece])]
    outline = "".join(map(_character_of, items))
    for word in reversed(list(_WORD.finditer(outline))):
        span = slice(*word.span())
        if word["formula"]:
            items[span] = [protected(items[span], ("word", word.start()), _as_reference)]
        elif _is_one_word(word[0]):
            items[span] = sorted(items[span], key=_place_in_word)
    runs = groupby(items, key=lambda item: isinstance(item, str))
    return [piece for is_text, run in runs for piece in (["".join(map(str, run))] if is_text else run)]


def _character_of(item: Piece) -> str:
    if isinstance(item, str):
        return " " if item <= _OTHER else item
    return _BY_TAG.get((item.name, item.shape)) or _BY_SHAPE.get(item.shape, _OTHER)


def _is_one_word(outline: str) -> bool:
    """Not a label and its badge, as in ``Inbox<span>4</span>``, which only a style sheet sets apart."""
    letters = outline.replace(_OPEN, "").replace(_CLOSE, "")
    return letters.isalpha() and (letters[1:].islower() or letters.isupper())


def _place_in_word(item: Piece) -> int:
    return {Shape.OPEN: -1, Shape.CLOSE: 1}[item.shape] if isinstance(item, Code) else 0


def _as_reference(character: str) -> str:
    return f"&#{ord(character)};" if character in "<&*_`[\\" else character
