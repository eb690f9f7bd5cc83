"""The plain form of a text, in which it is matched, and the way back from that form to the text's own characters.

A text that differs from its plain form only in ways that a reader would not notice is that form's twin.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import regex

from sstc.model.sentence import INVISIBLE

# Ligatures, letters and digits of another width or style, and presentation forms. NFKC covers more, but it changes the
# meaning of ², ™, ½ and ℝ, and the spelling of Thai ำ, Armenian և and Korean ㄱ.
_VARIANTS = (
    "\u00b5\u0132\u0133\u017f\u01c4-\u01cc\u01f1-\u01f3\u1e9b\u2f00-\u2fd5\ufb00-\ufb17\ufb20-\ufb28\ufb4f-\ufbb1"
    "\ufbd3-\ufc5d\ufc64-\ufd3d\ufd50-\ufdc7\ufe80-\ufefc\uff10-\uff19\uff21-\uff3a\uff41-\uff5a\uff66-\uff9f"
    "\U0001d400-\U0001d7ff"
)
HYPHENS = "-\u2010\u2011\ufe63\uff0d"

_APOSTROPHES = "\u2019\u02bc\uff07"
_LIKE_APOSTROPHES = "\u00b4\u02b9\u02bb\u02bd\u055a\u2018\u201b\u2032\ua78c"  # Only inside a word.
_SPACES = "\u00a0\u1680\u2000-\u200a\u202f\u205f\u2800\u3000"
_SEPARATORS = str.maketrans("\u200b\u3164\uffa0", "   ")  # The zero-width space and the Hangul fillers.

_SOUTHEAST_ASIAN = r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_JOINING = r"[\p{Lo}--[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}]--" + _SOUTHEAST_ASIAN + "]"
_EMOJI = r"\p{Extended_Pictographic}"

# Invisible characters that make another word or another emoji, as in Persian and Indic scripts.
_SIGNIFICANT = rf"""(?<={_JOINING}\p{{M}}{{0,4}})[\u200c\u200d](?=[{_JOINING}\p{{M}}])
    |(?<={_JOINING}\p{{M}}{{0,3}}\p{{ccc=Virama}})[\u200c\u200d]
    |(?<={_EMOJI}[\p{{Emoji_Modifier}}\ufe0f]?)\u200d(?={_EMOJI})
    |(?<=\U0001f3f4[\U000e0020-\U000e007e]{{0,8}})[\U000e0020-\U000e007f]
    |(?<=\p{{Mongolian}})[\u180b-\u180f]"""
# Those that belong to the character before them, though it matches without them: they pick its glyph or end its word.
_ATTACHED = rf"""(?<={_EMOJI})[\ufe0e\ufe0f]|\ufe0f(?=\u20e3)|(?<=\p{{Han}})[\ufe00-\ufe02\U000e0100-\U000e01ef]
    |(?<={_SOUTHEAST_ASIAN})[\u200b-\u200d](?={_SOUTHEAST_ASIAN})"""

_compile = partial(regex.compile, flags=regex.V1 | regex.VERBOSE)

# An invisible character that is no part of any word's spelling.
IGNORABLE = _compile(rf"(?=[{INVISIBLE}])(?!{_SIGNIFICANT}|{_ATTACHED})[{INVISIBLE}]")
_HIDING = re.compile(f"[{INVISIBLE}{_VARIANTS}]")  # `re` is the quicker at one class of characters.
_UNUSUAL = re.compile(f"[{INVISIBLE}{_VARIANTS}{HYPHENS[1:]}{_APOSTROPHES}{_LIKE_APOSTROPHES}{_SPACES}]")
_VISIBLE = re.compile(r"[^\s\x00-\x1f\x7f-\x9f]")


class _Rule(NamedTuple):
    pattern: regex.Pattern[str]
    replace: Callable[[regex.Match[str]], str]


_DROP = _Rule(IGNORABLE, lambda _: "")
_DETACH = _Rule(_compile(rf"(.)(?=[{INVISIBLE}])(?:{_ATTACHED})"), lambda found: found[1])
_EXPAND = _Rule(_compile(f"[{_VARIANTS}]"), lambda found: unicodedata.normalize("NFKC", found[0]))
_COMPOSE = _Rule(
    _compile(r"\S?[\p{M}\u1160-\u11ff]+|\p{NFC_QC=N}"), lambda found: unicodedata.normalize("NFC", found[0])
)
_RULES = (
    _DROP,
    _DETACH,
    _EXPAND,
    _Rule(_compile(f"[{_SPACES}]"), lambda _: " "),
    _COMPOSE,
    _Rule(_compile(f"[{HYPHENS[1:]}]"), lambda _: "-"),
    _Rule(_compile(rf"[{_APOSTROPHES}]|(?<=[\p{{LC}}}}])[{_LIKE_APOSTROPHES}](?=\p{{LC}})"), lambda _: "'"),
)


def is_plain(text: str) -> bool:
    """A quick test, which a few plain texts fail as well."""
    return text.isascii() or (unicodedata.is_normalized("NFC", text) and not _UNUSUAL.search(text))


def plain(text: str) -> str:
    """`Donʼt ﬁle` gives `Don't file`. Letter case and the amount of space stay as they are."""
    return text if is_plain(text) else _rewritten(text, _RULES)


def standard_spelling(word: str) -> str:
    """A word without what is an accident of one text. It keeps its own apostrophes and hyphens."""
    return word if is_plain(word) else _rewritten(word, (_DROP, _EXPAND, _COMPOSE))


def hides_letters(text: str) -> bool:
    """Whether its plain form may have a run of ASCII letters that the text itself lacks."""
    return bool(_HIDING.search(text))


def with_spaces(text: str) -> str:
    """The other reading of a text, in which each invisible character that may stand for a space does so."""
    return text.translate(_SEPARATORS)


def is_blank(text: str) -> bool:
    """Whether a text has nothing that can be seen."""
    return not _VISIBLE.search(plain(text))


def aligned(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The plain form, and what each of its characters stands for: `ﬁx` gives `fix` and `[(0, 1), (0, 1), (1, 2)]`."""
    spans = [(place, place + 1) for place in range(len(text))]
    for rule in () if is_plain(text) else _RULES:
        if (rewritten := rule.pattern.sub(rule.replace, text)) != text:
            text, spans = rewritten, _moved(spans, text, rule)
    return text, spans


def _moved(spans: list[tuple[int, int]], text: str, rule: _Rule) -> list[tuple[int, int]]:
    """The spans once a rule is applied. Each new character stands for all that it has replaced."""
    moved, done = [], 0
    for found in rule.pattern.finditer(text):
        if (new := rule.replace(found)) != found[0]:
            start, end = found.span()
            moved += spans[done:start] + [(spans[start][0], spans[end - 1][1])] * len(new)
            done = end
    return moved + spans[done:]


def _rewritten(text: str, rules: tuple[_Rule, ...]) -> str:
    for pattern, replace in rules:
        text = pattern.sub(replace, text)
    return text
