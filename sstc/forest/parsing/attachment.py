"""The attachment model, which gives each word its head.

It follows Goldberg and Elhadad, "An Efficient Algorithm for Easy-First Non-Directional Dependency Parsing". Of the
pending words, those that have no head yet, the two neighbours with the best arc are joined, until one is left:

    take  the  old  lamp        take  the  lamp        take  lamp        take

Training goes on from its own mistakes, as in Goldberg and Nivre, "Training Deterministic Parsers with
Non-Deterministic Oracles": an arc is right if no other loses fewer true arcs. So any tree can be learned from.
"""

import numpy as np

from sstc.forest.parsing.nodes import NONE, Sentences
from sstc.forest.parsing.perceptron import Perceptron, find_features, update
from sstc.kernel import Array, kernel, subkernel

_SLOTS = "before left right after"
_TEMPLATES = """
    left.pos right.pos, left.key, right.key, left.key right.key, left.key right.pos, left.pos right.key
    left.pos right.pos left.distance, left.pos left.size, right.pos right.size
    left.pos right.pos left.shape right.shape
    left.suffix2 right.pos, left.pos right.suffix2, left.prefix2 right.pos, left.pos right.prefix2
    left.pos left.first_pos left.last_pos, right.pos right.first_pos right.last_pos
    before.pos before.first_pos before.last_pos, after.pos after.first_pos after.last_pos
    left.pos right.pos left.first_pos right.first_pos, left.pos right.pos left.last_pos right.last_pos
    left.pos right.pos left.first_pos right.last_pos, left.pos right.pos left.last_pos right.first_pos
    left.pos right.pos right.first_key, left.pos right.pos left.first_key, left.pos right.pos left.last_key
    left.key right.first_key
    before.pos left.pos, right.pos after.pos, before.key left.pos, right.pos after.key
    before.pos left.pos right.pos, left.pos right.pos after.pos, before.pos left.pos right.pos after.pos
    before.key left.pos right.pos, left.pos right.pos after.key, left.pos right.key after.pos
    before.pos left.key right.pos, left.key right.pos after.pos
    before.pos left.pos right.pos right.first_key, before.pos left.pos left.first_pos right.pos
    left.pos right.pos after.pos after.first_pos, left.pos right.pos right.first_pos after.pos
    right.pos after.pos after.first_key
    left.pos right.pos left.size right.size, left.pos, right.pos, left.distance, left.prefix2 right.prefix2
    left.shape right.shape after.shape, left.last_key right.key, left.last_pos right.pos right.first_pos
    left.first_key right.first_key, before.pos left.first_key right.pos
    left.guessed_arc, left.guessed_arc left.pos right.pos, left.guessed_arc left.word_class right.word_class
    left.guessed_arc left.guessed_side, left.guessed_arc right.guessed_side
    left.pos left.guessed_side left.guessed_pos, right.pos right.guessed_side right.guessed_pos
"""
_MARGIN = 80.0  # Training goes on until a right arc is so far ahead of every wrong one.
_REACH = 2  # The window holds so many pending words on each side of an arc's middle.
_DISTANCES = np.array([0, 1, 2, 3, 4, 4, 4, 5, 5, 5, 5, 6])  # The longer ones are told apart only roughly.

# An arc is twice the number of its left word, plus one of these.
_LEFT_IS_HEAD, _RIGHT_IS_HEAD = range(2)
_PENDING = -2  # The `head` of a word that has none yet.


def attacher_of(weights: Array, prior: float) -> Perceptron:
    return Perceptron.of(weights, prior, _SLOTS, _TEMPLATES)


@kernel
def attach(model: Perceptron, sentences: Sentences) -> None:
    """Fill in the `head` and `head_margin` of each word of some tagged sentences."""
    nodes = sentences.nodes
    for sentence in range(len(sentences.starts) - 1):
        first = _begin(nodes, sentences.starts[sentence], sentences.starts[sentence + 1])
        while nodes[first].after != NONE:
            first = _join(nodes, _best_arc(model, sentences, first), first)
        nodes[first].head = NONE


@kernel
def learn(model: Perceptron, sentences: Sentences, chosen: Array, average: Array, remaining: float) -> None:
    """Learn the `true_head` of each word of some tagged sentences."""
    nodes = sentences.nodes
    for sentence in chosen:
        first = _begin(nodes, sentences.starts[sentence], sentences.starts[sentence + 1])
        while nodes[first].after != NONE:
            best = _best_arc(model, sentences, first)
            right, wrong = _best_right_and_wrong(nodes, first)
            if wrong != NONE and _score(nodes, right) < _score(nodes, wrong) + _MARGIN:
                for arc, step in ((right, 1.0), (wrong, -1.0)):
                    _look_at(model, sentences, arc // 2)
                    update(model, arc % 2, step, average, remaining)
                    nodes[arc // 2].stale = True
            first = _join(nodes, best, first)


@subkernel
def _begin(nodes: Array, start: int, end: int) -> int:
    """Make every word of a sentence pending. Returns the first."""
    for word in range(start, end):
        node = nodes[word]
        node.head, node.head_margin, node.size, node.stale = _PENDING, np.inf, 1, True
        node.before, node.after = word - 1 if word > start else NONE, word + 1 if word + 1 < end else NONE
        node.first_pos = node.first_key = node.last_pos = node.last_key = node.guessed_pending = node.true_pending = 0
    for word in range(start, end):
        _count_pending(nodes, word, 1)
    return int(start)


@subkernel
def _count_pending(nodes: Array, word: int, change: int) -> None:
    guessed, true = nodes[word].guessed_head, nodes[word].true_head
    if guessed != NONE:
        nodes[guessed].guessed_pending += change
    if true != NONE:
        nodes[true].true_pending += change


@subkernel
def _best_arc(model: Perceptron, sentences: Sentences, first: int) -> int:
    """Only the arcs near the last one that was made are scored again."""
    nodes, left = sentences.nodes, first
    best, highest = 2 * first, -np.inf
    while nodes[left].after != NONE:
        node = nodes[left]
        if node.stale:
            _look_at(model, sentences, left)
            left_is_head = np.float32(model.prior * _is_guessed(nodes, node.after, left))
            right_is_head = np.float32(model.prior * _is_guessed(nodes, left, node.after))
            for place in model.places:
                left_is_head += model.weights[place + _LEFT_IS_HEAD]
                right_is_head += model.weights[place + _RIGHT_IS_HEAD]
            node.scores[_LEFT_IS_HEAD], node.scores[_RIGHT_IS_HEAD], node.stale = left_is_head, right_is_head, False
        for arc in range(2 * left, 2 * left + 2):
            if _score(nodes, arc) > highest:
                best, highest = arc, _score(nodes, arc)
        left = node.after
    return best


@subkernel
def _look_at(model: Perceptron, sentences: Sentences, left: int) -> None:
    """Find the features of the two arcs between a pending word and the next."""
    nodes, window = sentences.nodes, model.window
    node, right = nodes[left], np.int64(nodes[left].after)
    window[_REACH - 1], window[_REACH] = left, right
    for step in range(1, _REACH):
        window[_REACH - 1 - step] = nodes[window[_REACH - step]].before
        window[_REACH + step] = nodes[window[_REACH + step - 1]].after
    node.distance = _DISTANCES[min(node.after - left, len(_DISTANCES) - 1)]
    node.guessed_arc = (node.guessed_head == right) + 2 * (nodes[right].guessed_head == left)
    node.guessed_arc += 3 * (node.guessed_head == nodes[right].guessed_head)
    for word in (left, right):
        head = nodes[word].guessed_head
        side = 0 if head == NONE else 1 if nodes[head].head != _PENDING else 2 + (head > word)
        nodes[word].guessed_side = 2 * side + (nodes[word].guessed_pending > 0)
    find_features(model, sentences.columns)


@subkernel
def _is_guessed(nodes: Array, dependent: int, head: int) -> bool:
    """Whether an arc is one of the built-in annotator's, and loses none of its others."""
    return bool(nodes[dependent].guessed_head == head and nodes[dependent].guessed_pending == 0)


@subkernel
def _score(nodes: Array, arc: int) -> float:
    return float(nodes[arc >> 1].scores[arc & 1])


@subkernel
def _ends(nodes: Array, arc: int) -> tuple[int, int]:
    """The dependent and the head."""
    left, right = arc >> 1, np.int64(nodes[arc >> 1].after)
    return (left, int(right)) if arc & 1 == _RIGHT_IS_HEAD else (int(right), left)


@subkernel
def _join(nodes: Array, arc: int, first: int) -> int:
    """Make an arc. Returns the first word that is still pending."""
    dependent, head = _ends(nodes, arc)
    below, above = nodes[dependent], nodes[head]
    below.head, below.head_margin = head, _margin(nodes, arc)
    above.size = min(above.size + below.size, 6)
    if dependent < head:
        above.first_pos, above.first_key, above.before = below.pos, below.key, below.before
        if below.before != NONE:
            nodes[below.before].after = head
    else:
        above.last_pos, above.last_key, above.after = below.pos, below.key, below.after
        if below.after != NONE:
            nodes[below.after].before = head
    _count_pending(nodes, dependent, -1)
    _mark_stale(nodes, head, _REACH)
    _mark_stale(nodes, below.guessed_head, 1)
    return head if dependent == first else first


@subkernel
def _margin(nodes: Array, arc: int) -> float:
    """How far an arc is ahead of its reverse, and of the one that hangs its dependent on the other neighbour."""
    dependent, head = _ends(nodes, arc)
    rival, node = _score(nodes, arc ^ 1), nodes[dependent]
    if dependent < head and node.before != NONE:
        rival = max(rival, _score(nodes, 2 * node.before + _LEFT_IS_HEAD))
    elif dependent > head and node.after != NONE:
        rival = max(rival, _score(nodes, 2 * dependent + _RIGHT_IS_HEAD))
    return _score(nodes, arc) - rival


@subkernel
def _mark_stale(nodes: Array, word: int, reach: int) -> None:
    """Mark the arcs that see a word within so many places of their middle."""
    before, after = nodes[word].before, word
    for _ in range(reach):
        for left in (np.int64(before), np.int64(after)):
            if left != NONE:
                nodes[left].stale = True
        before, after = nodes[before].before, nodes[after].after


@subkernel
def _best_right_and_wrong(nodes: Array, first: int) -> tuple[int, int]:
    """The best of the arcs that lose the fewest true ones, and the best of the others, if there are any."""
    right, wrong, least, left = NONE, NONE, len(nodes), first
    while nodes[left].after != NONE:
        for arc in range(2 * left, 2 * left + 2):
            loss, beaten = _loss(nodes, arc), arc
            if loss < least:
                right, least, beaten = arc, loss, right
            elif loss == least:
                right, beaten = arc if _score(nodes, arc) > _score(nodes, right) else right, NONE
            if beaten != NONE and (wrong == NONE or _score(nodes, beaten) > _score(nodes, wrong)):
                wrong = beaten
        left = nodes[left].after
    return right, wrong


@subkernel
def _loss(nodes: Array, arc: int) -> int:
    """How many true arcs this one rules out."""
    dependent, head = _ends(nodes, arc)
    true = nodes[dependent].true_head
    return int(nodes[dependent].true_pending + (true != head and (true == NONE or nodes[true].head == _PENDING)))
