"""Exact matches that rank alike, of which the one nearest to the engine's own translation wins."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from sstc.engine.exact import ExactMatch, changes_only_case, exact_match
from sstc.model import Kind
from sstc.store.rows import Row
from sstc.text.case import fold
from sstc.text.tokens import tokenise

RequiredTerms = frozenset[tuple[str, int]]  # The `spaced_out` target of each term in a source, and how often it is due.


class Tie:
    """It yields matches with distinct texts, oldest first. A row is fitted to the input only when it is needed."""

    def __init__(self, source: str, rows: list[Row], terms: RequiredTerms, bank: str = "") -> None:
        distinct: dict[object, Row] = {}
        for row in rows:
            distinct.setdefault((row.source, row.target, row.source_words, row.target_words), row)
        self._source, self._rows, self._terms, self._bank = source, list(distinct.values()), terms, bank
        self._matches: dict[int, ExactMatch | None] = {}
        self._last_nearest: tuple[str, ExactMatch] | None = None

    def __iter__(self) -> Iterator[ExactMatch]:
        texts = set()
        for match in map(self._match, range(len(self._rows))):
            if match and match.text not in texts:
                texts.add(match.text)
                yield match

    @cached_property
    def first_two(self) -> list[ExactMatch]:
        return list(islice(self, 2))

    def nearest(self, text: str) -> ExactMatch:
        """The oldest of those that are most like a text."""
        last = self._last_nearest
        if last is None or last[0] != text:
            last = self._last_nearest = text, self._nearest(text)
        return last[1]

    def _nearest(self, text: str) -> ExactMatch:
        """By branch and bound: no match is more like the text than its target is, if letter case is ignored."""
        from rapidfuzz.distance import Indel

        caseless = _caseless(text)

        def bound(row: Row) -> float:
            target = changes_only_case(self._source, row) and _caseless(row.target.strip())
            return Indel.normalized_similarity(target, caseless) if target and caseless else 1

        best, winner = (-1.0, 0), self.first_two[0]
        for limit, age in sorted(((bound(row), -place) for place, row in enumerate(self._rows)), reverse=True):
            if (limit, age) < best:
                break
            if (match := self._match(-age)) and (score := (Indel.normalized_similarity(match.text, text), age)) > best:
                best, winner = score, match
        return winner

    def _match(self, place: int) -> ExactMatch | None:
        if place not in self._matches:
            match = exact_match(self._source, self._rows[place], self._bank)
            self._matches[place] = match if match and _follows(match, self._terms) else None
        return self._matches[place]


def spaced_out(text: str) -> str:
    """With a space on each side of each word, so that one text holds another only on whole words."""
    return "".join(f" {part} " for token in tokenise(text) for part in fold(token.text).split("-"))


def has_terms(text: str, terms: RequiredTerms) -> bool:
    return all(spaced_out(text).count(term) >= times for term, times in terms)


def _follows(match: ExactMatch, terms: RequiredTerms) -> bool:
    """Only a correction may translate a term otherwise than the glossary does."""
    return match.row.kind == Kind.CORRECTION or has_terms(match.text, terms)


def _caseless(text: str) -> str | None:
    """The same for a text in any letter case. None if it has a letter that becomes two, as ß does."""
    caseless = text.lower().upper()
    return caseless if len(caseless) == len(text) else None
