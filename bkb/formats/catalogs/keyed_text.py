"""A catalog that is a list of keys and values in a text, of which only the values are ever rewritten.

A format tells where its entries are, and how a value is spelt. Filling, updating and importing come with that.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar, NamedTuple, Self

from bkb.formats.catalogs import record
from bkb.formats.catalogs.keyed import Changes, Message, Target
from bkb.formats.drafts import Draft, Known, draft, text_of
from bkb.formats.files import File
from bkb.formats.intake import Intake, Skip
from bkb.formats.job import Job
from bkb.formats.messages import printf
from bkb.formats.messages.examples import examples_of, masked
from bkb.formats.messages.inline import Piece
from bkb.formats.syntax.edits import Edit, Original
from sstc.model import Example

Forms = Mapping[str, Sequence[Piece]]  # By label, such as a plural category. A lone text's is "".

_SETTING = re.compile(r"true|false|[A-Za-z]|[a-z]\w+(\.\w+){2,}")  # Also a menu's shortcut, or the name of a class.


class Entry(NamedTuple):
    """``a = b`` is ``Entry(0, 1, 5, 5, {"": ["b"]})``."""

    start: int  # With the comments above it.
    value_start: int
    value_end: int
    end: int
    forms: Forms
    notes: Sequence[str] = ()
    is_plural: bool = False


def unique(key: str, taken: Container[str]) -> str:
    """A prime tells apart two entries that have one key."""
    while key in taken:
        key += "′"
    return key


class KeyedText(ABC):
    marks_drafts: ClassVar[bool] = False
    _has_printf: ClassVar[bool] = False  # Whether a message with a directive such as %@ is a format string.

    def __init__(self, file: File, encoding: str | None) -> None:
        self._file, self._encoding = file, encoding
        self._original = self._read()
        self._accelerators: set[str] | None = None  # The marks that it uses, if its format has any.
        self._entries: dict[str, Entry] = {}
        for key, entry in self._parsed():
            self._entries[unique(key, self._entries)] = entry
        self.messages: Mapping[str, Message] = {
            key: Message(forms, self._markup(key), is_plural=entry.is_plural)
            for key, entry in self._entries.items()
            if "".join(forms := tuple(text_of(entry.forms[label]) for label in sorted(entry.forms))).strip()
        }
        self.sources = {key: message for key, message in self.messages.items() if not _SETTING.fullmatch(message.text)}

    @classmethod
    def of_output(cls, file: File, encoding: str | None) -> Self:
        return cls(file, encoding)

    @classmethod
    def read_pair(cls, source_file: File, target_file: File, intake: Intake) -> Iterator[Example]:
        sources, targets = (cls(file, intake.options.encoding) for file in (source_file, target_file))
        records = record.read(source_file.path), record.read(target_file.path)
        intake.skip(Skip.UNTRANSLATABLE, len(sources.untranslatable()))
        for key, source in sources.sources.items():
            if (target := targets.messages.get(key)) is None:
                intake.unpaired(source_file, sources._line_of(key), source.text)
            elif review := record.review_of(records, key, (source.text, target.text), intake):
                ours, theirs = sources._entries[key], targets._entries[key]
                line, context = targets._line_of(key), intake.context_of(sources._context_of(key))
                for label in (label for label in ours.forms if label in theirs.forms):
                    texts = masked(ours.forms[label], theirs.forms[label])
                    yield from examples_of(intake, target_file, line, *texts, context, review)
        intake.skip(Skip.OBSOLETE, len(targets.messages.keys() - sources._entries.keys()))

    def untranslatable(self) -> set[str]:
        return self._entries.keys() - self.sources.keys()

    def finished(self) -> set[str]:
        return set()

    def check_shape(self, earlier: Self) -> None:  # noqa: B027 - Any list of entries can be added to.
        pass

    def draft(self, job: Job, key: str) -> Draft | None:
        forms, known = self._wanted(key, job.target_lang), Known(notes=self._entries[key].notes)
        found = draft(
            job,
            self._line_of(key),
            *forms.values(),
            context=self._context_of(key),
            escape=self._escaped,
            marks=self._accelerators,
            is_sound=partial(printf.keeps_percents, self.messages[key].forms) if self._has_printf else None,
            known=known,
        )
        if found is None:
            return None
        markup = self._spelt(key, dict(zip(forms, found.forms, strict=True)), job.target_lang)
        return found._replace(forms=[markup], texts=[text for _, text in sorted(zip(forms, found.texts, strict=True))])

    def translated(self, job: Job, changes: Changes) -> bytes:
        return self._output(self._translating(job, changes))

    def updated(self, job: Job, earlier: Self, changes: Changes) -> bytes:
        """A new entry goes after the one that it follows in the source, with its comments."""
        markups, edits, place = self._markups(changes), list[Edit](), earlier._end()
        for key, entry in self._entries.items():
            if key in earlier._entries:
                place = earlier._entries[key].end
                edits += earlier._replacements({key: markups[key]} if key in markups else {})
            else:
                own = self._replacements({key: markups[key]} if key in markups else {})
                text = self._gap_before(entry.start) + self._original.edited(own, entry.start, entry.end)
                edits.append(Edit(place, place, earlier._original.with_own_newlines(text)))
        return earlier._output(edits)

    @abstractmethod
    def _parsed(self) -> Iterable[tuple[str, Entry]]:
        """The entries in order, each with its key."""

    @abstractmethod
    def _spelt(self, key: str, translations: Mapping[str, str], language: str) -> str:
        """The value of an entry in a language, given the `_wanted` forms, translated and `_escaped`."""

    def _read(self) -> Original:
        return Original(self._file.plain_text(self._encoding))

    def _wanted(self, key: str, language: str) -> Forms:
        """The forms that a translation has, each with its source."""
        return self._entries[key].forms

    def _escaped(self, text: str) -> str:
        return text

    def _markup(self, key: str) -> str:
        return self._original.text[self._entries[key].value_start : self._entries[key].value_end]

    def _placed(self, key: str, markup: str) -> str:
        """A value, perhaps from another file, as it must be spelt in an entry of this one."""
        return self._original.with_own_newlines(markup)

    def _end(self) -> int:
        """Where an entry can follow all others."""
        return len(self._original.text.rstrip("\r\n"))

    def _output(self, edits: Iterable[Edit]) -> bytes:
        return self._file.encoded(self._original.edited(edits), self._encoding)

    def _translating(self, job: Job, changes: Changes) -> Iterator[Edit]:
        return self._replacements(_targets(changes))

    def _markups(self, changes: Changes) -> dict[str, str]:
        """A message that is left gets its source, since a program would show an empty one as it is."""
        return {key: self._markup(key) for key in changes} | _targets(changes)

    def _replacements(self, markups: Mapping[str, str]) -> Iterator[Edit]:
        for key, markup in markups.items():
            yield Edit(self._entries[key].value_start, self._entries[key].value_end, self._placed(key, markup))

    def _gap_before(self, offset: int) -> str:
        """A line break, or two if a blank line stands before `offset`, and the indent."""
        original = self._original
        line = original.line_at(offset)
        follows_blank = line > 1 and original.text[slice(*original.line_starts[line - 2 : line])].isspace()
        return original.newline * follows_blank + (original.gap_before(offset) or original.newline)

    def _line_of(self, key: str) -> int:
        return self._original.line_at(self._entries[key].value_start)

    def _context_of(self, key: str) -> str:
        return "" if key == self.messages[key].text else key


def _targets(changes: Changes) -> dict[str, str]:
    return {key: change.markup for key, change in changes.items() if isinstance(change, Target)}
