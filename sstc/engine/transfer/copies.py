"""Rules for the glossary's terms, and a copy of each other word, which leaves no input without a translation."""

from sstc.engine.analysis.matching import times_seen
from sstc.engine.analysis.sentence import NO_TERM, Sentence
from sstc.engine.transfer.grammar import COPY, MAX_REACH, Grammar, bits, draft, keep
from sstc.engine.transfer.scoring import append_word
from sstc.forest.arrays import Forest
from sstc.kernel import Array, subkernel
from sstc.text.case import Case
from sstc.text.corpus import NAME, UNKNOWN
from sstc.text.tags import Tag
from sstc.text.tokens import Sort


@subkernel
def add_copies(forest: Forest, ngrams: Array, sentence: Sentence, grammar: Grammar, first: int) -> None:
    """The sentence's rules from `first` on start with its contiguous fragments, from left to right."""
    last = grammar.cursor[0].used
    for start in range(sentence.length):
        has_target = False
        while first < last and grammar.rules[first].start == start:
            has_target |= grammar.rules[first].allowed and grammar.rules[first].end == start + 1
            first += 1
        if sentence.places[start].term == NO_TERM:
            _add_copy(ngrams, sentence, grammar, start, has_target)
        elif sentence.places[start].term_end > start:
            _add_term(forest, ngrams, sentence, grammar, start)


@subkernel
def _add_copy(ngrams: Array, sentence: Sentence, grammar: Grammar, word: int, has_target: bool) -> None:
    number, token = draft(grammar, word, word + 1, COPY), sentence.tokens[word]
    features = grammar.features[number]
    features.fragments = 1
    if not (word and token.tag == Tag.GENITIVE and not has_target):  # A possessive ending means nothing on its own.
        grammar.rules[number].high = 1
        append_word(
            ngrams, sentence.bigrams, grammar.parts[number, 0], features, NAME if token.key == UNKNOWN else token.key
        )
    if token.sort <= Sort.CHARACTER and (has_target or times_seen(sentence.matches, word, 1)):
        features.copied, features.copied_capital = 1, token.case != Case.LOWER
    keep(grammar)


@subkernel
def _add_term(forest: Forest, ngrams: Array, sentence: Sentence, grammar: Grammar, start: int) -> None:
    place = sentence.places[start]
    number, term = draft(grammar, start, place.term_end, place.term), forest.examples[place.term]
    rule, features = grammar.rules[number], grammar.features[number]
    rule.matched = bits(0, min(place.term_end - start, term.target - 1 - term.source, MAX_REACH))
    rule.high, features.fragments = term.end - term.target, 1
    for word in forest.words[term.target : term.end]:
        append_word(ngrams, sentence.bigrams, grammar.parts[number, 0], features, word.key)
    keep(grammar)
