"""Translating Markdown's text, paragraph by paragraph. Code, addresses, front matter and layout stay as they are."""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from bkb.formats.job import Job
from bkb.formats.messages.inline import Code, Piece, Shape
from bkb.formats.prose import html
from bkb.formats.prose.paragraphs import TEMPLATE_SYNTAX, Stretch, paragraph_edits, template_code
from bkb.formats.syntax.edits import Edit, Original

MAX_DEPTH = 100

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\r?\n(?=\S).*?^(?:\1|\.\.\.)[ \t]*\r?$", re.DOTALL | re.MULTILINE)
_BLOCK_START = re.compile(r"(#{1,6}|[-+*]|\d{1,9}[.)])(\s|$)|>")
_NEW_LINE = r"(?:\r\n?|\n)[ \t>]*"  # With the marks of the quotation that the paragraph is in.

# markdown-it tells where blocks are, but not where inline markup is. It checks the outcome, though.
_INLINE = re.compile(
    rf"""(?P<word> (?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`) | <(?P<tag>code|kbd|samp|var)\b[^<>]*>.*?</(?P=tag)>
        | <[A-Za-z][\w+.-]*[:@][^\s<>]*> | \$\$.+?\$\$ | \$(?=[^\s\d])[^$\n]+(?<=\S)\$(?!\w)
        | https?://[^\s<>\[\]]*[^\s<>\[\].,;:!?)*_'"] )
    | (?P<template> {TEMPLATE_SYNTAX} )
    | (?P<empty> (?:\ \ +|\\){_NEW_LINE} | <!--.*?--> | \[\^[^\]\s]+\]:? | \[[ xX]\](?=\s) | \[![A-Z]+\](?:{_NEW_LINE})?
        | \{{[\#.:][^{{}}]*\}} | (?<![^\s]):[a-z_][a-z_0-9+-]+:
        | (?:{_NEW_LINE}|(?<!\S))(?::::+|(?:!!!|\?\?\?\+?)\ [a-z]+(?=\ "|\s*$|\ *[\r\n]))[^\r\n]*(?:{_NEW_LINE})? )
    | (?P<html> </?[A-Za-z][\w-]*(?:\s(?:"[^"]*"|'[^']*'|[^<>"'])*+)?/?> )
    | (?P<escape> \\[!-/:-@\[-`{{-~] | &\#?\w+; )
    | (?P<space> {_NEW_LINE} )
    | (?P<opening> !?\[ )
    | (?P<closing> \] (?P<address> \((?:"[^"]*"|[^()]|\([^()]*\))*+\) | \[[^\[\]]*\] )? )
    | (?P<emphasis> \*+ | _+ | ~~ )""",
    re.DOTALL | re.VERBOSE,
)


def fill(job: Job) -> bytes:
    page = _Page(job.file.text(job.encoding), job)
    return page.edited(page.edits()).encode()


class _Page(Original):
    def __init__(self, text: str, job: Job) -> None:
        super().__init__(text)
        self._job = job
        self._parser = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH}).enable(["table", "strikethrough"])
        self._environment: dict[str, Any] = {"references": {}}

    def edits(self) -> Iterator[Edit]:
        body = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), self.text.removeprefix("\ufeff"))
        starts, position, in_cell = [*self.line_starts, len(self.text)], 0, False
        for token in self._parser.parse(body, self._environment):
            if token.map and token.level >= MAX_DEPTH - 1:
                raise self._job.file.error(f"this is nested {MAX_DEPTH} levels deep. Flatten it.", token.map[0] + 1)
            if token.map and token.content.strip() and token.type in ("inline", "html_block"):
                start, end = max(position, starts[token.map[0]]), starts[token.map[1]]
                content = token.content.replace("|", r"\|") if in_cell else token.content
                if span := self._span_of(content, start, end):
                    yield from self._block_edits(token, *span, in_cell)
                    position = span[1]
                else:
                    self._job.warn(token.map[0] + 1, "not translated, because of its layout. Translate it by hand.")
            in_cell = token.type in ("th_open", "td_open")

    def _span_of(self, content: str, start: int, end: int) -> tuple[int, int] | None:
        first, *others = [line.strip() for line in content.strip().split("\n")]
        begin = self.text.find(first, start, end)
        finish = self.text.rfind(others[-1], start, end) + len(others[-1]) if others else begin + len(first)
        return (begin, finish) if 0 <= begin < finish else None

    def _block_edits(self, token: Token, start: int, end: int, in_cell: bool) -> Iterator[Edit]:
        if token.type == "html_block":
            if not re.search(r"\n[ \t]*>", self.text[start:end]) or not token.level:
                yield from html.page_edits(self._job, self, start, end)
            return
        stretches = self._stretches(start, end)
        for edit in paragraph_edits(self._job, self, stretches, self._same_markup):
            text = re.sub(r"(?<!\\)\|", r"\|", edit.text) if in_cell else edit.text
            if edit.start == start and (mark := _BLOCK_START.match(text)) and not _BLOCK_START.match(self.text, start):
                place = len(mark[0].rstrip()) - 1 if text[0].isdigit() else 0
                text = f"{text[:place]}\\{text[place:]}"
            yield edit._replace(text=text)

    def _same_markup(self, before: str, after: str) -> bool:
        return self._outline(before) == self._outline(after)

    def _outline(self, markup: str) -> Counter[str]:
        """The inline markup of a text, without its words."""
        tokens = self._parser.parseInline(re.sub(_NEW_LINE, "\n", markup), self._environment)[0].children or []
        return Counter(f"{token.type} {token.attrs}" for token in tokens if token.type not in ("text", "softbreak"))

    def _stretches(self, start: int, end: int) -> list[Stretch]:
        stretches: list[Stretch] = []
        brackets: list[int] = []  # The positions in `stretches` of those still open.
        for match in _INLINE.finditer(self.text, start, end):
            stretches.append(Stretch(start, match.start(), self.text[start : match.start()]))
            start = match.end()
            if match["opening"]:
                brackets.append(len(stretches))
            if match["closing"] and brackets:
                self._close_link(stretches, brackets.pop(), match)
            else:
                stretches.append(Stretch(*match.span(), self._piece_of(match)))
        return [*stretches, Stretch(start, end, self.text[start:end])]

    def _close_link(self, stretches: list[Stretch], position: int, closing: re.Match[str]) -> None:
        """Make codes of the brackets, if they are a link's."""
        opening = stretches[position]
        label = self.text[opening.end : closing.start()]
        if closing["address"] not in (None, "[]"):
            stretches[position] = opening._replace(piece=Code(Shape.OPEN, position, str(opening.piece)))
            stretches.append(Stretch(*closing.span(), Code(Shape.CLOSE, position, closing[0])))
        elif normalizeReference(label) in self._environment["references"]:  # Its text is its address too.
            whole = self.text[opening.start : closing.end()]
            stretches[position:] = [Stretch(opening.start, closing.end(), Code(Shape.WORD, position, whole))]
        else:
            stretches.append(Stretch(*closing.span(), closing[0]))

    def _piece_of(self, match: re.Match[str]) -> Piece:
        markup = match[0]
        if match["word"] or match["empty"]:
            return Code(Shape.WORD if match["word"] else Shape.EMPTY, match.start(), markup)
        if match["template"]:
            return template_code(markup)
        if match["html"]:
            name = re.findall(r"[\w-]+", markup)[0].lower()
            if markup.endswith("/>") or name in ("br", "img", "hr", "wbr"):
                return Code(Shape.EMPTY, match.start(), markup)
            return Code(Shape.CLOSE if markup.startswith("</") else Shape.OPEN, name, markup, markup)
        if match["escape"]:
            return markup[1] if markup.startswith("\\") else unescape(markup)
        if match["emphasis"]:
            start, end = match.span()
            return _emphasis(markup, self.text[start - 1 : start], self.text[end : end + 1])
        return " " if match["space"] else markup


def _emphasis(run: str, before: str, after: str) -> Piece:
    """A run of * or _ opens if it leans on the word after it, and closes if it leans on the word before."""

    def weight(neighbour: str) -> int:
        return 2 if neighbour.isalnum() else int(bool(neighbour.strip()))

    if weight(before) == weight(after):
        is_text = not weight(before) or (run[0] == "_" and weight(before) == 2)
        return run if is_text else Code(Shape.EMPTY, run, run)
    return Code(Shape.OPEN if weight(after) > weight(before) else Shape.CLOSE, run, run)
