"""One side of an alignment: a document's sentences, as arrays of word types."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from sstc.kernel import Array
from sstc.text.case import fold
from sstc.text.sentences import sentence_spans
from sstc.text.tokens import IDENTIFIER, Sort, Token, tokenise

_TELLING_MARKS = frozenset("?!:(“")  # A translation mostly keeps these.
_SEGMENTED = 0.75  # If so much of a text is in paragraphs of one sentence, someone has divided it already.
_LEAST_PARAGRAPHS = 20  # To tell that.
_LONGEST_SEGMENT = 3  # Sentences.


@dataclass(frozen=True)
class Text:
    """For `["Open it. Save it."]`:

    sentences   ["Open it.", "Save it."]
    paragraphs  [0, 0]
    types       ["open", "it", "save"]
    words       [0, 1, 2, 1]
    starts      [0, 2, 4]
    """

    sentences: list[str]
    paragraphs: Array
    types: list[str]
    spellings: list[str]  # One for each type, which may be a stem.
    words: Array
    starts: Array

    @classmethod
    def of(cls, paragraphs: Iterable[str], type_of: Callable[[str], str]) -> Self:
        """`type_of` gives the type of a folded word."""
        placed = list(_sentences_in(list(paragraphs)))
        numbers, spellings, words, starts = dict[str, int](), dict[str, str](), list[int](), [0]
        for _, sentence in placed:
            for spelling in (own for token in tokenise(sentence) for own in _spellings(token)):
                spellings.setdefault(its_type := type_of(spelling), spelling)
                words.append(numbers.setdefault(its_type, len(numbers)))
            starts.append(len(words))
        arrays = np.array(words, np.int64), np.array(starts)
        return cls(
            [own for _, own in placed],
            np.array([n for n, _ in placed]),
            list(numbers),
            list(spellings.values()),
            *arrays,
        )

    def __len__(self) -> int:
        return len(self.sentences)

    def words_of(self, sentences: range) -> Array:
        return self.words[self.starts[sentences.start] : self.starts[sentences.stop]]

    def paragraph_of(self, sentence: int) -> int:
        return int(self.paragraphs[min(sentence, len(self) - 1)])

    def joined(self, sentences: range) -> str:
        return " ".join(self.sentences[sentences.start : sentences.stop])


def _sentences_in(paragraphs: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each with the number of its paragraph. A document of one segment a line keeps its segments."""
    texts = [" ".join(paragraph.split()) for paragraph in paragraphs]
    divided = [[text[start:end] for start, end in sentence_spans(text)] for text in texts]
    single = [len(own[0]) for own in divided if len(own) == 1]
    is_segmented = len(single) >= _LEAST_PARAGRAPHS and sum(single) >= _SEGMENTED * sum(map(len, texts))
    for number, (text, sentences) in enumerate(zip(texts, divided, strict=True)):
        is_whole = is_segmented and 1 < len(sentences) <= _LONGEST_SEGMENT
        yield from ((number, own) for own in ([text] if is_whole else sentences))


def _spellings(token: Token) -> list[str]:
    """A number counts without its separators, which differ by language."""
    if token.sort <= Sort.CHARACTER or token.key in _TELLING_MARKS:
        return [token.key]
    if token.key == "0":
        return [re.sub(r"\D", "", token.text)]
    return [fold(token.text)] if token.key in (IDENTIFIER, "%s", "0kg", "%") else []
