"""Ranking the stored translations of a source, at a cost that does not grow with their number once they are read.

Those in the input's own letter case come first; then corrections, unless they are for another context; then those of
its context, and those of none; then the newest correction; then the newest revision; then the most often seen. Twins
rank alike. All but the last three of these put a row into a tier, and a tier is sorted only when it is reached.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sstc.checks.screening import is_broken
from sstc.engine.exact import ExactMatch, has_case_of, has_lines_of
from sstc.engine.ties import RequiredTerms, Tie
from sstc.model import Kind
from sstc.store.rows import Row
from sstc.text.case import fold
from sstc.text.normalisation import plain

RowsOf = Callable[[str], Sequence[Row]]  # The rows of a source in any letter case and spacing, oldest first.

_MANY = 8  # Fewer rows are ranked again each time.
_KEPT_TIERS = 32  # Of one source.
_KEPT_ROWS = 50_000  # Of all the sources.


class ExactMatches(NamedTuple):
    """The translations that a bank has for a source in a context. The `tie` holds the best."""

    tie: Tie
    ranking: Ranking
    context: str
    terms: RequiredTerms

    @property
    def first(self) -> ExactMatch:
        return self.tie.first_two[0]

    def best(self, own_translation: Callable[[], str]) -> ExactMatch:
        """The engine's own translation is asked for only to break a tie."""
        return self.tie.nearest(own_translation()) if self.tie.first_two[1:] else self.first

    def texts(self, most: int) -> list[str]:
        """So many distinct ones, from the best rank down."""
        texts: dict[str, None] = {}
        for match in (match for tie in self.ranking.ties(self.context, self.terms) for match in tie):
            texts[match.text] = None
            if len(texts) == most:
                break
        return list(texts)


class _Tier(NamedTuple):
    same_case: bool
    context: str | None  # None for the rows of every context, corrections among them, as they count in another.
    corrections: bool = False


class Ranking:
    """The rows of one spelling of a source, for any context. Threads may share it."""

    def __init__(self, source: str, rows: Sequence[Row], bank: str = "") -> None:
        self._source, self._bank, self.size = source, bank, len(rows)
        self._tiers: dict[_Tier, list[Row]] = defaultdict(list)
        self._seen: Counter[str] = Counter()  # By target.
        self._seen_only_in: dict[str, Counter[str]] = defaultdict(Counter)  # By context, and target.
        self._sorted: dict[object, list[Tie]] = {}
        same_case = {stored: has_case_of(source, stored) for stored in {row.source for row in rows}}
        for row in _usable(source, rows):
            self._add(row, same_case[row.source])

    def matches(self, context: str, terms: RequiredTerms) -> ExactMatches | None:
        best = next((tie for tie in self.ties(context, terms) if tie.first_two), None)
        return None if best is None else ExactMatches(best, self, context, terms)

    def ties(self, context: str, terms: RequiredTerms) -> Iterator[Tie]:
        """The best first. Some may be empty."""
        for same_case in (True, False):
            near = [(same_case, own, corrected) for corrected in (True, False) for own in dict.fromkeys((context, ""))]
            for tier in map(_Tier._make, filter(self._tiers.__contains__, [*near, (same_case, None, False)])):
                yield from self._ties_of(tier, context, terms)

    def _add(self, row: Row, same_case: bool) -> None:
        self._tiers[_Tier(same_case, row.context, row.kind == Kind.CORRECTION)].append(row)
        if row.depends_on_context():
            self._seen_only_in[row.context][plain(row.target)] += row.seen
            return
        self._seen[plain(row.target)] += row.seen
        if row.context:
            self._tiers[_Tier(same_case, None)].append(row)

    def _ties_of(self, tier: _Tier, context: str, terms: RequiredTerms) -> list[Tie]:
        """A large tier's are kept, and shared by all the contexts that make no difference to them."""
        has_own_rows = any(_Tier(tier.same_case, context, corrected) in self._tiers for corrected in (True, False))
        context_matters = context in self._seen_only_in or (tier.context is None and has_own_rows)
        key = tier, context if context_matters else None, terms
        if (ties := self._sorted.get(key)) is None:
            rows = [row for row in self._tiers[tier] if tier.context is not None or row.context != context]
            ties = [Tie(self._source, tied, terms, self._bank) for tied in self._by_rank(rows, context)]
            if len(rows) >= _MANY:
                self._sorted = {key: ties} | (self._sorted if len(self._sorted) < _KEPT_TIERS else {})
        return ties

    def _by_rank(self, rows: list[Row], context: str) -> list[list[Row]]:
        seen_here: dict[str, int] = self._seen_only_in.get(context, {})
        groups = defaultdict(list)
        for row in rows:
            target, recency = plain(row.target), row.number if row.kind == Kind.CORRECTION else 0
            groups[recency, row.number * row.revised, self._seen[target] + seen_here.get(target, 0)].append(row)
        return [groups[rank] for rank in sorted(groups, reverse=True)]


class RankingCache:
    """The rankings of the sources that have many rows, in one state of a bank. Threads may share it."""

    def __init__(self, kept: dict[str, Ranking] | None = None) -> None:
        self._kept = kept or {}

    def ranking(self, source: str, rows_of: RowsOf, bank: str = "") -> Ranking | None:
        if source in (kept := self._kept):
            return kept[source]
        if not (rows := rows_of(source)):
            return None
        ranking = Ranking(source, rows, bank)
        if ranking.size >= _MANY:
            is_full = sum(other.size for other in kept.values()) > _KEPT_ROWS
            self._kept = {source: ranking} | ({} if is_full else kept)
        return ranking

    def without(self, sources: Iterable[str]) -> RankingCache:
        """For the state in which these sources have gained rows."""
        changed = set(map(fold, sources))
        return RankingCache({source: kept for source, kept in self._kept.items() if fold(source) not in changed})


def _usable(source: str, rows: Sequence[Row]) -> Iterator[Row]:
    """Each distinct text is checked once."""
    sources = {stored for stored in {row.source for row in rows} if has_lines_of(source, stored)}
    pairs = {pair for pair in {(row.source, row.target) for row in rows} if pair[0] in sources and not is_broken(*pair)}
    kinds = Kind.EXAMPLE, Kind.CORRECTION
    return (row for row in rows if row.kind in kinds and (row.source, row.target) in pairs)
