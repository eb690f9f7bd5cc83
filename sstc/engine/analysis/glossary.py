"""Finding a glossary's terms in a sentence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import product
from typing import NamedTuple, Self

from sstc.forest.shared import SharedForest
from sstc.languages.english.forms import singulars
from sstc.text.case import fold
from sstc.text.normalisation import plain
from sstc.text.tokens import Sort, Token, tokenise


class Term(NamedTuple):
    """The words of a sentence from `start` to `end`, and the index in the forest of the term that they are."""

    start: int
    end: int
    example: int


_Terms = dict[frozenset[int], int]  # Those with the same words, by the places of the words that they have in capitals.
_Table = dict[tuple[str, ...], _Terms]  # By those words.


class Glossary:
    """Where several terms have one source, the newest holds. One with a context holds only there, and there it wins.

    Before all that, a term of a higher layer wins.
    """

    def __init__(self, forest: SharedForest) -> None:
        self._english = forest.english
        self._by_context: dict[str, dict[str, _Table]] = defaultdict(lambda: defaultdict(dict))  # And by bank.
        for index in forest.terms():
            term = forest.example(index)
            tokens = tokenise(term.source)
            self._by_context[term.context][term.bank].setdefault(_words(tokens), {})[_in_capitals(tokens)] = index
        sources = [words for tables in self._by_context.values() for table in tables.values() for words in table]
        self._banks = forest.layers.names
        self._layers = self._tables_for("")
        self._words = {word for words in sources for word in words}
        self._lengths = sorted(set(map(len, sources)), reverse=True)

    def within(self, context: str) -> Self:
        if not (context and context in self._by_context):
            return self
        glossary = copy(self)
        glossary._layers = self._tables_for(context, "")
        return glossary

    def __bool__(self) -> bool:
        return bool(self._layers)

    def find(self, tokens: Sequence[Token]) -> list[Term]:
        """Whole words, perhaps in the English plural. Of two that overlap, the longer wins.

        A word that a term has in capitals matches only capitals, and any other matches in any letter case.
        """
        if not self:
            return []
        words, found, taken = _words(tokens), [], set[int]()
        for tables, length in product(self._layers, self._lengths):
            for start in range(len(words) - length + 1):
                stretch = range(start, start + length)
                example = next(self._readings(tables, words[start : start + length], tokens, start), None)
                if example is not None and taken.isdisjoint(stretch):
                    found.append(Term(start, start + length, example))
                    taken.update(stretch)
        return found

    def has_word(self, word: str) -> bool:
        return not self._words.isdisjoint([word, *singulars(word)])

    def _tables_for(self, *contexts: str) -> list[list[_Table]]:
        """For each layer that has terms in any of the contexts, those of each."""
        by_bank = [self._by_context[context] for context in contexts]
        return [tables for bank in self._banks if (tables := [own[bank] for own in by_bank if bank in own])]

    def _readings(
        self, tables: list[_Table], words: tuple[str, ...], tokens: Sequence[Token], start: int
    ) -> Iterator[int]:
        keys = [words]
        for place, word in enumerate(words if self._english else ()):
            if place == len(words) - 1 or words[place + 1] == "of":
                keys += [(*words[:place], singular, *words[place + 1 :]) for singular in singulars(word)]
        for alike in (terms[key] for key in keys for terms in tables if key in terms):
            for capitals in sorted(alike, key=len, reverse=True):
                if all(plain(tokens[start + place].text).removesuffix("s").isupper() for place in capitals):
                    yield alike[capitals]


def term_key(source: str) -> str:
    """The same for the sources of one term: `Window` and `window`, but not `IT` and `it`."""
    tokens = tokenise(source)
    return fold(source) + "".join(f"\n{place}" for place in sorted(_in_capitals(tokens)))


def _in_capitals(tokens: Sequence[Token]) -> frozenset[int]:
    """The places of such words. The `A` of `A file` owes its capital to its place."""
    texts = [plain(token.text) for token in tokens]
    is_initial = len(texts) > 1 and len(texts[0]) == 1
    return frozenset(place for place, text in enumerate(texts) if text.isupper() and (place or not is_initial))


def _words(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple([fold(token.text) if token.sort is Sort.LITERAL else token.key for token in tokens])
