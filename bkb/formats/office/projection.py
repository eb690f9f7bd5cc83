"""Giving each word of a translation the format of the word that it is linked to.

    the <b>red</b> car        kereta <b>merah</b> itu

The engine translates plain text, so formatting never changes the words.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter, itemgetter

from bkb.formats.office.inline import Object
from bkb.formats.office.layout import PLACEHOLDER, Format, Layout
from sstc.engine.word_links import SentenceLinks, Word, WordLinks
from sstc.model.elements import UNLINKED
from sstc.text.sentences import Span
from sstc.text.tags import Tag, english_tag

_FILLERS = Tag.DET, Tag.BE, Tag.OF


@dataclass(slots=True)
class Piece:
    """Some characters of a translated paragraph."""

    text: str
    format: Format
    origin: int | None  # The character of the layout that it comes from, or one near. None between two words.
    object: Object | None = None


def copied(layout: Layout, start: int, end: int) -> Iterator[Piece]:
    """Characters that stay as they are."""
    for run in layout.runs_in(start, end) if start < end else ():
        first = max(start, run.start)
        yield Piece(layout.text[first : min(end, run.end)], run.format, first, run.object)


def projected(layout: Layout, start: int, links: WordLinks) -> Iterator[Piece]:
    """The translation of the stretch that has this `start` in the layout."""
    pieces = _formatted(layout, start, links)
    return _with_objects(layout, pieces, links.translation) if layout.placeholders else pieces


def _with_objects(layout: Layout, pieces: Iterator[Piece], translation: str) -> Iterator[Piece]:
    """Placeholders are found by their characters, since one may be part of a word, as in ``${1}``."""
    owners = [Piece("", piece.format, piece.origin) for piece in pieces for _ in piece.text]
    for found in PLACEHOLDER.finditer(translation):
        if run := layout.placeholders.get(found[0]):
            owners[found.start() : found.end()] = [Piece("", run.format, run.start, run.object)] * len(found[0])
    for owner, characters in groupby(zip(owners, translation, strict=True), itemgetter(0)):
        yield replace(owner, text="".join(map(itemgetter(1), characters)))


def _formatted(layout: Layout, start: int, links: WordLinks) -> Iterator[Piece]:
    done, last = 0, None
    for sentence in links.sentences:
        for (first, end), pieces, plain in _parts(layout, start, sentence, links.translation):
            if first > done:
                form = pieces[0].format if last is None or last.format == pieces[0].format else plain
                yield Piece(links.translation[done:first], form, None)
            yield from pieces
            done, last = end, pieces[-1]
    if last and links.translation[done:]:
        yield Piece(links.translation[done:], last.format, None)


def _parts(
    layout: Layout, start: int, links: SentenceLinks, translation: str
) -> Iterator[tuple[Span, list[Piece], Format]]:
    """A sentence's words, or the whole of one that is in one format; each with the format of the space before it."""
    first, end = (start + place for place in links.source)
    before = layout.runs_in(max(first - 1, start), first + 1)[0].format
    if len(runs := layout.runs_in(first, end)) == 1:
        yield links.target, [Piece(translation[slice(*links.target)], runs[0].format, first)], before
        return
    source, target = ([word for word in side if word.start < word.end] for side in links.words())
    source = [Word(start + word.start, start + word.end, word.sentence, word.link) for word in source]
    sentence = _Sentence(layout, source, target, translation)
    space = min([sentence.plain, *(run.format for run in runs)], key=attrgetter("emphasis"))
    for word, pieces in zip(target, sentence.pieces(), strict=True):
        yield (word.start, word.end), pieces, before if word is target[0] else space


class _Sentence:
    def __init__(self, layout: Layout, source: list[Word], target: list[Word], translation: str) -> None:
        self._layout, self.source, self.target = layout, source, target
        self._ours = [layout.text[word.start : word.end] for word in source]
        self._theirs = [translation[word.start : word.end] for word in target]
        self._formats = list(map(self._format_of, source))
        self.plain = min(dict.fromkeys(self._formats), key=lambda form: (form.emphasis, -self._formats.count(form)))

    def pieces(self) -> Iterator[list[Piece]]:
        """Those of each target word."""
        origins = self._linked()
        self._pair_unlinked(origins)
        self._keep_formats(origins)
        for place, origin in enumerate(origins):
            if origin is None or self._is_filler(origin):
                yield [self._unlinked(place, origins)]
            else:
                yield self._translated(place, origin)

    def _format_of(self, word: Word) -> Format:
        """A word that is partly formatted counts as wholly so, unless that part is its first letter."""
        runs = self._layout.runs_in(word.start, word.end)
        if len(runs) == 1 or (runs[0].end == word.start + 1 and runs[1].end >= word.end):
            return runs[-1].format
        return max((run.format for run in runs), key=attrgetter("emphasis"))

    def _linked(self) -> list[int | None]:
        """For each target word, the source word that it takes its format from."""
        linked = defaultdict(list)
        for place, word in enumerate(self.source):
            if word.link != UNLINKED:
                linked[word.link].append(place)
        return [self._chief(linked[word.link], text) for word, text in zip(self.target, self._theirs, strict=True)]

    def _chief(self, candidates: list[int], text: str) -> int | None:
        """Of several words that one word translates, that which it repeats, or else the most emphatic."""
        if len(candidates) < 2:
            return candidates[0] if candidates else None
        return max(candidates, key=lambda at: (self._ours[at].lower() == text.lower(), self._formats[at].emphasis))

    def _pair_unlinked(self, origins: list[int | None]) -> None:
        """Punctuation goes with the same mark, and a word with an unlinked one beside what its neighbour translates."""
        taken = {self.source[origin].link for origin in origins if origin is not None}
        free = {at for at, word in enumerate(self.source) if word.link not in taken}
        for place, text in enumerate(self._theirs):
            if origins[place] is not None or not free:
                continue
            if text[0].isalnum():
                before = origins[place - 1] if place else -1
                after = origins[place + 1] if place + 1 < len(origins) else len(self.source)
                beside = [at + step for at, step in ((after, -1), (before, 1)) if at is not None]
                fitting = [at for at in beside if at in free and self._ours[at][0].isalnum()]
            else:
                fitting = sorted(at for at in free if self._ours[at] == text)
            if fitting:
                origins[place] = fitting[0]
                free.remove(fitting[0])

    def _keep_formats(self, origins: list[int | None]) -> None:
        """A format whose words have no translation goes to the nearest plain word, so that no link is lost."""
        kept = {self.plain, *(self._formats[origin] for origin in origins if origin is not None)}
        for at, form in enumerate(self._formats):
            if form in kept or not (form.groups or self._ours[at][0].isalnum()):
                continue
            costs = {
                place: abs(self._near(place, origins) - at - 0.25) + (origin is not None)
                for place, origin in enumerate(origins)
                if (origin is None or self._formats[origin] == self.plain) and self._theirs[place][0].isalnum()
            }
            if costs:
                origins[min(costs, key=costs.__getitem__)] = at
            kept.add(form)

    def _is_filler(self, at: int) -> bool:
        """Whether a plain word is one such as "the" or "is", whose translation must not split a phrase's format."""
        return self._formats[at] == self.plain and english_tag(self._ours[at].lower()) in _FILLERS

    def _near(self, place: int, origins: list[int | None]) -> int:
        """The source word of a target word, or else of the next that has one."""
        known = (origin for origin in (*origins[place:], *reversed(origins[:place])) if origin is not None)
        return next(known, 0)

    def _unlinked(self, place: int, origins: list[int | None]) -> Piece:
        """It has a format if the words on both its sides do."""
        sides = reversed(origins[:place]), origins[place + 1 :]
        before, after = (next((self._formats[at] for at in side if at is not None), self.plain) for side in sides)
        form = before if before == after else self.plain
        return Piece(self._theirs[place], form, self.source[self._near(place, origins)].start)

    def _translated(self, place: int, origin: int) -> list[Piece]:
        """A word that is copied keeps the formats of its letters, as H₂O must. An initial stays an initial."""
        word, text, form = self.source[origin], self._theirs[place], self._formats[origin]
        if len(self._layout.runs_in(word.start, word.end)) == 1 and (place or not self._initial(0)):
            return [Piece(text, form, word.start)]
        if text == self._ours[origin]:
            return list(copied(self._layout, word.start, word.end))
        if (place == 0 or origin > 0) and (initial := self._initial(origin if place else 0)):
            return [Piece(text[0], initial, word.start), Piece(text[1:], form, word.start)]
        return [Piece(text, form, word.start)]

    def _initial(self, at: int) -> Format | None:
        """The format of a source word's first letter, if that has one of its own."""
        word = self.source[at]
        first = self._layout.runs_in(word.start, word.end)[0]
        return first.format if first.end == word.start + 1 and first.format != self._formats[at] else None
