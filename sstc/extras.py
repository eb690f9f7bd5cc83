"""The parts of the product whose libraries are installed only on request."""

from collections.abc import Iterator
from contextlib import contextmanager

from sstc.errors import SSTCError


class MissingExtraError(SSTCError, ImportError):
    pass


@contextmanager
def needing(extra: str, feature: str) -> Iterator[None]:
    """Around imports of an extra's libraries, so that a missing one says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"In a copy of the project, run: pip install '.[{extra}]'"
        raise MissingExtraError(f"{feature} needs the extra `{extra}` ({error}). {advice}") from error
