"""Finding the line at which two files stop translating one another, with no knowledge of their languages.

Two lines score the log-odds that they are translations rather than any two lines of the files, by their lengths, as in
Gale and Church, "A Program for Aligning Sentences in Bilingual Corpora", and by what a translation keeps. Page's CUSUM
test then finds a run of lines that fit far better a few lines apart, or that do not fit at all.
"""

import math
import re
import unicodedata
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_LINE = np.dtype([("length", "f4"), ("literals", "u4"), ("marks", "u4"), ("ending", "u4"), ("capital", "?")])
_LITERAL = re.compile(r"%(?:\d\$)?([a-z])|(\d|\{|</)")
_MARK = re.compile(r"""[(\[:;/&"]|[.?!] """)

_FURTHEST = 5  # Lines. Files that are further apart are found to be unrelated.
_FREE = 0.1  # The chance that a translation does not keep some one trait of its source.
_SPREAD, _WIDE_SPREAD = 0.15, 0.3  # Of the logarithm of a translation's length, about its source's.
_VARIED = 0.45  # Lengths that spread less than this, as those of a word list do, cannot show lines to be unrelated.
_PHRASE = 24  # Characters. Nor can a shorter source, which may be a headword, or a numeral that is spelt out.
_BENEFIT = 0.3  # Of the doubt, which each line gets where it stands.
_SHIFTED, _UNRELATED = 3, 6  # The log-odds that prove each, beyond what so many lines may give by chance.


def traits_of(lines: Iterable[str]) -> Array:
    """What is compared of each line."""
    return np.fromiter((_traits(unicodedata.normalize("NFKC", line.strip())) for line in lines), _LINE)


def parting_line(sources: Array, targets: Array) -> int | None:
    """The number of the first line from which these `traits_of` two files do not correspond, if there is one."""
    size, surplus = min(len(sources), len(targets)), len(targets) - len(sources)
    if not (sources["length"].any() and targets["length"].any()):
        return size + 1 if surplus else None
    odds = _Odds(sources, targets)
    in_place, chance, proofs = odds.at(0), 3 * math.log(size), []
    for distance in dict.fromkeys([*range(1, _FURTHEST + 1), abs(surplus) or 1]):
        ahead, behind = odds.at(distance), odds.at(-distance)
        for own, opposite in ((ahead, behind), (behind, ahead)):  # In a sorted file, both fit fairly well.
            if end := _end_of_run(own - np.maximum(in_place, opposite).clip(min=0) - _BENEFIT, _SHIFTED + chance):
                proofs.append((end, _lowest((own - in_place)[:end])))
    if proofs:
        return min(proofs)[1] + 1
    if end := _end_of_run(-odds.of_any_translation() - _BENEFIT, _UNRELATED + chance):
        return _lowest(-in_place[:end]) + 1
    return _lowest(odds.at(surplus) - in_place - _BENEFIT) + 1 if surplus else None


class _Odds:
    """The log-odds that lines are translations, for each line of the shorter file."""

    def __init__(self, sources: Array, targets: Array) -> None:
        self._sides, self._size = (sources, targets), min(len(sources), len(targets))
        written = [side["length"] > 0 for side in self._sides]
        means = [side["length"][own].mean() for side, own in zip(self._sides, written, strict=True)]
        self._logs = [
            np.log(side["length"] / mean + 5 / max(means)) for side, mean in zip(self._sides, means, strict=True)
        ]
        all_logs = np.concatenate([logs[own] for logs, own in zip(self._logs, written, strict=True)])
        self._mean, self._spread = all_logs.mean(), max(all_logs.std(), _SPREAD)
        self._shares = {trait: _shares(sources[trait], targets[trait]) for trait in (_LINE.names or ())[1:]}

    def at(self, shift: int) -> Array:
        """If the target has so many lines more before them; or the source, if that is below 0."""
        count = max(min(len(self._sides[0]) + min(shift, 0), len(self._sides[1]) - max(shift, 0), self._size), 0)
        own, other = (slice(start, start + count) for start in (max(-shift, 0), max(shift, 0)))
        odds = self._by_length(own, other, _SPREAD) + sum(self._by_trait(own, other, trait) for trait in self._shares)
        odds = np.choose(self._blanks(own, other), [odds, math.log(_FREE), 0])
        return np.pad(odds, (0, self._size - count))

    def of_any_translation(self) -> Array:
        """By no more than what even a free translation keeps."""
        lines = slice(self._size)
        by_length = self._by_length(lines, lines, _WIDE_SPREAD) * (self._spread > _VARIED)
        telling = (self._blanks(lines, lines) == 0) & (self._sides[0]["length"][lines] >= _PHRASE)
        return np.asarray((by_length + self._by_trait(lines, lines, "literals")) * telling)

    def _blanks(self, own: slice, other: slice) -> Array:
        """How many of the two lines are blank."""
        return np.asarray(np.sum([self._sides[0]["length"][own] == 0, self._sides[1]["length"][other] == 0], axis=0))

    def _by_length(self, own: slice, other: slice, spread: float) -> Array:
        source, target = self._logs[0][own], self._logs[1][other]
        oddness = ((((source + target) / 2 - self._mean) / self._spread) ** 2).clip(max=4)
        return _unless_free(self._spread / spread * np.exp((oddness - ((source - target) / spread) ** 2) / 2))

    def _by_trait(self, own: slice, other: slice, trait: str) -> Array:
        return _unless_free((self._sides[0][trait][own] == self._sides[1][trait][other]) / self._shares[trait][own])


def _traits(line: str) -> tuple[int, int, int, int, bool]:
    literals = sorted(letter or str(unicodedata.decimal(sign[0], sign)) for letter, sign in _LITERAL.findall(line))
    ending = line[-1:].replace("。", ".")
    codes = (zlib.crc32("".join(own).encode()) for own in (literals, sorted(_MARK.findall(line))))
    return len(line), next(codes), next(codes), ord(ending) if ending in tuple(".?!:") else 0, line[:1].isupper()


def _shares(sources: Array, targets: Array) -> Array:
    """For each source line, the share of all lines that have its value of a trait."""
    _, values, counts = np.unique(np.append(sources, targets), return_inverse=True, return_counts=True)
    return np.asarray(counts[values[: len(sources)]] / len(values)).clip(min=0.01)


def _unless_free(odds: Array) -> Array:
    return np.asarray(np.log((1 - _FREE) * odds + _FREE))


def _end_of_run(gains: Array, enough: float) -> int:
    """That of the first run of lines whose gains add up to enough, or 0."""
    sums = np.append(0, gains.cumsum())
    return int((sums - np.minimum.accumulate(sums) >= enough).argmax())


def _lowest(gains: Array) -> int:
    """How many lines lie before the last point at which the sum of their gains is lowest."""
    return len(gains) - int(np.append(0, gains.cumsum())[::-1].argmin())
