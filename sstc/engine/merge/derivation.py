"""A derivation as a small value, which holds on to nothing of the bank or of the search."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np

from sstc.engine.features import FEATURES
from sstc.engine.merge.hypergraph import Hypergraph, Selection
from sstc.engine.merge.reading import ANNOTATION, Reading, read, spellings
from sstc.engine.transfer.grammar import COPY, JOIN, Grammar
from sstc.forest.encoding import example_of
from sstc.forest.layers import Layers
from sstc.forest.shared import SharedForest
from sstc.kernel import Array, kernel
from sstc.model import Example
from sstc.text.tokens import Token

_NEW_LINE = ord("\n")


class Derivation(NamedTuple):
    """One translation of a sentence, and how it was put together."""

    tokens: Sequence[Token]
    spaces: list[str]  # Before each target word, and after the last.
    texts: list[str]  # Of each target word.
    arrays: tuple[bytes, bytes, bytes, bytes]  # Those of the four properties below.
    examples: bytes  # A line of the forest's texts for each piece, which is empty for a copy; then each neighbour's.
    pieces: int  # How many there are.
    closest: float  # The similarity of the first neighbour.
    layers: Layers
    typed: range = range(0)  # The pieces of a completion that no rule gave. They have no example, and are no copies.

    @property
    def source(self) -> Array:
        """An `ANNOTATION` for each token."""
        return np.frombuffer(self.arrays[0], ANNOTATION)

    @property
    def target(self) -> Array:
        """And for each target word."""
        return np.frombuffer(self.arrays[1], ANNOTATION)

    @property
    def features(self) -> Array:
        return np.frombuffer(self.arrays[2], np.float32)

    @property
    def piece_features(self) -> Array:
        return np.frombuffer(self.arrays[3], FEATURES)

    @property
    def text(self) -> str:
        return text_of(self.spaces, self.texts)

    def piece_examples(self) -> list[Example | None]:
        return [example_of(line, self.layers) if line else None for line in self.examples.split(b"\n")[: self.pieces]]

    def copied_pieces(self) -> set[int]:
        lines = self.examples.split(b"\n")[: self.pieces]
        return {piece for piece, line in enumerate(lines) if not line and piece not in self.typed}

    def neighbours(self) -> list[Example]:
        return [example_of(line, self.layers) for line in self.examples.split(b"\n")[self.pieces : -1]]


def text_of(spaces: list[str], texts: list[str]) -> str:
    return "".join(map(str.__add__, spaces, texts)) + spaces[-1]


def texts_of(
    forest: SharedForest, graph: Hypergraph, selection: Selection, sentences: Sequence[Sequence[Token]]
) -> tuple[list[str], Array]:
    """Only the text and the features of each derivation, given the tokens of the hypergraph's sentences."""
    reading, sources = read(forest.arrays, graph, selection), [sentences[n] for n in selection.sentences.tolist()]
    return [text_of(*spelling) for spelling in spellings(forest, reading, sources)], reading.features


def derivations_of(
    forest: SharedForest, graph: Hypergraph, selection: Selection, sentences: Sequence[Sequence[Token]]
) -> Iterator[Derivation]:
    """Given the tokens of the hypergraph's sentences."""
    reading, sources = read(forest.arrays, graph, selection), [sentences[n] for n in selection.sentences.tolist()]
    return derivations_in(forest, graph.grammar, reading, sources, graph.analysis.neighbours[selection.sentences])


def derivations_in(
    forest: SharedForest, grammar: Grammar, reading: Reading, sources: Sequence[Sequence[Token]], neighbours: Array
) -> Iterator[Derivation]:
    """Given the tokens and the neighbours of each one's source."""
    examples, ends, pieces = _examples(forest, reading, neighbours)
    rules = grammar.vectors[reading.rules[reading.pieces != JOIN]]
    arrays = zip(
        _parts(reading.source.tobytes(), ANNOTATION.itemsize * reading.source_starts),
        _parts(reading.target.tobytes(), ANNOTATION.itemsize * reading.target_starts),
        map(np.ndarray.tobytes, reading.features),
        _parts(rules.tobytes(), FEATURES.itemsize * np.cumsum([0, *pieces])),
        strict=True,
    )
    spaces, texts = zip(*spellings(forest, reading, sources), strict=True)
    closest = neighbours["similarity"][:, 0].tolist()
    return map(
        Derivation, sources, spaces, texts, arrays, _parts(examples, ends), pieces, closest, repeat(forest.layers)
    )


def _parts(whole: bytes, bounds: Array) -> list[bytes]:
    return [whole[start:end] for start, end in pairwise(bounds.tolist())]


def _examples(forest: SharedForest, reading: Reading, neighbours: Array) -> tuple[bytes, Array, list[int]]:
    """The lines of all the derivations, the bounds of each one's lines, and how many pieces each has."""
    examples = forest.arrays.examples
    ends, pieces = np.zeros(len(neighbours) + 1, np.int64), np.zeros(len(neighbours), np.int64)
    arguments = examples, forest.texts, reading.source_starts, reading.pieces, neighbours, ends, pieces
    _copy_lines(*arguments, np.empty(0, np.uint8))
    _copy_lines(*arguments, lines := np.empty(ends[-1], np.uint8))
    return lines.tobytes(), ends, pieces.tolist()


@kernel
def _copy_lines(
    examples: Array,
    texts: Array,
    starts: Array,
    pieces: Array,
    neighbours: Array,
    ends: Array,
    counts: Array,
    lines: Array,
) -> None:
    """If `lines` is empty, it only measures them."""
    end = 0
    for number in range(len(neighbours)):
        count = 0
        while count < 2 * (starts[number + 1] - starts[number]) and pieces[2 * starts[number] + count] != JOIN:
            count += 1
        for line in range(count + neighbours.shape[1]):
            example = pieces[2 * starts[number] + line] if line < count else neighbours[number, line - count].example
            if example >= 0:
                text = texts[examples[example].text :][: examples[example].text_size]
                for byte in range(len(text) if len(lines) else 0):
                    lines[end + byte] = text[byte]
                end += len(text)
            elif line < count and example == COPY:
                lines[end : end + 1], end = _NEW_LINE, end + 1
        ends[number + 1], counts[number] = end, count
