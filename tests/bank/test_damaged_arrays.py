"""Damage to a bank's arrays is noticed before it can reach a translation."""

import errno
import logging
import os
import shutil
import sys
import time
from pathlib import Path

import pytest

from sstc import Bank, BankError, Translator
from sstc.bank.background import BackgroundCompaction
from sstc.forest import fold as folds
from sstc.forest.folder import Folder
from tests.toy import linked

EXAMPLES = [linked("red/0 car/1", "kereta/1 merah/0"), linked("old/0 lamp/1", "lampu/1 lama/0")]


@pytest.fixture
def bank(bank_of):
    return bank_of(EXAMPLES)


@pytest.fixture
def fold(bank):
    """Its files have been verified, and that is on record."""
    time.sleep(0.02)  # A tick of the file system's clock.
    Bank(bank.path).terms()
    (path,) = Path(f"{bank.path}.forest").glob(f"{bank.history()[-1].token}-*")
    return path


@pytest.fixture
def checksummed(monkeypatch):
    """The files that have been read through."""
    paths, checksum = [], folds._checksum
    monkeypatch.setattr(folds, "_checksum", lambda path, name: paths.append(path) or checksum(path, name))
    return paths


def overwrite(fold):
    """In place, and with its time put back."""
    path = fold / "vocabulary.npy"
    before, content = path.stat(), path.read_bytes()
    with path.open("r+b") as file:
        file.write(content.replace(b"lamp\0", b"lamb\0"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def swap(fold):
    (fold / "words.npy").rename(fold / "other")
    (fold / "keys.npy").rename(fold / "words.npy")
    (fold / "other").rename(fold / "keys.npy")


def take_another_fold_s(fold):
    Bank.create(path := fold.parent.with_name("other.bkb")).add(EXAMPLES[:1])
    (other,) = Path(f"{path}.forest").glob("*-*")
    shutil.copytree(other, fold, dirs_exist_ok=True)


def translation(path):
    return Translator(path).translate("red lamp").text


@pytest.mark.parametrize(
    "damage",
    [
        overwrite,
        swap,
        take_another_fold_s,
        lambda fold: os.truncate(fold / "words.npy", 200),
        lambda fold: (fold / "lexicon.npy").unlink(),
        lambda fold: (fold / "checksums.json").write_bytes(b"\xff["),
    ],
)
def test_damaged_arrays_are_built_again_and_that_is_said(bank, fold, damage, caplog):
    damage(fold)
    assert translation(bank.path) == "lampu merah" and "are damaged" in caplog.text
    assert folds.damaged_files(fold) == []


def test_an_open_translator_notices_too(bank, fold, monkeypatch):
    monkeypatch.setattr(folds, "_WATCH_EVERY", -1)
    translator = Translator(bank.path)
    translator.translate("red lamp")
    os.truncate(fold / "words.npy", 0)
    assert translator.translate("red lamp").text == "lampu merah"


def test_an_ordinary_start_reads_no_array_through_and_a_copy_does_once(bank, fold, checksummed, tmp_path):
    assert translation(bank.path) == "lampu merah" and not checksummed
    copy = shutil.copy2(bank.path, tmp_path / "copy.bkb")
    shutil.copytree(fold.parent, f"{copy}.forest")
    time.sleep(0.02)
    assert translation(copy) == translation(copy) == "lampu merah"
    assert sorted(path.name for path in checksummed) == sorted(path.name for path in fold.glob("*.npy"))


def test_checking_finds_damage_that_left_no_trace_on_the_file_s_status(bank, fold, monkeypatch):
    monkeypatch.setattr(folds, "_was_verified", lambda *_: True)
    overwrite(fold)
    assert translation(bank.path) != "lampu merah"
    (report,) = bank.check()
    assert "vocabulary.npy" in report and translation(bank.path) == "lampu merah"
    assert bank.check() == []


def test_running_out_of_file_handles_is_an_error_and_builds_nothing(bank, fold):
    resource = pytest.importorskip("resource")
    translator, before, limits = Translator(bank.path), fold.stat().st_ino, resource.getrlimit(resource.RLIMIT_NOFILE)
    len(translator.bank)
    os.close(lowest_free := os.dup(0))
    resource.setrlimit(resource.RLIMIT_NOFILE, (lowest_free + 1, limits[1]))
    try:
        with pytest.raises(BankError, match="Too many open files"):
            translator.translate("red lamp")
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert fold.stat().st_ino == before and translator.translate("red lamp").text == "lampu merah"


def test_arrays_that_cannot_be_written_serve_from_memory(bank, fold, monkeypatch, caplog):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    shutil.rmtree(fold)
    monkeypatch.setattr(Folder, "_save", full)
    assert translation(bank.path) == "lampu merah" and "No space left" in caplog.text
    with pytest.raises(BankError, match="nothing was changed"):
        bank.rebuild()


@pytest.mark.parametrize(("script", "cause"), [("echo no room >&2; exit 1", "no room"), ("kill -9 $$", "signal 9")])
def test_a_failed_background_rebuild_is_reported(tmp_path, monkeypatch, caplog, script, cause):
    (python := tmp_path / "python").write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(python))
    background = BackgroundCompaction(tmp_path / "work.bkb")
    with caplog.at_level(logging.WARNING):
        background.start()
        background.wait()
    assert cause in caplog.text and "bkb rebuild" in caplog.text
