"""An averaged perceptron (Collins, "Discriminative Training Methods for Hidden Markov Models") on hashed features.

A feature is hashed to one place in the weights, and the weights of all the choices lie side by side from there.
"""

from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from sstc.forest.parsing.nodes import Sentences, column_of
from sstc.kernel import Array, record, subkernel

MAX_CHOICES = 18
SURE = 100.0  # The margin of a choice that is beyond doubt.

_ROUNDS, _DROPOUT = 200, 0.2
_MAX_ATOMS = 4  # In one template.
_HALF = np.uint64(32)
_ATOM = record(slot="u1", column="u1", multiplier="u8")


class Perceptron(NamedTuple):
    """The template `left.key right.pos` joins two atoms, each a column of the word in one slot of the `window`."""

    weights: Array
    prior: float  # What a choice gains by agreeing with the built-in annotator.
    atoms: Array
    templates: Array  # Rows of atoms, padded with one that is always 0.
    window: Array  # The words that are looked at, by slot.
    values: Array  # Of the atoms, in this window.
    places: Array  # Of the features, in this window.
    scores: Array  # Of the choices.

    @classmethod
    def of(cls, weights: Array, prior: float, slots: str, templates: str) -> "Perceptron":
        atoms, rows = _compiled(slots, templates)
        window, values = np.zeros(len(slots.split()), np.int64), np.zeros(len(atoms) + 1, np.uint64)
        places, scores = np.zeros(len(rows), np.uint32), np.zeros(MAX_CHOICES, np.float32)
        return cls(weights, prior, atoms, rows, window, values, places, scores)


# A kernel that learns from the chosen sentences. Its last two arguments are the last two of `update`.
Learner = Callable[[Perceptron, Sentences, Array, Array, float], None]


def learn(
    model: Perceptron, learner: Learner, sentences: Sentences, schedule: Array, random: np.random.Generator
) -> None:
    """Learn from sentences in this order, and leave the model with its averaged weights.

    Each round does without some of the templates, so that no choice comes to rest on a few features.
    """
    average, rounds = np.zeros_like(model.weights), np.array_split(schedule, min(_ROUNDS, len(schedule)))
    for done, chosen in enumerate(rounds):
        kept = model.templates[random.random(len(model.templates)) >= _DROPOUT]
        thinned = model._replace(templates=kept, places=model.places[: len(kept)])
        learner(thinned, sentences, chosen, average, 1 - done / len(rounds))
    model.weights[:] = average * (1 - _DROPOUT)


@cache
def _compiled(slots: str, templates: str) -> tuple[Array, Array]:
    rows = [template.split() for template in templates.replace("\n", ",").split(",") if template.strip()]
    names = sorted({name for row in rows for name in row})
    atoms = [
        (slots.split().index(slot), column_of(column), _multiplier(f"{slot}.{column}"))
        for slot, column in (name.split(".") for name in names)
    ]
    padded = [[*map(names.index, row), *[len(names)] * (_MAX_ATOMS - len(row))] for row in rows]
    return np.array(atoms, _ATOM), np.array(padded, np.uint8)


def _multiplier(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) | 1


@subkernel
def find_features(model: Perceptron, columns: Array) -> None:
    """Fill in the `places` for the words in the `window`, by multiply-shift hashing."""
    values, size = model.values, np.uint64(len(model.weights) - MAX_CHOICES)
    for number in range(len(model.atoms)):
        atom = model.atoms[number]
        values[number] = np.uint64(columns[model.window[atom.slot], atom.column] + 1) * atom.multiplier
    for feature in range(len(model.places)):
        code = np.uint64(0)
        for part in range(_MAX_ATOMS):
            code += values[model.templates[feature, part]]
        model.places[feature] = (code >> _HALF) * size >> _HALF


@subkernel
def update(model: Perceptron, choice: int, step: float, average: Array, remaining: float) -> None:
    """Move the weights of a choice. In the `average`, that counts for the share of training that is `remaining`."""
    for place in model.places:
        model.weights[place + choice] += step
        average[place + choice] += step * remaining
