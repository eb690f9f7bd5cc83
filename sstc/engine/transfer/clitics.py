"""Rules for a pronoun that becomes the end of another word, as an example shows that it may.

input          an example has           rule
(to) open it   use it   menggunakannya  [open] nya
his new car    his name namanya         [new car] nya
"""

from sstc.engine.analysis.names import NO_NAME
from sstc.engine.analysis.sentence import NO_TERM, Sentence
from sstc.engine.transfer.grammar import Grammar, add_slot, draft, keep
from sstc.forest.arrays import FAR, NONE, OF_SENTENCES, Forest
from sstc.forest.forms import NO_FORM
from sstc.forest.fragments import sides_of
from sstc.forest.functions import is_object_pronoun, is_possessive
from sstc.forest.word_index import sampled, size_of
from sstc.kernel import Array, Record, subkernel
from sstc.languages.forms import Form
from sstc.text.corpus import UNKNOWN
from sstc.text.tokens import Sort

_SAMPLE = 64  # Occurrences of the pronoun.
_LEAST_SHARE = 0.08  # Of those that are linked. A pronoun that is seldom linked to a clitic is so by mistake.
_LONGEST_HOST = 3  # Words.


@subkernel
def add_clitics(forest: Forest, sentence: Sentence, grammar: Grammar) -> None:
    tree = sentence.tree
    for word in range(sentence.length):
        follows = is_object_pronoun(tree, word)
        start, end = (word - 1, word) if follows else (word + 1, tree[word].head + 1)
        if (follows or is_possessive(tree, word)) and _may_host(sentence, min(start, word), max(end, word + 1)):
            _add_clitic(forest, sentence.matches[word, 1], grammar, word, start, end)


@subkernel
def _may_host(sentence: Sentence, start: int, end: int) -> bool:
    """Whether a pronoun and its host are a few plain words, none of which has to stay as it is."""
    plain = end - start <= _LONGEST_HOST + 1
    for word in range(start, end):
        token, place = sentence.tokens[word], sentence.places[word]
        plain &= token.sort == Sort.WORD and token.key != UNKNOWN and place.name == NO_NAME and place.term == NO_TERM
    return bool(plain)


@subkernel
def _add_clitic(forest: Forest, matches: Array, grammar: Grammar, word: int, start: int, end: int) -> None:
    """Given where the word index has the pronoun, and the stretch whose translation is its host."""
    linked, found, number, position, place = 0, 0, NONE, NONE, NONE
    for index in range(OF_SENTENCES):
        taken = min(size_of(matches[index]), _SAMPLE)
        for draw in range(taken):
            occurrence = sampled(forest.indexes[index], matches[index], draw, taken)
            example = forest.examples[occurrence.example]
            linked += forest.words[occurrence.position].low != FAR
            own = _clitic_of(forest, example, occurrence.position - example.source)
            if own != NONE:
                found, number, position, place = found + 1, occurrence.example, occurrence.position, own
    if found > _LEAST_SHARE * linked:
        new, example = draft(grammar, min(start, word), max(end, word + 1), number), forest.examples[number]
        rule, features = grammar.rules[new], grammar.features[new]
        rule.source, rule.matched, rule.low, rule.high = position - example.source, 1, place, place + 1
        rule.inflected, rule.form = (
            forest.forms.keys[forest.keys[example.target + place], Form.CLITIC.value],
            Form.CLITIC,
        )
        add_slot(grammar, new, start, end, place, place)
        features.words = features.clitics = 1  # The language model knows it only as part of a word, and skips it.
        keep(grammar)


@subkernel
def _clitic_of(forest: Forest, example: Record, word: int) -> int:
    """The place of a target word that is linked to a source word and ends in a clitic, or NONE."""
    source, target = sides_of(forest.words, example)
    for place in range(source[word].low, source[word].high if example.live and source[word].low != FAR else 0):
        if forest.forms.keys[target[place].key, Form.CLITIC.value] != NO_FORM:
            return place
    return NONE
