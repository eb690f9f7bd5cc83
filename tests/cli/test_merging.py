import json
import shutil
import stat
from pathlib import Path

import pytest


@pytest.fixture
def copy(bank):
    shutil.copytree(f"{bank}.forest", "aini.bkb.forest")
    return shutil.copy(bank, "aini.bkb")


def test_a_conflict_is_listed_until_it_is_settled_and_the_rest_is_taken(bkb, copy):
    (
        bkb("edit", 1, "--target", "Buka jendela", "--bank", copy),
        bkb("edit", 2, "--target", "Tutup jendela", "--bank", copy),
    )
    bkb("remove", 3, "--bank", copy), bkb("remove", 1, 2)
    assert "Would remove 1 example. Would leave open 2 conflicts." in bkb("merge", copy, "--dry-run", code=1).stdout
    assert bkb("merge", copy, code=1).stdout.splitlines()[:4] == [
        "- Open the folder → Buka folder (menus)",
        "Conflict: Open the window",
        "  ours:   (removed)",
        "  theirs: Buka jendela (menus)",
    ]
    one = bkb("merge", copy, "--keep", "theirs", "--source", "open the window", "--source", "Print", "--json", code=1)
    merged = json.loads(one.stdout)
    assert ([e["target"] for e in merged["added"]], merged["conflicts"][0]["source"]) == (
        ["Buka jendela"],
        "Close the window",
    )
    assert 'no conflict over "Print"' in one.stderr
    assert bkb("merge", copy, "--keep", "ours").stdout == "Settled 1 conflict.\n"
    assert bkb("merge", copy).stdout == "There is nothing new to take over.\n"


def test_changes_travel_as_a_small_file_that_is_as_private_as_the_bank(bkb, copy, usual_umask):
    bkb("learn", "Print", "Cetak", "--bank", copy)
    bkb("export", "monday.changes", "--since", 2, "--bank", copy)
    status = Path("monday.changes").stat()
    assert status.st_size < 1000 and stat.S_IMODE(status.st_mode) == stat.S_IMODE(Path(copy).stat().st_mode)
    assert bkb("merge", "monday.changes").stdout.endswith("Added 1 correction.\n")
    assert "there is no change 9" in bkb("export", "later.changes", "--since", 9, code=1).stderr
    assert "a format of their own" in bkb("export", "monday.tmx", "--since", 2, code=1).stderr


def test_a_file_that_is_no_bank_is_refused(bkb, bank, pairs):
    assert "is not a bank" in (message := bkb("merge", pairs, code=1).stderr) and "Nothing was merged" in message
