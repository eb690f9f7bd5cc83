"""Finding a glossary's terms in a sentence."""

from collections import ChainMap, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import NamedTuple, Self

from sstc.forest.shared import SharedForest
from sstc.languages.english.forms import singulars
from sstc.text.case import fold
from sstc.text.tokens import Sort, Token, tokenise


class Term(NamedTuple):
    """The words of a sentence from `start` to `end`, and the index in the forest of the term that they are."""

    start: int
    end: int
    example: int


class Glossary:
    """Where several terms have one source, the newest holds. One with a context holds only there, and there it wins."""

    def __init__(self, forest: SharedForest) -> None:
        self._english = forest.english
        self._by_context: defaultdict[str, dict[tuple[str, ...], int]] = defaultdict(dict)
        for index in forest.terms():
            term = forest.example(index)
            self._by_context[term.context][_words(tokenise(term.source))] = index
        sources = [words for terms in self._by_context.values() for words in terms]
        self._terms: Mapping[tuple[str, ...], int] = self._by_context[""]
        self._words = {word for words in sources for word in words}
        self._lengths = sorted(set(map(len, sources)), reverse=True)

    def within(self, context: str) -> Self:
        if not (context and context in self._by_context):
            return self
        glossary = copy(self)
        glossary._terms = ChainMap(self._by_context[context], self._by_context[""])
        return glossary

    def __bool__(self) -> bool:
        return bool(self._terms)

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
