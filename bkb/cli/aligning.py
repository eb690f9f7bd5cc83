"""`bkb align`"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bkb.cli.banks import open_translator
from bkb.cli.options import BankPath, Encoding, Over, Reverse, path_option
from bkb.cli.progress import shown_progress
from bkb.cli.streams import Force, named, rereadable
from bkb.cli.tables import write_pairs
from bkb.cli.terminal import note
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc.tools.alignment import Bead


def align(
    source: Annotated[Path, typer.Argument(metavar="SOURCE", readable=False, help="A document.")],
    target: Annotated[Path, typer.Argument(metavar="TARGET", readable=False, help="Its translation.")],
    bank_path: BankPath = None,
    over: Over = None,
    output_path: Annotated[Path | None, path_option("-o", "--output", help="Write TSV, CSV or TMX there.")] = None,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, metavar="X", help="Leave out the pairs that are less certain.")
    ] = 0,
    unpaired: Annotated[
        bool, typer.Option("--unpaired", help="Also give each sentence that has no counterpart, beside an empty cell.")
    ] = False,
    force: Force = False,
    reverse: Reverse = False,
    encoding: Encoding = None,
) -> None:
    """Pair the sentences of a document and its translation.

    The two may be in any formats that `bkb translate` takes. Each row has a source, its target, the origin and a
    confidence from 0 to 1. `bkb import` reads such a table, and also takes the two documents themselves.
    """
    from bkb.formats.corpora.documents import beads_of, texts_in
    from bkb.formats.intake import ReadOptions
    from sstc.tools.knowledge import lexicon_of

    files = rereadable(source), rereadable(target)
    with open_translator(bank_path, quiet=True, reverse=reverse, over=over) as translator, shown_progress() as progress:
        languages = translator.source_lang, translator.target_lang
        beads = beads_of(*files, ReadOptions(*languages, encoding, lexicon=partial(lexicon_of, translator)), progress)
    wanted = [bead for bead in beads if (bead.confidence >= min_confidence if bead.is_pair else unpaired)]
    rows = [(*texts_in(bead), files[0].name, f"{bead.confidence:.2f}" * bead.is_pair) for bead in wanted]
    write_pairs(rows, named(output_path), languages, force, inputs=(source, target))
    note(" ".join(_summary(beads, wanted, source, target)))


def _summary(beads: Sequence[Bead], wanted: Sequence[Bead], source: Path, target: Path) -> Iterator[str]:
    from sstc.tools.alignment import SURE

    pairs = [bead for bead in wanted if bead.is_pair]
    doubtful, left_out = sum(not bead.is_sure for bead in pairs), sum(bead.is_pair for bead in beads) - len(pairs)
    yield f"Found {counted(len(pairs), 'pair')}."
    if doubtful:
        yield f"Check the {doubtful:,} with a confidence under {SURE}."
    if left_out:
        yield f"Left out {left_out:,} less certain."
    for side, path in enumerate((source, target)):
        if alone := sum(len(bead.sentences[side]) for bead in beads if not bead.is_pair):
            yield f"{path} has {counted(alone, 'sentence')} without a counterpart."
