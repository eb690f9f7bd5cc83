"""Finding the banks that a bank lies over: those that are named, or else those that it remembers."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from sstc.errors import BankError
from sstc.languages.codes import base_language
from sstc.store.connections import version_of
from sstc.store.file import Store
from sstc.store.requests import LowerBank

LAYERS = "layers"  # The action, in the history.

_TICK = 2 * 10**9  # Nanoseconds. A file that was changed so lately may change again, and keep its time.
_ADVICE = "Say where it is with `bkb layers --over BANK`, or do without it with `bkb layers --none`."


class Watch:
    """Tells when a bank has come to remember other lower banks. As a rule that takes only a look at its file."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._lower = _lower_banks(store)
        self._version: tuple[int, ...] | None = None

    def has_changed(self) -> bool:
        if (version := version_of(self._store.file)) == self._version:
            return False
        if _lower_banks(self._store) != self._lower:
            return True
        if abs(time.time_ns() - version[-1]) > _TICK:
            self._version = version
        return False


def lower_stores(first: Path, languages: tuple[str, str], over: Sequence[Path]) -> list[Store]:
    """The banks `over`, and then those that they remember, each below all that lie over it. They are only read."""
    opened: list[Store] = []

    def store_at(path: Path) -> Store:
        if not (store := next((store for store in opened if path.samefile(store.path)), None)):
            opened.append(store := Store(path, read_only=True))
            _check_languages(first, languages, store)
        return store

    def downwards(paths: Sequence[Path], uppers: list[Path]) -> Iterator[Store]:
        for path in paths:
            _check_place(path, uppers)
            yield (store := store_at(path))
            yield from downwards(remembered(store), [*uppers, path])

    upwards = dict.fromkeys(reversed(list(downwards(over, [first]))))
    return list(dict.fromkeys([*map(store_at, over), *reversed(upwards)]))


def remembered(store: Store) -> list[Path]:
    return [_located(each, store.path) for each in _lower_banks(store)]


def lies_over(store: Store, paths: Sequence[Path]) -> bool:
    """Whether just these are below a bank that is opened by itself."""
    own = lower_stores(store.path, (store.source_lang, store.target_lang), remembered(store))
    for lower in own:
        lower.close()
    return [lower.file for lower in own] == [path.resolve() for path in paths]


def to_remember(first: Path, languages: tuple[str, str], over: Sequence[Path]) -> list[LowerBank]:
    """A symbolic link to a lower bank is remembered as the link, so that it can be pointed to a newer one."""
    named = []
    for store in lower_stores(first, languages, over):
        with closing(store):
            if store.path in over:
                path = store.path.parent.resolve() / store.path.name
                named.append(LowerBank(_relative(path, first.resolve().parent), str(path), identity_of(store)))
    return named


def identity_of(store: Store) -> str:
    """The token of its creation, which only its copies share."""
    with store.reading() as reader:
        return reader.creation().token


def summary_of(lower: Sequence[LowerBank]) -> str:
    return f"over {', '.join(Path(each.absolute).name for each in lower) or 'no other bank'}"


def names_of(paths: Sequence[Path]) -> tuple[str, ...]:
    """Each file's name, with as many of its folders as tell it from the others."""
    real = [path.resolve().parts for path in paths]

    def name(parts: tuple[str, ...]) -> str:
        ends = (parts[-length:] for length in range(1, len(parts) + 1))
        return Path(*next(end for end in ends if sum(other[-len(end) :] == end for other in real) == 1)).as_posix()

    return tuple(map(name, real))


def _lower_banks(store: Store) -> list[LowerBank]:
    with store.reading() as reader:
        return reader.lower_banks()


def _check_place(path: Path, uppers: Sequence[Path]) -> None:
    """The last of the `uppers` lies straight over it. The first may be yet to be created."""
    if not path.exists():
        raise BankError(f"{path}: there is no bank here for {uppers[-1]} to lie over. Check the path.")
    for upper in uppers:
        if upper.exists() and path.samefile(upper):
            cause = f"{path} is the same bank" if upper == uppers[-1] else f"{uppers[-1]} lies over it"
            raise BankError(f"{upper}: a bank cannot lie over itself, and {cause}. Name another bank.")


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
        if beside == as_before or _identity_at(path) == lower.identity:
            return path
    problem = f"{found[0]} is another bank" if found else "there is no bank there"
    raise BankError(f"{upper}: it lies over {as_before}, but {problem}. {_ADVICE}")


def _identity_at(path: Path) -> str:
    with closing(Store(path, read_only=True)) as store:
        return identity_of(store)


def _relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()
