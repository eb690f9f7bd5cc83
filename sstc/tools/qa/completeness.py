"""Whether all of a source was translated, and nothing more."""

from collections.abc import Iterator
from itertools import groupby

from sstc.text.case import Case
from sstc.text.tags import Tag
from sstc.text.tokens import Sort, Token
from sstc.tools.findings import Check, Fault
from sstc.tools.lexicon import Lexicon
from sstc.tools.qa.sides import Side

_KNOWN = 3  # Sightings of a word, from which on the bank can tell how it is translated.
_SELDOM_KEPT = 0.1  # Of a word's sightings. One that the targets have more often is a name or a loanword.
_LEFT_WORDS = 3  # So many in a row are no title or label that was kept on purpose.
_MISSING_WORDS = 3  # So many content words in a row that have no counterpart are more than a paraphrase.
_UNRELATED_WORDS = 4  # If none of so many has a counterpart, the target is that of another source.
_SHORT, _VERY_SHORT, _VERY_LONG = 0.8, 0.6, 2.3  # The target's letters, over those expected.
_LEAST_LOSS = 18  # Letters.
_SENTENCE = 25  # Letters. The length of a shorter text says little.


def untranslated_faults(source: Side, target: Side, lexicon: Lexicon) -> Iterator[Fault]:
    def needs_translating(token: Token) -> bool:
        in_sources, in_targets = lexicon.times_seen(token.key)
        return token.sort is Sort.WORD and in_sources > 0 and in_targets < _SELDOM_KEPT * in_sources

    ours, theirs = (
        [token.text.lower() for token in side.tokens if token.sort is not Sort.MARK] for side in (source, target)
    )
    if ours == theirs:
        plain = [token for token in source.words if token.case is Case.LOWER]
        if any(map(needs_translating, plain)) or 2 * sum(map(needs_translating, source.words)) > len(source.words):
            yield Check.UNTRANSLATED, "the target is the same as the source"
        return
    copied = {token.key for token in source.words}
    for start, end in _runs([token.key in copied and token.sort is Sort.WORD for token in target.tokens]):
        left = [token for token in target.tokens[start:end] if token.case is Case.LOWER and needs_translating(token)]
        is_quoted = any(token.nesting for token in target.tokens[max(start - 1, 0) : start])
        has_content = any(token.tag >= Tag.NOUN for token in left)  # A name may have several small words.
        if len(left) >= _LEFT_WORDS and has_content and not is_quoted:
            yield Check.UNTRANSLATED, f"{target.quoted(start, end)} is left in the source's language"


def coverage_faults(source: Side, target: Side, lexicon: Lexicon, usual_ratio: float) -> Iterator[Fault]:
    """A short target is no fault unless it is very short, or a stretch of the source has no counterpart in it."""
    missing = _missing_words(source, target, lexicon)
    expected, found = _letters_in(source) * usual_ratio, _letters_in(target)
    if len(missing) >= _UNRELATED_WORDS and all(missing.values()):
        yield Check.OMISSION, "nothing in the target seems to translate the source"
    elif expected >= _SENTENCE and found < _SHORT * expected:
        if stretch := _longest_stretch(missing):
            yield Check.OMISSION, f"nothing in the target seems to translate {source.quoted(*stretch)}"
        elif found < _VERY_SHORT * expected and expected - found >= _LEAST_LOSS:
            yield Check.OMISSION, f"the target has {found / expected:.0%} of the usual length"
    elif found > _VERY_LONG * max(expected, _SENTENCE):
        yield Check.ADDITION, f"the target has {found / max(expected, 1):.1f} times the usual length"


def _letters_in(side: Side) -> int:
    return sum(len(token.text) for token in side.words)


def _missing_words(source: Side, target: Side, lexicon: Lexicon) -> dict[int, bool]:
    """By place, for each content word of which the bank can tell, whether the target lacks all its translations."""
    stems, missing = {lexicon.stem(token.key) for token in target.tokens}, {}
    for place, token in enumerate(source.tokens):
        if token.sort is Sort.WORD and token.tag >= Tag.NOUN:
            shares, seen = lexicon.translations(token.key)
            is_missing = stems.isdisjoint([*shares, lexicon.stem(token.key)])
            if seen >= _KNOWN or not is_missing:
                missing[place] = is_missing
    return missing


def _longest_stretch(missing: dict[int, bool]) -> tuple[int, int] | None:
    places = list(missing)
    start, end = max(_runs(list(missing.values())), key=lambda run: run[1] - run[0], default=(0, 0))
    return (places[start], places[end - 1] + 1) if end - start >= _MISSING_WORDS else None


def _runs(flags: list[bool]) -> Iterator[tuple[int, int]]:
    for flag, run in groupby(range(len(flags)), flags.__getitem__):
        places = list(run)
        if flag:
            yield places[0], places[-1] + 1
