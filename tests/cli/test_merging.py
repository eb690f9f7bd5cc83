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
    bkb("learn", "Open the window", "Buka jendela", "--bank", copy)
    bkb("export", "monday.changes", "--since", 2, "--bank", copy)
    status = Path("monday.changes").stat()
    assert status.st_size < 1000 and stat.S_IMODE(status.st_mode) == stat.S_IMODE(Path(copy).stat().st_mode)
    merged = bkb("merge", "monday.changes")
    assert merged.stdout.endswith("Added 1 correction.\n") and '"window" is "jendela" in place of' in merged.stderr
    assert "there is no change 9" in bkb("export", "later.changes", "--since", 9, code=1).stderr
    assert "a format of their own" in bkb("export", "monday.tmx", "--since", 2, code=1).stderr


def test_a_conflict_shows_the_corrections_that_hold_and_a_disputed_word_is_named(bkb, bank):
    bkb("learn", "Print", "Cetak")
    shutil.copy(bank, "aini.bkb")
    for source, target in (("Print", "Cetakkan"), ("Close the window", "Tutup jendela")):
        bkb("learn", source, target, "--bank", "aini.bkb")
    bkb("learn", "Print", "Terap"), bkb("learn", "Open the window", "Buka tingkap")
    assert bkb("merge", "aini.bkb", code=1).stdout.splitlines()[1:5] == [
        'Both have corrected "window". In other sentences it stays "tingkap", and not "jendela".',
        "Conflict: Print",
        "  ours:   Terap (correction)",
        "  theirs: Cetakkan (correction)",
    ]


def test_a_file_that_is_no_bank_is_refused(bkb, bank, pairs):
    assert "is not a bank" in (message := bkb("merge", pairs, code=1).stderr) and "Nothing was merged" in message
