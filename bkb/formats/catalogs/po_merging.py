"""Carrying a PO file's translations over to a new template without guessing, and telling where msgmerge has guessed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bkb.formats.catalogs import record, releases
from bkb.formats.job import Job
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.po_text import Entry, Key, PoText

_PROGRAMS_FLAG = re.compile(r"fuzzy|.*-format|range:.*")
_EMPTY, _FUZZY, _APPROVED = range(3)
_AFTER_CONTEXT, _BEFORE_PLURAL = "\x04", "\x00"  # As in a compiled catalog.
_CREATION_DATE = re.compile(r'(?<="POT-Creation-Date: )[^"\\]*')


def check_related(template: PoText, earlier: PoText) -> None:
    sources = {entry.key: entry.sources[0] for entry in template.entries}
    returning = (entry for entry in earlier.obsolete if entry.key in sources)
    translated = {entry.key: entry.sources[0] for entry in (*earlier.entries, *returning) if any(entry.targets)}
    releases.check_related_texts(earlier.file, sources, translated)


def merged(template: PoText, earlier: PoText, job: Job) -> tuple[PoText, set[Key]]:
    """The template with all that people put into the earlier file; and the keys of messages that were reworded."""
    if earlier.entries and not template.entries:
        problem = f"there is no message here, so all of {earlier.file.path} would become obsolete"
        raise template.file.error(f"{problem}. Check that the file is whole.")
    old = {entry.key: entry for entry in (*earlier.obsolete, *earlier.entries)}
    edits, added = [], {}
    for entry in template.entries:
        if (found := old.get(entry.key)) is None:
            added[entry.key] = entry.sources[0]
        else:
            edits.append(Edit(entry.start, entry.end, "\n".join(_lines(template, entry, earlier, found))))
            if _progress(entry) == _progress(found) == _APPROVED and entry.targets != found.targets:
                releases.note_conflict(job, entry.line)
    for entry in template.entries:
        old.pop(entry.key, None)
    removed = [entry.sources[0] for entry in old.values() if any(entry.targets) and not entry.is_obsolete]
    changed = releases.reworded(added, removed)
    job.report.obsolete += len(removed) - len(changed)
    for entry in template.obsolete:
        if (found := old.pop(entry.key, None)) and _progress(found) >= _progress(entry):
            edits.append(Edit(entry.start, entry.end, _as_obsolete(earlier, found)))
    blocks = [_as_obsolete(earlier, entry) for entry in old.values() if any(entry.targets) or entry.comments_of(" ")]
    blocks += [earlier.closing_comments] if earlier.closing_comments not in template.text else []
    edits += [_header_edit(template, earlier), appended(template, blocks)]
    text = earlier.with_own_newlines(template.edited(edits))
    return earlier.after([Edit(0, len(earlier.text), text)]), changed


def guesses(catalog: PoText, job: Job) -> set[Key]:
    """The fuzzy entries that msgmerge gave the translation of a similar message.

    With --previous it says so. Without, they are those that resemble a message of the last run and were not in it.
    The record lists this run's messages for the next.
    """
    fuzzy = [entry for entry in catalog.entries if entry.fuzzy and any(entry.targets)]
    found = {entry.key for entry in fuzzy if entry.previous}
    if job.output is None:
        return found
    last = record.read(job.output)
    record.keep(job, last, replace(last, entries=dict.fromkeys(map(_name_of, catalog.entries), record.Entry())))
    unknown = (entry for entry in fuzzy if _name_of(entry) not in last.entries)
    msgids = [name.rpartition(_AFTER_CONTEXT)[2].partition(_BEFORE_PLURAL)[0] for name in last.entries]
    return found or {entry.key for entry in unknown if releases.reworded({entry.key: entry.sources[0]}, msgids)}


def appended(catalog: PoText, blocks: list[str]) -> Edit:
    """The edit that puts entries at the end of a catalog."""
    end = len(catalog.text.rstrip())
    return Edit(end, end, catalog.with_own_newlines("".join(f"\n\n{block}" for block in blocks)))


def _name_of(entry: Entry) -> str:
    name = _AFTER_CONTEXT.join(part for part in entry.key if part is not None)
    return _BEFORE_PLURAL.join([name, *entry.sources[1:]])


def _header_edit(template: PoText, earlier: PoText) -> Edit:
    text = earlier.text[earlier.header.start : earlier.header.end] if earlier.header else ""
    if date := _CREATION_DATE.search(template.text):
        text = _CREATION_DATE.sub(date[0], text)
    if template.header is None:
        return Edit(template.line_starts[0], template.line_starts[0], text and text + "\n\n")
    return Edit(template.header.start, template.header.end if text else template.header.start, text)


def _lines(template: PoText, entry: Entry, earlier: PoText, old: Entry) -> Iterator[str]:
    """The program's comments are the template's. The translation is the earlier one, unless that is less finished."""
    catalog, giver = (template, entry) if _progress(entry) > _progress(old) else (earlier, old)
    is_stale = giver.sources != entry.sources and any(giver.targets)  # It has got another plural.
    own_flags = [flag for flag in old.flags if not _PROGRAMS_FLAG.fullmatch(flag)]
    flags = ["fuzzy"] * (giver.fuzzy or is_stale) + [flag for flag in entry.flags if flag != "fuzzy"] + own_flags
    remarks = old.comments_of(" ")
    yield from (*remarks, *(line for line in entry.comments_of(" ") if line not in remarks))
    yield from entry.comments_of(".", ":")
    yield from [f"#, {', '.join(dict.fromkeys(flags))}"] if flags else []
    if is_stale:
        yield from (f"#| {line}" for line in giver.source_lines())
    else:
        yield from (line.replace("#~|", "#|", 1) for line in giver.comments_of("|"))
    if giver.is_obsolete or giver.sources != entry.sources:
        yield from _stretch(template, entry.keywords_start, entry.translation_start)
        yield from entry.target_lines(giver.targets)
    else:
        yield from _stretch(catalog, giver.keywords_start, giver.end)


def _progress(entry: Entry) -> int:
    if not any(entry.targets):
        return _EMPTY
    return _FUZZY if entry.fuzzy else _APPROVED


def _as_obsolete(catalog: PoText, entry: Entry) -> str:
    if entry.is_obsolete:
        return catalog.text[entry.start : entry.end]
    previous = (line.replace("#|", "#~|", 1) for line in entry.comments_of("|"))
    fields = (f"#~ {line}" for line in _stretch(catalog, entry.keywords_start, entry.end))
    return "\n".join([*entry.comments_of(" ", ",", "="), *previous, *fields])


def _stretch(catalog: PoText, start: int, end: int) -> list[str]:
    return re.findall(r"[^\r\n]+", catalog.text[start:end])
