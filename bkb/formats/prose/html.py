"""Translating an HTML page's text, paragraph by paragraph. Tags, attributes, comments and code stay as they are."""

import re
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

from bkb.formats.job import Job
from bkb.formats.messages.inline import Code, Shape
from bkb.formats.prose.paragraphs import TEMPLATE_SYNTAX, Stretch, paragraph_edits, template_code
from bkb.formats.syntax.edits import Edit, Original


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_INLINE = _names(
    "a abbr b bdi bdo big cite code data del dfn em font i img ins kbd mark math q s samp small span strike strong "
    "sub sup svg time tt u var wbr"
)
_VOID = _names("area base br col embed hr img input link meta param source track wbr")
_VERBATIM = _names("code kbd math pre samp script style svg textarea tt var")
_IMPLIED_END = _names("dd dt li option p td th tr")
_IN_TEXT = re.compile(rf"({TEMPLATE_SYNTAX})|&(?:#\w+|\w+);?|(?:[^&{{]|&(?![#\w]))+|.", re.DOTALL)
_CHARSET = re.compile(  # A byte-order mark overrules it, and UTF-16 could not have been read as ASCII.
    rb"(?!\xef\xbb\xbf).{0,1024}?<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*[\"']?(?!utf-16)([\w-]+)",
    re.DOTALL | re.IGNORECASE,
)
_SERVER_CODE = re.compile(r"<([?%])((?:(?!<\1).)*?)\1>", re.DOTALL)  # PHP, ERB and the like.


def fill(job: Job) -> bytes:
    declared = _CHARSET.match(job.file.content())
    encoding = job.encoding or (declared[1].decode() if declared else "utf-8")
    page = Original(job.file.text(encoding))
    edits = page_edits(job, page, page.line_starts[0], len(page.text))
    return page.edited(edits).encode(encoding, "xmlcharrefreplace")


def page_edits(job: Job, page: Original, start: int, end: int) -> Iterator[Edit]:
    """The edits that translate the HTML between two offsets."""
    try:
        events = [*_Scanner(page.text[start:end], start).events, _Event(end, "other")]
    except AssertionError as error:  # That is what HTMLParser raises.
        raise job.file.error(f"the HTML cannot be read ({error}). Mend or remove that markup.") from None
    for paragraph in _paragraphs(page.text, events):
        yield from paragraph_edits(job, page, paragraph, lambda before, after: True)


class _Event(NamedTuple):
    start: int
    kind: str  # "text", "start", "end", "empty" or "other".
    tag: str = ""
    verbatim: bool = False


class _Scanner(HTMLParser):
    """Notes where each part of a page starts. It ends where the next does."""

    def __init__(self, text: str, offset: int) -> None:
        super().__init__()
        self._line_starts = [offset, *(offset + end.end() for end in re.finditer("\n", text))]
        self.events: list[_Event] = []
        self.feed(_SERVER_CODE.sub(_as_instruction, text))
        self.close()

    def _note(self, kind: str, tag: str = "", verbatim: bool = False) -> None:
        line, column = self.getpos()
        self.events.append(_Event(self._line_starts[line - 1] + column, kind, tag, verbatim))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: (value or "").lower() for name, value in attrs}
        verbatim = tag in _VERBATIM or given.get("translate") == "no" or "notranslate" in given.get("class", "").split()
        self._note("empty" if tag in _VOID else "start", tag, verbatim)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("empty", tag)

    def handle_endtag(self, tag: str) -> None:
        self._note("end", tag)

    def handle_data(self, data: str) -> None:
        self._note("text")

    def handle_comment(self, data: str) -> None:
        self._note("other")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]


def _as_instruction(code: re.Match[str]) -> str:
    """Of the same length and lines, but with no > or quote at which the parser would end it early."""
    return "<?" + re.sub(".", " ", code[2]) + "?>"


def _paragraphs(text: str, events: list[_Event]) -> Iterator[list[Stretch]]:
    paragraph: list[Stretch] = []
    opened: dict[str, list[int]] = {}
    position = 0
    while position < len(events) - 1:
        event = events[position]
        position = _after_element(events, position) if event.verbatim and event.kind == "start" else position + 1
        first, last = event.start, events[position].start
        markup = text[first:last]
        if event.kind == "text":
            paragraph += _text_stretches(text, first, last)
        elif event.tag and event.tag not in _INLINE:
            yield paragraph
            paragraph = []
        elif event.kind == "start" and not event.verbatim:
            opened.setdefault(event.tag, []).append(first)
            paragraph.append(Stretch(first, last, Code(Shape.OPEN, first, markup, markup)))
        elif event.kind == "end":
            key = (opened.get(event.tag) or [first]).pop()
            paragraph.append(Stretch(first, last, Code(Shape.CLOSE, key, markup, markup)))
        else:
            is_word = event.kind == "start" and event.tag != "svg"
            paragraph.append(Stretch(first, last, Code(Shape.WORD if is_word else Shape.EMPTY, first, markup)))
    yield paragraph


def _after_element(events: list[_Event], position: int) -> int:
    """The position after the element that starts at one."""
    tag, opened = events[position].tag, list[str]()
    for later in range(position + 1, len(events) - 1):
        event = events[later]
        if event.kind == "start" and event.tag == tag and tag in _IMPLIED_END and not opened:
            return later
        if event.kind == "start":
            opened.append(event.tag)
        elif event.kind == "end" and event.tag in opened:
            while opened.pop() != event.tag:
                pass
        elif event.kind == "end" and (event.tag == tag or tag in _IMPLIED_END):
            return later + (event.tag == tag)
    return len(events) - 1


def _text_stretches(text: str, start: int, end: int) -> Iterator[Stretch]:
    for part in _IN_TEXT.finditer(text, start, end):
        yield Stretch(*part.span(), template_code(part[0]) if part[1] else unescape(part[0]))
