"""What PO and MO catalogs share: the languages in their header, and plural forms."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from gettext import c2py
from pathlib import PurePath

from bkb.formats.files import File
from bkb.formats.intake import Intake, Skip
from bkb.formats.languages import language_named, pick
from bkb.formats.messages.examples import examples_of
from sstc.checks.placeholders import placeholders
from sstc.model import Example

_MAX_FORMS = 10
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # Sound in a terminal's messages, but no example can hold one.
_CREDITS = {"translator-credits", "translator_credits", "Your names", "Your emails"}  # Answered, not translated.


def languages_of(file: File, metadata: Mapping[str, str], expected: Sequence[str]) -> tuple[str, str]:
    """The language of the msgids, and that of the translations if the header or the path tells."""
    parts = PurePath(file.path).parts
    folder = parts[-3] if len(parts) > 2 and parts[-2] == "LC_MESSAGES" else ""
    team = re.sub(r"\s*[<(].*", "", metadata.get("Language-Team", ""))
    declared = metadata.get("Language", "")
    stem = PurePath(file.name).stem
    labels = [declared, folder, team, stem]
    if not file.named:  # Its neighbours are the other languages' catalogs: app.de.po, app-pt_BR.po, de/app.po.
        labels += [*re.findall(r"[-_.]([a-z]{2}(?:[-_][A-Z]{2})?)$", stem), PurePath(file.path).parent.name]
    named = next(filter(None, (language_named(label, expected) for label in labels)), "")
    if re.fullmatch(r"[a-z]{2,3}([-_@.].*)?", declared):
        named = declared
    source = metadata.get("X-Source-Language", "")
    return "en" if source in ("", "C") else source, named or folder


@lru_cache(maxsize=64)
def plural_numbers(plural_forms: str) -> list[list[int]] | None:
    """For each form of a ``Plural-Forms`` header, the numbers up to 200 that take it. None if it is unusable."""
    if not (match := re.search(r"nplurals\s*=\s*(\d\d?)\s*;\s*plural\s*=([^;]+)", plural_forms)):
        return None
    try:
        forms = list(map(c2py(match[2].strip()), range(201)))
    except (ValueError, ArithmeticError):
        return None
    if not 0 < (count := int(match[1])) <= _MAX_FORMS:
        return None
    return [[number for number, taken in enumerate(forms) if taken == form] for form in range(count)]


def is_credit(source: str) -> bool:
    return source in _CREDITS


class Reader:
    """Turns the entries of one catalog into examples."""

    def __init__(self, file: File, metadata: Mapping[str, str], intake: Intake) -> None:
        self._file, self._intake = file, intake
        self._numbers = plural_numbers(metadata.get("Plural-Forms", "")) or [[1], [5]]
        found = languages_of(file, metadata, intake.options.languages)
        if not (order := pick(found, *intake.options.languages)):
            advice = " If its msgids are not in English, add the header X-Source-Language."
            raise intake.other_languages(file, found, "" if "X-Source-Language" in metadata else advice)
        self._order = order

    def examples(self, line: int | None, sources: list[str], targets: list[str], context: str) -> Iterator[Example]:
        if is_credit(sources[0]) or not sources[0].strip():
            self._intake.skip(Skip.UNTRANSLATABLE)
            return
        for pair in self._pairs(sources, targets):
            if _CONTROL.search(pair[0] + pair[1]):
                self._intake.skip(Skip.CONTROL)
            elif pair[1].strip():
                source, target = (pair[side] for side in self._order)
                yield from examples_of(self._intake, self._file, line, source, target, context)
            else:
                self._intake.unpaired(self._file, line, pair[0], context=context)

    def _pairs(self, sources: list[str], targets: list[str]) -> list[tuple[str, str]]:
        """The singular goes with the form for 1, unless that has a number that it lacks; the plural with that for 5."""
        if len(sources) == 1:
            return [(sources[0], targets[0])]
        one, many = (targets[min(self._form_for(number), len(targets) - 1)] for number in (1, 5))
        singular_fits = one.strip() and placeholders(sources[0]) == placeholders(one)
        return list(dict.fromkeys([(sources[0], one), (sources[1], many)])) if singular_fits else [(sources[1], many)]

    def _form_for(self, number: int) -> int:
        return next((form for form, numbers in enumerate(self._numbers) if number in numbers), 0)
