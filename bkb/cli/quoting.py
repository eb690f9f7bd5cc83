"""`bkb quote`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from bkb.cli.banks import open_translator
from bkb.cli.options import BankPath, Encoding, Json, Over, Reverse, path_argument
from bkb.cli.progress import shown_progress
from bkb.cli.streams import texts_at
from bkb.cli.terminal import json_line, say, table, visible

if TYPE_CHECKING:
    from sstc.tools.quote import Quote


def quote(
    files: Annotated[list[Path], path_argument("Whatever `bkb translate` takes. Or - for standard input.")],
    bank_path: BankPath = None,
    over: Over = None,
    as_json: Json = False,
    reverse: Reverse = False,
    encoding: Encoding = None,
) -> None:
    """Count a job's words by how well the bank matches them.

    Each sentence counts in one band: an exact match, perhaps in its context; a repetition of an earlier sentence; a
    fuzzy match, by its similarity in percent; or new. Entries that have a translation already are left out.
    """
    from sstc.tools.quote import Quote, quotes_for

    with open_translator(bank_path, reverse=reverse, over=over) as translator, shown_progress() as progress:
        languages = translator.source_lang, translator.target_lang
        quotes = quotes_for([texts_at(path, languages, encoding) for path in files], translator, progress)
    total = sum(quotes, Quote())
    if as_json:
        each = [{"file": str(path), **own.to_dict()} for path, own in zip(files, quotes, strict=True)]
        say(json_line({**total.to_dict(), "files": each}))
        return
    for path, own in zip(files, quotes, strict=True) if len(files) > 1 else ():
        say(visible(str(path)), *_lines_of(own), "")
    say(*["All files"] * (len(files) > 1), *_lines_of(total))


def _lines_of(quote: Quote) -> list[str]:
    from sstc.tools.quote import Band

    words = quote.words.total()
    counts = [
        *((band, quote.segments[band], quote.words[band]) for band in Band),
        ("total", quote.segments.total(), words),
    ]
    rows = [(name, f"{segments:>8,}", f"{own:>7,}", f"{own / max(words, 1):>5.0%}") for name, segments, own in counts]
    expected = [f"The engine expects to get {quote.expected_right:.0%} of the words right."] * bool(words)
    return [*table([("match", "segments", "  words", "share"), *rows]), *expected]
