"""Reading a correction as phrases that take the place of the draft's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import dropwhile
from typing import NamedTuple

import numpy as np

from sstc.annotation.links import UNLINKED
from sstc.forest.shared import SharedForest
from sstc.forest.substitutions import Phrase, Substitution
from sstc.languages.analogy import closed_class_of
from sstc.model import Outline, Side
from sstc.text.corpus import UNKNOWN
from sstc.text.tokens import Sort, tokenise

Sources = frozenset[int]  # Places among the words of the source. Marks and literals are not counted.

_NO_SOURCES: Sources = frozenset()
_ONE_PART = 0.9  # A target word belongs to the part of a source that has this share of its links to them all.


class Rewording(NamedTuple):
    """`other_changes` are the words that were put in or taken out apart from the substitutions."""

    substitutions: list[Substitution]
    other_changes: list[str]


class _Target(NamedTuple):
    """The words of a draft or of its correction, what each translates, and the places of those that the other lacks."""

    keys: list[str]
    sources: list[Sources]
    changed: set[int]

    def translating(self, sources: Sources) -> list[int]:
        return [place for place, own in enumerate(self.sources) if own & sources]


def rewording_of(draft: Sequence[Outline], correction: Outline, forest: SharedForest) -> Rewording:
    """`Masukkan kata laluan anda`, corrected to `Masukkan katalaluan`, gives `kata laluan → katalaluan`."""
    source, language = [key for key, _ in keys_of(correction.source)], forest.languages[1]
    old, new = _target_of(draft, source), _target_of([correction], source)
    _Comparison(old, new, _nouns_of(correction.source), forest).relink()
    substitutions = []
    for sources in _elements([*old.sources, *new.sources]):
        before, after = old.translating(sources), new.translating(sources)
        is_changed = not (old.changed.isdisjoint(before) and new.changed.isdisjoint(after))
        if is_changed and all(map(_is_run, (sorted(sources), before, after))):
            phrases = _trimmed(old.keys[before[0] : before[-1] + 1], new.keys[after[0] : after[-1] + 1], language)
            if all(phrases) and phrases[0] != phrases[1]:
                whole = Substitution(tuple(source[min(sources) : max(sources) + 1]), *phrases)
                substitutions.append(_narrowed(whole, forest))
                old.changed.difference_update(before)
                new.changed.difference_update(after)
    others = [side.keys[place] for side in (old, new) for place in sorted(side.changed)]
    return Rewording(list(dict.fromkeys(substitutions)), others)


def keys_of(side: Side) -> list[tuple[str, int]]:
    """The key and the link of each word, without the marks and the literals."""
    words = zip(side.sentence.words, side.links, strict=True)
    return [(token.key, link) for word, link in words for token in tokenise(word) if token.sort <= Sort.CHARACTER]


def _nouns_of(side: Side) -> set[int]:
    words = zip(side.sentence.words, side.pos, strict=False)
    classes = [pos for word, pos in words for token in tokenise(word) if token.sort <= Sort.CHARACTER]
    return {place for place, pos in enumerate(classes) if pos == "NOUN"}


def _target_of(sentences: Sequence[Outline], source: list[str]) -> _Target:
    """Their own sources may have other words than this one, where a compound was taken apart."""
    own = [(key, (number, link)) for number, each in enumerate(sentences) for key, link in keys_of(each.source)]
    by_link = defaultdict(set)
    for start, place, size in SequenceMatcher(None, [key for key, _ in own], source).get_matching_blocks():
        for offset in range(size):
            by_link[own[start + offset][1]].add(place + offset)
    words = [(key, (number, link)) for number, each in enumerate(sentences) for key, link in keys_of(each.target)]
    sources = [_NO_SOURCES if link[1] == UNLINKED else frozenset(by_link[link]) for _, link in words]
    return _Target([key for key, _ in words], sources, set())


class _Comparison(NamedTuple):
    """The draft says more of what a word translates than the correction's own links do, which are guesses."""

    old: _Target
    new: _Target
    nouns: set[int]  # In the source.
    forest: SharedForest

    def relink(self) -> None:
        """Find the words that have changed, and give each word the sources of the one that it is or replaces."""
        old, new = self.old, self.new
        edits = []
        for step, start, end, low, high in SequenceMatcher(None, old.keys, new.keys).get_opcodes():
            if step == "equal":
                new.sources[low:high] = old.sources[start:end]
            else:
                edits.append((range(start, end), range(low, high)))
        taken_out = {old.keys[place]: old.sources[place] for before, _ in edits for place in before}
        moved = taken_out.keys() & {new.keys[place] for _, after in edits for place in after}
        for before, after in edits:
            gone = [place for place in before if old.keys[place] not in moved]
            fresh = [place for place in after if new.keys[place] not in moved]
            for place in set(after).difference(fresh):
                new.sources[place] = taken_out[new.keys[place]]
            old.changed.update(gone)
            new.changed.update(fresh)
            self._relink_edit(gone, fresh)

    def _relink_edit(self, gone: list[int], fresh: list[int]) -> None:
        old, new = self.old, self.new
        replaced = {old.sources[place] for place in gone} - {_NO_SOURCES}
        translated = _NO_SOURCES.union(*old.sources)
        if len(replaced) > 1 or not (replaced or any(self._is_content(new.keys[place]) for place in fresh)):
            return
        sources = replaced.pop() if replaced else self._lengthened(fresh)
        for side, places in (old, gone), (new, fresh):
            for place in places:
                if side.sources[place] and side.sources[place].isdisjoint(translated):
                    continue  # It translates a word that the draft dropped.
                if side.sources[place] & sources or self._is_content(side.keys[place]):
                    side.sources[place] = sources

    def _lengthened(self, inserted: list[int]) -> Sources:
        """The source of the neighbour that some words are added to.

        That is the one that they are linked with, or else a noun, or else the one that they are oftener seen beside.
        Failing all that, a Malay word follows the one that it modifies, and an English word goes before it.
        """
        keys, sources, _ = self.new
        own, first, last = _NO_SOURCES.union(*(sources[place] for place in inserted)), inserted[0], inserted[-1]
        sides = [(first - 1, first - 1), (last + 1, last)][:: -1 if self.forest.languages[1] == "en" else 1]
        ranks = {
            host: (bool(host & own), bool(host & self.nouns), _times_adjacent(self.forest, *keys[left : left + 2]))
            for place, left in sides
            if 0 <= place < len(keys) and (host := sources[place]) and self._is_content(keys[place])
        }
        return max(ranks, key=ranks.__getitem__, default=own)

    def _is_content(self, key: str) -> bool:
        return not closed_class_of(key, self.forest.languages[1])


def _times_adjacent(forest: SharedForest, first: str, second: str) -> int:
    numbers, keys = forest.vocabulary.numbers, forest.arrays.keys
    if first not in numbers or second not in numbers:
        return 0
    return int(np.count_nonzero(keys[np.flatnonzero(keys[:-1] == numbers[first]) + 1] == numbers[second]))


def _narrowed(substitution: Substitution, forest: SharedForest) -> Substitution:
    """To one word of its source, if the rest of the translation is kept: `right-click` gives `right`, for `kanan`."""
    source, old, new = substitution
    parts, numbers = [part for key in source for part in key.split("-")], forest.vocabulary.numbers
    gone, fresh = (tuple([key for key in one if key not in other]) for one, other in ((old, new), (new, old)))
    if len(parts) < 2 or len(gone) != 1 or len(old) < 2 or not fresh:
        return substitution
    linked = forest.counts.between(
        np.array([numbers.get(part, UNKNOWN) for part in parts]), numbers.get(gone[0], UNKNOWN)
    )
    is_sure = linked.max() > _ONE_PART * linked.sum()
    return Substitution((parts[linked.argmax()],), gone, fresh) if is_sure else substitution


def _elements(linked: Iterable[Sources]) -> list[Sources]:
    """The groups of source words that are translated together on either side, in their order."""
    groups: dict[int, Sources] = {}
    for sources in linked:
        group = sources.union(*(groups.get(place, ()) for place in sources))
        groups |= dict.fromkeys(group, group)
    return sorted(set(groups.values()), key=min)


def _is_run(places: list[int]) -> bool:
    return bool(places) and places[-1] - places[0] == len(places) - 1


def _trimmed(old: list[str], new: list[str], language: str) -> tuple[Phrase, Phrase]:
    """Without a `yang` or a `di` that leads up to both phrases or to one, unless a phrase has nothing else."""

    def from_content(keys: list[str]) -> Phrase:
        return tuple(dropwhile(lambda key: closed_class_of(key, language), keys)) or tuple(keys)

    return from_content(old), from_content(new)
