"""A bank that other programs lock, replace, or leave half-written."""

import os
import shutil
import signal
import sqlite3
import threading
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from bkb.cli.failures import all_or_nothing
from sstc import Bank, BankError, Translator
from sstc.bank.bank import backend_of
from sstc.store import connections, locks
from sstc.store.connections import journal_of, uri_of
from tests.toy import GARAGE


def half_written(bank, path):
    """Make at a path what a writer leaves that is killed as it commits: its file has lost an example."""
    with closing(sqlite3.connect(bank.path)) as writer:
        writer.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM examples WHERE number = 1;")
        writer.execute("INSERT INTO files VALUES ('large', zeroblob(200000))")  # So that the cache is spilled.
        shutil.copyfile(bank.path, path)
        shutil.copyfile(journal_of(bank.path), journal_of(path))


@pytest.fixture
def bank(bank_of):
    return bank_of(GARAGE)


@pytest.fixture
def copy(bank, tmp_path):
    return shutil.copy(bank.path, tmp_path / "copy.bkb")


@pytest.mark.parametrize("may_write", [True, False])
def test_a_read_only_reader_gets_past_what_a_killed_writer_left(bank, copy, monkeypatch, may_write):
    if not may_write:
        monkeypatch.setattr(connections, "uri_of", lambda p: uri_of(p).replace("=rw", "=ro" if p == copy else "=rw"))
    reader = Bank(copy, read_only=True)
    half_written(bank, copy)
    assert len(reader) == len(Bank(copy, read_only=True)) == 2
    assert journal_of(copy).exists() != may_write
    with pytest.raises(BankError, match="read-only"):
        reader.remove(1)


def test_a_backup_after_a_kill_holds_only_what_was_committed(bank, copy, tmp_path):
    half_written(bank, copy)
    Bank(copy, read_only=True).backup(tmp_path / "backup.bkb")
    assert list(Bank(tmp_path / "backup.bkb")) == list(bank)


def test_a_wait_for_the_lock_is_mentioned_and_an_interrupt_ends_it(bank, monkeypatch):
    def interrupt(message, path):
        raise KeyboardInterrupt(message % path)

    monkeypatch.setattr(locks, "NOTICE", 0)
    monkeypatch.setattr(locks.log, "warning", interrupt)
    for hold in ("BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN; SELECT * FROM examples"):
        with closing(sqlite3.connect(bank.path)) as other:
            other.executescript(hold)
            with pytest.raises(KeyboardInterrupt, match="Waiting for") as raised, all_or_nothing("removed"):
                bank.remove(1)
        assert raised.value.__notes__ == ["Nothing was removed."] and len(bank) == 2


def test_an_interrupt_that_is_noticed_as_the_commit_ends_says_that_the_change_was_stored(bank, monkeypatch, request):
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background ignores it.
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, usual))

    def commit(connection):
        sqlite3.Connection.commit(connection)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(connections.Connection, "commit", commit)
    with pytest.raises(KeyboardInterrupt) as raised, all_or_nothing("learned"):
        Translator(bank.path).learn("old lamp", "pelita buruk")
    assert raised.value.__notes__ == [
        "The change had been stored by then (learn: correction: old lamp → pelita buruk)."
    ]
    assert len(bank) == 3


def test_an_open_bank_follows_a_file_that_is_moved_into_its_place(bank, bank_of):
    translator = Translator(bank)
    assert translator.translate("lamp").text == "lampu"
    bank_of([("lamp", "pelita")]).path.replace(bank.path)
    assert translator.translate("lamp").text == "pelita"
    Bank.create(bank.path.with_name("german.bkb"), "en", "de").path.replace(bank.path)
    with pytest.raises(BankError, match="now a bank from en to de"):
        translator.translate("lamp")
    bank.path.unlink()
    with pytest.raises(BankError, match="no longer there"):
        translator.translate("lamp")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_that_is_forked_while_a_thread_reads_can_change_the_bank(bank, monkeypatch):
    monkeypatch.setattr(locks, "PATIENCE", 2)
    reading = threading.Event()

    def read():
        with backend_of(bank).store.reading():
            reading.set()
            threading.Event().wait(0.1)

    threading.Thread(target=read).start()
    reading.wait()
    if (child := os.fork()) == 0:
        try:
            bank.remove(1)
        finally:
            os._exit(0)
    os.waitpid(child, 0)
    assert len(bank) == 1


def test_running_out_of_file_handles_is_explained(bank):
    resource = pytest.importorskip("resource")
    bank.close()
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (0, limits[1]))
    try:
        with pytest.raises(BankError, match="too many files are open"):
            Bank(bank.path)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def test_a_commit_syncs_the_folder_too(bank):
    with closing(connections.open_bank(bank.path, read_only=False)) as connection:
        assert connection.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous").fetchone() == ("delete", 3)


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\host\share\a b.bkb", "file:////host/share/a%20b.bkb"), (r"C:\50%\#1.bkb", "file:///C:/50%25/%231.bkb")],
)
def test_a_windows_path_gives_a_uri_without_a_host(path, uri):
    assert uri_of(PureWindowsPath(path)) == f"{uri}?mode=rw"
