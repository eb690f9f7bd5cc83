"""A page's tags and texts, each with its place. An element whose content is not to be translated is one part."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple

from bkb.formats.job import Job
from bkb.formats.languages import same_language
from bkb.formats.prose.templates import TEMPLATE, blanked


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


INLINE = _names(
    "a abbr acronym b bdi bdo big cite code data del dfn em font i img ins kbd mark math nobr q s samp small span "
    "strike strong sub sup svg time tt u var wbr"
)
_VOID = _names("area base br col embed hr img input link meta param source track wbr")
_CODE = _names("code kbd listing math pre samp script style textarea tt var xmp")
_IMPLIED_END = _names("dd dt li option p td th tr")
ROOTS = _names("html body")
LANGUAGE_CODE = re.compile("[a-z]{2,3}(?:[-_][a-z0-9]+)*", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""(?<=[\s"'/])([^\s/>=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*)))?""")
_ICON = re.compile(r"[\w-]+-icon |(?:i|span) .*(?:\bicons?\b|symbols|glyphicon)")  # Of a tag's name and its classes.
_ICON_NAME = re.compile(r"\s*[a-z0-9_-]*\s*")  # An icon font draws it as one picture.


class Kind(Enum):
    TEXT = auto()
    START = auto()
    END = auto()
    EMPTY = auto()  # A comment, a declaration, or an element that shows no words, such as an image or an icon.
    VERBATIM = auto()  # An element that shows words, which stay.


class Attribute(NamedTuple):
    """The offsets are those of the value, inside any quotes."""

    value: str
    start: int
    end: int


class Part(NamedTuple):
    start: int
    end: int
    kind: Kind
    tag: str
    markup: str  # Of a text or a tag, as the file spells it.
    attributes: dict[str, Attribute]  # Those of its start tag, unless the element is marked as not to be translated.

    def value(self, name: str) -> str:
        return self.attributes[name].value.strip().lower() if name in self.attributes else ""


def parts_of(job: Job, text: str, offset: int) -> Iterator[Part]:
    """The parts of some HTML that starts at an offset in its file."""
    try:
        parts = _Scanner(text, offset).parts
    except AssertionError as error:  # That is what HTMLParser raises.
        raise job.file.error(f"the HTML cannot be read ({error}). Mend or remove that markup.") from None
    declared = [part.value("lang") for part in parts if part.tag in ROOTS]
    languages = [code for code in (job.source_lang, *declared) if code]
    position, marked = 0, range(0)
    while position < len(parts):
        part, after = parts[position], position + 1
        if position in marked and part.value("translate") == "yes":
            marked = range(_after_element(parts, position), marked.stop)
        elif position in marked:
            part = part._replace(kind=Kind.VERBATIM, tag="div", attributes={})
        elif _is_marked(part, languages):
            inside = range(after, _after_element(parts, position))
            if any(parts[inner].value("translate") == "yes" for inner in inside):
                marked = inside
            else:
                after = inside.stop
            part = part._replace(kind=_kind_of_whole(parts[position : position + 3]) or Kind.VERBATIM, attributes={})
        elif kind := _kind_of_whole(parts[position : position + 3]):
            part, after = part._replace(kind=kind), _after_element(parts, position)
        yield part._replace(end=parts[after - 1].end)
        position = after


def _is_marked(part: Part, languages: list[str]) -> bool:
    """Whether an element asks not to be translated, or quotes another language."""
    if part.value("translate") == "no" or "notranslate" in part.value("class").split():
        return True
    code = part.value("lang")
    return bool(languages and LANGUAGE_CODE.fullmatch(code)) and not any(same_language(code, own) for own in languages)


def _kind_of_whole(parts: list[Part]) -> Kind | None:
    """What the element that starts with some parts is, if its content is not prose."""
    first, *following = parts
    if first.kind is not Kind.START:
        return Kind.EMPTY if first.kind is Kind.EMPTY else None
    if first.tag in _CODE:
        return Kind.VERBATIM
    content = following.pop(0).markup if following and following[0].kind is Kind.TEXT else ""
    is_plain = bool(following) and (following[0].kind is Kind.END or following[0].tag == first.tag == "option")
    if first.tag == "option" and "value" not in first.attributes:  # The form submits its text.
        return None if is_plain and not TEMPLATE.search(content) else Kind.VERBATIM
    names = f"{first.tag} {first.value('class')}"
    is_icon = _ICON.match(names) and _ICON_NAME.fullmatch(content.lower() if "material" in names else content)
    is_blank = is_plain and following[0].tag == first.tag and (is_icon or (first.tag in INLINE and not content))
    return Kind.EMPTY if is_blank or first.tag == "svg" else None


def _after_element(parts: list[Part], position: int) -> int:
    """The position after the element that starts at one."""
    if parts[position].kind is not Kind.START:
        return position + 1
    tag, opened = parts[position].tag, list[str]()
    for later in range(position + 1, len(parts)):
        part = parts[later]
        if part.kind is Kind.START and part.tag == tag and tag in _IMPLIED_END and not opened:
            return later
        if part.kind is Kind.START:
            opened.append(part.tag)
        elif part.kind is Kind.END and part.tag in opened:
            while opened.pop() != part.tag:
                pass
        elif part.kind is Kind.END and (part.tag == tag or tag in _IMPLIED_END):
            return later + (part.tag == tag)
    return len(parts)


class _Scanner(HTMLParser):
    """Notes where each part of a page starts. It ends where the next does."""

    def __init__(self, text: str, offset: int) -> None:
        super().__init__()
        self._text, self._blanked, self._offset = text, blanked(text), offset
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", text))]
        self._starts: list[tuple[int, Kind, str]] = []
        tags, end, rest = self._blanked.rpartition(">")
        self.feed(tags + end + rest.replace("<", "_"))  # The parser would search the rest anew from each <.
        self.close()
        ends = [*(start for start, _, _ in self._starts[1:]), len(text)]
        self.parts = [self._part(*start, end) for start, end in zip(self._starts, ends, strict=False)]

    def _part(self, start: int, kind: Kind, tag: str, end: int) -> Part:
        attributes: dict[str, Attribute] = {}
        for found in _ATTRIBUTE.finditer(self._blanked, start, end) if tag else ():
            first, last = found.span(found.lastindex or 0) if found.lastindex != 1 else (found.end(), found.end())
            value = Attribute(unescape(self._text[first:last]), self._offset + first, self._offset + last)
            attributes.setdefault(found[1].lower(), value)
        return Part(self._offset + start, self._offset + end, kind, tag, self._text[start:end], attributes)

    def _note(self, kind: Kind, tag: str = "") -> None:
        line, column = self.getpos()
        if not (self._starts and kind is self._starts[-1][1] is Kind.TEXT):
            self._starts.append((self._line_starts[line - 1] + column, kind, tag))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note(Kind.EMPTY if tag in _VOID else Kind.START, tag)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note(Kind.EMPTY, tag)

    def handle_endtag(self, tag: str) -> None:
        self._note(Kind.END, tag)

    def handle_data(self, data: str) -> None:
        self._note(Kind.TEXT)

    def handle_comment(self, data: str) -> None:
        self._note(Kind.EMPTY)

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]
