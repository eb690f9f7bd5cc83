"""Rules for a pronoun that becomes the end of another word, as an example shows that it may.

input          an example has           rule
(to) open it   use it   menggunakannya  [open] nya
his car        his name namanya         [car] nya
"""

from sstc.engine.analysis.names import NO_NAME
from sstc.engine.analysis.sentence import NO_TERM, Sentence
from sstc.engine.transfer.grammar import Grammar, add_slot, draft, example_word, keep
from sstc.forest.arrays import FAR, NONE, OF_SENTENCES, Forest
from sstc.forest.forms import has_clitic
from sstc.forest.fragments import sides_of
from sstc.forest.functions import is_object_pronoun, is_possessive
from sstc.forest.word_index import sampled, size_of
from sstc.kernel import Array, Record, subkernel
from sstc.languages.forms import Form
from sstc.text.corpus import UNKNOWN
from sstc.text.tokens import Sort

_SAMPLE = 64  # Occurrences of the pronoun.
_LEAST_SHARE = 0.08  # Of those that are linked. A pronoun that is seldom linked to a clitic is so by mistake.


@subkernel
def add_clitics(forest: Forest, sentence: Sentence, grammar: Grammar, first: int) -> None:
    """The sentence's rules start at `first`."""
    tree = sentence.tree
    for word in range(sentence.length):
        host = tree[word].head
        is_pronoun = is_object_pronoun(tree, word) or (is_possessive(tree, word) and host == word + 1)
        if is_pronoun and _is_plain(sentence, host) and sentence.places[word].term == NO_TERM:
            number, position = _example_of(forest, sentence.matches[word, 1])
            if number != NONE:
                _keep_hosts(forest, grammar.rules[first : grammar.cursor[0].used], host)
                _add_clitic(forest, grammar, word, host, number, position - forest.examples[number].source)


@subkernel
def _is_plain(sentence: Sentence, word: int) -> bool:
    """Whether it is a word that need not stay as it is."""
    token, place = sentence.tokens[word], sentence.places[word]
    return bool(token.sort == Sort.WORD and token.key != UNKNOWN and place.name == NO_NAME and place.term == NO_TERM)


@subkernel
def _example_of(forest: Forest, matches: Array) -> tuple[int, int]:
    """An example in which a pronoun is a clitic, and its position, given where the word index has it; or NONE."""
    linked, found, number, position = 0, 0, NONE, NONE
    for index in range(OF_SENTENCES):
        taken = min(size_of(matches[index]), _SAMPLE)
        for draw in range(taken):
            occurrence = sampled(forest.indexes[index], matches[index], draw, taken)
            example = forest.examples[occurrence.example]
            linked += forest.words[occurrence.position].low != FAR
            if _clitic_of(forest, example, occurrence.position - example.source) != NONE:
                found, number, position = found + 1, occurrence.example, occurrence.position
    return int(number if found > _LEAST_SHARE * linked else NONE), int(position)


@subkernel
def _keep_hosts(forest: Forest, rules: Array, host: int) -> None:
    """Of a word's own rules, only those stay that end in a word, and in no clitic."""
    for rule in rules:
        if rule.start == host and rule.end == host + 1 and rule.low < rule.high:
            last = forest.words[forest.examples[rule.example].target + example_word(rule, rule.high)]
            rule.allowed &= last.sort == Sort.WORD and not has_clitic(forest.forms.keys, last.key)


@subkernel
def _add_clitic(forest: Forest, grammar: Grammar, word: int, host: int, example: int, source: int) -> None:
    """The example has the pronoun as its word `source`."""
    number = draft(grammar, min(host, word), max(host, word) + 1, example)
    rule, features = grammar.rules[number], grammar.features[number]
    place = _clitic_of(forest, forest.examples[example], source)
    rule.source, rule.matched, rule.low, rule.high, rule.form = source, 1, place, place + 1, Form.CLITIC.value
    rule.inflected = forest.forms.keys[forest.keys[forest.examples[example].target + place], rule.form]
    add_slot(grammar, number, host, host + 1, place, place)
    features.words = features.clitics = 1  # The language model knows it only as part of a word, and skips it.
    keep(grammar)


@subkernel
def _clitic_of(forest: Forest, example: Record, word: int) -> int:
    """The place of a target word that is linked to a source word and ends in a clitic, or NONE."""
    source, target = sides_of(forest.words, example)
    for place in range(source[word].low, source[word].high if example.live and source[word].low != FAR else 0):
        if has_clitic(forest.forms.keys, target[place].key):
            return place
    return NONE
