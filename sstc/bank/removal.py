"""Taking examples out of a bank: removing them, which can be undone, and erasing them, which leaves no trace."""

import logging
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from sstc.bank import editing, erasing_documents, origins, profiles, storing
from sstc.bank.backend import Backend
from sstc.bank.compaction import MAX_OVERLAY
from sstc.bank.forgetting import forget_words
from sstc.engine.analysis.glossary import term_key
from sstc.errors import BankError, InputError
from sstc.folders import bert_states_folder
from sstc.leftovers import clear_leftovers
from sstc.model import Kind
from sstc.model.monolingual import MONOLINGUAL_SENTENCE
from sstc.progress import Progress
from sstc.store.erasing import Eraser
from sstc.store.requests import Request, Role
from sstc.store.rows import AnyRow, MonolingualRow, Row
from sstc.store.transactions import Reader
from sstc.store.undoing import Replayer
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
        return _in_order(self.by_role(reader, removed_too).values())

    def by_role(self, reader: Reader, removed_too: bool = False) -> dict[Role, Sequence[AnyRow]]:
        """The rows, by what selects them."""
        numbered = reader.numbered(self.numbers, removed_too)
        if missing := set(self.numbers) - {row.number for row in numbered}:
            problem = f"there is no example {min(missing)}, so nothing was changed."
            raise InputError(f"{problem} `bkb search` finds an example's number.")
        of_source = [*self._of_source(reader, removed_too), *self._of_term(reader, removed_too)]
        found: dict[Role, Sequence[AnyRow]] = {
            Role.BY_NUMBER: numbered + editing.twins_of(reader, numbered, removed_too),
            Role.BY_SOURCE if self.context is None else Role.BY_SOURCE_IN_CONTEXT: of_source,
        }
        if self.origin is not None:
            role = Role.BY_ORIGIN if reader.from_origin(self.origin, removed_too=True) else Role.BY_FILE
            found[role] = origins.rows_from(reader, self.origin, removed_too)
        return found

    def for_documents(self, erased: Sequence[AnyRow]) -> erasing_documents.Erased:
        return erasing_documents.Erased(_examples(erased), self.source, self.origin)

    def _of_source(self, reader: Reader, removed_too: bool) -> list[Row]:
        rows = [] if self.source is None else reader.with_source(self.source, removed_too)
        return [row for row in rows if row.kind != Kind.TERM and self.context in (None, row.context)]

    def _of_term(self, reader: Reader, removed_too: bool) -> list[Row]:
        """`IT` and `it` are two terms. Where the bank has just one of them, either spelling names it."""
        if self.term is None:
            return []
        found = reader.with_source(self.term, removed_too)
        rows = [row for row in found if row.kind == Kind.TERM and self.context in (None, row.context)]
        return [row for row in rows if term_key(row.source) == term_key(self.term)] or rows


def remove(backend: Backend, selection: Selection) -> list[AnyRow]:
    with backend.store.changing() as writer:
        by_role, request = selection.by_role(writer), writer.request
        if rows := _in_order(by_role.values()):
            for role, own in by_role.items():
                request.examples[role], request.sentences[role] = _numbers(_examples(own)), _numbers(_sentences(own))
            request.examples[Role.EARLIER] = editing.earlier_versions(writer, _examples(by_role[Role.BY_NUMBER]))
            writer.remove(_numbers(_examples(rows)))
            writer.remove_monolingual(_numbers(_sentences(rows)))
            fold = len(rows) >= MAX_OVERLAY or bool(_sentences(rows))
            backend.record(writer, "remove", storing.summary_of(rows), fold)
    return rows


def replay(replayer: Replayer, request: Request) -> None:
    """Remove again what a change had removed, and whatever else its selection now takes."""

    def named(role: Role) -> list[AnyRow]:
        examples = replayer.numbered(request.examples[role], removed_too=True)
        return [*examples, *replayer.sentences_numbered(request.sentences[role], removed_too=True)]

    roles = request.examples
    numbers = roles[Role.BY_NUMBER] + editing.no_longer_edited(replayer, roles[Role.EARLIER])
    rows: list[AnyRow] = [*editing.in_force_as(replayer, numbers)]
    for role in (Role.BY_SOURCE, Role.BY_SOURCE_IN_CONTEXT):
        for selection in {_selection_of(row, role is Role.BY_SOURCE_IN_CONTEXT) for row in _examples(named(role))}:
            found = _examples(selection.rows(replayer))
            rows += [row for row in found if selection.term is None or term_key(row.source) == term_key(selection.term)]
    for origin in {row.origin for row in named(Role.BY_ORIGIN)}:
        rows += replayer.from_origin(origin)
    if files := set(map(origins.file_of, named(Role.BY_FILE))):
        rows += replayer.from_files(files)
    replayer.remove(roles[Role.REMOVED] + _numbers(_examples(rows)))
    replayer.remove_monolingual(request.sentences[Role.REMOVED] + _numbers(_sentences(rows)))


def _selection_of(row: Row, in_context: bool) -> Selection:
    selection = Selection(context=row.context if in_context else None)
    return selection._replace(term=row.source) if row.kind == Kind.TERM else selection._replace(source=row.source)


def erasable(backend: Backend, selection: Selection) -> list[AnyRow]:
    with backend.store.reading() as reader:
        return _erasable(reader, selection)


def _erasable(reader: Reader, selection: Selection) -> list[AnyRow]:
    """The removed and the undone too, the versions that they have replaced, and their dormant copies and edits."""
    rows = selection.rows(reader, removed_too=True)
    for row in [row for row in _examples(rows) if row.number in selection.numbers]:
        removed = set(reader.with_source(row.source, removed_too=True)) - set(reader.with_source(row.source))
        rows += [old for old in removed if (old.origin, old.context) == (row.origin, row.context)]
    holders = {row.origin for row in rows}
    earlier = reader.numbered(editing.earlier_versions(reader, _examples(rows)), removed_too=True)
    rows += [row for row in earlier if row.origin in holders]
    identities, dormant = {row.identity for row in rows}, reader.dormant()
    later = editing.later_versions(reader, _examples(rows))
    rows += [row for row in dormant if row.identity in identities]
    rows += [row for row in _examples(dormant) if row.number in later and row.origin in holders]
    return list(dict.fromkeys(rows))


def erase(backend: Backend, selection: Selection, progress: Progress) -> list[AnyRow]:
    erased: list[AnyRow] = []

    def delete(eraser: Eraser) -> tuple[set[int], str]:
        erased.extend(_erasable(eraser, selection))
        changes = eraser.delete_examples(row.number for row in _examples(erased))
        changes |= eraser.delete_monolingual(row.number for row in _sentences(erased))
        eraser.delete_unused_files()
        if erased:
            eraser.delete_undone()
        erasing_documents.erase(backend.store.file, selection.for_documents(erased))
        forget_words(eraser, _examples(erased), backend.languages, _texts_below(backend))
        return changes, so_many(erased)

    _erase(backend, delete, progress)
    with backend.store.reading() as reader:
        _warn_of_copies(reader, _examples(erased))
    _warn_of_copies_below(backend, _examples(erased))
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


def _in_order(groups: Iterable[Sequence[AnyRow]]) -> list[AnyRow]:
    return sorted({row for rows in groups for row in rows}, key=attrgetter("number"))


def _numbers(rows: Sequence[AnyRow]) -> list[int]:
    return [row.number for row in rows]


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
            backend.own_cache.folder.clear()
            eraser.rewrite_history(changes, lambda change: storing.summary_of(eraser.changed_by(change)) or _ERASED)
            eraser.record(ERASE, summary, mark=eraser.number)
        elif not (eraser.has_free_pages() or any(change.action == ERASE for change in eraser.history())):
            return False
    try:
        backend.own_cache.folder.clear()  # Of what a reader has built meanwhile.
        clear_leftovers(backend.store.file.parent)
        shutil.rmtree(bert_states_folder(), ignore_errors=True)
        erasing_documents.drop_drafts(backend.store.file)
        backend.store.vacuum()
        backend.own_cache.prepare(progress)
    except BankError as error:
        raise BankError(
            f"{backend.store.path}: what was to be erased is out of the bank, but its file and arrays could not be "
            "made afresh, so traces may be left. Check the disk's free space and the permissions, and erase again."
        ) from error
    return bool(changes)


def _texts_below(backend: Backend) -> Iterator[tuple[str, str]]:
    """A lower bank that is gone must not keep anything from being erased."""
    with suppress(BankError):
        yield from ((row.source, row.target) for lower in backend.lower for row in lower.store.rows())


def _warn_of_copies(reader: Reader, erased: list[Row]) -> None:
    copies = {row for source in {row.source for row in erased} for row in reader.with_source(source, True)}
    if copies:
        names = ", ".join(sorted({row.origin or "no origin" for row in copies})[:5])
        log.warning("Kept %s with the same source, from %s.", counted(len(copies), "other example"), names)


def _warn_of_copies_below(backend: Backend, erased: list[Row]) -> None:
    with suppress(BankError):
        for store in (lower.store for lower in backend.lower):
            with store.reading() as reader:
                copies = {copy for row in erased for copy in reader.with_source(row.source, removed_too=True)}
            if copies:
                so_many = counted(len(copies), "example")
                log.warning("%s lies below this bank, and still has %s with the same source.", store.path, so_many)
