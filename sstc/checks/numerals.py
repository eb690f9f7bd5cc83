"""The numbers that a text states, in digits or in words."""

import math
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from importlib.resources import files
from itertools import groupby, takewhile
from typing import Any, NamedTuple

from sstc.languages.codes import word_lists_of

_LONGEST = 30  # Digits. A longer run is read in parts.
_NUMBER_OR_WORD = re.compile(
    rf"""(?P<date>\d{{1,4}}(?P<mark>[/.-])\d\d?(?P=mark)\d{{1,4}}(?!\d))
    |(?P<time>\d\d?:[0-5]\d(?::[0-5]\d)?(?!\d))
    |(?P<grouped>\d{{1,3}}(?:[,.'\ ]\d\d\d(?!\d)){{1,9}}(?:[.,]\d{{1,{_LONGEST}}})?)
    |(?P<plain>(?:\d{{1,{_LONGEST}}}|(?<!\S)(?=\.\d))(?:[.,]\d{{1,{_LONGEST}}})?)
    |[^\W\d_]+(?:['.][^\W\d_]+)?|[^\s-]""",
    re.VERBOSE,
)
_TIME = re.compile(r"([01]?\d|2[0-4])(?:[:.]?([0-5]\d)(?::\d\d)?)?")
_CENTURIES = (1900, 2000)  # A date may give only the rest of its year.
_ANY_SCALE = (1, 10**3, 10**4, 10**6, 10**8, 10**9)  # That a word may be, in a language without lists.
_ROMAN = re.compile(r"\b[IVX]{2,}\b|\b[VX]\b")


class Numerals(NamedTuple):
    """A language's words for numbers, as `numerals.toml` describes them."""

    units: Mapping[str, int] = {}
    scales: Mapping[str, int] = {}
    months: Mapping[str, int] = {}
    joiners: frozenset[str] = frozenset()
    before_time: frozenset[str] = frozenset()
    after_time: frozenset[str] = frozenset()
    vague: frozenset[str] = frozenset()
    currencies: frozenset[str] = frozenset()


class Number(NamedTuple):
    """A number in digits, with each way to read it. Where a time is told, `3.30` has the parts `({3, 15}, {30})`."""

    text: str
    values: frozenset[Fraction]
    parts: tuple[frozenset[int], ...]  # Of a date or a time, each with what it may be written as.
    alone: bool  # Rather than in a word, such as MP3.


class Statement(NamedTuple):
    """All that a text says with numbers."""

    written: list[Number]  # In digits.
    spelt: set[int]  # In words, the months among them.
    is_vague: bool  # Whether it may state a number that was not read.


def tells_time(text: str, language: str) -> bool:
    numerals, pieces = _numerals_of(language), _pieces(text)
    words = ["", *(piece[0].lower() for piece in pieces), ""]
    return any(
        piece.lastgroup == "time" or before in numerals.before_time or after in numerals.after_time
        for before, piece, after in zip(words, pieces, words[2:], strict=False)
        if piece.lastgroup
    )


def statement_of(text: str, language: str, with_times: bool) -> Statement:
    numerals, pieces = _numerals_of(language), _pieces(text)
    words = [piece[0].lower() for piece in pieces]
    written = [
        _written(piece, words[place + 1 : place + 4], numerals, with_times)
        for place, piece in enumerate(pieces)
        if piece.lastgroup
    ]
    spelt = {*_spelt(words, numerals), *(numerals.months[word] for word in words if word in numerals.months)}
    is_vague = not numerals.units or not numerals.vague.isdisjoint(words) or bool(_ROMAN.search(text))
    return Statement(written, spelt, is_vague)


def digits_in(text: str) -> list[str]:
    """Each run with its scale, if one follows. Far quicker than reading the numbers."""
    return _digits().findall(text)


def _pieces(text: str) -> list[re.Match[str]]:
    return list(_NUMBER_OR_WORD.finditer(unicodedata.normalize("NFKC", text)))


def _written(piece: re.Match[str], following: list[str], numerals: Numerals, with_times: bool) -> Number:
    digits, before, after = piece[0], piece.string[: piece.start()], piece.string[piece.end() :]
    scale = following[0] if following and following[0] in numerals.scales else ""
    values = frozenset(value * factor for value in _values(digits) for factor in _factors(following, numerals))
    prefix = re.search(r"[^\W\d_]*(?=-?$)", before[-9:])
    alone = not after[:1].isalpha() and (prefix[0].lower() if prefix else "") in ("", *numerals.currencies)
    return Number(f"{digits} {scale}".strip(), values, _parts(piece, after, with_times), alone)


def _factors(following: list[str], numerals: Numerals) -> Iterable[int]:
    """What a number may be multiplied by: `5 million` is, `5 m` may be, and so may the 5 of `5 to 10 million`."""
    if not numerals.scales:
        return _ANY_SCALE
    if following and following[0] in numerals.scales and len(following[0]) > 1:
        return [math.prod(map(numerals.scales.__getitem__, takewhile(numerals.scales.__contains__, following)))]
    return [1, *(numerals.scales[word] for word in following if word in numerals.scales)]


def _parts(piece: re.Match[str], after: str, with_times: bool) -> tuple[frozenset[int], ...]:
    digits, runs = piece[0], re.findall(r"\d+", piece[0])
    if piece.lastgroup == "date" or (digits.isdecimal() and after.startswith(("s", "'s"))):  # Or a decade.
        return tuple(frozenset({int(run), int(run) % 100, *(int(run) + c for c in _CENTURIES)}) for run in runs)
    if with_times and (time := _TIME.fullmatch(digits)):
        hour, minutes = int(time[1]), int(time[2] or 0)
        return frozenset({hour, hour % 12 or 12, hour % 12 + 12}), *[frozenset({minutes})] * bool(minutes)
    is_list = piece.lastgroup == "time" or (" " in digits and not any(run[0] == "0" for run in runs))  # `5 100`
    return tuple(frozenset({int(run)}) for run in runs) if is_list else ()


def _values(digits: str) -> Iterator[Fraction]:
    """With a point for the decimals, and with a comma: `1,255` is 1255 or 1.255. But `5,000` is never 5."""
    is_thousands = re.fullmatch(r"[1-9]\d{0,2}[.,]\d\d0", digits)
    for point, grouping in (".,", ",."):
        found = re.fullmatch(rf"(\d*|\d+(?:[{grouping}' ]\d\d\d)+)(?:[{point}](\d+))?", digits)
        if found and not (found[2] and is_thousands):
            decimals = found[2] or ""
            yield Fraction(int(re.sub(r"\D", "", found[1]) + decimals), 10 ** len(decimals))


def _spelt(words: list[str], numerals: Numerals) -> Iterator[int]:
    """The value of each run of number words, and of each unit, since the run may be a list."""
    words = [word for word in words if word not in numerals.joiners]
    for is_number, run in groupby(words, lambda word: word in numerals.units or word in numerals.scales):
        terms: list[int] = []
        for word in run if is_number else ():
            if word in numerals.units:
                terms.append(numerals.units[word])
            else:
                scale, count = numerals.scales[word], 0
                while terms and terms[-1] < scale:
                    count += terms.pop()
                terms.append((count or 1) * scale)
        yield from [*terms, sum(terms)] if terms else ()


def _numerals_of(language: str) -> Numerals:
    return _languages().get(word_lists_of(language), Numerals())


@cache
def _digits() -> re.Pattern[str]:
    scales = {word for numerals in _languages().values() for word in numerals.scales}
    return re.compile(rf"\d+(?:[.,]\d+)*(?: (?i:{'|'.join(scales)})\b)?")


@cache
def _languages() -> dict[str, Numerals]:
    languages = tomllib.loads(files(__package__).joinpath("numerals.toml").read_text(encoding="utf-8"))
    return {code: _numerals(lists) for code, lists in languages.items()}


def _numerals(lists: dict[str, Any]) -> Numerals:
    forms = lists["forms"].split()
    units, scales = (
        {form.format(word): int(value) for value, words in table.items() for word in words.split() for form in forms}
        for table in (lists["units"], lists["scales"])
    )
    months = {word: month for month, words in enumerate(lists["months"].split(), 1) for word in words.split("/")}
    return Numerals(units, scales, months, *(frozenset(lists[name].split()) for name in Numerals._fields[3:]))
