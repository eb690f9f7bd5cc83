"""Making or updating a translation of Android's string resources. A comment marks each draft."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import ClassVar, Self

from bkb.formats.catalogs import android, android_folder, keyed_filling
from bkb.formats.catalogs.keyed import Changes, Message, Target
from bkb.formats.drafts import Draft, Known, draft, text_of
from bkb.formats.files import File
from bkb.formats.job import Job
from bkb.formats.languages import plural_categories
from bkb.formats.messages import printf
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.markup import Element, line_of, name_of, plain_attributes
from bkb.formats.syntax.xml_text import XmlText

_MARK = f"<!-- {android.REVIEW} -->"
_ESCAPES = str.maketrans({"\\": r"\\", "'": r"\'", '"': r"\"", "\n": r"\n", "\t": r"\t"})
_ARGUMENT = re.compile(r"%(?:\d+\$)?[,.\d]*[sdf]")  # A string that has one goes through String.format.
_UNSEEN = re.compile(r"[\x00-\x1f\ud800-\udfff\xa0]|(?<= ) ")
# An earlier release quoted the bank in the comment on each draft.
_QUOTATION = re.compile(r"(<!--\s*(?:Needs review\.\s*)?)Closest example \(\d+%\).*?(?=-->)", re.DOTALL)


def fill(job: Job) -> bytes:
    return keyed_filling.fill(android_folder.regrouped(job), Strings)


class Strings:
    marks_drafts: ClassVar[bool] = True

    def __init__(self, file: File, encoding: str | None) -> None:
        self._xml = XmlText(file, encoding)
        self._resources = android.resources_of(self._xml)
        self._holders: dict[str, tuple[Element, Element]] = {}  # By key: the resource, and what holds the message.
        self.messages: Mapping[str, Message] = dict(self._messages())

    @classmethod
    def of_output(cls, file: File, encoding: str | None) -> Self:
        return cls(file, encoding)

    @cached_property
    def sources(self) -> dict[str, Message]:
        return {key: each for key, each in self.messages.items() if android.is_translatable(*self._holders[key])}

    def untranslatable(self) -> set[str]:
        keys = {key for name, resource in self._resources.items() for key in android.holders_of(name, resource)}
        return keys - self.sources.keys()

    def finished(self) -> set[str]:
        return {key for key, message in self.messages.items() if message.marked}

    def check_shape(self, earlier: Self) -> None:
        """Any file of resources can be added to."""

    def draft(self, job: Job, key: str) -> Draft | None:
        xml, (resource, holder) = self._xml, self._holders[key]
        items = android.items_of(holder)
        if name_of(holder) == "plurals" and "other" in items:
            items = {name: items.get(name, items["other"]) for name in plural_categories(job.target_lang) or items}
        is_literal = all("<![CDATA[" in xml.whole(item) and not len(item) for item in items.values())
        escape = partial(_escaped, tags=android.tags_in(holder), document=None if is_literal else xml)
        forms = [android.pieces_of(xml, item) for item in items.values()]
        comments = (comment for each in dict.fromkeys((resource, holder)) for comment in android.note_before(each))
        known = Known(notes=[" ".join((comment.text or "").split()) for comment in comments])
        context, is_sound = resource.get("name", ""), partial(_keeps_percents, [xml.inner(holder)], resource)
        found = draft(job, line_of(holder), *forms, context=context, escape=escape, is_sound=is_sound, known=known)
        if not found:
            return None
        contents = {
            name: _content(form, is_literal) if android.has_text(item) else xml.inner(item)
            for (name, item), form in zip(items.items(), found.forms, strict=True)
        }
        if name_of(holder) != "plurals":
            return found._replace(forms=list(contents.values()))
        old = list(android.items_of(holder).values())
        new = (xml.rewrite(items[name], content, {"quantity": name}).text for name, content in contents.items())
        edit = Edit(xml.spans[old[0]].start, xml.spans[old[-1]].end, xml.gap(old[0]).join(new))
        return found._replace(forms=[xml.inner(holder, [edit])])

    def translated(self, job: Job, changes: Changes) -> bytes:
        """Only translations are written. For all else the app falls back on its defaults, which a copy would hide."""
        xml, edits, kept = self._xml, list[Edit](), set[Element]()
        for name, resource in self._resources.items():
            keys = android.holders_of(name, resource).keys() & self.sources.keys()
            if found := self._content_of(name, changes, {}):
                edits += _replacement(xml, resource, found, {})
            if found or any(key not in changes for key in keys):
                kept.add(resource)
        if not job.in_place:
            dropped = (element for element in xml.root.iterchildren("*") if element not in kept)
            edits += (xml.removal(node) for element in dropped for node in (*android.note_before(element), element))
        return _output(xml, edits)

    def updated(self, job: Job, earlier: Self, changes: Changes) -> bytes:
        xml, edits, added = earlier._xml, list[Edit](), ""
        for name, resource in self._resources.items():
            old, holders = earlier._resources.get(name), android.holders_of(name, resource)
            is_resized = old is not None and len(android.holders_of(name, old)) != len(holders)
            if not (holders.keys() & changes.keys() or (is_resized and android.is_translatable(resource))):
                continue
            found = self._content_of(name, changes, earlier.messages, is_resized)
            if found and old is None:
                gap = self._xml.gap(resource)
                markup = (_MARK + gap) * found.marked + self._xml.rewrite(resource, found.markup).text
                added += xml.with_own_newlines(gap + markup)
            elif found and old is not None:
                found = found._replace(markup=xml.with_own_newlines(found.markup))
                edits += _replacement(xml, old, found, plain_attributes(resource))
            elif old is not None and holders.keys() & earlier.messages.keys():
                edits += map(xml.removal, [*android.marks_before(old), old])
        return _output(xml, [*edits, *xml.extension(xml.root, added, xml.missing_prefixes(self._xml))])

    def _messages(self) -> Iterator[tuple[str, Message]]:
        """One that is blank, but for a comment or markup, is meant to be so."""
        for name, resource in self._resources.items():
            for key, holder in android.holders_of(name, resource).items():
                items = android.items_of(holder).values()
                if any(len(item) or not android.is_blank(item) for item in items):
                    self._holders[key] = resource, holder
                    forms = tuple(text_of(android.pieces_of(self._xml, item)) for item in items)
                    marked, is_plural = bool(android.marks_before(resource)), name_of(holder) == "plurals"
                    yield key, Message(forms, self._xml.inner(holder), marked, is_plural)

    def _content_of(
        self, name: str, changes: Changes, earlier: Mapping[str, Message], is_resized: bool = False
    ) -> Target | None:
        """That of a resource in translation, if it has any. An array has every item, at worst as the source has it."""
        xml, resource = self._xml, self._resources[name]
        holders, targets = android.holders_of(name, resource), {}
        for key, holder in holders.items():
            if isinstance(change := changes.get(key), Target):
                targets[key] = change
            elif change is None and key in earlier and android.is_translatable(resource, holder):
                targets[key] = Target(earlier[key].markup, earlier[key].marked)
        if not targets or name_of(resource) != "string-array":
            return targets.get(name)
        is_partial = any(key in changes and key not in targets for key in holders)
        marked = is_resized or is_partial or any(target.marked for target in targets.values())
        return Target(
            xml.inner(resource, [xml.rewrite(holders[key], its.markup) for key, its in targets.items()]), marked
        )


def _keeps_percents(sources: list[str], resource: Element, translation: str) -> bool:
    if resource.get("formatted") != "false" and _ARGUMENT.search(sources[0]):
        printf.check_percents(sources, translation)
    return True


def _replacement(xml: XmlText, resource: Element, content: Target, attributes: dict[str, str]) -> Iterator[Edit]:
    marks = android.marks_before(resource)
    if not content.marked:
        yield from map(xml.removal, marks)
    elif not marks:
        yield xml.insert_before(resource, _MARK)
    yield xml.rewrite(resource, content.markup, attributes)


def _output(document: XmlText, edits: Iterable[Edit]) -> bytes:
    return document.output([Edit(0, len(document.text), _QUOTATION.sub(r"\1", document.edited(edits)))])


def _escaped(text: str, tags: Mapping[str, str], document: XmlText | None) -> str:
    """Tags of HTML that are given as text are spelt as the source spells them."""
    parts = android.HTML_TAG.split(text)
    text = "".join(tags.get(part) or _UNSEEN.sub(_code_point, part.translate(_ESCAPES)) for part in parts)
    return document.escape(text) if document else text.replace("]]>", "]]]]><![CDATA[>")


def _code_point(character: re.Match[str]) -> str:
    return f"\\u{ord(character[0]):04X}"


def _content(markup: str, is_literal: bool) -> str:
    """With what Android would trim, or take for a reference, escaped."""
    markup = re.sub(r"^(?=[@?])", r"\\", re.sub("^ | $", _code_point, markup))
    return f"<![CDATA[{markup}]]>" if is_literal else markup
