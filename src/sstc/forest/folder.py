"""The folder of arrays beside a bank. Each fold is a subfolder, which appears whole or not at all."""

import hashlib
import os
import shutil
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from sstc.errors import BankError
from sstc.folders import cache_folder
from sstc.kernel import Array
from sstc.store.file import arrays_folder

Arrays = dict[str, Array]

_NAMES = (
    *("words", "examples", "notes", "vocabulary", "lexicon", "link_codes", "link_counts"),
    *("folded", "recent", "dictionary"),  # The word index.
    *("ngrams", "order", "choice", "habits", "origins", "capitals_muted"),  # The models.
)
_LOADING = threading.Lock()  # numpy reads a header with `ast`, which some Pythons cannot run in two threads.


class Folder:
    """A fold is named after the token of its change. Beside a read-only bank, new ones go to the cache."""

    def __init__(self, bank: Path) -> None:
        self._beside = arrays_folder(bank)
        writable = os.access(self._beside if self._beside.exists() else self._beside.parent, os.W_OK)
        elsewhere = cache_folder() / "forests" / hashlib.sha256(os.fsencode(bank.resolve())).hexdigest()[:16]
        self._own = self._beside if writable else elsewhere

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
        from filelock import FileLock

        try:
            self._own.mkdir(parents=True, exist_ok=True)
            with FileLock(self._own / "lock"):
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
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _name(token: str) -> str:
    return f"{token}-{_code_version()}"


@cache
def _code_version() -> str:
    """Arrays are stale once any code that makes them has changed, the tokeniser included."""
    package, digest = Path(__file__).parent.parent, hashlib.sha256()
    for part in ("text", "annotation", "forest"):
        for path in sorted((package / part).glob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]
