"""A bank's languages, as clients name them."""

from typing import Annotated

from babel import Locale
from pydantic import StringConstraints

from bkb.formats.languages import base_of, same_language
from sstc import Bank, InputError

Code = Annotated[str, StringConstraints(min_length=1, max_length=35, to_lower=True)]


def name_of(code: str) -> str:
    """``Malay`` for ``ms-MY``; the code itself if it has no English name."""
    return str(Locale("en").languages.get(base_of(code), code))


def spellings_of(code: str) -> list[str]:
    """``pt-BR`` and ``pt`` for ``pt_BR``, since a client offers only the codes that it is told."""
    return [each for each in dict.fromkeys([code.replace("_", "-"), base_of(code)]) if same_language(each, code)]


def check_pair(bank: Bank, source: str, target: str) -> None:
    if not ((source == "auto" or same_language(source, bank.source_lang)) and same_language(target, bank.target_lang)):
        raise InputError(
            f"{source} to {target} is not supported. This bank translates {bank.source_lang} to {bank.target_lang}."
        )
