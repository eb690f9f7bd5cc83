"""What each word of the input says that its translation must say too."""

from sstc.forest.arrays import Markers
from sstc.forest.markers import marker_at
from sstc.kernel import Array, subkernel
from sstc.languages import meanings
from sstc.text.case import Case

_NUMERALS, _TIMES_OF_DAY = meanings.bits_of("two", "billion"), meanings.bits_of("morning", "evening")


@subkernel
def find_meanings(markers: Markers, tokens: Array, places: Array) -> None:
    """The words of one marker are bound together. Numbers in words keep their order, as "five hundred" must."""
    word = 0
    while word < len(tokens) - 1:
        marker = marker_at(markers, tokens, word, len(tokens) - 1)
        places[word].says, places[word].may_say = marker.says, marker.may_say
        tokens[word].ordered |= marker.says & _NUMERALS != 0
        if marker.says & _TIMES_OF_DAY:
            tokens[word].case = Case.LOWER  # The capitals of "PM" are not those of its translation.
        for place in places[word + 1 : word + marker.length if marker.says else 0]:
            place.bound = place.continues = True
        word += max(marker.length, 1)
