"""Knowing, after an interruption, which changes were stored. Ctrl+C is often noticed just as a commit ends."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple


class Commit(NamedTuple):
    bank: Path
    description: str  # "learn: correction: Save → Simpan"


_watched: ContextVar[list[Commit]] = ContextVar("commits")


@contextmanager
def watching() -> Iterator[list[Commit]]:
    """Lends a list of what this thread commits in the block."""
    commits: list[Commit] = []
    token = _watched.set(commits)
    try:
        yield commits
    finally:
        _watched.reset(token)


def commit(commits: Iterable[Commit], store: Callable[[], object], failed: Callable[[BaseException], bool]) -> None:
    """They are listed before `store` is called, so that there is no moment at which they are stored but unlisted."""
    listed = _watched.get([])
    before = len(listed)
    try:
        listed.extend(commits)
        store()
    except BaseException as error:
        if failed(error):
            del listed[before:]
        raise
