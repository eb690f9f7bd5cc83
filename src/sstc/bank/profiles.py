"""Profiles as rows of a bank's file, and as values that JSON can hold."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, cast

import numpy as np

from sstc.bank.keeper import Keeper
from sstc.errors import InputError
from sstc.learning.profiles import Profile
from sstc.learning.topics import ByTopic, Topics
from sstc.store.transactions import Element, Reader

FORMAT = 2  # Of an exported profile. Format 1 has no topics.

_TOPIC = "topic "  # With a number, it stands for a word in a stored score. No word has a space.
_LARGEST = 1000  # No number that adapting makes comes near it.


def check_name(name: str) -> None:
    if not (name.strip() and name.isprintable() and len(name) <= 100):
        raise InputError(f"{name!r:.60} cannot name a profile. Give 1 to 100 printable characters.")


def load(keeper: Keeper, name: str) -> Profile:
    with keeper.store.reading() as reader:
        _check_present(keeper, reader, name)
        weights, stored = reader.weights(name) or {}, reader.scores(name)
    scores: dict[Element, float] = {}
    telling, pulls = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    for (source, target), score in stored.items():
        if target.startswith(_TOPIC):
            pulls[source].append(score)
        elif source.startswith(_TOPIC):
            telling[target].append(score)
        else:
            scores[source, target] = score
    return Profile(weights, scores, Topics(_arrays(telling), _arrays(pulls)))


def put(keeper: Keeper, name: str, profile: Profile, action: str, summary: str) -> None:
    """A clue's pull is stored as its score for a topic, and a word's telling as a topic's score for it."""
    telling, pulls = map(_lists, profile.topics)
    scores = dict(profile.scores)
    scores |= {(f"{_TOPIC}{n}", word): score for word, row in telling.items() for n, score in enumerate(row)}
    scores |= {(clue, f"{_TOPIC}{n}"): score for clue, row in pulls.items() for n, score in enumerate(row)}
    with keeper.store.changing() as writer:
        writer.set_weights(profile.weights, name)
        writer.add_gains(scores, None, name)
        keeper.record(writer, action, f"profile {name}: {summary}")


def remove(keeper: Keeper, name: str) -> None:
    with keeper.store.changing() as writer:
        _check_present(keeper, writer, name)
        writer.set_weights(None, name)
        keeper.record(writer, "remove", f"profile {name}")


def exported(profile: Profile, source_lang: str, target_lang: str) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "source_lang": source_lang,
        "target_lang": target_lang,
        "weights": dict(profile.weights),
        "scores": [[*element, score] for element, score in profile.scores.items()],
        "telling": _lists(profile.topics.telling),
        "pulls": _lists(profile.topics.pulls),
    }


def imported(fields: object) -> tuple[Profile, str, str]:
    """The profile and its two languages."""
    match fields:
        case {"format": int(version)} if version > FORMAT:
            raise InputError(f"the profile has format {version}, and this version reads up to {FORMAT}. Upgrade it.")
        case {"source_lang": str(source), "target_lang": str(target), "weights": dict(weights), "scores": list(rows)}:
            telling, pulls = (cast(Mapping[str, Any], fields).get(name, {}) for name in Topics._fields)
            if all(map(_is_number, weights.values())) and all(map(_is_score, rows)) and _are_topics(telling, pulls):
                scores = {(row[0], row[1]): row[2] for row in rows}
                return Profile(weights, scores, Topics(_arrays(telling), _arrays(pulls))), source, target
    raise InputError("this is not a profile. Give what `bkb export FILE --profile NAME` wrote.")


def _check_present(keeper: Keeper, reader: Reader, name: str) -> None:
    if name not in (names := reader.profiles()):
        advice = f"It has: {', '.join(names)}." if names else "`bkb adapt` makes one."
        raise InputError(f"{keeper.store.path}: there is no profile {name!r}. {advice}")


def _arrays(rows: Mapping[str, list[float]]) -> ByTopic:
    return {name: np.array(row, float) for name, row in rows.items()}


def _lists(rows: ByTopic) -> dict[str, list[float]]:
    return {name: row.tolist() for name, row in rows.items()}


def _are_topics(telling: object, pulls: object) -> bool:
    if not (isinstance(telling, dict) and isinstance(pulls, dict) and all(map(_is_word, telling))):
        return False
    rows = [*telling.values(), *pulls.values()]
    return all(isinstance(row, list) and 0 < len(row) == len(rows[0]) and all(map(_is_number, row)) for row in rows)


def _is_score(row: object) -> bool:
    match row:
        case [source, target, score]:
            return _is_word(source) and _is_word(target) and _is_number(score)
    return False


def _is_word(value: object) -> bool:
    return isinstance(value, str) and not value.startswith(_TOPIC)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < _LARGEST
