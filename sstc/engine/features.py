"""What a derivation is scored by. Its score is the sum of these features, each times its weight."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np

from sstc.errors import InputError
from sstc.kernel import Array, record

NAMES = (
    # The target language
    "language_model",
    "words",
    # How often a fragment's source has this target
    "rarity",  # 1 / times seen
    "lexical_forward",
    "lexical_backward",
    # How like the input the examples are that have it
    "preceded",  # log p(target | source), where an example counts more if it has the same word or class before
    "followed",  # ... and after
    "similarity",  # That of the closest, for each word covered
    "neighbour_bigrams",  # Pairs of adjacent target words that the neighbours' targets have too
    "choice",  # The word-choice model's preference for its target words
    "origin_preference",  # And that of the origins that the input is akin to
    # The fragment itself
    "fragments",
    "connected",  # It is several words, and one piece of its source tree
    "dropped",  # The log-probability of its source words being unlinked
    "dropped_content",
    "inserted",  # The log-probability of its target words being unlinked
    "entry",  # It is from the dictionary
    # Slots
    "slots",
    "slotted_words",
    "slotted_similarity",
    "fit",  # A filler starts and ends with words of the classes that the example had there
    # Word order
    "swaps",
    "swap_order",  # The word-order model's log-odds for the words that a swap reorders
    "fragment_order",  # And for those that a fragment does
    # Words that are copied although they could be translated
    "copied",
    "copied_capital",
    # Learning
    "corrected",  # The share of the corrections of this source that have this target
    "learned",  # The learned scores of its translation elements
    "adapted",  # How much likelier the corrections make its words' translations than the other examples do
    "newest",  # It translates a word as the last correction with that word did
    "insisted",  # And that correction changed the word's translation
    "chosen",  # Or a correction changed that and nothing else. It counts more the less the bank has it.
)
FEATURES = record(**dict.fromkeys(NAMES, "f4"))
LANGUAGE_MODEL, NEIGHBOUR_BIGRAMS = (
    NAMES.index("language_model"),
    NAMES.index("neighbour_bigrams"),
)  # Steps add to these.


@cache
def defaults() -> Mapping[str, Mapping[str, float]]:
    """The shipped `weights`, and the coefficients of the `confidence`."""
    return tomllib.loads(files(__package__).joinpath("defaults.toml").read_text(encoding="utf-8"))


def as_vector(weights: Mapping[str, float]) -> Array:
    """In the order of `NAMES`. A feature that is not named keeps its default weight."""
    if strange := weights.keys() - set(NAMES):
        raise InputError(f"there is no feature {min(strange)}. The features are: {', '.join(NAMES)}.")
    return np.array([weights.get(name, defaults()["weights"][name]) for name in NAMES], np.float32)
