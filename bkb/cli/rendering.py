"""Translations in each output format. Each is flushed as it comes, so that a program can converse through a pipe."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, BinaryIO, cast

from bkb.cli.streams import Line
from bkb.cli.systems import AnyResult
from bkb.cli.terminal import json_line, table, visible
from sstc.model import Annotation, Example, Review
from sstc.wording import brief

if TYPE_CHECKING:
    from sstc.result import Evidence, Result

Translated = tuple[Line, AnyResult]


def is_doubtful(result: AnyResult, min_confidence: float) -> bool:
    return min_confidence > 0 and result.confidence < min_confidence


def write_text(translated: Iterable[Translated], stream: BinaryIO, min_confidence: float, as_file: bool) -> None:
    """A file keeps its input's byte-order mark, and its lack of a last line end."""
    on_terminal = stream.isatty()
    for line, result in translated:
        text = line.text if is_doubtful(result, min_confidence) else result.text
        if on_terminal:
            text = "\n".join(map(visible, text.splitlines()))
        _put(stream, line.before + text + line.after if as_file else text + (line.after or "\n"))


def write_json(translated: Iterable[Translated], stream: BinaryIO) -> None:
    for _, result in translated:
        _put(stream, json_line(result.to_dict()) + "\n")


def write_drafts(
    translated: Iterable[Translated], stream: BinaryIO, format_name: str, context: str, languages: tuple[str, str]
) -> None:
    """The S-SSTC of each sentence, marked as the engine's own."""
    from bkb.formats.writing import write_stream

    def examples() -> Iterator[Example]:
        for line, result in _by_examples(translated):
            for pair in result.pairs:
                texts = pair.source.text, pair.target.text
                annotation = Annotation.of(pair)
                yield Example(*texts, context=context, annotation=annotation, place=line.place, review=Review.DRAFT)
            stream.flush()

    write_stream(examples(), stream, format_name, *languages)
    stream.flush()


def write_details(translated: Iterable[Translated], stream: BinaryIO, explain: bool) -> None:
    """Each translation, with its alternatives and its explanation indented below it."""
    for _, result in _by_examples(translated):
        lines = [visible(line) for line in result.text.splitlines() or [""]]
        lines += [f"  {rank}. {visible(other)}" for rank, other in enumerate(result.alternatives, 2)]
        if explain and result.evidence:
            lines += ["", *_explanation(result)]
        _put(stream, "".join(f"{line}\n" for line in lines))


def label_of(example: Example) -> str:
    """``#12 (correction)``, ``#7 (red-door, corpus.xml)``, ``general.bkb #3``"""
    kind = "" if example.kind == "example" else example.kind
    details = ", ".join(dict.fromkeys(filter(None, [kind, example.name, example.origin])))
    return f"{example.bank} #{example.number}".lstrip() + (f" ({details})" if details else "")


def _by_examples(translated: Iterable[Translated]) -> Iterable[tuple[Line, Result]]:
    """The command asks for trees and evidence only of a bank."""
    return cast("Iterable[tuple[Line, Result]]", translated)


def _explanation(result: Result) -> list[str]:
    rows = [("Source", "Translation", "Confidence", "Example"), *(_piece(result, piece) for piece in result.evidence)]
    closest = result.match and f" Closest example, {result.match.similarity:.0f}% alike: {_cited(result.match.example)}"
    doubts = [
        visible(f"  {doubt.cause.capitalize()}: {result.pairs[doubt.sentence].source.sentence.substring(doubt.source)}")
        for doubt in result.warnings
    ]
    return [*table(rows, "  "), "", *doubts, visible(f"  Confidence {result.confidence:.2f}.{closest or ''}"), ""]


def _piece(result: Result, piece: Evidence) -> tuple[str, str, str, str]:
    pair = result.pairs[piece.sentence]
    source, target = pair.source.sentence.substring(piece.source), pair.target.sentence.substring(piece.target)
    doubts = (each for each in result.warnings if each.sentence == piece.sentence and piece.source <= each.source)
    copied = "unknown, so copied" if any(doubt.cause == "unknown word" for doubt in doubts) else "copied"
    cited = "guessed from " * piece.guessed + _cited(piece.example) if piece.example else copied
    return source or "∅", target or "∅", f"{piece.confidence:.2f}", cited


def _cited(example: Example) -> str:
    return f"{label_of(example)} {brief(example.source)} → {brief(example.target)}"


def _put(stream: BinaryIO, text: str) -> None:
    stream.write(text.encode(errors="backslashreplace"))
    stream.flush()
