"""Undoing any change, and redoing it. The later changes are made again, to the bank as it then stands."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext

from sstc.bank import editing, monolingual, offers, removal
from sstc.bank.admission import is_repeat
from sstc.bank.backend import Backend
from sstc.bank.importing import displaced_starter
from sstc.bank.reversed_store import OTHER_DIRECTION
from sstc.errors import BankError, InputError
from sstc.store.requests import Request, Role
from sstc.store.stamps import MERGE
from sstc.store.transactions import Change, Reader
from sstc.store.undoing import Replayer


def undo(backend: Backend, number: int | None) -> Change:
    with backend.store.replaying() as replayer:
        change = _chosen(backend, replayer, number)
        with _renewing_stamps(replayer, change):
            _, *later = replayer.rewind(change.number)
            replayer.set_aside(change, later)
            _replay(replayer, later, {})
        _discard_arrays(backend, [change, *later])
    return change


def redo(backend: Backend) -> Change:
    with backend.store.replaying() as replayer:
        if not (undone := replayer.undone()):
            raise BankError(f"{backend.store.path}: there is no change to redo. A new change ends what can be redone.")
        with _renewing_stamps(replayer, undone[0]):
            later = replayer.rewind(undone[0].number)
            _replay(replayer, [undone[0], *later], replayer.take_up(undone[0]))
        _discard_arrays(backend, later)
        return replayer.history(since=undone[0].number)[0]


def _chosen(backend: Backend, reader: Reader, number: int | None) -> Change:
    path, latest = backend.store.path, reader.history()[-1]
    if number is None and latest.action == "create":
        raise BankError(f"{path}: there is no change to undo.")
    change = latest if number is None else reader.change(number) if 0 < number <= latest.number else None
    if change is None and any(each.number == number for each in reader.undone()):
        raise InputError(f"{path}: change {number} is undone already. `bkb redo` brings it back.")
    if change is None:
        raise InputError(f"{path}: there is no change {number}. `bkb history` lists the changes with their numbers.")
    if change.action == "create":
        raise InputError(f"{path}: change {number} is the bank's creation, which cannot be undone.")
    return change


def _renewing_stamps(replayer: Replayer, change: Change) -> AbstractContextManager[None]:
    """To undo a merge is only to forget the other bank's changes, and says nothing against them."""
    return nullcontext() if change.action == MERGE else replayer.stamps.renewing(change.number, replayer.number)


def _replay(replayer: Replayer, changes: Sequence[Change], marks: Mapping[int, int]) -> None:
    for change, request in replayer.replaying(changes, marks):
        if Role.OFFERED in request.examples:
            replayer.remove(displaced_starter(replayer, offers.replay(replayer, request)))
        elif change.action == editing.EDIT:
            editing.replay(replayer, request)
        else:
            removal.replay(replayer, request)
            _add_again(replayer, change, request)
            monolingual.replay(replayer, request)


def _add_again(replayer: Replayer, change: Change, request: Request) -> None:
    """A correction that now comes straight after the same one is a repeat, and so is left out."""
    rows = replayer.numbered(request.examples[Role.ADDED], removed_too=True)
    if change.action == "learn" and replayer.latest().number < change.number - 1:
        corrections = [row.example(annotated=not all(row.guessers)) for row in rows]
        if is_repeat(replayer, corrections, in_reverse=replayer.has_scored(OTHER_DIRECTION)):
            return
    replayer.wake(rows)


def _discard_arrays(backend: Backend, changes: Sequence[Change]) -> None:
    for change in changes:
        backend.own_cache.folder.discard(change.token)
