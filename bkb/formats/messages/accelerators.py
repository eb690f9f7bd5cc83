"""The mark before a menu item's shortcut letter: ``_Open`` in GTK, ``&Open`` in Qt, ``~Open`` in LibreOffice."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from sstc.text.tokens import Sort, sentence_of, tokenise

_MARK = re.compile(r"&\#?\w+; | && | __ | (?P<mark> _ | [&~](?=[^\W\d_]) | (?<!\w)&(?=\d) )", re.VERBOSE)
_APPENDED = re.compile(r" ?\([_&~][A-Za-z0-9]\)")  # The custom in scripts that a keyboard lacks: 開く(_O).


class Accelerator(NamedTuple):
    mark: str
    letter: str
    word: str  # With its mark.
    rest: str  # The text without the mark.
    certain: bool  # Whereas "hi_dden" might be an identifier.


@lru_cache(maxsize=1 << 12)  # A catalog is walked several times.
def find(text: str) -> Accelerator | None:
    """What may be the accelerator of a source text."""
    if not _MARK.search(text):
        return None
    for found in _candidates(text):
        before, _, after = found.word.partition(found.mark)
        if before and (not found.letter.islower() or before[1:] != before[1:].lower()):
            continue  # AT&T, MAX_SIZE
        is_quoted = re.search(r"[\"'“‘`]\w*[_&~]", text)
        is_label = text[0].isupper() and after.isalpha() and not re.search(r"(?<!\.)\.\s*$", text)
        if found.certain or (not is_quoted and (is_label or not before)):
            return found
    return None


def in_catalog(text: str, marks: Collection[str] | None) -> Accelerator | None:
    """The accelerator of a source text in a catalog that uses these marks. None is for a kind of file without any."""
    found = find(text) if marks is not None else None
    return found if found and (found.certain or found.mark in (marks or ())) else None


def marks_used(texts: Iterable[str]) -> set[str]:
    """The marks that a catalog plainly uses."""
    return {found.mark for found in map(find, texts) if found and found.certain}


def stripped(source: str, target: str) -> tuple[str, str]:
    """A source and its translation, without their accelerators."""
    if not any(mark in source or mark in target for mark in "_&~"):
        return source, target
    found = find(source)
    if found and (found.certain or found.word not in target):  # An identifier would have been copied.
        return found.rest, unmarked(target, found)
    return source, without_strays(source, target)


def without_strays(source: str, target: str) -> str:
    """A translation without an accelerator that its source has no mark for."""
    found = find(target)
    if found and found.mark not in source and (found.certain or found.word[0] == found.mark):
        return _without(found.mark, target)
    return target


def unmarked(translation: str, accelerator: Accelerator) -> str:
    return _without(accelerator.mark, _APPENDED.sub("", translation))


def marked(translation: str, accelerator: Accelerator) -> str:
    """The translation with the mark before the same letter if it has that, best at a word's start; else the first."""
    translation, places, end = _without(accelerator.mark, translation), [], 0
    for token in tokenise(translation):
        start = end + len(token.space)
        end = start + len(token.text)
        if token.sort is Sort.WORD or token.text.isalnum():
            places += [
                (letter.lower() != accelerator.letter.lower(), offset > 0, start + offset)
                for offset, letter in enumerate(token.text)
                if letter.isalnum() and token.sort is not Sort.CHARACTER
            ]
    if not places:
        stem = translation.rstrip(".…:： ")
        return f"{stem}({accelerator.mark}{accelerator.letter.upper()}){translation[len(stem) :]}"
    place = min(places)[-1]
    return translation[:place] + accelerator.mark + translation[place:]


def _without(mark: str, text: str) -> str:
    for place in reversed([place for place in _places(text) if text[place] == mark]):
        text = text[:place] + text[place + 1 :]
    return text


def _places(text: str) -> list[int]:
    """Of the marks, outside placeholders, tags and addresses. What looks like an identifier may be a marked word."""
    places = [match.start() for match in _MARK.finditer(text) if match["mark"]]
    tokens = tokenise(text) if places else []
    literals = (
        span for token, span in zip(tokens, sentence_of(tokens).spans, strict=True) if token.sort is Sort.LITERAL
    )
    syntax = [range(start, end) for start, end in literals if not re.fullmatch(r"[&~]|\w[\w.]*", text[start:end])]
    return [place for place in places if not any(place in span for span in syntax)]


def _candidates(text: str) -> Iterable[Accelerator]:
    """Each mark that stands just once in a text, before a letter or digit of a plain word."""
    places = _places(text)
    for mark in "_&~":
        own = [place for place in places if text[place] == mark]
        if len(own) == 1 and (after := re.match(r"[^\W_]++(?![./=]\w|\(\))", text[own[0] + 1 :])):
            before = re.split(r"\W", text[: own[0]])[-1]
            certain = (before + after[0])[0].isupper() or (not before and after[0].isdigit() and mark != "~")
            yield Accelerator(mark, after[0][0], before + mark + after[0], text[: own[0]] + text[own[0] + 1 :], certain)
