"""Whether a translation has its source's negations, and no other.

A negation is stated, as by "not", or lies in the sense of a word, such as "invalid" or "without". Those of the target
that serve such a word are set aside, and the rest are counted against those that the source states.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from sstc.forest.markers import NEGATION
from sstc.languages import meanings
from sstc.languages.english.derivations import Derivation, bases_of
from sstc.languages.english.lexicon import classify, is_listed
from sstc.languages.stems import stem
from sstc.text.tokens import Sort
from sstc.tools.findings import Check, Fault
from sstc.tools.lexicon import Lexicon
from sstc.tools.qa.sides import Marked, Side

_USUALLY = 0.6  # A word that is translated with a negation so often has one in its sense.
_DOUBT, _DOUBT_OF_MARKER = 3, 1  # Sightings without one that are added. A listed word needs less proof.
_SOMETIMES = 0.05  # And one that gets it so often may account for one.
_LINKED = 0.08  # The least share of a translation that counts as a word's own.
_REACH = 3  # A negation bears on one of so many words after it.
_FAMILIAR = 20  # Sightings. A word with fewer may get a negation that the bank has not seen it with.
_NEGATIVE_AFFIX = re.compile(r"^(?:un|i[lmnr]|dis|non)....|less")


class _Meaning(NamedTuple):
    """`invalid` has `_Meaning({"sah"}, {"tidak"}, True, True)`."""

    stems: set[str]  # Of its translations and those of its positive, but for negations.
    negations: set[str]  # The stems of those that it gets.
    is_negative: bool  # Whether `stems` say the opposite of it.
    may_be_negative: bool
    is_marker: bool = False  # Of a negation that it only may say.


def negation_check(lexicon: Lexicon) -> Callable[[Side, Side], Iterable[Fault]]:
    """It finds nothing in a pair of languages whose markers are not listed."""
    if not meanings.are_listed(lexicon.languages):
        return lambda source, target: ()
    return partial(_faults, lexicon, cache(partial(_meaning_of, lexicon)))


def _faults(lexicon: Lexicon, meaning_of: Callable[[str], _Meaning], source: Side, target: Side) -> Iterator[Fault]:
    ours, theirs = ([marker for marker in side.markers if marker.may_say & NEGATION] for side in (source, target))
    stated, stems = [m for m in ours if _is_stated(m, source, target)], [lexicon.stem(t.key) for t in target.tokens]
    words, free = _other_words(source, ours, meaning_of), list(theirs)
    for place, word in words.items():
        if own := next((marker for marker in free if _serves(marker, word, stems)), None):
            free.remove(own)
        elif word.is_negative and len(free) <= len(stated) and _is_affirmed(word, stems, words.values(), theirs):
            yield Check.NEGATION, f"the target seems to have lost the negation of {source.quoted(place, place + 1)}"
            return
    if len(free) < len(stated):
        listed = " and ".join(source.quoted(*marker[:2]) for marker in stated)
        yield Check.NEGATION, f"the source has {listed}, but the target has {'fewer' if theirs else 'no negation'}"
    elif not (ours or any(word.may_be_negative for word in words.values()) or "?" in stems):  # As in "isn't it?"
        for start, end, says, _ in free:
            if says & NEGATION and any(word.stems.intersection(stems[end : end + _REACH]) for word in words.values()):
                yield Check.NEGATION, f"only the target has a negation, {target.quoted(start, end)}"


def _is_stated(marker: Marked, source: Side, target: Side) -> bool:
    """That of "whether or not" or of a closing ", isn't it?" is not. Nor is one that is copied as a keyword."""
    match ["", "", *(token.key for token in source.tokens)][marker.start :]:
        case [_, "or", "not", *_] | [",", _, "not", _, "?", *_]:
            return False
    is_copied = any(token.key == source.tokens[marker.start].key for token in target.tokens)
    return bool(marker.says & NEGATION) and not is_copied


def _other_words(source: Side, markers: list[Marked], meaning_of: Callable[[str], _Meaning]) -> dict[int, _Meaning]:
    """By place, those that state no negation."""
    words = {place: meaning_of(token.key) for place, token in enumerate(source.tokens) if token.sort is Sort.WORD}
    for start, end, says, _ in markers:
        if says & NEGATION:
            words = {place: word for place, word in words.items() if not start <= place < end}
        elif start in words:
            words[start] = words[start]._replace(is_marker=True)
    return words


def _serves(marker: Marked, word: _Meaning, stems: list[str]) -> bool:
    """Whether a marker of the target is the translation of a word, as `tanpa` is, or a part of it, as `tidak` is."""
    if not marker.says & NEGATION:
        return stems[marker.start] in word.negations or (word.is_marker and word.is_negative)
    negated = stems[marker.end : marker.end + _REACH]
    return word.is_negative and stems[marker.start] in word.negations and not word.stems.isdisjoint(negated)


def _is_affirmed(word: _Meaning, stems: list[str], words: Iterable[_Meaning], negations: list[Marked]) -> bool:
    """Whether the target has what a negative word negates, though no other word of the source accounts for that.

    A word that is a negation and nothing more, as "without" is, needs only some negation in the target.
    """
    if not word.stems:
        return word.is_marker and not negations and word.negations.isdisjoint(stems)
    return bool(word.stems.intersection(stems).difference(*(other.stems for other in words if not other.is_negative)))


def _meaning_of(lexicon: Lexicon, word: str) -> _Meaning:
    (shares, seen), listed = lexicon.translations(word), _negations_of(lexicon.languages[1])
    negations = {own for own in listed.keys() & shares.keys() if shares[own] >= _SOMETIMES}
    doubt = _DOUBT_OF_MARKER if word in _negation_words(lexicon.languages[0]) else _DOUBT
    is_negative = sum(shares[own] for own in negations if listed[own]) * seen / (seen + doubt) >= _USUALLY
    is_english = lexicon.languages[0] == "en"
    if is_english and (positive := _positive_of(word)):
        shares = lexicon.translations(positive).shares | (shares if is_negative else {})
        negations, is_negative = set(listed) if shares else set(), bool(shares)
    stems = {own for own, share in shares.items() if share >= _LINKED} - listed.keys()
    may_be_negative = bool(negations or (is_english and seen < _FAMILIAR and _NEGATIVE_AFFIX.search(word)))
    return _Meaning(stems, negations, is_negative, may_be_negative)


def _positive_of(word: str) -> str:
    """`valid` for `invalid`, `saved` for `unsaved` and `wire` for `wireless`; and "" for `undo` or `input`."""
    if not _NEGATIVE_AFFIX.search(word):
        return ""
    for base, derivation in bases_of(word):
        if derivation in (Derivation.OPPOSITE, Derivation.WITHOUT):
            return base
    rest = word[2:]
    are_adjectives = all(re.search("adjective|predicative", classify(own).kind) for own in (word, rest))
    return rest if are_adjectives and is_listed(rest) else ""


@cache
def _negation_words(language: str) -> set[str]:
    """The markers of one word that may say a negation."""
    markers = meanings.markers_of(language).items()
    return {own.words[0] for own, its in markers if not own.words[1:] and its.may_say & NEGATION}


@cache
def _negations_of(language: str) -> dict[str, bool]:
    """Their stems, each with whether it is the whole word. Another may be that of other words."""
    words = _negation_words(language)
    return {stem(word, language): stem(word, language) in words for word in words}
