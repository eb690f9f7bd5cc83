"""Weights as formats 1 and 2 held them, in banks, exported profiles and XML. Nothing here may ever change."""

from collections.abc import Mapping

_RENAMED = {"echo_pairs": "neighbour_bigrams", "habit": "origin_preference"}
_STEERING = "steering"

# The features of the releases that wrote those formats, with their default weights.
DEFAULTS = {
    "language_model": 0.41,
    "words": 3.07,
    "rarity": -1.53,
    "lexical_forward": 0.69,
    "lexical_backward": 0.5,
    "preceded": 0.35,
    "followed": 0.54,
    "similarity": 3.6,
    "echo_pairs": 1.01,
    "choice": 1.62,
    "habit": 2.09,
    "fragments": -1.75,
    "connected": -0.59,
    "dropped": 1.65,
    "dropped_content": -3.94,
    "inserted": 0.86,
    "entry": -0.93,
    "slots": -4.04,
    "slotted_words": -0.51,
    "slotted_similarity": 5.14,
    "fit": 0.42,
    "swaps": 1.03,
    "swap_order": 1.37,
    "fragment_order": 0.32,
    "copied": -5.38,
    "copied_capital": 2.17,
    "corrected": 0.6,
    "learned": 1.0,
    "adapted": 1.0,
    "newest": 2.5,
    "insisted": 3.0,
    "chosen": 4.0,
}


def migrated_tuning(weights: Mapping[str, float]) -> dict[str, float]:
    """A tuned bank's weights as differences from the defaults, rounded to the precision that they were fitted in."""
    return _renamed({name: round(weight - DEFAULTS.get(name, 0), 6) + 0.0 for name, weight in weights.items()})


def migrated_profile(weights: Mapping[str, float]) -> dict[str, object]:
    """A profile's weights as the two fields that hold them in format 3."""
    of_features = {name: weight for name, weight in weights.items() if name != _STEERING}
    return {"weights": _renamed(of_features), "steering": weights.get(_STEERING, 0.0)}


def _renamed(weights: Mapping[str, float]) -> dict[str, float]:
    return {_RENAMED.get(name, name): weight for name, weight in weights.items()}
