"""Reversible tokenising: the tokens of a text, each with the space before it, spell the text again.

It is the text's plain form that is divided, so twins have the same tokens in all but their own characters.
"""

import html
import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import regex

from sstc.model import Sentence
from sstc.model.sentence import INVISIBLE
from sstc.text.case import Case, case_of, fold
from sstc.text.messages import patterns
from sstc.text.messages.dates import is_date_pattern
from sstc.text.messages.patterns import SPACE, UNSPACED
from sstc.text.normalisation import IGNORABLE, aligned, is_plain, plain, standard_spelling
from sstc.text.pattern_cache import compiled
from sstc.text.tags import Tag, english_tag


class Sort(IntEnum):
    WORD = 0
    CHARACTER = 1  # Of a script without spaces.
    MARK = 2  # Punctuation, which a translation may add, drop or change.
    LITERAL = 3  # Copied through, exactly once.


class Token(NamedTuple):
    """`Token(" ", "%d", key="%s", sort=LITERAL, tag=X, case=LOWER, ordered=True, nesting=0)`"""

    space: str  # All that is between it and the token before, which may be invisible characters too.
    text: str
    key: str  # What it matches: a folded word, or one member that stands for a whole class of literals.
    sort: Sort
    tag: Tag  # As if the text were English.
    case: Case = Case.LOWER
    ordered: bool = False  # Ordered tokens never pass one another.
    nesting: int = 0  # 1 for an opening bracket, quote or tag; -1 for a closing one.
    trail: str = ""  # The invisible characters right after it. The next token's space starts with them too.

    @property
    def blank(self) -> str:
        """Its space without the invisible characters."""
        return self.space if self.space.isascii() else IGNORABLE.sub("", self.space)

    @property
    def spelling(self) -> str:
        """How it is written when it goes from an example into the translation of another text."""
        return self.text if self.sort is Sort.CHARACTER else standard_spelling(self.text) or self.text


_LETTER = rf"[[\p{{L}}\p{{M}}\u180e\u200c\u200d]--{UNSPACED}]"
_ALNUM = rf"[{_LETTER}\d_]"
_APOSTROPHE = r"(?:''?|&\#8217;|&\#0?39;|&rsquo;|&apos;)"
_CLITIC = rf"(?i:n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|re|ve|ll|m|d))(?!{_ALNUM})"
_QUOTE = r"""["'`“”‘„«»「」]"""
_ORDINARY = r"(?![Cc]annot|[AdDMhHE]\b|a\ [<>=+]|dd|yy|hh|mm)[A-Za-z][a-z]*+"  # A word that starts nothing longer.
_WORD_END = r"""(?=[.,:?!]?(?:[\s<)"”;]|$))"""

# The first pattern that matches wins. Repeats that can fail late are bounded, which keeps the time linear.
_PATTERNS = {
    "name": r"""(?:IT|US)\b(?:(?<=\p{Ll}\W{1,3}..)|(?=\W{1,3}\p{L}\p{Ll}))|[Aa](?=\ [<>=+]=?\ )
        |A(?<=\w:?\ A)(?=$|[,:;)]|\.(?!\p{L})|\ (?:to|and|or|for|is|in|on|has|if|with)\b)""",
    "item": r"[A-Za-z](?:(?=\))(?<=(?<!\p{L})\(.)|(?=[.)](?:\s|$))(?<=^\s{0,9}.))",  # A list's letter: (a), or I.
    "branch": patterns.BRANCH,
    "date": patterns.DATE,
    "plain": rf"(?![Cc]annot|(?<=\d\s?)\w{{1,4}}\b)[A-Za-z][a-z]*+{_WORD_END}(?:\ {_ORDINARY}{_WORD_END})*+",  # A run.
    "stop": r"[.,:?!)](?=[\s<]|$)",  # The commonest marks need not wait for the rest to fail.
    "unit": r"(?<=\d\s?)(?:[KMGTPk]i?[Bb](?:ps|it|/s)?|[kMG]?Hz|[kmc]m|[km]g|m[lLs]|px|pt|dpi|fps|bps|dB|°[CF])\b",
    "shortcut": patterns.SHORTCUT,
    **patterns.MARKUP,
    "address": patterns.ADDRESS,
    "clitic": rf"""(?<=[\p{{L}}}}]|[%$]\d|%@|</\w{{1,20}}>){_CLITIC}|(?<=\b(?i:can))(?i:not)\b
        |(?i:can(?=not\b)|(?:ca|wo)(?=n{_APOSTROPHE}t\b))|'(?<=\ws.)(?=\ \p{{L}})(?<!(?<!\w)['‘`]\S.{{0,200}})""",
    "escape": patterns.ESCAPE,
    "emoticon": r"[:;](?<!\S.)-?[()DPpOo](?![^\s.,!?])",
    "abbreviation": r"(?:\p{L}\.){2,4}(?!\p{L})",
    "number": r"(?>\d+(?:[.,:/-]\d+)*)(?![A-Za-z_])|\d+(?:[.,]\d+)*(?=[KMGTPk]i?[Bb]|[kMG]?Hz|px\b|ms\b)",
    "identifier": rf"""(?<!\w)(?:--[A-Za-z][A-Za-z\d_-]*(?:=[a-z\d][\w-]*)?|-[A-Za-z]\b|[@\#][A-Za-z]{_ALNUM}*
            |\*?\.[a-z][a-z\d]{{1,7}}\b(?<!\.\.\w+))
        |[A-Za-z_]\w{{0,60}}=[\w./-]{{0,60}}\w|[A-Z]{{1,9}}[-.]\d{_ALNUM}*|C\+\+|C\#
        |(?={_ALNUM}{{0,60}}?(?:[\d_]|\p{{Ll}}\p{{Lu}}|\.[a-z\d]{{2}}|\(\)|::\w))
            {_ALNUM}++(?:(?:\.(?=[a-z\d])|::){_ALNUM}++)*(?:\(\))?""",
    "word": rf"{_LETTER}(?:(?!{_CLITIC})(?:[-']?{_LETTER}))*",
    "character": rf"{UNSPACED}\p{{M}}*",
    "opening": rf"""[“„«「‘](?=\S)|(?<![^\s(\[{{=:/]){_QUOTE}(?=\S)""",
    "closing": _QUOTE,
    "mark": r"\.{2,}|(?<=\p{L})\(e?s\)|[\p{P}--[&%\#@*\\§•]]",
    "symbol": rf"%%|[-=]>|<-|[<>!=]=|(?:(?=[^{SPACE}])\X)(?<![{SPACE}])|[^{SPACE}]",
}
# Half of all texts have only ordinary words and stops. These patterns divide those alike, in a third of the time.
_SIMPLE_TEXT = re.compile(rf"(?![A-Za-z]\b)(?:{_ORDINARY}[.,:?!]?(?: |\Z))++")
_SIMPLE_TOKEN = re.compile(r" ?[A-Za-z]+|[.,:?!]")
_SPACED_WORD = re.compile(r"\s*\S+")
_SPELT = itemgetter(0, 1)  # A token's space and text.
_TRAIL = regex.compile(f"[{INVISIBLE}]*")

_FULL_FORMS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "ca": "can", "wo": "will"}
_FULL_FORMS["'"] = "'s"  # As in `the users' files`.
_NESTING = dict.fromkeys("([{（【《“‘«", 1) | dict.fromkeys(")]}）】》”’»", -1)
_VOID_TAG = regex.compile(r"/>$|^<(?:br|hr|img|input|!--)\b", regex.IGNORECASE)

IDENTIFIER = "x_y"  # The key of every identifier, address and path.
OPENER, CLOSER = "<a>", "</a>"  # And of the ends of a pair, in any markup.
BREAK = "<a/>"  # And of `<br>`, `\n` and the like, which no word may cross.
SYNTAX = "{a, b}"  # And of what stands between the texts of a message. No example has it, so it can only be copied.


def tokenise(text: str) -> list[Token]:
    """The tokens of a text. They leave out only what cannot be seen at its end.

    A text of nothing but invisible characters is one literal, so that no side of an example is without a token.
    """
    if is_plain(text):
        return _plain_tokens(text)
    if tokens := list(_tokens_of_twin(text)):
        return tokens
    return [_literal(text[: text.index(unseen)], unseen, "symbol")] if (unseen := text.strip()) else []


def syntax_token(text: str) -> Token:
    """One token for a stretch of a message's syntax, such as `} other {`."""
    return Token("", text, SYNTAX, Sort.LITERAL, Tag.PUNCT)


def spell(tokens: Sequence[Token]) -> str:
    return "".join(chain.from_iterable(map(_SPELT, tokens)))


def whole_case(tokens: Sequence[Token]) -> Case:
    """UPPER if a sentence is all in capitals, LOWER if it starts with a small letter, and otherwise TITLE."""
    first = next((token for token in tokens if token.tag is not Tag.PUNCT), None)
    if first and plain(first.text)[0].islower() and first.sort is Sort.WORD:
        return Case.LOWER
    has_no_small = all(plain(token.text).isupper() for token in tokens if token.sort is Sort.WORD)
    shouted = has_no_small and any(token.case is Case.UPPER for token in tokens)
    return Case.UPPER if shouted else Case.TITLE


def sentence_of(tokens: Sequence[Token], text: str | None = None) -> Sentence:
    """The tokens as the words of their text, which is by default just what they spell."""
    spans, end = [], 0
    for token in tokens:
        start = end + len(token.space)
        end = start + len(token.text)
        spans.append((start, end))
    return Sentence(spell(tokens) + tokens[-1].trail if text is None and tokens else text or "", tuple(spans))


def _plain_tokens(text: str) -> list[Token]:
    if _SIMPLE_TEXT.fullmatch(text):
        return list(map(_simple_token, _SIMPLE_TOKEN.findall(text)))
    if is_date_pattern(text.strip()):
        return [_token(text.rstrip(), "date")]
    tokens: list[Token] = []
    for match in _token_pattern(bool(patterns.SIGN.search(text))).finditer(text.rstrip()):
        spelt, kind = match[0], match.lastgroup
        if kind == "plain":
            tokens += map(_simple_token, _SPACED_WORD.findall(spelt))
        else:
            tokens.append(_token(spelt, kind))
    return tokens


@cache
def _token_pattern(with_markup: bool) -> regex.Pattern[str]:
    kinds = (kind for kind in _PATTERNS if with_markup or kind not in patterns.MARKUP)
    alternatives = "|".join(f"(?P<{kind}>{_PATTERNS[kind]})" for kind in kinds)
    return compiled(f"{SPACE}*+(?:{alternatives})", regex.V1 | regex.VERBOSE)


def _tokens_of_twin(text: str) -> Iterator[Token]:
    """The tokens of the text's plain form, each with the characters that it has in the text."""
    form, spans = aligned(text)
    read = done = 0  # In the plain form, and in the text.
    for token in _plain_tokens(form):
        first, read = read + len(token.space), read + len(token.space) + len(token.text)
        start, end = max(spans[first][0], done), spans[read - 1][1]
        if start < end:  # A ligature stays whole, in the token of its first letter.
            trail = _TRAIL.match(text, end)
            yield token._replace(space=text[done:start], text=text[start:end], trail=trail[0] if trail else "")
            done = end


@lru_cache(maxsize=1 << 16)
def _simple_token(spelt: str) -> Token:
    return _token(spelt, "plain" if spelt[-1].isalpha() else "mark")


@lru_cache(maxsize=1 << 16)
def _token(spelt: str, pattern: str) -> Token:
    text = spelt.lstrip()
    space = spelt.removesuffix(text)
    match pattern:
        case "plain" | "word" | "abbreviation" | "clitic":
            key = fold(html.unescape(text)).replace("''", "'") or text  # Java's messages double an apostrophe.
            key = _FULL_FORMS.get(key, key) if pattern == "clitic" else key
            case = Case.LOWER if text == "I" else case_of(text)  # Its capital says nothing.
            return Token(space, text, key, Sort.WORD, english_tag(key), case)
        case "character":
            return Token(space, text, text, Sort.CHARACTER, Tag.NOUN)
        case "opening":
            return Token(space, text, "“", Sort.MARK, Tag.PUNCT, nesting=1)
        case "closing":
            return Token(space, text, "”", Sort.MARK, Tag.PUNCT, nesting=-1)
        case "mark" | "stop":
            key = "…" if text.startswith("..") else text
            return Token(space, text, key, Sort.MARK, Tag.PUNCT, nesting=_NESTING.get(text, 0))
        case _:
            return _literal(space, text, pattern)


def _literal(space: str, text: str, pattern: str) -> Token:
    def literal(key: str, tag: Tag, ordered: bool = False, nesting: int = 0) -> Token:
        return Token(space, text, key, Sort.LITERAL, tag, Case.LOWER, ordered, nesting)

    match pattern:
        case "barrier" | "branch" | "choice":
            return literal(BREAK, Tag.PUNCT, ordered=True, nesting=int(pattern == "choice"))
        case "tag" if _VOID_TAG.search(text):
            return literal(BREAK, Tag.PUNCT, ordered=True)
        case "tag" | "closer" if pattern == "closer" or text.startswith("</"):
            return literal(CLOSER, Tag.PUNCT, ordered=True, nesting=-1)
        case "tag" | "opener":
            return literal(OPENER, Tag.PUNCT, ordered=True, nesting=1)
        case "escape":
            return literal("&a;", Tag.PUNCT, ordered=True, nesting=_NESTING.get(html.unescape(text), 0))
        case "positioned" | "unpositioned":
            return literal("%s", Tag.X, ordered=pattern == "unpositioned")
        case "number":
            return literal("0", Tag.NUM)
        case "unit":
            return literal("0kg", Tag.NOUN)
        case "address" | "identifier" | "name" | "item" | "code" | "shortcut" | "date":
            return literal(IDENTIFIER, Tag.X)
        case _:
            return literal(text, Tag.PUNCT)
