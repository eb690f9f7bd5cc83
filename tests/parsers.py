"""The parser on its own, over a forest that is built from rows."""

from itertools import pairwise

import numpy as np

from sstc.engine.analysis.parse import parse
from sstc.forest.arrays import FOLDED, MAX_SPAN, RECENT
from sstc.forest.building import build_arrays
from sstc.forest.parsing.nodes import letters_of
from sstc.forest.parsing.training import train
from sstc.forest.shared import SharedForest
from sstc.forest.word_index import MATCH, narrow
from sstc.kernel import kernel
from sstc.model import Example, Kind, Sentence, Side
from sstc.model.provenance import GIVEN
from sstc.progress import silent
from sstc.store.rows import PARTS_OF_SPEECH, Row, stored_words
from sstc.text.corpus import TOKEN, UNKNOWN, mark_initials, token_row
from sstc.text.tags import Tag
from sstc.text.tokens import Sort, tokenise


def side_of(tree):
    """A tree written as words with their classes and heads: `the/DET/lamp lamp/NOUN/`. No head may occur twice."""
    words, pos, heads = zip(*(word.split("/") for word in tree.split()), strict=True)
    numbers = [words.index(head) if head else -1 for head in heads]
    return Side(Sentence.split(" ".join(words)), numbers, [-1] * len(words), pos)


def text_of(tree):
    return " ".join(word.split("/")[0] for word in tree.split())


def row_of(tree, annotator=GIVEN, kind=Kind.EXAMPLE):
    side = side_of(tree) if isinstance(tree, str) else tree
    example = Example(side.sentence.text, "x", kind=kind)
    return Row.of(example, annotator, stored_words(side), stored_words(side_of("x//")))


class Parser:
    def __init__(self, folded, overlay=(), english=True):
        forest = SharedForest.of(build_arrays(folded, english, silent), english)
        arrays = forest.arrays
        self.model = train(arrays.words, arrays.examples, arrays.indexes[FOLDED], forest.vocabulary.strings, english)
        self.forest, self.english = forest.adding(overlay), english

    def arguments(self, texts):
        sentences = [tokenise(text) for text in texts]
        numbers, arrays = self.forest.vocabulary.numbers, self.forest.arrays
        flat = [token for sentence in sentences for token in sentence]
        tokens = np.array([token_row(token, numbers.get(token.key, UNKNOWN), 0) for token in flat], TOKEN)
        starts = np.cumsum([0, *map(len, sentences)])
        if not self.english:
            tokens["tag"][tokens["sort"] == Sort.WORD] = Tag.NOUN
        matches = np.zeros((len(tokens), MAX_SPAN + 1, 2), MATCH)
        for start, end in pairwise(starts):
            mark_initials(tokens[start:end])
            for index in (FOLDED, RECENT):
                _match(arrays.words, arrays.indexes[index], tokens[start:end], matches[start:end], index)
        letters = np.array([letters_of(token.key) for token in flat], np.int64)
        return arrays, self.model, tokens, letters, starts, matches, self.english

    def parse(self, texts):
        """The classes and the heads of each text."""
        arguments = self.arguments(texts)
        pos, heads = (np.split(array, arguments[4][1:-1]) for array in parse(*arguments))
        return [(own_pos.tolist(), own_heads.tolist()) for own_pos, own_heads in zip(pos, heads, strict=True)]

    def tree(self, text):
        """In the form that `side_of` reads."""
        words, [(pos, heads)] = [*text.split(), ""], self.parse([text])
        return " ".join(f"{words[n]}/{PARTS_OF_SPEECH[pos[n]]}/{words[heads[n]]}" for n in range(len(heads)))


@kernel
def _match(words, occurrences, tokens, matches, index):
    for start in range(len(tokens)):
        low, high = 0, len(occurrences)
        for depth in range(min(MAX_SPAN, len(tokens) - start)):
            low, high = narrow(words, occurrences, low, high, depth, tokens[start + depth].key)
            matches[start, depth + 1, index].low, matches[start, depth + 1, index].high = low, high
