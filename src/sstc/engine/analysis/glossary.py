"""Finding a glossary's terms in a sentence."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sstc.forest.shared import SharedForest
from sstc.text.case import fold
from sstc.text.forms import singulars
from sstc.text.tokens import Sort, Token, tokenise


class Term(NamedTuple):
    """The words of a sentence from `start` to `end`, and the index in the forest of the term that they are."""

    start: int
    end: int
    example: int


class Glossary:
    """Where several terms have one source, the newest holds."""

    def __init__(self, forest: SharedForest) -> None:
        self._english = forest.english
        self._terms = {_words(tokenise(forest.example(index).source)): index for index in forest.terms()}
        self._words = {word for words in self._terms for word in words}
        self._lengths = sorted({len(words) for words in self._terms}, reverse=True)

    def __len__(self) -> int:
        return len(self._terms)

    def find(self, tokens: Sequence[Token]) -> list[Term]:
        """Whole words in any letter case, perhaps in the English plural. Of two that overlap, the longer wins."""
        if not self._terms:
            return []
        words, found, taken = _words(tokens), [], set[int]()
        for length in self._lengths:
            for start in range(len(words) - length + 1):
                stretch = range(start, start + length)
                example = next(self._readings(words[start : start + length]), None)
                if example is not None and taken.isdisjoint(stretch):
                    found.append(Term(start, start + length, example))
                    taken.update(stretch)
        return found

    def has_word(self, word: str) -> bool:
        return not self._words.isdisjoint([word, *singulars(word)])

    def _readings(self, words: tuple[str, ...]) -> Iterator[int]:
        keys = [words]
        for place, word in enumerate(words if self._english else ()):
            if place == len(words) - 1 or words[place + 1] == "of":
                keys += [(*words[:place], singular, *words[place + 1 :]) for singular in singulars(word)]
        return (self._terms[key] for key in keys if key in self._terms)


def _words(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple([fold(token.text) if token.sort is Sort.LITERAL else token.key for token in tokens])
