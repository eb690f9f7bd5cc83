"""Xcode's string catalogs, which hold every language in one JSON file: their messages, and examples from them."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip
from bkb.formats.languages import closeness, same_language
from bkb.formats.messages import plurals
from bkb.formats.messages.examples import examples_of
from bkb.formats.syntax.json_text import JsonText, Value
from sstc.model import Example

# One language's side of a message, as JSON: {"stringUnit": {"state": "translated", "value": "Open"}}, or variations.
Localization = dict[str, Any]


class StringCatalog(JsonText):
    def __init__(self, file: File, encoding: str | None) -> None:
        super().__init__(file, encoding)
        members = self.root.members
        if "strings" not in members or "sourceLanguage" not in members:
            raise file.error('this JSON has no "sourceLanguage" and "strings". Give a catalog as Xcode saves it.')
        self.source_lang, self.entries = members["sourceLanguage"].string or "", members["strings"].members
        codes = (code for entry in self.entries.values() for code in localizations_of(entry))
        self.languages = tuple(dict.fromkeys([self.source_lang, *codes]))

    def code_for(self, language: str) -> str | None:
        """As the file spells it."""
        best = max(self.languages, key=lambda code: closeness(code, language))
        return best if same_language(best, language) else None

    def is_translatable(self, key: str) -> bool:
        members = self.entries[key].members
        return bool(key.strip()) and not (
            "shouldTranslate" in members and self._data(members["shouldTranslate"]) is False
        )

    def is_stale(self, key: str) -> bool:
        """Whether the program has the message no longer."""
        return self.field(key, "extractionState") == "stale"

    def field(self, key: str, name: str) -> str:
        return (name in self.entries[key].members and self.entries[key].members[name].string) or ""

    def localization(self, key: str, code: str) -> Localization:
        """A key is its own source text, unless it is given one."""
        found = localizations_of(self.entries[key]).get(code)
        if found and found.members and isinstance(data := self._data(found), dict):
            return data
        return {"stringUnit": {"state": "translated", "value": key}} if code == self.source_lang else {}

    def context_of(self, key: str) -> str:
        return "" if key in texts_of(self.localization(key, self.source_lang)).values() else key

    def _data(self, value: Value) -> object:
        return json.loads(self.text[value.start : value.end])


def localizations_of(entry: Value) -> dict[str, Value]:
    return entry.members["localizations"].members if "localizations" in entry.members else {}


def rewritten(node: Any, rewrite: Callable[[str, str, str], str], language: str = "", label: str = "") -> Any:
    """A localization with each text and each state rewritten, and with the plural forms of a language if one is given.

    `rewrite` takes "value" or "state", a label such as ``/variations/plural/one/stringUnit``, and the old string.
    """
    if not isinstance(node, dict):
        return node
    if language and label.endswith("/plural") and plurals.is_plural(node):
        forms = plurals.target_forms(node, language, kept=["zero"])
        node = {category: node[forms[category]] for category in sorted(forms)}
    if label.endswith("/stringUnit"):
        return {name: rewrite(name, label, str(node.get(name, ""))) for name in ("state", "value")}
    if label.endswith("/stringSet") and isinstance(texts := node.get("values"), list):
        values = [rewrite("value", f"{label}/{place}", str(text)) for place, text in enumerate(texts)]
        return {"state": rewrite("state", label, str(node.get("state", ""))), "values": values}
    return {name: rewritten(member, rewrite, language, f"{label}/{name}") for name, member in node.items()}


def texts_of(localization: Localization, language: str = "", field: str = "value") -> dict[str, str]:
    """By label, in the order of the labels."""
    found = {}

    def note(name: str, label: str, text: str) -> str:
        if name == field:
            found[label] = text
        return text

    rewritten(localization, note, language)
    return dict(sorted(found.items()))


def is_finished(localization: Localization) -> bool:
    return set(texts_of(localization, field="state").values()) == {"translated"}


def read(file: File, intake: Intake) -> Iterator[Example]:
    catalog = StringCatalog(file, intake.options.encoding)
    source_lang, target_lang = map(catalog.code_for, intake.options.languages)
    if not (source_lang and target_lang):
        raise intake.other_languages(file, catalog.languages)
    translated = [code for code in (source_lang, target_lang) if code != catalog.source_lang]
    for key, entry in catalog.entries.items():
        sources, targets = (texts_of(catalog.localization(key, code)) for code in (source_lang, target_lang))
        if not catalog.is_translatable(key):
            intake.skip(Skip.UNTRANSLATABLE)
        elif not (labels := [label for label in sources if sources[label].strip() and label in targets]):
            intake.unpaired(file, catalog.line_at(entry.key_start), next(iter(sources.values()), key))
        elif intake.takes(None if all(is_finished(catalog.localization(key, c)) for c in translated) else Skip.FUZZY):
            line, context = catalog.line_at(entry.key_start), intake.context_of(catalog.context_of(key))
            for label in labels:
                yield from examples_of(intake, file, line, sources[label], targets[label], context)


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    return StringCatalog(file, options.encoding).languages
