"""Counting a job's words by how much of them the bank has, as agencies do to set a price."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from rapidfuzz.distance import Levenshtein

from sstc.batches import BATCH, in_batches
from sstc.checks.placeholders import PLACEHOLDER, TAG_KEYS
from sstc.engine.exact import has_case_of
from sstc.progress import Progress, silent
from sstc.result import Result
from sstc.store.rows import Row
from sstc.text.normalisation import plain
from sstc.text.tokens import IDENTIFIER, SYNTAX, Sort, tokenise
from sstc.tools.knowledge import cache_of
from sstc.translator import Translator

Text = str | tuple[str, str]  # Perhaps with its context.


class Band(StrEnum):
    CONTEXT = "context"
    EXACT = "exact"
    REPETITION = "repetitions"
    FROM_95 = "95-99"
    FROM_85 = "85-94"
    FROM_75 = "75-84"
    FROM_50 = "50-74"
    NEW = "new"


_FUZZY = {95: Band.FROM_95, 85: Band.FROM_85, 75: Band.FROM_75, 50: Band.FROM_50, 0: Band.NEW}  # By least similarity.


@dataclass
class Quote:
    """The `segments` and the `words` of each band."""

    segments: Counter[Band] = field(default_factory=Counter)
    words: Counter[Band] = field(default_factory=Counter)
    words_right: float = 0  # So many the engine expects a translator to leave as it drafts them.

    @property
    def expected_right(self) -> float:
        """From 0 to 1."""
        return self.words_right / max(self.words.total(), 1)

    def to_dict(self) -> dict[str, Any]:
        """As values that JSON can hold."""
        return {
            "segments": self.segments.total(),
            "words": self.words.total(),
            "bands": {band.value: {"segments": self.segments[band], "words": self.words[band]} for band in Band},
            "expected_right": round(self.expected_right, 3),
        }

    def __add__(self, other: "Quote") -> "Quote":
        return Quote(self.segments + other.segments, self.words + other.words, self.words_right + other.words_right)


class _Segment(NamedTuple):
    source: str
    context: str
    words: int
    row: Row | None  # Of its exact match.


def quote_for(texts: Iterable[Text], translator: Translator) -> Quote:
    """For the paragraphs or messages of one document, in their order."""
    return quotes_for([texts], translator)[0]


def quotes_for(documents: Iterable[Iterable[Text]], translator: Translator, progress: Progress = silent) -> list[Quote]:
    """One for each document. A sentence that an earlier document has is a repetition too."""
    divided = [list(_segments_in(texts, translator)) for texts in documents]
    unmatched = dict.fromkeys(segment.source for segments in divided for segment in segments if not segment.row)
    drafts, met, quotes = dict(_drafts(list(unmatched), translator, progress)), set[str](), []
    for segments in divided:
        quotes.append(quote := Quote())
        for place, segment in enumerate(segments):
            band, right = (_band_of_match(segments, place, segment.row), 1.0) if segment.row else drafts[segment.source]
            if band not in (Band.CONTEXT, Band.EXACT):
                band = Band.REPETITION if segment.source in met else band
                met.add(segment.source)
            quote.segments[band] += 1
            quote.words[band] += segment.words
            quote.words_right += right * segment.words
    return quotes


def words_in(text: str) -> int:
    """What stands between spaces and has a letter or a digit, but for markup. In Chinese, each character is one."""
    pieces = (
        token.space
        + ("" if token.key in (PLACEHOLDER, SYNTAX, *TAG_KEYS) else token.text)
        + " " * (token.sort is Sort.CHARACTER)
        for token in tokenise(text)
    )
    return sum(any(map(str.isalnum, word)) for word in "".join(pieces).split())


def _segments_in(texts: Iterable[Text], translator: Translator) -> Iterator[_Segment]:
    """As the engine divides them: into what the bank has whole, and sentences."""
    texts = [texts] if isinstance(texts, str) else texts
    for batch in in_batches(((text, "") if isinstance(text, str) else text for text in texts), BATCH):
        for (text, context), (_, segments) in zip(batch, cache_of(translator).divided(batch)[1], strict=True):
            for start, end, tokens, matches in segments:
                if not (tokens and tokens[0].key == SYNTAX) and (words := words_in(text[start:end])):
                    source = " ".join(plain(text[start:end]).split())
                    yield _Segment(source, context, words, matches.first.row if matches else None)


def _band_of_match(segments: Sequence[_Segment], place: int, row: Row) -> Band:
    """It is in context if it has the example's key, or follows the example before. A first one goes by the next."""
    segment, step = segments[place], -1 if place else 1
    if not has_case_of(segment.source, row.source):
        return Band.FROM_95
    if segment.context or row.context:
        return Band.CONTEXT if segment.context == row.context else Band.EXACT
    neighbour = segments[place + step].row if place + step < len(segments) else None
    is_in_place = neighbour and (neighbour.number, neighbour.origin) == (row.number + step, row.origin)
    return Band.CONTEXT if is_in_place else Band.EXACT


def _drafts(sources: list[str], translator: Translator, progress: Progress) -> Iterator[tuple[str, tuple[Band, float]]]:
    """Each source with its band, and the share of its draft that is expected to be right."""
    for done, (source, result) in enumerate(zip(sources, translator.translate_many(sources), strict=True)):
        progress("Matching", done, len(sources))
        similarity = _similarity(source, result.match.example.source) if result.match else 0
        yield source, (next(band for least, band in _FUZZY.items() if similarity >= least), _share_right(result))


def _similarity(first: str, second: str) -> float:
    """In percent, over words alone. Other marks, tags or numbers leave a match in the top band."""
    return round(100 * Levenshtein.normalized_similarity(_wording(first), _wording(second)), 1)


def _wording(text: str) -> list[str]:
    tokens = (token for token in tokenise(text) if token.sort is not Sort.MARK and token.key not in TAG_KEYS)
    return [token.text if token.key == IDENTIFIER else token.key for token in tokens]


def _share_right(result: Result) -> float:
    sizes = [len(piece.source) for piece in result.evidence]
    return sum(size * piece.confidence for size, piece in zip(sizes, result.evidence, strict=True)) / max(sum(sizes), 1)
