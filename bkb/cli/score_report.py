"""What `bkb evaluate` prints."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from bkb.cli.terminal import table, visible
from sstc import Example
from sstc.wording import counted

if TYPE_CHECKING:
    from sstc.evaluation import Score

_SIGNIFICANT = 0.05


class Sentence(NamedTuple):
    source: str
    reference: str
    context: str
    place: str

    @classmethod
    def of(cls, example: Example, reverse: bool) -> Sentence:
        texts = (example.target, example.source) if reverse else (example.source, example.target)
        return cls(*texts, example.context, example.place)


class _Line(NamedTuple):
    """A sentence that the two systems translate differently, with the chrF of each."""

    place: str
    source: str
    reference: str
    text: str
    chrf: float
    against_text: str
    against_chrf: float


@dataclass(frozen=True)
class ScoreReport:
    own: dict[str, Score]
    other: dict[str, Score] | None = None
    differing: int = 0
    lines: Sequence[_Line] = ()

    @classmethod
    def of(
        cls, sentences: Sequence[Sentence], texts: list[str], others: list[str] | None, language: str, lines: int
    ) -> ScoreReport:
        from bkb.formats.languages import base_of
        from sstc.evaluation import largest_differences, scores

        references = [sentence.reference for sentence in sentences]
        if others is None:
            return cls(scores([texts], references, base_of(language))[0])
        own, other = scores([texts, others], references, base_of(language))
        differences = largest_differences(texts, others, references)
        largest = [
            _Line(sentences[n].place, *sentences[n][:2], texts[n], round(first, 2), others[n], round(second, 2))
            for n, first, second in differences[:lines]
        ]
        return cls(own, other, len(differences), largest)

    def to_dict(self) -> dict[str, Any]:
        fields = _fields_of(self.own) | {f"{name.lower()}_signature": own.signature for name, own in self.own.items()}
        if self.other is None:
            return fields
        p_values = {f"{name.lower()}_p": round(other.p_value or 1, 4) for name, other in self.other.items()}
        lines = {"differing": self.differing, "lines": [line._asdict() for line in self.lines]}
        return fields | {"against": _fields_of(self.other) | p_values | lines}

    def own_scores(self) -> list[str]:
        return table([(name, _with_margin(own), own.signature) for name, own in self.own.items()])

    def comparison(self, name: str) -> Iterator[str]:
        yield from ("", visible(f"Against {name}, which differs in {counted(self.differing, 'sentence')}:"))
        yield from table(
            [
                (metric, _with_margin(other), _verdict(self.own[metric], other, self.differing))
                for metric, other in (self.other or {}).items()
            ]
        )
        for line in self.lines:
            yield from ("", visible(f"{line.place}: {line.source}"), visible(f"  expected        {line.reference}"))
            yield visible(f"  this    {line.chrf:5.1f}   {line.text}")
            yield visible(f"  against {line.against_chrf:5.1f}   {line.against_text}")


def _fields_of(scores: dict[str, Score]) -> dict[str, Any]:
    fields = {name.lower(): round(own.score, 2) for name, own in scores.items()}
    return fields | {f"{name.lower()}_margin": round(own.margin, 2) for name, own in scores.items()}


def _with_margin(score: Score) -> str:
    return f"{score.score:6.2f} ± {score.margin:.2f}"


def _verdict(own: Score, other: Score, differing: int) -> str:
    from sstc.evaluation import FEWEST_DIFFERING

    gain, p_value = own.score - other.score, other.p_value or 1
    if not gain:
        return "the same"
    difference = f"{abs(gain):.2f} {'lower' if gain > 0 else 'higher'}"
    if differing < FEWEST_DIFFERING:
        return f"{difference}, but too few sentences differ for a test"
    chance = "more than chance" if p_value <= _SIGNIFICANT else "which may be chance"
    return f"{difference}, {chance} (p = {p_value:.3f})"
