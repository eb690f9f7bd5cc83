"""Which two files translate one another, where each holds one language.

Two paths match if they differ only in a language: ``en.json`` and ``ms.json``, ``news.en`` and ``news.ms``,
``en/app.json`` and ``ms/app.json``. The source's may also have none: ``values`` and ``values-ms``.
"""

import os
import re
from collections.abc import Iterator
from pathlib import PurePath

from bkb.formats import direction
from bkb.formats.files import File
from bkb.formats.intake import Intake, Skip
from bkb.formats.languages import language_named, pick, same_language

_WORD = re.compile(r"(?<![^\W_])(?=([^\W\d_]{2,})((?:[-_](?:r?[A-Z]{2}|[A-Z][a-z]{3}|[a-z]{2}))?)(?![^\W_]))")


def pairs_among(files: list[File], intake: Intake) -> Iterator[tuple[File, File]]:
    """Each source file with its target. Two that the user named, and whose names tell nothing, are taken in order."""
    options = intake.options
    groups: dict[str, list[tuple[str, File]]] = {}
    for file in files:
        for rest, code in _readings(file, options.languages):
            groups.setdefault(rest, []).append((code, file))
    unmarked = {_bare_path(file): file for file in files}
    unpaired = dict.fromkeys(files)
    for rest, group in groups.items():
        group = [(code, file) for code, file in group if file in unpaired]
        if rest in unmarked and unmarked[rest] in unpaired:
            group.append((_default_language(options.languages), unmarked[rest]))
        if order := pick(tuple(code for code, _ in group), *options.languages):
            source, target = (group[position][1] for position in order)
            if source != target:
                del unpaired[source], unpaired[target]
                yield source, target
    named = [file for file in unpaired if file.named]
    if len(named) == 2:
        yield _in_order(named[0], named[1], intake)
        del unpaired[named[0]], unpaired[named[1]]
    elif named and len(unpaired) == len(files):
        raise named[0].error(
            "the file holds one language, and no other translates it. Give two files, the source's and then the "
            "target's. If it is a table, name it .tsv or .csv, or give --separator."
        )
    intake.skip(Skip.FILE_UNPAIRED, len(unpaired))


def are_named_as_pair(files: list[File], languages: tuple[str, str]) -> bool:
    """Whether two paths differ only in a language."""
    first, second = ({_bare_path(file), *(rest for rest, _ in _readings(file, languages))} for file in files)
    return _bare_path(files[0]) != _bare_path(files[1]) and not first.isdisjoint(second)


def _in_order(first: File, second: File, intake: Intake) -> tuple[File, File]:
    """By the languages that the paths name where they differ."""
    expected = intake.options.languages
    labels = _labels(first), _labels(second)
    codes = tuple(
        _first_language([label for label in own if label not in other], expected)
        for own, other in (labels, labels[::-1])
    )
    if not (order := pick(codes, *expected)):
        raise intake.other_languages(second, codes, " If the files' names mislead, rename them.")
    if not any(codes) and direction.is_reversed(_start_of(first), _start_of(second), expected):
        raise first.error(
            f"the file seems to be in {expected[1]}, and {second.path} in {expected[0]}. "
            "Give the source's file first, or put each file's language in its name."
        )
    return (first, second) if order == (0, 1) else (second, first)


def _start_of(file: File) -> list[str]:
    """English shows in any encoding that extends ASCII."""
    return next(file.chunks("latin-1")).splitlines()[: direction.SAMPLE]


def _labels(file: File) -> list[str]:
    """What may name a file's language: the parts of its name, last first, and its folder."""
    parts = [label for part in reversed(file.name.split(".")) for label in (part, *re.split("[-_]", part))]
    return [*parts, PurePath(file.path).parent.name.removeprefix("values-")]


def _first_language(labels: list[str], expected: tuple[str, str]) -> str:
    for label in labels:
        plausible = len(label) != 3 or any(same_language(label, code) for code in expected)  # "src" is not.
        if plausible and (code := language_named(label, expected)):
            return code
    return ""


def _readings(file: File, expected: tuple[str, str]) -> Iterator[tuple[str, str]]:
    """Each way to read one of the expected languages in a path: what is left of the path, and the code."""
    path = _bare_path(file)
    for word in reversed(list(_WORD.finditer(path))):
        for label in dict.fromkeys([word[1] + word[2], word[1]]):
            code = language_named(label, expected)
            if code and any(same_language(code, wanted) for wanted in expected):
                yield re.sub(r"[-_.]$", "", path[: word.start()]) + path[word.start() + len(label) :], code


def _bare_path(file: File) -> str:
    return os.path.normpath(file.path).removesuffix(".gz")


def _default_language(expected: tuple[str, str]) -> str:
    return expected[1] if same_language(expected[1], "en") else expected[0]
