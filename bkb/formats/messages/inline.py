"""Inline codes, shown to the engine as tags and placeholders that it knows, and put back afterwards.

    Press <g id="7">Save</g> in <x id="8"/>        Press <1>Save</1> in {2}
"""  # fmt: skip

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from typing import NamedTuple

from sstc.checks.placeholders import PLACEHOLDER, TAG_KEYS
from sstc.text.tokens import tokenise


class Shape(Enum):
    OPEN = "<{}>"
    CLOSE = "</{}>"
    EMPTY = "<{}/>"  # Such as a line break or an image.
    WORD = "{{{}}}"  # Such as a name or a number: it moves as a noun does.


class Code(NamedTuple):
    shape: Shape
    key: Hashable  # The same at both ends of a pair, and in source and target.
    markup: str = ""  # As the file spells it.
    native: str = ""  # What it stands for, such as "<b>" or "%d". It is shown if the engine takes it for one code.
    name: str = ""  # What its file calls it, such as "START_LINK".


Piece = str | Code

_NAMED_END = re.compile(r"(START|CLOSE)_(\w+?)(?:_\d+)?")  # Angular numbers the openers that differ, and no closer.


def with_pairs(pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces, with each two lone codes that are the ends of one element made a pair, which keeps its words inside.

    The ends are told by names such as Angular's `START_LINK` and `CLOSE_LINK`, or by the tags that they stand for.
    """
    result, opened = list(pieces), list[tuple[str, int, Code]]()
    for place, code in enumerate(pieces):
        if isinstance(code, str) or code.shape in (Shape.OPEN, Shape.CLOSE):
            continue
        nesting, element = _end_of(code)
        if nesting > 0:
            opened.append((element, place, code))
        elif nesting < 0 and any(element == name for name, _, _ in opened):
            while opened[-1][0] != element:  # Such as <li>, which need not be closed.
                opened.pop()
            _, start, opener = opened.pop()
            result[start] = opener._replace(shape=Shape.OPEN)
            result[place] = code._replace(shape=Shape.CLOSE, key=opener.key)
    return result


def protected(pieces: Sequence[Piece], key: Hashable, escape: Callable[[str], str]) -> Code:
    """One code for a stretch that may not be translated, with the marks at its ends and any codes in it."""
    return Code(Shape.WORD, key, "".join(escape(piece) if isinstance(piece, str) else piece.markup for piece in pieces))


class Mask:
    """One text with codes, as `text` shows it to the engine."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._plain = "".join(piece for piece in pieces if isinstance(piece, str))
        self._codes = [piece for piece in pieces if isinstance(piece, Code)]
        taken = re.findall(r"[<{]/?([0-9]{1,3})\b", self._plain + "".join(code.native for code in self._codes))
        self._first_number = 1 + max(map(int, taken), default=0)
        self._numbers: dict[Hashable, int] = {}
        self._numbered = {code.key for code in self._codes if not self._can_show(code.native)}
        self.text = self.show(pieces)

    def show(self, pieces: Sequence[Piece]) -> str:
        """This text or its translation, with the same code under the same number."""
        return "".join([piece if isinstance(piece, str) else self._shown(piece) for piece in pieces])

    def restore(self, translation: str, escape: Callable[[str], str]) -> str | None:
        """The file's markup for a translation of `text`; None if it has lost, gained or tangled a code."""
        if not self._codes:
            return escape(translation)
        waiting: defaultdict[str, deque[Code]] = defaultdict(deque)
        for code in self._codes:
            waiting[self._shown(code)].append(code)
        parts = re.split(f"({'|'.join(map(re.escape, sorted(waiting, key=len, reverse=True)))})", translation)
        codes = [waiting[shown].popleft() for shown in parts[1::2] if waiting[shown]]
        if not len(codes) == len(parts) // 2 == len(self._codes):
            return None
        if _ends(codes) != _ends(self._codes) and not _well_nested(codes):
            return None
        parts[::2], parts[1::2] = map(escape, parts[::2]), [code.markup for code in codes]
        return "".join(parts)

    def _shown(self, code: Code) -> str:
        if code.key not in self._numbered and self._can_show(code.native):
            return code.native
        return code.shape.value.format(self._numbers.setdefault(code.key, self._first_number + len(self._numbers)))

    def _can_show(self, native: str) -> bool:
        if not native.isprintable() or native != native.strip() or native in self._plain:
            return False
        tokens = tokenise(native)
        return len(tokens) == 1 and tokens[0].key in (PLACEHOLDER, *TAG_KEYS)


def _end_of(code: Code) -> tuple[int, str]:
    """1 if a code opens an element, -1 if it closes one, and otherwise 0; and that element's name."""
    if named := _NAMED_END.fullmatch(code.name):
        return 1 if named[1] == "START" else -1, named[2]
    tokens = tokenise(code.native)
    if len(tokens) == 1 and tokens[0].key in TAG_KEYS and (name := re.search(r"[\w:-]+", code.native)):
        return tokens[0].nesting, name[0].lower()
    return 0, ""


def _ends(codes: list[Code]) -> list[Code]:
    return [code for code in codes if code.shape in (Shape.OPEN, Shape.CLOSE)]


def _well_nested(codes: list[Code]) -> bool:
    opened = []
    for code in _ends(codes):
        if code.shape is Shape.OPEN:
            opened.append(code.key)
        elif not opened or opened.pop() != code.key:
            return False
    return not opened
