"""Noticing pairs that are the wrong way round, by the side on which the bank and the starter have their words."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from statistics import fmean

from sstc import starter
from sstc.annotation.counts import ANYTHING
from sstc.checks.screening import Fault, UnfitError
from sstc.forest.shared import SharedForest
from sstc.languages.codes import word_lists_of
from sstc.model import Example
from sstc.text.tokens import Sort, tokenise

_SAMPLE = 40  # So many of a file's pairs are looked at.
_PLAINLY = 0.5  # The least score of a side that counts.
_PRIOR = 1  # What the starter says of a word counts as so many of the bank's sightings.
_DOUBT = 8  # The log-odds at which a guess from letters scores three quarters.
_VOTES = (0, 1, 3)  # For a direction, by how many of a pair's sides speak for it. One alone may be a loanword.
_LEAST_VOTES = 3


def check_direction(examples: Iterable[Example], forest: SharedForest, languages: tuple[str, str]) -> None:
    """Refuse a file, or a batch from no file, whose sources are plainly in the target language and the other way."""
    by_file = defaultdict(list)
    for example in examples:
        by_file[example.read_from].append(example)
    for pairs in by_file.values():
        sample = pairs[:: 1 + len(pairs) // _SAMPLE]
        scores = [_side_scores(example, forest, languages) for example in sample]
        forward = [_VOTES[(source > _PLAINLY) + (target < -_PLAINLY)] for source, target in scores]
        backward = [_VOTES[(source < -_PLAINLY) + (target > _PLAINLY)] for source, target in scores]
        if sum(backward) >= max(_LEAST_VOTES, 3 * sum(forward)):
            raise _swapped(sample[backward.index(max(backward))], *languages)


def _swapped(example: Example, source_lang: str, target_lang: str) -> UnfitError:
    cause = (
        f'the source and the target seem to be swapped: "{example.source:.60}" looks like {target_lang}, and '
        f'"{example.target:.60}" like {source_lang}, but the bank translates {source_lang} to {target_lang}'
    )
    return UnfitError(
        example, Fault.SWAPPED, cause + (". In a table, --columns 2,1 swaps them" if example.place else "")
    )


def _side_scores(example: Example, forest: SharedForest, languages: tuple[str, str]) -> list[float]:
    """For each side, from 1 for the source language to -1 for the target's. Words on both sides say nothing."""
    source, target = _words(example.source), _words(example.target)
    return [
        fmean([_word_score(word, forest, languages) for word in own] or [0])
        for own in (source - target, target - source)
    ]


def _word_score(word: str, forest: SharedForest, languages: tuple[str, str]) -> float:
    key = forest.vocabulary.numbers.get(word)
    seen = [0, 0] if key is None else [forest.counts.between(key, ANYTHING), forest.counts.between(ANYTHING, key)]
    codes = tuple(map(word_lists_of, languages))
    sign = (codes == starter.LANGUAGES) - (codes[::-1] == starter.LANGUAGES)
    prior = sign and sign * _english_score(word)
    return float((seen[0] - seen[1] + _PRIOR * prior) / (sum(seen) + _PRIOR))


def _english_score(word: str) -> float:
    """From 1 for English to -1 for Malay. A word that the starter lacks is guessed by naive Bayes over trigrams."""
    english, malay = _starter_words()
    if word in english or word in malay:
        return (english[word] - malay[word]) / (english[word] + malay[word])
    counts = _starter_trigrams()
    odds = [math.log((counts[0][gram] + 0.5) / (counts[1][gram] + 0.5)) for gram in _trigrams([word])]
    return math.tanh(sum(odds) / _DOUBT)


@cache
def _starter_words() -> Sequence[Counter[str]]:
    return [Counter(re.findall("[a-z]+", " ".join(side).lower())) for side in zip(*starter.pairs(), strict=True)]


@cache
def _starter_trigrams() -> Sequence[Counter[str]]:
    return [Counter(_trigrams(words)) for words in _starter_words()]


def _trigrams(words: Iterable[str]) -> list[str]:
    return [f" {word} "[start : start + 3] for word in words for start in range(len(word))]


def _words(text: str) -> set[str]:
    return {token.key for token in tokenise(text) if token.sort <= Sort.CHARACTER}
