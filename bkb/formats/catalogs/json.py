"""Examples from JSON catalogs, flat or nested: two files joined by key."""

from collections.abc import Iterator

from bkb.formats.catalogs import record
from bkb.formats.files import File
from bkb.formats.intake import Intake, Skip
from bkb.formats.messages.examples import examples_of
from bkb.formats.syntax.json_text import JsonText
from sstc.model import Example
from sstc.model.example import Review


def read_pair(source_file: File, target_file: File, intake: Intake) -> Iterator[Example]:
    sources, targets = (JsonText(file, intake.options.encoding) for file in (source_file, target_file))
    records, translations = (record.read(source_file.path), record.read(target_file.path)), targets.by_key()
    for key, value in sources.by_key().items():
        source, translation = value.string or "", translations.pop(key, None)
        if not source.strip():
            intake.skip(Skip.UNTRANSLATABLE)
        elif translation is None or not (target := translation.string):
            intake.skip(Skip.UNTRANSLATED)
        elif record.has_stale(records, key, (source, target), intake.options.languages):
            intake.skip(Skip.OBSOLETE)
        elif intake.takes(Skip.DRAFT if records[0].is_draft(key, source) or records[1].is_draft(key, target) else None):
            line = targets.line_at(translation.start)
            context = "" if key == source else intake.context_of(key)
            review = Review.APPROVED if records[1].is_approved(key, target) else Review.UNMARKED
            yield from examples_of(intake, target_file, line, source, target, context, review)
    intake.skip(Skip.OBSOLETE, len(translations))
