"""The ways in which a sentence's rules agree with a prefix: a rule's first words are words that have been typed.

The typed words need not be in an order that the rules could give. For `Paras min` and `the oil level`:

    rule              places   gain
    paras             0        15     wholly typed
    paras minyak itu  0, 1     27     the prefix ends inside it
    minyak            1        12
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from sstc.engine.completion.options import Option
from sstc.engine.completion.prefix import Prefix
from sstc.languages.lemmas import lemma_of
from sstc.text.tokens import Sort

# In place of a place in the prefix, for the words of a rule that the typist has gone past.
LEFT_OUT, POSTPONED = -1, -2

CERTAIN = 60.0  # The gain of a word whose counterpart in the input is settled. No difference in scores outweighs it.

_OF_ANY_WORD, _OF_LINKED_WORD = 9.0, 12.0  # The second is in proportion to how often the examples link it.
_OF_FIRST_LETTER, _OF_LETTER = 8.0, 3.0  # Of an unfinished word.
_DISTORTION = 2.5  # Times the log of how far a word is from where the draft has it.
_MOST_PLACES = 8  # Of one word, at each end of the prefix.


class Agreement(NamedTuple):
    option: Option
    places: tuple[int, ...]  # In the prefix, of each of its first words. One typed word may stand for several.
    gain: float

    @property
    def is_typed(self) -> bool:
        return min(self.places, default=LEFT_OUT) >= 0

    def is_in_order(self, place_of: Mapping[int, int]) -> bool:
        """Whether its typed words stand on the right side of each slot's, given where the input's words are typed."""
        first, *ends = self.option.bounds
        for slot, end in zip(self.option.slots, ends, strict=False):
            before, after = self.places[: end - first], self.places[end - first :]
            typed = [place_of[word] for word in slot if word in place_of]
            if before and typed and max(typed) < before[-1]:
                return False
            if after and not (typed and min(typed) < after[0]):
                return False
        return True


class Matcher:
    """`counterparts` has the input's word for some places of the prefix. There, any translation of that word agrees."""

    def __init__(self, prefix: Prefix, counterparts: Mapping[int, int]) -> None:
        self._prefix, self._options, self._counterparts = prefix, prefix.options, counterparts
        self._place_of = {word: place for place, word in counterparts.items()}
        self._literals = set(prefix.options.literals)
        places = defaultdict(list)
        for place, form in enumerate(prefix.forms[: prefix.finished]):
            if place not in counterparts:
                places[form].append(place)
        self._places = {form: sorted({*own[:_MOST_PLACES], *own[-_MOST_PLACES:]}) for form, own in places.items()}
        self._begun = (
            {form for form in set(prefix.options.forms) if prefix.begins(form)} if prefix.unfinished else set()
        )

    def agreements(self) -> Iterator[Agreement]:
        for option in self._options.rules:
            if option.bounds[0] < option.bounds[-1] and (places := self._places_of(option.bounds[0])):
                parts = [range(*ends) for ends in pairwise(option.bounds) if ends[0] < ends[1]]
                for place in places:
                    yield from self._from(Agreement(option, (), 0.0), parts, place)

    def _places_of(self, word: int) -> list[int]:
        """Those at which a rule's word may stand."""
        form, anchor = self._options.forms[word], self._options.anchors[word]
        if anchor in self._place_of and self._options.linked[word]:
            return [self._place_of[anchor]]
        return self._places.get(form, []) + [len(self._prefix) - 1] * (form in self._begun)

    def _from(self, agreed: Agreement, parts: list[range], place: int) -> Iterator[Agreement]:
        """Lay the first of some parts from a place on, and each of the others at the next place where it starts."""
        option, places, gain = agreed
        word, end = parts[0].start, parts[0].stop
        while word < end and place < len(self._prefix):
            if place not in self._places_of(word) or not (length := self._length(option, word, end, place)):
                return
            places, gain = places + (place,) * length, gain + self._gain(word, place)
            word, place = word + length, place + 1
        yield (agreed := Agreement(option, places, gain))
        if parts[1:] and (later := [other for other in self._places_of(parts[1].start) if other >= place]):
            yield from self._from(agreed, parts[1:], later[0])

    def _length(self, option: Option, word: int, end: int, place: int) -> int:
        """How many of a rule's words a typed one stands for: a word of another root replaces a whole translation."""
        options, anchor = self._options, self._options.anchors[word]
        if place not in self._counterparts:
            is_literal = (
                anchor in self._literals and options.linked[word] and options.forms[word] != self._prefix.forms[place]
            )
            return not is_literal or options.forms[word].startswith(self._prefix.tokens[place].text)
        language = options.forest.languages[1]
        if lemma_of(options.forms[word], "", language) == lemma_of(self._prefix.forms[place], "", language):
            return 1
        if any(options.meanings[other] for other in option.own if other != anchor):
            return 0  # The words that would give way may be those that carry the meaning.
        others = (other for other in range(word, end) if options.anchors[other] != anchor or not options.linked[other])
        return next(others, end) - word

    def _gain(self, word: int, place: int) -> float:
        prefix, anchor = self._prefix, self._options.anchors[word]
        if place in self._counterparts:
            return CERTAIN
        is_linked = self._options.linked[word] and prefix.tokens[place].sort < Sort.MARK
        gain = _OF_ANY_WORD + _OF_LINKED_WORD * prefix.linked_shares[place] * is_linked
        if place == prefix.finished and self._options.forms[word] != prefix.forms[place]:
            gain = min(_OF_FIRST_LETTER + _OF_LETTER * (len(prefix.forms[place]) - 1), _OF_ANY_WORD + _OF_LINKED_WORD)
        return gain - _DISTORTION * math.log1p(abs(self._options.ranks[anchor] - prefix.progress[place]))
