"""What a bank calls the files that it reads. No two share a name, and a file that is read again gets its own back.

A file goes by its own name. If another has that, it goes by the shortest end of its path that is free: `b/memory.tsv`.
That is also the origin of its examples, unless they have another. The same holds for monolingual text.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path, PurePath
from statistics import fmean
from typing import TypeVar

from sstc.errors import InputError
from sstc.model import Example, MonolingualText
from sstc.store.rows import AnyRow, Row
from sstc.store.transactions import Reader

_SAME_SOURCES, _SAME_PAIRS = 0.9, 0.5  # The least shares of its examples that a moved file still has.

_Read = TypeVar("_Read", Example, MonolingualText)


def named(reader: Reader, examples: Sequence[_Read]) -> tuple[list[_Read], dict[str, str]]:
    """The examples with the names that their files have in this bank, and the paths to record for those names."""
    by_path = defaultdict(list)
    for example in examples:
        if example.path:
            by_path[example.path].append(example)
    if not by_path:
        return list(examples), {}
    recorded = reader.files()
    paths = dict.fromkeys(reader.names(), "") | recorded
    names = {path: name for name, path in recorded.items()}
    namesakes = Counter(file_of(own[0]) for own in by_path.values())
    for path, own in by_path.items():
        if path not in names:
            name, ends = file_of(own[0]), _ends_of(file_of(own[0]), path)
            earlier = (end for end in reversed(ends) if end in paths and _has_moved(reader, end, paths[end], own))
            unused = chain(ends[namesakes[name] > 1 :], (f"{name} ({number})" for number in count(2)))
            names[path] = next(chain(earlier, (each for each in unused if each not in paths)))
            paths[names[path]] = path
    renamed = [_renamed(example, names[example.path]) if example.path else example for example in examples]
    return renamed, {names[path]: path for path in by_path if recorded.get(names[path]) != path}


def rows_from(reader: Reader, name: str, removed_too: bool) -> list[AnyRow]:
    """The rows of an origin; or else those of the file, folder or archive at a path."""
    path = os.path.realpath(name) if name and name.isprintable() else None
    files = [file for file, known in reader.files().items() if path and PurePath(known).is_relative_to(path)]
    if not reader.from_origin(name, removed_too=True):
        return reader.from_files([name, *files], removed_too)
    if other := next((row.origin for row in reader.from_files(files, removed_too) if row.origin != name), None):
        raise InputError(
            f'"{name}" is an origin, but also the path of what has the origin "{other}". Nothing was changed. '
            f'Give "{os.curdir}/{name}" for the path, or name the origin from another folder.'
        )
    return reader.from_origin(name, removed_too)


def file_of(example: Example | MonolingualText | AnyRow) -> str:
    """The name of its file. Where none is known, its origin stands for one."""
    return example.file or example.origin


def _renamed(example: _Read, name: str) -> _Read:
    if name == file_of(example):
        return example
    return replace(example, file=name) if example.file else replace(example, origin=name)


def _ends_of(name: str, path: str) -> list[str]:
    """The name alone, and then after more and more of its folders."""
    folders = PurePath(os.fsencode(path).decode(errors="replace")).parent.parts[1:]
    printable = [folder if folder.isprintable() else ascii(folder) for folder in folders]
    return ["/".join([*printable[start:], name]) for start in range(len(folders), -1, -1)]


def _has_moved(reader: Reader, name: str, path: str, examples: list[_Read]) -> bool:
    """Whether these examples are plainly those of the file that had a name, and that is gone or was never recorded.

    Two clients' files may well have one name and many sources in common, so a doubt counts against.
    """
    if path and _exists(Path(path)):
        return False
    rows = [*reader.from_origin(name), *reader.from_files([name])]
    stored, read = ({each.origin for each in side if each.file} for side in (rows, examples))
    if not rows or (stored and read and stored.isdisjoint(read)):
        return False
    had, has = list(map(_texts, rows)), set(map(_texts, examples))
    sources = {texts[0] for texts in has}
    is_whole = fmean(texts[0] in sources for texts in had) >= _SAME_SOURCES
    return is_whole and (not path or fmean(texts in has for texts in had) >= _SAME_PAIRS)


def _texts(each: Example | MonolingualText | AnyRow) -> tuple[str, ...]:
    return (each.source, each.target) if isinstance(each, Example | Row) else (each.text,)


def _exists(path: Path) -> bool:
    """Also inside an archive."""
    return any(map(os.path.isfile, (path, *path.parents)))
