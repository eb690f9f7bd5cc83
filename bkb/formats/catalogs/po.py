"""Examples from gettext's PO catalogs."""

from collections.abc import Iterator

from bkb.formats.catalogs import gettext
from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip
from bkb.formats.syntax.po_text import PoText
from sstc.model import Example


def read(file: File, intake: Intake) -> Iterator[Example]:
    catalog = PoText(file, intake.options.encoding)
    reader = gettext.Reader(file, catalog.metadata, intake)
    for entry in catalog.entries:
        if not any(entry.targets):
            intake.unpaired(file, entry.line, entry.sources[0], context=entry.context)
        elif intake.takes(Skip.FUZZY if entry.fuzzy else None):
            yield from reader.examples(entry.line, entry.sources, entry.targets, entry.context)
    intake.skip(Skip.OBSOLETE, len(catalog.obsolete))


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    return tuple(filter(None, gettext.languages_of(file, PoText(file, options.encoding).metadata, options.languages)))
