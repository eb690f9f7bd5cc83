"""Making or updating a translation of a JSON catalog."""

import json
from collections.abc import Iterator, Mapping
from typing import ClassVar, Self

from bkb.formats.catalogs import keyed_filling
from bkb.formats.catalogs.keyed import Changes, Left, Message, Target
from bkb.formats.drafts import Draft, Known, draft
from bkb.formats.files import File
from bkb.formats.job import Job
from bkb.formats.languages import same_language
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.json_text import JsonText, Value
from sstc.errors import InputError

_LOCALE = "@@locale"  # In ARB.


def fill(job: Job) -> bytes:
    return keyed_filling.fill(job, JsonCatalog)


class JsonCatalog:
    marks_drafts: ClassVar[bool] = False

    def __init__(self, file: File, encoding: str | None) -> None:
        self._file, self._json = file, JsonText(file, encoding)
        self._values = self._json.by_key()
        self._notes = dict(self._json.root.notes())
        self._keys = {value.start: key for key, value in self._values.items()}
        self.messages: Mapping[str, Message] = {
            key: Message((value.string,), self._literal(value))
            for key, value in self._values.items()
            if value.string and value.string.strip()
        }
        # {"Open the file": ""} is a catalog whose keys are the sources, and whose values are translations already.
        self._keyed_by_text = any(" " in key and value.string == "" for key, value in self._json.root.members.items())
        self.sources = self._keys_as_messages() if self._keyed_by_text else self.messages

    @classmethod
    def of_output(cls, file: File, encoding: str | None) -> Self:
        """If `fill` wrote it, it is UTF-8 whatever the source is."""
        try:
            return cls(file, None)
        except InputError:
            return cls(file, encoding)

    def untranslatable(self) -> set[str]:
        return self._values.keys() - self.sources.keys()

    def finished(self) -> set[str]:
        return set(self.messages) if self._keyed_by_text else set()

    def check_shape(self, earlier: Self) -> None:
        if self._opening(self._json.root) != earlier._opening(earlier._json.root):
            raise earlier._file.error("this JSON has another shape than the input, so it cannot be added to.")

    def draft(self, job: Job, key: str) -> Draft | None:
        line, context = self._json.line_at(self._values[key].start), "" if self._keyed_by_text else key
        targets = [[self.messages[key].text]] if self._keyed_by_text and key in self.messages else []
        known = Known(targets, approved=True, notes=self._notes.get(self._values[key].start, ()))
        found = draft(job, line, [self.sources[key].text], context=context, known=known)
        return found and found._replace(forms=[json.dumps(found.markup, ensure_ascii=False)])

    def translated(self, job: Job, changes: Changes) -> bytes:
        if not same_language(self._locale(), job.target_lang):
            job.check_languages(self._locale(), "")
        return _encoded(self._json.edited(self._translation(job, self._json.root, changes)))

    def updated(self, job: Job, earlier: Self, changes: Changes) -> bytes:
        if not same_language(earlier._locale(), self._locale()):  # A copy of the source is a start.
            job.check_languages("", earlier._locale(), earlier._file)
        edits = [
            Edit(value.start, value.end, self._literal_for(job, key, changes[key]))
            for key, value in earlier._values.items()
            if key in changes
        ]
        if not same_language(earlier._locale(), job.target_lang):
            edits += _relabelling(earlier._json.root, job.target_lang)
        edits += self._reshaping(job, self._json.root, earlier, earlier._json.root, changes)
        return _encoded(earlier._json.edited(edits))

    def _locale(self) -> str:
        return ((locale := self._json.root.members.get(_LOCALE)) and locale.string) or ""

    def _keys_as_messages(self) -> dict[str, Message]:
        texts = {self._keys[value.start]: path[-1] for path, value in self._json.root.messages()}
        return {key: Message((text,), '""') for key, text in texts.items() if text.strip()}

    def _translation(self, job: Job, value: Value, changes: Changes) -> Iterator[Edit]:
        """The edits to this file that translate a value of it."""
        yield from _relabelling(value, job.target_lang)
        for _, message in value.messages():
            if (key := self._keys[message.start]) in changes:
                yield Edit(message.start, message.end, self._literal_for(job, key, changes[key]))

    def _reshaping(self, job: Job, value: Value, earlier: Self, old: Value, changes: Changes) -> Iterator[Edit]:
        """The edits that give an earlier translation the members of a value, and an array its length."""
        added = []
        for name, member in value.parts().items():
            counterpart = old.members.get(name)
            if counterpart and earlier._opening(counterpart) == self._opening(member):
                yield from self._reshaping(job, member, earlier, counterpart, changes)
                continue
            keys = {self._keys[message.start] for _, message in member.messages()}
            if keys & earlier._values.keys():  # It spells them another way: "menu.open" for {"menu": {"open": …}}.
                continue
            start = member.start if counterpart else member.key_start
            markup = self._json.edited(self._translation(job, member, changes), start, member.end)
            if not counterpart:
                added.append(self._json.gap_before(start) + markup)
            elif keys & changes.keys():
                yield Edit(counterpart.start, counterpart.end, earlier._json.with_own_newlines(markup))
        ends = [old.start + 1, *(member.end for member in old.members.values())]
        if added and old.members:
            yield Edit(max(ends), max(ends), earlier._json.with_own_newlines(",".join(["", *added])))
        elif added:
            markup = ",".join(added) + self._json.gap_before(value.end - 1)
            yield Edit(old.start + 1, old.end - 1, earlier._json.with_own_newlines(markup))
        elif self._opening(value) == "[" and len(old.members) > len(value.members):
            yield Edit(ends[len(value.members)], ends[-1], "")

    def _literal_for(self, job: Job, key: str, change: Target | Left) -> str:
        if isinstance(change, Target):
            return change.markup
        may_be_empty = not (job.in_place or self._file.suffix == ".arb")  # Flutter would show nothing.
        return '""' if change is Left.DOUBTFUL and may_be_empty else self._literal(self._values[key])

    def _literal(self, value: Value) -> str:
        return self._json.text[value.start : value.end]

    def _opening(self, value: Value) -> str:
        return self._json.text[value.start]


def _relabelling(value: Value, language: str) -> Iterator[Edit]:
    if (locale := value.members.get(_LOCALE)) is not None:
        yield Edit(locale.start, locale.end, json.dumps(language.replace("-", "_")))


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # Half of a surrogate pair is spelt as JSON spells it.
