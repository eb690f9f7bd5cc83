"""`bkb update` and `bkb approve`"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bkb.cli.banks import is_starter, open_bank
from bkb.cli.doubts import Doubts
from bkb.cli.failures import BAD_DATA
from bkb.cli.file_translator import FileTranslator, Redraft
from bkb.cli.options import BankPath, Beam, Over, Profile, path_argument
from bkb.cli.progress import shown_progress
from bkb.cli.systems import System, bank_system
from bkb.cli.terminal import note, say, visible
from sstc import InputError
from sstc.wording import counted

if TYPE_CHECKING:
    from bkb.formats.catalogs.project import Catalog
    from bkb.formats.documents import Report


def update(
    ctx: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", readable=False, help="The project's.")] = Path(),
    bank_path: BankPath = None,
    over: Over = None,
    check: Annotated[bool, typer.Option("--check", help="Write nothing. Fail if a message is new or changed.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="With --check, also fail if a draft awaits review.")] = False,
    source_lang: Annotated[str | None, typer.Option("--from", metavar="CODE", help="For --check with no bank.")] = None,
    target_lang: Annotated[str | None, typer.Option("--to", metavar="CODE", help="For --check with no bank.")] = None,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, metavar="X", help="Leave untranslated whatever is less certain.")
    ] = 0,
    redraft: Redraft = False,
    beam: Beam = None,
    profile: Profile = None,
) -> None:
    """Bring the translations of a project's catalogs up to date.

    It finds the catalogs under a folder: PO, XLIFF, JSON, YAML, Fluent, and those of Android, Apple, Java and Qt.
    Messages that are new, or whose source has changed, get drafts that are marked for review. All other translations
    stay as they are.
    """
    if not check and (strict or source_lang or target_lang):
        ctx.fail("--strict, --from and --to go with --check. An update is in the bank's languages.")
    if not all(map(_is_language_code, filter(None, (source_lang, target_lang)))):
        ctx.fail("--from and --to take a language's code, such as en, ms or pt-BR.")
    if check:
        counts = _check(folder, *_languages(bank_path, source_lang, target_lang))
        faults = ["new", "changed", *["to review"] * strict]
    else:
        with bank_system(bank_path, beam, profile, jobs=1, over=over) as system:
            counts, faults = _update(folder, system, Doubts(min_confidence), redraft), ["left as unsafe"]
    say(f"In all: {_summary(counts)}.")
    raise typer.Exit(BAD_DATA if any(counts[name] for name in [*faults, "failed"]) else 0)


def approve(
    catalog: Annotated[Path, path_argument("A catalog or a table that was translated.")],
    keys: Annotated[
        list[str] | None, typer.Argument(metavar="[KEY]...", help="Such as menu.open. By default all.")
    ] = None,
) -> None:
    """Approve drafts as they are, in a file that cannot mark them.

    A draft that you edit needs no approval. PO, XLIFF, Android, Qt and .xcstrings files mark their drafts themselves:
    take the mark off there.
    """
    from bkb.formats.catalogs import record

    note(f"Approved {counted(record.approve(catalog, keys or []), 'draft')}.")


def _is_language_code(code: str) -> bool:
    from langcodes import tag_is_valid

    return tag_is_valid(code)


def _languages(bank_path: Path | None, source_lang: str | None, target_lang: str | None) -> tuple[str, str]:
    if is_starter(bank_path) or (source_lang and target_lang):
        return source_lang or "en", target_lang or "ms"
    with open_bank(bank_path) as bank:
        return source_lang or bank.source_lang, target_lang or bank.target_lang


def _check(folder: Path, source_lang: str, target_lang: str) -> Counter[str]:
    from bkb.formats.documents import check_file

    catalogs = _catalogs_in(folder, source_lang, target_lang)
    return _totals(catalogs, lambda catalog: check_file(*catalog, target_lang, source_lang=source_lang), drafting=False)


def _update(folder: Path, system: System, doubts: Doubts, redraft: bool) -> Counter[str]:
    with shown_progress() as progress:
        translator = FileTranslator(system, doubts, progress, redraft)

        def translate(catalog: Catalog) -> Report:
            _make_folder(catalog.target.parent)
            return translator.translate(*catalog, encoding=None)

        counts = _totals(_catalogs_in(folder, system.source_langs[0], system.target_lang), translate, drafting=True)
    doubts.report()
    return counts


def _make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot make the folder: {error.strerror}. Check the path and permissions.") from None


def _catalogs_in(folder: Path, source_lang: str, target_lang: str) -> list[Catalog]:
    from bkb.formats.catalogs.project import catalogs_in

    if found := catalogs_in(folder, source_lang, target_lang):
        return found
    raise InputError(
        f"{folder}: there is no catalog here, such as app.pot, {target_lang}.po, {source_lang}.json or "
        "values/strings.xml. Give the project's folder, or name the files with `bkb translate -i SOURCE -o TARGET`."
    )


def _totals(catalogs: list[Catalog], handle: Callable[[Catalog], Report], drafting: bool) -> Counter[str]:
    """Prints a line for each catalog. One that fails stops no other."""
    totals = Counter[str]()
    for catalog in catalogs:
        try:
            report = handle(catalog)
        except InputError as error:
            note(error.message)
            totals["failed"] += 1
            continue
        for warning in report.notes(catalog.target):
            note(warning)
        counts = Counter({"new": report.new, "changed": report.changed, "kept": report.kept})
        counts.update({"to review": report.to_review, "obsolete": report.obsolete})
        if drafting:
            counts.update({"left as doubtful": report.doubtful, "left as unsafe": report.unsafe})
        say(visible(f"{catalog.target}: {_summary(counts)}"))
        totals += counts
    return totals


def _summary(counts: Counter[str]) -> str:
    """``2 new, 1 changed, 40 kept, 3 to review``, and any other count that is not 0."""
    parts = [f"{counts[name]:,} {name}" for name in ("new", "changed", "kept", "to review")]
    parts += [f"{counts[name]:,} {name}" for name in ("obsolete", "left as doubtful", "left as unsafe") if counts[name]]
    return ", ".join(parts + [f"{counted(counts['failed'], 'file')} failed"] * bool(counts["failed"]))
