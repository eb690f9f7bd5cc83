"""Rules for the glossary's terms, and a copy of each other word, which leaves no input without a translation."""

from sstc.engine.analysis.matching import times_seen
from sstc.engine.analysis.names import NO_NAME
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
    """The sentence's rules start at `first`."""
    rules = grammar.rules[first : grammar.cursor[0].used]
    for start in range(sentence.length):
        if sentence.places[start].term == NO_TERM:
            _add_copy(ngrams, sentence, grammar, start, _has_target(rules, start))
        elif sentence.places[start].term_end > start:
            _add_term(forest, ngrams, sentence, grammar, start)


@subkernel
def add_all_copies(ngrams: Array, sentence: Sentence, grammar: Grammar) -> None:
    for word in range(sentence.length):
        _add_copy(ngrams, sentence, grammar, word, True)


@subkernel
def _has_target(rules: Array, word: int) -> bool:
    found = False
    for rule in rules:
        found |= rule.start == word and rule.end == word + 1 and rule.allowed
    return found


@subkernel
def _add_copy(ngrams: Array, sentence: Sentence, grammar: Grammar, word: int, has_target: bool) -> None:
    number, token = draft(grammar, word, word + 1, COPY), sentence.tokens[word]
    features = grammar.features[number]
    features.fragments, is_name = 1, sentence.places[word].name != NO_NAME
    if not (word and token.tag == Tag.GENITIVE and not has_target):  # A possessive ending means nothing on its own.
        grammar.rules[number].high, key = 1, NAME if token.key == UNKNOWN or is_name else token.key
        append_word(ngrams, sentence.bigrams, grammar.parts[number, 0], features, key)
    if token.sort <= Sort.CHARACTER and not is_name and (has_target or times_seen(sentence.matches, word, 1)):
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
