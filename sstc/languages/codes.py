"""Recognising the languages that have word lists or affix rules here."""

_TWO_LETTERS = {"eng": "en", "msa": "ms", "may": "ms", "zsm": "ms", "zlm": "ms", "ind": "id"}


def base_language(code: str) -> str:
    """`en` for `EN_us`, and `ms` for `zsm`."""
    base = code.lower().replace("_", "-").partition("-")[0]
    return _TWO_LETTERS.get(base, base)


def word_lists_of(language: str) -> str:
    """The language whose word lists serve this one: Indonesian shares Malay's."""
    return "ms" if language == "id" else language
