"""`bkb remove`, which can be undone, and `bkb erase`, which cannot."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

import sstc
from bkb.cli.banks import own_bank
from bkb.cli.failures import all_or_nothing
from bkb.cli.looking import number_in
from bkb.cli.options import BankPath, check_decoded
from bkb.cli.progress import shown_progress
from bkb.cli.terminal import say, visible
from sstc import InputError

if TYPE_CHECKING:
    from sstc.store.rows import AnyRow

Examples = Annotated[
    list[str] | None, typer.Argument(metavar="EXAMPLE", help="Numbers of examples, or one source text.")
]
Source = Annotated[str | None, typer.Option(metavar="TEXT", help="Every example of this source.")]
Term = Annotated[str | None, typer.Option(metavar="TEXT", help="This term of the glossary.")]
Origin = Annotated[
    str | None, typer.Option(metavar="NAME", help="All that came from this origin, or from the file at this path.")
]
Profile = Annotated[str | None, typer.Option(metavar="NAME", help="This profile.")]

_KEPT = "The bank's file keeps {0} for `bkb undo`. `bkb erase` deletes {0} for good."


class _Chosen(NamedTuple):
    numbers: list[int]
    source: str | None
    term: str | None
    origin: str | None

    def so_many(self, rows: list["AnyRow"]) -> str:
        from sstc.bank.removal import so_many

        return so_many(rows, "example" if self.numbers or self.source or self.origin is not None else "term")

    def not_found(self, bank: "sstc.Bank", done: str) -> InputError:
        advice = "`bkb search` finds examples and terms." if self.origin is None else "`bkb stats` lists the origins."
        return InputError(f"{bank.path}: nothing there matches, so nothing was {done}. {advice}")


def remove(
    ctx: typer.Context,
    examples: Examples = None,
    bank_path: BankPath = None,
    source: Source = None,
    term: Term = None,
    origin: Origin = None,
    profile: Profile = None,
) -> None:
    """Drop examples, a term, all of one origin, or a profile.

    The bank's file keeps them for `bkb undo`. `bkb erase` deletes them for good.
    """
    from sstc.bank import removal
    from sstc.bank.bank import backend_of

    chosen = _chosen(ctx, examples or [], source, term, origin, profile)
    with own_bank(bank_path, "remove from") as bank:
        if profile is not None:
            with all_or_nothing("removed"):
                bank.remove_profile(profile)
            say(visible(f"Removed the profile {profile}. {_KEPT.format('it')}"))
            return
        with all_or_nothing("removed"):
            rows = removal.remove(backend_of(bank), removal.Selection(*chosen))
        if not rows:
            raise chosen.not_found(bank, "removed")
        say(f"Removed {chosen.so_many(rows)}. {_KEPT.format('it' if removal.count(rows) == 1 else 'them')}")


def erase(
    ctx: typer.Context,
    examples: Examples = None,
    bank_path: BankPath = None,
    source: Source = None,
    term: Term = None,
    origin: Origin = None,
    profile: Profile = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete for good what `bkb remove` would drop, or has dropped.

    No byte of it stays in the bank's file, its history or its arrays, and `bkb undo` cannot bring it back.
    """
    from sstc.bank import erasing_documents, removal
    from sstc.bank.bank import backend_of

    chosen = _chosen(ctx, examples or [], source, term, origin, profile)
    with own_bank(bank_path, "erase from") as bank:
        if profile is not None:
            _erase_profile(bank, profile, yes)
            return
        backend, selection = backend_of(bank), removal.Selection(*chosen)
        rows = removal.erasable(backend, selection)
        documents = erasing_documents.to_erase(bank.path, selection.for_documents(rows))
        if not yes and (rows or documents):
            _confirm(" and ".join([chosen.so_many(rows), *documents] if rows else documents), bank)
        with all_or_nothing("erased"), shown_progress() as progress:
            rows = removal.erase(backend, selection, progress)
        if rows:
            say(f"Erased {chosen.so_many(rows)} for good. Copies and exports of the bank are as they were.")
        elif not documents:
            raise chosen.not_found(bank, "erased")


def _erase_profile(bank: "sstc.Bank", name: str, yes: bool) -> None:
    if not yes:
        _confirm(f"the profile {name}", bank)
    with shown_progress() as progress:
        if not bank.erase_profile(name, progress=progress):
            raise InputError(f"{bank.path}: there is no profile {name!r}, so nothing was erased.")
    say(visible(f"Erased the profile {name} for good."))


def _confirm(what: str, bank: "sstc.Bank") -> None:
    with suppress(typer.Abort):  # There is no answer to be had.
        if typer.confirm(visible(f"Erase {what} from {bank.path}? That cannot be undone."), err=True):
            return
    raise InputError("Nothing was erased. To go on, answer y, or give --yes.")


def _chosen(
    ctx: typer.Context,
    examples: list[str],
    source: str | None,
    term: str | None,
    origin: str | None,
    profile: str | None,
) -> _Chosen:
    numbers = [number for name in examples if (number := number_in(name)) is not None]
    sources = [name for name in examples if number_in(name) is None] + ([] if source is None else [source])
    if len(sources) > 1 or (sources and numbers):
        ctx.fail("Give numbers, or one source in quotes.")
    if bool(numbers or sources or term is not None or origin is not None) == (profile is not None):
        ctx.fail(f"Say what to {ctx.info_name}: numbers, a source, --term or --origin; or else --profile.")
    check_decoded(*sources, term, origin, profile)
    return _Chosen(numbers, sources[0] if sources else None, term, origin)
