"""Messages that are a pattern for a date or a time, such as ``MMMM d, yyyy``, and so have no words.

The fields are Unicode's, which Java, Apple, .NET, Qt and Moment.js nearly share, and PHP's, which Django has too.
"""

import regex

_QUOTED = regex.compile(r"'[^']*'|\[[^\[\]]*\]|\\.")
_LETTERS = regex.compile(r"[A-Za-z]+")
_LIKE_FIELDS = (
    r"([A-Za-z])\1*+(?:(?<=[hms])[aA]|(?<=[sS])[XZz]++)?(?![A-Za-z])|[A-Za-z]{0,4}(?:yy|YY|MMM|MMdd|HH)[A-Za-z]*+"
)
_BEYOND_UNICODE = r"(?:Do|dddd|LTS?|tt|[Aa][Pp]|f{2,7}|[jd]S|i[aA]|[ijlnoINPrTUt])\b"
_LIKE_PATTERN = regex.compile(rf"(?:{_LIKE_FIELDS}|{_BEYOND_UNICODE}|{_QUOTED.pattern}|[\ ,./:()|·–-]){{1,40}}+")
_UNMISTAKABLE = regex.compile(
    r"""yy|YY|QQQ|MMM|LLL|EEE|ccc|ddd|HH
    | \b(?:[dDj]+S?\W+[MFmn]+|N\ j|[MFmn]+\W+(?:[dDj]+[oS]?|[yY])|[yY]\W+[MFmn]+)\b
    | \b(?:[hHkKgG]+[:.][mi]+[aA]?|h\ a|m+:s+)\b""",
    regex.VERBOSE,
)
_HINT = regex.compile(r"(?:(?:YYYY|YY|MM|DD|HH|SS)\b\W{0,3})+|(?:(?:yyyy|yy|mm|dd|hh|ss)\b\W{0,3}){2,}")


def is_date_pattern(text: str) -> bool:
    """Whether a text has nothing but fields, among them some that nothing else is spelt like."""
    if not _LIKE_PATTERN.fullmatch(text):
        return False
    return bool(_UNMISTAKABLE.search(_QUOTED.sub(" ", text))) and not stray_words(text)


def may_be_hint(pattern: str) -> bool:
    """Whether a pattern is also how a form tells people what to type: `DD/MM/YYYY`. People translate such letters."""
    return bool(_HINT.fullmatch(pattern))


def stray_words(pattern: str) -> list[str]:
    """The runs of letters that are neither fields nor quoted, and that a program would print as nonsense or refuse."""
    return [run for run in _LETTERS.findall(_QUOTED.sub(" ", pattern)) if not _are_fields(run)]


def _are_fields(letters: str) -> bool:
    from babel.dates import PATTERN_CHARS, tokenize_pattern

    if regex.fullmatch(_BEYOND_UNICODE, letters):
        return True
    fields = [value for _, value in tokenize_pattern(letters)]
    return bool(regex.fullmatch(_LIKE_FIELDS, letters)) and all(
        isinstance(field, tuple) and field[1] in (PATTERN_CHARS[field[0]] or field[1:]) for field in fields
    )
