"""Folding a bank's rows into the arrays that are kept beside it. The same rows always give the same arrays."""

import zlib
from collections.abc import Sequence

import numpy as np

from sstc.annotation.counts import ANYTHING, NOTHING, LinkCounts
from sstc.forest import capitals, language_model, origins, word_choice, word_index, word_order
from sstc.forest.arrays import CORRECTION, CUE_WORD, ENTRY, FAR, LEXEME, STRAY
from sstc.forest.encoding import EncodedRows, encode_rows
from sstc.kernel import Array
from sstc.languages.stems import affixes_of
from sstc.progress import Progress
from sstc.store.rows import Row
from sstc.text.case import Case
from sstc.text.corpus import BOUNDARY, UNKNOWN, Vocabulary
from sstc.text.tokens import Sort

_COMMON = 3  # A source word seen this often has an order of its own.


def build_arrays(rows: Sequence[Row], english: bool, progress: Progress) -> dict[str, Array]:
    """The arrays, by name."""
    stage = "Building the forest"
    progress(stage, 0, 4)
    vocabulary = Vocabulary()
    encoded = encode_rows(rows, vocabulary, english)
    words, examples = encoded.words, encoded.examples
    if muted := not (english or capitals.are_kept(encoded)):
        capitals.mute(words, encoded.in_source())
    counts = LinkCounts.of(encoded.link_codes())
    sentences = encoded.corpus.sentence_numbers()
    in_target = encoded.is_sentence()[sentences // 2] & (sentences % 2 == 1)
    lexicon = _lexicon(encoded, counts, in_target, vocabulary)
    encoded.weigh(counts, lexicon, counted=True)
    progress(stage, 1, 4)
    ngrams = language_model.estimate(np.append(BOUNDARY, words["key"][in_target]))
    progress(stage, 2, 4)
    cue_words, running = _cue_words(words, lexicon), examples[encoded.is_sentence()]
    order = word_order.train(cue_words, running["source"] + 1, running["target"])
    choices, chosen_for = _choices(encoded, lexicon)
    choice = word_choice.train(cue_words, choices, chosen_for)
    progress(stage, 3, 4)
    corrected = examples["kind"] == CORRECTION
    arrays = {
        "words": with_capacity(words),
        "examples": with_capacity(examples),
        "notes": encoded.notes,
        "folded": _shelf(encoded, encoded.is_sentence() & ~corrected),
        "recent": _shelf(encoded, corrected),
        "dictionary": _shelf(encoded, examples["kind"] == ENTRY, whole=True),
        "lexicon": lexicon,
        "ngrams": ngrams,
        "order": order,
        "choice": choice,
        "habits": origins.estimate(
            examples["origin"][sentences[choices["word"] - 1] // 2], chosen_for, choices["target"]
        ),
        "origins": _chief_origins(examples["origin"][encoded.is_sentence() & ~corrected]),
        "capitals_muted": np.array([muted]),
        "link_codes": counts.codes,
        "link_counts": counts.counts,
        "vocabulary": np.frombuffer("\0".join(vocabulary.strings).encode(), np.uint8),
    }
    progress(stage, 4, 4)
    return arrays


def with_capacity(array: Array) -> Array:
    """A copy with zeros at its end, which the overlay can fill without moving the rest."""
    larger = np.zeros(len(array) + len(array) // 10 + 1, array.dtype)
    larger[: len(array)] = array
    return larger


def _shelf(encoded: EncodedRows, chosen: Array, whole: bool = False) -> Array:
    occurrences = word_index.occurrences_in(encoded.examples, np.flatnonzero(chosen), whole)
    shelf: Array = occurrences[word_index.headings(encoded.words, occurrences).argsort(kind="stable")]
    return shelf


def _chief_origins(of_examples: Array) -> Array:
    """Those that have enough examples to show habits."""
    return np.flatnonzero(np.bincount(of_examples) > len(of_examples) / 300)


def _lexicon(encoded: EncodedRows, counts: LinkCounts, in_target: Array, vocabulary: Vocabulary) -> Array:
    keys = np.arange(len(vocabulary))
    seen = counts.folded(keys, ANYTHING)
    lexicon = np.zeros(len(keys), LEXEME)
    lexicon["weight"] = np.log(2 + encoded.is_sentence().sum() / (seen + 1))
    lexicon["linked"] = 1 - counts.folded(keys, NOTHING) / (seen + 1)
    lexicon["form"] = np.where((seen >= _COMMON) | (keys == BOUNDARY), keys, UNKNOWN)
    lexicon["affixes"] = [zlib.crc32(affixes_of(string).encode()) >> 1 for string in vocabulary.strings]

    words, sentences = encoded.words, encoded.corpus.sentence_numbers()
    in_title = np.isin(sentences, sentences[words["initial"] & (words["case"] != Case.LOWER)])
    telling = words[["key", "spelling"]][in_target & ~in_title & ~words["initial"]]
    codes, votes = np.unique(telling["key"].astype(np.int64) << 32 | telling["spelling"], return_counts=True)
    ranked = codes[np.argsort(-votes, kind="stable")]
    spelt, winners = np.unique(ranked >> 32, return_index=True)
    lexicon["usual"][spelt] = ranked[winners] & 0xFFFFFFFF
    return lexicon


def _cue_words(words: Array, lexicon: Array) -> Array:
    """With a boundary before the first sentence too, so that each position is one more than in `words`."""
    described = np.zeros(len(words) + 1, CUE_WORD)
    described["form"] = np.append(BOUNDARY, lexicon["form"][words["key"]])
    described["tag"][1:], described["place"][1:] = words["tag"], np.where(words["low"] == FAR, STRAY, words["low"])
    return described


def _choices(encoded: EncodedRows, lexicon: Array) -> tuple[Array, Array]:
    """Each link of a source word in running text, and each lack of one, with the word's key."""
    words, sentences = encoded.words, encoded.corpus.sentence_numbers()
    wanted = encoded.is_sentence()[sentences // 2] & (sentences % 2 == 0) & (words["sort"] <= Sort.CHARACTER)
    sources, targets = (positions[wanted[encoded.linked[0]]] for positions in encoded.linked)
    sources = np.append(sources, np.flatnonzero(wanted & (words["low"] == FAR)))
    choices = np.zeros(len(sources), word_choice.CHOICE)
    choices["word"] = sources + 1
    choices["start"] = encoded.corpus.starts[sentences[sources]] + 1
    choices["end"] = encoded.corpus.starts[sentences[sources] + 1]
    choices["target"][: len(targets)] = words["key"][targets]
    choices["affixes"] = lexicon["affixes"][choices["target"]]
    return choices, words["key"][sources]
