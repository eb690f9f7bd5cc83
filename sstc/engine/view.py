"""A sentence's own shared forest, for people to look at."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from sstc import notebook
from sstc.engine.doubts import is_guessed
from sstc.engine.transfer.grammar import COPY, JOIN, Grammar
from sstc.forest.shared import SharedForest
from sstc.kernel import Array, Record
from sstc.languages.forms import inflector_of
from sstc.model import Example, IntervalSet, Sentence
from sstc.text.corpus import UNKNOWN
from sstc.text.tokens import Token, sentence_of
from sstc.wording import brief, counted

if TYPE_CHECKING:
    import networkx as nx

_SHOWN = 3  # So many of a stretch's fragments are shown in a notebook.


class Fragment(NamedTuple):
    """One way to translate a stretch: `Fragment(1_6, "memadamkan [2_5]", (2_5,), example, 4.2)`."""

    stretch: IntervalSet
    target: str  # With each slot's stretch in brackets.
    slots: tuple[IntervalSet, ...]
    example: Example | None  # None for a word that is copied.
    score: float  # Before its words meet those around it.


@dataclass(frozen=True, slots=True, repr=False)
class SentenceForest:
    """The fragments that fit a sentence, by stretch and then best first. The search may join any two neighbours."""

    sentence: Sentence
    fragments: tuple[Fragment, ...]

    @classmethod
    def of(cls, forest: SharedForest, tokens: Sequence[Token], grammar: Grammar, weights: Array) -> SentenceForest:
        """From the grammar of this one sentence."""
        rules = grammar.rules[: grammar.size]
        numbers = (rules["allowed"] & (rules["example"] != JOIN)).nonzero()[0].tolist()
        fragments = [_fragment(forest, tokens, grammar, number, weights) for number in numbers]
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

    def __repr__(self) -> str:
        return f"<SentenceForest {brief(self.sentence.text)!r}: {counted(len(self.fragments), 'fragment')}>"

    def _repr_html_(self) -> str:
        """A row for each stretch, with its best fragments."""
        rows = []
        for stretch, own in groupby(self.fragments, lambda fragment: fragment.stretch):
            lines = [f"{f.target or '∅'}  ({f.score:.1f}, {_cited(f.example) if f.example else 'copied'})" for f in own]
            rest = [f"… and {len(lines) - _SHOWN:,} more"] if len(lines) > _SHOWN else []
            rows.append((str(stretch), self.sentence.substring(stretch), "\n".join([*lines[:_SHOWN], *rest])))
        heading = notebook.paragraph(self.sentence.text, stressed=True)
        return notebook.panel(heading, notebook.table(("Stretch", "Words", "Fragments, with their scores"), rows))

    def _lines(self) -> Iterator[str]:
        previous = None
        for stretch, target, _, example, score in self.fragments:
            if stretch != previous:
                yield f"{stretch} {self.sentence.substring(stretch)}"
            yield f"  {score:6.1f}  {target or '∅'}  ({_cited(example) if example else 'copied'})"
            previous = stretch


def _cited(example: Example) -> str:
    return f"example {example.number}" + (f" of {example.bank}" if example.bank else "")


def _fragment(forest: SharedForest, tokens: Sequence[Token], grammar: Grammar, number: int, weights: Array) -> Fragment:
    rule, features = grammar.rules[number], grammar.features[number]
    start, end, low, high, example, slot_count = rule[["start", "end", "low", "high", "example", "slots"]].tolist()
    stretch, score = IntervalSet.span(start, end), float(grammar.vectors[number] @ weights)
    if example == COPY:
        return Fragment(stretch, tokens[start].text if high else "", (), None, score)
    strings = [forest.vocabulary.strings[spelling] for spelling in forest.sides(example)[1]["spelling"]]
    guess = _guessed(forest, rule, strings) if is_guessed(features) else []
    words, slots = list[str](), []
    for slot_start, slot_end, slot_low, slot_high in grammar.slots[number, :slot_count].tolist():
        slots.append(IntervalSet.span(slot_start, slot_end))
        words, low = [*words, *strings[low:slot_low], f"[{slots[-1]}]"], slot_high
    in_order = tuple(sorted(slots, key=lambda slot: slot.intervals))
    return Fragment(
        stretch, " ".join([*words, *(guess or strings[low:high])]), in_order, forest.example(example), score
    )


def _guessed(forest: SharedForest, rule: Record, target: list[str]) -> list[str]:
    before, inflected, after, form, low, high = rule[["before", "inflected", "after", "form", "low", "high"]].tolist()
    strings, (head, *rest) = forest.vocabulary.strings, target[low + bool(before) : high - bool(after)]
    if inflected:
        head = inflector_of(forest.languages[1])(head.lower())[form][0] if inflected == UNKNOWN else strings[inflected]
    return [word for word in (strings[before], head, *rest, strings[after]) if word]
