"""The forms of the target words, as arrays, and which form the translation of a source word should have."""

import numpy as np

from sstc.forest.arrays import NONE
from sstc.forest.functions import ACTIVE, NOMINAL, PASSIVE, PERSONS, has_object, has_subject, is_command
from sstc.forest.trees import ROOT
from sstc.kernel import Array, record, subkernel
from sstc.languages.english.derivations import Derivation
from sstc.languages.forms import Form, inflector_of, recipes_of
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.corpus import UNKNOWN, Vocabulary
from sstc.text.tags import Tag

NO_FORM = 0

_DET = PARTS_OF_SPEECH.index("DET")

# The keys of the words that go `before` and `after` the translation of a derived word's base, or 0; and its forms.
RECIPE = record(before="i4", after="i4", form="u1", instead="u1")


def recipes_for(language: str, vocabulary: Vocabulary) -> Array:
    """It adds their words to the vocabulary."""
    recipes = np.zeros(len(Derivation), RECIPE)
    for derivation, (before, form, after, instead) in recipes_of(language).items():
        recipes[derivation] = vocabulary.add(before), vocabulary.add(after), form, instead
    return recipes


def forms_among(keys: Array, first: int, vocabulary: Vocabulary, language: str) -> Array:
    """The rows of `Forms.keys` from the key `first` on. Only these keys, which are of target words, have forms."""
    rows, forms_of = np.zeros((len(vocabulary) - first, len(Form)), np.int32), inflector_of(language)
    numbers = vocabulary.numbers
    for key in np.unique(keys[keys >= first]).tolist():
        if forms := forms_of(vocabulary.strings[key]):
            rows[key - first] = [
                next(filter(None, map(numbers.get, own)), UNKNOWN if own[0] else NO_FORM) for own in forms
            ]
    return rows


@subkernel
def has_clitic(forms: Array, key: int) -> bool:
    """Whether a target word is a clitic or ends in one, given `Forms.keys`."""
    return bool(forms[key, Form.CLITIC.value] != NO_FORM)


@subkernel
def form_for(tree: Array, word: int) -> int:
    """The one that a source word's place in its tree calls for.

    A verb whose object is the noun that it depends on is bare in "the file you saved", and passive in "a file to save".
    """
    node = tree[word]
    if node.function >= PASSIVE and node.first != NONE and tree[node.first].pos == _DET:  # No verb has a determiner.
        return Form.AS_IT_IS.value
    if node.function == PASSIVE:
        return Form.PASSIVE.value
    if node.function >= ACTIVE and ROOT < node.head < word and tree[node.head].function == NOMINAL:
        if tree[node.start].tag == Tag.TO and not has_object(node):
            return Form.PASSIVE.value
        if has_subject(node) and tree[word - 1].lemma in PERSONS:
            return Form.COMMAND.value
    if is_command(node):
        return Form.COMMAND.value
    if has_object(node):
        return Form.ACTIVE.value
    return Form.PROCESS.value if node.function == NOMINAL and node.tag == Tag.ING else Form.AS_IT_IS.value
