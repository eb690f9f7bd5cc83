"""Whether a translation keeps what its program or page needs: placeholders, choices, date fields and tags."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from string import Formatter

from sstc.checks.tags import emptied_pairs, tag_fault
from sstc.checks.wording import difference
from sstc.text.messages import choices, dates
from sstc.text.messages.choices import Branch, ChoiceError
from sstc.text.messages.patterns import SIGN
from sstc.text.messages.structure import stretches
from sstc.text.normalisation import plain
from sstc.text.tokens import BREAK, CLOSER, IDENTIFIER, OPENER, Token, tokenise

PLACEHOLDER = "%s"  # The key of every placeholder.
TAG_KEYS = (OPENER, CLOSER, BREAK)

_SIGN = re.compile(r"[%{}$^<#\[\]@:]")
_MAY_BE_MARKUP = re.compile(  # Far quicker than tokenising.
    r"<[^<>]*>|\{+[^{}]*\}+|%\([^()]*\)\S*|% ?\S*|[{}$^<#\[\]@]\S*|:\w+"
)
_NUMBERED = re.compile(r"%(\d{1,3})\$(.+)")
_AMOUNT = re.compile(r"[$@]\d")
_CURRENCY = re.compile(r"(?i:doll?ar|ringgit)|\b(?:USD|RM)(?![A-Za-z])")
_INSIDE = re.compile(  # An address or a tag, where %20 is no placeholder.
    r"""%(?:\d\$|\(\w+\))?[sd]\b|[%$]?\{\{?\$?\w+\}\}?|(?<![%\d])\$\d\b|(?<=["'(]):[a-z_]+"""
)
_BEFORE_WORD = re.compile(r"%[sd](?=[a-z_]+$)")
_DATE_FIELD = re.compile(r"%[-0_^:EO]?[A-Za-rt-z]")  # Of strftime. Its %s is far rarer than printf's.
_ONLY_IN_DATES = frozenset("YyHIMBbmklTRZ")
_FIELD = re.compile(r"\{\w*[}:!,.\[]")
_PLURAL_SELECTOR = re.compile(r"zero|one|two|few|many|other|=\d+")


def placeholders(text: str) -> list[str]:
    """Those of a text, without their positions, in an order that is the same for any sound translation."""
    return _in_sound_order(_placeholders_among(_tokens_of(text)))


def syntax_in(text: str) -> list[str]:
    """All that a translation copies because a program reads it, for showing to whoever types one."""
    found = []
    for start, end, is_syntax in stretches(text):
        tokens = [] if is_syntax else tokenise(text[start:end])
        found += [text[start:end]] * is_syntax + [
            t.text for t in tokens if t.key in (PLACEHOLDER, IDENTIFIER, *TAG_KEYS)
        ]
    return found


def placeholder_fault(source: str, target: str) -> str | None:
    """How a target would break its source's program or page, if it would. A date pattern may take any local form."""
    if dates.is_date_pattern(source.strip()):
        return _date_fault(source.strip(), target)
    if choices.has_choice(source) or choices.has_choice(target):
        if fault := _choice_fault(source, target):
            return fault
    elif not _SIGN.search(source + target) or _MAY_BE_MARKUP.findall(source) == _MAY_BE_MARKUP.findall(target):
        return None
    sides = _tokens_of(source), _tokens_of(target)
    ours, theirs = map(_placeholders_among, sides)
    if _is_strftime(ours) and _is_strftime(theirs):
        return None
    wanted = _in_sound_order(_without_amounts(ours, target))
    found = _in_sound_order(_without_amounts(theirs, source))
    found = [text for text in found if text[0] != ":"] + [t for t in wanted if t[0] == ":" and t in target.lower()]
    wanted.sort(key=lambda text: text[0] == ":")  # Laravel replaces its names wherever they stand, and leaves others.
    if wanted != found and Counter(wanted) == Counter(found):
        return f"the target has the placeholders in the order {' '.join(found)}, but they come as {' '.join(wanted)}"
    return (
        difference("placeholders", wanted, found)
        or _percent_fault(*sides)
        or tag_fault(*sides)
        or _brace_fault(source, target)
    )


def draft_fault(source: str, translation: str) -> str | None:
    """Why a translation may not be written in its source's place. It must have all the tags and breaks, too.

    Square brackets of its own may be text, which its format escapes.
    """
    if translation == source:
        return None
    if fault := placeholder_fault(source, translation):
        return f"the translation would not keep the placeholders and tags: {fault}"
    if not SIGN.search(plain(source + translation)):  # Prose seldom has a sign of markup, and tokenising it is slow.
        return None
    ours, theirs = tokenise(source), tokenise(translation)
    if emptied_pairs(theirs) > emptied_pairs(ours):
        return "the translation would leave a link or an emphasis without words"
    lost = _tag_counts(ours) - _tag_counts(theirs)
    gained = _tag_counts(token for token in theirs if token.text[0] not in "![]") - _tag_counts(ours)
    return "the translation would not keep the tags and line breaks" if lost or gained else None


def _tag_counts(tokens: Iterable[Token]) -> Counter[str]:
    return Counter(token.key for token in tokens if token.key in TAG_KEYS)


def _tokens_of(text: str) -> list[Token]:
    """A choice counts as its argument, followed by the wording of its branches."""
    if choices.has_choice(text):
        with suppress(ChoiceError):
            return list(_branch_tokens(choices.parse(text)))
    return tokenise(text)


def _branch_tokens(branch: Branch) -> Iterator[Token]:
    for part in branch.parts:
        if isinstance(part, str):
            yield from tokenise(part)
        elif part.argument:
            yield from tokenise(f"{{{part.argument}}}")
            yield from (token for inner in part.branches for token in _branch_tokens(inner))


def _placeholders_among(tokens: list[Token]) -> list[Token]:
    """Each is spelt in one way for all that mean it: `%ddays` as `%d`, and `:Name` as `:name`."""
    found = []
    for token in tokens:
        if token.key == PLACEHOLDER:
            directive = _BEFORE_WORD.match(token.text)
            text = directive[0] if directive else token.text.lower() if token.text[0] == ":" else token.text
            found.append(token._replace(text=text))
        elif token.key in (IDENTIFIER, *TAG_KEYS):
            found += tokenise(" ".join(_INSIDE.findall(token.text)))
    return found


def _is_strftime(found: list[Token]) -> bool:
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
        is_amount = _AMOUNT.fullmatch(text)
        return bool(is_amount and (re.search(rf"(?<![$@] ){text[1]}", other) or _CURRENCY.search(other)))

    return [token for token in found if not is_price(token.text)]


def _date_fault(pattern: str, target: str) -> str | None:
    strays = [] if dates.may_be_hint(pattern) else dates.stray_words(target)
    return f"the source is a date pattern, in which {strays[0]} is no field. Put words in 'quotes'" if strays else None


def _choice_fault(source: str, target: str) -> str | None:
    """A target may do without a choice, or a branch. But a keyword is not to be translated, nor `other` left out."""
    try:
        ours = list(choices.choices_in(choices.parse(source)))
    except ChoiceError:
        return None
    try:
        theirs = list(choices.choices_in(choices.parse(target)))
    except ChoiceError as error:
        return f"the target cannot be read: {error}"
    for choice in (choice for choice in theirs if choice.kind != "choice"):
        known = {branch.selector for own in ours if own.argument == choice.argument for branch in own.branches}
        selectors = [branch.selector for branch in choice.branches]
        if "other" in known and "other" not in selectors:
            return f"the target's choice by {choice.argument} has no branch for other"
        if strays := [each for each in selectors if known and not (each in known or _PLURAL_SELECTOR.fullmatch(each))]:
            return f"only the target's choice by {choice.argument} has a branch for {strays[0]}"
    return None


def _percent_fault(source: list[Token], target: list[Token]) -> str | None:
    ours, theirs = ({token.text for token in side} for side in (source, target))
    return "the target has % where it needs %%" if "%%" in ours and "%" in theirs - ours else None


def _brace_fault(source: str, target: str) -> str | None:
    """Python and .NET raise an error at a brace that is neither doubled nor part of a field."""
    if _FIELD.search(source) and _is_format_string(source) and not _is_format_string(target):
        return None if choices.has_choice(source + target) else "the target has a lone { or }"
    return None


def _is_format_string(text: str) -> bool:
    try:
        return bool(list(Formatter().parse(text)))
    except ValueError:
        return False
