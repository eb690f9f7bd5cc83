"""An office document that is being translated, a paragraph at a time."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from bkb.formats.drafts import Known, draft
from bkb.formats.job import Job
from bkb.formats.languages import same_language, with_region
from bkb.formats.office.code import with_code_kept
from bkb.formats.office.inline import Node, Style, Text, string_of
from bkb.formats.office.layout import PLACEHOLDER, Layout
from bkb.formats.office.nesting import nested
from bkb.formats.office.package import Package
from bkb.formats.office.projection import Piece, copied, projected
from bkb.formats.office.relinking import relinked
from bkb.formats.office.wrapping import unwrapped
from bkb.formats.syntax.markup import Element

_WORDING = re.compile(r"(?![A-Za-z]$)[\W\d_]*+\w")  # A letter by itself is a grade or a label.
_WORDS = re.compile(r"[^\W\d_]{3,}(?: [^\W\d_]+)*")
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Document:
    def __init__(self, job: Job) -> None:
        self.job, self.package = job, Package(job.file)
        self.language = with_region(job.target_lang)
        self._translations: dict[str, str | None] = {}
        self._changes = 0
        self.edited = set[str]()  # The parts that have been gone through.

    @contextmanager
    def editing(self, part: str) -> Iterator[Element]:
        """The root of a part, which is written back if a paragraph is translated or `set` changes anything."""
        root, changes = self.package.parsed(part), self._changes
        self.edited.add(part)
        yield root
        if self._changes > changes and not self.job.is_rehearsal:
            self.package.replace(part, root)

    def set(self, element: Element, attribute: str | None, value: str) -> None:
        """Change an attribute, or without one the element's text."""
        self._changes += value != (element.get(attribute) if attribute else element.text)
        if attribute:
            element.set(attribute, value)
        else:
            element.text = value

    def retag(self, element: Element, attribute: str | None) -> None:
        """Change a language tag if it names the source language. That of a quotation in a third one stays."""
        tag = element.get(attribute) if attribute else element.text
        if tag and same_language(tag, self.job.source_lang or "en"):
            self.set(element, attribute, self.language)

    def retag_properties(self, part: str) -> None:
        """The language among the document's properties, in Dublin Core."""
        with self.editing(part) as properties:
            for language in properties.iter("{*}language"):
                self.retag(language, None)

    def translated(self, nodes: Sequence[Node], is_copy: bool = False) -> list[Node] | None:
        """A paragraph's translation, or None if nothing in it changes. A copy is not asked for again."""
        layout, pieces, done = Layout(with_code_kept(unwrapped(nodes))), list[Piece](), 0
        for start, end in layout.stretches():
            if not _WORDING.match(source := layout.text[start:end]):
                continue
            runs = layout.runs_in(start, end)
            is_plain = len(runs) == 1
            links = None if is_plain else self.job.link(source)
            translation = self._translations[source] if is_copy and source in self._translations else self.draft(source)
            if not translation or translation == source:
                continue
            pieces += copied(layout, done, start)
            if is_plain:
                pieces.append(Piece(translation, runs[0].format, start))
            else:
                pieces += projected(layout, start, relinked(source, links, translation))
            done = end
        if not pieces:
            return None
        self._changes += 1
        return nested(layout, [*pieces, *copied(layout, done, len(layout.text))])

    def label(self, text: str) -> str | None:
        """The translation of a text without formatting, which is asked for once however often it occurs."""
        nodes = self.translated([Text(text, Style())], is_copy=True)
        return string_of(nodes) if nodes else None

    def translate_label(self, element: Element, attribute: str | None) -> None:
        """Translate an attribute, or without one the element's text."""
        if translation := self.label((element.get(attribute) if attribute else element.text) or ""):
            self.set(element, attribute, translation)

    def translate_numbering(self, element: Element, attribute: str) -> None:
        """Translate the words in the form of a list's numbers, such as "Chapter %1"."""
        if form := element.get(attribute):
            self.set(element, attribute, _WORDS.sub(lambda words: self.label(words[0]) or words[0], form))

    def draft(self, source: str, context: str = "", known: Known | None = None) -> str | None:
        """A warning names the text by its first words, since it has no line."""
        file = replace(self.job.file, path=f'{self.job.file.path}: "{source[:40]}{"…" * (len(source) > 40)}"')
        found = draft(
            replace(self.job, file=file),
            0,
            [source],
            context=context,
            escape=lambda text: _NOT_XML.sub(" ", text),
            is_sound=lambda text: sorted(PLACEHOLDER.findall(text)) == sorted(PLACEHOLDER.findall(source)),
            known=known,
        )
        self._translations[source] = found.markup if found else None
        return self._translations[source]
