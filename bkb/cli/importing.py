"""`bkb import`"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

import sstc
from bkb.cli.adapting import import_profile
from bkb.cli.failures import all_or_nothing
from bkb.cli.options import BankPath, ForcePairs, Origin, Over, ParserName, path_argument
from bkb.cli.progress import shown_progress
from bkb.cli.reading import FileFlags, Languages, Reading, check_languages, languages_for, with_file_flags
from bkb.cli.terminal import note
from sstc import BankError, Example, Kind
from sstc.folders import default_bank
from sstc.model import MonolingualText
from sstc.model.monolingual import MONOLINGUAL_SENTENCE
from sstc.progress import Progress
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc.bank.bank import Bank
    from sstc.tools.lexicon import Lexicon

_USUAL_LANGUAGES = "en", "ms"
_MOST_KEPT = 50_000  # So many examples are kept for a second try, in case another import creates the bank first.

_Fill = Callable[["Bank"], str]  # Adds to a bank, and tells what became of the examples.


@with_file_flags
def import_files(
    ctx: typer.Context,
    files: Annotated[list[Path], path_argument("Files, folders, or zip and gzip archives.")],
    bank_path: BankPath = None,
    over: Over = None,
    glossary: Annotated[bool, typer.Option("--glossary", help="These are terms, always to be used.")] = False,
    dictionary: Annotated[
        bool, typer.Option("--dictionary", help="These are words, to be used where no example has them.")
    ] = False,
    monolingual: Annotated[
        bool, typer.Option("--monolingual", help="This is plain text in the target language alone.")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="These terms win over any that they contradict.")] = False,
    origin: Origin = None,
    force: ForcePairs = False,
    parser: ParserName = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only read and count. Store nothing.")] = False,
    profile: Annotated[
        str | None, typer.Option(metavar="NAME", help="The file is an exported profile. Keep it under this name.")
    ] = None,
    **flags: Unpack[FileFlags],
) -> None:
    """Add examples to a bank, creating it if need be.

    Reads TSV, CSV, xlsx, TMX, TBX, bank XML and bilingual catalogs, and pairs of catalogs, text or CoNLL-U files.
    The sentences of a document and its translation are paired first, and doubtful pairs are left out.
    Unapproved entries and broken pairs are left out. A row that was edited since its file was last imported replaces
    the old one. A new bank is from en to ms, unless the flags or a bank XML file say otherwise.
    """
    if profile is not None:
        if len(files) > 1 or glossary or dictionary or monolingual or parser or dry_run or origin or force or replace:
            ctx.fail("--profile takes one file, and no flag but --bank.")
        import_profile(files[0], profile, bank_path)
        return
    if glossary and dictionary:
        ctx.fail("Give --glossary or --dictionary, not both.")
    table_flags = flags["columns"], flags["separator"], flags["header"], flags["quoted"]
    if monolingual and (glossary or dictionary or parser or replace or any(flag is not None for flag in table_flags)):
        ctx.fail("--monolingual takes plain text, and no flag for terms, trees or tables.")
    kind = Kind.TERM if glossary else Kind.ENTRY if dictionary else None
    path = bank_path or default_bank()
    with ExitStack() as closing:
        with all_or_nothing("imported"), shown_progress() as progress:
            languages = _languages(path, over, files, flags)
            reading = Reading(files, languages, flags, kind, origin, cache(partial(_lexicon, path, over, languages)))
            importer = (
                _MonolingualImporter(reading, force, progress)
                if monolingual
                else _Importer(reading, kind, parser, force, replace, progress)
            )
            outcome = (
                importer.counted(languages) if dry_run else _add(path, over, languages, importer.filler(), closing)
            )
        reading.conclude(outcome)


@dataclass(frozen=True)
class _Importer:
    reading: Reading
    kind: Kind | None
    parser: str | None
    force: bool
    replace: bool
    progress: Progress

    def counted(self, languages: Languages) -> str:
        from sstc.checks.screening import screened
        from sstc.languages.codes import base_language

        examples, bases = self.reading.at_least_one(self.progress), tuple(map(base_language, languages))
        kinds = Counter(e.kind for e in screened(examples, (bases[0], bases[1]), self.force, self.reading.leave_out))
        return _only_read(self._so_many(kinds.total(), kinds), languages)

    def filler(self) -> _Fill:
        """The files are read before any bank is touched."""
        examples, tally = list(self.reading.examples(self.progress)), self.reading.tally
        if not (examples or tally.rejected or any(state.monolingual for state in tally.states)):
            raise self.reading.nothing_to_use()
        return partial(self._fill, examples)

    def _fill(self, examples: list[Example], bank: "Bank") -> str:
        if len(examples) < self.reading.tally.read:
            raise BankError(f"{bank.path}: another process created the bank meanwhile. Run the command again.")
        states = self.reading.tally.states
        texts = [text for state in states for text in state.monolingual]
        is_one_export = len(states) == len({e.read_from for e in examples} | {text.read_from for text in texts}) == 1
        if is_one_export and self.kind is None and len(bank.history()) == 1:
            bank.restore(examples, states[0], progress=self.progress)
            note("The bank is a copy of the exported one, with what that had learned.")
            sentences = bank.stats()["monolingual"]
            monolingual = f" and {counted(sentences, MONOLINGUAL_SENTENCE)}" if sentences else ""
            return f"Added {self._so_many(len(bank))}{monolingual}."
        if texts:
            note("The export's monolingual text was left out. To get it, import the export with --monolingual.")
        if any(state.weights is not None or state.profiles for state in states):
            note("The export's tuning and profiles were left out. To get them, import it alone into a new bank.")
        return self._added(examples, bank)

    def _added(self, examples: list[Example], bank: "Bank") -> str:
        from sstc.checks.screening import Fault

        kinds = {example.kind for example in examples}
        added = bank.add(
            chain(_released(examples), self.reading.tally.rejected),
            parser=self.parser,
            force=self.force,
            replace=self.replace,
            leave_out=self.reading.leave_out,
            progress=self.progress,
        )
        if not (added.new or added.present or added.withdrawn or Fault.CONFLICT in self.reading.tally.skipped):
            raise self.reading.nothing_to_use()
        revised = f", of which {added.revised:,} replaced an earlier translation" if added.revised else ""
        present = f"; {added.present:,} already there" if added.present else ""
        withdrawn = f" Removed {added.withdrawn:,} now marked as rejected." if added.withdrawn else ""
        return f"Added {self._so_many(added.new, kinds)}{revised}{present}.{withdrawn}"

    def _so_many(self, count: int, kinds: Iterable[Kind] = ()) -> str:
        return counted(count, self.kind or (Kind.TERM if set(kinds) == {Kind.TERM} else Kind.EXAMPLE))


@dataclass(frozen=True)
class _MonolingualImporter:
    reading: Reading
    force: bool
    progress: Progress

    def counted(self, languages: Languages) -> str:
        from sstc.bank.monolingual import sentences_of

        count = sum(1 for _ in sentences_of(self.reading.monolingual(self.progress)))
        return _only_read(counted(self._at_least_one(count), MONOLINGUAL_SENTENCE), languages)

    def filler(self) -> _Fill:
        return partial(self._fill, list(self.reading.monolingual(self.progress)))

    def _fill(self, texts: list[MonolingualText], bank: "Bank") -> str:
        added = bank.add_monolingual(texts, force=self.force, progress=self.progress)
        self._at_least_one(added.new + added.present)
        present = f"; {added.present:,} already there" if added.present else ""
        return f"Added {counted(added.new, MONOLINGUAL_SENTENCE)}{present}."

    def _at_least_one(self, count: int) -> int:
        if not count:
            raise self.reading.nothing_to_use("monolingual text")
        return count


def _released(examples: list[Example]) -> Iterator[Example]:
    """A long list is emptied once it has been read, since building the arrays needs its memory."""
    yield from examples
    if len(examples) > _MOST_KEPT:
        examples.clear()


def _only_read(so_many: str, languages: Languages) -> str:
    return f"Read {so_many} for a bank from {' to '.join(languages)}, and stored nothing."


def _languages(path: Path, over: Over, files: Sequence[Path], flags: FileFlags) -> Languages:
    """The bank's. A new one has those of the flags, else of the bank below it, an XML file, or the usual ones."""
    from bkb.formats.languages import same_language
    from bkb.formats.reading import declared_languages

    if path.exists():
        with sstc.Bank(path, over=over) as bank:
            return languages_for(bank, flags)
    if over:
        with sstc.Bank(over[0], read_only=True) as lower:
            return flags["source_lang"] or lower.source_lang, flags["target_lang"] or lower.target_lang
    documents = (file for file in files if file.name.lower().endswith((".xml", ".xml.gz")) and file.is_file())
    declared = (codes for codes in map(declared_languages, documents) if len(codes) == 2)
    source, target = flags["source_lang"], flags["target_lang"]
    first, second = (source, target) if source and target else next(declared, _USUAL_LANGUAGES)
    if same_language(source or "", second) or same_language(target or "", first):  # `--to en` alone turns the pair.
        first, second = second, first
    return source or first, target or second


def _lexicon(path: Path, over: Over, languages: Languages) -> "Lexicon":
    """That of the bank, or while it is yet to be created that of the banks below it."""
    from sstc.tools.knowledge import lexicon_of, lexicon_without_bank

    if not (banks := [path] * path.exists() + (over or [])):
        return lexicon_without_bank(*languages)
    with sstc.Translator(banks[0], over=banks[1:] or None) as translator:
        return lexicon_of(translator)


def _add(path: Path, over: Over, languages: Languages, fill: _Fill, closing: ExitStack) -> str:
    """The caller closes the bank, since that may wait for a fold when the change is already made."""
    if not path.exists():
        try:
            return _create(path, over or [], languages, fill)
        except BankError:
            if not path.exists():  # Else another import has created it meanwhile.
                raise
    bank = closing.enter_context(sstc.Bank(path, over=over))
    check_languages(bank.path, [bank.source_lang], bank.target_lang, languages)
    return fill(bank)


def _create(path: Path, over: list[Path], languages: Languages, fill: _Fill) -> str:
    from sstc.bank.bank import staged_bank

    with staged_bank(path, languages, over) as bank:
        outcome = fill(bank)
    note(f"Created {path}, a bank from {' to '.join(languages)}. It starts empty, without the starter's examples.")
    if over:
        note(f"It remembers that it lies over {', '.join(map(str, over))}. `bkb layers` changes that.")
    return outcome
