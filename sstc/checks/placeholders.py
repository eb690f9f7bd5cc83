"""The placeholders and tags that a translation must keep, or break the program or the page that shows it."""

import re
from collections import Counter

from sstc.text.tokens import BREAK, IDENTIFIER, Token, tokenise

PLACEHOLDER = "%s"  # The key of every placeholder.
TAG_KEYS = ("<a>", "</a>", BREAK)

_SIGN = re.compile(r"[%{$^<#\[]")
_MAY_BE_MARKUP = re.compile(r"<[^<>]*>|\{+[^{}]*\}+|%\([^()]*\)\S*|[%{$^<#\[]\S*")  # Far quicker than tokenising.
_NUMBERED = re.compile(r"%(\d{1,3})\$(.+)")
_AMOUNT = re.compile(r"\$\d")
_CURRENCY = re.compile(r"(?i:doll?ar|ringgit)|\b(?:USD|RM)(?![A-Za-z])")
_INSIDE = re.compile(r"%(?:\d\$)?[sd]\b|\{\{?\$?\w+\}\}?")  # An address or a tag, where %20 is no placeholder.
_CHOICE = re.compile(r"\{ ?(\w+),")
_DATE_FIELD = re.compile(r"%[-0]?[A-Za-rt-z]")  # Of strftime. Its %s is far rarer than printf's.
_ONLY_IN_DATES = frozenset("YyHIMBbmklTRZ")
_TAG_NAME = re.compile(r"</?([\w:.-]+)")


def placeholders(text: str) -> list[str]:
    """Those of a text, without their positions, in an order that is the same for any sound translation."""
    return _in_sound_order(_placeholders_among(tokenise(text)))


def placeholder_fault(source: str, target: str) -> str | None:
    """How a target breaks its source's placeholders or tags, if it does. A date pattern may take any local form."""
    if not _SIGN.search(source + target) or _MAY_BE_MARKUP.findall(source) == _MAY_BE_MARKUP.findall(target):
        return None
    sides = tokenise(source), tokenise(target)
    ours, theirs = map(_placeholders_among, sides)
    if _is_date_pattern(ours) and _is_date_pattern(theirs):
        return None
    wanted, found = _in_sound_order(_without_amounts(ours, target)), _in_sound_order(_without_amounts(theirs, source))
    if wanted != found and Counter(wanted) == Counter(found):
        return f"the target has the placeholders in the order {' '.join(found)}, but they come as {' '.join(wanted)}"
    return _difference("placeholders", wanted, found) or _percent_fault(*sides) or _tag_fault(*sides)


def _placeholders_among(tokens: list[Token]) -> list[Token]:
    """An ICU choice counts as its argument. The text of a branch, such as `one {file}`, only looks like one."""
    found = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.key == BREAK and (choice := _CHOICE.match(token.text)):
            found.append(token._replace(text=f"{{{choice[1]}}}", ordered=False))
        elif token.key == PLACEHOLDER and not (before and before.key == BREAK and before.text[0] not in "<\\"):
            found.append(token)
        elif token.key in (IDENTIFIER, *TAG_KEYS):
            found += tokenise(" ".join(_INSIDE.findall(token.text)))
    return found


def _is_date_pattern(found: list[Token]) -> bool:
    are_fields = all(_DATE_FIELD.fullmatch(token.text) for token in found)
    return are_fields and any(token.text[-1] in _ONLY_IN_DATES for token in found)


def _in_sound_order(found: list[Token]) -> list[str]:
    """`%2$d %1$s` is as `%s %d` is. Numbers that leave a gap, or that only some have, are kept."""
    in_order = [token.text for token in found if token.ordered]
    named = sorted({token.text for token in found if not token.ordered})
    numbered = sorted((int(match[1]), f"%{match[2]}") for match in map(_NUMBERED.fullmatch, named) if match)
    if in_order or [number for number, _ in numbered] != list(range(1, len(numbered) + 1)):
        return in_order + named
    return [text for _, text in numbered] + [text for text in named if not _NUMBERED.fullmatch(text)]


def _without_amounts(found: list[Token], other: str) -> list[Token]:
    """`$5` is a price if the other side has that digit or names a currency. It is then checked as a number."""

    def is_price(text: str) -> bool:
        return bool(_AMOUNT.fullmatch(text) and (re.search(rf"(?<!\$ ){text[1]}", other) or _CURRENCY.search(other)))

    return [token for token in found if not is_price(token.text)]


def _percent_fault(source: list[Token], target: list[Token]) -> str | None:
    ours, theirs = ({token.text for token in side} for side in (source, target))
    return "the target has % where it needs %%" if "%%" in ours and "%" in theirs - ours else None


def _tag_fault(source: list[Token], target: list[Token]) -> str | None:
    """Of tags that are closed, and of numbered codes. One that stands alone, as `<name>` does, is text.

    The target may have whole pairs of its own, as to set a loanword in italics.
    """
    ours, theirs = _tags(source), _tags(target)
    wanted, found = Counter(ours), Counter(theirs)
    pairs = [(tag.replace("/", "", 1), tag) for tag in wanted + found if tag.startswith("</")]
    for opener, closer in pairs:
        found -= Counter(dict.fromkeys((opener, closer), min((found - wanted)[opener], (found - wanted)[closer])))
        if _closes_first(theirs, opener, closer) and not _closes_first(ours, opener, closer):
            return f"the target has {closer} before any {opener}"
    kept = {tag for pair in pairs for tag in pair} | {tag for tag in wanted + found if tag[1].isdigit()}
    return _difference("tags", *([tag for tag in side.elements() if tag in kept] for side in (wanted, found)))


def _closes_first(tags: list[str], opener: str, closer: str) -> bool:
    return opener in tags and closer in tags[: tags.index(opener)]


def _tags(tokens: list[Token]) -> list[str]:
    return [f"{found[0]}>" for token in tokens if (found := _TAG_NAME.match(token.text))]


def _difference(what: str, wanted: list[str], found: list[str]) -> str | None:
    extras = {"source": Counter(wanted) - Counter(found), "target": Counter(found) - Counter(wanted)}
    clauses = [f"only the {side} has {' '.join(extra.elements())}" for side, extra in extras.items() if extra]
    return f"the {what} differ: {', and '.join(clauses)}" if clauses else None
