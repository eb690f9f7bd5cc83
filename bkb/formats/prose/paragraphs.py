"""What HTML and Markdown share: a paragraph as stretches of text and markup, and the edit that translates it."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bkb.formats.drafts import draft
from bkb.formats.job import Job
from bkb.formats.messages.inline import Code, Piece, Shape
from bkb.formats.syntax.edits import Edit, Original

TEMPLATE_SYNTAX = r"\{%.{0,500}?%\}|\{\{.{0,500}?\}\}"
_SPACES = re.compile(r"[ \t\r\n]+")


class Stretch(NamedTuple):
    """``Stretch(7, 12, "&")`` for an ``&amp;`` at offset 7."""

    start: int
    end: int
    piece: Piece


def template_code(markup: str) -> Code:
    return Code(Shape.WORD if re.match(r"\{\{[^<%#/]", markup) else Shape.EMPTY, markup, markup, markup)


def paragraph_edits(
    job: Job, original: Original, stretches: Sequence[Stretch], is_sound: Callable[[str, str], bool]
) -> Iterator[Edit]:
    """The translation of a paragraph, on one line. `is_sound` compares its markup before and after."""
    for phrase in _phrases(stretches):
        if not any(isinstance(piece, str) and any(map(str.isalpha, piece)) for _, _, piece in phrase):
            continue
        whole = original.text[phrase[0].start : phrase[-1].end]
        start, end = phrase[0].start + len(whole) - len(whole.lstrip()), phrase[0].start + len(whole.rstrip())
        escape = partial(_escaped, spellings=_spellings(original, phrase))
        check = partial(is_sound, original.text[start:end])
        if found := draft(job, original.line_at(start), _collapsed(phrase), escape=escape, is_sound=check):
            yield Edit(start, end, found.markup)


def _spellings(original: Original, phrase: Sequence[Stretch]) -> dict[str, str]:
    """The marks that were written as an entity or an escape, to be written so again: ``{"&": "&amp;"}``."""
    written = [(piece, original.text[start:end]) for start, end, piece in phrase if isinstance(piece, str)]
    escapes = [(piece, spelling) for piece, spelling in written if len(piece) == 1 and len(spelling) > 1]
    return {piece: spelling for piece, spelling in escapes if piece not in " \t\r\n" and not piece.isalnum()}


def _escaped(text: str, spellings: dict[str, str]) -> str:
    """Any character that could start a tag or an entity is escaped, even if the source had none such."""

    def spelt(found: re.Match[str]) -> str:
        return spellings.get(found[0]) or (html.escape(found[0]) if found[1] else found[0])

    return re.sub(r"(<(?=[A-Za-z/!?])|&(?=#?\w+;))|[\W_]", spelt, text)


def _collapsed(phrase: Sequence[Stretch]) -> list[Piece]:
    """With neighbouring texts joined, and line wrapping undone."""
    pieces: list[Piece] = [""]
    for _, _, piece in phrase:
        if isinstance(piece, str):
            pieces[-1] = f"{pieces[-1]}{piece}"
        else:
            pieces += [piece, ""]
    pieces[0] = str(pieces[0]).lstrip(" \t\r\n")
    pieces[-1] = str(pieces[-1]).rstrip(" \t\r\n")
    return [_SPACES.sub(" ", piece) if isinstance(piece, str) else piece for piece in pieces]


def _phrases(stretches: Sequence[Stretch]) -> Iterator[Sequence[Stretch]]:
    """What is to be translated as one: not the markup around it all, and a row of links one by one."""
    closers, opened = {}, dict[object, list[int]]()
    for position, (_, _, piece) in enumerate(stretches):
        if isinstance(piece, Code) and piece.shape is Shape.OPEN:
            opened.setdefault(piece.key, []).append(position)
        elif isinstance(piece, Code) and piece.shape is Shape.CLOSE and opened.get(piece.key):
            closers[opened[piece.key].pop()] = position
    waiting = [(0, len(stretches))]
    while waiting:
        position, end = waiting.pop()
        parts, has_own_words = [], False
        while position < end:
            piece, last = stretches[position].piece, min(closers.get(position, position), end - 1)
            if last > position or (piece.strip() if isinstance(piece, str) else piece.shape is Shape.WORD):
                parts.append((position, last))
                has_own_words |= isinstance(piece, str) and any(map(str.isalnum, piece))
            position = last + 1
        if has_own_words:
            yield stretches[parts[0][0] : parts[-1][1] + 1]
        else:
            waiting += [(first + 1, last) for first, last in reversed(parts) if last > first]
