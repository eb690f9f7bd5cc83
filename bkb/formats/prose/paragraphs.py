"""What HTML and Markdown share: a paragraph as stretches of text and markup, and the edits that translate it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bkb.formats.drafts import draft
from bkb.formats.job import Job
from bkb.formats.messages.inline import Code, Piece, Shape
from bkb.formats.prose.escaping import Escapes
from bkb.formats.prose.words import with_whole_words
from bkb.formats.syntax.edits import Edit, Original

_SPACES = re.compile(r"[ \t\r\n]+")

_Comparison = Callable[[str, str], bool]


class Stretch(NamedTuple):
    """``Stretch(7, 12, "&")`` for an ``&amp;`` at offset 7."""

    start: int
    end: int
    piece: Piece
    edits: Sequence[Edit] = ()  # Made in a code even if its paragraph stays, such as to translate an attribute.


def paragraph_edits(
    job: Job,
    original: Original,
    stretches: Sequence[Stretch],
    escapes: Escapes,
    is_sound: _Comparison | None = None,
) -> Iterator[Edit]:
    """The translation of a paragraph, on one line. `is_sound` compares its markup before and after."""
    edits = [edit for phrase in _phrases(stretches) if (edit := _translation(job, original, phrase, escapes, is_sound))]
    yield from edits
    for start, end, piece, own_edits in stretches:
        if isinstance(piece, Code) and piece.markup != original.text[start:end] and not _is_in(edits, start):
            yield from [Edit(start, end, piece.markup)] if edits else own_edits


def _translation(
    job: Job, original: Original, phrase: Sequence[Stretch], escapes: Escapes, is_sound: _Comparison | None
) -> Edit | None:
    pieces = with_whole_words(_collapsed(phrase))
    if not any(isinstance(piece, str) and any(map(str.isalpha, piece)) for piece in pieces):
        return None
    whole = original.text[phrase[0].start : phrase[-1].end]
    start, end = phrase[0].start + len(whole) - len(whole.lstrip()), phrase[0].start + len(whole.rstrip())
    texts = [(piece, original.text[first:last]) for first, last, piece, _ in phrase if isinstance(piece, str)]
    check = partial(is_sound, original.text[start:end]) if is_sound else None
    found = draft(job, original.line_at(start), pieces, escape=escapes.for_source(texts), is_sound=check)
    return Edit(start, end, found.markup) if found and found.markup != original.text[start:end] else None


def _is_in(edits: list[Edit], offset: int) -> bool:
    return any(edit.start <= offset < edit.end for edit in edits)


def _collapsed(phrase: Sequence[Stretch]) -> list[Piece]:
    """With neighbouring texts joined, and line wrapping undone."""
    pieces: list[Piece] = [""]
    for _, _, piece, _ in phrase:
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
    for position, (_, _, piece, _) in enumerate(stretches):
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
