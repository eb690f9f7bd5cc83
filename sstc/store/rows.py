"""An annotated example as it is stored, and a monolingual sentence."""

from __future__ import annotations

import hashlib
import json
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from sstc.kernel import Array
from sstc.model import (
    SSTC,
    Annotation,
    Example,
    IntervalSet,
    Kind,
    MonolingualText,
    Node,
    Outline,
    Sentence,
    Side,
    SynchronousSSTC,
    TranslationElement,
)
from sstc.model.example import Gains
from sstc.model.monolingual import MONOLINGUAL_SENTENCE
from sstc.model.node import stated_labels
from sstc.model.outline import with_word_tree
from sstc.model.provenance import Provenance, guesser_of, makers_of, provenance_of
from sstc.model.tree import WordTree
from sstc.text.case import fold

Span = tuple[int, int]  # The characters of a text from a start to an end.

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
        """The row that gives `pair` back exactly. It says only as much in JSON as its words cannot."""
        outline = Outline.of(pair)
        labels = _word_labels(outline.source, outline.target)
        given = _as_json(labels) if labels else None
        row = cls.of(example, annotator, stored_words(outline.source), stored_words(outline.target), given)
        return row if row.pair() == pair else row._replace(given=_to_json(pair))

    @property
    def identity(self) -> tuple[str, str, str, str]:
        """The same for the rows of one example that several origins or files brought."""
        return self.kind, self.source, self.target, self.context

    @property
    def guessers(self) -> tuple[str, str]:
        """The programs that made the source tree and the target tree, with "" for a tree that was given."""
        source, target = map(guesser_of, makers_of(self.annotator))
        # An earlier release kept its own name on a tree that was edited. Only an edit left it anything to say in JSON.
        edited = self.given is not None and source == target and provenance_of(source) is Provenance.OUTDATED
        return ("", "") if edited else (source, target)

    @property
    def provenance(self) -> Provenance:
        """Whether the source tree was given, guessed by this release, or is outdated."""
        return provenance_of(self.guessers[0])

    def depends_on_context(self) -> bool:
        """Whether it is a correction that says nothing outside its context, being too short to hold any of its own."""
        return self.kind == Kind.CORRECTION and bool(self.context) and len(fold(self.source).split()) <= 2

    def outline(self) -> Outline:
        source, target = self.guessers
        return Outline(side_of(self.source, self.source_words, source), side_of(self.target, self.target_words, target))

    def pair(self) -> SynchronousSSTC:
        outline = self.outline()
        return outline.to_pair() if self.given is None else _from_json(json.loads(self.given), outline)

    def stated_stree_pairs(self) -> list[tuple[Span, Span]] | None:
        """The characters of each STREE pair without a gap; or None if the pairs follow from the trees and links."""
        if self.given is None or isinstance(given := json.loads(self.given), dict):
            return None
        sides = [np.frombuffer(words, STORED_WORD).tolist() for words in (self.source_words, self.target_words)]
        pairs = ([IntervalSet(words).intervals for words in pair] for pair in given[3])
        return [
            (_characters(sides[0], *source[0]), _characters(sides[1], *target[0]))
            for source, target in pairs
            if len(source) == len(target) == 1
        ]

    def example(self, annotated: bool = True, gains: Gains = (), bank: str = "") -> Example:
        annotation = Annotation.of(self.pair()) if annotated else None
        texts = self.source, self.target, self.origin, self.context, self.name
        details = Kind(self.kind), self.seen, self.annotator, annotation
        return Example(
            *texts, *details, number=self.number, bank=bank, revised=bool(self.revised), file=self.file, gains=gains
        )


class MonolingualRow(NamedTuple):
    """The columns of the table `monolingual` that describe the sentence itself."""

    number: int
    text: str
    origin: str
    file: str

    @property
    def kind(self) -> str:
        return MONOLINGUAL_SENTENCE

    @property
    def identity(self) -> tuple[str, str]:
        """The same for the rows of one sentence that several origins or files brought."""
        return self.kind, self.text

    def monolingual_text(self) -> MonolingualText:
        return MonolingualText(self.text, self.origin, self.file)


AnyRow = Row | MonolingualRow


def digest(source: str) -> int:
    """Equal for sources that differ only in letter case and spacing."""
    text = fold(source).encode(errors="surrogatepass")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), "little", signed=True)


def stored_words(side: Side) -> Array:
    pos = [PARTS_OF_SPEECH.index(pos) if pos in PARTS_OF_SPEECH else 0 for pos in side.pos or [""] * len(side.heads)]
    columns = zip(side.sentence.spans, side.heads, side.links, pos, strict=True)
    return np.array([(*span, *rest) for span, *rest in columns], STORED_WORD)


def side_of(text: str, words: bytes, guesser: str = "") -> Side:
    starts, ends, heads, links, pos = zip(*np.frombuffer(words, STORED_WORD).tolist(), strict=True)
    sentence = Sentence(text, tuple(zip(starts, ends, strict=True)))
    classes = tuple([PARTS_OF_SPEECH[number] for number in pos]) if any(pos) else ()
    return Side(sentence, heads, links, classes, guesser=guesser)


def _characters(words: list[tuple[int, ...]], start: int, end: int) -> Span:
    return words[start][0], words[end - 1][1]


def _word_labels(source: Side | WordTree | None, target: Side | WordTree | None) -> dict[str, list[tuple[str, ...]]]:
    """Each word's lemma and relation, by kind and then by side, if there are any of that kind."""
    labels = {kind: [getattr(side, kind, ()) for side in (source, target)] for kind in ("lemmas", "relations")}
    return {kind: sides for kind, sides in labels.items() if any(sides)}


def _to_json(pair: SynchronousSSTC) -> str:
    """Trees are flat lists in preorder, so that none is too deep for JSON. Any labels that nodes hide come last."""
    trees = [
        [
            [n.label, str(n.snode), str(n.stree), len(n.children), *stated_labels(n), *filter(None, [n.relation])]
            for n in sstc.nodes()
        ]
        for sstc in (pair.source, pair.target)
    ]
    labels = _word_labels(pair.source.word_tree, pair.target.word_tree)
    elements = [
        [[str(element.source), str(element.target)] for element in pairs]
        for pairs in (pair.snode_pairs, pair.stree_pairs)
    ]
    return _as_json([*trees, *elements, *filter(None, [labels])])


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _from_json(given: Any, outline: Outline) -> SynchronousSSTC:
    if isinstance(given, dict):
        return _labelled(outline, given).to_pair()
    source, target, snode_pairs, stree_pairs, *labels = given
    outline = _labelled(outline, *labels) if labels else outline
    return SynchronousSSTC(
        _sstc_of(source, outline.source),
        _sstc_of(target, outline.target),
        tuple(TranslationElement(*sides) for sides in snode_pairs),
        tuple(TranslationElement(*sides) for sides in stree_pairs),
    )


def _labelled(outline: Outline, labels: dict[str, Any]) -> Outline:
    source, target = ({kind: sides[side] for kind, sides in labels.items()} for side in (0, 1))
    return Outline(replace(outline.source, **source), replace(outline.target, **target))


def _sstc_of(preorder: list[list[Any]], side: Side) -> SSTC:
    built: list[Node] = []
    for label, snode, stree, arity, *labels in reversed(preorder):
        built.append(Node(label, snode, stree, [built.pop() for _ in range(arity)], *labels))
    sstc = SSTC(side.sentence, built.pop()).noting(side.guesser, None)
    return with_word_tree(sstc, WordTree(side.heads, side.pos, side.lemmas, side.relations))
