"""How a command that cannot go on ends: with one message and an exit code."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from bkb.cli.terminal import note
from sstc import SSTCError
from sstc.folders import cache_folder
from sstc.store.commits import watching

BAD_DATA = 1
INTERRUPTED = 130  # These two are what a shell reports for SIGINT and SIGPIPE.
PIPE_CLOSED = 141


@contextmanager
def explained() -> Iterator[None]:
    """Turns what is no fault of the program into a line on standard error and an exit code."""
    try:
        yield
    except SSTCError as error:
        _end(BAD_DATA, str(error), error)
    except KeyboardInterrupt as error:
        _end(INTERRUPTED, "Interrupted.", error)
    except MemoryError as error:
        _end(BAD_DATA, "There is not enough memory. Give the input in smaller parts.", error)
    except RuntimeError as error:
        if type(error).__name__ != "OutOfMemoryError":  # PyTorch's, which must not be imported to be named.
            raise
        _end(BAD_DATA, "The GPU has not enough memory. Stop its other programs, or use a smaller model.", error)
    except BrokenPipeError:  # The reader, such as `head`, has all that it wants.
        _drop_output()
        sys.exit(PIPE_CLOSED)
    except OSError as error:
        if error.errno in (errno.EMFILE, errno.ENFILE):
            _end(BAD_DATA, "Too many files are open. Close some, or raise the limit with `ulimit -n`.", error)
        _drop_output()
        place = error.filename or "standard output"
        _end(BAD_DATA, f"{place}: {error.strerror or error}. Check the path, its permissions and the disk.", error)


@contextmanager
def all_or_nothing(done: str) -> Iterator[None]:
    """A failure in the block ends by saying, for "imported", that nothing was imported; or else what was stored."""
    with watching() as commits:
        try:
            yield
        except BaseException as error:
            stored = [commit.description for commit in commits if commit.bank.parent != cache_folder() / "starter"]
            if stored:
                error.add_note(f"The change had been stored by then ({'; '.join(stored)}).")
            elif "nothing was changed" not in str(error).lower():
                error.add_note(f"Nothing was {done}.")
            raise


def _end(code: int, message: str, error: BaseException) -> NoReturn:
    note(" ".join([message, *getattr(error, "__notes__", [])]))
    sys.exit(code)


def _drop_output() -> None:
    """Python flushes standard output as it exits, and would fail and complain again."""
    with suppress(OSError, AttributeError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
