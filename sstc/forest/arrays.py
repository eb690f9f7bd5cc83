"""The layout of the shared forest.

No fragment is stored. Each example lies once in `words`, with its trees and links. The word index sorts the places
of all source words by what follows them, so the occurrences of any stretch of words are one interval of it, and a
fragment is cut from an occurrence when a sentence calls for it.
"""

from typing import NamedTuple

from sstc.kernel import Array, record
from sstc.model import Kind
from sstc.text.corpus import TOKEN

MAX_SPAN = 12  # The most words that the index tells apart, and so the longest fragment without a slot.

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
# `twin` is the linked word with the same key, or -1. `lexical` is the log-probability of the word given those that it
# is linked to, or of its being unlinked. A literal without a twin has the `low` STRAY, so that no fragment can hold it.
WORD = record(
    **{name: TOKEN[name] for name in TOKEN.names or ()},
    pos="u1",
    low="i2",
    high="i2",
    head="i2",
    link="i2",
    twin="i2",
    start="i2",
    end="i2",
    pair_low="i2",
    pair_high="i2",
    lexical="f4",
)
FAR = 32_767
STRAY = -1

# Its source lies in `words` from `source`, and its target from `target` to `end`, each followed by a boundary.
# `weight` is the sum of its source words' weights, and `note` is where its texts start in `notes`.
# Its source tree is `given` unless the built-in annotator made it.
EXAMPLE = record(
    number="i8",
    note="i8",
    source="i4",
    target="i4",
    end="i4",
    weight="f4",
    seen="f4",
    origin="u2",
    kind="u1",
    live="?",
    given="?",
)
KINDS = tuple(Kind)
CORRECTION, TERM, ENTRY = (KINDS.index(kind) for kind in (Kind.CORRECTION, Kind.TERM, Kind.ENTRY))
ORIGINS = 1024  # Origins are told apart by a hash, modulo this.

# An entry of the word index.
OCCURRENCE = record(position="i4", example="i4")

# The word index has three indexes: folded examples; corrections and the overlay; dictionary entries.
FOLDED, RECENT, DICTIONARY = INDEXES = range(3)

# What is known of a key. `weight` is higher the rarer it is as a source word, and `linked` is how often it is linked
# as one. `form` is the key, or UNKNOWN if it is too rare to learn its order. `usual` is its spelling inside a target.
# `affixes` is a hash of how it starts and ends.
LEXEME = record(weight="f4", linked="f4", form="i4", usual="i4", affixes="i4")

# A source word as the models of order and choice see it. `place` is where its translation starts, or -1.
# A sentence has a padding word at each end.
CUE_WORD = record(form="i4", tag="i2", place="i2")

# One place in a hash table, which is free while `code` is 0.
BUCKET = record(code="i8", value="f4")


class Forest(NamedTuple):
    """All that the kernels read. The first two arrays have room to spare at their ends, for the overlay."""

    words: Array
    examples: Array
    indexes: tuple[Array, Array, Array]
    lexicon: Array
    ngrams: Array  # The target language model.
    order: Array  # The weights of the word-order model.
    choice: Array  # And of the word-choice model.
    habits: Array  # Of each origin.
    likeness: Array  # By origin: the chance that the corrections share its habits.
    element_scores: Array  # What the corrections have taught about translation elements.
