"""Exact matches: a source that is in the bank comes back as stored."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sstc.checks.screening import is_broken
from sstc.engine.respelling import links_of, respelt_pair, respelt_target
from sstc.model import Kind, SynchronousSSTC
from sstc.store.rows import Row
from sstc.text.case import Case, capitalise, case_of
from sstc.text.normalisation import plain, standard_spelling
from sstc.text.tokens import Sort, Token, spell, tokenise, whole_case


class ExactMatch(NamedTuple):
    """A stored example that has the input's words. `text` is its target, in the input's letter case and spelling."""

    source: str
    text: str
    row: Row

    def pair(self) -> SynchronousSSTC:
        return respelt_pair(self.row, self.source, self.text)


def exact_matches(source: str, context: str, rows: Sequence[Row]) -> list[list[ExactMatch]]:
    """Given the rows of a source, its translations in groups that tie, the best group first.

    Those in the input's own letter case come first; then corrections, unless they are for another context; then those
    of its context, and those of none; then the newest correction; then the newest revision; then the most often
    seen. Twins rank alike.
    """
    rows = [row for row in rows if row.kind in (Kind.EXAMPLE, Kind.CORRECTION) and _lines(row.source) == _lines(source)]
    rows = [row for row in rows if row.context == context or not row.depends_on_context()]
    rows = [row for row in rows if not is_broken(row.source, row.target)]
    seen: Counter[str] = Counter()
    for row in rows:
        seen[plain(row.target)] += row.seen

    groups: dict[tuple[int, ...], list[ExactMatch]] = {}
    for row in rows:
        same_case = plain(row.source).split() == plain(source).split()
        text = row.target.strip() if same_case else _recased(row, source)
        if text is not None:
            text = respelt_target(row, source, text)
            text = text.replace("\n", "\r\n") if "\r\n" in source and "\r" not in row.source + text else text
            fit = 2 if row.context == context else 0 if row.context else 1
            recency = row.number if row.kind == Kind.CORRECTION else 0
            rank = same_case, bool(recency and fit), fit, recency, row.number * row.revised, seen[plain(row.target)]
            groups.setdefault(rank, []).append(ExactMatch(source, text, row))
    return [groups[rank] for rank in sorted(groups, reverse=True)]


def _lines(text: str) -> list[int]:
    """The number of words on each line, or in each of its cells."""
    return [len(cell.split()) for line in plain(text).strip().splitlines() for cell in line.split("\t")]


def _recased(row: Row, source: str) -> str | None:
    """The row's target, with each word's case changed as its source word's is. None if a literal differs."""
    old, new, target = tokenise(row.source), tokenise(source), tokenise(row.target.strip())
    if list(map(_shape, old)) != list(map(_shape, new)):
        return None
    cases = _changed_cases(row, old, new, tokenise(row.target))
    if whole_case(new) is Case.UPPER:
        cases = [Case.UPPER] * len(target)
    elif whole_case(new) is not whole_case(old):
        cases = [Case.LOWER if case is None and whole_case(old) is Case.UPPER else case for case in cases]
        first = next((place for place, token in enumerate(target) if token.sort is not Sort.MARK), 0)
        cases[first] = whole_case(new) if target[first].case is not Case.UPPER or cases[first] is not None else None
    text = spell([_in_case(token, case) for token, case in zip(target, cases, strict=True)])
    return text + row.target.strip()[len(spell(target)) :]


def _changed_cases(row: Row, old: list[Token], new: list[Token], target: list[Token]) -> list[Case | None]:
    outline = row.outline()
    source_links = links_of(outline.source, old)
    changes = {
        link: case_of(plain(after.text))
        for place, (link, before, after) in enumerate(zip(source_links, old, new, strict=True))
        if before.case is not after.case and link >= 0 and (place or Case.UPPER in (before.case, after.case))
    }
    cases = [changes.get(link) for link in links_of(outline.target, target)]
    return [Case.TITLE if cases[0] is Case.LOWER and new[0].case is not Case.LOWER else cases[0], *cases[1:]]


def _shape(token: Token) -> str | int:
    return plain(token.text) if token.sort is Sort.LITERAL else len(plain(token.text))


def _in_case(token: Token, case: Case | None) -> Token:
    if case is None or token.sort is not Sort.WORD:
        return token
    change = str.upper if case is Case.UPPER else str.lower
    letters = standard_spelling(token.text)
    text = "".join(change(letter) if len(change(letter)) == 1 else letter for letter in letters)  # ß stays.
    return token._replace(text=capitalise(text) if case is Case.TITLE else text)
