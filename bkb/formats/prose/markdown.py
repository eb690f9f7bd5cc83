"""Translating Markdown's text, paragraph by paragraph. Code, addresses, front matter and layout stay as they are."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from bkb.formats.job import Job
from bkb.formats.prose import html
from bkb.formats.prose.anchors import with_links_kept
from bkb.formats.prose.html_syntax import Kind, Part, parts_of
from bkb.formats.prose.markdown_inline import ESCAPES, NEW_LINE, Inline
from bkb.formats.prose.markdown_syntax import MAX_DEPTH, Parser
from bkb.formats.prose.paragraphs import paragraph_edits
from bkb.formats.syntax.edits import Edit, Original

# Its group is the mark by which a line would start a block of another kind.
_BLOCK_START = re.compile(
    r"\d{1,9}([.)])(?=\s|$)|(#)(?=#{0,5}(?:\s|$))|([-+*])(?=\s|$)|([-=])(?=[-= ]*$)|(>)|(\[)(?=[^^][^\]]*\]:)",
    re.MULTILINE,
)


class _Block(NamedTuple):
    start: int
    end: int
    kind: str  # "html", "cell" or "text".


def fill(job: Job) -> bytes:
    page = _Page(job.file.text(job.encoding), job)
    return with_links_kept(job, page.text, page.edited(page.edits())).encode()


class _Page(Original):
    def __init__(self, text: str, job: Job) -> None:
        super().__init__(text)
        self._job, self._parser = job, Parser()
        self._environment: dict[str, Any] = {"references": {}}

    def edits(self) -> Iterator[Edit]:
        """An element that one block of HTML opens may hold Markdown, so those blocks are read as one page."""
        blocks = list(self._blocks())
        gaps = [Edit(start, end, "~" * (end - start)) for start, end in self._gaps_between_html(blocks)]
        parts = list(parts_of(self._job, self.edited(gaps), 0))
        starts = [part.start for part in parts]
        for block in blocks:
            first, last = bisect_right(starts, block.start) - 1, bisect_right(starts, block.end - 1)
            if block.kind == "html":
                yield from html.page_edits(self._job, self, _within(block, parts[first:last]))
            elif parts[first].kind is Kind.TEXT:
                yield from self._text_edits(block)

    def _blocks(self) -> Iterator[_Block]:
        starts, position, in_cell = [*self.line_starts, len(self.text)], 0, False
        for token in self._parser.parse(self.text.removeprefix("\ufeff"), self._environment):
            if token.map and token.level >= MAX_DEPTH - 1:
                raise self._job.file.error(f"this is nested {MAX_DEPTH} levels deep. Flatten it.", token.map[0] + 1)
            if token.map and token.content.strip() and token.type in ("inline", "html_block"):
                content = token.content.replace("|", r"\|") if in_cell else token.content
                span = self._span_of(content, max(position, starts[token.map[0]]), starts[token.map[1]])
                if span and not (token.type == "html_block" and self._is_quoted(token.content, *span)):
                    position = span[1]
                    yield _Block(*span, "html" if token.type == "html_block" else "cell" if in_cell else "text")
                elif any(map(str.isalpha, re.sub(r"<[^<>]*>", "", content))):
                    self._job.warn(token.map[0] + 1, "not translated, because of its layout. Translate it by hand.")
            in_cell = token.type in ("th_open", "td_open")

    def _span_of(self, content: str, start: int, end: int) -> tuple[int, int] | None:
        first, *others = [line.strip() for line in content.strip().split("\n")]
        begin = self.text.find(first, start, end)
        finish = self.text.rfind(others[-1], start, end) + len(others[-1]) if others else begin + len(first)
        return (begin, finish) if 0 <= begin < finish else None

    def _is_quoted(self, content: str, start: int, end: int) -> bool:
        """Whether a block's lines have the marks of a quotation, which HTML would take for the ends of tags."""
        return self.text.count(">", start, end) > content.count(">")

    def _gaps_between_html(self, blocks: list[_Block]) -> Iterator[tuple[int, int]]:
        edges = [0, *(edge for block in blocks if block.kind == "html" for edge in block[:2]), len(self.text)]
        return zip(edges[::2], edges[1::2], strict=True)

    def _text_edits(self, block: _Block) -> Iterator[Edit]:
        stretches = Inline(self._job, self, block.start, block.end, self._environment["references"]).stretches
        for edit in paragraph_edits(self._job, self, stretches, ESCAPES, self._same_markup):
            if block.kind == "cell":
                yield edit._replace(text=re.sub(r"(?<!\\)\|", r"\|", edit.text))
            else:
                yield edit._replace(text=self._starting_no_block(edit, block))

    def _starting_no_block(self, edit: Edit, block: _Block) -> str:
        """The edit's text, with an escape where one of its lines would start a list, a heading or the like."""
        before = self.text[max(block.start, self.line_starts[self.line_at(edit.start) - 1]) : edit.start]
        line_starts = [found.end() for found in re.finditer(NEW_LINE, edit.text)]
        if not before.strip(" \t>") and not _BLOCK_START.match(self.text, edit.start, block.end):
            line_starts.append(0)
        marks = [found for start in line_starts if (found := _BLOCK_START.match(edit.text, start))]
        places = [found.start(found.lastindex or 0) for found in marks]
        return Original(edit.text).edited(Edit(place, place, "\\") for place in places)

    def _same_markup(self, before: str, after: str) -> bool:
        return self._outline(before) == self._outline(after)

    def _outline(self, markup: str) -> Counter[tuple[str, object]]:
        """The inline markup of a text and its addresses, without its words."""
        tokens = self._parser.parseInline(re.sub(NEW_LINE, "\n", markup), self._environment)[0].children or []
        marks = (token for token in tokens if token.type not in ("text", "softbreak"))
        return Counter((token.type, token.attrGet("href") or token.attrGet("src")) for token in marks)


def _within(block: _Block, parts: list[Part]) -> Iterator[Part]:
    """The parts that start in a block, and those of a text that reach into it."""
    for part in parts:
        if part.kind is Kind.TEXT:
            yield part._replace(start=max(part.start, block.start), end=min(part.end, block.end))
        elif part.start >= block.start:
            yield part
