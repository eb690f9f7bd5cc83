"""The lexicon: a `LEXEME` for each key of the vocabulary."""

import numpy as np

from sstc.annotation.counts import ANYTHING, NOTHING, LinkCounts
from sstc.forest.arrays import LEXEME
from sstc.forest.encoding import EncodedRows
from sstc.forest.table import hashes_of
from sstc.kernel import Array
from sstc.languages.lemmas import affixes_of, class_of, lemma_of
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.case import Case
from sstc.text.corpus import BOUNDARY, UNKNOWN, Vocabulary

_COMMON = 3  # A source word seen this often has features of its own.


def lexicon_of(encoded: EncodedRows, counts: LinkCounts, vocabulary: Vocabulary, languages: tuple[str, str]) -> Array:
    keys = np.arange(len(vocabulary))
    seen = counts.folded(keys, ANYTHING)
    lexicon = np.zeros(len(keys), LEXEME)
    lexicon["weight"] = np.log(2 + encoded.is_sentence().sum() / (seen + 1))
    lexicon["linked"] = 1 - counts.folded(keys, NOTHING) / (seen + 1)
    lexicon["form"] = np.where((seen >= _COMMON) | (keys == BOUNDARY), keys, UNKNOWN)
    lexicon["in_targets"] = counts.folded(ANYTHING, keys)
    lexicon["lemma"] = hashes_of(lemma_of(string, "", languages[0]) for string in vocabulary.strings)
    lexicon["root"] = hashes_of(lemma_of(string, "", languages[1]) for string in vocabulary.strings)
    lexicon["pos"] = [PARTS_OF_SPEECH.index(class_of(string, languages[1])) for string in vocabulary.strings]
    lexicon["affixes"] = hashes_of(affixes_of(string, languages[1]) for string in vocabulary.strings)

    words, sentences = encoded.words, encoded.corpus.sentence_numbers()
    in_title = np.isin(sentences, sentences[words["initial"] & (words["case"] != Case.LOWER)])
    inner = words[["key", "spelling"]][encoded.in_running_target() & ~in_title & ~words["initial"]]
    codes, votes = np.unique(inner["key"].astype(np.int64) << 32 | inner["spelling"], return_counts=True)
    ranked = codes[np.argsort(-votes, kind="stable")]
    spelt, winners = np.unique(ranked >> 32, return_index=True)
    lexicon["usual"][spelt] = ranked[winners] & 0xFFFFFFFF
    return lexicon


def locate(lexicon: Array, first_keys: Array) -> None:
    """Fill in what depends on the folded index, given the key that each of its entries starts with."""
    bounds = first_keys.searchsorted(np.arange(len(lexicon) + 1))
    lexicon["low"], lexicon["high"], lexicon["next_form"] = bounds[:-1], bounds[1:], np.arange(len(lexicon))
    keys = np.unique(first_keys)
    keys = keys[lexicon["lemma"][keys].argsort(kind="stable")]
    lemmas = lexicon["lemma"][keys]
    following = np.arange(1, len(keys) + 1)
    is_last = following == lemmas.searchsorted(lemmas, "right")
    lexicon["next_form"][keys] = keys[np.where(is_last, lemmas.searchsorted(lemmas), following)]
