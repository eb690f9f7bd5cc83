"""The layout of the shared forest.

Each example lies once in `words`, with its trees and links. The word index sorts the places of all source words by
what follows them, so the occurrences of any stretch of words are one interval of it. A fragment is extracted from an
occurrence when a sentence calls for it, or beforehand if its stretch is frequent.
"""

from typing import NamedTuple

import numpy as np

from sstc.forest.layers import ABOVE_BASE
from sstc.kernel import Array, Record, record, subkernel
from sstc.model import Kind
from sstc.text.corpus import TOKEN

MAX_SPAN = 12  # The most words that the index tells apart, and so the longest fragment without a slot.
NONE = -1

# A token, and then its annotation. Positions count from the start of a side.
#
#          oil  level     paras  minyak  itu
#   low    1    0         1      0       FAR     The linked words on the other side lie from `low` up to `high`.
#   high   2    1         2      1       0
#   head   1    -1        -1     0       0
#   start  0    0         0      1       2       The word's STREE lies from `start` up to `end`.
#   end    1    2         3      2       3
#
# A STREE with gaps has other words between its `start` and `end` too. If a source word's STREE has none, and is in a
# STREE pair, the target of that pair lies from `pair_low` up to `pair_high`. Otherwise those are equal.
# `pos` is an index into `PARTS_OF_SPEECH`.
# `twin` is the linked word with the same key, or -1. A literal without a twin has the `low` STRAY, so that no fragment
# can hold it. `surprisal` is what `lexical` reads.
TOKEN_FIELDS = ["key", "spelling", "sort", "tag", "case", "spaced", "nesting", "initial"]
WORD = record(
    **{name: TOKEN[name] for name in TOKEN_FIELDS},
    pos="u1",
    surprisal="u1",
    low="i2",
    high="i2",
    head="i2",
    twin="i2",
    start="i2",
    end="i2",
    pair_low="i2",
    pair_high="i2",
)
FAR = 32_767
STRAY = -1
NAT = 16  # Of `surprisal`.

# Its source lies in `words` from `source`, and its target from `target` to `end`, each followed by a boundary.
# `weight` is the sum of its source words' weights. Its texts lie in `texts`, in `text_size` bytes from `text`.
# Its source tree is `given` unless the built-in annotator made it. Origins are numbered as they first occur.
EXAMPLE = record(
    number="i8",
    text="i8",
    text_size="i4",
    source="i4",
    target="i4",
    end="i4",
    weight="f4",
    seen="f4",
    origin="i4",
    kind="u1",
    live="?",
    given="?",
)
KINDS = tuple(Kind)
CORRECTION, TERM, ENTRY = (KINDS.index(kind) for kind in (Kind.CORRECTION, Kind.TERM, Kind.ENTRY))

ORIGIN_SHARE = record(origin="i4", share="f4")
LARGE_ORIGINS = 300  # An origin is large if it has more than one in so many of the examples, so there are fewer.

# An entry of the word index. `weight` is that of its example.
OCCURRENCE = record(position="i4", example="i4", weight="f4")

# The word index has three parts: folded examples; corrections, upper layers and the overlay; dictionary entries.
FOLDED, RECENT, DICTIONARY = INDEXES = range(3)
OF_SENTENCES = 2  # So many of those, from the first on, have running text.

# What is known of a key. `weight` is higher the rarer it is as a source word, and `linked` is how often it is linked
# as one. `form` is the key, or UNKNOWN if it is too rare to learn from. `usual` is its spelling inside a target.
# `lemma` is a hash of its lemma as a source word. As a target word, `root` is one, and `affixes` one of its ends.
# The folded index has it from `low` up to `high`. Its `next_form` is a key with the same lemma that the index has, and
# following those leads round all such keys; or it is the key itself. It is seen `in_targets` so many times,
# where its form or a word list may give it a `pos`.
LEXEME = record(
    weight="f4",
    linked="f4",
    form="i4",
    lemma="i4",
    root="i4",
    usual="i4",
    affixes="i4",
    low="i4",
    high="i4",
    next_form="i4",
    in_targets="i4",
    pos="i4",
)

# One place in a hash table, which is free while `code` is 0. It has no padding, since the tables are large.
BUCKET = np.dtype([("code", "i8"), ("value", "f4")])


class Models(NamedTuple):
    """What is learned from the examples when the arrays are built."""

    ngrams: Array  # The target language model.
    word_order: Array
    head_order: Array
    word_choice: Array
    tree_choice: Array
    functions: Array  # By target word.
    insertion: Array  # The weights of the model of inserted words,
    insertable: Array  # those words,
    insertion_examples: Array  # and a few occurrences of each before each class.
    origin_preferences: Array
    dictionary_pairs: Array
    consensus: Array


class Markers(NamedTuple):
    """The markers of meanings in one language."""

    rows: Array
    starts: Array  # By key: the first row that starts with it, or with a later one. Markers have the lowest keys.


class Forms(NamedTuple):
    """The forms of the target words."""

    keys: Array  # By a word's key and a `Form`: the key of that form, UNKNOWN if no text has it, or NO_FORM.
    recipes: Array  # By `Derivation`.


class Forest(NamedTuple):
    """All that the kernels read. The first three arrays have spare capacity at their ends, for the overlay."""

    words: Array
    keys: Array  # Of the words again. They are what is read most, and far more of them fit in a cache on their own.
    examples: Array
    indexes: tuple[Array, Array, Array]
    snodes: Array  # The index of the SNODEs of several words.
    frequent: Array  # For each frequent stretch, where its fragments lie in
    fragments: Array  # those that were extracted beforehand.
    lexicon: Array
    all_live: bool  # Whether no example has been removed since the arrays were built.
    likeness: Array  # Large origins, each with the chance that the corrections share its preferences.
    source_markers: Markers
    target_markers: Markers
    forms: Forms
    element_scores: Array  # What the corrections have taught about translation elements.
    first_trusted: int  # The corrections from this one on are an upper layer's, and are followed in any kind of text.


@subkernel
def is_preferred(example: Record) -> bool:
    """Whether it is a correction, or of an upper layer, and so counts for more than the other examples."""
    return bool((example.kind == CORRECTION) | (example.number >= ABOVE_BASE))


@subkernel
def lexical(word: Record) -> float:
    """The log-probability of a word given those that it is linked to, or of its being unlinked."""
    return float(word.surprisal * (-1 / NAT))


def with_capacity(array: Array) -> Array:
    """A copy with zeros at its end, which the overlay can fill without moving the rest."""
    larger = np.zeros((len(array) + len(array) // 10 + 1, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger
