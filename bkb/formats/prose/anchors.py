"""Keeping links to headings alive. A heading's anchor is made from its words, and so changes with them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import regex
from markdown_it.token import Token

from bkb.formats.files import File
from bkb.formats.job import Job
from bkb.formats.prose.markdown_inline import CODE_SPAN
from bkb.formats.prose.markdown_syntax import Parser
from bkb.formats.syntax.edits import Edit, Original
from sstc.errors import InputError

_ADDRESS = r"""(?:\]\(\s*<?|\]:[ \t]*<?|\bhref=["']?)(?P<page>[^\s#()<>"']*)\#(?P<anchor>[^\s()<>"']+)"""
_LINK = re.compile(rf"{CODE_SPAN}|{_ADDRESS}")
_EXPLICIT = re.compile(r"""(?:\s(?:id|name)=["']?|\{:?\s*\#)([^\s"'<>}]+)""")
_NEIGHBOURS = ("*.md", "*/*.md", "../*.md")


class _Heading(NamedTuple):
    text: str
    inline: Token


def with_links_kept(job: Job, source: str, translation: str) -> str:
    """The page's own links get the new anchors. A heading that a page nearby links to keeps its old one as well."""
    inbound = set(_inbound_anchors(Path(job.file.path))) if job.output else set()
    if not inbound and not re.search(_ADDRESS, source):
        return translation
    page = Original(translation)
    tokens = _parsed(translation)
    old, new = _headings(_parsed(source)), _headings(tokens)
    moved: dict[str, tuple[str, _Heading]] = {}
    for slug in (_collapsed_slug, _github_slug):
        moved |= zip(_anchors(old, slug), zip(_anchors(new, slug), new, strict=True), strict=False)
    for anchor in _EXPLICIT.findall(source):
        moved.pop(anchor, None)
    edits = [
        Edit(*link.span("anchor"), moved[anchor][0])
        for link in _own_links(page, tokens)
        if (anchor := _anchor_of(link)) in moved and moved[anchor][0] != anchor
    ]
    for anchor in sorted(inbound & moved.keys()):
        if moved[anchor][0] != anchor:
            edits.append(_anchor_in(page, moved[anchor][1], anchor))
    return page.edited(edits)


def _parsed(text: str) -> list[Token]:
    return Parser().parse(text.removeprefix("\ufeff"))


def _headings(tokens: list[Token]) -> list[_Heading]:
    inlines = [tokens[position + 1] for position, token in enumerate(tokens) if token.type == "heading_open"]
    return [
        _Heading(
            "".join(part.content for part in inline.children or [] if part.type in ("text", "code_inline")), inline
        )
        for inline in inlines
    ]


def _anchors(headings: list[_Heading], slug: Callable[[str], str]) -> Iterator[str]:
    """A heading that comes again gets a number."""
    seen: Counter[str] = Counter()
    for heading in headings:
        anchor = slug(heading.text)
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def _github_slug(text: str) -> str:
    return regex.sub(r"[^\p{L}\p{M}\p{N}_ -]", "", text.strip().lower()).replace(" ", "-")


def _collapsed_slug(text: str) -> str:
    """As MkDocs and GitLab make it."""
    return re.sub("-+", "-", _github_slug(text)).strip("-")


def _anchor_of(link: re.Match[str]) -> str:
    return unquote(link["anchor"]).lower()


def _own_links(page: Original, tokens: list[Token]) -> Iterator[re.Match[str]]:
    code = {line for token in tokens if token.type in ("fence", "code_block") for line in range(*token.map or [0])}
    for link in _LINK.finditer(page.text):
        if link["anchor"] and not link["page"] and page.line_at(link.start()) - 1 not in code:
            yield link


def _inbound_anchors(path: Path) -> Iterator[str]:
    for neighbour in (found for pattern in _NEIGHBOURS for found in path.parent.glob(pattern)):
        with suppress(InputError, OSError):
            links = _LINK.finditer(File.at(neighbour).text(None)) if neighbour.is_file() else ()
            yield from (_anchor_of(link) for link in links if Path(unquote(link["page"] or "")).stem == path.stem)


def _anchor_in(page: Original, heading: _Heading, anchor: str) -> Edit:
    line_start = page.line_starts[(heading.inline.map or [0])[0]]
    start = max(line_start, page.text.find(heading.inline.content.partition("\n")[0], line_start))
    return Edit(start, start, f'<a id="{anchor}"></a>')
