"""Filling the empty entries of a PO or POT file with drafts, each marked fuzzy, and those that msgmerge guessed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bkb.formats.catalogs import gettext, po_directives, po_header, po_merging, read_back, releases
from bkb.formats.drafts import Draft, Known, draft
from bkb.formats.files import File
from bkb.formats.job import Job
from bkb.formats.messages import accelerators
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.po_text import Entry, Key, PoText, field_lines, kind_of
from sstc.checks.placeholders import placeholders

# An earlier release quoted the bank beside each draft. An editor may have wrapped that comment.
_QUOTATION = re.compile(r'(?m)^# Closest example \((?:(?:.|\n# )*?=[\s#]+"(?:.|\n# )*?"\r?\n|.*\n)')


def fill(job: Job) -> bytes:
    catalog, reworded = po_header.for_target(PoText(job.file, job.encoding), job), set[Key]()

    def read_earlier(file: File) -> PoText:
        po_merging.check_related(catalog, earlier := po_header.for_target(PoText(file, None), job))
        return earlier

    if earlier := job.last_release(read_earlier):
        catalog, reworded = po_merging.merged(catalog, earlier, job)
    if _QUOTATION.search(catalog.text):
        catalog = catalog.after(Edit(*note.span(), "") for note in _QUOTATION.finditer(catalog.text))
    job = replace(job, file=catalog.file)
    header = po_header.open_fields(catalog, job.target_lang)
    numbers = gettext.plural_numbers((catalog.metadata | header)["Plural-Forms"]) or []
    marks = accelerators.marks_used(entry.sources[0] for entry in catalog.entries)
    guesses, drafts = po_merging.guesses(catalog, job), dict[int, Draft]()  # By the place of the entry.
    for place, entry in enumerate(catalog.entries):
        translated = any(entry.targets)
        stale = entry.key in (guesses if translated else reworded)
        if gettext.is_credit(entry.sources[0]) and not (translated or job.editor):
            job.remark(entry.line, f'"{entry.sources[0]}" asks who the translators are. Fill it in by hand.')
        elif releases.needs_draft(job, releases.standing_of(translated=translated, stale=stale, marked=entry.fuzzy)):
            forms = [po_directives.pieces_of(entry, source) for source in _sources_by_form(entry.sources, numbers)]
            is_sound, known = partial(po_directives.are_kept, entry), _known(entry) if job.editor else None
            found = draft(job, entry.line, *forms, context=entry.context, marks=marks, is_sound=is_sound, known=known)
            if found:
                drafts[place] = found

    def written() -> bytes:
        return catalog.output([*po_header.edits(catalog, header), *_edits(catalog, drafts, guesses, len(numbers))])

    def targets_in(content: bytes) -> dict[int, list[str]]:
        return {place: entry.targets for place, entry in enumerate(PoText(job.translation(content), None).entries)}

    return read_back.checked(job, drafts, written, targets_in)


def _known(entry: Entry) -> Known:
    notes = [" ".join(line[2:].strip() for line in entry.comments_of(kind)).strip() for kind in (".", " ", ":")]
    if previous := entry.previous:
        notes.append(f"Earlier source: {previous.sources[0]}")
    if gettext.is_credit(entry.sources[0]):
        notes.append("This asks who the translators are.")
    targets = [po_directives.pieces_of(entry, target) for target in entry.targets] if any(entry.targets) else []
    return Known(targets, bool(targets) and not entry.fuzzy, list(filter(None, notes)))


def _sources_by_form(sources: list[str], numbers: list[list[int]]) -> list[str]:
    """The singular serves the form for 1, unless larger numbers take that form too and the singular would not do."""
    if len(sources) == 1:
        return sources
    singular, plural = sources
    serves_more = len(numbers) > 1 and placeholders(singular) == placeholders(plural)
    return [singular if 1 in taking and (max(taking) == 1 or serves_more) else plural for taking in numbers]


def _edits(catalog: PoText, drafts: dict[int, Draft], guesses: set[Key], plural_forms: int) -> Iterator[Edit]:
    """A translation that gives way to a draft becomes an obsolete entry, or a comment if it has no msgid of its own."""
    taken, obsolete = {entry.key: entry for entry in (*catalog.obsolete, *catalog.entries)}, []
    for place, entry in enumerate(catalog.entries):
        if (found := drafts.get(place)) is None:
            if not any(entry.targets) and len(entry.sources) > 1 and len(entry.targets) != plural_forms:
                yield _translation_edit(catalog, entry, [""] * plural_forms)
            continue
        if entry.key in guesses:
            previous = entry.previous or entry
            if (holder := taken.get(previous.key)) is None:
                lines, taken[previous.key] = [*previous.source_lines(), *previous.target_lines(entry.targets)], previous
                obsolete.append("\n".join(["#, fuzzy", *(f"#~ {line}" for line in lines)]))
            elif holder is entry or holder.targets != entry.targets:
                lines = field_lines("Previous translation:", " | ".join(entry.targets))
                yield Edit(entry.start, entry.start, "".join(f"# {line}{catalog.newline}" for line in lines))
        yield from (*_review_edits(catalog, entry, found), _translation_edit(catalog, entry, found.forms))
    yield po_merging.appended(catalog, obsolete)


def _translation_edit(catalog: PoText, entry: Entry, forms: list[str]) -> Edit:
    return Edit(entry.translation_start, entry.end, catalog.newline.join(entry.target_lines(forms)))


def _review_edits(catalog: PoText, entry: Entry, found: Draft) -> Iterator[Edit]:
    """The fuzzy flag goes on a draft, and off an approved entry. Neither is of a previous msgid any longer."""
    yield from (Edit(start, start + len(line), "") for start, line in entry.comments if kind_of(line) == "|")
    flag_lines = [(start, line) for start, line in entry.comments if kind_of(line) == ","]
    if found.approved and entry.fuzzy:
        for start, line in flag_lines:
            flags = [flag for flag in map(str.strip, line.strip()[2:].split(",")) if flag != "fuzzy"]
            yield Edit(start, start + len(line), f"#, {', '.join(flags)}{catalog.newline}" if flags else "")
    elif not (found.approved or entry.fuzzy):
        place = flag_lines[0][0] + flag_lines[0][1].index(",") + 1 if flag_lines else entry.keywords_start
        yield Edit(place, place, " fuzzy," if flag_lines else f"#, fuzzy{catalog.newline}")
