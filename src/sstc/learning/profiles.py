"""A profile: what adapting to a classifier has changed, in a form that any bank with its target language can use."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from rapidfuzz.distance import Indel

from sstc.annotation.counts import ANYTHING
from sstc.annotation.single import COGNATE
from sstc.engine.engine import Engine
from sstc.engine.features import NAMES
from sstc.engine.leaning import table_of
from sstc.errors import InputError
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.store.transactions import Element

FORMAT = 1
_LARGEST = 1000  # No number that adapting makes comes near it.


@dataclass(frozen=True)
class Profile:
    """Its `weights` are added to the bank's. The score of a target word on its own has the source word ""."""

    weights: Mapping[str, float]
    scores: Mapping[Element, float]

    def applied(self, engine: Engine, weights: Array) -> tuple[Engine, Array]:
        numbers = engine.forest.vocabulary.numbers
        known = {
            (numbers[s], numbers[t]): score for (s, t), score in self.scores.items() if s in numbers and t in numbers
        }
        return engine.leaning(table_of(known)), weights + np.array([self.weights.get(n, 0) for n in NAMES], np.float32)

    def for_cognates(self, forest: SharedForest) -> Profile:
        """For a bank with another source language. An element's score passes to those that look like it there."""
        scores = {element: score for element, score in self.scores.items() if not element[0]}
        sources_of: dict[str, list[tuple[str, float]]] = {}
        for (source, target), score in self.scores.items():
            sources_of.setdefault(target, []).append((source, score))
        strings = forest.vocabulary.strings
        for own, target in ((strings[s], strings[t]) for s, t in forest.counts.pairs() if min(s, t) > ANYTHING):
            rivals = [(Indel.normalized_similarity(own, source), score) for source, score in sources_of.get(target, ())]
            likeness, score = max(rivals, default=(0, 0))
            if likeness >= COGNATE:
                scores[own, target] = score
        return Profile(self.weights, scores)

    def to_dict(self, source_lang: str, target_lang: str) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "source_lang": source_lang,
            "target_lang": target_lang,
            "weights": dict(self.weights),
            "scores": [[*element, score] for element, score in self.scores.items()],
        }

    @classmethod
    def from_dict(cls, exported: object) -> tuple[Profile, str, str]:
        """The profile and its two languages."""
        match exported:
            case {"format": int(version)} if version > FORMAT:
                raise InputError(
                    f"the profile has format {version}, and this version reads up to {FORMAT}. Upgrade it."
                )
            case {
                "source_lang": str(source),
                "target_lang": str(target),
                "weights": dict(weights),
                "scores": list(rows),
            }:
                if all(map(_is_number, weights.values())) and all(map(_is_score, rows)):
                    return cls(weights, {(row[0], row[1]): row[2] for row in rows}), source, target
        raise InputError("this is not a profile. Give what `bkb export FILE --profile NAME` wrote.")


def _is_score(row: object) -> bool:
    match row:
        case [str(), str(), score]:
            return _is_number(score)
    return False


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < _LARGEST
