"""The parser on its own, over a forest that is built from rows."""

from itertools import pairwise

from sstc.engine.analysis.glossary import Glossary
from sstc.engine.engine import Engine
from sstc.model import Example, Kind, Sentence, Side
from sstc.model.provenance import GIVEN
from sstc.store.rows import PARTS_OF_SPEECH, Row, stored_words
from sstc.text.tokens import tokenise
from tests.engines import forest_of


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
        self.forest = forest_of(folded, ("en" if english else "xx", "ms")).adding(overlay)

    def parse(self, texts):
        """The classes and the heads of each text."""
        analysis = Engine(self.forest, Glossary(self.forest)).analyse([tokenise(text) for text in texts])
        trees = (analysis.nodes[start : end - 1] for start, end in pairwise(analysis.starts))
        return [(tree["pos"].tolist(), tree["head"].tolist()) for tree in trees]

    def tree(self, text):
        """In the form that `side_of` reads."""
        words, [(pos, heads)] = [*text.split(), ""], self.parse([text])
        return " ".join(f"{words[n]}/{PARTS_OF_SPEECH[pos[n]]}/{words[heads[n]]}" for n in range(len(heads)))
