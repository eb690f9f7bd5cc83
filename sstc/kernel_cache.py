"""The machine code of kernels, kept on disk from one run to the next.

numba's own cache will not do: it misses an edit to a callee in another file, raises where its folder cannot be written
or a file is damaged, and first imports all that compiling needs, which is half the time of a short run. This one takes
its place through numba's internal interface, so the tests run it with the oldest and the newest numba.
"""

import hashlib
import pickle
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, serialize

from sstc import compiled_files
from sstc.folders import cache_folder

_IMPORT = re.compile(r"^from (sstc\.[\w.]+) import (\([^)]*|.*)", re.MULTILINE)


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """One file for each signature of a function. Whatever is missing or damaged is compiled again."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = function.__qualname__
        self._folder = cache_folder() / "kernels" / _digest(function.__module__).hex()[:16]

    def load_overload(self, signature: Any, context: Any) -> Any:
        if code := compiled_files.load(self._path(signature, context)):
            return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # Those are addresses in this process.
            compiled_files.save(self._path(signature, result.target_context), serialize.dumps(result._reduce()))

    def _path(self, signature: Any, context: Any) -> Path:
        key = signature, context.codegen().magic_tuple(), numba.__version__, numba.config.BOUNDSCHECK, sys.version
        return self._folder / f"{self._name}.{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}"


@cache
def _digest(module: str) -> bytes:
    """Of a loaded module's source and the word lists below it, and of all that it imports from this package."""
    path = Path(sys.modules[module].__file__ or "")
    lists = sorted(path.parent.rglob("*.toml")) if module.startswith("sstc.languages.") else []
    source = b"".join(own.read_bytes() for own in (path, *lists))
    names = [(origin, name) for origin, names in _IMPORT.findall(source.decode()) for name in re.findall(r"\w+", names)]
    modules = {inner if (inner := f"{origin}.{name}") in sys.modules else origin for origin, name in names}
    return hashlib.sha256(b"".join([source, *map(_digest, sorted(modules - {__name__}))])).digest()
