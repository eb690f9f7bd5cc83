"""Profiles as rows of a bank's file, and as values that JSON can hold."""

import hashlib
import json
from collections.abc import Collection, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from sstc.bank.backend import Backend
from sstc.errors import InputError
from sstc.learning.profiles import Profile
from sstc.learning.topics import ByTopic, Topics
from sstc.learning.weights import check_features
from sstc.store.file import arrays_folder
from sstc.store.old_weights import migrated_profile
from sstc.store.transactions import Reader, Writer

FORMAT = 3  # Of an exported profile. Format 1 has no topics, and 1 and 2 have the steering among the weights.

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
    weights, topics, steering = _parsed(stored)
    return Profile(weights, scores, topics, steering)


def put(backend: Backend, name: str, profile: Profile, action: str, summary: str) -> None:
    with backend.store.changing() as writer:
        write(writer, name, profile)
        backend.record(writer, action, f"profile {name}: {summary}")


def write(writer: Writer, name: str, profile: Profile) -> None:
    topics = list(map(_lists, profile.topics))
    writer.set_weights({"weights": dict(profile.weights), "steering": profile.steering, "topics": topics}, name)
    writer.add_gains(profile.scores, None, name)


def topic_words(stored: Mapping[str, Any]) -> set[str]:
    """The words and clues of a stored profile's topics."""
    return {word for rows in stored["topics"] for word in rows}


def without_topic_words(stored: Mapping[str, Any], words: Collection[str]) -> dict[str, Any]:
    topics = [{word: row for word, row in rows.items() if word not in words} for rows in stored["topics"]]
    return {**stored, "topics": topics}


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
        "telling": _lists(profile.topics.telling),
        "pulls": _lists(profile.topics.pulls),
    }


def imported(fields: object) -> tuple[Profile, str, str]:
    """The profile and its two languages, from any format."""
    match given := _in_current_format(fields):
        case {"source_lang": str(source), "target_lang": str(target), "weights": dict(weights), "scores": list(rows)}:
            steering, telling, pulls = given["steering"], given["telling"], given["pulls"]
            numbers = [steering, *weights.values()]
            if all(map(_is_number, numbers)) and all(map(_is_score, rows)) and _are_topics(telling, pulls):
                check_features(weights, "the profile")
                scores = {(row[0], row[1]): row[2] for row in rows}
                return Profile(weights, scores, Topics(_arrays(telling), _arrays(pulls)), steering), source, target
    raise InputError("this is not a profile. Give what `bkb export FILE --profile NAME` wrote.")


def _in_current_format(fields: object) -> dict[str, Any]:
    """With every field that may be left out."""
    given: dict[str, Any] = {"format": 1, "steering": 0.0, "telling": {}, "pulls": {}}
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
def _parsed(stored: str) -> tuple[dict[str, float], Topics, float]:
    """Kept, since a profile is loaded again after every change to its bank."""
    fields = json.loads(stored)
    return fields["weights"], Topics(*map(_arrays, fields["topics"])), fields["steering"]


def _arrays(rows: Mapping[str, list[float]]) -> ByTopic:
    return {name: np.array(row, float) for name, row in rows.items()}


def _lists(rows: ByTopic) -> dict[str, list[float]]:
    return {name: row.tolist() for name, row in rows.items()}


def _are_topics(telling: object, pulls: object) -> bool:
    if not (isinstance(telling, dict) and isinstance(pulls, dict)):
        return False
    rows = [*telling.values(), *pulls.values()]
    return all(isinstance(row, list) and 0 < len(row) == len(rows[0]) and all(map(_is_number, row)) for row in rows)


def _is_score(row: object) -> bool:
    match row:
        case [str(), str(), score]:
            return _is_number(score)
    return False


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < _LARGEST
