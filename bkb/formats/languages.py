"""Languages, however they are spelt: ``EN-US``, ``en_GB``, ``ms-rMY``, ``msa``, ``zsm``, ``Bahasa Melayu``."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from langcodes import Language

_MODIFIERS = {"@latin": "-Latn", "@cyrillic": "-Cyrl", "@arabic": "-Arab", "@jawi": "-Arab"}
_CODE = re.compile(r"[a-z]{2,3}(?:[-_](?:r?[a-z]{2}|[a-z]{4}|\d{3}))*", re.IGNORECASE)


@lru_cache(maxsize=4096)
def closeness(code: str, wanted: str) -> int:
    """2 for the same language and region, 1 for the same language and script, else 0."""
    first, second = _parsed(code), _parsed(wanted)
    if first is None or second is None:
        return 2 * (code.casefold() == wanted.casefold())
    if first.language != second.language or first.maximize().script != second.maximize().script:
        return 0
    return 2 if first.territory == second.territory else 1


def same_language(code: str, wanted: str) -> bool:
    return closeness(code, wanted) > 0


@lru_cache(maxsize=4096)
def pick(codes: Sequence[str], source_lang: str, target_lang: str) -> tuple[int, int] | None:
    """Which two of `codes` best stand for the source and the target, if any do. An empty code stands for either."""

    def fit(position: int, wanted: str) -> float:
        return closeness(codes[position], wanted) if codes[position] else 0.5

    sources = [position for position in range(len(codes)) if fit(position, source_lang)]
    targets = [position for position in range(len(codes)) if fit(position, target_lang)]
    pairs = [(source, target) for source in sources for target in targets if source != target]
    return max(pairs, key=lambda pair: fit(pair[0], source_lang) + fit(pair[1], target_lang), default=None)


def language_named(label: str, expected: Sequence[str] = ()) -> str | None:
    """The code of the language that a label such as a column's heading names.

    Most short words are the code of something, so a code counts only if it is expected or of an official language.
    """
    label = label.strip()
    if label == "BM" and any(same_language("ms", code) for code in expected):  # Bahasa Melayu, not Bambara.
        return "ms"
    if _CODE.fullmatch(label) and (language := _parsed(label)) and language.is_valid():
        if any(same_language(label, code) for code in expected) or language.language in _official_languages():
            return label
        return None
    return _codes_by_name(tuple(expected)).get(label.casefold().removeprefix("bahasa "))


def plural_categories(code: str) -> list[str]:
    """CLDR's plural categories of a language, in their usual order; none if it is unknown."""
    from babel import Locale, UnknownLocaleError

    try:
        used = Locale(base_of(code)).plural_form.tags | {"other"}
    except (UnknownLocaleError, ValueError):
        return []
    return [category for category in ("zero", "one", "two", "few", "many", "other") if category in used]


def with_region(code: str) -> str:
    """``ms-MY`` for ``zsm``, and ``pt-PT`` for ``pt_PT``. Word knows no language without its region."""
    language = _parsed(code)
    return str(language.update_dict({"territory": language.maximize().territory})) if language else code


def base_of(code: str) -> str:
    """``ms`` for ``zsm-MY``."""
    language = _parsed(code)
    return (language and language.language) or code


@lru_cache(maxsize=4096)
def _parsed(code: str) -> Language | None:
    from langcodes import Language

    code = code.strip()
    modifier = _MODIFIERS.get(code[code.find("@") :].lower(), "")
    tag = re.sub(r"[.@].*|^b\+", "", code).replace("+", "-")
    tag = re.sub(r"-r(?=[A-Z]{2}$)", "-", tag)  # Android's way to mark a region.
    tag = re.sub(r"^zlm\b", "ms", tag)  # CLDR joins only zsm to ms.
    try:
        language = Language.get(re.sub("^[A-Za-z]+", rf"\g<0>{modifier}", tag)).prefer_macrolanguage()
    except ValueError:
        return None
    return language if language.language else None


@lru_cache(maxsize=1)
def _official_languages() -> frozenset[str]:
    from babel.core import get_global

    territories = get_global("territory_languages").values()
    return frozenset(
        code.partition("_")[0]
        for languages in territories
        for code, facts in languages.items()
        if facts["official_status"] in ("official", "de_facto_official")
    )


@lru_cache(maxsize=16)
def _codes_by_name(expected: tuple[str, ...]) -> dict[str, str]:
    """The names of languages in English and in each expected language."""
    from babel import Locale, localedata

    ours = [base_of(code) for code in expected]
    codes = {"malaysia": "ms", "malaysian": "ms"}  # As in Bahasa Malaysia.
    for speaker in filter(localedata.exists, [*ours, "en"]):
        for code, name in Locale(speaker).languages.items():
            if code.partition("_")[0] in _official_languages().union(ours):
                codes[name.casefold().removeprefix("bahasa ")] = code
    return codes
