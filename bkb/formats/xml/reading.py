"""From the markup of the exchange format to examples."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, cast

from bkb.formats.files import File
from bkb.formats.xml.marks import as_written, draft_mark, implied_by_nodes
from bkb.formats.xml.parsing import STATE_FORMAT, Document, Element, LineError, absent_snodes_mean
from sstc.errors import IllFormedError, InputError
from sstc.model import (
    SSTC,
    Annotation,
    BankState,
    Example,
    IntervalSet,
    Kind,
    MonolingualText,
    Node,
    Review,
    Sentence,
    TranslationElement,
)
from sstc.model.example import error_at
from sstc.model.node import Derived
from sstc.model.outline import with_word_tree
from sstc.model.provenance import Provenance, makers_of, marked_guesser, provenance_of
from sstc.model.rules import IllFormedElementError
from sstc.model.tree import WordTree
from sstc.store.old_weights import migrated_tuning

_LARGEST_VALUE = 1000  # No weight or gain comes near it.
_interval_set = lru_cache(maxsize=1024)(IntervalSet)  # A few hundred short intervals make up most of any bank.


def read(path: str | Path | File, reject: Callable[[InputError], None] | None = None) -> Iterator[Example]:
    """The examples of a file, in order. The first fault raises an InputError that gives its line.

    If there is a `reject`, it is handed the error of each ill-formed example instead, and reading goes on.
    """
    document = Document(path)
    with closing(document.elements()) as elements:
        next(elements)
        for element in (element for element in elements if element.tag == "example"):
            try:
                example = _placed_example_of(element, document.file.path)
            except InputError as error:
                if reject is None:
                    raise
                reject(error)
            else:
                yield example


def languages(path: str | Path | File) -> tuple[str | None, str | None]:
    """The source and target languages that a file declares."""
    with closing(Document(path).elements()) as elements:
        root = next(elements)
    return root.get("source-lang") or None, root.get("target-lang") or None


def state(path: str | Path | File) -> BankState | None:
    """What the bank that a file was exported from held besides its examples, if the file starts by saying."""
    document = Document(path)
    with closing(document.elements()) as elements:
        first = next(islice(elements, 1, None), None)
    try:
        return _state_of(first, document.file.path) if first and first.tag == "state" else None
    except LineError as error:
        raise document.file.error(error.problem, error.line) from None


def _state_of(element: Element, path: str) -> BankState:
    weights = {weight.get("feature"): _value_of(weight) for weight in element.all("weight")}
    profiles = {profile.get("name"): _json_in(profile) for profile in element.all("profile")}
    if (version := _whole_number(element, "format", default=2)) > STATE_FORMAT:
        problem = f"the <state> has format {version}, and this version reads up to {STATE_FORMAT}. Upgrade sstc-mt."
        raise LineError(element.line, problem)
    if version < STATE_FORMAT:
        weights = migrated_tuning(weights)
    monolingual = [_monolingual_of(sentence, path) for sentence in element.all("monolingual")]
    return BankState(weights or None, profiles, _whole_number(element, "overlay", default=0), monolingual)


def _monolingual_of(element: Element, path: str) -> MonolingualText:
    if not (text := element.get("text").strip()):
        raise LineError(element.line, '<monolingual> has no text. Add text="…" with the sentence.')
    return MonolingualText(text, element.get("origin"), element.get("file"), place=f"{path}:{element.line}")


def _json_in(profile: Element) -> Any:
    try:
        return json.loads(profile.text)
    except (ValueError, RecursionError):
        raise LineError(profile.line, "the <profile> does not hold JSON. Export the bank again.") from None


def _value_of(element: Element) -> float:
    with suppress(ValueError):
        if abs(value := float(element.get("value"))) < _LARGEST_VALUE:
            return value
    problem = f'the value "{element.get("value")}" of <{element.tag}> is not usable.'
    raise LineError(element.line, f"{problem} Write a number between -{_LARGEST_VALUE} and {_LARGEST_VALUE}.")


def _whole_number(element: Element, attribute: str, default: int) -> int:
    number = element.attributes.get(attribute, str(default)).strip()
    if not re.fullmatch("[0-9]{1,15}", number):
        problem = f'the {attribute} "{number}" is not usable. Write a whole number of 1 to 15 digits.'
        raise LineError(element.line, problem)
    return int(number)


def _placed_example_of(element: Element, path: str) -> Example:
    try:
        return _example_of(element, place=f"{path}:{element.line}")
    except LineError as error:
        raise error_at(f"{path}:{error.line}", element.get("id"), error.problem) from None


def _example_of(element: Element, place: str) -> Example:
    source, target = _only(element, "source"), _only(element, "target")
    links = element.all("snode") + element.all("stree")
    bare = not (links or source.children or target.children or element.get("snodes"))
    source_maker, target_maker = makers_of(element.get("annotator"))
    example = Example(
        source=source.get("text"),
        target=target.get("text"),
        origin=element.get("origin"),
        context=element.get("context"),
        name=element.get("id"),
        kind=cast(Kind, element.get("kind") or Kind.EXAMPLE),  # Example turns the string into a Kind, or refuses it.
        count=_whole_number(element, "count", default=1),
        annotator=element.get("annotator"),
        annotation=None
        if bare
        else _annotation_of(element, _side_of(source, source_maker), _side_of(target, target_maker)),
        place=place,
        file=element.get("file"),
        revised=element.get("revised").strip() in ("true", "1"),
        gains=tuple((gain.get("source"), gain.get("target"), _value_of(gain)) for gain in element.all("gain")),
    )
    is_unedited = element.get("draft") and element.get("draft") == draft_mark(example)
    return replace(example, review=Review.DRAFT) if is_unedited else example


def _only(example: Element, tag: str) -> Element:
    sides = example.all(tag)
    if not sides:
        raise LineError(example.line, f'there is no <{tag}>. Add <{tag} text="…"/>.')
    if len(sides) > 1:
        raise LineError(sides[1].line, f"there is a second <{tag}>. Give it an <example> of its own.")
    if "text" not in sides[0].attributes:
        raise LineError(sides[0].line, f'<{tag}> has no text attribute. Add text="…" with the exact sentence.')
    return sides[0]


def _annotation_of(example: Element, source: Sentence | SSTC, target: Sentence | SSTC) -> Annotation:
    snodes, strees = example.all("snode"), example.all("stree")
    snode_pairs, stree_pairs = tuple(map(_pair_of, snodes)), tuple(map(_pair_of, strees))
    absence = example.get("snodes")
    if absence not in ("", "none", "unknown"):
        raise LineError(example.line, f'snodes="{absence}" has no meaning. Write "none" or "unknown".')
    if absence and snodes:
        raise LineError(example.line, f'snodes="{absence}" contradicts the <snode> elements. Remove the attribute.')
    snodes_given = snodes or (absence or absent_snodes_mean(source, target, stree_pairs)) == "none"
    try:
        return Annotation(source, target, snode_pairs if snodes_given else None, stree_pairs or None)
    except IllFormedElementError as error:
        pairs = zip(snodes + strees, snode_pairs + stree_pairs, strict=True)
        raise LineError(next(element.line for element, pair in pairs if pair is error.element), error) from None
    except IllFormedError as error:
        raise LineError(example.line, error) from None


def _pair_of(element: Element) -> TranslationElement:
    return TranslationElement(_intervals(element, "source"), _intervals(element, "target"))


def _intervals(element: Element, attribute: str) -> IntervalSet:
    try:
        return _interval_set(element.get(attribute))
    except IllFormedError as error:
        raise LineError(element.line, error) from None


def _side_of(side: Element, maker: str) -> Sentence | SSTC:
    text, words, roots = side.get("text"), [word.text for word in side.all("w")], side.all("node")
    if len(roots) > 1:
        raise LineError(roots[1].line, f"the {side.tag} has a second root. Put both under one <node>.")
    try:
        sentence = Sentence.of_words(text, words) if words else Sentence.split(text)
        return _noted(SSTC(sentence, _tree_of(roots[0], sentence)), side, maker) if roots else sentence
    except IllFormedError as error:
        raise LineError(side.line, error) from None


def _noted(sstc: SSTC, side: Element, maker: str) -> SSTC:
    """A tree is a guess while it matches its mark. The exports of earlier releases have no marks."""
    labels = [tuple(word.get(name) for word in side.all("w")) for name in ("lemma", "relation")]
    lemmas, relations = (values if any(values) else () for values in labels)
    if re.fullmatch("[0-9]{1,5}(?: [0-9]{1,5})*", side.get("heads")):
        heads = tuple(int(head) - 1 for head in side.get("heads").split())
        classes = tuple("" if pos == "_" else pos for pos in side.get("classes").split())
        sstc = with_word_tree(sstc, WordTree(heads, classes, lemmas, relations))
    elif lemmas or relations:
        implied = implied_by_nodes(sstc)
        sstc = with_word_tree(sstc, WordTree(implied.heads, implied.pos, lemmas, relations))
    if not side.get("guess"):
        return sstc.noting(maker, sstc.word_tree) if provenance_of(maker) is Provenance.OUTDATED else sstc
    if guesser := marked_guesser(side.get("guess"), as_written(sstc)):
        return sstc.relabelled(lambda node: (node.pos, Derived(node.lemma))).noting(guesser, sstc.word_tree)
    return sstc


def _tree_of(root: Element, sentence: Sentence) -> Node:
    preorder = []
    waiting = [root]
    while waiting:
        element = waiting.pop()
        snode, stree = _intervals(element, "snode"), _intervals(element, "stree")
        if stree.end > len(sentence):
            raise LineError(element.line, sentence.overrun(f'the STREE {stree} of node "{element.get("label")}"'))
        preorder.append((element, snode, stree))
        waiting += reversed(element.children)

    built: list[Node] = []
    for element, snode, stree in reversed(preorder):
        children = [built.pop() for _ in element.children]
        try:
            labels = map(element.get, ("pos", "lemma", "relation"))
            built.append(Node(element.get("label"), snode, stree, children, *labels))
        except IllFormedError as error:
            raise LineError(element.line, error) from None
    return built.pop()
