"""The text and the inline markup of a block of Markdown, each with its place."""

import re
from collections.abc import Container
from html import unescape

from markdown_it.common.utils import normalizeReference

from bkb.formats.job import Job
from bkb.formats.messages.inline import Code, Piece, Shape
from bkb.formats.prose.escaping import Escapes
from bkb.formats.prose.html_syntax import parts_of
from bkb.formats.prose.html_tags import ESCAPES_IN_QUOTES, Tags, text_stretches
from bkb.formats.prose.paragraphs import Stretch, paragraph_edits
from bkb.formats.prose.templates import TEMPLATE_SYNTAX, template_code
from bkb.formats.syntax.edits import Edit, Original

NEW_LINE = r"(?:\r\n?|\n)[ \t>]*"  # With the marks of the quotation that the paragraph is in.
CODE_SPAN = r"(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)"
ESCAPES = Escapes(
    {mark: f"\\{mark}" for mark in "\\`*_[]~{}(>"} | {"<": "&lt;", "&": "&amp;"},
    "\\`*_[]~{}>",
    re.compile(r"<(?![\s\d=])|&(?=#?\w+;)|(?<=\])\(|\{(?=[{%#:])"),
)

_TITLE = re.compile(r"""\s(["'])([^"'\\\r\n]+)\1\s*\)\Z""")

# markdown-it tells where blocks are, but not where inline markup is. It checks the outcome, though.
_INLINE = re.compile(
    rf"""(?P<word> {CODE_SPAN}
        | <[A-Za-z][\w+.-]*[:@][^\s<>]*> | \$\$.+?\$\$ | \$(?=[^\s\d])[^$\n]+(?<=\S)\$(?!\w)
        | https?://[^\s<>\[\]]*[^\s<>\[\].,;:!?)*_'"] )
    | (?P<template> {TEMPLATE_SYNTAX} )
    | (?P<empty> (?:\ \ +|\\){NEW_LINE} | <!--.*?-->
        | (?:{NEW_LINE})?(?:\[\^|\*\[)[^\[\]\n]+\]:\ * | \[\^[^\]\s]+\] | {NEW_LINE}:\ + | \[\[[^\[\]]+\]\](?![(\[])
        | \[[ xX]\](?=\s) | \[![A-Z]+\](?:{NEW_LINE})?
        | \{{[\#.:][^{{}}]*\}} | (?<![^\s]):[a-z_][a-z_0-9+-]+:
        | (?:{NEW_LINE}|(?<!\S)):::+[^\r\n]*(?:{NEW_LINE})? )
    | (?P<html> </?[A-Za-z][\w-]*(?:\s(?:"[^"]*"|'[^']*'|[^<>"'])*+)?/?> )
    | (?P<escape> \\[!-/:-@\[-`{{-~] | &\#?\w+; )
    | (?P<space> {NEW_LINE} )
    | (?P<opening> !?\[ )
    | (?P<closing> \] (?P<address> \((?:"[^"]*"|[^()]|\([^()]*\))*+\) | \[[^\[\]]*\] )? )
    | (?P<emphasis> \*+ | _+ | ~~ )""",
    re.DOTALL | re.VERBOSE,
)


class Inline:
    """The `stretches` between two offsets. `references` are the labels that the page defines for its links."""

    def __init__(self, job: Job, page: Original, start: int, end: int, references: Container[str]) -> None:
        self._job, self._page, self._references = job, page, references
        self._brackets: list[int] = []  # The positions in `stretches` of those still open.
        self._emphases: set[str] = set()  # Those that are open.
        self.stretches: list[Stretch] = []
        without_code = re.sub(CODE_SPAN, lambda span: "_" * len(span[0]), page.text[start:end], flags=re.DOTALL)
        self._html = {part.start: part for part in parts_of(job, without_code, start)} if "<" in without_code else {}
        self._tags = Tags(job, page)
        while found := _INLINE.search(page.text, start, end):
            self.stretches.append(Stretch(start, found.start(), page.text[start : found.start()]))
            self._add(found)
            start = self.stretches[-1].end
        self.stretches.append(Stretch(start, end, page.text[start:end]))

    def _add(self, found: re.Match[str]) -> None:
        if found["opening"]:
            self._brackets.append(len(self.stretches))
        if found["closing"] and self._brackets:
            self._close_link(self._brackets.pop(), found)
        elif found["html"] and (part := self._html.get(found.start())):
            self.stretches.append(self._tags.stretch(part))
        else:
            self.stretches.append(Stretch(*found.span(), self._piece_of(found)))

    def _close_link(self, position: int, closing: re.Match[str]) -> None:
        """Make codes of the brackets, if they are a link's."""
        opening, text = self.stretches[position], self._page.text
        label = re.sub(NEW_LINE, " ", text[opening.end : closing.start()])
        if closing["address"] not in (None, "[]"):
            edits = self._title_edits(*closing.span())
            end = self._page.edited(edits, *closing.span())
        elif normalizeReference(label) not in self._references:
            self.stretches.append(Stretch(*closing.span(), closing[0]))
            return
        elif re.search(r"[^\W\d_]{2}", re.sub(CODE_SPAN, "", label)):  # Its text is its label too, which must stay.
            end, edits = f"][{label}]", []
        else:
            whole = text[opening.start : closing.end()]
            self.stretches[position:] = [Stretch(opening.start, closing.end(), Code(Shape.WORD, opening.start, whole))]
            return
        self.stretches[position] = opening._replace(piece=Code(Shape.OPEN, opening.start, str(opening.piece)))
        self.stretches.append(Stretch(*closing.span(), Code(Shape.CLOSE, opening.start, end), edits))

    def _title_edits(self, start: int, end: int) -> list[Edit]:
        if not (title := _TITLE.search(self._page.text, start, end)):
            return []
        stretches = list(text_stretches(self._page, *title.span(2)))
        return list(paragraph_edits(self._job, self._page, stretches, ESCAPES_IN_QUOTES[title[1]]))

    def _piece_of(self, found: re.Match[str]) -> Piece:
        markup = found[0]
        if found["word"] or found["empty"] or found["html"]:
            return Code(Shape.WORD if found["word"] else Shape.EMPTY, found.start(), markup)
        if found["template"]:
            return template_code(markup)
        if found["escape"]:
            return markup[1] if markup.startswith("\\") else unescape(markup)
        if found["emphasis"]:
            start, end = found.span()
            return self._emphasis(markup, found.string[start - 1 : start], found.string[end : end + 1])
        return " " if found["space"] else markup

    def _emphasis(self, run: str, before: str, after: str) -> Piece:
        """A run of * or _ opens if it leans on the word after it, and closes if it leans on the word before."""
        left, right = (2 if neighbour.isalnum() else int(bool(neighbour.strip())) for neighbour in (before, after))
        if left == right and (not left or (run[0] == "_" and left == 2)):
            return run
        opens = run not in self._emphases if left == right else right > left
        (self._emphases.add if opens else self._emphases.discard)(run)
        return Code(Shape.OPEN if opens else Shape.CLOSE, run, run)
