"""What the dictionary says of a translation, whatever the forms of its two words.

An aligner links a rare word to whatever stands near it, and the examples may have a word only in a special sense. A
translation that the dictionary lists is likelier to be right, the more so the fewer other words it lists that for.
"""

import numpy as np

from sstc.forest.arrays import ENTRY
from sstc.forest.encoding import EncodedRows
from sstc.forest.table import add_to, extend, new_table, place_of
from sstc.kernel import Array, subkernel


def estimate(encoded: EncodedRows, lexicon: Array) -> Array:
    """A table with -1 for each lemma that has an entry of its own, and over 1 for it with each root that this has."""
    examples, keys = encoded.examples[encoded.corpus.sentence_numbers()[encoded.linked[0]] // 2], encoded.words["key"]
    of_one_word = (examples["kind"] == ENTRY) & (examples["target"] - examples["source"] == 2)
    sources, targets = (side[of_one_word] for side in encoded.linked)
    pairs = np.unique(np.stack([lexicon["lemma"][keys[sources]], lexicon["root"][keys[targets]]], 1), axis=0)
    lemmas = np.unique(pairs[:, :1], axis=0)
    _, roots, rivals = np.unique(pairs[:, 1], return_inverse=True, return_counts=True)
    table = new_table(len(lemmas) + len(pairs))
    add_to(table, lemmas, np.full(len(lemmas), -1.0))
    add_to(table, pairs, 1 + rivals[roots] ** -0.25)
    return table


@subkernel
def agreement(table: Array, lemma: int, root: int) -> float:
    """From 0 to 1 if the dictionary lists the translation, -1 if it lists only others, and 0 if it lacks the word."""
    code = extend(0, lemma)
    of_word = table[place_of(table, code)].value
    return float(of_word + table[place_of(table, extend(code, root))].value) if of_word else 0.0
