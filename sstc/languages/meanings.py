"""The meanings that a translation must carry over, and the markers that have them in each language.

A language's `meanings.toml` lists, under each meaning, the markers that always say it and those that only may:

    [negation]
    says = "not, no longer, advise|recommend against"
    may_say = "unable, (START) off (END)"

A marker is one word or several, with alternatives between bars. A word with a capital matches only one that has a
capital inside its sentence. What is in brackets must stand beside the marker, and is no part of it: a word, `0` for any
number, or a class of words in capitals. The longest marker wins, and of those the one that says most of its place.
"""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from sstc.languages.codes import word_lists_of

_FOLDERS = {"en": "english", "ms": "malay"}


class Marker(NamedTuple):
    """`Marker(("am",), "0", "")` is the `am` of `6 am`."""

    words: tuple[str, ...]
    before: str
    after: str


class Meanings(NamedTuple):
    """A bit for each of `names`."""

    says: int
    may_say: int  # Those that it says, too.


@cache
def names() -> list[str]:
    return list(_read("en"))


def bits_of(first: str, last: str | None = None) -> int:
    """Of one meaning, or of those from the first to the last."""
    return (2 << names().index(last or first)) - (1 << names().index(first))


def are_listed(languages: tuple[str, str]) -> bool:
    return all(word_lists_of(language) in _FOLDERS for language in languages)


@cache
def markers_of(language: str) -> dict[Marker, Meanings]:
    bits: dict[str, dict[Marker, int]] = {"says": defaultdict(int), "may_say": defaultdict(int)}
    for name, lists in _read(word_lists_of(language)).items():
        for strength, written in lists.items():
            for marker in (marker for entry in written.split(",") for marker in _spelt_out(entry)):
                bits[strength][marker] |= bits_of(name)
    says, may_say = bits.values()
    return {marker: Meanings(says[marker], says[marker] | may_say[marker]) for marker in {**says, **may_say}}


def _read(language: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((Path(__file__).parent / _FOLDERS[language] / "meanings.toml").read_text(encoding="utf-8"))


def _spelt_out(entry: str) -> Iterator[Marker]:
    parts = entry.split()
    before = parts.pop(0) if parts[0].startswith("(") else "()"
    after = parts.pop() if parts[-1].startswith("(") else "()"
    choices = [part.strip("()").split("|") for part in (before, *parts, after)]
    return (Marker(tuple(words), first, last) for first, *words, last in product(*choices))
