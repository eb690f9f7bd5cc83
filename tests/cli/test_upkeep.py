"""Undoing by number, editing, backing up and salvaging."""

import stat
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("bank")


def test_a_change_is_undone_by_its_number_and_redone(bkb):
    bkb("remove", 1)
    bkb("remove", 2)
    assert bkb("undo", 3).stdout.startswith("Undid change 3 (remove")
    assert "can bring back 1 change" in bkb("history").stderr
    bkb("show", 1), bkb("show", 2, code=1)
    assert bkb("redo").stdout.startswith("Redid change 3 (remove")
    bkb("show", 1, code=1), bkb("redo", code=1)


def test_an_example_is_edited_as_text_or_as_xml(bkb):
    edited = bkb("edit", 1, "--target", "Buka jendela").stdout
    assert edited == "Example 1 is now example 18: Open the window → Buka jendela\n"
    bkb("show", 18, "--xml", "one.xml")
    assert "nothing was changed" in bkb("edit", 18, "-i", "one.xml").stdout
    Path("one.xml").write_text(Path("one.xml").read_text().replace('label="jendela"', 'label="JENDELA"'))
    bkb("edit", 18, "-i", "one.xml")
    assert "JENDELA" in bkb("show", 19).stdout


def test_a_backup_has_the_history_and_the_permissions_and_replaces_nothing_unasked(bkb, bank, write, usual_umask):
    bank.chmod(0o640)
    notes = write("notes.txt", "mine")
    assert "exists already" in bkb("backup", notes, code=1).stderr and notes.read_text() == "mine"
    assert "the bank itself" in bkb("backup", bank, "--force", code=1).stderr
    assert "for its own" in bkb("backup", f"{bank}-journal", code=1).stderr
    bkb("backup", notes, "--force")
    assert bkb("history", "--bank", notes).stdout == bkb("history").stdout
    assert stat.S_IMODE(notes.stat().st_mode) == 0o640


def test_a_bank_that_is_cut_short_is_salvaged(bkb, bank):
    bank.write_bytes(bank.read_bytes()[:-100])
    assert "bkb salvage" in bkb("translate", "Open", code=1).stderr
    assert bkb("salvage", "saved.bkb").stdout.startswith("Saved 1")
    assert "sound" in bkb("check", "--bank", "saved.bkb").stdout
