"""From examples to the markup of the exchange format."""

import json
from collections.abc import Iterable
from itertools import chain
from typing import BinaryIO

from lxml import etree

from bkb.formats.xml.marks import as_written, draft_mark, word_attributes, word_labels, written_labels
from bkb.formats.xml.parsing import MAX_TREE_DEPTH, STATE_FORMAT, TOO_DEEP, VERSION, absent_snodes_mean
from sstc.errors import InputError
from sstc.model import SSTC, Annotation, BankState, Example, Kind, Node, Review, Sentence, SynchronousSSTC
from sstc.model.example import ExampleLike, as_examples
from sstc.model.provenance import guess_mark
from sstc.model.tree import sentence_of


def write(
    examples: Iterable[ExampleLike] | Example | SynchronousSSTC,
    stream: BinaryIO,
    source_lang: str | None,
    target_lang: str | None,
    state: BankState | None = None,
) -> None:
    """Write a UTF-8 document. An error leaves it unclosed, so that it cannot pass for a whole one."""
    examples = as_examples(examples)
    declared = {"version": str(VERSION), "source-lang": source_lang, "target-lang": target_lang}
    try:
        root = etree.Element("bkb", _non_empty(declared))
    except ValueError:
        raise InputError(f"XML cannot hold {source_lang!r} and {target_lang!r}. Use codes such as en and ms.") from None
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n')
    stream.write(etree.tostring(root, encoding="UTF-8").removesuffix(b"/>") + b">\n")
    for markup in chain([_state_markup(state)] if state else [], map(_markup_of, examples)):
        stream.write(b"  " + etree.tostring(markup, encoding="UTF-8") + b"\n")
    stream.write(b"</bkb>\n")


def _state_markup(state: BankState) -> etree._Element:
    markup = etree.Element("state", format=str(STATE_FORMAT), overlay=str(state.overlay))
    for feature, weight in (state.weights or {}).items():
        etree.SubElement(markup, "weight", feature=feature, value=repr(weight))
    for name, profile in state.profiles.items():
        etree.SubElement(markup, "profile", name=name).text = json.dumps(profile)
    for each in state.monolingual:
        etree.SubElement(
            markup, "monolingual", _non_empty({"text": each.text, "origin": each.origin, "file": each.file})
        )
    etree.indent(markup, level=1)
    return markup


def _markup_of(example: Example) -> etree._Element:
    attributes = {
        "id": example.name,
        "origin": example.origin,
        "file": example.file,
        "context": example.context,
        "kind": example.kind.value if example.kind != Kind.EXAMPLE else "",
        "count": str(example.count) if example.count != 1 else "",
        "annotator": example.annotator,
        "revised": "true" if example.revised else "",
        "draft": draft_mark(example) if example.review is Review.DRAFT else "",
    }
    markup = etree.Element("example", _non_empty(attributes))
    etree.SubElement(markup, "source", text=example.source)
    etree.SubElement(markup, "target", text=example.target)
    if example.annotation:
        try:
            _add_annotation(markup, example.annotation)
        except InputError as error:
            raise example.error(str(error)) from None
    for source, target, gain in example.gains:
        etree.SubElement(markup, "gain", source=source, target=target, value=repr(gain))
    etree.indent(markup, level=1)
    for word in markup.iter("w"):  # The words of a sentence share a line.
        if (following := word.getnext()) is not None and following.tag == "w":
            word.tail = None
    return markup


def _add_annotation(example: etree._Element, annotation: Annotation) -> None:
    source, target = example
    _add_side(source, annotation.source)
    _add_side(target, annotation.target)
    for tag, pairs in (("snode", annotation.snode_pairs), ("stree", annotation.stree_pairs)):
        for pair in pairs or ():
            etree.SubElement(example, tag, source=str(pair.source), target=str(pair.target))
    if not annotation.snode_pairs:
        absence = "unknown" if annotation.snode_pairs is None else "none"
        bare = len(example) == 2 and len(source) == len(target) == 0
        if bare or absence != absent_snodes_mean(annotation.source, annotation.target, annotation.stree_pairs):
            example.set("snodes", absence)


def _add_side(markup: etree._Element, side: Sentence | SSTC) -> None:
    words, labels = sentence_of(side).words, word_labels(side) if isinstance(side, SSTC) else {}
    if labels or list(words) != side.text.split():
        for place, word in enumerate(words):
            _add_labelled(markup, "w", word, {name: values[place] for name, values in labels.items()}).text = word
    if isinstance(side, SSTC):
        guess = side.guesser and guess_mark(side.guesser, as_written(side))
        for name, value in _non_empty({"guess": guess, **word_attributes(side)}).items():
            markup.set(name, value)
        ancestors = [markup]
        for depth, node in side.root.walk():
            if depth >= MAX_TREE_DEPTH:
                raise InputError(TOO_DEEP)
            ancestors[depth + 1 :] = [_add_node(ancestors[depth], node, *written_labels(side, node))]


def _add_node(parent: etree._Element, node: Node, pos: str, lemma: str) -> etree._Element:
    labels = {"label": node.label, "pos": pos, "lemma": lemma, "relation": node.relation}
    return _add_labelled(parent, "node", node.label, labels | {"snode": str(node.snode), "stree": str(node.stree)})


def _add_labelled(parent: etree._Element, tag: str, name: str, attributes: dict[str, str]) -> etree._Element:
    try:
        return etree.SubElement(parent, tag, _non_empty(attributes))
    except ValueError:
        raise InputError(
            f"the label, pos, lemma or relation of node {name!r} has a character that XML cannot hold. Remove it."
        ) from None


def _non_empty(attributes: dict[str, str] | dict[str, str | None]) -> dict[str, str]:
    return {name: value for name, value in attributes.items() if value}
