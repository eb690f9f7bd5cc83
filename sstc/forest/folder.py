"""The folder of arrays beside a bank. Each fold is a subfolder, which appears whole or not at all."""

import hashlib
import logging
import os
import shutil
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain
from pathlib import Path

from sstc.errors import BankError
from sstc.folders import writable_cache_folder
from sstc.forest.fold import SHORTAGES, Arrays, Fold, damaged_files, read_fold, write_fold
from sstc.permissions import PRIVATE, copy_permissions, most_private
from sstc.store.file import arrays_folder

__all__ = ["MARKER_ARRAYS", "Arrays", "Folder", "joint_token"]

log = logging.getLogger(__name__)

MARKER_ARRAYS = ("source_markers", "source_marker_starts", "target_markers", "target_marker_starts")

_REVERSE = "-reverse"
_JOINT = "+"
_SHAPING = ("model", "languages", "text", "checks", "annotation", "forest", "store/rows.py", "bank/reversed_store.py")


class Folder:
    """A fold is named after the token of its change. Beside a read-only bank, new ones go to the user's cache.

    The arrays hold the bank's text, so they have its permissions. It loads the folds of one direction, and deletes
    those of both. A joint fold also holds the text of the banks that this one lies `over`, and is as private as any.
    """

    def __init__(self, bank: Path, reverse: bool = False, over: Sequence[Path] = ()) -> None:
        self._over = over
        self._bank, self._beside, self._suffix = bank, arrays_folder(bank), _REVERSE if reverse else ""
        holder = self._beside if os.path.lexists(self._beside) else self._beside.parent
        writable = os.access(holder, os.W_OK) and holder.is_dir()
        place = hashlib.sha256(os.fsencode(bank.resolve())).hexdigest()[:16]
        self._cached = writable_cache_folder() / "forests" / place
        self._own = self._beside if writable else self._cached
        self._follow_permissions()

    def load(self, token: str) -> Fold | None:
        """None if it is missing or damaged."""
        with self._shortage_explained():
            notes = self._own / self._name(token)
            for fold in self._places(token):
                if fold != notes:
                    with suppress(OSError):
                        self._make_own()
                        notes.mkdir(0o700, exist_ok=True)
                if loaded := read_fold(fold, notes):
                    return loaded
        return None

    def obtain(self, token: str, build: Callable[[], Arrays], must_keep: bool = True) -> Fold:
        """Load a fold, building it if need be. Processes take turns, so that only one of them builds it.

        Unless it `must_keep` the arrays, those that cannot be written serve from memory.
        """
        if fold := self.load(token):
            return fold
        built = cache(build)
        try:
            with self._shortage_explained(), self._locked():
                if not (fold := self.load(token)):
                    if self._places(token):
                        log.warning("The arrays of %s are damaged, so they are being built again.", self._bank)
                    self._save(token, built())
                    fold = self.load(token)
        except OSError as error:
            problem = f"{self._own}: cannot write the bank's arrays ({error.strerror or error})"
            advice = "Check the disk's free space and permissions."
            if must_keep:
                raise BankError(f"{problem}, so nothing was changed. {advice}") from error
            log.warning("%s, so each run builds them again. %s", problem, advice)
        return fold or Fold(built())

    def has(self, token: str) -> bool:
        with self._shortage_explained():
            return bool(self._places(token))

    def damaged_files(self, token: str) -> list[Path]:
        """Read every byte of the fold that would be loaded, if there is one. A damaged one is not loaded again."""
        with self._shortage_explained():
            for fold in self._places(token)[:1]:
                damaged = [fold / name for name in damaged_files(fold)]
                if damaged:
                    _delete(self._own / fold.name)
                return damaged
        return []

    def tokens(self) -> list[str]:
        return [fold.name.partition("-")[0] for fold in self._own.glob(self._name("*"))]

    def keep_only(self, tokens: Collection[str]) -> None:
        """And the joint folds of the same changes."""
        kept = {(token.partition(_JOINT)[0], _code_version()) for token in tokens}
        for fold in self._own.glob("*-*"):
            token, _, version = fold.name.removesuffix(_REVERSE).partition("-")
            if (token.partition(_JOINT)[0], version) not in kept:
                _delete(fold)

    def discard_other_joint_folds(self, token: str) -> None:
        """Those of other lower banks, or of these as they were. They may hold what has been erased there since."""
        for fold in self._own.glob(f"*{_JOINT}*-*"):
            if f"{_JOINT}{token.partition(_JOINT)[2]}-" not in fold.name:
                _delete(fold)

    def discard(self, token: str) -> None:
        for fold in chain(self._own.glob(f"{token}*"), self._cached.glob(f"{token}*")):
            _delete(fold)

    def clear(self) -> None:
        """Delete every fold and draft, once any that is being built is done."""
        try:
            with self._locked():
                for folder in filter(Path.is_dir, (self._beside, self._cached)):
                    for fold in filter(Path.is_dir, list(folder.iterdir())):
                        shutil.rmtree(fold)
        except OSError as error:
            problem = f"cannot delete the bank's arrays ({error.strerror or error}), which hold its text"
            raise BankError(f"{error.filename}: {problem}. Have their owner delete them, and erase again.") from error

    def _name(self, token: str) -> str:
        return f"{token}-{_code_version()}{self._suffix}"

    def _places(self, token: str) -> list[Path]:
        """The folders that have any arrays of a fold, this user's own first."""
        folds = (folder / self._name(token) for folder in dict.fromkeys([self._own, self._beside]))
        return [fold for fold in folds if _has_arrays(fold)]

    def _make_own(self) -> None:
        if self._own == self._cached:
            self._own.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._own.mkdir(0o700, exist_ok=True)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock

        self._make_own()
        with FileLock(self._own / "lock", mode=self._bank.stat().st_mode & 0o666 | PRIVATE):
            self._follow_permissions()
            yield

    @contextmanager
    def _shortage_explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in SHORTAGES:
                raise
            advice = "Close some files or banks, or raise the limit, as `ulimit` does."
            raise BankError(f"{self._bank}: cannot open the bank's arrays ({error.strerror}). {advice}") from error

    def _follow_permissions(self) -> None:
        """As far as the files are this user's. Another process may delete some meanwhile."""
        for folder, _, files in chain(os.walk(self._beside), os.walk(self._cached)):
            is_joint = Path(folder) != self._beside and _JOINT in Path(folder).name
            originals = [self._bank, Path(folder)] if is_joint else [self._bank]  # Such a one is never opened wider.
            for path in (Path(folder, name) for name in ("", *files)):
                with suppress(OSError):
                    if not path.is_symlink():
                        copy_permissions(most_private(originals), path)

    def _save(self, token: str, arrays: Arrays) -> None:
        draft, fold = self._own / f"draft{_JOINT * bool(self._over)}", self._own / self._name(token)
        try:
            _delete(draft)
            draft.mkdir(0o700)
            write_fold(draft, fold.name, arrays)
            copy_permissions(most_private([self._bank, *self._over]), draft)
            self._follow_permissions()
            _delete(fold)
            draft.rename(fold)
            if self._own == self._cached:  # No change to the bank comes by to tidy it.
                self.keep_only([token])
        finally:
            _delete(draft)


def joint_token(first: str, lower: Sequence[str]) -> str:
    """The name of the joint fold of several banks, given the token of a change of each."""
    return first + _JOINT + hashlib.sha256(" ".join(lower).encode()).hexdigest()[:16]


def _has_arrays(fold: Path) -> bool:
    try:
        return any(path.suffix == ".npy" for path in fold.iterdir())
    except OSError as error:
        if error.errno in SHORTAGES:
            raise
        return False


def _delete(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


@cache
def _code_version() -> str:
    """Arrays are stale once any code or word list that makes them has changed, the tokeniser included."""
    package, digest = Path(__file__).parent.parent, hashlib.sha256()
    for part in _SHAPING:
        for path in _source_files(package / part):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]


def _source_files(path: Path) -> list[Path]:
    """Globbing would pass over a folder that there is no file handle left to list."""
    if not path.is_dir():
        return [path]
    return [file for each in sorted(path.iterdir()) if each.name != "__pycache__" for file in _source_files(each)]
