"""Noticing swapped pairs and text in the wrong language, by where the bank and the starter have their words."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, compress
from statistics import fmean

import numpy as np

from sstc import starter
from sstc.annotation.counts import ANYTHING
from sstc.checks.screening import Fault, Remedy, UnfitError
from sstc.errors import InputError
from sstc.forest.shared import SharedForest
from sstc.languages.codes import word_lists_of
from sstc.model import Example, MonolingualText
from sstc.text.tokens import Sort, tokenise

_SAMPLE = 40  # So many of a file's pairs are looked at.
_PLAINLY = 0.5  # The least score of a side that counts.
_PRIOR = 1  # What the starter says of a word counts as so many of the bank's sightings.
_DOUBT = 8  # The log-odds at which a guess from letters scores three quarters.
_VOTES = (0, 1, 3)  # For a direction, by how many of a pair's sides speak for it. One alone may be a loanword.
_LEAST_VOTES = 3

_SENTENCES = 200  # So many of a monolingual file's are looked at.
_LEAST_WORDS = 3  # Fewer show no language.
_MOST_FOREIGN = 1 / 3  # The share of its words that may be in sentences that look more like the source language.
_MOSTLY = 0.5  # The share of those that must be known source words for that language to be named.
_LEAST_KNOWN = 0.15  # The share that must be known target words, unless their letters show the language.
_LEAST_VOCABULARY = 1000  # Of the targets. With fewer words, it says nothing that those of a text are unknown.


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


def check_language(sentences: Iterable[MonolingualText], forest: SharedForest, languages: tuple[str, str]) -> None:
    """Refuse a file, or a batch from no file, that is largely in the source language, or plainly in a third."""
    by_file = defaultdict(list)
    for sentence in sentences:
        by_file[sentence.read_from].append(sentence)
    of_source, of_target = _known_words(forest, languages)
    for own in by_file.values():
        sample = {sentence: _words(sentence.text) for sentence in own[:: 1 + len(own) // _SENTENCES]}
        if len(words := list(chain(*sample.values()))) < _LEAST_WORDS:
            continue
        score = {word: _word_score(word, forest, languages) for word in set(words)}
        foreign = {each: its for each, its in sample.items() if its and fmean(score[word] for word in its) > _PLAINLY}
        foreign_words = list(chain(*foreign.values()))
        if len(foreign_words) >= max(_LEAST_WORDS, _MOST_FOREIGN * len(words)):
            is_source = fmean(word in of_source for word in foreign_words) > _MOSTLY
            raise _wrong_language(foreign, languages[0] if is_source else "another language", languages[1])
        known = fmean(word in of_target and score[word] <= 0 for word in words)
        looks_right = fmean(score[word] for word in words) < -_PLAINLY
        if len(of_target) >= _LEAST_VOCABULARY and known < _LEAST_KNOWN and not looks_right:
            raise _wrong_language(sample, "another language", languages[1])


def _wrong_language(words: Mapping[MonolingualText, set[str]], seeming: str, target_lang: str) -> InputError:
    sentence = max(words, key=lambda each: len(words[each]))
    remedy = Remedy(f"Give text in {target_lang} alone, which the bank translates into.", "force")
    return sentence.error(f'the text seems to be in {seeming}, not {target_lang}: "{sentence.text:.60}". {remedy}')


def _known_words(forest: SharedForest, languages: tuple[str, str]) -> list[set[str]]:
    """For each side, those of the examples, and the starter's if it has that language."""
    keys, strings = np.arange(len(forest.vocabulary)), forest.vocabulary.strings
    seen = forest.counts.between(keys, ANYTHING), forest.counts.between(ANYTHING, keys)
    of_starter = dict(zip(starter.LANGUAGES, _starter_words(), strict=True))
    return [
        {*compress(strings, counts), *of_starter.get(word_lists_of(language), ())}
        for counts, language in zip(seen, languages, strict=True)
    ]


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
