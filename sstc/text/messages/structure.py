"""Dividing a message into wording, each stretch of which is translated by itself, and the syntax in between."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from sstc.text.messages import choices
from sstc.text.messages.choices import Branch, Syntax
from sstc.text.normalisation import is_blank
from sstc.text.tokens import sentence_of, tokenise

_Span = tuple[int, int]

LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_TRIMMED_LINE = re.compile(rf"(?=\S){LINE.pattern}(?<=\S)")
_FORM = re.compile(r"[^|]+")
_BOUND = r"\s*[-+]?(?:\d+|Inf|\*)\s*"
_COUNTS = re.compile(rf"\s*(?:\{{{_BOUND}(?:,{_BOUND})*\}}|[\[\]]{_BOUND},{_BOUND}[\[\]])")  # Laravel's {0} and [2,*]


class Stretch(NamedTuple):
    """The characters of a text from `start` to `end`, which are on one line."""

    start: int
    end: int
    is_syntax: bool = False


def stretches(text: str) -> list[Stretch]:
    """The lines of a text; and within them the branches of a choice, the items of a list, and the syntax of both."""
    if ";" not in text and "|" not in text and not choices.has_choice(text):
        return [Stretch(*line.span()) for line in LINE.finditer(text)]
    found, done = list[Stretch](), 0
    for start, end in [*_wording(text), (len(text), len(text))]:
        between = _TRIMMED_LINE.finditer(text, done, start)
        found += [Stretch(*line.span(), is_syntax=True) for line in between if not is_blank(line[0])]
        found += [Stretch(*line.span()) for line in LINE.finditer(text, start, end)]
        done = end
    return found


def _wording(text: str) -> list[_Span]:
    """A choice may run over several lines. If the whole is no message, some of its lines may still be."""
    if (branches := _branches(text)) is not None:
        return branches
    spans = []
    for line in LINE.finditer(text):
        branches = _branches(line[0])
        own = _items(line[0]) if branches is None else branches
        spans += [(line.start() + start, line.start() + end) for start, end in own]
    return spans


def _branches(text: str) -> list[_Span] | None:
    if choices.has_choice(text):
        with suppress(choices.ChoiceError):
            spans, start = [], 0
            for string, is_wording in _strings(choices.parse(text)):
                spans += [(start, start + len(string))] * is_wording
                start += len(string)
            return _with_letters(text, spans)
    return None


def _strings(node: Branch | Syntax) -> Iterator[tuple[str, bool]]:
    for part in node.parts:
        yield from [(part, isinstance(node, Branch))] if isinstance(part, str) else _strings(part)


def _items(line: str) -> list[_Span]:
    """Keywords as in `file;folder;`, or plural forms as in `{0} None|[1,*] :count files`; or else the whole line."""
    counts = [_COUNTS.match(line, *form.span()) for form in _FORM.finditer(line)]
    if len(counts) > 1 and all(counts):
        return _with_letters(line, [(found.end(), found.endpos) for found in counts if found])
    if separators := _separators(line):
        return _with_letters(line, [(left + 1, right) for left, right in pairwise([-1, *separators, len(line)])])
    return [(0, len(line))]


def _separators(line: str) -> list[int]:
    """Where the bars are, outside brackets and tags; and the semicolons, unless they are a sentence's."""
    if ";" not in line and "|" not in line:
        return []
    tokens, depth, places = tokenise(line), 0, {";": list[int](), "|": []}
    for token, (start, _) in zip(tokens, sentence_of(tokens).spans, strict=True):
        depth = max(depth + token.nesting, 0)
        if not depth and token.text in places:
            places[token.text].append(start)
    semicolons = places[";"]
    if tokens[-1].text == ";":
        is_list = len(semicolons) > 1 or len(tokens) == 2
    else:
        is_list = not any(line[place + 1].isspace() for place in semicolons)
    return sorted(places["|"] + semicolons * is_list)


def _with_letters(text: str, spans: list[_Span]) -> list[_Span]:
    return [(start, end) for start, end in spans if any(map(str.isalpha, text[start:end]))]
