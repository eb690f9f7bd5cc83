"""Profiles as rows of a bank's file, and as values that JSON can hold."""

import hashlib
import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from sstc.bank.backend import Backend
from sstc.errors import InputError
from sstc.learning.embeddings import Embeddings, Vectors
from sstc.learning.profiles import Profile
from sstc.learning.topics import Topics
from sstc.learning.weights import check_features
from sstc.store.file import arrays_folder
from sstc.store.old_weights import migrated_profile
from sstc.store.transactions import Reader, Writer

# Of an exported profile. Format 1 has no topics, 1 and 2 have the steering among the weights, and 4 adds embeddings.
FORMAT = 4

_VECTORS = {"embeddings", "topics"}  # The fields of a stored profile that hold vectors, by target word and by clue.
_LARGEST = 1000  # No number that adapting makes comes near it.


def check_name(name: str) -> None:
    if not (name.strip() and name.isprintable() and len(name) <= 100):
        raise InputError(f"{name!r:.60} cannot name a profile. Give 1 to 100 printable characters.")


def holder_of(backend: Backend, name: str) -> Backend:
    """The highest layer that has a profile, or else the first."""
    for layer in (backend, *backend.lower):
        with layer.store.reading() as reader:
            if name in reader.profiles():
                return layer
    return backend


def has(backend: Backend, name: str) -> bool:
    """In any layer."""
    with holder_of(backend, name).store.reading() as reader:
        return name in reader.profiles()


def checkpoint_of(backend: Backend, name: str) -> Path:
    """That of the run which makes a profile. It lies among the bank's arrays, so erasing deletes it."""
    return arrays_folder(backend.store.file) / "adapting" / f"{hashlib.sha256(name.encode()).hexdigest()[:16]}.npz"


def check_present(backend: Backend, name: str) -> None:
    with backend.store.reading() as reader:
        _check_present(backend, reader, name)


def load(backend: Backend, name: str) -> Profile:
    with backend.store.reading() as reader:
        _check_present(backend, reader, name)
        stored, scores = reader.profile(name), reader.scores(name)
    return replace(_parsed(stored), scores=scores)


def put(backend: Backend, name: str, profile: Profile, action: str, summary: str) -> None:
    with backend.store.changing() as writer:
        write(writer, name, profile)
        backend.record(writer, action, f"profile {name}: {summary}")


def write(writer: Writer, name: str, profile: Profile) -> None:
    vectors = {"embeddings": list(map(_lists, profile.embeddings)), "topics": list(map(_lists, profile.topics))}
    writer.set_weights({"weights": dict(profile.weights), "steering": profile.steering, **vectors}, name)
    writer.add_gains(profile.scores, None, name)


def vector_words(stored: Mapping[str, Any]) -> set[str]:
    """The words and clues that have a vector in a stored profile."""
    return {word for field in _VECTORS & stored.keys() for rows in stored[field] for word in rows}


def without_vector_words(stored: Mapping[str, Any], words: Collection[str]) -> dict[str, Any]:
    def without(rows: Mapping[str, list[float]]) -> dict[str, list[float]]:
        return {word: row for word, row in rows.items() if word not in words}

    return {field: list(map(without, value)) if field in _VECTORS else value for field, value in stored.items()}


def remove(backend: Backend, name: str) -> None:
    with backend.store.changing() as writer:
        _check_present(backend, writer, name)
        writer.set_weights(None, name)
        backend.record(writer, "remove", f"profile {name}")


def exported(profile: Profile, source_lang: str, target_lang: str) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "source_lang": source_lang,
        "target_lang": target_lang,
        "weights": dict(profile.weights),
        "steering": profile.steering,
        "scores": [[*element, score] for element, score in profile.scores.items()],
        "word_embeddings": _lists(profile.embeddings.words),
        "clue_embeddings": _lists(profile.embeddings.clues),
        "telling": _lists(profile.topics.telling),
        "pulls": _lists(profile.topics.pulls),
    }


def imported(fields: object) -> tuple[Profile, str, str]:
    """The profile and its two languages, from any format."""
    match given := _in_current_format(fields):
        case {"source_lang": str(source), "target_lang": str(target), "weights": dict(weights), "scores": list(rows)}:
            embeddings, topics = (
                (given["word_embeddings"], given["clue_embeddings"]),
                (given["telling"], given["pulls"]),
            )
            are_numbers = all(map(_is_number, [given["steering"], *weights.values()])) and all(map(_is_score, rows))
            if are_numbers and _are_vectors(*embeddings) and _are_vectors(*topics):
                check_features(weights, "the profile")
                scores = {(row[0], row[1]): row[2] for row in rows}
                vectors = Embeddings(*map(_arrays, embeddings)), Topics(*map(_arrays, topics))
                return Profile(weights, scores, *vectors, given["steering"]), source, target
    raise InputError("this is not a profile. Give what `bkb export FILE --profile NAME` wrote.")


def _in_current_format(fields: object) -> dict[str, Any]:
    """With every field that may be left out."""
    given: dict[str, Any] = {"format": 1, "steering": 0.0, "telling": {}, "pulls": {}}
    given |= {"word_embeddings": {}, "clue_embeddings": {}}
    given.update(fields if isinstance(fields, Mapping) else {})
    match given:
        case {"format": int(version)} if version > FORMAT:
            raise InputError(f"the profile has format {version}, and this version reads up to {FORMAT}. Upgrade it.")
        case {"format": 1 | 2, "weights": dict(weights)}:
            return given | migrated_profile({"steering": given["steering"], **weights})
    return given


def _check_present(backend: Backend, reader: Reader, name: str) -> None:
    if name not in (names := reader.profiles()):
        advice = f"It has: {', '.join(names)}." if names else "`bkb adapt` makes one."
        raise InputError(f"{backend.store.path}: there is no profile {name!r}. {advice}")


@lru_cache(maxsize=4)
def _parsed(stored: str) -> Profile:
    """Without its scores. It is kept, since a profile is loaded again after every change to its bank."""
    fields = json.loads(stored)
    embeddings = Embeddings(*map(_arrays, fields.get("embeddings", ({}, {}))))
    return Profile(fields["weights"], {}, embeddings, Topics(*map(_arrays, fields["topics"])), fields["steering"])


def _arrays(rows: Mapping[str, list[float]]) -> Vectors:
    return {name: np.array(row, float) for name, row in rows.items()}


def _lists(rows: Vectors) -> dict[str, list[float]]:
    return {name: row.tolist() for name, row in rows.items()}


def _are_vectors(by_word: object, by_clue: object) -> bool:
    """And all of one length."""
    if not (isinstance(by_word, dict) and isinstance(by_clue, dict)):
        return False
    rows = [*by_word.values(), *by_clue.values()]
    return all(isinstance(row, list) and 0 < len(row) == len(rows[0]) and all(map(_is_number, row)) for row in rows)


def _is_score(row: object) -> bool:
    match row:
        case [str(), str(), score]:
            return _is_number(score)
    return False


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < _LARGEST
