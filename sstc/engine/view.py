"""A sentence's own shared forest, for people to look at."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sstc.engine.chart import COPY, JOIN, Chart
from sstc.forest.shared import SharedForest
from sstc.kernel import Record
from sstc.model import Example, IntervalSet, Sentence
from sstc.text.tokens import Token, sentence_of

if TYPE_CHECKING:
    import networkx as nx


class Fragment(NamedTuple):
    """One way to translate a stretch: `Fragment(1_6, "memadamkan [2_5]", (2_5,), example, 4.2)`."""

    stretch: IntervalSet
    target: str  # With each slot's stretch in brackets.
    slots: tuple[IntervalSet, ...]
    example: Example | None  # None for a word that is copied.
    score: float  # Before its words meet those around it.


@dataclass(frozen=True, slots=True)
class SentenceForest:
    """The fragments that fit a sentence, by stretch and then best first. The search may join any two neighbours."""

    sentence: Sentence
    fragments: tuple[Fragment, ...]

    @classmethod
    def of(cls, forest: SharedForest, tokens: Sequence[Token], chart: Chart) -> SentenceForest:
        edges = chart.edges[: chart.used[0]["edges"]]
        fragments = [_fragment(forest, tokens, chart, edge) for edge in edges[edges["example"] != JOIN]]
        return cls(sentence_of(tokens), tuple(sorted(fragments, key=lambda f: (f.stretch.intervals, -f.score))))

    def draw(self) -> str:
        return "\n".join(self._lines())

    def to_networkx(self) -> nx.DiGraph[str | int]:
        """Each stretch, named by its interval, points to its fragments, named by number, and they to their slots."""
        import networkx as nx

        graph: nx.DiGraph[str | int] = nx.DiGraph()
        for number, fragment in enumerate(self.fragments):
            for stretch in (fragment.stretch, *fragment.slots):
                graph.add_node(str(stretch), label=self.sentence.substring(stretch))
            example = fragment.example.number if fragment.example else 0
            graph.add_node(number, label=fragment.target, score=fragment.score, example=example)
            graph.add_edges_from([(str(fragment.stretch), number), *((number, str(slot)) for slot in fragment.slots)])
        return graph

    def __str__(self) -> str:
        return self.draw()

    def _lines(self) -> Iterator[str]:
        previous = None
        for stretch, target, _, example, score in self.fragments:
            if stretch != previous:
                yield f"{stretch} {self.sentence.substring(stretch)}"
            yield f"  {score:6.1f}  {target or '∅'}  ({f'example {example.number}' if example else 'copied'})"
            previous = stretch


def _fragment(forest: SharedForest, tokens: Sequence[Token], chart: Chart, edge: Record) -> Fragment:
    stretch, score = IntervalSet.span(int(edge["start"]), int(edge["end"])), float(edge["score"])
    if edge["example"] == COPY:
        return Fragment(stretch, tokens[edge["start"]].text if edge["high"] else "", (), None, score)
    words = [forest.vocabulary.strings[spelling] for spelling in forest.sides(edge["example"])[1]["spelling"]]
    slots = []
    for start, end, _, _, low, high in chart.slots[edge["slot"] :][: edge["slots"]].tolist():
        slots.append(IntervalSet.span(start, end))
        words[low:high] = [f"[{slots[-1]}]"] + [""] * (high - low - 1)
    target = " ".join(filter(None, words[edge["low"] : edge["high"]]))
    return Fragment(stretch, target, tuple(slots), forest.example(int(edge["example"])), score)
