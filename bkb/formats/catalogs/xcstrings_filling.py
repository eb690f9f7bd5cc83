"""Adding a language to one of Xcode's string catalogs. A draft has the state ``needs_review``."""

import json
import re
from collections.abc import Collection
from functools import partial
from typing import ClassVar, Self

from bkb.formats.catalogs import bilingual
from bkb.formats.catalogs.bilingual import Changes, Message
from bkb.formats.catalogs.xcstrings import StringCatalog, is_finished, rewritten, texts_of
from bkb.formats.drafts import Draft, Known, draft
from bkb.formats.files import File
from bkb.formats.job import Job
from bkb.formats.messages import printf
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.json_text import Value


def fill(job: Job) -> bytes:
    return bilingual.fill(job, Translations)


class Translations:
    """Those into one language. A translation's markup is its localization, as JSON."""

    marks_drafts: ClassVar[bool] = True

    def __init__(self, file: File, job: Job) -> None:
        self._file, self._json = file, StringCatalog(file, job.encoding)
        job.check_languages(self._json.source_lang, "", file)
        self._code = self._json.code_for(job.target_lang) or job.target_lang.replace("_", "-")
        self._colon = found[0] if (found := re.search(r"\s*:[ \t]*", self._json.text)) else ":"
        self._indent = self._json.gap_before(self._json.root.members["strings"].key_start).lstrip("\r\n")
        self.messages, self.obsolete = dict[str, Message](), dict[str, Message]()
        for key in filter(self._json.is_translatable, self._json.entries):
            if (message := self._message(key)).source.strip():
                (self.obsolete if self._json.is_stale(key) else self.messages)[key] = message

    def check_replaces(self, earlier: Self) -> None:
        if lost := [code for code in earlier._json.languages if code not in (*self._json.languages, earlier._code)]:
            raise earlier._file.error(f"this catalog has translations into {lost[0]}, which the input lacks.")

    def draft(self, job: Job, key: str) -> Draft | None:
        catalog, message = self._json, self.messages[key]
        source = catalog.localization(key, catalog.source_lang)
        forms, targets = texts_of(source, job.target_lang), texts_of(catalog.localization(key, self._code))
        notes = [comment] if (comment := catalog.field(key, "comment")) else []
        known = Known([[targets.get(label, "")] for label in forms if message.target], not message.marked, notes)
        context, is_sound = catalog.context_of(key), partial(printf.keeps_percents, list(forms.values()))
        pieces = ([form] for form in forms.values())
        found = draft(job, message.line, *pieces, context=context, is_sound=is_sound, known=known)
        if found is None:
            return None
        texts, state = dict(zip(forms, found.forms, strict=True)), "translated" if found.approved else "needs_review"
        target = rewritten(source, lambda name, label, _: state if name == "state" else texts[label], job.target_lang)
        return found._replace(forms=[json.dumps(target)])

    def written(self, changes: Changes, earlier: Self | None, retired: Collection[str]) -> bytes:
        stale = {key: earlier._message(key).markup for key in retired if key in self.obsolete} if earlier else {}
        edits = []
        for key, markup in {**stale, **changes}.items():
            entry, data = self._json.entries[key], json.loads(markup) if markup else self._emptied(key)
            if "localizations" in entry.members:
                edits.append(self._setting(entry.members["localizations"], self._code, data))
            else:
                edits.append(self._setting(entry, "localizations", {self._code: data}))
        return self._json.edited(edits).encode(errors="backslashreplace")

    def _message(self, key: str) -> Message:
        """A copy of the source that is still ``new`` is no translation."""
        catalog = self._json
        source, target = catalog.localization(key, catalog.source_lang), catalog.localization(key, self._code)
        sources, forms = tuple(texts_of(source).values()), tuple(texts_of(target).values())
        if set(texts_of(target, field="state").values()) == {"new"} and set(forms) <= set(sources):
            forms = ()
        line = catalog.line_at(catalog.entries[key].key_start)
        return Message(line, "\n".join(sources), forms, json.dumps(target), not is_finished(target))

    def _emptied(self, key: str) -> object:
        source = self._json.localization(key, self._json.source_lang)
        return rewritten(source, lambda name, _, text: "new" if name == "state" else text, self._code)

    def _setting(self, parent: Value, name: str, data: object) -> Edit:
        """A new member goes where Xcode, which sorts them, would put it."""
        outer = self._json.gap_before(parent.key_start)
        gap = outer and outer + self._indent
        value = json.dumps(data, ensure_ascii=False, indent=self._indent or None, separators=(",", self._colon))
        value = value.replace("\n", gap)
        if old := parent.members.get(name):
            return Edit(old.start, old.end, value)
        member = f'"{name}"{self._colon}{value}'
        if following := next((its for other, its in parent.members.items() if other > name), None):
            return Edit(following.key_start, following.key_start, f"{member},{gap}")
        if parent.members:
            end = max(its.end for its in parent.members.values())
            return Edit(end, end, f",{gap}{member}")
        return Edit(parent.start, parent.end, f"{{{gap}{member}{outer}}}")
