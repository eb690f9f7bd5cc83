"""What analysis gives: the arrays of a batch of sentences, and those of one of them."""

from typing import NamedTuple

from sstc.kernel import Array, record, subkernel

NO_TERM = -1

# A place before a word of the input. `term` is the glossary's example for the words from here to `term_end`.
# `weight` and `linked` are those of the word's `LEXEME`, and the place after the last word has the sum of the weights.
# `depth` is how many brackets, quotes and tags are open. It is `bound` if nothing may come between the two words.
# The word is `needed` if it is alone in its brackets or tags, and so may not be dropped.
# It `says` and `may_say` some meanings, or `continues` a marker or a name that starts before it. It may be in a `name`.
# It is `marked` if it has a capital in running text.
# `neighbours` has a bit for each of the similar examples that has the word.
# `latest` is the last correction that had the word, and `freshness` falls from 1 as more come.
# `trust` is how far the corrections are followed for the word. The boundary has that of the sentence as a whole.
PLACE = record(
    says="i8",
    may_say="i8",
    term="i4",
    term_end="i4",
    weight="f4",
    rarity="f4",
    linked="f4",
    depth="i4",
    bound="?",
    needed="?",
    continues="?",
    marked="?",
    name="u1",
    neighbours="u2",
    latest="i4",
    freshness="f4",
    trust="f4",
)

# What a word shows out of context. A rare one may fall back on the key `base`, from which it comes by a `derivation`.
# It may be the `sign` of a name, and belongs to a `side` of the bank.
NOTE = record(base="i4", derivation="u1", sign="u1", side="u1")

NEIGHBOUR = record(example="i4", similarity="f4")  # Past the last, `example` is -1.


class Analysis(NamedTuple):
    """A batch. The arrays by word have each sentence from one of `starts` on, with a boundary after it."""

    starts: Array
    tokens: Array  # By word, as are the next four.
    notes: Array
    places: Array
    nodes: Array  # The source trees.
    matches: Array  # `matches[word, length, index]` is where that part of the word index has so many words from there.
    cases: Array  # By sentence, as are the rest: its letter case as a whole.
    foreign: Array  # Whether it is in another language.
    neighbours: Array  # The most similar examples, from the closest on.
    origins: Array  # Those that have the largest shares of the neighbours.
    bigrams: Array  # The neighbours' pairs of target words, with the similarity of the closest that has each.
    key_places: Array  # By the hash of a key: the last word that has it.


class Sentence(NamedTuple):
    """One sentence's part of an `Analysis`. Its arrays by word end with the boundary."""

    length: int
    tokens: Array
    notes: Array
    places: Array
    tree: Array
    matches: Array
    neighbours: Array
    origins: Array
    bigrams: Array
    key_places: Array


@subkernel
def sentence_at(analysis: Analysis, number: int) -> Sentence:
    start, end = analysis.starts[number], analysis.starts[number + 1]
    return Sentence(
        end - start - 1,
        analysis.tokens[start:end],
        analysis.notes[start:end],
        analysis.places[start:end],
        analysis.nodes[start:end],
        analysis.matches[start:end],
        analysis.neighbours[number],
        analysis.origins[number],
        analysis.bigrams[number],
        analysis.key_places[number],
    )
