"""`bkb lookup`"""

from functools import partial
from typing import Annotated

import typer

from bkb.cli.banks import open_bank
from bkb.cli.options import BankPath, Json, Over, check_decoded
from bkb.cli.rendering import label_of
from bkb.cli.terminal import json_line, note, say, stressed, visible

_MOST = 10**9


def lookup(
    words: Annotated[
        list[str], typer.Argument(metavar="WORD", help="A word, a lemma or a phrase. Write a gap as … or ...")
    ],
    bank_path: BankPath = None,
    over: Over = None,
    limit: Annotated[int, typer.Option("-n", "--limit", min=1, max=_MOST, metavar="N", help="At most so many.")] = 20,
    examples: Annotated[int, typer.Option(min=0, max=_MOST, metavar="N", help="So many examples of each.")] = 1,
    reverse: Annotated[bool, typer.Option("--reverse", help="The words are in the bank's target language.")] = False,
    as_json: Json = False,
) -> None:
    """List the translation elements of a word, a lemma or a phrase with gaps.

    Each is a SNODE pair or a STREE pair of the bank's examples. The most frequent come first, each with its count and
    its shortest examples. A gap stands for any words, or none. If no element is just those words, the ones that have
    them among others are listed.
    """
    check_decoded(text := " ".join(words))
    with open_bank(bank_path, over) as bank:
        elements_of = partial(bank.translations, limit=limit + 1, examples=examples, reverse=reverse)
        found = elements_of(text)
        if not (found or as_json) and (found := elements_of(" … ".join(["", *text.split(), ""]))):
            note(f'No translation element is just "{text}". These have its words among others.')
    if as_json:
        say(json_line({"translations": [each.to_dict() for each in found[:limit]]}))
    width = max((len(f"{each.count:,}") for each in found), default=0)
    for each in [] if as_json else found[:limit]:
        element = stressed(visible(f"{each.source} → {each.target or '∅'}"))
        say(f"{each.count:{width},}  {each.kind}  {element}" + (visible(f"  ({each.bank})") if each.bank else ""))
        say(*(visible(f"{'':{width}}    {label_of(e)} {e.source} → {e.target}") for e in each.examples))
    if not found:
        note(f'No translation element matches "{text}".')
    elif len(found) > limit:
        note(f"There are more than these {limit:,}. Raise --limit to see them.")
