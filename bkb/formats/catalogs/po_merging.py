"""Carrying a PO file's translations over to a new template, as msgmerge does, but with no guess at similar messages."""

import re
from collections.abc import Iterator

from bkb.formats.catalogs import releases
from bkb.formats.job import Job
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.po_text import Entry, Key, PoText

_PROGRAMS_FLAG = re.compile(r"fuzzy|.*-format|range:.*")
_CREATION_DATE = re.compile(r'(?<="POT-Creation-Date: )[^"\\]*')


def merged(template: PoText, earlier: PoText, job: Job) -> tuple[PoText, set[Key]]:
    """The template with all that people put into the earlier file; and the keys of messages that were reworded."""
    old = {entry.key: entry for entry in (*earlier.obsolete, *earlier.entries)}
    edits, added = [], {}
    for entry in template.entries:
        if (found := old.pop(entry.key, None)) is None:
            added[entry.key] = entry.sources[0]
        else:
            edits.append(Edit(entry.start, entry.end, template.newline.join(_lines(template, entry, earlier, found))))
    removed = [entry.sources[0] for entry in old.values() if any(entry.targets) and not entry.is_obsolete]
    changed = releases.reworded(added, removed)
    job.report.obsolete += len(removed) - len(changed)
    for entry in template.obsolete:
        if (found := old.pop(entry.key, None)) and _progress(found) >= _progress(entry):
            edits.append(Edit(entry.start, entry.end, template.with_own_newlines(_as_obsolete(earlier, found))))
    blocks = [_as_obsolete(earlier, entry) for entry in old.values() if any(entry.targets) or entry.comments_of(" ")]
    blocks += [earlier.closing_comments] if earlier.closing_comments not in template.text else []
    edits += [_header_edit(template, earlier), appended(template, blocks)]
    result = template.after(edits)
    result.file = earlier.file  # Which is where a reader will look for a line.
    return result, changed


def appended(catalog: PoText, blocks: list[str]) -> Edit:
    """The edit that puts entries at the end of a catalog."""
    end = len(catalog.text.rstrip())
    return Edit(end, end, catalog.with_own_newlines("".join(f"\n\n{block}" for block in blocks)))


def _header_edit(template: PoText, earlier: PoText) -> Edit:
    text = earlier.text[earlier.header.start : earlier.header.end] if earlier.header else ""
    if date := _CREATION_DATE.search(template.text):
        text = _CREATION_DATE.sub(date[0], text)
    text = template.with_own_newlines(text)
    if template.header is None:
        return Edit(template.line_starts[0], template.line_starts[0], text and text + template.newline * 2)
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
    return any(entry.targets) * (1 if entry.fuzzy else 2)


def _as_obsolete(catalog: PoText, entry: Entry) -> str:
    if entry.is_obsolete:
        return catalog.text[entry.start : entry.end]
    previous = (line.replace("#|", "#~|", 1) for line in entry.comments_of("|"))
    fields = (f"#~ {line}" for line in _stretch(catalog, entry.keywords_start, entry.end))
    return "\n".join([*entry.comments_of(" ", ",", "="), *previous, *fields])


def _stretch(catalog: PoText, start: int, end: int) -> list[str]:
    return re.findall(r"[^\r\n]+", catalog.text[start:end])
