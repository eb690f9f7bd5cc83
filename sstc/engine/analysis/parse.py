"""The classes and the tree of each sentence of the input.

The model learned from the bank's trees parses the whole sentence. Each class or arc that a matching example proposes
then takes the place of the model's own, if it is stronger than the model was sure.
"""

import numpy as np

from sstc.engine.analysis.candidates import Treebank
from sstc.engine.analysis.proposals import HEAD, POS, propose
from sstc.forest.arrays import Forest
from sstc.forest.parsing.nodes import NONE, describe
from sstc.forest.parsing.perceptron import SURE
from sstc.forest.parsing.training import ParserModel
from sstc.kernel import Array, kernel, subkernel

_UNPLACED = -2


def parse(
    forest: Forest, model: ParserModel, tokens: Array, letters: Array, starts: Array, matches: Array, english: bool
) -> tuple[Array, Array]:
    """The `pos` and the `head` of each token, as in `WORD`. Sentence `n` is `tokens[starts[n] : starts[n + 1]]`.

    `letters` is `letters_of` each token's key, and `matches` is by token, length and index.
    """
    sentences = describe(tokens, letters, starts, english)
    model.parse(sentences, english)
    nodes = sentences.nodes[:NONE]
    nodes["head"] = sentences.heads()
    proposals = propose(Treebank.of(forest, model.given), sentences, matches)
    wins = proposals["strength"][:, POS] > nodes["pos_margin"].clip(0, SURE)
    pos = np.where(wins, proposals["value"][:, POS], nodes["pos"]).astype(np.uint8)
    heads = np.full(len(nodes), _UNPLACED, np.int16)
    _make_trees(nodes, sentences.starts, proposals, heads)
    return pos, heads


@kernel
def _make_trees(nodes: Array, starts: Array, proposals: Array, heads: Array) -> None:
    for sentence in range(len(starts) - 1):
        start, end = starts[sentence], starts[sentence + 1]
        root = _accept_proposals(nodes[start:end], proposals[start:end, HEAD], heads[start:end])
        _join_the_rest(nodes[start:end], heads[start:end], root)


@subkernel
def _accept_proposals(nodes: Array, proposals: Array, heads: Array) -> int:
    """Make the arcs that beat the model's, strongest first, but no cycle. Returns the root if one was proposed."""
    root = NONE
    for _ in range(len(nodes)):
        word = _strongest(nodes, proposals)
        if word == NONE:
            break
        head, proposals[word].strength = proposals[word].value, 0
        if head == NONE and root == NONE:
            heads[word], root = NONE, word
        elif head != NONE and _top(heads, head) != word:
            heads[word] = head
    return root


@subkernel
def _strongest(nodes: Array, proposals: Array) -> int:
    """The word with the strongest proposal that beats the model, and of equals the newest; or NONE."""
    best = NONE
    for word in range(len(nodes)):
        rank = proposals[word].strength, proposals[word].example
        beats_model = proposals[word].strength > min(max(nodes[word].head_margin, 0), SURE)
        if beats_model and (best == NONE or rank > (proposals[best].strength, proposals[best].example)):
            best = word
    return best


@subkernel
def _join_the_rest(nodes: Array, heads: Array, root: int) -> None:
    """Each other word hangs on the nearest of its ancestors in the model's tree that has not come to hang on it."""
    for word in range(len(nodes)):
        if heads[word] == _UNPLACED:
            head = nodes[word].head
            while head != NONE and _top(heads, head) == word:
                head = nodes[head].head
            heads[word] = root if head == NONE else head
            root = word if heads[word] == NONE else root


@subkernel
def _top(heads: Array, word: int) -> int:
    while heads[word] >= 0:
        word = heads[word]
    return word
