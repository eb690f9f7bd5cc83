"""Giving a PO file the header of a translation into the target language."""

import re
from collections.abc import Iterator

from babel import UnknownLocaleError
from babel.messages.plurals import get_plural

from bkb.formats.catalogs import gettext
from bkb.formats.job import Job
from bkb.formats.languages import base_of, same_language
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.po_text import PoText, field_lines


def for_target(catalog: PoText, job: Job) -> PoText:
    """The catalog, unless it is for other languages. An empty one in the source language is a template."""
    if not catalog.text.strip():
        raise catalog.file.error("the file is empty. Check that it was saved or copied whole.")
    source_lang, target_lang = gettext.languages_of(catalog.file, catalog.metadata, [job.target_lang])
    is_template = (
        any(same_language(target_lang, code) for code in (source_lang, job.source_lang or source_lang))
        and not same_language(target_lang, job.target_lang)
        and all(set(entry.targets) <= {"", *entry.sources} for entry in catalog.entries)
    )
    declared = source_lang if "X-Source-Language" in catalog.metadata else ""
    job.check_languages(declared, "" if is_template else target_lang, catalog.file)
    if not is_template:
        return catalog
    fields = {"Language": job.target_lang.replace("-", "_"), "Plural-Forms": plural_forms(job.target_lang)}
    fields |= {"Language-Team": "none"} if "Language-Team" in catalog.metadata else {}
    emptied = (
        Edit(entry.translation_start, entry.end, catalog.newline.join(entry.target_lines([""] * len(entry.targets))))
        for entry in catalog.entries
    )
    return catalog.after([*edits(catalog, fields), *emptied])


def open_fields(catalog: PoText, target_lang: str) -> dict[str, str]:
    """The fields that a template leaves open, and the encoding."""
    fields, has_language = {}, bool(catalog.metadata.get("Language"))
    if not has_language:
        fields["Language"] = target_lang.replace("-", "_")
    if not re.search("charset=utf-8", catalog.metadata.get("Content-Type", ""), re.IGNORECASE):
        fields["Content-Type"] = "text/plain; charset=UTF-8"
    is_template = not has_language and not any(any(entry.targets) for entry in catalog.entries)
    if is_template or not gettext.plural_numbers(catalog.metadata.get("Plural-Forms", "")):
        fields["Plural-Forms"] = plural_forms(target_lang)
    return fields


def edits(catalog: PoText, fields: dict[str, str]) -> Iterator[Edit]:
    """Those that set fields of the header, and make a header if there is none."""
    header, newline = catalog.header, catalog.newline
    added = {name: value for name, value in fields.items() if name not in catalog.metadata}
    text = header.targets[0] if header else "MIME-Version: 1.0\nContent-Transfer-Encoding: 8bit\n"
    new_lines = [f'"{name}: {value}\\n"' for name, value in added.items()]
    if header and added == fields and text.endswith("\n"):
        yield Edit(header.end, header.end, "".join(newline + line for line in new_lines))
        return
    text = re.sub(r"(?m)^([\w-]+):.*", lambda old: f"{old[1]}: {fields[old[1]]}" if old[1] in fields else old[0], text)
    lines = newline.join(field_lines("msgstr", text.rstrip("\n") + "\n" if text else "") + new_lines)
    if header:
        yield Edit(header.translation_start, header.end, lines)
    else:
        yield Edit(catalog.line_starts[0], catalog.line_starts[0], f'msgid ""{newline}{lines}{newline * 2}')


def plural_forms(language: str) -> str:
    try:
        return get_plural(base_of(language)).plural_forms
    except (UnknownLocaleError, ValueError):
        return "nplurals=2; plural=(n != 1);"
