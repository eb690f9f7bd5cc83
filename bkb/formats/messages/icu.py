"""ICU messages, such as ``You have {n, plural, one {# file} other {# files}}``, taken apart into plain texts."""

import re
from collections.abc import Callable, Iterator

from bkb.formats.messages.inline import Code, Mask, Piece, Shape
from sstc.checks.placeholders import placeholders

MAX_DEPTH = 10

_CHOICE = re.compile(r"\{\s*([\w.]+)\s*,\s*(plural|selectordinal|select)\s*,(?:\s*offset:\s*\d+)?")
_BRANCH = re.compile(r"\s*(=?[\w.-]+)\s*\{")
_CHOICE_END = re.compile(r"\s*\}")
_QUOTING = re.compile(r"(?<!')(?:'')*'[{}#]")


class UnreadableError(Exception):
    """A message that had better be left as it is."""


def is_message(text: str) -> bool:
    return bool(_CHOICE.search(text))


def translated(message: str, translate: Callable[[str], str]) -> str:
    """The message with each branch translated by itself, and each choice as one word of the text around it."""
    return _rewritten(message, lambda _, text: translate(text), (), counted=False)


def pairs(source: str, target: str) -> Iterator[tuple[str, str]]:
    """The texts of a message, each with the text in the same branch of its translation."""
    sources, targets = _texts(source), _texts(target)
    for path, text in sources.items():
        if path in targets and any(map(str.isalpha, text)) and placeholders(text) == placeholders(targets[path]):
            yield text, targets[path]


def _texts(message: str) -> dict[tuple[str, ...], str]:
    texts: dict[tuple[str, ...], str] = {}

    def note(path: tuple[str, ...], text: str) -> str:
        texts[path] = text
        return text

    _rewritten(message, note, (), counted=False)
    return texts


def _rewritten(text: str, rewrite: Callable[[tuple[str, ...], str], str], path: tuple[str, ...], counted: bool) -> str:
    """The path names the choices and branches that lead here. In a counted branch, # stands for the number."""
    if len(path) > MAX_DEPTH or _QUOTING.search(text):
        raise UnreadableError
    pieces: list[Piece] = []
    position = 0
    while choice := _CHOICE.search(text, position):
        pieces += _around_numbers(text[position : choice.start()], counted)
        markup, position = choice[0], choice.end()
        while branch := _BRANCH.match(text, position):
            position = _after_closing_brace(text, branch.end())
            inner, step = text[branch.end() : position - 1], f"{choice[1]} {branch[1]}"
            markup += branch[0] + _rewritten(inner, rewrite, (*path, step), counted or choice[2] != "select") + "}"
        if markup == choice[0] or not (end := _CHOICE_END.match(text, position)):
            raise UnreadableError
        pieces.append(Code(Shape.WORD, choice.start(), markup + end[0]))
        position = end.end()
    mask = Mask([*pieces, *_around_numbers(text[position:], counted)])
    result = mask.restore(rewrite(path, mask.text), str)
    if result is None or _QUOTING.search(result) or any(result.count(c) != text.count(c) for c in "{}"):
        raise UnreadableError
    return result


def _around_numbers(text: str, counted: bool) -> list[Piece]:
    parts = re.split(r"(\{[^{}]*\}|#)", text) if counted else [text]
    return [Code(Shape.WORD, "#", "#") if counted and part == "#" else part for part in parts]


def _after_closing_brace(text: str, start: int) -> int:
    depth = 1
    for brace in re.compile("[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.end()
    raise UnreadableError
