"""Messages that choose a text by a value: ICU's `plural`, `selectordinal` and `select`, and Java's `choice`.

    You have {n, plural, one {# file} other {# files}}.        There {0,choice,0#are none|1#is one|1<are {0}}.
"""  # fmt: skip

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import regex

from sstc.text.messages import patterns

MAX_DEPTH = 10

_HEAD = regex.compile(patterns.CHOICE)
_QUOTED = r"'[{}#|](?:[^']|'')*+'?"  # From an apostrophe before a character of the syntax, to the next lone one.
_QUOTING = regex.compile(rf"''|({_QUOTED})")
_IN_BRACES = rf"(?P<braces>\{{(?:''|{_QUOTED}|[^{{}}]|(?&braces))*+\}})"
_JAVA_ARGUMENT = regex.compile(rf"''|{_QUOTED}|{_IN_BRACES}")
_JAVA_HEAD = regex.compile(r"\{\s*(\w+)\s*,\s*choice\s*,")
_JAVA_BRANCH = regex.compile(
    rf"(?P<limit>\s*-?(?:[\d.]+|∞)\s*[#<≤])(?P<text>(?:''|{_QUOTED}|[^{{}}|]|{_IN_BRACES})*+)(?P<end>\|?\s*\}}$|\|)"
)


class ChoiceError(ValueError):
    """A message starts a choice, but its syntax is faulty."""


class Branch(NamedTuple):
    """A text, such as that under the selector `one`. Its parts are wording, and the syntax within that."""

    selector: str
    parts: list[str | Syntax]


class Syntax(NamedTuple):
    """A choice by an argument, whose parts are markup and branches. Or a quoted stretch, which has only markup."""

    argument: str
    kind: str  # Such as "plural".
    parts: list[str | Branch]

    @property
    def branches(self) -> list[Branch]:
        return [part for part in self.parts if isinstance(part, Branch)]


def has_choice(text: str) -> bool:
    return "{" in text and bool(_HEAD.search(text))


def parse(message: str) -> Branch:
    """A tree whose strings, in order, spell the message."""
    return Branch("", _parts_of(message, depth=0))


def choices_in(branch: Branch) -> Iterator[Syntax]:
    for part in branch.parts:
        if isinstance(part, Syntax) and part.argument:
            yield part
            for inner in part.branches:
                yield from choices_in(inner)


def _parts_of(text: str, depth: int) -> list[str | Syntax]:
    """The library knows all but Java's `choice`, so it is given the stretches between those."""
    if depth > MAX_DEPTH or text.count("{") - text.count("}") > MAX_DEPTH:
        raise ChoiceError("its choices are nested too deeply")
    parts, done = list[str | Syntax](), 0
    for argument in _JAVA_ARGUMENT.finditer(text) if _JAVA_HEAD.search(text) else ():
        if head := _JAVA_HEAD.match(argument[0]):
            parts += [*_icu_parts(text[done : argument.start()]), _java_choice(head, depth)]
            done = argument.end()
    return parts + _icu_parts(text[done:])


def _java_choice(head: regex.Match[str], depth: int) -> Syntax:
    choice, position = Syntax(head[1], "choice", [head[0]]), head.end()
    while position < len(head.string):
        if not (found := _JAVA_BRANCH.match(head.string, position)):
            raise ChoiceError("a branch of its choice does not start with a limit, such as 1#")
        branch = Branch(found["limit"].strip(), _parts_of(found["text"], depth + 1))
        choice.parts.extend([found["limit"], branch, found["end"]])
        position = found.end()
    return choice


def _icu_parts(text: str) -> list[str | Syntax]:
    from pyicumessageformat import Parser

    tokens: list[dict[str, str]] = []
    try:
        Parser({"require_other": False, "maximum_depth": MAX_DEPTH + 1}).parse(text, tokens)
    except SyntaxError as error:
        raise ChoiceError(f"its ICU syntax is faulty ({error})") from None
    stream = [(token["type"], token["text"]) for token in tokens]
    if "".join(spelling for _, spelling in stream) != text:
        raise ChoiceError("its ICU syntax is faulty")
    return _branch_parts(iter(stream))


def _branch_parts(tokens: Iterator[tuple[str, str]]) -> list[str | Syntax]:
    """Read up to the brace that ends a branch, and past it. An argument without branches is left in the wording."""
    parts: list[str | Syntax] = []
    for kind, spelling in tokens:
        if kind != "syntax":
            found = list(_around_quoted(spelling))
        elif spelling == "}":
            break
        else:
            argument = _argument(tokens)
            found = [argument if argument.branches else "".join(map(str, argument.parts))]
        for part in found:
            if isinstance(part, str) and parts and isinstance(parts[-1], str):
                parts[-1] += part
            else:
                parts.append(part)
    return parts


def _argument(tokens: Iterator[tuple[str, str]]) -> Syntax:
    """Read from after its opening brace to its end."""
    latest, parts = dict[str, str](), list[str | Branch]("{")
    for kind, spelling in tokens:
        latest[kind] = spelling
        parts.append(spelling)
        if (kind, spelling) == ("syntax", "{"):
            parts += [Branch(latest["selector"], _branch_parts(tokens)), "}"]
        elif (kind, spelling) == ("syntax", "}"):
            break
    return Syntax(latest["name"], latest.get("type", ""), parts)


def _around_quoted(text: str) -> Iterator[str | Syntax]:
    done = 0
    for quoted in (found for found in _QUOTING.finditer(text) if found[1]):
        yield from (text[done : quoted.start()], Syntax("", "quoted", [quoted[0]]))
        done = quoted.end()
    yield text[done:]
