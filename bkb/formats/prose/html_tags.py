"""Tags as inline codes, with those attributes translated that a reader sees or hears."""

import re
from collections.abc import Iterator
from html import unescape

from bkb.formats.job import Job
from bkb.formats.messages.inline import Code, Shape
from bkb.formats.prose.escaping import Escapes
from bkb.formats.prose.html_syntax import LANGUAGE_CODE, Attribute, Kind, Part
from bkb.formats.prose.paragraphs import Stretch, paragraph_edits
from bkb.formats.prose.templates import TEMPLATE_SYNTAX, template_code
from bkb.formats.syntax.edits import Edit, Original

# After "The translate attribute" in the HTML Standard, and "Translatable attributes" in WAI-ARIA.
_ON_ANY_TAG = {"alt", "title", "placeholder", "aria-label", "aria-description", "aria-placeholder", "aria-valuetext"}
_ON_ANY_TAG |= {"aria-roledescription"}
_BY_TAG = {"optgroup": "label", "option": "label", "track": "label", "th": "abbr", "table": "summary"}
_METADATA = re.compile(r"(?:og:|twitter:)?(?:description|keywords|title|image:alt)")
_IN_TEXT = re.compile(rf"(?P<template>{TEMPLATE_SYNTAX})|&(?:#\w+|\w+);?|(?:[^&{{<]|&(?![#\w]))+|.", re.DOTALL)

_ENTITIES = {"<": "&lt;", "&": "&amp;", "{": "&#123;", '"': "&quot;", "'": "&#39;", "\\": "&#92;"}
_UNSAFE = r"<(?![\s\d=])|&(?=#|\w+;)|\{(?=[{%#])"
ESCAPES = Escapes(_ENTITIES, "<&", re.compile(_UNSAFE))
ESCAPES_IN_QUOTES = {quote: Escapes(_ENTITIES, "<&\\", re.compile(f"{_UNSAFE}|{quote}")) for quote in "\"'"}


class Tags:
    """The tags of one page, which are asked for in their order."""

    def __init__(self, job: Job, page: Original) -> None:
        self._job, self._page = job, page
        self._opened: dict[str, list[int]] = {}

    def stretch(self, part: Part) -> Stretch:
        edits = list(self.edits(part))
        markup = self._page.edited(edits, part.start, part.end)
        if part.kind is Kind.START:
            self._opened.setdefault(part.tag, []).append(part.start)
            code = Code(Shape.OPEN, part.start, markup, part.markup, part.tag)
        elif part.kind is Kind.END:
            code = Code(Shape.CLOSE, (self._opened.get(part.tag) or [part.start]).pop(), markup, markup, part.tag)
        else:
            code = Code(Shape.WORD if part.kind is Kind.VERBATIM else Shape.EMPTY, part.start, markup, name=part.tag)
        return Stretch(part.start, part.end, code, edits)

    def edits(self, part: Part) -> Iterator[Edit]:
        for name, attribute in part.attributes.items():
            if name in ("lang", "xml:lang") and LANGUAGE_CODE.fullmatch(attribute.value) and part.kind is Kind.START:
                yield Edit(attribute.start, attribute.end, self._job.target_lang.replace("_", "-"))
            elif _is_translatable(name, part):
                yield from self._translated(attribute)

    def _translated(self, attribute: Attribute) -> Iterator[Edit]:
        _, start, end = attribute
        quote, stretches = self._page.text[start - 1], list(text_stretches(self._page, start, end))
        escapes = ESCAPES_IN_QUOTES.get(quote, ESCAPES_IN_QUOTES['"'])
        if edits := list(paragraph_edits(self._job, self._page, stretches, escapes)):
            value = self._page.edited(edits, start, end)
            yield Edit(start, end, value if quote in ESCAPES_IN_QUOTES else f'"{value}"')


def text_stretches(page: Original, start: int, end: int) -> Iterator[Stretch]:
    for found in _IN_TEXT.finditer(page.text, start, end):
        yield Stretch(*found.span(), template_code(found[0]) if found["template"] else unescape(found[0]))


def _is_translatable(name: str, part: Part) -> bool:
    match part.tag, name:
        case "link" | "style", _:  # There a title is the name by which style sheets are chosen.
            return False
        case "meta", "content":
            return bool(_METADATA.fullmatch(part.value("name") or part.value("property")))
        case "input", "value":  # A form submits the value of a submit button that has a name.
            kind = part.value("type")
            return kind in ("button", "reset") or (kind == "submit" and not part.value("name"))
    return name in _ON_ANY_TAG or name == _BY_TAG.get(part.tag)
