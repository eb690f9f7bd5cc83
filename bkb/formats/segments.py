"""A file as the segments that a person translates one by one, and the file again with their translations.

A segment is a sentence of prose, or one form of a catalog's message, whole: with its accelerator and its choices.
Both directions walk the file as `bkb translate` does, with an editor in the translator's place.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bkb.formats import kinds
from bkb.formats.catalogs.gettext import is_credit
from bkb.formats.documents import fill
from bkb.formats.drafts import Draft, Unit, message_draft
from bkb.formats.files import File
from bkb.formats.job import Given, Job, Link, Translate, no_links
from bkb.formats.messages import accelerators
from bkb.formats.messages.examples import branches
from bkb.formats.messages.inline import Mask
from bkb.formats.syntax.edits import Edit, Original
from sstc.checks.placeholders import draft_fault, placeholder_fault
from sstc.errors import InputError
from sstc.text.messages.choices import has_choice
from sstc.text.normalisation import is_blank
from sstc.text.sentences import sentence_spans

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]")
_LINE_BREAK = re.compile(r"\s*[\r\n\x85\u2028\u2029]\s*")

Languages = tuple[str, str]


class Key(NamedTuple):
    """What tells a segment from all others in its file."""

    source: str
    context: str
    repetition: int  # How many earlier segments have that source and context.


@dataclass(frozen=True)
class Segment:
    key: Key
    target: str | None  # The translation that the file has.
    unit: Unit
    mask: Mask  # Of its form.
    start: int  # In the mask's text.

    @property
    def source(self) -> str:
        return self.key.source

    @property
    def context(self) -> str:
        return self.key.context

    @property
    def approved(self) -> bool:
        """By the file."""
        return self.unit.known.locked or (self.unit.known.approved and self.target is not None)

    @property
    def is_multiline(self) -> bool:
        return bool(_LINE_BREAK.search(self.source + (self.target or "")))

    @cached_property
    def accelerator(self) -> accelerators.Accelerator | None:
        return None if has_choice(self.source) else accelerators.in_catalog(self.source, self.unit.marks)

    @property
    def plain_source(self) -> str:
        """Without its accelerator."""
        return self.accelerator.rest if self.accelerator else self.source

    @cached_property
    def engine_sources(self) -> list[str]:
        """What the engine translates, and learns: the source without its accelerator, or the texts of its choices."""
        return [source for source, _ in self.pairs(self.source)]

    def plain(self, target: str) -> str:
        """A translation without its accelerator."""
        return accelerators.unmarked(target, self.accelerator) if self.accelerator else target

    def marked(self, target: str) -> str:
        """A translation with its accelerator."""
        return accelerators.marked(target, self.accelerator) if self.accelerator else target

    def pairs(self, target: str) -> list[tuple[str, str]]:
        """What a translation teaches."""
        if is_credit(self.source) or not any(map(str.isalpha, self.source)):
            return []
        found = branches(self.source, target) or [(self.plain_source, self.plain(target))]
        return [(source.strip(), target.strip()) for source, target in found]

    def draft(self, translate: Translate) -> str | None:
        """None if the translation would not be sound."""
        return "" if is_credit(self.source) else message_draft(translate, self.source, self.context, self.unit.marks)

    def tidied(self, target: str) -> str:
        """Without the spaces around it, and on one line unless the file has it on several."""
        return target.strip() if self.is_multiline else _LINE_BREAK.sub(" ", target.strip())

    def fault(self, target: str) -> str | None:
        """Why a translation cannot be written in the file, if it cannot."""
        if is_blank(target):
            return "there is no translation"
        if strays := set(_CONTROL.findall(target)) - set(self.source):
            return f"the target has the control character U+{ord(min(strays)):04X}"
        pair = self.plain_source, self.plain(target)
        if fault := placeholder_fault(*pair) or (None if has_choice(self.source) else draft_fault(*pair)):
            return fault
        try:
            _markup(self.unit, self.mask, [self.edit(target)])
        except InputError as error:
            return error.message
        return None

    def edit(self, target: str) -> Edit:
        return Edit(self.start, self.start + len(self.source), target)


def segments_of(file: File, languages: Languages, note: Callable[[Segment], None]) -> list[str]:
    """Tell `note` of each segment in order. Returns a warning for each entry that nobody can translate here."""

    def editor(unit: Unit, forms: list[tuple[Mask, list[Segment]]]) -> Draft | None:
        for _, segments in forms:
            for segment in segments:
                note(segment)
        return _draft(unit, [(mask, []) for mask, _ in forms], approved=False)

    return _walk(file, languages, editor, is_rehearsal=True)[1]


def filled(
    file: File, languages: Languages, targets: Mapping[Key, Given], link: Link = no_links
) -> tuple[bytes, list[str]]:
    """The file with sound translations of its segments, and the warnings. A segment that has none keeps its source.

    An entry stays exactly as it is if it is given what it has, or if it has no translation and is given none.
    """

    def editor(unit: Unit, forms: list[tuple[Mask, list[Segment]]]) -> Draft | None:
        given = {segment.key: targets.get(segment.key) for _, segments in forms for segment in segments}
        held = {segment.key: _held(segment) for _, segments in forms for segment in segments}
        if unit.known.locked or (given == held and (given or unit.known.targets)):
            return None
        edits = [(mask, [s.edit(its.text) for s in segments if (its := given[s.key])]) for mask, segments in forms]
        return _draft(unit, edits, approved=all(its and its.approved for its in given.values()))

    return _walk(file, languages, editor, is_rehearsal=False, link=link)


_Editor = Callable[[Unit, list[tuple[Mask, list[Segment]]]], Draft | None]


def _walk(
    file: File, languages: Languages, editor: _Editor, is_rehearsal: bool, link: Link = no_links
) -> tuple[bytes, list[str]]:
    is_prose = kinds.module_for(file, None, languages) == kinds.TEXT or kinds.is_prose(file.path)
    repetitions = Counter[tuple[str, str]]()

    def segments(unit: Unit, form: int, mask: Mask) -> Iterator[Segment]:
        spans, targets = _spans(mask.text, is_prose), unit.known.targets
        target = mask.show(targets[form]).strip() if form < len(targets) and len(spans) == 1 else ""
        for start, end in spans:
            texts = mask.text[start:end], unit.context
            yield Segment(Key(*texts, repetitions[texts]), target or None, unit, mask, start)
            repetitions[texts] += 1

    def edit(unit: Unit) -> Draft | None:
        masks = enumerate(map(Mask, unit.forms))
        try:
            return editor(unit, [(mask, list(segments(unit, form, mask))) for form, mask in masks])
        except InputError as error:
            job.warn(unit.line, f"not translated, because {error.message}.")
            return None

    def as_it_is(text: str, /, *, context: str = "") -> Given:
        return Given(text)

    job = Job(file, as_it_is, *languages, 0, None, None, False, is_rehearsal=is_rehearsal, editor=edit, link=link)
    return fill(job), job.report.warnings


def _spans(text: str, is_prose: bool) -> list[tuple[int, int]]:
    if is_prose:
        return list(sentence_spans(text.replace("\ufeff", "\n")))  # A byte-order mark is part of no sentence.
    return [(len(text) - len(text.lstrip()), len(text.rstrip()))] if text.strip() else []


def _held(segment: Segment) -> Given | None:
    return None if segment.target is None else Given(segment.target, segment.approved)


def _draft(unit: Unit, forms: list[tuple[Mask, list[Edit]]], approved: bool) -> Draft:
    markups = [_markup(unit, mask, edits) for mask, edits in forms]
    texts = [mask.restore(Original(mask.text).edited(edits), str) or "" for mask, edits in forms]
    return Draft(markups, approved, texts, unit.line)


def _markup(unit: Unit, mask: Mask, edits: list[Edit]) -> str:
    markup = mask.restore(Original(mask.text).edited(edits), unit.escape)
    if markup is None:
        raise InputError("the target does not keep the source's inline codes, each once and well nested")
    if edits and unit.is_sound and not unit.is_sound(markup):
        raise InputError("the target would change the file's markup")
    return markup
