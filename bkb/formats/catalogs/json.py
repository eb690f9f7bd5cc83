"""Examples from JSON catalogs, flat or nested: two files joined by key."""

from collections.abc import Iterator

from bkb.formats.catalogs import record
from bkb.formats.files import File
from bkb.formats.intake import Intake, Skip
from bkb.formats.messages.examples import examples_of
from bkb.formats.syntax.json_text import JsonText
from sstc.model import Example


def read_pair(source_file: File, target_file: File, intake: Intake) -> Iterator[Example]:
    sources, targets = (JsonText(file, intake.options.encoding) for file in (source_file, target_file))
    records, translations = (record.read(source_file.path), record.read(target_file.path)), targets.by_key()
    for key, value in sources.by_key().items():
        source, translation = value.string or "", translations.pop(key, None)
        if not source.strip():
            intake.skip(Skip.UNTRANSLATABLE)
        elif translation is None or not (target := translation.string):
            intake.unpaired(source_file, sources.line_at(value.start), source)
        elif review := record.review_of(records, key, (source, target), intake):
            line = targets.line_at(translation.start)
            context = "" if key == source else intake.context_of(key)
            yield from examples_of(intake, target_file, line, source, target, context, review)
    intake.skip(Skip.OBSOLETE, len(translations))
