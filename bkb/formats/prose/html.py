"""Translating an HTML page's text, paragraph by paragraph. Its markup, comments and code stay as they are."""

import re
from collections.abc import Iterable, Iterator

from bkb.formats.decoding import encoded_like
from bkb.formats.job import Job
from bkb.formats.prose.html_syntax import INLINE, Kind, Part, parts_of
from bkb.formats.prose.html_tags import ESCAPES, Tags, text_stretches
from bkb.formats.prose.paragraphs import Stretch, paragraph_edits
from bkb.formats.syntax.edits import Edit, Original

_CHARSET = re.compile(  # UTF-16 could not have been read as ASCII.
    rb".{0,1024}?<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*[\"']?(?!utf-16)([\w-]+)",
    re.DOTALL | re.IGNORECASE,
)


def fill(job: Job) -> bytes:
    content = job.file.content()
    declared = _CHARSET.match(content)
    encoding = job.encoding or (declared[1].decode() if declared else "utf-8")
    page = Original(job.file.text(encoding))
    start = page.line_starts[0]
    return encoded_like(content, page.edited(page_edits(job, page, parts_of(job, page.text[start:], start))), encoding)


def page_edits(job: Job, page: Original, parts: Iterable[Part]) -> Iterator[Edit]:
    tags, paragraph, block = Tags(job, page), list[Stretch](), None
    for part in parts:
        if part.kind is Kind.TEXT:
            paragraph += text_stretches(page, part.start, part.end)
        elif not part.tag or part.tag in INLINE:
            paragraph.append(tags.stretch(part))
        else:
            yield from _block_edits(job, page, block, paragraph)
            yield from tags.edits(part)
            paragraph, block = [], part
    yield from _block_edits(job, page, block, paragraph)


def _block_edits(job: Job, page: Original, block: Part | None, paragraph: list[Stretch]) -> Iterator[Edit]:
    """An option without a value submits its text, so the untranslated text becomes its value."""
    edits = list(paragraph_edits(job, page, paragraph, ESCAPES))
    if edits and block and (block.tag, block.kind) == ("option", Kind.START) and "value" not in block.attributes:
        text = re.sub(r"[ \t\r\n]+", " ", page.text[paragraph[0].start : paragraph[-1].end]).strip(" ")
        yield Edit(block.end - 1, block.end - 1, ' value="{}"'.format(text.replace('"', "&quot;")))
    yield from edits
