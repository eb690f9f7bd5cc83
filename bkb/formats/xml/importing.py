"""The exchange format among the others: it may be packed, and in either order of languages."""

from collections.abc import Iterator
from dataclasses import replace

from bkb.formats import xml
from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip
from bkb.formats.languages import pick
from sstc.model import Annotation, Example, MonolingualText, Review, TranslationElement


def read(file: File, intake: Intake) -> Iterator[Example]:
    if not (order := pick(_declared(file), *intake.options.languages)):
        raise intake.other_languages(file, _declared(file))
    if (state := xml.state(file)) and order == (0, 1):
        intake.tally.states.append(replace(state, monolingual=[_named(t, file, intake) for t in state.monolingual]))
    for example in xml.read(file, reject=intake.reject):
        if intake.takes(Skip.DRAFT if example.review is Review.DRAFT else None):
            origin, name, path = intake.origin_of(file, example.origin)
            if example.origin and (state or example.file):  # An export tells which files its examples came from.
                name, path = example.file, ""
            kind = intake.options.kind or example.kind
            example = replace(example, origin=origin, file=name, path=path, kind=kind, review=Review.APPROVED)
            yield example if order == (0, 1) else _reversed(example)


def read_monolingual(file: File, intake: Intake) -> list[MonolingualText]:
    if pick(_declared(file), *intake.options.languages) != (0, 1):
        raise intake.other_languages(file, _declared(file))
    state = xml.state(file)
    return [_named(text, file, intake) for text in state.monolingual] if state else []


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    return tuple(filter(None, xml.languages(file)))


def _declared(file: File) -> tuple[str, ...]:
    return tuple(code or "" for code in xml.languages(file))


def _named(text: MonolingualText, file: File, intake: Intake) -> MonolingualText:
    origin, name, path = intake.origin_of(file, text.origin)
    return replace(text, origin=origin) if text.origin else replace(text, origin=origin, file=name, path=path)


def _reversed(example: Example) -> Example:
    def turned(pairs: tuple[TranslationElement, ...] | None) -> tuple[TranslationElement, ...] | None:
        return pairs and tuple(TranslationElement(pair.target, pair.source) for pair in pairs)

    given = example.annotation
    annotation = given and Annotation(given.target, given.source, turned(given.snode_pairs), turned(given.stree_pairs))
    return replace(example, source=example.target, target=example.source, annotation=annotation, gains=())
