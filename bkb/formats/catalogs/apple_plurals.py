"""Apple's ``.stringsdict``: a property list in which each message has a format, and plural forms for its variables."""

from collections.abc import Iterable, Iterator, Mapping

from bkb.formats.catalogs import keyed_filling
from bkb.formats.catalogs.keyed_text import Entry, Forms, KeyedText, unique
from bkb.formats.job import Job
from bkb.formats.messages import plurals
from bkb.formats.syntax.edits import Edit, Original
from bkb.formats.syntax.markup import Element, child, name_of
from bkb.formats.syntax.xml_text import XmlText

_SETTINGS = ("NSStringFormatSpecTypeKey", "NSStringFormatValueTypeKey")


class StringsDict(KeyedText):
    """A form's label is its path, such as ``/files/other``."""

    _has_printf = True

    def _read(self) -> Original:
        self._xml = XmlText(self._file, self._encoding)
        if name_of(self._xml.root) != "plist" or (table := child(self._xml.root, "dict")) is None:
            raise self._file.error("this is not a <plist> that holds a <dict>. Give a .stringsdict as Xcode saves it.")
        self._table, self._values = table, dict[str, Element]()
        return self._xml

    def _parsed(self) -> Iterator[tuple[str, Entry]]:
        for key, value in _pairs(self._table):
            self._values[name := unique(key.text or "", self._values)] = value
            span = self._xml.spans[value]
            yield name, Entry(self._xml.spans[key].start, span.start, span.end, span.end, dict(_forms(value, "", None)))

    def _wanted(self, key: str, language: str) -> Forms:
        return dict(_forms(self._values[key], "", language))

    def _escaped(self, text: str) -> str:
        return self._xml.escape(text)

    def _spelt(self, key: str, translations: Mapping[str, str], language: str) -> str:
        return self._value(self._values[key], "", translations)

    def _value(self, value: Element, label: str, translations: Mapping[str, str]) -> str:
        xml = self._xml
        if label in translations:
            return xml.rewrite(value, translations[label]).text
        members, edits = _members(value), []
        is_plural = _is_plural(members)
        for name, (key, member) in members.items():
            if is_plural and name == "other":
                wanted = (each for each in plurals.CATEGORIES if f"{label}/{each}" in translations)
                for category in (each for each in wanted if each not in members):
                    form = self._value(member, f"{label}/{category}", translations)
                    edits.append(xml.insert_before(key, f"<key>{category}</key>{xml.gap(member)}{form}"))
            if is_plural and name in plurals.CATEGORIES and f"{label}/{name}" not in translations:
                edits += [xml.removal(key), xml.removal(member)]
            else:
                span = xml.spans[member]
                edits.append(Edit(span.start, span.end, self._value(member, f"{label}/{name}", translations)))
        return xml.edited(edits, xml.spans[value].start, xml.spans[value].end)

    def _end(self) -> int:
        return self._xml.spans[self._table].inner_start + len(self._xml.inner(self._table).rstrip())

    def _output(self, edits: Iterable[Edit]) -> bytes:
        if self._xml.end_tag(self._table):
            return self._xml.output(edits)
        return self._xml.output([self._xml.rewrite(self._table, "".join(edit.text for edit in edits))])


def _pairs(table: Element) -> Iterator[tuple[Element, Element]]:
    children = list(table.iterchildren("*")) if name_of(table) == "dict" else []
    return zip(children[::2], children[1::2], strict=False)


def _members(table: Element) -> dict[str, tuple[Element, Element]]:
    return {key.text or "": (key, value) for key, value in _pairs(table)}


def _is_plural(members: Iterable[str]) -> bool:
    return plurals.is_plural([name for name in members if name not in _SETTINGS])


def _forms(value: Element, label: str, language: str | None) -> Iterator[tuple[str, list[str]]]:
    """The texts in a value: those that it has, or those that its translation into a language has."""
    if name_of(value) == "string":
        yield label, [value.text or ""]
    members = _members(value)
    names = {name: name for name in members if name not in _SETTINGS}
    if language and _is_plural(members):
        names = plurals.target_forms(names, language, kept=["zero"])
    for name, source in names.items():
        yield from _forms(members[source][1], f"{label}/{name}", language)


def fill(job: Job) -> bytes:
    return keyed_filling.fill(job, StringsDict)


read_pair = StringsDict.read_pair
