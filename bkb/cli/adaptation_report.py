"""What `bkb adapt` prints when it ends."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bkb.cli.terminal import table, visible
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc.learning.report import Adaptation, Change

_EPOCHS = 10  # About so many of the curve are shown.
_EXAMPLES = {1: ("Now right", 3), -1: ("Now wrong", 2)}  # By a change's gain: the heading, and how many are shown.


def as_lines(result: Adaptation, profile: str, dev: Path) -> Iterator[str]:
    yield from _curve(result)
    for gain, (heading, most) in _EXAMPLES.items():
        if changes := [change for change in result.changes if change.gain == gain]:
            yield from ("", f"{heading}: {counted(len(changes), 'text')}.")
            for change in sorted(changes, key=lambda change: len(change.source))[:most]:
                yield from _example(change)
    yield ""
    if result.left_out:
        reason = "whose text is in the training file too, or in an earlier row"
        yield visible(f"Left {counted(result.left_out, 'row')} out of {dev}, {reason}.")
    if result.changes:
        yield _cost(result)
    yield f"The classifier was asked about {counted(result.calls, 'text')}."
    yield visible(_verdict(result, profile, dev))


def as_fields(result: Adaptation) -> dict[str, Any]:
    changes = [
        change._asdict() | {"generic": change.generic._asdict(), "adapted": change.adapted._asdict()}
        for change in result.changes
    ]
    verdict = {name: getattr(result, name) for name in ("epoch", "before", "after", "doubt")}
    curve = {"curve": [epoch._asdict() for epoch in result.curve], "best": result.best._asdict()}
    return verdict | asdict(result) | curve | {"changes": changes}


def _curve(result: Adaptation) -> list[str]:
    shown = {*result.curve[:: max(1, len(result.curve) // _EPOCHS)], result.best, result.curve[-1]}
    rows = [(str(e.number), f"{e.calls:,}", f"{e.f1:.1f}", f"{e.reward:.3f}") for e in sorted(shown)]
    return table([("Epoch", "Calls", "Macro-F1", "Reward"), *rows])


def _example(change: Change) -> list[str]:
    outcomes = [("was", *reversed(change.generic)), ("now", *reversed(change.adapted))]
    return table([("text", change.label, change.source), *outcomes], indent="  ")


def _cost(result: Adaptation) -> str:
    changed = f"Epoch {result.best.number} changes {len(result.changes):,} of {counted(result.texts, 'translation')}."
    before, after = result.chrf
    if result.has_references:
        return f"{changed} Against the third column, chrF goes from {before:.1f} to {after:.1f}."
    return f"{changed} Against the generic ones, their chrF is {after:.1f}."


def _verdict(result: Adaptation, profile: str, dev: Path) -> str:
    if result.epoch:
        kept = f"Kept epoch {result.epoch} as the profile {profile}" + (f", though {result.doubt}" * bool(result.doubt))
        return f"{kept}. Macro-F1 on {dev} went from {result.before:.1f} to {result.after:.1f}."
    advice = f" More rows in {dev} would tell better, and --force keeps it anyway." * bool(result.best.number)
    return f"No epoch was kept: {result.doubt}.{advice} With --profile {profile}, translations stay as they were."
