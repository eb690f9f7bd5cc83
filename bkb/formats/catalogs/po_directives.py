"""The directives that only an entry's flag tells from wording: ``~a`` is elsewhere a letter with an accelerator."""

import re

from bkb.formats.messages import printf
from bkb.formats.messages.inline import Code, Piece, Shape
from bkb.formats.syntax.po_text import Entry

_TILDE = re.compile(r"""(~(?:[-+\d,#vV:@]|'.)*(?:/[^/\s]+/|.))""", re.DOTALL)
_BY_FLAG = {"lisp-format": _TILDE, "scheme-format": _TILDE}
_PRINTF_FLAG = re.compile(r"(c|objc|python|php|perl|javascript|java-printf|ruby|lua|awk|tcl|go)-format")


def pieces_of(entry: Entry, text: str) -> list[Piece]:
    """A text of an entry, with each such directive as a code."""
    pattern = next(filter(None, map(_BY_FLAG.get, entry.flags)), None)
    parts = pattern.split(text) if pattern else [text]
    return [Code(Shape.WORD, place, part) if place % 2 else part for place, part in enumerate(parts)]


def are_kept(entry: Entry, translation: str) -> bool:
    """Whether a translation has those of a source, in order: each takes the next value."""
    if any(map(_PRINTF_FLAG.fullmatch, entry.flags)):
        printf.check_percents(entry.sources, translation)
    return _directives(entry, translation) in (_directives(entry, source) for source in entry.sources)


def _directives(entry: Entry, text: str) -> list[Piece]:
    return pieces_of(entry, text)[1::2]
