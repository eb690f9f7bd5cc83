"""`bkb search` and `bkb show`: finding an example, and drawing it."""

import io
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bkb.cli.banks import open_bank
from bkb.cli.options import BankPath, Over, check_decoded, path_option
from bkb.cli.rendering import label_of
from bkb.cli.streams import Force, write_from_bank
from bkb.cli.terminal import note, say, stressed, visible
from sstc import Example, InputError, IntervalSet
from sstc.model import Sentence

if TYPE_CHECKING:
    from sstc.bank.bank import Bank
    from sstc.bank.concordance import Hit

ExampleName = Annotated[str, typer.Argument(metavar="EXAMPLE", help="Its number, or its id from XML.")]


def search(
    words: Annotated[list[str], typer.Argument(metavar="WORD", help="A word or phrase, in either language.")],
    bank_path: BankPath = None,
    over: Over = None,
    limit: Annotated[int, typer.Option("-n", "--limit", min=1, max=10**9, metavar="N", help="At most so many.")] = 20,
) -> None:
    """Find how a word or phrase was translated.

    The shortest examples come first, each with what the words became in it.
    """
    check_decoded(text := " ".join(words))
    with open_bank(bank_path, over) as bank:
        hits = bank.search(text, limit + 1)
    for hit in hits[:limit]:
        say(*_lines_of(hit), "")
    if not hits:
        note(f'No example has "{text}".')
    elif len(hits) > limit:
        note(f"There are more than these {limit:,}. Raise --limit to see them.")


def show(
    name: ExampleName,
    bank_path: BankPath = None,
    svg_path: Annotated[Path | None, path_option("--svg", help="Draw it there as SVG. Or - to print that.")] = None,
    xml_path: Annotated[
        Path | None, path_option("--xml", help="Write it there as XML, for `bkb edit`. Or - to print that.")
    ] = None,
    force: Force = False,
) -> None:
    """Draw an example's two trees and their links."""
    check_decoded(name)
    with open_bank(bank_path) as bank:
        example = example_named(bank, name)
    if svg_path is not None:
        write_from_bank(svg_path, example.pair.to_svg(), bank.path, force)
    if xml_path is not None:
        from bkb.formats import xml

        xml.write([example], document := io.BytesIO(), bank.source_lang, bank.target_lang)
        write_from_bank(xml_path, document.getvalue().decode(), bank.path, force)
    if svg_path is None and xml_path is None:
        context = [f"Context: {example.context}"] if example.context else []
        say(*map(visible, [label_of(example), *context, "", *example.pair.draw().split("\n")]))


def number_in(name: str) -> int | None:
    """12 for ``12`` or ``#12``."""
    return int(name.removeprefix("#")) if re.fullmatch("#?[0-9]{1,18}", name) else None


def example_named(bank: "Bank", name: str) -> Example:
    if not name:
        raise InputError("The example's name is empty. Give its number, which `bkb search` finds.")
    if (number := number_in(name)) is not None:
        with suppress(InputError):  # An id may be all digits too.
            return bank.example(number)
    return bank.example(name)


def _lines_of(hit: "Hit") -> list[str]:
    pair = hit.example.pair
    sides = (pair.source.sentence, hit.source), (pair.target.sentence, hit.target)
    counterparts = " → ".join(sentence.substring(words) or "∅" for sentence, words in sides)
    heading = f"{stressed(visible(counterparts))}  {visible(label_of(hit.example))}"
    return [heading, *(f"  {_marked(sentence, words)}" for sentence, words in sides)]


def _marked(sentence: Sentence, words: IntervalSet) -> str:
    parts, end = [], 0
    for first, last in words.intervals:
        start, stop = sentence.spans[first][0], sentence.spans[last - 1][1]
        parts += [visible(sentence.text[end:start]), stressed(visible(sentence.text[start:stop]))]
        end = stop
    return "".join(parts) + visible(sentence.text[end:])
