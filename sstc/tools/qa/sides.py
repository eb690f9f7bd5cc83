"""A source and its translation as words and markers of meaning."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from sstc.forest.arrays import Markers
from sstc.forest.markers import marker_at, markers_for
from sstc.kernel import Array, kernel, record
from sstc.text.corpus import Vocabulary, encode
from sstc.text.tokens import Sort, Token, spell, tokenise
from sstc.tools.findings import Segment

_FOUND = record(length="i8", says="i8", may_say="i8")


class Marked(NamedTuple):
    """The tokens from `start` to `end` are a marker. Its meanings are bits, as in `sstc.languages.meanings`."""

    start: int
    end: int
    says: int
    may_say: int


class Side(NamedTuple):
    tokens: list[Token]
    markers: list[Marked]

    @property
    def words(self) -> list[Token]:
        return [token for token in self.tokens if token.sort <= Sort.CHARACTER]

    def quoted(self, start: int, end: int) -> str:
        return f'"{spell(self.tokens[start:end]).strip()}"'


class SideReader:
    """Finds the markers as the engine does."""

    def __init__(self, languages: tuple[str, str]) -> None:
        self._of_markers, self._english = Vocabulary(), languages[0] == "en"
        self._markers = markers_for(languages, self._of_markers)

    def read(self, segments: Sequence[Segment]) -> Iterator[tuple[Side, Side]]:
        texts = list(map(tokenise, chain.from_iterable(segment[:2] for segment in segments)))
        corpus, sides = encode(texts, Vocabulary(self._of_markers.strings), self._english), []
        found = np.zeros(len(corpus.tokens), _FOUND)
        _find_markers(*self._markers, corpus.tokens, corpus.starts, found)
        for number, tokens in enumerate(texts):
            own = enumerate(found[corpus.sentence(number)].tolist())
            sides.append(
                Side(tokens, [Marked(start, start + length, *bits) for start, (length, *bits) in own if length])
            )
        return zip(sides[::2], sides[1::2], strict=True)


@kernel
def _find_markers(source: Markers, target: Markers, tokens: Array, starts: Array, found: Array) -> None:
    """Each is noted at its first word."""
    for side in range(len(starts) - 1):
        words, word = tokens[starts[side] : starts[side + 1]], 0
        while word < len(words) - 1:
            marker, own = (
                marker_at(target if side % 2 else source, words, word, len(words) - 1),
                found[starts[side] + word],
            )
            own.length, own.says, own.may_say = marker.length, marker.says, marker.may_say
            word += max(marker.length, 1)
