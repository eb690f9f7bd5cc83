"""Examples from the user's files, with the flags of every command that reads them."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypedDict, TypeVar

import typer

import sstc
from bkb.cli.options import Encoding, Header, Quoted, Separator, path_argument
from bkb.cli.progress import tracked
from bkb.cli.terminal import listed, note, say, visible
from sstc import Example, InputError, Kind
from sstc.model import MonolingualText
from sstc.progress import Progress

if TYPE_CHECKING:
    from sstc.checks.screening import UnfitError
    from sstc.tools.lexicon import Lexicon

Languages = tuple[str, str]
Pairs = Annotated[list[Path], path_argument("Sentences and their translations, as `import` takes them.")]

_HOW_TO_APPROVE = (
    "To approve an entry, clear its fuzzy mark, delete its `Needs review.` comment or set its status. "
    "To take them all as they are, give --approved."
)
_HOW_TO_SEE_PAIRS = "To see and mend what could not be paired for sure, use `bkb align SOURCE TARGET --unpaired`."
_Command = TypeVar("_Command", bound=Callable[..., None])


def _language_code(given: str | None) -> str | None:
    """A code as it is, and ``ms`` for ``Malay``."""
    if given is None or re.fullmatch(r"[A-Za-z]{2,3}([-_@][A-Za-z0-9]+)*", given):
        return given
    from bkb.formats.languages import language_named

    if code := language_named(given):
        return code
    raise typer.BadParameter(f"{given!r} is not a language. Give a code such as en, ms or pt-BR.")


def _language_option(flag: str, side: str) -> Any:
    return typer.Option(flag, metavar="LANG", callback=_language_code, help=f"The {side} language, such as en or ms.")


class FileFlags(TypedDict):
    """Each is named as in `ReadOptions`, and is None unless the user gave it."""

    source_lang: Annotated[str | None, _language_option("--from", "source")]
    target_lang: Annotated[str | None, _language_option("--to", "target")]
    encoding: Encoding
    skip_invalid: Annotated[bool | None, typer.Option("--skip-invalid", help="Leave out faulty entries and go on.")]
    approved: Annotated[
        bool | None, typer.Option("--approved", help="Take drafts and unreviewed entries too, but no rejected one.")
    ]
    separator: Separator
    columns: Annotated[
        str | None, typer.Option(metavar="LIST", help="Source, target and perhaps origin, by number or heading: 2,3.")
    ]
    header: Header
    quoted: Quoted


def with_file_flags(command: _Command) -> _Command:
    """Spells out a command's closing ``**flags: Unpack[FileFlags]``, so that typer sees each flag."""
    *own, rest = inspect.signature(command).parameters.values()
    flags = [
        rest.replace(name=name, kind=rest.KEYWORD_ONLY, annotation=annotation, default=None)
        for name, annotation in FileFlags.__annotations__.items()
    ]
    command.__signature__ = inspect.Signature([*own, *flags])  # type: ignore[attr-defined]
    return command


def languages_for(bank: "sstc.Bank", flags: FileFlags) -> Languages:
    return languages_among(bank.path, [bank.source_lang], bank.target_lang, flags)


def languages_among(place: Path, sources: list[str], target: str, flags: FileFlags) -> Languages:
    """Those of a bank or a model. The flags may spell them otherwise, or choose a region, but not contradict them."""
    if len(sources) > 1 and not flags["source_lang"]:
        raise InputError(f"{place}: the model translates from {listed(sources)}. Say which the file has, with --from.")
    languages = flags["source_lang"] or sources[0], flags["target_lang"] or target
    check_languages(place, sources, target, languages)
    return languages


def check_languages(place: Path, sources: list[str], target: str, given: Languages) -> None:
    from bkb.formats.languages import same_language

    if given[0] in sources and given[1] == target:
        return  # Most often so, and then no language data need be loaded.
    if not (any(same_language(given[0], source) for source in sources) and same_language(given[1], target)):
        what = "model" if place.is_dir() else "bank"
        raise InputError(
            f"{place}: the {what} translates {listed(sources)} to {target}, not {given[0]} to {given[1]}. "
            f"Leave out --from and --to, or name another {what} with --{what}."
        )


class Reading:
    """One pass over some files, and what it left out."""

    def __init__(
        self,
        paths: Sequence[Path],
        languages: Languages,
        flags: FileFlags,
        kind: Kind | None = None,
        origin: str | None = None,
        lexicon: "Callable[[], Lexicon] | None" = None,
    ) -> None:
        from bkb.formats.reading import ReadOptions, Tally

        given: dict[str, Any] = {name: value for name, value in flags.items() if value is not None}
        given["source_lang"], given["target_lang"] = languages
        self._options = ReadOptions(**given, kind=kind, origin=origin, lexicon=lexicon)
        self._paths = paths
        self.tally = Tally()

    def examples(self, progress: Progress) -> Iterator[Example]:
        from bkb.formats.reading import read_examples

        yield from tracked(read_examples(self._paths, self._options, self.tally), progress, "Reading")
        self._list_problems()

    def monolingual(self, progress: Progress) -> Iterator[MonolingualText]:
        from bkb.formats.reading import read_monolingual

        yield from tracked(read_monolingual(self._paths, self._options, self.tally), progress, "Reading")
        self._list_problems()

    def at_least_one(self, progress: Progress) -> Iterator[Example]:
        yield from self.examples(progress)
        if not self.tally.read:
            raise self.nothing_to_use()

    def nothing_to_use(self, wanted: str = "translated text") -> InputError:
        names = listed([str(path) for path in self._paths], most=3)
        problem = f"{names}: there is no {wanted} to use."
        return InputError(" ".join([problem, self.skipped or "Check the file.", *self._advice()]))

    def leave_out(self, error: "UnfitError") -> None:
        """Count a pair that the bank will not take, and list it if there is something in it to mend."""
        from sstc.checks.screening import Fault

        self.tally.skipped[error.fault] += 1
        if error.fault is not Fault.DRAFT:
            note(f"Left out {error.cause}")

    @property
    def skipped(self) -> str:
        """``Skipped 12 untranslated, 3 fuzzy.``, or nothing."""
        return f"Skipped {self.tally}." if self.tally.skipped else ""

    def conclude(self, outcome: str) -> None:
        """Say how to get what was left out, and print the closing line."""
        for advice in self._advice():
            note(advice)
        say(visible(f"{outcome} {self.skipped}".rstrip()))

    def _list_problems(self) -> None:
        for problem in self.tally.problems:
            note(f"Skipped {problem}")

    def _advice(self) -> list[str]:
        from bkb.formats.reading import Skip
        from sstc.checks.screening import REMEDIES

        advice = [str(remedy) for fault, remedy in REMEDIES.items() if fault in self.tally.skipped]
        advice += [_HOW_TO_SEE_PAIRS] * bool(self.tally.skipped.keys() & {Skip.DOUBTFUL, Skip.UNPAIRED})
        unreviewed = self.tally.skipped.keys() & {Skip.FUZZY, Skip.UNAPPROVED, Skip.MACHINE}
        return [*advice, _HOW_TO_APPROVE] if unreviewed and not self.tally.read else advice
