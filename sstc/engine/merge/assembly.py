"""Putting the trees and links of a derivation's fragments together into one S-SSTC.

A fragment keeps the arcs that its example had among its words and slots, and a filler's root takes its slot's place.
A word whose head lay outside its fragment stays open until its neighbours are known. Then it is attached: on the source
side as in a similar correction or else by the annotator's grammar, and on the target side through the links.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from sstc.annotation.links import UNLINKED
from sstc.annotation.overlap import depths_of
from sstc.annotation.projection import projected
from sstc.annotation.source_trees import ROOT, guess_trees
from sstc.engine.chart import COPY
from sstc.engine.merge.derivation import Derivation
from sstc.forest.arrays import CORRECTION
from sstc.kernel import Array
from sstc.model import Outline, Sentence, Side
from sstc.model.provenance import BUILT_IN
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.corpus import TOKEN, mark_initials, token_row
from sstc.text.invisibles import trimmed
from sstc.text.tags import Tag
from sstc.text.tokens import Sort, Token, sentence_of


class Piece(NamedTuple):
    """A fragment, term or copied word in its place. It maps its example's words to those of the input and output."""

    example: int
    source: dict[int, int]
    target: dict[int, int]
    covers: list[int]  # The input's words. A term may have more or fewer than its example.
    slots: list[tuple[range, range, range]]  # Each in the input, the example's source, and the example's target.


def pieces_of(derivation: Derivation) -> list[Piece]:
    """Each comes before the pieces in its slots."""
    pieces = []
    for start, end, source, _, _, slot_count, slot, example, *_ in derivation.pieces.tolist():
        own = derivation.slots[slot : slot + slot_count].tolist()
        slots = [(range(*slot[:2]), range(*slot[2:4]), range(*slot[4:])) for slot in own]
        covers = [word for word in range(start, end) if not any(word in slot[0] for slot in slots)]
        reach = range(source, source + len(covers) + sum(len(slot[1]) for slot in slots))
        matched = [word for word in reach if not any(word in slot[1] for slot in slots)]
        pieces.append(Piece(example, dict(zip(matched, covers, strict=True)), {}, covers, slots))
    for place, (piece, word) in enumerate(derivation.words[["piece", "word"]].tolist()):
        pieces[piece].target[word] = place
    return pieces


def outline_of(derivation: Derivation, language: str = "") -> Outline:
    pieces = pieces_of(derivation)
    source_links, target_links = _links(derivation, pieces)
    source_heads = _source_tree(derivation, pieces)
    tokens = trimmed(derivation.tokens)
    pos = tuple([PARTS_OF_SPEECH[number] for number in _guess(tokens, derivation.forest.english)[0]])
    source = Side(sentence_of(tokens), source_heads, source_links, pos, guesser=BUILT_IN)
    target = projected(source, Sentence.of_words(derivation.text, derivation.texts), target_links, language)
    return Outline(
        source,
        Side(
            target.sentence, _target_tree(derivation, pieces, target.heads), target_links, target.pos, guesser=BUILT_IN
        ),
    )


def _links(derivation: Derivation, pieces: list[Piece]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A link is numbered after its first word in the input."""
    source_links, target_links = [UNLINKED] * len(derivation.tokens), [UNLINKED] * len(derivation.texts)
    for piece in pieces:
        if piece.example == COPY:
            source, target = [0], [0]
        else:
            source, target = (side["link"].tolist() for side in derivation.forest.sides(piece.example))
        numbers = {source[word]: place for word, place in reversed(piece.source.items()) if word < len(source)}
        for word, place in piece.target.items():
            target_links[place] = numbers.get(target[word], UNLINKED) if target[word] != UNLINKED else UNLINKED
        for word, place in piece.source.items():
            if word < len(source) and numbers[source[word]] in target_links:
                source_links[place] = numbers[source[word]]
    return tuple(source_links), tuple(target_links)


def _source_tree(derivation: Derivation, pieces: list[Piece]) -> tuple[int, ...]:
    heads, corrected = [ROOT] * len(derivation.tokens), _corrected_arcs(derivation)
    for piece in reversed(pieces):
        if piece.example != COPY:
            fillers = [
                (stretch, _close(derivation, corrected, heads, list(words))) for words, stretch, _ in piece.slots
            ]
            for word, head in _arcs(derivation.forest.sides(piece.example)[0], piece.source, fillers):
                heads[word] = head
    _close(derivation, corrected, heads, list(range(len(heads))))
    return tuple(heads)


def _corrected_arcs(derivation: Derivation) -> list[tuple[str, int, str]]:
    """A word, how far off its head is, and that head, for each arc of the corrections among the similar examples."""
    forest, arcs = derivation.forest, []
    for index in derivation.neighbours["number"].tolist():
        if index >= 0 and forest.arrays.examples[index]["kind"] == CORRECTION:
            source = forest.sides(index)[0]
            keys = [forest.vocabulary.strings[key] for key in source["key"]]
            heads = enumerate(source["head"].tolist())
            arcs += [(keys[word], head - word, keys[head]) for word, head in heads if head != ROOT]
    return arcs


def _close(derivation: Derivation, corrected: list[tuple[str, int, str]], heads: list[int], words: list[int]) -> int:
    """Join the open words of a stretch of the input into one tree. Returns its root."""
    keys = {word: derivation.tokens[word].key for word in words}
    for (key, offset, head), word in product(corrected, words):
        fits = heads[word] == ROOT and keys[word] == key and keys.get(word + offset) == head
        if fits and _root_of(heads, word + offset) != word:
            heads[word] = word + offset
    roots = [word for word in words if heads[word] == ROOT]
    if len(roots) > 1:
        tokens = [derivation.tokens[word] for word in roots]
        for word, head in zip(roots, _guess(tokens, derivation.forest.english)[1], strict=True):
            heads[word] = ROOT if head == ROOT else roots[head]
    return next(word for word in roots if heads[word] == ROOT)


def _guess(tokens: list[Token], english: bool) -> tuple[Array, Array]:
    rows = np.array([token_row(token, 0, 0) for token in tokens], TOKEN)
    mark_initials(rows)
    if not english:
        rows["tag"][rows["sort"] == Sort.WORD] = Tag.NOUN
    return guess_trees(rows, np.array([0]), np.array([len(rows)]), english)


def _target_tree(derivation: Derivation, pieces: list[Piece], projected: tuple[int, ...]) -> tuple[int, ...]:
    heads = [ROOT] * len(projected)
    for piece in reversed(pieces):
        if piece.example != COPY:
            filled = [(stretch, _output_of(pieces, words)) for words, _, stretch in piece.slots]
            fillers = [(stretch, _close_as(projected, heads, words)) for stretch, words in filled if words]
            for word, head in _arcs(derivation.forest.sides(piece.example)[1], piece.target, fillers):
                heads[word] = head
    if heads:
        _close_as(projected, heads, list(range(len(heads))))
    return tuple(heads)


def _output_of(pieces: list[Piece], words: range) -> list[int]:
    """The target words of the pieces that fill a slot."""
    return sorted(place for piece in pieces if piece.covers[0] in words for place in piece.target.values())


def _close_as(projected: tuple[int, ...], heads: list[int], words: list[int]) -> int:
    """Hang each open word of a stretch on its nearest projected ancestor that makes no cycle. Returns the root."""
    depths = depths_of(list(projected))
    root, *others = sorted((word for word in words if heads[word] == ROOT), key=depths.__getitem__)
    for word in others:
        above = projected[word]
        while above != ROOT and (above not in words or _root_of(heads, above) == word):
            above = projected[above]
        heads[word] = root if above == ROOT else above
    return root


def _root_of(heads: list[int], word: int) -> int:
    while heads[word] != ROOT:
        word = heads[word]
    return word


def _arcs(side: Array, places: dict[int, int], fillers: list[tuple[range, int]]) -> Iterator[tuple[int, int]]:
    """The example's arcs between the words that have places, with each slot shrunk to the root of its filler."""
    heads = side["head"].tolist()
    tops = {word: place for word, place in places.items() if word < len(heads)}
    places = dict(tops)
    for stretch, root in fillers:
        places |= dict.fromkeys(stretch, root)
        tops[min(stretch, key=depths_of(heads).__getitem__)] = root
    return ((place, places[heads[word]]) for word, place in tops.items() if heads[word] in places)
