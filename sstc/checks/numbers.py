"""Whether a translation states its source's numbers. They may be written in any way: in words, as a local date."""

import html
import re
from fractions import Fraction

from sstc.checks.numerals import Number, Statement, digits_in, statement_of, tells_time
from sstc.checks.placeholders import PLACEHOLDER, TAG_KEYS
from sstc.text.tokens import spell, tokenise

_DIGIT = re.compile(r"\d")
_ARTICLES = frozenset({Fraction(0), Fraction(1)})  # "No files" and "a file" state these.
_TELEPHONE = re.compile(r"\b0\d(?:[ -]?\d){6,12}\b(?<!\d\d-\d\d-\d{4})")  # It may be grouped in any way.
_MARKUP = (PLACEHOLDER, *TAG_KEYS)


def number_fault(source: str, target: str, languages: tuple[str, str]) -> str | None:
    """Which numbers were changed, dropped or added, if any were."""
    if not _DIGIT.search(source + target) or digits_in(source) == digits_in(target):
        return None
    texts = [_TELEPHONE.sub(lambda found: re.sub(r"\D", "", found[0]), _without_markup(t)) for t in (source, target)]
    with_times = any(map(tells_time, texts, languages))
    ours, theirs = (statement_of(text, language, with_times) for text, language in zip(texts, languages, strict=True))
    dropped, added = _lacking(ours, theirs), _lacking(theirs, ours)
    if dropped and added:
        return f"the numbers differ: the source has {_listed(dropped)}, and the target {_listed(added)}"
    for side, numbers, other in (("source", dropped, theirs), ("target", added, ours)):
        certain = [number for number in numbers if number.alone and number.values.isdisjoint(_ARTICLES)]
        if certain and not other.is_vague:
            return f"the numbers differ: only the {side} has {_listed(certain)}"
    return None


def _without_markup(text: str) -> str:
    """A price such as `$5` stays."""
    tokens = (t._replace(text="|") if t.key in _MARKUP and t.text[0] != "$" else t for t in tokenise(text))
    return html.unescape(spell(list(tokens)))


def _lacking(statement: Statement, other: Statement) -> list[Number]:
    """The numbers in digits that the other side does not state in any way."""
    stated = {*other.spelt, *(value for number in other.written for value in number.values.union(*number.parts))}

    def is_stated(number: Number) -> bool:
        return bool(number.values & stated or (number.parts and all(part & stated for part in number.parts)))

    return [number for number in statement.written if not is_stated(number)]


def _listed(numbers: list[Number]) -> str:
    return " and ".join(dict.fromkeys(number.text for number in numbers[:5]))
