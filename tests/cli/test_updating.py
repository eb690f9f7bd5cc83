import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def project(write):
    write("en.json", '{"open": "Open the window", "save": "Save the picture"}')
    write("app.pot", 'msgid "Open the folder"\nmsgstr ""\n')


def test_a_project_is_checked_updated_and_approved(bkb, bank, write):
    assert bkb("update", "--check", code=1).stdout.endswith("In all: 3 new, 0 changed, 0 kept, 0 to review.\n")
    assert not Path("ms.json").exists()
    bkb("update")
    write("en.json", '{"open": "Open the window", "save": "Delete the picture"}')
    bkb("update", "--check", code=1)
    assert bkb("update", ".").stdout.splitlines() == [
        "ms.po: 0 new, 0 changed, 1 kept, 1 to review",
        "ms.json: 0 new, 1 changed, 1 kept, 2 to review",
        "In all: 0 new, 1 changed, 2 kept, 3 to review.",
    ]
    assert json.loads(Path("ms.json").read_text()) == {"open": "Buka tetingkap", "save": "Padam gambar"}
    bkb("update", "--check")
    bkb("update", "--check", "--strict", code=1)
    assert "no message has the key" in bkb("approve", "ms.json", "open", "opne", code=1).stderr
    assert bkb("approve", "ms.json").stderr == "Approved 2 drafts.\n"
    assert "Learned 2 corrections" in bkb("learn", "-i", "en.json", "-i", "ms.json").output
    write("ms.po", Path("ms.po").read_text().replace("#, fuzzy\n", ""))
    bkb("update", "--check", "--strict")


def test_a_check_needs_no_bank(bkb):
    bkb("update", "--check", "--from", "Gibberish!", code=2)
    assert "de.json: 2 new" in bkb("update", "--check", "--from", "en", "--to", "de", code=1).stdout


def test_a_damaged_catalog_stays_as_it_was_and_stops_no_other(bkb, bank, write):
    write("ms.po", "<<<<<<< HEAD\n")
    result = bkb("update", code=1)
    assert (result.stdout.endswith("1 file failed.\n"), "ms.po:1: " in result.stderr) == (True, True)
    assert (Path("ms.po").read_text(), Path("ms.json").exists()) == ("<<<<<<< HEAD\n", True)


def test_a_message_that_cannot_be_translated_safely_shows_in_the_last_line_and_the_exit_code(bkb, bank, write):
    write("en.json", '{"open": "Open the window", "count": "{n, plural, one {# window"}')
    result = bkb("translate", "-i", "en.json", "-o", "ms.json", code=1)
    assert result.stderr.endswith("ms.json: 1 translated, 1 left alone.\n")
    assert bkb("update", code=1).stdout.endswith("1 left as unsafe.\n")


def test_a_request_for_the_translators_names_is_no_failure(bkb, bank, write):
    assert "by hand" in bkb("translate", "-i", write("a.pot", 'msgid "translator-credits"\nmsgstr ""\n')).stderr


def test_a_folder_that_cannot_be_made_stops_no_other_catalog(bkb, bank):
    Path("api/en").mkdir(parents=True)
    Path("api/en/app.json").write_text('{"open": "Open the window"}')
    Path("api/ms").touch()
    assert bkb("update", code=1).stdout.endswith("In all: 3 new, 0 changed, 0 kept, 3 to review, 1 file failed.\n")
