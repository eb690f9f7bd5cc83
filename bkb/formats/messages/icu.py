"""Messages with choices, such as ``Got {n, plural, one {# file} other {# files}}``, taken apart into plain texts."""

import re
from collections.abc import Callable, Iterator

from bkb.formats.messages.inline import Code, Mask, Piece, Shape
from sstc.checks.placeholders import placeholder_fault, placeholders
from sstc.text.messages import choices
from sstc.text.messages.choices import Branch, ChoiceError, Syntax

_Path = tuple[str, ...]  # The choices and branches that lead to a text.
_Rewrite = Callable[[_Path, str], str]


def translated(message: str, translate: Callable[[str], str]) -> str:
    """The message with each branch translated by itself, and each choice as one word of the text around it."""
    tree = choices.parse(message)
    result = _rewritten(tree, lambda _, text: translate(text), (), counted=False)
    if _selectors(choices.parse(result)) != _selectors(tree) or placeholder_fault(message, result):
        raise ChoiceError("the translation would change its choices")
    return result


def pairs(source: str, target: str) -> Iterator[tuple[str, str]]:
    """The texts of a message, each with the text in the same branch of its translation."""
    sources, targets = _texts(source), _texts(target)
    for path, text in sources.items():
        if path in targets and any(map(str.isalpha, text)) and placeholders(text) == placeholders(targets[path]):
            yield text, targets[path]


def _selectors(tree: Branch) -> list[tuple[str, str]]:
    return sorted((choice.argument, each.selector) for choice in choices.choices_in(tree) for each in choice.branches)


def _texts(message: str) -> dict[_Path, str]:
    texts: dict[_Path, str] = {}

    def note(path: _Path, text: str) -> str:
        texts[path] = text
        return text

    _rewritten(choices.parse(message), note, (), counted=False)
    return texts


def _rewritten(branch: Branch, rewrite: _Rewrite, path: _Path, counted: bool) -> str:
    """In a counted branch, # stands for the number."""
    pieces: list[Piece] = []
    for place, part in enumerate(branch.parts):
        if isinstance(part, str):
            pieces += _around_numbers(part) if counted else [part]
        else:
            pieces.append(Code(Shape.WORD, place, _markup(part, rewrite, path, counted)))
    mask = Mask(pieces)
    if (result := mask.restore(rewrite(path, mask.text), str)) is None:
        raise ChoiceError("the translation would not keep its choices and numbers")
    return result


def _markup(syntax: Syntax, rewrite: _Rewrite, path: _Path, counted: bool) -> str:
    counted = counted or syntax.kind in ("plural", "selectordinal")
    return "".join(
        part if isinstance(part, str) else _rewritten(part, rewrite, (*path, syntax.argument, part.selector), counted)
        for part in syntax.parts
    )


def _around_numbers(text: str) -> list[Piece]:
    return [Code(Shape.WORD, "#", "#") if part == "#" else part for part in re.split(r"(\{[^{}]*\}|#)", text)]
