"""Sentence pairs as arrays of numbers, which is what kernels work on."""

import html
import struct
from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from sstc.kernel import Array, kernel, record
from sstc.languages.english.lexicon import WordClass, classify, tag_name, word_classes
from sstc.text.case import Case
from sstc.text.normalisation import HYPHENS
from sstc.text.tags import Tag
from sstc.text.tokens import BREAK, IDENTIFIER, Sort, Token

BOUNDARY = 1  # Stands before and after every sentence.
UNKNOWN = 2  # Any string that the vocabulary lacks.
NAME = 3  # The key of identifiers.
FULL_STOP = 4
BARRIER = 8  # The key of line breaks and the like.
LAST_STOP = 9  # After the keys from NAME up to this one, a new sentence may start.
_CLASSES = ("%s", "0", "<a>", "</a>")
LAST_CLASS = LAST_STOP + len(_CLASSES)  # A key up to this one may stand for different words each time.
HYPHEN, CLOSING_QUOTE = LAST_CLASS + 1, LAST_CLASS + 2
_FIRST_KEYS = ("", " ", "  ", IDENTIFIER, ".", "?", "!", ":", BREAK, "&a;", *_CLASSES, "-", "”")

_KINDS_OF_LITERALS = {"%s": "placeholder", "0": "number", "0kg": "unit", IDENTIFIER: "identifier"}
_KINDS_OF_PARTS = {Tag.ADJ: "adjective_part", Tag.ADV: "adverb_part"}  # Of a compound that has been taken apart.

TOKEN = record(
    key="i4",
    spelling="i4",
    sort="u1",
    tag="u1",
    case="u1",
    spaced="?",
    ordered="?",
    nesting="i1",
    initial="?",
    word_class="u1",  # Its number in the English lexicon's `word_classes`, which are finer than tags.
)
PART = 10_000  # Pairs. Work that needs much memory for each word is done on so many at a time.

_TOKEN_BYTES = struct.Struct("".join(TOKEN[name].char for name in TOKEN.names or ()))


class Vocabulary:
    """Numbers the keys and spellings of both languages, in the order of their first appearance."""

    def __init__(self, strings: Iterable[str] = _FIRST_KEYS) -> None:
        self.strings = list(strings)
        self.numbers = {string: number for number, string in enumerate(self.strings)}

    def add(self, string: str) -> int:
        if string not in self.numbers:
            self.strings.append(string)
            self.numbers[string] = len(self.strings) - 1
        return self.numbers[string]

    def __len__(self) -> int:
        return len(self.strings)


class Corpus(NamedTuple):
    """Sources and targets by turns, each followed by a boundary. For `oil level` / `paras minyak`:

    tokens.key  [15, 16, 1, 17, 18, 1]
    starts      [0, 3, 6]
    spans       [[0, 3], [4, 9], [9, 9], [0, 5], [6, 12], [12, 12]]
    """

    tokens: Array
    starts: Array
    spans: Array  # Character offsets, each within its own sentence.

    @property
    def size(self) -> int:
        return len(self.starts) // 2

    def sentence(self, number: int) -> slice:
        """Where a sentence lies: pair `n` has sentence `2 * n` as its source and the next as its target."""
        return slice(self.starts[number], self.starts[number + 1] - 1)

    def sentence_numbers(self) -> Array:
        """For each token, the sentence that it is in."""
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), np.diff(self.starts))

    def in_source(self) -> Array:
        """For each token."""
        return np.tile([True, False], self.size).repeat(np.diff(self.starts))

    def for_tokens(self, of_pairs: Array) -> Array:
        """For each token, the value that its pair has."""
        return of_pairs.repeat(np.diff(self.starts[::2]), axis=0)

    def parts(self) -> Iterator[tuple[slice, slice, "Corpus"]]:
        """Views of a few pairs at a time, each after where its pairs and its tokens lie in the whole."""
        for first in range(0, max(self.size, 1), PART):
            starts = self.starts[2 * first : 2 * (first + PART) + 1]
            own = slice(starts[0], starts[-1])
            yield slice(first, first + PART), own, Corpus(self.tokens[own], starts - starts[0], self.spans[own])


def encode(sentences: Iterable[list[Token]], vocabulary: Vocabulary, english: bool) -> Corpus:
    """Number the tokens of sources and targets, given by turns. `english` says whether the sources are."""
    distinct = _Numbering({Token("", "", " ", Sort.MARK, Tag.PUNCT): 0})
    text, starts = array("i"), array("i", [0])
    for sentence in sentences:
        text.fromlist([*map(distinct.__getitem__, sentence), 0])
        starts.append(len(text))
    order = np.array(text, np.int32)
    rows = [token_row(token, vocabulary.add(token.key), vocabulary.add(token.spelling)) for token in distinct]
    widths = np.array([(len(token.space), len(token.text)) for token in distinct], np.int16)[order]
    corpus = Corpus(np.array(rows, TOKEN).take(order), np.array(starts, np.int32), widths)
    for _, _, part in corpus.parts():
        offsets = np.append(0, part.spans.cumsum())
        part.spans[:] = offsets[1:].reshape(-1, 2) - offsets[2 * part.starts[part.sentence_numbers()], None]
    untagged = (corpus.tokens["sort"] == Sort.WORD) & ~(corpus.in_source() & english)
    corpus.tokens["tag"][untagged] = Tag.NOUN
    mark_initials(corpus.tokens)
    return corpus


def token_row(token: Token, key: int, spelling: int) -> tuple[int, ...]:
    """A token as a row of type `TOKEN`."""
    layout = bool(token.blank), token.ordered, token.nesting
    return key, spelling, token.sort, token.tag, token.case, *layout, False, word_classes()[_word_class(token)]


def _word_class(token: Token) -> WordClass:
    if token.sort is Sort.WORD and token.text[-1] in HYPHENS:
        return WordClass(_KINDS_OF_PARTS.get(token.tag, "noun_part"))
    if token.sort is Sort.WORD:
        return classify(token.key)
    if token.tag is not Tag.PUNCT:
        return WordClass(_KINDS_OF_LITERALS.get(token.key, "unknown"))
    found = classify(html.unescape(token.text) if token.key == "&a;" else token.key)
    return found if tag_name(found.kind) == "PUNCT" else WordClass("symbol")


def packed_token(token: Token, key: int) -> bytes:
    """The bytes of a token of the input as a `TOKEN`."""
    return _TOKEN_BYTES.pack(*token_row(token, key, 0))


@kernel
def mark_initials(tokens: Array) -> None:
    """Mark the words that may owe their capital to their place: first in a sentence, a quotation or the like.

    The case of such a word becomes LOWER, except in a title, where each content word has a capital.
    """
    first, capitals, others = -1, 0, 0
    for position in range(len(tokens)):
        token = tokens[position]
        if first < 0 and token.tag != Tag.PUNCT:
            first, token.initial = position, token.case != Case.LOWER
        elif token.sort == Sort.WORD and token.tag >= Tag.NOUN:
            capitals += token.case == Case.TITLE
            others += token.case == Case.LOWER
        opens = token.key == BOUNDARY or NAME < token.key <= LAST_STOP or token.nesting > 0
        if first >= 0 and (opens or position == len(tokens) - 1):
            if tokens[first].case == Case.TITLE and (others or not capitals):
                tokens[first].case = Case.LOWER
            first, capitals, others = -1, 0, 0


class _Numbering(dict[Token, int]):
    def __missing__(self, token: Token) -> int:
        self[token] = len(self)
        return self[token]
