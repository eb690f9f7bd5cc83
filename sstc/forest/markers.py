"""Finding the markers of meanings among a sentence's words, and linking those of an example's two sides.

An aligner often leaves a negation or a particle unlinked, so that "turn" seems to mean `hidupkan` and "wrong" `kena`.
Once they are in one SNODE with the words whose sense they make, no fragment can have the one without the other.
"""

import numpy as np

from sstc.annotation.links import UNLINKED
from sstc.forest.arrays import NONE, Markers
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.languages import meanings
from sstc.text.case import Case
from sstc.text.corpus import BOUNDARY, Vocabulary
from sstc.text.tags import Tag
from sstc.text.tokens import Sort

LONGEST = 3  # Words.
NEGATION, _DEGREE, _POSSIBILITY = map(meanings.bits_of, ("negation", "degree", "possibility"))

_NOUNS = (Tag.NOUN, Tag.PLURAL, Tag.NOUN_OR_VERB, Tag.X)
_CLASSES = {
    **{tag.name: 1 << tag for tag in Tag},
    "NOUN": sum(1 << tag for tag in _NOUNS),
    "END": sum(1 << tag for tag in (Tag.PUNCT, Tag.CCONJ, Tag.SCONJ, Tag.ADP, Tag.TO, Tag.ADV)),
    "START": 1 << Tag.PUNCT,
}

# What must stand beside a marker: the word with this `key`, unless that is 0, and one with a bit in `tags`.
_NEIGHBOUR = record(key="i4", tags="i4")

# It has `length` words, of which the first must have a `capital`. The rows are sorted by their first key, and then in
# the order in which they are tried. The last has the length 0, and stands for no marker.
MARKER = record(
    says="i8", may_say="i8", keys=("i4", LONGEST), before=_NEIGHBOUR, after=_NEIGHBOUR, length="i2", capital="?"
)


def markers_for(languages: tuple[str, str], vocabulary: Vocabulary) -> tuple[Markers, Markers]:
    """Those of each side, whose words it adds to the vocabulary. There are none unless both languages list theirs."""
    source, target = (meanings.markers_of(own) if meanings.are_listed(languages) else {} for own in languages)
    return _as_arrays(source, vocabulary), _as_arrays(target, vocabulary)


def _as_arrays(listed: dict[meanings.Marker, meanings.Meanings], vocabulary: Vocabulary) -> Markers:
    rows = np.array([_row(marker, its, vocabulary) for marker, its in listed.items()], MARKER)
    conditions = (rows["before"]["tags"] > 0).astype(int) + (rows["after"]["tags"] > 0) + rows["capital"]
    ordered = np.zeros(len(rows) + 1, MARKER)
    ordered[:-1] = rows[np.lexsort([-conditions, -rows["length"], rows["keys"][:, 0]])]
    starts = ordered["keys"][:-1, 0].searchsorted(np.arange(rows["keys"].max(initial=0) + 2))
    return Markers(ordered, starts.astype(np.int16))


def _row(marker: meanings.Marker, its: meanings.Meanings, vocabulary: Vocabulary) -> tuple[object, ...]:
    keys = [vocabulary.add(word.lower()) for word in marker.words]
    sides = [
        (0, -1) if not side else (0, _CLASSES[side]) if side in _CLASSES else (vocabulary.add(side), 2**31 - 1)
        for side in (marker.before, marker.after)
    ]
    return *its, keys + [0] * (LONGEST - len(keys)), *sides, len(keys), marker.words[0].istitle()


@subkernel
def marker_at(markers: Markers, words: Array, start: int, end: int) -> Record:
    """The one that starts at a word and lies before `end`. `words` ends with a boundary."""
    key = min(words[start].key, len(markers.starts) - 1)
    for marker in markers.rows[markers.starts[key] : markers.starts[min(key + 1, len(markers.starts) - 1)]]:
        found = start + marker.length <= end and not (marker.capital and words[start].case == Case.LOWER)
        for offset in range(1, marker.length if found else 0):
            found &= words[start + offset].key == marker.keys[offset]
        found = found and _is_beside(marker.before, words[start - 1])
        if found and _is_beside(marker.after, words[start + marker.length]):
            return marker
    return markers.rows[NONE]


@subkernel
def _is_beside(wanted: Record, word: Record) -> bool:
    """An opening mark starts a phrase, like a name."""
    tag = Tag.X.value if word.nesting > 0 else word.tag
    return bool(wanted.tags >> tag & 1 and (not wanted.key or wanted.key == word.key))


@kernel
def link_markers(source: Markers, target: Markers, words: Array, links: Array, starts: Array) -> None:
    """In the examples whose sides lie from each of `starts` on. No link is as high as an example is long."""
    for side in range(0, len(starts) - 1, 2):
        first, middle, last = starts[side], starts[side + 1], starts[side + 2]
        own, others, word, taken = words[first:middle], words[middle:last], 0, 0
        while own[word].key != BOUNDARY:
            marker = marker_at(source, own, word, len(own) - 1)
            if marker.says:
                span = links[first + word : first + word + marker.length]
                new = last - first + word
                keeps = own[word].tag >= Tag.NOUN and span[0] != UNLINKED
                taken |= _link_with_target(target, others, links[middle:last], span, marker.says, taken, new, keeps)
                if marker.says & NEGATION and span[0] == UNLINKED and own[word].head != NONE:
                    span[0] = links[first + own[word].head]
            word += max(marker.length, 1)
        _link_operators(source, target, words[first:last], links[first:last], middle - first)


@subkernel
def _link_with_target(
    markers: Markers, words: Array, links: Array, span: Array, says: int, taken: int, new: int, keeps: bool
) -> int:
    """Give a source marker's `span` of links, and a target marker for each of its meanings, one link.

    That is the target's, unless the source `keeps` its own as a content word does, or else the source's or a `new` one.
    Returns a bit for each word at which such a one starts. Those that are `taken` serve another.
    """
    link, found = new, 0
    for own in span:
        link = own if link == new and own != UNLINKED else link
    while says:
        start = _counterpart(markers, words, links, span, says, taken)
        if start == NONE:
            break
        marker = marker_at(markers, words, start, len(words) - 1)
        link = link if found or keeps or links[start] == UNLINKED else links[start]
        span[:], links[start : start + marker.length] = link, link
        says, found = says & ~marker.may_say, found | 1 << (start & 63)
    return found


@subkernel
def _counterpart(markers: Markers, words: Array, links: Array, span: Array, says: int, taken: int) -> int:
    """The first target marker that is linked to a source one and may say the same; or else the first that says it."""
    word, best = 0, NONE
    while word < len(words) - 1:
        marker = marker_at(markers, words, word, len(words) - 1)
        for link in span[: len(span) if marker.may_say & says else 0]:
            if link == links[word] != UNLINKED:
                return word
        is_free = marker.says & says or (marker.may_say & says and links[word] == UNLINKED)
        best = word if best == NONE and is_free and not taken >> (word & 63) & 1 else best
        word += max(marker.length, 1)
    return best


@subkernel
def _link_operators(source: Markers, target: Markers, words: Array, links: Array, middle: int) -> None:
    """A negation or a word of degree goes with the word that it bears on, unless it has a source of its own.

    `words` and `links` are those of one example, whose target starts at `middle`.
    """
    for word in range(middle, len(words) - 2):
        marker, own = marker_at(target, words, word, word + 1), links[word]
        if not (marker.says & NEGATION or (marker.may_say & _DEGREE and own == UNLINKED)):
            continue
        is_marker = is_content = False
        for other in range(middle - 1 if own != UNLINKED else 0):
            if links[other] == own:
                is_marker |= marker_at(source, words, other, middle - 1).may_say & NEGATION != 0
                is_content |= words[other].tag >= Tag.NOUN
        last = word + 1
        last += last + 2 < len(words) and marker_at(target, words, last, last + 1).may_say & _POSSIBILITY != 0
        if words[last].sort != Sort.WORD or (is_marker and (links[last] != UNLINKED or not is_content)):
            continue
        link = own if links[last] == UNLINKED else links[last]
        for other in range(len(words)):
            links[other] = link if word <= other <= last or (is_content and links[other] == own) else links[other]
