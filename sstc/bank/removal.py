"""Taking examples out of a bank: removing them, which can be undone, and erasing them, which leaves no trace."""

import logging
import shutil
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import NamedTuple

from sstc.bank import origins, profiles, storing
from sstc.bank.backend import Backend
from sstc.bank.compaction import MAX_OVERLAY
from sstc.errors import BankError, InputError
from sstc.folders import bert_states_folder
from sstc.learning.topics import clues_of
from sstc.model import Kind
from sstc.model.monolingual import MONOLINGUAL_SENTENCE
from sstc.progress import Progress
from sstc.store.erasing import Eraser
from sstc.store.file import clear_staging
from sstc.store.rows import AnyRow, MonolingualRow, Row
from sstc.store.transactions import Reader
from sstc.text.tokens import tokenise
from sstc.wording import counted

log = logging.getLogger(__name__)

ERASE = "erase"  # The action, in the history.
_ERASED = "(erased)"  # The summary of a change of which nothing is left.


class Selection(NamedTuple):
    """The examples with some numbers, those of a source, a term, and all of an origin, its monolingual text too."""

    numbers: Sequence[int] = ()
    source: str | None = None
    term: str | None = None
    origin: str | None = None
    context: str | None = None  # If one is given, the source or the term counts only in it.

    def rows(self, reader: Reader, removed_too: bool = False) -> list[AnyRow]:
        rows = [row for number in self.numbers for row in reader.named(number, removed_too)]
        if missing := set(self.numbers) - {row.number for row in rows}:
            problem = f"there is no example {min(missing)}, so nothing was changed."
            raise InputError(f"{problem} `bkb search` finds an example's number.")
        rows += [twin for row in rows for twin in reader.with_source(row.source, removed_too) if _is_twin(twin, row)]
        for text, terms in ((self.source, False), (self.term, True)):
            if text is not None:
                found = (row for row in reader.with_source(text, removed_too) if (row.kind == Kind.TERM) == terms)
                rows += [row for row in found if self.context in (None, row.context)]
        of_origin = [] if self.origin is None else origins.rows_from(reader, self.origin, removed_too)
        return sorted({*rows, *of_origin}, key=attrgetter("number"))


def _is_twin(row: Row, other: Row) -> bool:
    return row.identity == other.identity and (row.origin, row.file) != (other.origin, other.file)


def remove(backend: Backend, selection: Selection) -> list[AnyRow]:
    with backend.store.changing() as writer:
        if rows := selection.rows(writer):
            writer.remove(row.number for row in _examples(rows))
            writer.remove_monolingual(row.number for row in _sentences(rows))
            fold = len(rows) >= MAX_OVERLAY or bool(_sentences(rows))
            backend.record(writer, "remove", storing.summary_of(rows), fold)
    return rows


def erasable(backend: Backend, selection: Selection) -> list[AnyRow]:
    with backend.store.reading() as reader:
        return _erasable(reader, selection)


def _erasable(reader: Reader, selection: Selection) -> list[AnyRow]:
    """The removed ones too, and the versions that an example with a given number has replaced."""
    rows = selection.rows(reader, removed_too=True)
    for row in [row for row in _examples(rows) if row.number in selection.numbers]:
        removed = set(reader.with_source(row.source, removed_too=True)) - set(reader.with_source(row.source))
        rows += [old for old in removed if (old.origin, old.context) == (row.origin, row.context)]
    return list(dict.fromkeys(rows))


def erase(backend: Backend, selection: Selection, progress: Progress) -> list[AnyRow]:
    erased: list[AnyRow] = []

    def delete(eraser: Eraser) -> tuple[set[int], str]:
        erased.extend(_erasable(eraser, selection))
        changes = eraser.delete_examples(row.number for row in _examples(erased))
        changes |= eraser.delete_monolingual(row.number for row in _sentences(erased))
        eraser.delete_unused_files()
        _forget_words(eraser, _examples(erased))
        return changes, so_many(erased)

    _erase(backend, delete, progress)
    with backend.store.reading() as reader:
        _warn_of_copies(reader, _examples(erased))
    return erased


def erase_profile(backend: Backend, name: str, progress: Progress) -> bool:
    profiles.check_name(name)
    return _erase(backend, lambda eraser: (eraser.delete_profile(name), "a profile"), progress)


def count(rows: Sequence[AnyRow]) -> int:
    """An example or a sentence counts once, however many origins brought it."""
    return len({row.identity for row in rows})


def so_many(rows: Sequence[AnyRow], noun: str = "example") -> str:
    """`2 examples and 1 monolingual sentence`, without either if there is none."""
    counts = {noun: count(_examples(rows)), MONOLINGUAL_SENTENCE: count(_sentences(rows))}
    return " and ".join(counted(number, name) for name, number in counts.items() if number)


def _examples(rows: Sequence[AnyRow]) -> list[Row]:
    return [row for row in rows if isinstance(row, Row)]


def _sentences(rows: Sequence[AnyRow]) -> list[MonolingualRow]:
    return [row for row in rows if isinstance(row, MonolingualRow)]


def _erase(backend: Backend, delete: Callable[[Eraser], tuple[set[int], str]], progress: Progress) -> bool:
    """`delete` gives the changes that it touched, and a summary. That is one transaction, which overwrites the rows.

    The arrays go before it commits, so that a kill leaves none behind. An erasure that finds nothing still finishes
    what an earlier one may have left to do.
    """
    with backend.store.erasing() as eraser:
        changes, summary = delete(eraser)
        if changes:
            backend.cache.folder.clear()
            eraser.rewrite_history(changes, lambda change: storing.summary_of(eraser.changed_by(change)) or _ERASED)
            eraser.record(ERASE, summary, mark=eraser.number)
        elif not (eraser.has_free_pages() or any(change.action == ERASE for change in eraser.history())):
            return False
    try:
        backend.cache.folder.clear()  # Of what a reader has built meanwhile.
        clear_staging(backend.store.path)
        shutil.rmtree(bert_states_folder(), ignore_errors=True)
        backend.store.vacuum()
        backend.cache.prepare(progress)
    except BankError as error:
        raise BankError(
            f"{backend.store.path}: what was to be erased is out of the bank, but its file and arrays could not be "
            "made afresh, so traces may be left. Check the disk's free space and the permissions, and erase again."
        ) from error
    return bool(changes)


def _forget_words(eraser: Eraser, erased: list[Row]) -> None:
    """Other corrections and the profiles may have scored words that only the erased examples had."""
    versions = eraser.profile_versions()
    scored = eraser.scored_words().union(*map(profiles.topic_words, versions.values()))

    def words_of(source: str, target: str) -> set[str]:
        keys = {token.key for text in (source, target) for token in tokenise(text)}
        return keys.union(clues_of(source)) if versions else keys

    theirs = {word for row in erased for word in words_of(row.source, row.target) & scored} if scored else set()
    for texts in eraser.texts():
        if not theirs:
            return
        theirs -= words_of(*texts)
    eraser.delete_gains(theirs)
    for key, weights in versions.items():
        eraser.rewrite_profile(key, profiles.without_topic_words(weights, theirs))


def _warn_of_copies(reader: Reader, erased: list[Row]) -> None:
    copies = {row for source in {row.source for row in erased} for row in reader.with_source(source, True)}
    if copies:
        names = ", ".join(sorted({row.origin or "no origin" for row in copies})[:5])
        log.warning("Kept %s with the same source, from %s.", counted(len(copies), "other example"), names)
