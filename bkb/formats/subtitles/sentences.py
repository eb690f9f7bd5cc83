"""Putting together the sentences that run on from one cue to the next."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bkb.formats.subtitles.turns import Turn, paired_tags, visible
from bkb.formats.subtitles.words import is_title, starts_sentence
from sstc.text.sentences import sentence_spans

_MOST_CUES = 8  # Captions without punctuation would be one sentence.
_LONGEST_PAUSE = 4.0  # In seconds.
_LEAST_STOPS = 0.2  # In a file with punctuation, at least this share of the turns end a sentence.
_STOP = re.compile(r"""[.!?:;…。！？؟।\])]["'”’»]*$|[-–—]$""")
_TRAILING_DOTS = re.compile(r"\s*(?:\.\.\.|…)$")


class Part(NamedTuple):
    """As much of a sentence as is in one turn."""

    turn: int
    markup: str
    ending: str = ""  # The dots which show that it goes on.


def sentences_of(turns: Sequence[Turn], language: str) -> Iterator[list[Part]]:
    """A turn that no sentence runs into or out of is given whole, however many sentences it has."""
    speech = _Speech(turns, language)
    runs_on = [speech.runs_on(first, second) for first, second in pairwise(turns)] + [False]
    sentence: list[Part] = []
    for number, turn in enumerate(turns):
        *finished, last = _divided(turn.markup) if sentence or runs_on[number] else [turn.markup]
        for markup in finished:
            yield [*sentence, Part(number, markup)]
            sentence = []
        if runs_on[number] and len(sentence) + 1 < _MOST_CUES:
            words = _TRAILING_DOTS.sub("", last) or last
            sentence.append(Part(number, words, last[len(words) :]))
        else:
            yield [*sentence, Part(number, last)]
            sentence = []


class _Speech:
    def __init__(self, turns: Sequence[Turn], language: str) -> None:
        texts = [visible(turn.markup).strip() for turn in turns]
        self._language = language
        self._is_punctuated = sum(bool(_STOP.search(text)) for text in texts) >= _LEAST_STOPS * len(texts)

    def runs_on(self, first: Turn, second: Turn) -> bool:
        before, after = visible(first.markup).strip(), visible(second.markup).strip()
        is_next = first.cue != second.cue and -0.5 < second.cue.shown - first.cue.hidden <= _LONGEST_PAUSE
        if not is_next or second.is_apart or second.voice not in ("", first.voice) or after[0] in "[(":
            return False
        word = found[0] if (found := re.search(r"\w+", after)) else ""
        if _TRAILING_DOTS.search(before):
            return second.follows_dots or word.islower()
        if _STOP.search(before):
            return is_title(before.split()[-1]) and word.istitle() and not starts_sentence(word, self._language)
        if after.isupper() and " " in after and not before.isupper():  # A sign, or a caption.
            return False
        if before.endswith(",") or word[:1].islower():
            return True
        if before.isupper():  # A caption, unless all the speech is in capitals.
            return self._is_punctuated and after.isupper()
        return self._is_punctuated and not starts_sentence(word, self._language)


def _divided(markup: str) -> list[str]:
    """Into sentences, but never between a pair of tags."""
    pairs = paired_tags(markup).items()
    cuts = [start for start, _ in sentence_spans(markup)[1:] if not any(a[0] < start <= b[0] for a, b in pairs)]
    cuts = [cut for cut in cuts if markup[cut - 1] == " "]
    return [markup[start:end].strip() for start, end in pairwise([0, *cuts, len(markup)])]
