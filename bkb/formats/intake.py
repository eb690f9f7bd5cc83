"""What every reader shares: the options, the tally of what is skipped, and the step from two texts to an example."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING
from uuid import uuid4

from bkb.formats.files import File
from bkb.formats.languages import same_language
from sstc.errors import InputError
from sstc.model import BankState, Example, Kind
from sstc.model.example import Review
from sstc.tools.findings import Segment

if TYPE_CHECKING:
    from sstc.tools.lexicon import Lexicon

_PROBLEMS_KEPT = 10


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """How to read. Messages name these by their flags: ``--from``, ``--to``, and for the rest ``--their-name``."""

    source_lang: str = "en"
    target_lang: str = "ms"
    encoding: str | None = None  # By default what the file declares, else UTF-8.
    skip_invalid: bool = False
    kind: Kind | None = None  # By default what the file says, else a plain example.
    separator: str | None = None  # One character, or "tab".
    columns: str | None = None  # Source, target and perhaps origin, by number or heading: "2,3" or "Text,Teks".
    header: bool | None = None  # Whether the first row holds headings.
    quoted: bool | None = None  # Whether quotes around a cell belong to the table rather than to the text.
    approved: bool = False  # The user stands behind every entry that is not marked as rejected.
    origin: str | None = None  # Of every example. By default what the file says, else its name.
    lexicon: "Callable[[], Lexicon] | None" = None  # Gives the bank's, with which documents are aligned.

    @property
    def languages(self) -> tuple[str, str]:
        return self.source_lang, self.target_lang


class Skip(StrEnum):
    """Why something was left out. The value reads well after a number: "12 untranslated"."""

    UNTRANSLATED = "untranslated"
    FUZZY = "fuzzy"
    UNAPPROVED = "not approved"
    REJECTED = "rejected"
    MACHINE = "machine-made"
    DRAFT = "unedited draft(s)"
    OBSOLETE = "obsolete"
    UNTRANSLATABLE = "not for translation"
    CONTROL = "with control characters"
    OTHER_LANGUAGE = "in other languages"
    UNPAIRED = "sentence(s) without a translation"
    DOUBTFUL = "doubtful pair(s)"
    TITLE = "above the table"
    SHEET = "sheet(s) without a header"
    INVALID = "invalid"
    FILE_OF_OTHER_LANGUAGE = "file(s) in other languages"
    FILE_UNPAIRED = "file(s) without a counterpart"
    FILE_OF_OTHER_KIND = "file(s) of other kinds"


@dataclass(slots=True)
class Tally:
    """What a reading has met so far."""

    read: int = 0
    skipped: Counter[StrEnum] = field(default_factory=Counter)  # By `Skip`, or by why a bank would not take them.
    problems: list[str] = field(default_factory=list)  # The messages of the first few invalid entries.
    rejected: list[Example] = field(default_factory=list)  # A bank that took them earlier is to give them up.
    states: list[BankState] = field(default_factory=list)  # Of the banks whose exports were read.
    on_unpaired: Callable[[Segment, Skip], None] | None = None  # Is given each text that lacks a counterpart.

    def __str__(self) -> str:
        """``12 untranslated, 3 fuzzy``, or nothing."""
        return ", ".join(
            f"{count:,} {reason.replace('(s)', '' if count == 1 else 's')}"
            for reason, count in self.skipped.most_common()
            if count
        )


class OtherLanguagesError(InputError):
    """A file is sound, but not in the languages wanted."""


@dataclass(frozen=True, slots=True)
class Intake:
    """One reading in progress."""

    options: ReadOptions
    tally: Tally
    _names: dict[str, tuple[str, str]] = field(default_factory=dict)  # With real paths, by path.

    def examples(
        self,
        file: File,
        line: int | None,
        source: str,
        target: str,
        context: str = "",
        origin: str = "",
        review: Review = Review.APPROVED,
    ) -> tuple[Example, ...]:
        """The example that two texts make once tidied; or none, with the reason tallied."""
        source, target = tidy(source), tidy(target)
        if not target:
            self.unpaired(file, line, source, context=context)
            return ()
        place = _place(file, line)
        origin, name, path = self.origin_of(file, origin.strip())
        kind, review = self.options.kind or Kind.EXAMPLE, Review.APPROVED if self.options.approved else review
        try:
            return (
                Example(source, target, origin, context, kind=kind, place=place, review=review, file=name, path=path),
            )
        except InputError as error:
            self.reject(error)
            return ()

    def origin_of(self, file: File, stated: str = "") -> tuple[str, str, str]:
        """An example's `origin`, `file` and `path`, given the origin that its entry states, if any."""
        if file.path not in self._names:
            self.count_as(file, file)
        name, path = self._names[file.path]
        origin = self.options.origin or stated or name
        return origin, "" if origin == name else name, path

    def count_as(self, part: File, whole: File) -> None:
        """The examples of a part, such as a workbook's sheet, come from the whole."""
        self._names[part.path] = whole.name, f"stdin:{uuid4()}" if whole.is_stream else os.path.realpath(whole.path)

    def context_of(self, key: str) -> str:
        """A catalog's key tells messages apart. It names no use of a term, which would then apply nowhere else."""
        return "" if self.options.kind in (Kind.TERM, Kind.ENTRY) else key

    def takes(self, mark: Skip | None) -> bool:
        """Whether to read an entry, given what its file holds against it, if anything. If not, that is tallied."""
        if mark is None or (self.options.approved and mark is not Skip.REJECTED):
            return True
        self.skip(mark)
        return False

    def taken(self, mark: Skip | None, read: "Callable[[Intake], Iterable[Example]]") -> Iterable[Example]:
        """The examples of an entry that `takes` lets through. Those of a rejected one are set aside in the tally."""
        if self.takes(mark):
            return read(self)
        if mark is Skip.REJECTED:
            aside = Intake(replace(self.options, skip_invalid=True), Tally(), self._names)
            self.tally.rejected += (replace(example, review=Review.REJECTED) for example in read(aside))
        return ()

    def skip(self, reason: Skip, count: int = 1) -> None:
        if count:
            self.tally.skipped[reason] += count

    def unpaired(
        self,
        file: File,
        line: int | None,
        source: str,
        target: str = "",
        reason: Skip = Skip.UNTRANSLATED,
        context: str = "",
    ) -> None:
        """Skip a text that has no counterpart, unless the reading is to check it."""
        if self.tally.on_unpaired:
            self.tally.on_unpaired(Segment(source, target, context, _place(file, line)), reason)
        else:
            self.skip(reason)

    def skip_unpaired(self, codes: Collection[str]) -> dict[str, None]:
        """Tally an entry in these languages, which lack one of ours. Gives them back if any is a third language."""
        is_foreign = not all(any(same_language(code, ours) for ours in self.options.languages) for code in codes)
        self.skip(Skip.OTHER_LANGUAGE if is_foreign else Skip.UNTRANSLATED)
        return dict.fromkeys(codes) if is_foreign else {}

    def reject(self, error: InputError) -> None:
        """Stop at an invalid entry, or pass over it if the options say so."""
        if not self.options.skip_invalid:
            raise InputError(f"{error} To leave such entries out, use --skip-invalid.") from None
        self.pass_over(Skip.INVALID, error)

    def pass_over(self, reason: Skip, error: InputError, count: int = 1) -> None:
        self.skip(reason, count)
        if len(self.tally.problems) < _PROBLEMS_KEPT:
            self.tally.problems.append(str(error))

    def other_languages(self, file: File, found: Iterable[str], advice: str = "") -> OtherLanguagesError:
        listed = ", ".join(dict.fromkeys(filter(None, found)))
        return OtherLanguagesError(
            f"{file.path}: the file is in {listed}, and has nothing from {self.options.source_lang} to "
            f"{self.options.target_lang}. Give --from and --to, with a bank of those languages.{advice}"
        )


def _place(file: File, line: int | None) -> str:
    return f"{file.path}:{line}" if line else file.path


def tidy(text: str) -> str:
    """Trimmed and with composed accents. No-break spaces stay, unless they are all that parts its words."""
    text = unicodedata.normalize("NFC", text.strip())
    pasted = "\xa0" in text and " " not in text and re.search(r"([^\W\d]|,)\xa0\w", text)
    return text.replace("\xa0", " ") if pasted else text
