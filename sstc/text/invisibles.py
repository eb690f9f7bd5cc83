"""Carrying the invisible characters between the words of a sentence over to its translation.

The controls that open and close an isolate or an embedding are those of the Unicode Bidirectional Algorithm (UAX #9).
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from sstc.model.sentence import INVISIBLE
from sstc.text.case import fold
from sstc.text.normalisation import IGNORABLE
from sstc.text.tokens import Sort, Token, spell

_OPENERS = "\u202a\u202b\u202d\u202e\u2066\u2067\u2068"
_CLOSERS = "\u202c\u2069"
_CONTROLS = _OPENERS + _CLOSERS
_NO_CONTROLS = dict.fromkeys(map(ord, _CONTROLS))
_LEAD = regex.compile(rf"(?r)[{INVISIBLE}]*\Z")


class _Mark(NamedTuple):
    """An invisible character, in the gap before a token or inside that token. Marks sort in the order of the text."""

    token: int
    inside: bool
    offset: int
    character: str


class _Pair(NamedTuple):
    """The controls at the ends of an isolate or an embedding. None stands for one that is not in the sentence."""

    opener: _Mark | None
    closer: _Mark | None

    def held(self, length: int) -> range:
        """The tokens between them, in a sentence of so many."""
        opener, closer = self
        return range(opener.token if opener else 0, closer.token + closer.inside if closer else length)


class _Slot(NamedTuple):
    """A place in a translation: before a word or after it."""

    word: int
    after: bool


def with_own_edges(sentence: list[Token]) -> tuple[list[Token], str]:
    """A sentence without the invisible characters at its ends, and those that it still has before its first word.

    It keeps an isolate or an embedding that reaches from one of its ends to somewhere inside it.
    """
    first, last = sentence[0], sentence[-1]
    if first.space.isascii() and not last.trail:
        return sentence, ""
    lead = _lead_of(first)
    start, end = len(lead), 0
    for opener, closer in _pairs(_marks(sentence)):
        if opener and closer and _is_between(closer, sentence) and opener[:2] == (0, False):
            start = min(start, opener.offset)
        if opener and closer and _is_between(opener, sentence) and closer.token == len(sentence):
            end = max(end, closer.offset + 1)
    sentence = [first._replace(space=first.blank + lead[start:]), *sentence[1:]]
    return [*sentence[:-1], sentence[-1]._replace(trail=last.trail[:end])], lead[start:]


def trimmed(sentence: Sequence[Token]) -> list[Token]:
    """A sentence without the space before it."""
    return [sentence[0]._replace(space=_lead_of(sentence[0])), *sentence[1:]]


def without_marks_of(source: str, target: str) -> str:
    """A target without the invisible characters that its source has too. The controls go together, as they pair up."""
    shared = set(IGNORABLE.findall(source))
    shared.update(() if shared.isdisjoint(_CONTROLS) else _CONTROLS)
    return IGNORABLE.sub(lambda found: "" if found[0] in shared else found[0], target)


def with_marks(
    tokens: Sequence[Token], places: Sequence[list[int]], spaces: list[str], texts: list[str]
) -> tuple[list[str], list[str]]:
    """A translation's words and the spaces around them, with the source's marks. `places` has each token's words.

    An isolate or an embedding goes around the translation of what it held. Any other mark stays at its line break, or
    goes with a copied word that it touches, or else is dropped with the word that it was about.
    """
    marks = _marks(tokens)
    pairs = list(_pairs(marks))
    copies = [[word for word in own if _is_copy(texts[word], token)] for token, own in zip(tokens, places, strict=True)]
    words = [copied or own for copied, own in zip(copies, places, strict=True)]
    texts = _without_far_controls(texts, pairs, copies)
    placed = [each for pair in pairs for each in _around(pair, words, copies)]
    afters, befores = [""] * len(spaces), [""] * len(spaces)
    for mark, (word, after) in sorted([*placed, *_beside(marks, tokens, copies, spaces)]):
        if not (mark.inside and any(mark.character in texts[copy] for copy in copies[mark.token])):
            (afters if after else befores)[word + after] += mark.character
    return list(map("".join, zip(afters, spaces, befores, strict=True))), texts


def has_marks(tokens: Sequence[Token]) -> bool:
    text = spell(tokens) + tokens[-1].trail
    return not text.isascii() and bool(IGNORABLE.search(text))


def _marks(tokens: Sequence[Token]) -> list[_Mark]:
    stretches = [
        *((number, False, gap) for number, gap in enumerate(_gaps(tokens))),
        *((number, True, token.text) for number, token in enumerate(tokens)),
    ]
    return sorted(
        _Mark(number, inside, found.start(), found[0])
        for number, inside, text in stretches
        for found in IGNORABLE.finditer(text)
    )


def _gaps(tokens: Sequence[Token]) -> list[str]:
    return [_lead_of(tokens[0]), *(token.space for token in tokens[1:]), tokens[-1].trail]


def _lead_of(token: Token) -> str:
    found = _LEAD.match(token.space)
    return found[0] if found else ""


def _is_between(mark: _Mark, tokens: Sequence[Token]) -> bool:
    return mark.inside or 0 < mark.token < len(tokens)


def _is_copy(word: str, token: Token) -> bool:
    return fold(word).rstrip("-") == fold(token.text).rstrip("-")  # Part of a compound may lose its hyphen.


def _pairs(marks: list[_Mark]) -> Iterator[_Pair]:
    opened = []
    for mark in marks:
        if mark.character in _OPENERS:
            opened.append(mark)
        elif mark.character in _CLOSERS:
            yield _Pair(opened.pop() if opened else None, mark)
    yield from (_Pair(opener, None) for opener in opened)


def _without_far_controls(texts: list[str], pairs: list[_Pair], copies: list[list[int]]) -> list[str]:
    """A copied word gives up its controls if one has its partner at another word, since the two may change places."""
    far = (mark for pair in pairs if len(pair.held(len(copies))) > 1 for mark in pair if mark and mark.inside)
    words = {word for mark in far for word in copies[mark.token]}
    return [text.translate(_NO_CONTROLS) if word in words else text for word, text in enumerate(texts)]


def _around(pair: _Pair, words: list[list[int]], copies: list[list[int]]) -> Iterator[tuple[_Mark, _Slot]]:
    """A control without a partner is always kept, since its partner may be in another sentence."""
    held, whole = pair.held(len(words)), all(pair)
    if whole and len(held) == 1 and copies[held[0]]:
        stretches = [(word, word) for word in copies[held[0]]]
    elif inner := [word for token in held for word in words[token]]:
        stretches = [(min(inner), max(inner))]
    else:
        stretches = [] if whole else [(-1, -1)]  # After the last word for an opener, and before the first for a closer.
    for first, last in stretches:
        if pair.opener:
            yield pair.opener, _Slot(first, after=False)
        if pair.closer:
            yield pair.closer, _Slot(last, after=True)


def _beside(
    marks: list[_Mark], tokens: Sequence[Token], copies: list[list[int]], spaces: list[str]
) -> Iterator[tuple[_Mark, _Slot]]:
    """The places of the marks that open and close nothing."""
    gaps = _gaps(tokens)
    breaks = dict(zip(_line_breaks(gaps), _line_breaks(spaces), strict=False))
    copies = [[] if token.sort is Sort.MARK else own for token, own in zip(tokens, copies, strict=True)]
    for mark in marks:
        if mark.inside or mark.character in _CONTROLS:
            continue
        left, right = gaps[mark.token][: mark.offset], gaps[mark.token][mark.offset :]
        if mark.token in breaks:
            yield mark, _Slot(breaks[mark.token], False) if "\n" in left else _Slot(breaks[mark.token] - 1, True)
        elif mark.token and copies[mark.token - 1] and not IGNORABLE.sub("", left):
            yield mark, _Slot(copies[mark.token - 1][0], after=True)
        elif mark.token < len(tokens) and copies[mark.token] and not IGNORABLE.sub("", right):
            yield mark, _Slot(copies[mark.token][0], after=False)


def _line_breaks(gaps: list[str]) -> list[int]:
    return [number for number, gap in enumerate(gaps) if "\n" in gap]
