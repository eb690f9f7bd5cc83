"""`bkb terms`"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bkb.cli.banks import open_translator, own_path
from bkb.cli.options import BankPath, Encoding, JsonLines, Over, Reverse, path_argument, path_option
from bkb.cli.streams import Force, named, texts_at
from bkb.cli.tables import write_pairs
from bkb.cli.terminal import json_line, note, say, stressed, visible
from sstc import Kind
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc.tools.terms import Proposal

_UNKNOWN = "?"


def terms(
    ctx: typer.Context,
    files: Annotated[list[Path] | None, path_argument("Documents to find terms in. By default the bank.")] = None,
    bank_path: BankPath = None,
    over: Over = None,
    origin: Annotated[str | None, typer.Option(metavar="NAME", help="Only the bank's examples of this origin.")] = None,
    limit: Annotated[int, typer.Option("-n", "--limit", min=1, max=10**6, metavar="N", help="At most so many.")] = 50,
    output_path: Annotated[Path | None, path_option("-o", "--output", help="Write TSV, CSV or TBX there.")] = None,
    as_json: JsonLines = False,
    force: Force = False,
    reverse: Reverse = False,
    encoding: Encoding = None,
) -> None:
    """Propose terms for the glossary, the best first.

    Each has its usual translation in the bank, or else the engine's draft, and examples. Nothing is stored: edit the
    list, and give it to `bkb import --glossary`.
    """
    if files and origin is not None:
        ctx.fail("Give documents or --origin, not both.")
    if as_json and output_path:
        ctx.fail("Give --json or -o, not both.")
    from sstc.tools.terms import terms_in, terms_of_bank

    with open_translator(
        bank_path if files else own_path(bank_path, "take terms from"), reverse=reverse, over=over
    ) as translator:
        languages = translator.source_lang, translator.target_lang
        texts = [text for path in files or () for text, _ in texts_at(path, languages, encoding)]
        proposals = terms_in(texts, translator, limit) if files else terms_of_bank(translator, origin, limit)
    if not proposals:
        note("Found no new term that is used more than once.")
    elif output_path:
        rows = [(own.source, own.target, origin or "glossary", _remark(own), own.examples[0][0]) for own in proposals]
        write_pairs(rows, named(output_path), languages, force, files or (), Kind.TERM)
        note(f"Proposed {counted(len(rows), 'term')}. Edit them, and then use `bkb import --glossary`.")
        if lacking := sum(not own.target for own in proposals):
            note(f"There is no translation yet for {lacking:,}. Only a table lists those, beside an empty cell.")
    else:
        for proposal in proposals:
            say(*([json_line(proposal.to_dict())] if as_json else _lines_of(proposal)))


def _remark(proposal: Proposal) -> str:
    uses = counted(proposal.uses, "use")
    if not proposal.agreement:
        return f"{uses}; the engine's draft" if proposal.target else f"{uses}; no translation yet"
    return (
        f"{uses}; {proposal.agreement:.0%} agree, others have {', '.join(proposal.others)}" if proposal.others else uses
    )


def _lines_of(proposal: Proposal) -> Iterator[str]:
    yield f"{stressed(visible(f'{proposal.source} → {proposal.target or _UNKNOWN}'))}  ({visible(_remark(proposal))})"
    yield from (f"  {visible(' → '.join(filter(None, example)))}" for example in proposal.examples[:2])
