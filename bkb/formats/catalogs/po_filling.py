"""Filling the empty entries of a PO or POT file with drafts, each marked fuzzy."""

import re
from collections.abc import Iterator

from babel import UnknownLocaleError
from babel.messages.plurals import get_plural

from bkb.formats.catalogs import gettext
from bkb.formats.drafts import Draft, draft
from bkb.formats.job import Job
from bkb.formats.languages import base_of
from bkb.formats.messages import accelerators
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.po_text import Entry, PoText, field_lines
from sstc.checks.placeholders import placeholders

# An earlier release quoted the bank beside each draft. An editor may have wrapped that comment.
_QUOTATION = re.compile(r'(?m)^# Closest example \((?:(?:.|\n# )*?=[\s#]+"(?:.|\n# )*?"\r?\n|.*\n)')


def fill(job: Job) -> bytes:
    catalog = PoText(job.file, job.encoding)
    source_lang, target_lang = gettext.languages_of(job.file, catalog.metadata, [job.target_lang])
    job.check_languages(source_lang if "X-Source-Language" in catalog.metadata else "", target_lang)
    header = _header_changes(catalog, job.target_lang)
    numbers = gettext.plural_numbers((catalog.metadata | header)["Plural-Forms"]) or []
    marks = accelerators.marks_used(entry.sources[0] for entry in catalog.entries)
    edits = [*_header_edits(catalog, header), *(Edit(*note.span(), "") for note in _QUOTATION.finditer(catalog.text))]
    for entry in catalog.entries:
        if any(entry.targets):
            job.report.kept += 1
        elif gettext.is_credit(entry.sources[0]):
            job.warn(entry.line, f'"{entry.sources[0]}" asks who the translators are. Fill it in by hand.')
        else:
            forms = [[source] for source in _sources_by_form(entry.sources, numbers)]
            if found := draft(job, entry.line, *forms, context=entry.context, marks=marks):
                edits += [*_review_edits(catalog, entry, found), _translation_edit(catalog, entry, found.forms)]
            elif len(forms) != len(entry.targets):
                edits.append(_translation_edit(catalog, entry, [""] * len(forms)))
    return catalog.edited(edits).removeprefix("\ufeff").encode(errors="surrogateescape")  # msgfmt refuses that mark.


def _sources_by_form(sources: list[str], numbers: list[list[int]]) -> list[str]:
    """The singular serves the form for 1, unless larger numbers take that form too and the singular would not do."""
    if len(sources) == 1:
        return sources
    singular, plural = sources
    serves_more = len(numbers) > 1 and placeholders(singular) == placeholders(plural)
    return [singular if 1 in taking and (max(taking) == 1 or serves_more) else plural for taking in numbers]


def _translation_edit(catalog: PoText, entry: Entry, forms: list[str]) -> Edit:
    keywords = [f"msgstr[{form}]" for form in range(len(forms))] if len(entry.sources) > 1 else ["msgstr"]
    lines = [line for keyword, text in zip(keywords, forms, strict=True) for line in field_lines(keyword, text)]
    return Edit(entry.translation_start, entry.end, catalog.newline.join(lines))


def _review_edits(catalog: PoText, entry: Entry, found: Draft) -> Iterator[Edit]:
    """The fuzzy flag goes where gettext's order of comments has it, or is taken off an approved entry."""
    if found.approved and entry.fuzzy:
        for start, line in entry.comments:
            if line.lstrip().startswith("#,"):
                flags = [flag for flag in map(str.strip, line.strip()[2:].split(",")) if flag != "fuzzy"]
                yield Edit(start, start + len(line), f"#, {', '.join(flags)}{catalog.newline}" if flags else "")
    elif not (found.approved or entry.fuzzy):
        later = (start for start, line in entry.comments if line.lstrip().startswith(("#,", "#|")))
        place = next(later, entry.keywords_start)
        if catalog.text.startswith("#,", place):
            yield Edit(place + 2, place + 2, " fuzzy,")
        else:
            yield Edit(place, place, f"#, fuzzy{catalog.newline}")


def _header_changes(catalog: PoText, target_lang: str) -> dict[str, str]:
    """The fields that a template leaves open, and the encoding."""
    changes = {}
    if not catalog.metadata.get("Language"):
        changes["Language"] = target_lang.replace("-", "_")
    if not re.search("charset=utf-8", catalog.metadata.get("Content-Type", ""), re.IGNORECASE):
        changes["Content-Type"] = "text/plain; charset=UTF-8"
    if not gettext.plural_numbers(catalog.metadata.get("Plural-Forms", "")):
        try:
            changes["Plural-Forms"] = get_plural(base_of(target_lang)).plural_forms
        except (UnknownLocaleError, ValueError):
            changes["Plural-Forms"] = "nplurals=2; plural=(n != 1);"
    return changes


def _header_edits(catalog: PoText, changes: dict[str, str]) -> Iterator[Edit]:
    header, newline = catalog.header, catalog.newline
    added = {name: value for name, value in changes.items() if name not in catalog.metadata}
    text = header.targets[0] if header else "MIME-Version: 1.0\nContent-Transfer-Encoding: 8bit\n"
    new_lines = [f'"{name}: {value}\\n"' for name, value in added.items()]
    if header and added == changes and text.endswith("\n"):
        yield Edit(header.end, header.end, "".join(newline + line for line in new_lines))
        return
    text = re.sub(
        r"(?m)^([\w-]+):.*", lambda old: f"{old[1]}: {changes[old[1]]}" if old[1] in changes else old[0], text
    )
    lines = newline.join(field_lines("msgstr", text.rstrip("\n") + "\n" if text else "") + new_lines)
    if header:
        yield Edit(header.translation_start, header.end, lines)
    else:
        yield Edit(catalog.line_starts[0], catalog.line_starts[0], f'msgid ""{newline}{lines}{newline * 2}')
