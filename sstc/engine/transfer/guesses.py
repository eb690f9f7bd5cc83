"""Rules that no example has as they are: a word's translation in another form, or that of the word it is derived from.

input        base     an example has   guess
(was) sent   sent     menghantar       dihantar
brightest    bright   terang           paling terang
candle       candles  lilin-lilin      lilin
"""

from sstc.engine.analysis.matching import times_seen
from sstc.engine.analysis.sentence import Sentence
from sstc.engine.transfer.grammar import Grammar, draft, keep, key_at
from sstc.engine.transfer.scoring import Scoring, append_word, preference_for
from sstc.forest.arrays import Forest, Models
from sstc.forest.forms import NO_FORM, form_for
from sstc.forest.fragments import sides_of
from sstc.forest.functions import NOMINAL
from sstc.kernel import Array, Record, subkernel
from sstc.languages.forms import Form
from sstc.text.corpus import UNKNOWN
from sstc.text.tags import Tag

_BASES = 4  # So many of a word's targets are guessed from.
_RARE = 50  # Occurrences. A word that has more has shown its forms, though perhaps not its passive.
_LARGE = 12  # The log of the size of a bank that has nearly every form of its words.


@subkernel
def add_guesses(
    forest: Forest, models: Models, sentence: Sentence, grammar: Grammar, first: int, work: Scoring
) -> None:
    """From the sentence's rules, which start at `first` and have been scored. That of a base alone is not allowed."""
    last, word, bases = grammar.cursor[0].used, -1, 0
    for number in range(first, last):
        base, features = grammar.rules[number], grammar.features[number]
        if base.allowed and base.end == base.start + 1 and base.low < base.high:
            word, bases = base.start, bases * (base.start == word)
            own = forest.keys[forest.examples[base.example].target + base.low]
            derivation, form = _change_for(forest, sentence, base, own, features.derived)
            recipe, made = forest.forms.recipes[derivation], forest.forms.keys[own, form] if form else NO_FORM
            key = own if made == NO_FORM and not recipe.form else made
            is_wrong = key != own and _is_wrong(forest.forms.keys[own], own, form)
            if key != NO_FORM and bases < _BASES and (is_wrong or _needs_guess(sentence, word, features, form)):
                bases += 1
                if features.derived or (key != own and not _is_offered(forest, grammar, first, last, base, key)):
                    guess = _copy_of(grammar, number, recipe, key if key != own else 0, form)
                    _score(forest, models, sentence, grammar, guess, work)
                    keep(grammar)
            base.allowed &= not is_wrong
        base.allowed &= not features.derived


@subkernel
def _is_wrong(forms: Array, key: int, wanted: int) -> bool:
    """Whether a word with these forms would say something else: a plural for a singular, or a passive for an active."""
    return bool(wanted == Form.SINGULAR or (wanted == Form.ACTIVE and forms[Form.PASSIVE.value] == key))


@subkernel
def _needs_guess(sentence: Sentence, word: int, features: Record, form: int) -> bool:
    """Given the features of one of its rules. A word's own examples have shown its forms, if they are many."""
    is_borrowed = features.derived + features.other_forms + features.entry + features.misread_verbs > 0
    return bool(is_borrowed or form == Form.PASSIVE or times_seen(sentence.matches, word, 1) <= _RARE)


@subkernel
def _change_for(forest: Forest, sentence: Sentence, base: Record, key: int, derived: float) -> tuple[int, int]:
    """The derivation whose recipe to follow for a word's rule, and the form that its target's first key takes."""
    word = base.start
    derivation = sentence.notes[word].derivation if derived else 0
    recipe = forest.forms.recipes[derivation]
    if recipe.instead and forest.forms.keys[key, recipe.instead] != NO_FORM:
        derivation, form = 0, recipe.instead
    else:
        in_example = forest.words[forest.examples[base.example].source + base.source]
        form = recipe.form or form_for(sentence.tree, word) or _number_for(sentence.tree[word], in_example)
    return int(derivation), int(form)


@subkernel
def _number_for(node: Record, in_example: Record) -> int:
    """A plural noun may be marked as one. Any other must not be, though its example's was."""
    if node.function != NOMINAL:
        return Form.AS_IT_IS.value
    if node.tag == Tag.PLURAL:
        return Form.PLURAL.value
    return Form.SINGULAR.value if in_example.tag == Tag.PLURAL else Form.AS_IT_IS.value


@subkernel
def _is_offered(forest: Forest, grammar: Grammar, first: int, last: int, base: Record, key: int) -> bool:
    """Whether an example already gives the word a target of that length which starts with this key."""
    for rule in grammar.rules[first:last]:
        alike = rule.start == base.start and rule.end == base.end and rule.high - rule.low == base.high - base.low
        if alike and forest.keys[forest.examples[rule.example].target + rule.low] == key:
            return True
    return False


@subkernel
def _copy_of(grammar: Grammar, base: int, recipe: Record, inflected: int, form: int) -> int:
    number = draft(grammar, 0, 0, 0)
    grammar.rules[number], grammar.features[number] = grammar.rules[base], grammar.features[base]
    rule = grammar.rules[number]
    rule.before, rule.inflected, rule.after, rule.form = recipe.before, inflected, recipe.after, form
    rule.low, rule.high = rule.low - (recipe.before != 0), rule.high + (recipe.after != 0)
    return number


@subkernel
def _score(forest: Forest, models: Models, sentence: Sentence, grammar: Grammar, number: int, work: Scoring) -> None:
    """It keeps the counts of its base, and is scored afresh for its own words."""
    rule, features = grammar.rules[number], grammar.features[number]
    features.words = features.language_model = features.neighbour_bigrams = features.other_voice = 0
    target = sides_of(forest.words, forest.examples[rule.example])[1]
    for place in range(rule.low, rule.high):
        append_word(models.ngrams, sentence.bigrams, grammar.parts[number, 0], features, key_at(rule, target, place))
    features.function = 0
    if rule.inflected:
        features.inflected, features.other_target_classes, features.misread_verbs = 1, 0, 0
        features.unseen_form = forest.lexicon[UNKNOWN].weight / _LARGE * (rule.inflected == UNKNOWN)
        preference = preference_for(forest.lexicon, models, sentence, rule.start, rule.inflected, work)
        features.choice, features.tree_choice = preference.by_words, preference.by_tree
