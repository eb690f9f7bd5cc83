"""The matcher: where the word index has each stretch of a sentence."""

from sstc.engine.analysis.sentence import NO_TERM
from sstc.forest.arrays import FOLDED, MAX_SPAN, RECENT, Forest
from sstc.forest.word_index import narrow, size_of
from sstc.kernel import Array, subkernel


@subkernel
def match(forest: Forest, tokens: Array, places: Array, matches: Array) -> None:
    """Fill in the matches that are not empty. It stops at a term, which no fragment may cover."""
    for start in range(len(tokens) - 1):
        for part in range(len(forest.indexes)):
            index = forest.indexes[part]
            low, high = 0, len(index)
            for word in range(start, min(start + MAX_SPAN, len(tokens) - 1)):
                key = tokens[word].key
                if low == high or places[word].term != NO_TERM:
                    break
                if part == FOLDED and word == start and key < len(forest.lexicon):
                    low, high = forest.lexicon[key].low, forest.lexicon[key].high
                else:
                    low, high = narrow(forest.keys, index, low, high, word - start, key)
                found = matches[start, word - start + 1, part]
                found.low, found.high = low, high


@subkernel
def match_word(forest: Forest, key: int, matches: Array) -> None:
    """Fill in where each part of the word index has one word."""
    for part in range(len(forest.indexes)):
        index = forest.indexes[part]
        matches[part].low, matches[part].high = narrow(forest.keys, index, 0, len(index), 0, key)


@subkernel
def times_seen(matches: Array, start: int, length: int) -> int:
    """How often the sources of the examples and corrections have a stretch of the input."""
    return size_of(matches[start, length, FOLDED]) + size_of(matches[start, length, RECENT])
