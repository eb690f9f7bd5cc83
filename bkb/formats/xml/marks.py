"""The marks by which what the engine wrote is known again, for as long as nobody edits it."""

import hashlib
import json
from typing import Any

from sstc.model import SSTC, Example, Node, Side
from sstc.model.elements import UNLINKED
from sstc.model.node import stated


def written_labels(sstc: SSTC, node: Node) -> tuple[str, str]:
    """A node's class and lemma in a file. A given tree is written as it was given, and a guess with its lemmas."""
    return stated(node.pos), node.lemma if sstc.guesser else stated(node.lemma)


def word_attributes(sstc: SSTC) -> dict[str, str]:
    """Each word's own head and class, where the nodes do not imply them. Words count from 1, as in CoNLL-U."""
    if not sstc.word_tree:
        return {}
    implied, (heads, classes, *_) = implied_by_nodes(sstc), sstc.word_tree
    if (heads, classes) == (implied.heads, implied.pos):
        return {}
    return {"heads": " ".join(str(head + 1) for head in heads), "classes": " ".join(pos or "_" for pos in classes)}


def word_labels(sstc: SSTC) -> dict[str, tuple[str, ...]]:
    """Each word's own `lemma` and `relation`, where the nodes do not imply them."""
    if not sstc.word_tree:
        return {}
    own, implied = sstc.word_tree, implied_by_nodes(sstc)
    labels = {"lemma": (own.lemmas, implied.lemmas), "relation": (own.relations, implied.relations)}
    return {name: values for name, (values, by_nodes) in labels.items() if any(values) and values != by_nodes}


def implied_by_nodes(sstc: SSTC) -> Side:
    return Side.of(sstc.noting("", None), (UNLINKED,) * len(sstc.sentence))


def draft_mark(example: Example) -> str:
    """The value of the `draft` attribute: a hash that any edit to a text, a tree or a link makes untrue."""
    parts: list[object] = [example.source, example.target]
    if example.annotation and example.annotation.complete:
        pair = example.pair
        parts.append(pair.to_dict() | {"source": as_written(pair.source), "target": as_written(pair.target)})
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]


def as_written(sstc: SSTC) -> dict[str, Any]:
    """The tree as a file holds it, in values that JSON can hold."""
    described = sstc.to_dict()
    for node, fields in zip(sstc.nodes(), described["nodes"], strict=True):
        fields["pos"], fields["lemma"] = written_labels(sstc, node)
        for name in ("lemma", "relation"):  # The drafts of earlier releases have neither.
            if not fields[name]:
                del fields[name]
    return described
