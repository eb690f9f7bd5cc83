"""YAML catalogs: plain, or under a language's code as Rails has them; with the plurals of Rails, Hugo and go-i18n."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Self

from babel import Locale, localedata
from langcodes import tag_is_valid
from yaml import AliasEvent

from bkb.formats.catalogs import keyed_filling
from bkb.formats.catalogs.keyed import Changes
from bkb.formats.catalogs.keyed_text import Entry, Forms, KeyedText, unique
from bkb.formats.drafts import Draft, text_of
from bkb.formats.job import Given, Job
from bkb.formats.languages import base_of, same_language
from bkb.formats.messages import plurals
from bkb.formats.syntax.edits import Edit, Original
from bkb.formats.syntax.yaml_text import Node, YamlText, on_one_line

_LANGUAGE = re.compile(r"(?:[a-z]{2}|fil|ckb|ast|kab|zsm|yue|haw)(?:[-_]\w{2,4})*")  # "app" and "nav" are codes too.
_SETTING = re.compile(r"date\.order\.\d+|.*\.round_mode|i18n\..*")  # Words that Rails reads.
_CALENDAR = re.compile(r"date\.(abbr_)?(day|month)_names\.(\d+)")
_SYMBOL = re.compile(r"\s*:[\w.]+")  # In Ruby, the key of another message.
_ABOUT = {"id", "description", "hash"}  # Beside a message of go-i18n.


class Yaml(KeyedText):
    def _read(self) -> Original:
        self._yaml = YamlText(self._file, self._encoding)
        self._root, self._language = self._yaml.root, ""
        self._nodes, self._keys = dict[str, Node](), dict[int, str]()  # The keys are by `id` of node.
        members = self._root.members if self._root.is_mapping else {}
        if not members and self._root.string is not None:
            raise self._file.error("this YAML is one text, not a catalog. Give each message a key, as in open: Open.")
        if members and all(_is_language(name) and not member.string for name, member in members.items()):
            if len(members) > 1:
                raise self._file.error(f"the file holds {', '.join(members)}. Give each language a file of its own.")
            [(self._language, self._root)] = members.items()
        return self._yaml

    def _parsed(self) -> Iterator[tuple[str, Entry]]:
        for key, node, forms in self._messages(self._root, ()):
            self._nodes[key := unique(key, self._nodes)], self._keys[id(node)] = node, key
            start, notes = self._yaml.comments_above(node.key_start)
            yield key, Entry(start, node.start, node.end, node.end, forms, notes, is_plural=node.is_mapping)

    def _messages(self, node: Node, path: tuple[str, ...]) -> Iterator[tuple[str, Node, Forms]]:
        key, members = ".".join(path), node.members
        texts = {name: [its.string or ""] for name, its in members.items() if name not in _ABOUT}
        if node.string is not None and not _SYMBOL.fullmatch(self._yaml.text, node.start, node.end):
            yield from [] if _SETTING.fullmatch(key) else [(key, node, {"": [node.string]})]
        elif path and node.key_start < node.start and plurals.is_plural(texts) and all(map(any, texts.values())):
            yield key, node, texts
        elif "translation" in members and "id" in members:
            yield from self._messages(members["translation"], (*path[:-1], members["id"].string or key))
        else:
            for name, member in members.items():
                yield from self._messages(member, (*path, name))

    def draft(self, job: Job, key: str) -> Draft | None:
        """Rails' names of days and months are CLDR's, since by itself "May" or "Sun" is another word."""
        if (name := _calendar_name(key, job.target_lang)) is not None:
            job = replace(job, translate=lambda text, context="": Given(name))
        return super().draft(job, key)

    def check_shape(self, earlier: Self) -> None:
        if bool(self._language) != bool(earlier._language):
            raise earlier._file.error("only one of this file and the input has a language's code as its root key.")

    def _translating(self, job: Job, changes: Changes) -> Iterator[Edit]:
        yield from super()._translating(job, changes)
        if self._language and not same_language(self._language, job.target_lang):
            job.check_languages(self._language, "")
            start = self._yaml.text.index(self._language, self._root.key_start)
            is_plain = start == self._root.key_start
            code = on_one_line(f'"{job.target_lang.replace("_", "-")}"') if is_plain else job.target_lang
            yield Edit(start, start + len(self._language), code)  # Unquoted, Norwegian's would be false.

    def updated(self, job: Job, earlier: Self, changes: Changes) -> bytes:
        job.check_languages("", earlier._language, earlier._file)
        return earlier._output(self._merging(self._root, earlier, earlier._root, self._markups(changes)))

    def _merging(self, node: Node, earlier: Self, old: Node, markups: Mapping[str, str]) -> Iterator[Edit]:
        """The edits that give a value of an earlier translation the changes, and the members that it lacks."""
        keys = self._keys_in(node)
        if self._is_section(node) and earlier._is_section(old):
            place, column = old.end, next(iter(old.members.values())).column
            for name, member in node.members.items():
                if counterpart := old.members.get(name):
                    place = counterpart.end
                    yield from self._merging(member, earlier, counterpart, markups)
                else:
                    yield from self._addition(member, earlier, earlier._yaml.line_end(place), column, markups)
        elif keys == earlier._keys_in(old):
            yield from earlier._replacements({key: markups[key] for key in keys if key in markups})
        elif keys and (markups.keys() & keys or not node.is_mapping):
            markup = _dedented(self._translation(node, node.start, node.end, earlier, markups), node.column)
            yield Edit(old.start, old.end, earlier._fitted(old, markup))

    def _addition(self, node: Node, earlier: Self, place: int, column: int, markups: Mapping[str, str]) -> list[Edit]:
        keys = self._keys_in(node)
        if keys and all(key in earlier._nodes for key in keys):  # It spells them another way, as in "menu.open".
            return list(earlier._replacements({key: markups[key] for key in keys if key in markups}))
        if isinstance(node.event, AliasEvent) and earlier._yaml.anchors.get(node.event.anchor or "", place) >= place:
            return []
        start, end = self._yaml.comments_above(node.key_start)[0], self._yaml.line_end(node.end)
        text = _dedented(self._translation(node, start, end, earlier, markups), node.column)
        return [Edit(place, place, earlier._yaml.with_own_newlines(_indented(f"\n{text}", column)))]

    def _translation(self, node: Node, start: int, end: int, earlier: Self, markups: Mapping[str, str]) -> str:
        """A stretch of this file around a value, with the translations of its messages, new or old."""
        kept = {key: earlier.messages[key].markup for key in self._keys_in(node) if key in earlier.messages}
        own = kept | {key: markups[key] for key in self._keys_in(node) if key in markups}
        return self._yaml.edited(self._replacements(own), start, end)

    def _keys_in(self, node: Node) -> list[str]:
        return [self._keys[id(each)] for each in node.walk() if id(each) in self._keys]

    def _is_section(self, node: Node) -> bool:
        return node.is_mapping and not node.is_flow and id(node) not in self._keys

    def _wanted(self, key: str, language: str) -> Forms:
        """The source's forms all stay, since Rails asks for ``one`` in any language unless it is given rules.

        Where the language has no singular, one that shows its count is made from the plural.
        """
        forms = self._entries[key].forms
        if not self._entries[key].is_plural:
            return forms
        sources = plurals.target_forms(forms, language, kept=forms)
        if "one" not in plurals.target_forms(forms, language) and "%{count}" in text_of(forms.get("one", ())):
            sources["one"] = "other"
        return {name: forms[source] for name, source in sources.items()}

    def _spelt(self, key: str, translations: Mapping[str, str], language: str) -> str:
        node, yaml, edits = self._nodes[key], self._yaml, []
        for name, text in translations.items():
            form = node.members.get(name) or node.members.get("other") or node
            markup = f" {on_one_line(yaml.scalar(form, text))}" if node.is_flow else yaml.scalar(form, text)
            if name and name not in node.members:
                gap = yaml.gap_before(form.key_start) if not node.is_flow else ", "
                edits.append(Edit(form.key_start, form.key_start, f"{name}:{markup}{gap}"))
            else:
                edits.append(Edit(form.start, form.end, markup))
        return _dedented(yaml.edited(edits, node.start, node.end), node.column)

    def _markup(self, key: str) -> str:
        return _dedented(super()._markup(key), self._nodes[key].column)

    def _placed(self, key: str, markup: str) -> str:
        return self._fitted(self._nodes[key], markup)

    def _fitted(self, node: Node, markup: str) -> str:
        """A value whose lines are indented as if its key were not, for the place of another."""
        text, is_block = self._yaml.text, markup.lstrip().startswith(("|", ">"))
        if node.in_flow or (is_block and text[node.end : self._yaml.line_end(node.end)].strip()):
            is_quoted = markup.lstrip().startswith(("'", '"'))
            markup = markup if is_quoted else on_one_line(markup)
        space = " " * (node.start > node.key_start and not markup[:1].isspace())
        return self._yaml.with_own_newlines(space + _indented(markup, node.column))


def _is_language(key: str) -> bool:
    return bool(_LANGUAGE.fullmatch(key)) and tag_is_valid(key)


def _calendar_name(key: str, language: str) -> str | None:
    if not ((found := _CALENDAR.fullmatch(key)) and localedata.exists(base_of(language))):
        return None
    locale, width, place = Locale(base_of(language)), "abbreviated" if found[1] else "wide", int(found[3])
    name: str | None = locale.months["format"][width].get(place)
    return name if found[2] == "month" else locale.days["format"][width][(place - 1) % 7]  # Rails starts on Sunday.


def _dedented(text: str, columns: int) -> str:
    return re.sub(rf"(?:\r\n?|\n) {{0,{columns}}}", "\n", text)


def _indented(text: str, columns: int) -> str:
    return re.sub(r"\n(?!\n)", "\n" + " " * columns, text)


def fill(job: Job) -> bytes:
    return keyed_filling.fill(job, Yaml)


read_pair = Yaml.read_pair
