"""Rules of order, which have slots and no source words: two stretches change places, or get a word between them.

Any two short stretches may change places. The tree will often be wrong, so crossing it is a cost and not a ban, as in
Cherry, "Cohesive Phrase-Based Decoding for Statistical Machine Translation". Long ones must be phrases of the tree.

    [oil] [level]                       [level] [oil]
    [the tools] [listed in the table]   [the tools] yang [listed in the table]
    [a unique] [key]                    [key] yang [a unique]
"""

from sstc.engine.analysis.constraints import is_balanced
from sstc.engine.analysis.sentence import Sentence
from sstc.engine.transfer.grammar import JOIN, MAX_RUN, Grammar, add_slot, draft, keep
from sstc.engine.transfer.odds import BANNED, BY_HEAD, BY_PHRASE, BY_WORDS, DISTANT, Odds, between
from sstc.engine.transfer.scoring import append_word
from sstc.forest import insertion
from sstc.forest.arrays import NONE, Forest, Models, lexical
from sstc.forest.trees import highest_from
from sstc.kernel import Array, subkernel
from sstc.text.tags import Tag
from sstc.text.tokens import Sort

_LEAST_SWAP_ODDS = -7.0  # What the models together think less of is not tried.
_LEAST_INSERTION_ODDS = -2.0
_ODDS_OF_DISTANT_WORDS = -3.0


@subkernel
def add_order_rules(forest: Forest, models: Models, sentence: Sentence, odds: Odds, grammar: Grammar) -> None:
    for start in range(sentence.length):
        for end in range(start + 2, sentence.length + 1):
            for middle in range(start + 1, end if end - start <= MAX_RUN or odds.phrases[start, end] else start):
                for swapped in range(2):
                    rank = _likeliest_insertion(sentence.tree, odds, start, middle, end, swapped)
                    if _may_swap(sentence.places, odds, start, middle, end) if swapped else rank != NONE:
                        _add_rules(forest, models, sentence, odds, grammar, (start, middle, end), swapped, rank)


@subkernel
def _may_swap(places: Array, odds: Odds, start: int, middle: int, end: int) -> bool:
    log_odds = between(odds.sums, start, middle, end, BY_WORDS) + between(odds.sums, start, middle, end, BY_HEAD)
    if _crossings(odds.phrases, start, middle, end):
        if end - start > MAX_RUN:
            return False
        log_odds += _ODDS_OF_DISTANT_WORDS * between(odds.sums, start, middle, end, DISTANT)
    return log_odds > _LEAST_SWAP_ODDS and between(odds.sums, start, middle, end, BANNED) < 0.5


@subkernel
def _crossings(phrases: Array, start: int, middle: int, end: int) -> int:
    return 3 - int(phrases[start, middle]) - int(phrases[middle, end]) - int(phrases[start, end])


@subkernel
def _likeliest_insertion(tree: Array, odds: Odds, start: int, middle: int, end: int, swapped: int) -> int:
    """The rank of the word to put before the half that comes second, if that is a STREE whose head is in the other."""
    if not (odds.phrases[start, middle] and odds.phrases[middle, end]):
        return NONE
    first, last = (start, middle) if swapped else (middle, end)
    top = tree[highest_from(tree, first)]
    if not (top.start == first and top.end == last and start <= top.head < end):
        return NONE
    best = 0
    for rank in range(insertion.WORDS):
        best = rank if odds.insertions[first, rank] > odds.insertions[first, best] else best
    return best if odds.insertions[first, best] > _LEAST_INSERTION_ODDS else NONE


@subkernel
def _first_live(examples: Array, occurrences: Array) -> int:
    for number in range(len(occurrences)):
        if occurrences[number].example != NONE and examples[occurrences[number].example].live:
            return number
    return NONE


@subkernel
def _add_rules(
    forest: Forest,
    models: Models,
    sentence: Sentence,
    odds: Odds,
    grammar: Grammar,
    places: tuple[int, int, int],
    swapped: int,
    rank: int,
) -> None:
    """The swap itself, if it is one; and the rule with the inserted word, if an example has it in such a place."""
    start, middle, end = places
    if not (is_balanced(sentence.places, start, middle) and is_balanced(sentence.places, middle, end)):
        return
    first, second = ((middle, end), (start, middle)) if swapped else ((start, middle), (middle, end))
    occurrences = models.insertion_examples[rank, sentence.tree[highest_from(sentence.tree, second[0])].pos]
    live = _first_live(forest.examples, occurrences) if rank != NONE else NONE
    occurrence, inserts = occurrences[live], live != NONE
    for inserted in range(1 - swapped, 1 + inserts):
        number = draft(grammar, start, end, occurrence.example if inserted else JOIN)
        rule, features = grammar.rules[number], grammar.features[number]
        if inserted:
            rule.low = occurrence.position - forest.examples[occurrence.example].target
            rule.high, word = rule.low + 1, forest.words[occurrence.position]
            features.insertions, features.insertion_odds = 1, odds.insertions[second[0], rank]
            features.inserted = lexical(word)
            append_word(models.ngrams, sentence.bigrams, grammar.parts[number, 1], features, word.key)
        add_slot(grammar, number, first[0], first[1], rule.low, rule.low)
        add_slot(grammar, number, second[0], second[1], rule.high, rule.high)
        if swapped:
            features.swaps, features.swap_crossings = 1, _crossings(odds.phrases, start, middle, end)
            left, right = sentence.tokens[middle - 1], sentence.tokens[middle]
            features.compound_swaps = left.sort == Sort.WORD and not right.spaced and right.tag >= Tag.NOUN
            features.swap_order = between(odds.sums, start, middle, end, BY_WORDS)
            features.swap_head_order = between(odds.sums, start, middle, end, BY_HEAD)
            features.phrase_order = between(odds.sums, start, middle, end, BY_PHRASE)
            features.swap_distance = between(odds.sums, start, middle, end, DISTANT) * (features.swap_crossings > 0)
        keep(grammar)
