"""`bkb merge`"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from bkb.cli.banks import own_bank
from bkb.cli.failures import BAD_DATA, all_or_nothing
from bkb.cli.options import BankPath, Json, check_decoded, path_argument
from bkb.cli.progress import shown_progress
from bkb.cli.terminal import json_line, note, say, visible
from sstc import Example, Kind
from sstc.model.monolingual import MONOLINGUAL_SENTENCE
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc.bank.merging.merge import Merged
    from sstc.bank.merging.plan import Conflict

_LISTED = 10  # So many of the added examples are shown, and so many of the removed.


def merge(
    ctx: typer.Context,
    other: Annotated[Path, path_argument("Another copy of the bank, or the file that `bkb export --since` wrote.")],
    bank_path: BankPath = None,
    keep: Annotated[
        Literal["ours", "theirs", "both"] | None, typer.Option(help="Settle the conflicts in this way.")
    ] = None,
    sources: Annotated[
        list[str] | None, typer.Option("--source", metavar="TEXT", help="Settle only this source or term. Repeatable.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and change nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Take over what another copy has added, edited and removed, as one change.

    What was removed here stays removed. Where both have changed one source or term, that conflict is listed and left
    as it is, and the exit code is 1. Merge again with --keep to settle it. The other bank is only read.
    """
    from sstc.bank.bank import backend_of
    from sstc.bank.effects import substitutions_taught
    from sstc.text.case import fold

    if sources and not keep:
        ctx.fail("--source needs --keep, to say how to settle it.")
    check_decoded(*sources or ())
    named, met = {fold(source): source for source in sources or ()}, set[str]()

    def choose(conflict: Conflict) -> str | None:
        met.add(fold(conflict.source))
        return keep if not named or fold(conflict.source) in named else None

    with own_bank(bank_path, "merge into") as bank:
        with all_or_nothing("merged"), shown_progress() as progress:
            merged = bank.merge(other, keep=choose, dry_run=dry_run, progress=progress)
        say(*[json_line(_fields_of(merged))] if as_json else map(visible, _lines_of(merged, dry_run)))
        corrections = [example for example in merged.added if example.kind is Kind.CORRECTION]
        for effect in substitutions_taught(backend_of(bank), corrections) if corrections and not dry_run else []:
            note(effect)
    for key in named.keys() - met:
        note(f'There is no conflict over "{named[key]}".')
    if merged.conflicts:
        note("To settle them, merge again with --keep ours, theirs or both. With --source TEXT that settles just one.")
        raise typer.Exit(BAD_DATA)


def _lines_of(merged: Merged, dry_run: bool) -> Iterator[str]:
    for sign, examples in (("+", merged.added), ("-", merged.removed)):
        yield from (f"{sign} {example.source} → {_described(example)}" for example in examples[:_LISTED])
        if len(examples) > _LISTED:
            yield f"{sign} … and {len(examples) - _LISTED:,} more"
    for source, ours, theirs in merged.disagreements:
        yield f'Both have corrected "{source}". In other sentences it stays "{ours}", and not "{theirs}".'
    for conflict in merged.conflicts:
        yield from _lines_of_conflict(conflict)
    counts = [
        ("added", "add", _so_many(merged.added, merged.sentences_added)),
        ("removed", "remove", _so_many(merged.removed, merged.sentences_removed)),
        ("settled", "settle", merged.resolved and counted(merged.resolved, "conflict")),
        ("left open", "leave open", merged.conflicts and counted(len(merged.conflicts), "conflict")),
    ]
    told = [
        f"Would {verb} {what}." if dry_run else f"{done.capitalize()} {what}." for done, verb, what in counts if what
    ]
    yield " ".join(told) or "There is nothing new to take over."


def _lines_of_conflict(conflict: Conflict) -> Iterator[str]:
    """What both hold is left out, but for the newest of each."""
    yield f"Conflict: {conflict.source}" + (f" (in the context {conflict.context})" if conflict.context else "")
    ours, theirs = (list(map(_described, examples)) for examples in (conflict.ours, conflict.theirs))
    for side, own, other in (("ours:  ", ours, theirs), ("theirs:", theirs, ours)):
        shown = [target for target in own[:-1] if target not in other] + own[-1:]
        yield from (f"  {side} {target}" for target in shown or ["(removed)"])
    if ours == theirs:
        yield "  They differ in their trees or links, which `bkb show` draws."


def _so_many(examples: Sequence[Example], sentences: int) -> str:
    kinds = Counter(str(example.kind) for example in examples) + Counter({MONOLINGUAL_SENTENCE: sentences})
    return ", ".join(counted(count, kind) for kind, count in kinds.items())


def _described(example: Example) -> str:
    details = ", ".join(name for name in dict.fromkeys([example.kind, example.origin]) if name not in ("", "example"))
    return f"{example.target} ({details})" if details else example.target


def _fields_of(merged: Merged) -> dict[str, Any]:
    def listed(examples: Sequence[Example]) -> list[dict[str, str]]:
        """Their numbers would be those of either bank."""
        names = "source", "target", "origin", "context", "kind"
        return [{name: getattr(example, name) for name in names} for example in examples]

    conflicts = [
        {"source": each.source, "context": each.context, "ours": listed(each.ours), "theirs": listed(each.theirs)}
        for each in merged.conflicts
    ]
    counts = {name: getattr(merged, name) for name in ("sentences_added", "sentences_removed", "resolved")}
    left = {"conflicts": conflicts, "disagreements": [each._asdict() for each in merged.disagreements]}
    return {"added": listed(merged.added), "removed": listed(merged.removed), **counts, **left}
