"""The string of an SSTC: its exact text, and where its words are."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sstc.errors import IllFormedError
from sstc.model.intervals import IntervalSet

# Unicode's Default_Ignorable_Code_Point, as the inside of a character class.
INVISIBLE = (
    "\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)

_NON_SPACE = re.compile(r"\S+")
_VISIBLE = re.compile(rf"[^\s\u2800{INVISIBLE}]")  # U+2800 is the space of braille.


@dataclass(frozen=True, slots=True)
class Sentence:
    """A text and the character offsets of its words: ``Sentence("Save it.", ((0, 4), (5, 7), (7, 8)))``.

    The words are in order and hold every visible character. A word may have spaces inside it, as an HTML tag
    does, but not at its ends. A script without spaces has one word a character.
    """

    text: str
    spans: tuple[tuple[int, int], ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "spans", tuple(map(tuple, self.spans)))
        text, previous_end = self.text, 0
        for start, end in self.spans:
            if not previous_end <= start < end <= len(text):
                raise IllFormedError(
                    f"the word at characters {start} to {end} is empty, out of order or outside the text. "
                    "Give the words from left to right, without overlap."
                )
            if text[start].isspace() or text[end - 1].isspace():
                raise IllFormedError(f'the word "{text[start:end]}" starts or ends with whitespace. Trim it.')
            if (skipped := text[previous_end:start].strip()) and _VISIBLE.search(skipped):
                raise _in_no_word(skipped)
            previous_end = end
        if (skipped := text[previous_end:].strip()) and _VISIBLE.search(skipped):
            raise _in_no_word(skipped)

    @classmethod
    def split(cls, text: str) -> Sentence:
        """The sentence whose words are separated by whitespace."""
        return cls(text, tuple([match.span() for match in _NON_SPACE.finditer(text)]))

    @classmethod
    def of_words(cls, text: str, words: Iterable[str]) -> Sentence:
        """The sentence with these words, which must spell out `text` in order."""
        spans = []
        end = 0
        for word in words:
            start = text.find(word, end)
            if start < 0:
                where = f'the text after "{text[:end][-40:]}"' if end else "the text"
                raise IllFormedError(f'the word "{word}" is not in {where}. Copy its words exactly, in order.')
            end = start + len(word)
            spans.append((start, end))
        return cls(text, tuple(spans))

    @property
    def words(self) -> tuple[str, ...]:
        return tuple([self.text[start:end] for start, end in self.spans])

    @property
    def whole(self) -> IntervalSet:
        """The interval of the whole string."""
        return IntervalSet.span(0, len(self.spans))

    def substring(self, words: IntervalSet) -> str:
        """The exact text of each interval, with an ellipsis for each gap: ``picks … up``."""
        if words.end > len(self):
            raise self.overrun(f"the interval set {words}")
        return " … ".join(self.text[self.spans[start][0] : self.spans[end - 1][1]] for start, end in words.intervals)

    def overrun(self, culprit: str) -> IllFormedError:
        """The error to raise when `culprit` names a word beyond the last."""
        size = "1 word" if len(self) == 1 else f"{len(self)} words"
        return IllFormedError(f"{culprit} reaches past the sentence's {size}. Use positions from 0 to {len(self)}.")

    def __len__(self) -> int:
        return len(self.spans)

    def __str__(self) -> str:
        return self.text


def _in_no_word(skipped: str) -> IllFormedError:
    return IllFormedError(f'"{skipped}" is in the text but in none of its words. Give every word, punctuation too.')
