"""Sentences as the tagger and the attachment model see them: one row of small numbers a word."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sstc.annotation.source_trees import guess_trees
from sstc.kernel import Array, record

NONE = -1  # No word: the head of a root, or the neighbour of a word at an end. As an index, it finds the padding.

# A feature may read any of these. Words are counted through the batch.
_COLUMNS = """
    key prefix1 prefix2 prefix3 suffix1 suffix2 suffix3 suffix4 length shape word_class
    guessed_pos guessed_head guessed_side guessed_pending
    pos head
    before after stale size first_pos first_key last_pos last_key distance guessed_arc
    true_pos true_head true_pending
""".split()  # noqa: SIM905

# The first line is what a word looks like; `word_class` is as in `TOKEN`.
# The second is the built-in annotator's guess: its head is on the `guessed_side`, and so many of its dependents are
# `guessed_pending`, or yet to be attached. The third is the result, and the last is what training aims at.
#
# The fourth is a word's state while it has no head. Once `the` and `old` hang on `lamp` in `take the old lamp away`:
#
#                  take  lamp  away
#   before, after  -1 3  0 4   3 -1    Its neighbours among the words that have no head yet.
#   size           1     3     1       Of its subtree.
#   first_pos      0     DET   0       Of its outermost dependent on the left; `last_pos` is that on the right.
#   distance       3     1             To the word `after` it, of which `guessed_arc` tells too.
#
# `scores` are those of its taking the word after it as a dependent, and of its hanging on that word.
# A `margin` is how far the choice was ahead of the next best.
NODE = record(**dict.fromkeys(_COLUMNS, "i4"), scores=("f4", 2), pos_margin="f4", head_margin="f4")


class Sentences(NamedTuple):
    """Sentence `n` is `nodes[starts[n] : starts[n + 1]]`. One more node, which is never changed, pads them all."""

    nodes: Array
    columns: Array  # The same memory, as a table of numbers.
    starts: Array

    def heads(self) -> Array:
        """The head of each word, counted within its sentence."""
        heads = self.nodes["head"][:NONE]
        return np.where(heads == NONE, NONE, heads - _firsts(self.starts)).astype(np.int16)

    def through_batch(self, heads: Array) -> Array:
        """Heads that were counted within their sentences."""
        return np.where(heads == NONE, NONE, heads + _firsts(self.starts))


def column_of(name: str) -> int:
    return _COLUMNS.index(name)


@lru_cache(maxsize=1 << 15)
def letters_of(key: str) -> int:
    """What a word's form tells in any language: a byte for its length, its first three letters and its last four."""
    letters = f"{key[:3]:\0<3}{key[-4:]:\0>4}"
    return int.from_bytes(bytes([min(len(key), 9), *(ord(letter) & 0xFF for letter in letters)]))


def describe(tokens: Array, letters: Array, starts: Array, english: bool) -> Sentences:
    """Sentences of `TOKEN`s, ready to be tagged. `letters` is `letters_of` each token's key."""
    nodes = np.zeros(len(tokens) + 1, NODE)
    sentences = Sentences(nodes, nodes.view(np.int32).reshape(len(nodes), -1), starts.astype(np.int64))
    nodes["before"] = nodes["after"] = nodes["true_head"] = NONE
    words = nodes[:NONE]
    words["key"], words["word_class"], words["length"] = tokens["key"], tokens["word_class"], letters >> 56
    words["shape"] = 1 + tokens["spaced"] + 2 * tokens["initial"] + 4 * tokens["case"] + 16 * tokens["sort"]
    for size in (1, 2, 3):
        words[f"prefix{size}"] = letters >> 8 * (7 - size) & 256**size - 1
    for size in (1, 2, 3, 4):
        words[f"suffix{size}"] = letters & 256**size - 1
    words["guessed_pos"], heads = guess_trees(tokens, starts[:-1], starts[1:], english)
    words["guessed_head"] = sentences.through_batch(heads)
    return sentences


def _firsts(starts: Array) -> Array:
    return starts[:-1].repeat(np.diff(starts))
