"""Word alignment of many pairs at once, by a model that is trained on their stems."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from sstc.annotation.bitext import Bitext, bitext_of
from sstc.annotation.sampler import link_votes
from sstc.annotation.single import COGNATE
from sstc.annotation.symmetrisation import symmetrised
from sstc.kernel import Array
from sstc.languages.stems import stem
from sstc.progress import Progress
from sstc.text.corpus import BOUNDARY, Corpus, Vocabulary

_FEW = 10_000  # Fewer pairs than this get shorter stems.
_RARE = 5  # A source word seen up to so often is told of the target words that look like it.
_AT_ONCE = 10_000  # So many rare words are compared with their targets at a time.


def align_in_bulk(
    corpus: Corpus, background: Corpus, vocabulary: Vocabulary, languages: tuple[str, str], progress: Progress
) -> tuple[Array, Array]:
    """The positions of the linked source and target words of `corpus`. A pair that is too long has none."""
    keys = np.append(corpus.tokens["key"], background.tokens["key"])
    starts = np.append(corpus.starts[:-1], corpus.starts[-1] + background.starts)
    in_source = np.append(corpus.in_source(), background.in_source())
    length = 5 if corpus.size + background.size < _FEW else None
    sources, targets = (_stems(vocabulary, language, length) for language in languages)
    bitext = bitext_of(np.where(in_source, 2 * sources[keys], 2 * targets[keys] + 1), starts)
    is_rare = np.bincount(keys[in_source], minlength=len(vocabulary)) <= _RARE
    is_rare[BOUNDARY] = False
    cognates = _cognates(bitext, np.flatnonzero(in_source & is_rare[keys]), keys, vocabulary)
    return symmetrised(bitext, link_votes(bitext, cognates, progress), corpus.size)


def _stems(vocabulary: Vocabulary, language: str, length: int | None) -> Array:
    """A number for the stem of each key."""
    stems = Vocabulary()
    return np.array([stems.add(stem(string, language)[:length]) for string in vocabulary.strings], np.int32)


def _cognates(bitext: Bitext, sources: Array, keys: Array, vocabulary: Vocabulary) -> Array:
    """The cells in which the source words at some positions meet a word that looks like them."""
    spellings = np.array(vocabulary.strings, object)
    least = np.array([COGNATE if len(string) > 3 else 1 for string in vocabulary.strings], np.float32)
    found = []
    for some in np.array_split(sources, 1 + len(sources) // _AT_ONCE):
        cells = bitext.rows_of(some)
        own, other = (keys[positions] for positions in bitext.words_of(cells))
        likeness = process.cpdist(spellings[own], spellings[other], scorer=Indel.normalized_similarity)
        found.append(cells[likeness.ravel() >= least[own]])
    return np.concatenate(found)
