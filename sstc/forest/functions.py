"""What a source word does in its tree, and the model of which of those functions each target word serves.

`dibuka` translates passive verbs and `pembukaan` nouns, whatever their source word. A target word that no sentence has
goes by the others with its affixes, so the model also chooses among a dictionary's words.
"""

import numpy as np

from sstc.forest.arrays import NONE
from sstc.forest.table import hashes_of
from sstc.forest.trees import ROOT
from sstc.kernel import Array, Record, kernel, subkernel
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.tags import Tag

# An auxiliary is INVERTED if it comes before its subject, as in a question.
# An ACTIVE verb has 1 more if it has a subject, and 2 more if it has an object.
OTHER, NOMINAL, MODIFIER, INVERTED, PASSIVE, ACTIVE = range(6)
FUNCTIONS = ACTIVE + 4

_NOUN, _VERB, _ADJ, _ADP, _PRON = map(PARTS_OF_SPEECH.index, ("NOUN", "VERB", "ADJ", "ADP", "PRON"))
_NOUNS = sum(1 << PARTS_OF_SPEECH.index(pos) for pos in ("NOUN", "PROPN"))
_ARGUMENTS = _NOUNS | sum(1 << PARTS_OF_SPEECH.index(pos) for pos in ("PRON", "X", "NUM"))
_CONTENT = _NOUNS | 1 << _VERB | 1 << _ADJ
PERSONS = tuple(hashes_of(["i", "you", "we", "he", "she", "they"]))  # Lemmas.
_YOU = PERSONS[1]
_PRIOR = 3  # A word's affixes count as so many of its own links.


@kernel
def find_functions(nodes: Array, starts: Array) -> None:
    """In the trees that lie from each of `starts` up to the next."""
    for number in range(len(starts) - 1):
        tree = nodes[starts[number] : starts[number + 1]]
        for word in range(len(tree)):
            pos = tree[word].pos
            function = NOMINAL if _NOUNS >> pos & 1 else MODIFIER if pos == _ADJ else OTHER
            function = _function_of_verb(tree, word) if pos == _VERB else function
            tree[word].function = INVERTED if _is_inverted(tree, word) else function


@subkernel
def has_subject(node: Record) -> bool:
    return bool(node.function >= ACTIVE and (node.function - ACTIVE) & 1)


@subkernel
def has_object(node: Record) -> bool:
    return bool(node.function >= ACTIVE + 2)


@subkernel
def is_command(node: Record) -> bool:
    return bool(node.function >= ACTIVE and node.head == ROOT and not has_subject(node) and node.tag != Tag.ING)


@subkernel
def is_sure_verb(tree: Array, word: int) -> bool:
    """Whether the words beside a verb rule out another class, as in "book a table" and "he drives"."""
    node, before, after = tree[word], tree[word - 1], tree[word + 1]
    before_object = has_object(node) and (after.tag == Tag.DET or after.tag == Tag.PRON)
    return bool(node.function >= ACTIVE and node.tag >= Tag.NOUN and (before_object or before.lemma in PERSONS))


@subkernel
def is_no_verb(in_example: int, target: int) -> bool:
    """Given the class of an example's source word, and any that the form of its translation shows."""
    return bool(in_example != _VERB and target != _VERB)


@subkernel
def broad_class(pos: int) -> int:
    """1 for a verb, 2 for an adjective, and 0 for any other word."""
    return int((pos == _VERB) + 2 * (pos == _ADJ))


@subkernel
def is_other_class(source: int, target: int) -> bool:
    """Whether a verb has a noun for its translation, or a noun has a verb or an adjective."""
    return bool(target == _NOUN if source == _VERB else source == _NOUN and target in (_VERB, _ADJ))


@subkernel
def is_oblique_pronoun(tree: Array, word: int) -> bool:
    node = tree[word]
    return bool(node.pos == _PRON and node.first != NONE and tree[node.first].pos == _ADP)


@subkernel
def is_possessive(tree: Array, word: int) -> bool:
    node = tree[word]
    return bool(node.pos == _PRON and node.head > word and tree[node.head].function == NOMINAL and node.tag == Tag.DET)


@subkernel
def is_object_pronoun(tree: Array, word: int) -> bool:
    """Whether it stands right after its verb. That of a command goes without saying."""
    node, verb = tree[word], tree[tree[word].head]
    return bool(node.pos == _PRON and word and node.head == word - 1 and has_object(verb) and not is_command(verb))


@subkernel
def is_content(tree: Array, word: int) -> bool:
    """Whether a word says something of its own: a full verb, a noun, an adjective, or some pronouns."""
    node = tree[word]
    if node.pos != _PRON:
        return bool(_CONTENT >> node.pos & 1 and node.tag != Tag.BE)
    is_person = node.lemma in PERSONS and node.lemma != _YOU
    return is_person or is_oblique_pronoun(tree, word) or is_possessive(tree, word) or is_object_pronoun(tree, word)


@subkernel
def _is_inverted(tree: Array, word: int) -> bool:
    node = tree[word]
    if node.tag != Tag.BE and node.tag != Tag.AUX:
        return False
    if node.head < word:
        return bool(node.head == ROOT and node.tag == Tag.BE and node.start == word and tree[word + 1].tag == Tag.PRON)
    subject = node.next
    return bool(tree[node.head].start == word < subject < node.head and _ARGUMENTS >> tree[subject].pos & 1)


@subkernel
def _function_of_verb(tree: Array, verb: int) -> int:
    subject = object_ = has_be = has_other_auxiliary = False
    dependent = tree[verb].first
    while dependent != NONE:
        below = tree[dependent]
        is_argument = _ARGUMENTS >> below.pos & 1 and tree[below.start].pos != _ADP
        subject = subject or (is_argument and dependent < verb)
        object_ = object_ or (is_argument and dependent > verb)
        has_be, has_other_auxiliary = has_be or below.tag == Tag.BE, has_other_auxiliary or below.tag == Tag.AUX
        dependent = below.next
    is_bare = not (subject or object_ or has_other_auxiliary)
    is_participle = tree[verb].tag != Tag.ING if has_be else tree[verb].tag == Tag.ED and is_bare
    return PASSIVE if is_participle else ACTIVE + bool(subject) + 2 * bool(object_)


def estimate(functions: Array, targets: Array, affixes: Array) -> Array:
    """The log-probability of each function by target key, given those of the links, and the `affixes` of each key."""
    kinds = np.unique(affixes, return_inverse=True)[1]
    by_key, by_kind = _counts(targets, functions, len(affixes)), _counts(kinds[targets], functions, kinds.max() + 1)
    overall = (by_kind.sum(0) + 1) / (by_kind.sum() + FUNCTIONS)
    return np.log(_smoothed(by_key, _smoothed(by_kind, overall)[kinds])).astype(np.float32)


def _counts(rows: Array, functions: Array, size: int) -> Array:
    return np.bincount(rows * FUNCTIONS + functions, minlength=size * FUNCTIONS).reshape(size, FUNCTIONS)


def _smoothed(counts: Array, prior: Array) -> Array:
    return np.asarray((counts + _PRIOR * prior) / (counts.sum(1, keepdims=True) + _PRIOR))
