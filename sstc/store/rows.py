"""An annotated example as it is stored."""

from __future__ import annotations

import hashlib
import json
from typing import Any, NamedTuple

import numpy as np

from sstc.kernel import Array
from sstc.model import (
    SSTC,
    Annotation,
    Example,
    Kind,
    Node,
    Outline,
    Sentence,
    Side,
    SynchronousSSTC,
    TranslationElement,
)
from sstc.model.example import Gains
from sstc.text.case import fold

STORED_WORD = np.dtype([(field, "<i2") for field in ("start", "end", "head", "link", "pos")])

# A stored `pos` is an index into this, so the order is part of the format.
PARTS_OF_SPEECH = ("", *"ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905


class Row(NamedTuple):
    """The columns of the table `examples` that describe the example itself."""

    number: int
    kind: str
    source: str
    target: str
    origin: str
    context: str
    name: str
    seen: int
    annotator: str
    source_words: bytes
    target_words: bytes
    given: str | None
    revised: bool = False
    file: str = ""

    @classmethod
    def of(cls, example: Example, annotator: str, source: Array, target: Array, given: str | None = None) -> Row:
        """The row of an example whose sides have these arrays of `STORED_WORD`."""
        texts = example.source, example.target, example.origin, example.context, example.name
        annotation = annotator, source.tobytes(), target.tobytes(), given
        return cls(0, example.kind.value, *texts, example.count, *annotation, example.revised, example.file)

    @classmethod
    def of_pair(cls, example: Example, annotator: str, pair: SynchronousSSTC) -> Row:
        """The row that gives `pair` back exactly."""
        outline = Outline.of(pair)
        row = cls.of(example, annotator, stored_words(outline.source), stored_words(outline.target))
        return row if row.pair() == pair else row._replace(given=_to_json(pair))

    @property
    def identity(self) -> tuple[str, str, str, str]:
        """The same for the rows of one example that several origins or files brought."""
        return self.kind, self.source, self.target, self.context

    def depends_on_context(self) -> bool:
        """Whether it is a correction that says nothing outside its context, being too short to hold any of its own."""
        return self.kind == Kind.CORRECTION and bool(self.context) and len(fold(self.source).split()) <= 2

    def outline(self) -> Outline:
        return Outline(side_of(self.source, self.source_words), side_of(self.target, self.target_words))

    def pair(self) -> SynchronousSSTC:
        outline = self.outline()
        return outline.to_pair() if self.given is None else _from_json(self.given, outline)

    def example(self, annotated: bool = True, gains: Gains = ()) -> Example:
        annotation = Annotation.of(self.pair()) if annotated else None
        texts = self.source, self.target, self.origin, self.context, self.name
        details = Kind(self.kind), self.seen, self.annotator, annotation
        return Example(*texts, *details, number=self.number, revised=bool(self.revised), file=self.file, gains=gains)


def digest(source: str) -> int:
    """Equal for sources that differ only in letter case and spacing."""
    text = fold(source).encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), "little", signed=True)


def stored_words(side: Side) -> Array:
    pos = [PARTS_OF_SPEECH.index(pos) if pos in PARTS_OF_SPEECH else 0 for pos in side.pos or [""] * len(side.heads)]
    columns = zip(side.sentence.spans, side.heads, side.links, pos, strict=True)
    return np.array([(*span, *rest) for span, *rest in columns], STORED_WORD)


def side_of(text: str, words: bytes) -> Side:
    starts, ends, heads, links, pos = zip(*np.frombuffer(words, STORED_WORD).tolist(), strict=True)
    sentence = Sentence(text, tuple(zip(starts, ends, strict=True)))
    return Side(sentence, heads, links, tuple([PARTS_OF_SPEECH[number] for number in pos]) if any(pos) else ())


def _to_json(pair: SynchronousSSTC) -> str:
    """Trees are flat lists in preorder, so that none is too deep for JSON."""
    trees = [
        [[node.label, str(node.snode), str(node.stree), len(node.children), node.pos] for node in sstc.nodes()]
        for sstc in (pair.source, pair.target)
    ]
    elements = [
        [[str(element.source), str(element.target)] for element in pairs]
        for pairs in (pair.snode_pairs, pair.stree_pairs)
    ]
    return json.dumps([*trees, *elements], ensure_ascii=False, separators=(",", ":"))


def _from_json(text: str, outline: Outline) -> SynchronousSSTC:
    source, target, snode_pairs, stree_pairs = json.loads(text)
    return SynchronousSSTC(
        SSTC(outline.source.sentence, _tree_of(source)),
        SSTC(outline.target.sentence, _tree_of(target)),
        tuple(TranslationElement(*sides) for sides in snode_pairs),
        tuple(TranslationElement(*sides) for sides in stree_pairs),
    )


def _tree_of(preorder: list[list[Any]]) -> Node:
    built: list[Node] = []
    for label, snode, stree, arity, pos in reversed(preorder):
        built.append(Node(label, snode, stree, [built.pop() for _ in range(arity)], pos))
    return built.pop()
