"""Dividing a translation among cues and lines: in proportion, and where a reader would pause."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import regex

from bkb.formats.subtitles.turns import TAG, paired_tags, visible
from bkb.formats.subtitles.words import class_of, is_title
from sstc.text.messages.patterns import UNSPACED

# A word with its tags and the space after it. In a script without spaces, each character is one.
_WORD = regex.compile(
    rf"(?:{TAG})*(?:{UNSPACED}\p{{M}}*\p{{P}}*|(?:{TAG}|(?!{UNSPACED})[^ ])+)(?: +\p{{P}}+(?![^ ]))? *"
)

_REACH = 8  # A break is sought within so many words of its proportion.

# Costs are in squares of this many characters, by which a part is too long or too short.
_CHARACTERS = 7
_OVERFLOW, _INSIDE_TAGS, _AFTER_PUNCTUATION, _INSIDE_PHRASE = 12, 6, -9, 4
_OPENERS = {"SCONJ": -7, "CCONJ": -7, "ADP_OR_SCONJ": -7, "RELATIVE": -4, "ADP": -4}  # Of clauses and of phrases.
_BEFORE_WORD = {**_OPENERS, "AUX": -3, "COPULA": -3, **dict.fromkeys(["DEMONSTRATIVE", "PARTICLE"], _INSIDE_PHRASE)}
_AFTER_WORD = dict.fromkeys([*_OPENERS, "DET", "NUM", "AUX", "PART", "DEGREE"], _INSIDE_PHRASE)


def words_of(markup: str) -> list[str]:
    return _WORD.findall(markup)


def divided(markup: str, shares: Sequence[int], language: str, width: int | None = None) -> list[str]:
    """A text in parts whose lengths are near these shares, and if possible within `width`. None of them is empty, so
    there are fewer if the words are too few.
    """
    words = words_of(markup)
    if len(shares) == 1 or len(words) <= len(shares):
        return [markup] if len(shares) == 1 else [word.strip(" ") for word in words]
    offsets, costs = [0, *accumulate(len(visible(word)) for word in words)], [*_break_costs(words, language), 0]

    def cost(share: int, start: int, end: int) -> float:
        length = offsets[end] - offsets[start]
        overflow = _OVERFLOW if width and length > width + 1 else 0
        return ((length - offsets[-1] * share / sum(shares)) / _CHARACTERS) ** 2 + overflow + costs[end - 1]

    best = {0: (0.0, [0])}  # By how many words the parts so far hold: their least cost, and where they were cut.
    for share, ends in zip(shares, _likely_ends(shares, len(words)), strict=True):
        best = {
            end: min((so_far + cost(share, at, end), [*cuts, end]) for at, (so_far, cuts) in best.items() if at < end)
            for end in ends
            if end > min(best)
        }
    return ["".join(words[start:end]).strip(" ") for start, end in pairwise(best[len(words)][1])]


def with_own_tags(parts: Sequence[str]) -> list[str]:
    """A pair of tags that two cues share is closed in the first, and opened again in the second."""
    whole, cuts = "".join(parts), [0, *accumulate(map(len, parts))]
    pairs = sorted(paired_tags(whole).items())
    across = [[(whole[slice(*a)], whole[slice(*b)]) for a, b in pairs if a[0] < cut <= b[0]] for cut in cuts]
    return [
        "".join([*(opener for opener, _ in before), part, *(closer for _, closer in reversed(after))])
        for part, (before, after) in zip(parts, pairwise(across), strict=True)
    ]


def _likely_ends(shares: Sequence[int], words: int) -> Iterator[range]:
    """For each part, after how many words it may end: near its proportion, and leaving a word for each other."""
    spare, total = words - len(shares), sum(shares)
    for number, so_far in enumerate(accumulate(shares), 1):
        middle = number + spare * so_far // total
        yield range(max(number, middle - _REACH), min(number + spare, middle + _REACH) + 1)


def _break_costs(words: list[str], language: str) -> list[int]:
    """Of a break after each word but the last."""
    pairs, costs = paired_tags("".join(words)).items(), []
    for (word, following), cut in zip(pairwise(words), accumulate(map(len, words)), strict=False):
        text = visible(word).strip()
        if is_title(text):
            cost = 2 * _INSIDE_PHRASE
        elif regex.search(r"[,.;:!?…，。、！？]\p{P}*$", text):
            cost = _AFTER_PUNCTUATION
        else:
            following = visible(following).strip(" ,.;:!?")
            cost = _AFTER_WORD.get(class_of(text, language)) or _BEFORE_WORD.get(class_of(following, language), 0)
        costs.append(cost + _INSIDE_TAGS * any(opener[0] < cut <= closer[0] for opener, closer in pairs))
    return costs
