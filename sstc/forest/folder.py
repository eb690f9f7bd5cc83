"""The folder of arrays beside a bank. Each fold is a subfolder, which appears whole or not at all."""

import hashlib
import os
import shutil
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from sstc.errors import BankError
from sstc.folders import cache_folder
from sstc.forest.arrays import Models
from sstc.kernel import Array
from sstc.permissions import PRIVATE, copy_permissions
from sstc.store.file import arrays_folder

Arrays = dict[str, Array]

MARKER_ARRAYS = ("source_markers", "source_marker_starts", "target_markers", "target_marker_starts")

_NAMES = (
    *("words", "keys", "examples", "texts", "vocabulary", "lexicon", "link_codes", "link_counts"),
    *("origins", "capitals_muted", "forms", "recipes", *MARKER_ARRAYS),
    *("folded", "recent", "dictionary", "snodes", "frequent", "fragments"),  # The indexes.
    *("parser", "given", *Models._fields),
)
_LOADING = threading.Lock()  # numpy reads a header with `ast`, which some Pythons cannot run in two threads.


class Folder:
    """A fold is named after the token of its change. Beside a read-only bank, new ones go to the user's cache.

    The arrays hold the bank's text, so they have its permissions.
    """

    def __init__(self, bank: Path) -> None:
        self._bank, self._beside = bank, arrays_folder(bank)
        self._cached = cache_folder() / "forests" / hashlib.sha256(os.fsencode(bank.resolve())).hexdigest()[:16]
        writable = os.access(self._beside if self._beside.exists() else self._beside.parent, os.W_OK)
        self._own = self._beside if writable else self._cached
        self._follow_permissions()

    def load(self, token: str) -> Arrays | None:
        """Memory-mapped so that writing to them changes only this process's copy. None if missing or damaged."""
        for folder in (self._beside, self._own):
            with _LOADING, suppress(OSError, ValueError, EOFError):
                fold = folder / _name(token)
                return {name: np.asarray(np.load(fold / f"{name}.npy", mmap_mode="c")) for name in _NAMES}
        return None

    def obtain(self, token: str, build: Callable[[], Arrays]) -> Arrays:
        """Load a fold, building it if need be. Processes take turns, so that only one of them builds it."""
        if arrays := self.load(token):
            return arrays
        try:
            with self._locked():
                if not (arrays := self.load(token)):
                    self._save(token, built := build())
                    arrays = self.load(token) or built
        except OSError as error:
            problem = f"cannot write the bank's arrays ({error.strerror or error}), so nothing was changed"
            raise BankError(f"{self._own}: {problem}. Check the disk's free space and permissions.") from error
        return arrays

    def tokens(self) -> list[str]:
        return [fold.name.partition("-")[0] for fold in self._own.glob(_name("*"))]

    def keep_only(self, tokens: Collection[str]) -> None:
        for fold in self._own.glob("*-*"):
            if fold.name not in map(_name, tokens):
                shutil.rmtree(fold, ignore_errors=True)

    def discard(self, token: str) -> None:
        for fold in self._own.glob(f"{token}-*"):
            shutil.rmtree(fold, ignore_errors=True)

    def clear(self) -> None:
        """Delete every fold and draft, once any that is being built is done."""
        try:
            with self._locked():
                for folder in filter(Path.exists, (self._beside, self._cached)):
                    for fold in filter(Path.is_dir, list(folder.iterdir())):
                        shutil.rmtree(fold)
        except OSError as error:
            problem = f"cannot delete the bank's arrays ({error.strerror or error}), which hold its text"
            raise BankError(f"{error.filename}: {problem}. Have their owner delete them, and erase again.") from error

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock

        if self._own == self._cached:
            self._own.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._own.mkdir(0o700, exist_ok=True)
        with FileLock(self._own / "lock", mode=self._bank.stat().st_mode & 0o666 | PRIVATE):
            self._follow_permissions()
            yield
            self._follow_permissions()

    def _follow_permissions(self) -> None:
        """As far as the files are this user's. Another process may delete some meanwhile."""
        for folder, _, files in chain(os.walk(self._beside), os.walk(self._cached)):
            for path in (Path(folder, name) for name in ("", *files)):
                with suppress(OSError):
                    if not path.is_symlink():
                        copy_permissions(self._bank.stat(), path)

    def _save(self, token: str, arrays: Arrays) -> None:
        draft, fold = self._own / "draft", self._own / _name(token)
        try:
            draft.mkdir(exist_ok=True)
            for name, array in arrays.items():
                with (draft / f"{name}.npy").open("wb") as file:
                    np.save(file, array)
                    file.flush()
                    os.fsync(file.fileno())
            shutil.rmtree(fold, ignore_errors=True)
            draft.rename(fold)
            if self._own == self._cached:  # No change to the bank comes by to tidy it.
                self.keep_only([token])
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _name(token: str) -> str:
    return f"{token}-{_code_version()}"


@cache
def _code_version() -> str:
    """Arrays are stale once any code or word list that makes them has changed, the tokeniser included."""
    package, digest = Path(__file__).parent.parent, hashlib.sha256()
    for part in ("model", "languages", "text", "store", "annotation", "forest"):
        for path in sorted((package / part).rglob("*.*")):
            if "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:8]
