"""Exact matches: a source that is in the bank comes back as stored."""

from typing import NamedTuple

from sstc.engine.respelling import links_of, respelt_pair, respelt_target
from sstc.model import Example, SynchronousSSTC
from sstc.store.rows import Row
from sstc.text.case import Case, capitalise, case_of
from sstc.text.normalisation import is_plain, plain, standard_spelling
from sstc.text.tokens import Sort, Token, spell, tokenise, whole_case


class ExactMatch(NamedTuple):
    """A stored example that has the input's words. `text` is its target, in the input's letter case and spelling."""

    source: str
    text: str
    row: Row
    bank: str = ""  # Its name, if it is one of several layers.

    @property
    def example(self) -> Example:
        """Without its annotation."""
        return self.row.example(annotated=False, bank=self.bank)

    def pair(self) -> SynchronousSSTC:
        return respelt_pair(self.row, self.source, self.text)


def exact_match(source: str, row: Row, bank: str = "") -> ExactMatch | None:
    """A row of the source's as its translation, unless one of their literals differs."""
    text = row.target.strip() if has_case_of(source, row.source) else _recased(row, source)
    if text is None:
        return None
    text = respelt_target(row, source, text)
    text = text.replace("\n", "\r\n") if "\r\n" in source and "\r" not in row.source + text else text
    return ExactMatch(source, text, row, bank)


def has_case_of(source: str, stored: str) -> bool:
    """Whether two spellings of a source are in the same letter case. Twins are."""
    return plain(stored).split() == plain(source).split()


def has_lines_of(source: str, stored: str) -> bool:
    """Whether they have as many words on each line, and in each of its cells."""
    return _lines(stored) == _lines(source)


def changes_only_case(source: str, row: Row) -> bool:
    """Whether the text of their match is sure to be the row's target in all but letter case."""
    return "\r\n" not in source and is_plain(source) and is_plain(row.source) and is_plain(row.target)


def _lines(text: str) -> list[int]:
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
