"""Examples from XLIFF 1.2 and 2, streamed; and what filling such a file needs to know of it too."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from bkb.formats.catalogs.xliff_inline import has_text, pieces_of
from bkb.formats.catalogs.xliff_review import mark_of
from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip
from bkb.formats.languages import pick
from bkb.formats.messages.examples import examples_of, masked
from bkb.formats.syntax import markup
from bkb.formats.syntax.markup import XML_LANG, Element, child, inherited, line_of, name_of
from sstc.errors import InputError
from sstc.model import Example

UNITS = ("trans-unit", "unit")


class Sentence(NamedTuple):
    """What is translated as one: a segment, or a marked part of an XLIFF 1 unit that a tool has split."""

    segment: Element
    source: Element
    target: Element | None
    mid: str | None = None  # Of the marks, if it is such a part.

    @property
    def is_blank(self) -> bool:
        """Whether there is no translation. Tools leave the source's codes and marks in an untranslated target."""
        if self.target is None:
            return True
        return not has_text(self.target) and (has_text(self.source) or not _has_code(self.target))

    @property
    def mark(self) -> Skip | None:
        """What stands against the translation."""
        return mark_of(self.segment, self.mid)


def read(file: File, intake: Intake) -> Iterator[Example]:
    others: dict[str, None] = {}
    found = False
    for unit in markup.streamed(file, intake.options.encoding, "xliff", *UNITS):
        for segment in segments_of(unit):
            codes = languages_of(segment)
            if order := pick(codes, *intake.options.languages):
                found = True
                yield from _examples(file, unit, segment, order, intake)
            else:
                others.update(dict.fromkeys(codes))
                intake.skip(Skip.OTHER_LANGUAGE)
    if others and not found:
        raise intake.other_languages(file, others)


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    units = markup.streamed(file, options.encoding, "xliff", *UNITS)
    codes = (code for unit in units for segment in segments_of(unit) for code in languages_of(segment) if code)
    return tuple(dict.fromkeys(codes))


def segments_of(unit: Element) -> list[Element]:
    """The elements that hold a <source> and perhaps a <target>. In XLIFF 1 that is the unit itself."""
    return [unit] if name_of(unit) == "trans-unit" else list(unit.iterchildren("{*}segment"))


def sentences_of(segment: Element) -> list[Sentence]:
    """Those with a source. A target that has text but no marks translates the whole of a split unit."""
    source, split, target = (child(segment, name) for name in ("source", "seg-source", "target"))
    sources, targets = marks_in(split), marks_in(target)
    if sources and (targets or target is None or not has_text(target)):
        return [Sentence(segment, mark, targets.get(mid), mid) for mid, mark in sources.items()]
    if source is None or not (has_text(source) or _has_code(source)):
        return []
    return [Sentence(segment, source, target)]


def marks_in(side: Element | None) -> dict[str, Element]:
    """The sentences of a <seg-source> or of its <target>."""
    marks = () if side is None else side.iter("{*}mrk")
    return {mark.get("mid", ""): mark for mark in marks if mark.get("mtype") == "seg"}


def languages_of(segment: Element) -> tuple[str, str]:
    def language(side: str, *attributes: str) -> str:
        element = child(segment, side)
        return inherited(segment, *attributes) or ("" if element is None else element.get(XML_LANG, ""))

    return language("source", "source-language", "srcLang"), language("target", "target-language", "trgLang")


def is_translatable(segment: Element) -> bool:
    return inherited(segment, "translate") != "no" and segment.get("restype") != "x-gettext-domain-header"


def context_of(unit: Element) -> str:
    return unit.get("resname") or unit.get("name", "")


def _has_code(side: Element) -> bool:
    return any(name_of(inner) not in ("g", "pc", "mrk") for inner in side.iterdescendants("*"))


def _examples(file: File, unit: Element, segment: Element, order: tuple[int, int], intake: Intake) -> Iterator[Example]:
    if child(segment, "source") is None:
        intake.reject(file.error("there is no <source>. Add one.", line_of(segment)))
    elif not is_translatable(segment) or not (sentences := sentences_of(segment)):
        intake.skip(Skip.UNTRANSLATABLE)
    else:
        for sentence in sentences:
            if sentence.target is None or sentence.is_blank:
                intake.unpaired(file, line_of(sentence.source), "".join(map(str, sentence.source.itertext())))
            else:
                sides = sentence.source, sentence.target
                yield from intake.taken(sentence.mark, partial(_pair, file, unit, sides[order[0]], sides[order[1]]))


def _pair(file: File, unit: Element, source: Element, target: Element, intake: Intake) -> Iterator[Example]:
    try:
        texts = masked(pieces_of(file, source), pieces_of(file, target))
    except InputError as error:
        intake.reject(error)
    else:
        line = line_of(next(source.iterancestors("{*}segment"), unit))
        yield from examples_of(intake, file, line, *texts, intake.context_of(context_of(unit)))
