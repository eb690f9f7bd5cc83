"""What every format that is filled shares: the translator's shape, the options and the report."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from bkb.formats.files import File
from bkb.formats.languages import same_language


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


@dataclass(slots=True)
class Report:
    """What became of a file's entries or paragraphs."""

    translated: int = 0
    kept: int = 0  # They had a translation already.
    doubtful: int = 0  # Left untranslated, being under the least confidence.
    warnings: list[str] = field(default_factory=list)  # One for each that was left for any other reason.

    def __str__(self) -> str:
        """``40 translated, 3 already translated``"""
        others = {"already translated": self.kept, "left as doubtful": self.doubtful, "left alone": len(self.warnings)}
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
    report: Report = field(default_factory=Report)
    records: dict[Path, bytes] = field(default_factory=dict)  # To be written beside the output, if that is written.

    def check_languages(self, source_lang: str, target_lang: str) -> None:
        """Refuse a file that declares other languages than the translator's. Either may be empty."""
        for found, ours, way in ((source_lang, self.source_lang, "from"), (target_lang, self.target_lang, "into")):
            if found and ours and not same_language(found, ours):
                raise self.file.error(
                    f"the file is for translation {way} {found}, but the bank translates {way} {ours}. "
                    "Choose another with --bank, or correct the language in the file."
                )

    def warn(self, line: int, problem: str) -> None:
        self.report.warnings.append(str(self.file.error(problem, line)))
