"""What the cells of a table's row say as headings: a language, or a role such as source or context."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bkb.formats.intake import ReadOptions
from bkb.formats.languages import closeness, language_named

HEAD_ROWS = 12  # A header is looked for among these.

_LONGEST_HEADING = 40
_ROLES = {
    "source": "(source|src|original)(text|string|term|segment|sentence)?|msgid|term|text|word|phrase|sumber",
    "target": "(target|tgt|trg|translated)(text|string|term|segment|sentence)?|msgstr|translation|terjemahan|sasaran",
    "source_lang": "(source|src)(lang|language|locale)",
    "target_lang": "(target|tgt|trg)(lang|language|locale)",
    "origin": "origin",
    "context": "context|msgctxt",
}
_REGION = re.compile(r"\s*[(\[].+[)\]]$| - [A-Z]{2}$")
_BESIDE_LANGUAGE = re.compile(
    r"(?<![a-z])(source|src|original|target|tgt|trg|translated|translation|sumber|sasaran|terjemahan|version"
    r"|(text|string|term|sentence|segment|word|phrase)s?|teks|ayat|istilah)( in| dalam)?(?![a-z])",
    re.IGNORECASE,
)


class Row(NamedTuple):
    line: int
    cells: Sequence[str]

    @property
    def width(self) -> int:
        """The number of cells, up to the last that holds anything."""
        return max((number for number, cell in enumerate(self.cells, 1) if cell.strip()), default=0)

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def is_header(row: Row, options: ReadOptions) -> bool:
    sources, targets = text_columns(row, options)
    return bool(sources and targets) and len({*sources, *targets}) > 1


def text_columns(row: Row, options: ReadOptions) -> tuple[list[int], list[int]]:
    """The columns that a row names as the source, and as the target: by language if it can, else by role."""
    codes = languages_of(row, options)

    def columns(side: str, wanted: str) -> list[int]:
        fits = [closeness(code, wanted) if code else 0 for code in codes]
        if best := max(fits, default=0):
            return [column for column, fit in enumerate(fits) if fit == best]
        named = [column for column, cell in enumerate(row.cells) if _has_role(cell, side) and not codes[column]]
        if not named and row.width == 2:  # With no texts beside it, "Source language" heads the texts.
            named = [column for column, cell in enumerate(row.cells) if _has_role(cell, f"{side}_lang")]
        return [column for column in named if side in row.cells[column].lower()] or named

    return columns("source", options.source_lang), columns("target", options.target_lang)


def names_languages(row: Row, head: list[Row], options: ReadOptions) -> bool:
    """Whether the first full row is a header of two or more languages, whichever they are."""
    if options.header is False or row is not next((row for row in head if row.width > 1), None):
        return False
    codes = [code for code in languages_of(row, options) if code]
    beside_source = bool(codes) and any(_has_role(cell, "source") for cell in row.cells)
    return beside_source or any(not closeness(code, codes[0]) for code in codes)


def lone_language(row: Row, options: ReadOptions) -> str | None:
    """The only cell that names one of our languages. In an example about a language, both texts would name it."""
    found = [
        cell.strip()
        for cell, code in zip(row.cells, languages_of(row, options), strict=True)
        if code and any(closeness(code, wanted) for wanted in options.languages)
    ]
    return found[0] if len(found) == 1 else None


def languages_of(row: Row, options: ReadOptions) -> list[str | None]:
    codes = [_language_of(cell, options) for cell in row.cells]
    if codes and row.cells[0].strip().lower() == "id" and row.width > 2:  # A key, unless Indonesian is lacking.
        wanted = any(closeness("id", code) for code in options.languages)
        if not wanted or any(code and closeness(code, "id") for code in codes[1:]):
            codes[0] = None
    return codes


def _language_of(heading: str, options: ReadOptions) -> str | None:
    """``en`` for "en", "English:", "English (US)", "English - US", "Source (en)", "Text in English" or "text_en"."""
    heading = heading.strip().removesuffix(":")
    names = heading, _REGION.sub("", heading), _BESIDE_LANGUAGE.sub("", heading).strip(" _:()[]")
    codes = (language_named(name, options.languages) for name in names if len(heading) <= _LONGEST_HEADING)
    return next(filter(None, codes), None)


def roles_of(row: Row) -> dict[str, int]:
    roles = [role for role in _ROLES if row.width > 2 or not role.endswith("_lang")]
    return {role: column for role in roles for column, cell in enumerate(row.cells) if _has_role(cell, role)}


def _has_role(heading: str, role: str) -> bool:
    return bool(re.fullmatch(_ROLES[role], re.sub(r"[\s_-]", "", heading).lower()))
