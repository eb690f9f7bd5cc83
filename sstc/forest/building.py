"""Building the arrays that are kept beside a bank. The same rows always give the same arrays."""

import json
from collections.abc import Iterable

import numpy as np

from sstc.annotation.counts import LinkCounts
from sstc.forest import (
    capitals,
    consensus,
    dictionary,
    functions,
    head_order,
    insertion,
    language_model,
    origins,
    word_choice,
    word_index,
    word_order,
)
from sstc.forest.arrays import CORRECTION, ENTRY, FAR, LARGE_ORIGINS, Models, with_capacity
from sstc.forest.encoding import EncodedRows, encode_rows
from sstc.forest.folder import MARKER_ARRAYS
from sstc.forest.forms import forms_among, recipes_for
from sstc.forest.frequent import extract_frequent
from sstc.forest.layers import ABOVE_BASE
from sstc.forest.lexicon import lexicon_of, locate
from sstc.forest.markers import markers_for
from sstc.forest.parsing import training
from sstc.forest.snodes import snodes_in
from sstc.kernel import Array
from sstc.progress import Progress
from sstc.store.rows import Row
from sstc.text.corpus import BOUNDARY, Vocabulary
from sstc.text.tokens import Sort, tokenise

_STAGE = "Building the forest"


def build_arrays(
    rows: Iterable[Row], languages: tuple[str, str], progress: Progress, monolingual: Iterable[str] = ()
) -> dict[str, Array]:
    """The arrays, by name. The `monolingual` sentences go only into the vocabulary and the language model."""
    progress(_STAGE, 0, 3)
    vocabulary, english = Vocabulary(), languages[0] == "en"
    markers, recipes = markers_for(languages, vocabulary), recipes_for(languages[1], vocabulary)
    origin_numbers: dict[str, int] = {}
    encoded = encode_rows(rows, vocabulary, origin_numbers, english, markers)
    monolingual_keys = _keys_of(monolingual, vocabulary)
    if muted := not (english or capitals.are_kept(encoded)):
        capitals.mute(encoded.words, encoded.in_source())
    counts = LinkCounts.of(part.link_codes() for part in encoded.parts())
    lexicon = lexicon_of(encoded, counts, vocabulary, languages)
    _weigh(encoded, counts, lexicon)
    progress(_STAGE, 1, 3)
    models = _models(encoded, lexicon, monolingual_keys)
    encoded = encoded._replace(nodes=encoded.nodes[:0].copy())  # Only the models read them, and they are large.
    progress(_STAGE, 2, 3)
    indexes = _indexes(encoded)
    locate(lexicon, encoded.words["key"][indexes["folded"]["position"]])
    parser = training.train(encoded, indexes["folded"], vocabulary.strings, english)
    arrays = {
        **models._asdict(),
        **indexes,
        "parser": parser.weights,
        "given": parser.given,
        "words": with_capacity(encoded.words),
        "keys": with_capacity(encoded.words["key"]),
        "examples": with_capacity(encoded.examples),
        "texts": with_capacity(encoded.texts),
        "lexicon": lexicon,
        **dict(zip(MARKER_ARRAYS, (*markers[0], *markers[1]), strict=True)),
        "forms": with_capacity(forms_among(encoded.words["key"][~encoded.in_source()], 0, vocabulary, languages[1])),
        "recipes": recipes,
        "origins": _chief_origins(encoded.examples["origin"][_is_folded(encoded)]),
        "origin_numbers": np.frombuffer(json.dumps(origin_numbers).encode(), np.uint8),
        "capitals_muted": np.array([muted]),
        "link_codes": counts.codes,
        "link_counts": counts.counts,
        "vocabulary": np.frombuffer("\0".join(vocabulary.strings).encode(), np.uint8),
    }
    progress(_STAGE, 3, 3)
    return arrays


def _keys_of(sentences: Iterable[str], vocabulary: Vocabulary) -> Array:
    """With a boundary after each sentence."""
    keys = ([vocabulary.add(token.key) for token in tokenise(sentence)] for sentence in sentences)
    return np.fromiter((key for own in keys for key in (*own, BOUNDARY)), np.int32)


def _weigh(encoded: EncodedRows, counts: LinkCounts, lexicon: Array) -> None:
    for part in encoded.parts():
        part.weigh(counts, lexicon, counted=True)


def _models(encoded: EncodedRows, lexicon: Array, monolingual_keys: Array) -> Models:
    words, nodes, running = encoded.words, encoded.nodes, encoded.examples[encoded.is_sentence()]
    nodes["form"], nodes["lemma"] = lexicon["form"][words["key"]], lexicon["lemma"][words["key"]]
    ngrams = language_model.estimate(np.hstack([BOUNDARY, words["key"][encoded.in_running_target()], monolingual_keys]))
    choices, chosen_for = _choices(encoded, lexicon)
    chosen_by = encoded.corpus.for_tokens(encoded.examples["origin"])[choices["word"]]
    return Models(
        ngrams,
        word_order.train(nodes, running["source"], running["target"]),
        head_order.train(nodes, running["source"], running["target"]),
        *word_choice.train(nodes, choices, chosen_for),
        functions.estimate(nodes["function"][choices["word"]], choices["target"], lexicon["affixes"]),
        *insertion.train(encoded, nodes),
        origins.estimate(chosen_by, chosen_for, choices["target"]),
        dictionary.estimate(encoded, lexicon),
        consensus.estimate(chosen_by, chosen_for, choices["target"]),
    )


def _indexes(encoded: EncodedRows) -> dict[str, Array]:
    words, examples, keys = encoded.words, encoded.examples, encoded.words["key"].copy()

    def index(chosen: Array, whole: bool = False) -> Array:
        return word_index.sort(keys, word_index.occurrences_in(examples, np.flatnonzero(chosen), whole))

    folded = index(_is_folded(encoded))
    frequent, fragments = extract_frequent(words, examples, folded, keys)
    return {
        "folded": folded,
        "recent": index(encoded.is_sentence() & ~_is_folded(encoded)),
        "dictionary": index(examples["kind"] == ENTRY, whole=True),
        "snodes": snodes_in(encoded),
        "frequent": frequent,
        "fragments": fragments,
    }


def _is_folded(encoded: EncodedRows) -> Array:
    """For each example, whether it goes into the largest part of the word index."""
    examples = encoded.examples
    return np.asarray(encoded.is_sentence() & (examples["kind"] != CORRECTION) & (examples["number"] < ABOVE_BASE))


def _chief_origins(of_examples: Array) -> Array:
    """Those that have enough examples to show preferences."""
    return np.flatnonzero(np.bincount(of_examples) > len(of_examples) / LARGE_ORIGINS)


def _choices(encoded: EncodedRows, lexicon: Array) -> tuple[Array, Array]:
    """Each link of a source word in running text, and each lack of one, with the word's key."""
    words, sentences = encoded.words, encoded.corpus.sentence_numbers()
    wanted = encoded.corpus.for_tokens(encoded.is_sentence()) & encoded.in_source() & (words["sort"] <= Sort.CHARACTER)
    sources, targets = (positions[wanted[encoded.linked[0]]] for positions in encoded.linked)
    sources = np.append(sources, np.flatnonzero(wanted & (words["low"] == FAR)))
    choices = np.zeros(len(sources), word_choice.CHOICE)
    choices["word"] = sources
    choices["start"] = encoded.corpus.starts[sentences[sources]]
    choices["end"] = encoded.corpus.starts[sentences[sources] + 1]
    choices["target"][: len(targets)] = words["key"][targets]
    choices["affixes"] = lexicon["affixes"][choices["target"]]
    return choices, words["key"][sources]
