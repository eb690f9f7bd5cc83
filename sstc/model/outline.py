"""The compact form of an S-SSTC that the engine works in: one head and one link a word."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from sstc.errors import IllFormedError
from sstc.model.elements import UNLINKED, links_of, snode_pairs_of, stree_pairs_of
from sstc.model.intervals import IntervalSet
from sstc.model.node import Node, stated
from sstc.model.sentence import Sentence
from sstc.model.synchronous import SynchronousSSTC
from sstc.model.tree import SSTC, WordTree

NO_HEAD = -1


@dataclass(frozen=True, slots=True)
class Side:
    """A sentence with a dependency tree over its words, and its half of the links.

               John   picks  the  box   up
        heads  1      -1     3    1     1       the word's head; -1 for the single root
        links  0      1      -1   2     1       the number of its SNODE pair, the same on both sides; -1 for none
        pos    PROPN  VERB   DET  NOUN  ADP     optional
        lemmas John   pick   the  box   up      optional

    `relations`, such as `nsubj`, are optional too. `guesser` names the program that made the tree, if one did.
    """  # fmt: skip

    sentence: Sentence
    heads: tuple[int, ...]
    links: tuple[int, ...]
    pos: tuple[str, ...] = ()
    lemmas: tuple[str, ...] = ()
    relations: tuple[str, ...] = ()
    guesser: str = field(default="", compare=False, kw_only=True)

    def __post_init__(self) -> None:
        length = len(self.sentence)
        for name in ("heads", "links", "pos", "lemmas", "relations"):
            values = tuple(getattr(self, name))
            if len(values) != length and (values or name in ("heads", "links")):
                raise IllFormedError(f"{name} has {len(values)} values for {length} words. Give one a word.")
            object.__setattr__(self, name, values)
        if min(self.links, default=UNLINKED) < UNLINKED:
            raise IllFormedError(f"{min(self.links)} is not a link. Number links from 0, and use -1 for none.")
        _check_tree(self.heads)

    @classmethod
    def of(cls, sstc: SSTC, links: tuple[int, ...]) -> Side:
        """The outline of one SSTC, without the classes and lemmas that were only derived."""
        labels = _classes_of(sstc), _lemmas_of(sstc), _relations_of(sstc)
        return cls(sstc.sentence, heads_of(sstc), links, *labels, guesser=sstc.guesser)

    def to_sstc(self) -> SSTC:
        """One node a word, except that a word with the same link as its head joins its head's node."""
        if not self.heads:
            return SSTC(self.sentence, Node("", IntervalSet(), IntervalSet()))
        order = _top_down(self.heads)
        top_of = list(range(len(order)))  # The top word of the node that each word belongs to.
        for word in order[1:]:
            if self.links[word] == self.links[self.heads[word]] != UNLINKED:
                top_of[word] = top_of[self.heads[word]]

        members: list[list[int]] = [[] for _ in order]
        children: list[list[int]] = [[] for _ in order]
        for word, head in enumerate(self.heads):
            members[top_of[word]].append(word)
            if top_of[word] == word and head != NO_HEAD:
                children[top_of[head]].append(word)

        nodes: dict[int, Node] = {}
        words = self.sentence.words
        for top in reversed(order):
            if members[top]:
                label = "_".join([words[word] for word in members[top]])
                pos, relation = self.pos[top] if self.pos else "", self.relations[top] if self.relations else ""
                lemma = "_".join(filter(None, [self.lemmas[word] for word in members[top]])) if self.lemmas else ""
                nodes[top] = _node_over(label, members[top], [nodes[c] for c in children[top]], pos, lemma, relation)
        word_tree = WordTree(self.heads, self.pos, self.lemmas, self.relations) if len(nodes) < len(order) else None
        return SSTC(self.sentence, nodes[order[0]]).noting(self.guesser, word_tree)


@dataclass(frozen=True, slots=True)
class Outline:
    """Two dependency trees and the links between their words. Any two trees and any links make an S-SSTC."""

    source: Side
    target: Side

    @classmethod
    def of(cls, pair: SynchronousSSTC) -> Outline:
        """The outline of an S-SSTC. It drops labels and nodes with no word, and gives every word a head."""
        source_links, target_links = links_of(pair.snode_pairs, len(pair.source.sentence), len(pair.target.sentence))
        return cls(Side.of(pair.source, source_links), Side.of(pair.target, target_links))

    def to_pair(self) -> SynchronousSSTC:
        """The S-SSTC whose STREE pairs are the whole strings and every pair of subtrees that the links allow."""
        source, target = self.source.to_sstc(), self.target.to_sstc()
        snode_pairs = snode_pairs_of(self.source.links, self.target.links)
        return SynchronousSSTC(source, target, snode_pairs, stree_pairs_of(source, target, snode_pairs))


def heads_of(sstc: SSTC) -> tuple[int, ...]:
    """A single-rooted dependency tree over all the words: the one that the SSTC was made from, or else as follows.

    The first word of a SNODE stands for its node, and a node with no word borrows that of its first child. On that
    word hang the rest of the SNODE, the node's children, and the words of its STREE that have no node.
    """
    if sstc.word_tree:
        return sstc.word_tree.heads
    heads = [NO_HEAD] * len(sstc.sentence)
    top_word: dict[int, int] = {}  # By the identity of a node.
    for node in reversed(sstc.nodes()):
        nodeless = node.stree - node.snode
        for child in node.children:
            nodeless -= child.stree
        family = [*node.snode, *(top_word[id(child)] for child in node.children if child.stree), *nodeless]
        if family:
            top_word[id(node)] = family[0]
            for word in family[1:]:
                heads[word] = family[0]
    return tuple(heads)


def with_word_tree(sstc: SSTC, word_tree: WordTree) -> SSTC:
    """The SSTC with each word's own head and labels, but for those that contradict its nodes."""
    owners = {word: number for number, node in enumerate(sstc.nodes()) for word in node.snode}
    links = tuple(owners.get(word, UNLINKED) for word in range(len(sstc.sentence)))
    heads, pos, lemmas, relations = word_tree
    try:
        implied = Side(sstc.sentence, heads, links, pos, lemmas, relations).to_sstc().noting("", None)
    except IllFormedError:
        return sstc
    if (heads_of(implied), _classes_of(implied)) != (heads_of(sstc), _classes_of(sstc)):
        return sstc
    lemmas = lemmas if _lemmas_of(implied) == _lemmas_of(sstc) else ()
    relations = relations if _relations_of(implied) == _relations_of(sstc) else ()
    return sstc.noting(sstc.guesser, WordTree(heads, pos, lemmas, relations))


def _classes_of(sstc: SSTC) -> tuple[str, ...]:
    if sstc.word_tree:
        return sstc.word_tree.pos
    return _by_word(sstc, {word: stated(node.pos) for node in sstc.nodes() for word in node.snode})


def _lemmas_of(sstc: SSTC) -> tuple[str, ...]:
    """`pick_up` is shared out between two words. A lemma that cannot be goes to the first."""
    if sstc.word_tree and sstc.word_tree.lemmas:
        return sstc.word_tree.lemmas
    lemmas: dict[int, str] = {}
    for node in sstc.nodes():
        if lemma := stated(node.lemma):
            parts = lemma.split("_")
            lemmas.update(zip(node.snode, parts if len(parts) == len(node.snode) else [lemma], strict=False))
    return _by_word(sstc, lemmas)


def _relations_of(sstc: SSTC) -> tuple[str, ...]:
    """That of a node goes to the word that stands for it."""
    if sstc.word_tree and sstc.word_tree.relations:
        return sstc.word_tree.relations
    if not (named := [node for node in sstc.nodes() if node.relation]):
        return ()
    heads = heads_of(sstc)
    return _by_word(sstc, {word: n.relation for n in named for word in n.snode if heads[word] not in list(n.snode)})


def _by_word(sstc: SSTC, values: dict[int, str]) -> tuple[str, ...]:
    return tuple([values.get(word, "") for word in range(len(sstc.sentence))]) if any(values.values()) else ()


def _node_over(label: str, words: list[int], children: list[Node], *labels: str) -> Node:
    snode = sum([1 << word for word in words])
    stree = sum([child.stree.mask for child in children], snode)
    return Node(label, IntervalSet.of_mask(snode), IntervalSet.of_mask(stree), children, *labels)


def _top_down(heads: Sequence[int]) -> list[int]:
    """The words that hang from the root, each after its head."""
    dependents: list[list[int]] = [[] for _ in heads]
    for word, head in enumerate(heads):
        if head != NO_HEAD:
            dependents[head].append(word)
    order = [heads.index(NO_HEAD)]
    for word in order:  # The list grows as it is read: a breadth-first search.
        order += dependents[word]
    return order


def _check_tree(heads: tuple[int, ...]) -> None:
    if not heads:
        return
    if min(heads) < NO_HEAD or max(heads) >= len(heads):
        stray = min(heads) if min(heads) < NO_HEAD else max(heads)
        raise IllFormedError(f"the head {stray} is not a word. Use 0 to {len(heads) - 1}, or -1 for the root.")
    if (roots := heads.count(NO_HEAD)) != 1:
        raise IllFormedError(f"the tree has {roots} roots. Give exactly one word the head -1.")
    if len(reached := _top_down(heads)) < len(heads):
        adrift = IntervalSet.span(0, len(heads)) - IntervalSet.of(reached)
        raise IllFormedError(f"the heads of the words {adrift} lead into a cycle. Make them lead to the root.")
