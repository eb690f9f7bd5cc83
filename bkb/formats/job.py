"""What every format that is filled shares: the translator's shape, the options and the report."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from bkb.formats.files import File
from bkb.formats.languages import same_language
from sstc.errors import InputError

if TYPE_CHECKING:
    from bkb.formats.drafts import Draft, Unit
    from sstc.engine.word_links import WordLinks

_Catalog = TypeVar("_Catalog")


class Translation(Protocol):
    """As much of a translator's result as files need."""

    @property
    def text(self) -> str: ...
    @property
    def confidence(self) -> float: ...  # From 0 to 1.


class Given(NamedTuple):
    """A translation that did not come from the engine. An entry whose texts are all approved needs no review."""

    text: str
    approved: bool = False
    confidence: float = 1.0


class Translate(Protocol):
    """Such as ``Translator(bank).translate``."""

    def __call__(self, text: str, /, *, context: str = "") -> Translation: ...


Link = Callable[[str], "WordLinks | None"]  # From a text to the word links of the engine's translation of it.


def no_links(text: str) -> None:
    return None


def links_in(result: Translation) -> "WordLinks | None":
    """A bank's result has word links, and a neural model's has none."""
    return getattr(result, "links", None)


class TableOptions(NamedTuple):
    """How to read a CSV or TSV file that does not tell. Each is as in `ReadOptions`."""

    columns: str | None = None  # The source and perhaps the target, which is added if the table lacks it.
    separator: str | None = None
    header: bool | None = None
    quoted: bool | None = None


@dataclass(slots=True)
class Report:
    """What became of a file's entries or paragraphs."""

    translated: int = 0
    kept: int = 0  # They had a translation already.
    doubtful: int = 0  # Left untranslated, being under the least confidence.
    unsafe: int = 0  # Left untranslated, since the translation would have broken the program or the page.
    warnings: list[str] = field(default_factory=list)  # One for each of those, and for any that only a person can fill.
    changed: int = 0  # Of those not kept, how many had a translation of an earlier source text.
    to_review: int = 0  # The drafts in the output, old and new.
    obsolete: int = 0  # Translations in the last release of messages that the source no longer has.
    unrecorded: int = 0  # Of those kept, how many had no record to tell whether they are drafts, or stale.

    @property
    def new(self) -> int:
        """How many had no translation at all."""
        return self.translated + self.doubtful + self.unsafe - self.changed

    def notes(self, output: object) -> list[str]:
        """All that a person should hear of."""
        no_record = (
            f"{output}: no record tells what its translations were made from, so they count as approved and up to "
            "date. If it had a hidden .drafts file, restore that from version control."
        )
        return self.warnings + [no_record] * bool(self.unrecorded)

    def __str__(self) -> str:
        """``40 translated, 3 already translated``"""
        others = {
            "with a changed source": self.changed,
            "already translated": self.kept,
            "obsolete": self.obsolete,
            "left as doubtful": self.doubtful,
            "left alone": len(self.warnings),
        }
        return ", ".join([f"{self.translated:,} translated", *(f"{n:,} {what}" for what, n in others.items() if n)])


@dataclass(frozen=True, slots=True)
class Job:
    """One file's translation in progress."""

    file: File
    translate: Translate
    source_lang: str | None
    target_lang: str
    min_confidence: float
    encoding: str | None
    earlier: File | None  # What is at the output's path, unless that is the input.
    in_place: bool
    output: Path | None = None  # Where the translation will be kept. None for a stream, such as standard output.
    force: bool = False  # Whether an `earlier` file that is no such catalog may be replaced.
    redraft: bool = False  # Whether translations that await review are drafted again.
    is_rehearsal: bool = False  # Only its requests and its report matter, so nothing need be put together.
    original: File | None = None  # If the input is itself a translation, perhaps an unfinished one: its source.
    editor: "Callable[[Unit], Draft | None] | None" = None  # Gets every entry, translated or not, for a person.
    link: Link = no_links  # Formatting follows these.
    table: TableOptions = field(default_factory=TableOptions)
    report: Report = field(default_factory=Report)
    records: dict[Path, bytes] = field(default_factory=dict)  # To be written beside the output, if that is written.

    def check_languages(self, source_lang: str, target_lang: str, file: File | None = None) -> None:
        """Refuse a file, by default the input, that declares other languages than the job's. Either may be empty."""
        for found, ours, way in ((source_lang, self.source_lang, "from"), (target_lang, self.target_lang, "into")):
            if found and ours and not same_language(found, ours):
                raise (file or self.file).error(
                    f"the file is for translation {way} {found}, but the bank translates {way} {ours}. "
                    "Use another bank, or correct the language in the file.",
                    command_hint="--bank names the bank.",
                )

    def last_release(self, read: Callable[[File], _Catalog]) -> _Catalog | None:
        """The catalog at the output's path, if there is one. `read` raises for a file that cannot be added to."""
        try:
            return read(self.earlier) if self.earlier else None
        except InputError as error:
            if self.force:
                return None
            hint = "Write to another name, or give --force to replace it."
            raise InputError(f"{error.message} It was left as it is.", command_hint=hint) from None

    def translation(self, content: bytes) -> File:
        """What is about to be written, to be read back."""
        return File.holding(content, f"the translation of {self.file.path}")

    def warn(self, line: int, problem: str) -> None:
        """Tell of a text that cannot be translated safely."""
        self.report.unsafe += 1
        self.remark(line, problem)

    def remark(self, line: int, problem: str) -> None:
        self.report.warnings.append(str(self.file.error(problem, line)))
