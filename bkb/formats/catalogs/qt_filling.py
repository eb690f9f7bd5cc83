"""Filling Qt Linguist's ``.ts``. A draft is ``unfinished``, and a translation whose message has gone ``vanished``."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import ClassVar, Self

from bkb.formats.catalogs import bilingual, gettext, po_header, qt
from bkb.formats.catalogs.bilingual import Changes, Message
from bkb.formats.catalogs.keyed_text import unique
from bkb.formats.drafts import Draft, Known, draft, text_of
from bkb.formats.files import File
from bkb.formats.job import Job
from bkb.formats.languages import base_of, same_language
from bkb.formats.messages import accelerators
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.markup import Element, child, line_of

_INDENT = "    "
_FORMS_IN_QT = {"hu": 1, "tr": 1, "fa": 1}  # Where Qt's count of plural forms is not always gettext's.


def fill(job: Job) -> bytes:
    return bilingual.fill(job, Linguist)


class Linguist:
    marks_drafts: ClassVar[bool] = True

    def __init__(self, file: File, job: Job) -> None:
        self._xml = xml = qt.document_of(file, job.encoding)
        language, source_lang = xml.root.get("language", ""), xml.root.get("sourcelanguage", "")
        # A file for the source language is a template. Its translations are the wording of the source's plurals.
        self._is_template = same_language(language, source_lang or job.source_lang or "en")
        job.check_languages(source_lang, "" if self._is_template else language, file)
        self._language = job.target_lang.replace("-", "_") if self._is_template or not language else language
        self._has_own_forms = self._language == language
        self._elements: dict[str, Element] = {}
        self.messages, self.obsolete = dict[str, Message](), dict[str, Message]()
        for element in xml.root.iter("message"):
            self._elements[key := unique(_key_of(element), self._elements)] = element
            if (message := self._message(element)).source.strip():
                (self.obsolete if qt.is_obsolete(element) else self.messages)[key] = message
        if self._is_template:
            self._check_wording(file, may_be_lost=job.in_place and not job.force)
        self._marks = accelerators.marks_used(message.source for message in self.messages.values())

    def check_replaces(self, earlier: Self) -> None:
        """There is room for all that it holds."""

    def draft(self, job: Job, key: str) -> Draft | None:
        xml, element, message = self._xml, self._elements[key], self.messages[key]
        forms, targets = qt.sources_of(xml, element, self._form_count(element)), qt.targets_of(xml, element)
        if self._is_template and targets and all(targets):
            forms = [targets[0 if place == 0 and len(forms) > 1 else -1] for place in range(len(forms))]
        notes = [note for name in ("extracomment", "translatorcomment") if (note := qt.text_in(element, name))]
        known = Known(targets if message.target else (), not message.marked, notes)
        context = qt.text_in(element, "comment")
        found = draft(job, message.line, *forms, context=context, escape=xml.escape, marks=self._marks, known=known)
        return found and found._replace(forms=[self._translation(element, found.forms, not found.approved)])

    def written(self, changes: Changes, earlier: Self | None, retired: Collection[str]) -> bytes:
        xml = self._xml
        edits = [xml.set_attributes(xml.root, {"language": self._language})]
        for key, element in self._elements.items():
            is_empty = key in self.messages and not self.messages[key].target
            if self._is_template and qt.is_obsolete(element):
                edits.append(xml.removal(element))
            elif key in changes or (is_empty and not self._has_own_forms):
                empty = self._translation(element, [""] * self._form_count(element), unfinished=True)
                edits += self._replacement(element, xml.with_own_newlines(changes.get(key) or empty))
        if earlier:
            edits += self._retiring(earlier, [key for key in retired if key not in self._elements or self._is_template])
        return xml.output(edits)

    def _check_wording(self, file: File, may_be_lost: bool) -> None:
        """A template's own translations are not written again, so they must not be all that it has."""
        for element in (each for each in self._elements.values() if qt.text_in(each, "translation").strip()):
            if may_be_lost:
                raise file.error("translating this file in place would lose its own wording. Write to another name.")
            if not qt.text_in(element, "source").strip():
                raise file.error("the message has an id but no source. Put its text in <source>.", line_of(element))

    def _message(self, element: Element) -> Message:
        xml, state = self._xml, qt.state_of(element)
        source = text_of(qt.pieces_of(xml, child(element, "source")))
        forms = () if self._is_template else tuple(map(text_of, qt.targets_of(xml, element)))
        markups = [xml.whole(comment) for comment in element.iterchildren("translatorcomment")]
        for translation in element.iterchildren("translation"):  # As lupdate revives an obsolete one.
            revived = {"vanished": None, "obsolete": "unfinished"}.get(state, state or None)
            markups.append(
                xml.edited([xml.set_attributes(translation, {"type": revived})], *xml.spans[translation].whole)
            )
        marked, markup = state in ("unfinished", "obsolete"), self._gap_in(element).join(markups)
        return Message(
            line_of(element), source, forms, markup, marked, marked and bool(qt.text_in(element, "oldsource"))
        )

    def _form_count(self, element: Element) -> int:
        if element.get("numerus") != "yes":
            return 1
        if self._has_own_forms and (forms := element.findall("translation/numerusform")):
            return len(forms)
        numbers = gettext.plural_numbers(po_header.plural_forms(self._language)) or [[]]
        return _FORMS_IN_QT.get(base_of(self._language), len(numbers))

    def _translation(self, element: Element, forms: list[str], unfinished: bool) -> str:
        content, gap = forms[0], self._gap_in(element)
        if element.get("numerus") == "yes":
            content = "".join(f"{gap and gap + _INDENT}<numerusform>{form}</numerusform>" for form in forms) + gap
        state = ' type="unfinished"' * unfinished
        return f"<translation{state}>{content}</translation>"

    def _replacement(self, element: Element, markup: str) -> Iterator[Edit]:
        xml = self._xml
        outdated = ["oldsource", *["translatorcomment"] * markup.startswith("<translatorcomment")]
        yield from map(xml.removal, element.iterchildren(*outdated))
        if (translation := child(element, "translation")) is None:
            yield from xml.extension(element, self._gap_in(element) + markup, {})
        else:
            yield Edit(*xml.spans[translation].whole, markup)

    def _retiring(self, earlier: Self, keys: list[str]) -> Iterator[Edit]:
        """Each message goes to the end of its context, which is made again if it has gone too."""
        xml, old, by_context = self._xml, earlier._xml, defaultdict[str, str](str)
        for element in (earlier._elements[key] for key in keys):
            state = "obsolete" if qt.state_of(element) in ("unfinished", "obsolete") else "vanished"
            edits = [old.set_attributes(each, {"type": state}) for each in element.iterchildren("translation")]
            edits += map(old.removal, element.iterchildren("location"))
            markup = old.gap(element) + old.edited(edits, *old.spans[element].whole)
            by_context[qt.text_in(element.getparent(), "name")] += xml.with_own_newlines(markup)
        for context in xml.root.iterchildren("context"):
            if markup := by_context.pop(qt.text_in(context, "name"), ""):
                yield from xml.extension(context, markup, {})
        for name, markup in by_context.items():
            end, line = xml.spans[xml.root].inner_end, xml.newline
            yield Edit(
                end, end, f"<context>{line}{_INDENT}<name>{xml.escape(name)}</name>{markup}{line}</context>{line}"
            )

    def _gap_in(self, element: Element) -> str:
        return next(map(self._xml.gap, element.iterchildren("*")), "")


def _key_of(message: Element) -> str:
    parts = qt.text_in(message.getparent(), "name"), qt.text_in(message, "source"), qt.text_in(message, "comment")
    return message.get("id") or "|".join(filter(None, parts))
