"""Finding the banks that a bank lies over: those that are named, or else those that it remembers."""

import os
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path

from sstc.errors import BankError
from sstc.languages.codes import base_language
from sstc.store.file import Store
from sstc.store.requests import LowerBank

LAYERS = "layers"  # The action, in the history.

_ADVICE = "Say where it is with `bkb layers --over BANK`, or do without it with `bkb layers --none`."


def lower_stores(first: Path, languages: tuple[str, str], over: Iterable[Path]) -> list[Store]:
    """The banks `over`, and below them those that they remember, each once and only to be read."""
    stores: list[Store] = []
    waiting = deque((path, first) for path in over)
    while waiting:
        path, upper = waiting.popleft()
        if not path.exists():
            raise BankError(f"{path}: there is no bank here for {upper} to lie over. Check the path.")
        if first.exists() and path.samefile(first):
            cause = f"{path} is the same bank" if upper == first else f"{upper} lies over it"
            raise BankError(f"{first}: a bank cannot lie over itself, and {cause}. Name another bank.")
        if not any(path.samefile(store.path) for store in stores):
            stores.append(store := Store(path, read_only=True))
            _check_languages(first, languages, store)
            waiting += ((lower, path) for lower in remembered(store))
    return stores


def remembered(store: Store) -> list[Path]:
    with store.reading() as reader:
        lower = reader.lower_banks()
    return [_located(each, store.path) for each in lower]


def lies_over(store: Store, paths: Sequence[Path]) -> bool:
    """Whether just these are below a bank that is opened by itself."""
    own = lower_stores(store.path, (store.source_lang, store.target_lang), remembered(store))
    for lower in own:
        lower.close()
    return [lower.path.resolve() for lower in own] == [path.resolve() for path in paths]


def to_remember(first: Path, languages: tuple[str, str], over: Sequence[Path]) -> list[LowerBank]:
    """A symbolic link to a lower bank is remembered as the link, so that it can be pointed to a newer one."""
    named = []
    for store in lower_stores(first, languages, over):
        with closing(store), store.reading() as reader:
            if store.path in over:
                path = store.path.parent.resolve() / store.path.name
                named.append(LowerBank(_relative(path, first.resolve().parent), str(path), reader.creation().token))
    return named


def summary_of(lower: Sequence[LowerBank]) -> str:
    return f"over {', '.join(Path(each.absolute).name for each in lower) or 'no other bank'}"


def names_of(paths: Sequence[Path]) -> tuple[str, ...]:
    """Each file's name, with as many of its folders as tell it from the others."""
    real = [path.resolve().parts for path in paths]

    def name(parts: tuple[str, ...]) -> str:
        ends = (parts[-length:] for length in range(1, len(parts) + 1))
        return Path(*next(end for end in ends if sum(other[-len(end) :] == end for other in real) == 1)).as_posix()

    return tuple(map(name, real))


def _check_languages(first: Path, languages: tuple[str, str], lower: Store) -> None:
    own = lower.source_lang, lower.target_lang
    if list(map(base_language, own)) != list(map(base_language, languages)):
        raise BankError(
            f"{first} is from {' to '.join(languages)}, so it cannot lie over {lower.path}, which is from "
            f"{' to '.join(own)}. Layers must have the same languages."
        )


def _located(lower: LowerBank, upper: Path) -> Path:
    """Either the upper bank was moved with it, or without it. If neither was moved, a new bank may take its place."""
    beside, as_before = Path(os.path.normpath(upper.resolve().parent / lower.relative)), Path(lower.absolute)
    found = [path for path in dict.fromkeys([beside, as_before]) if path.is_file()]
    for path in found:
        if beside == as_before or _identity(path) == lower.identity:
            return path
    problem = f"{found[0]} is another bank" if found else "there is no bank there"
    raise BankError(f"{upper}: it lies over {as_before}, but {problem}. {_ADVICE}")


def _identity(path: Path) -> str:
    with closing(Store(path, read_only=True)) as store, store.reading() as reader:
        return reader.creation().token


def _relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()
