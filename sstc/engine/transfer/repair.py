"""Rules that repair a close example: they keep what it shares with the input, with a slot where the two differ.

input     John  picks  the  oil level   up
example   John  picks  the  heavy box   up      John  mengangkat  kotak berat  itu
rule            picks  the  [slot]      up            mengangkat  [slot]       itu
"""

from sstc.engine.analysis.constraints import is_balanced
from sstc.engine.analysis.sentence import NO_TERM, Sentence
from sstc.engine.transfer.grammar import MAX_RUN, Grammar
from sstc.engine.transfer.slots import Slotting, add_slotted
from sstc.forest.arrays import NONE, Forest
from sstc.forest.fragments import sides_of, target_of
from sstc.kernel import Array, Record, subkernel
from sstc.text.sentences import MAX_WORDS

REPAIRED = 4  # So many of the neighbours.

_LEAST_SIMILARITY = 0.2
_GROWTH = 3  # The most shared words that a slot may take in, so as not to split a link.


@subkernel
def add_repairs(forest: Forest, sentence: Sentence, phrases: Array, grammar: Grammar, work: Slotting) -> None:
    work.codes[:] = 0
    for neighbour in sentence.neighbours[:REPAIRED]:
        if neighbour.similarity < _LEAST_SIMILARITY:
            break
        source, target = sides_of(forest.words, forest.examples[neighbour.example])
        if len(source) <= MAX_WORDS:
            _compare(sentence.tokens[:-1], sentence.places, source[:-1], work.common)
            gaps = work.gaps[: _find_gaps(sentence.length, len(source) - 1, work.common, work.gaps)]
            for gap in gaps:
                _open_slot(gap, source, target, sentence.places, phrases)
            add_slotted(forest, sentence, phrases, grammar, work.codes, gaps, neighbour.example, neighbour.similarity)


@subkernel
def _compare(tokens: Array, places: Array, source: Array, common: Array) -> None:
    """`common[i, j]` becomes the weight that the input from word i shares, in order, with the source from word j."""
    for word in range(len(tokens), -1, -1):
        for other in range(len(source), -1, -1):
            if word == len(tokens) or other == len(source):
                common[word, other] = 0
            elif tokens[word].key == source[other].key and places[word].term == NO_TERM:
                common[word, other] = common[word + 1, other + 1] + places[word].weight
            else:
                common[word, other] = max(common[word + 1, other], common[word, other + 1])


@subkernel
def _find_gaps(words: int, source_words: int, common: Array, gaps: Array) -> int:
    """Returns how many places there are where the two differ."""
    count = word = other = shared = 0
    while word < words or other < source_words:
        skip_word = word < words and common[word, other] == common[word + 1, other]
        skip_other = not skip_word and other < source_words and common[word, other] == common[word, other + 1]
        if not (skip_word or skip_other):
            word, other, shared = word + 1, other + 1, shared + 1
            gaps[max(count - 1, 0)].after = shared
            continue
        if shared or not count:
            gap = gaps[count]
            gap.start, gap.source, gap.before, gap.after = word, other, shared, 0
            count, shared = count + 1, 0
        word, other = word + skip_word, other + skip_other
        gaps[count - 1].end, gaps[count - 1].source_end = word, other
    return count


@subkernel
def _open_slot(gap: Record, source: Array, target: Array, places: Array, phrases: Array) -> None:
    """Widen a gap by as few shared words as give it words on all sides, and a target of its own."""
    gap.low = NONE
    for growth in range(_GROWTH + 1):
        for left in range(max(growth - gap.after, 0), min(growth, gap.before) + 1):
            start, end = gap.start - left, gap.end + growth - left
            low, high = target_of(source, target, gap.source - left, gap.source_end + growth - left)
            fits = 0 < end - start <= MAX_RUN or phrases[start, end]
            if low < high and fits and is_balanced(places, start, end):
                gap.start, gap.end, gap.low, gap.high = start, end, low, high
                gap.source, gap.source_end = gap.source - left, gap.source_end + growth - left
                gap.before, gap.after = gap.before - left, gap.after - growth + left
                return
