import hashlib
import json
import shutil

import pytest

from bkb.formats.documents import translate_file
from bkb.formats.job import Given
from sstc.errors import InputError


@pytest.fixture
def source(write):
    return write("app/en.json", '{"menu": {"open": "Open", "shut": "Shut"}}')


@pytest.fixture
def target(source, translator):
    translate_file(source, path := source.with_name("ms.json"), translator, "ms")
    return path


@pytest.fixture
def record(source):
    return source.with_name(".ms.json.drafts")


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_the_record_has_a_line_of_hashes_for_each_draft(target, record):
    source, draft = (hashlib.sha256(text).hexdigest()[:12] for text in (b"Open", b"OPEN"))
    assert f'    "menu.open": {{"source": "{source}", "draft": "{draft}"}},' in record.read_text().splitlines()


def test_the_drafts_of_the_first_format_are_still_known(source, target, record, pairs, translator):
    edit(target, "SHUT", "Tutup")
    drafts = {
        f"menu.{text.lower()}": {"target": hashlib.sha256(text.encode()).hexdigest()[:12]} for text in ("OPEN", "SHUT")
    }
    record.write_text(json.dumps({"format": 1, "drafts": drafts}))
    assert pairs(source, target) == [("Shut", "Tutup")]
    translate_file(source, target, translator, "ms")
    assert pairs(source, target) == [("Shut", "Tutup")]


def test_only_the_drafts_that_were_edited_are_read(source, target, pairs, tally):
    edit(target, "SHUT", "Tutup")
    assert pairs(source, target) == [("Shut", "Tutup")]
    assert str(tally) == "1 unedited draft"
    assert pairs(source, target, source_lang="ms", target_lang="en") == [("Tutup", "Shut")]
    assert pairs(source, target, approved=True) == [("Open", "OPEN"), ("Shut", "Tutup")]


def test_a_draft_stays_one_in_a_zip_and_behind_a_link(source, target, pairs, tmp_path):
    edit(target, "SHUT", "Tutup")
    assert pairs(shutil.make_archive(tmp_path / "all", "zip", tmp_path, "app")) == [("Shut", "Tutup")]
    (tmp_path / "malay.json").symlink_to(target)
    assert pairs(source, tmp_path / "malay.json") == [("Shut", "Tutup")]


def test_filling_again_keeps_the_entries_that_still_hold(source, target, record, translator):
    edit(target, "SHUT", "Tutup")
    edit(source, '"Shut"', '"Shut", "go": "Go"')
    translator.known = {"Open": "Buka"}
    translate_file(source, target, translator, "ms")
    assert [key for key, entry in json.loads(record.read_text())["messages"].items() if "draft" in entry] == [
        "menu.go",
        "menu.open",
    ]


def test_a_source_that_was_left_in_the_output_is_no_translation(write, translator, pairs):
    translator.known = {"Copied %s": "Disalin"}
    source = write("en.json", '["Copied %s"]')
    translate_file(source, target := source.with_name("ms.json"), translator, "ms")
    assert pairs(source, target) == []


def test_approved_translations_are_no_drafts(source, pairs):
    translate_file(source, source.with_name("ms.json"), lambda _, **__: Given("Ya", approved=True), "ms")
    assert pairs(source.parent) == [("Open", "Ya"), ("Shut", "Ya")]


def test_an_output_that_fails_leaves_no_record(source):
    def translate(text, **_):
        source.with_name("ms.json").write_text("{}")  # As another program might.
        return Given(text.upper())

    with pytest.raises(InputError, match="meanwhile"):
        translate_file(source, source.with_name("ms.json"), translate, "ms")
    assert sorted(path.name for path in source.parent.iterdir()) == ["en.json", "ms.json"]


def test_a_record_is_as_private_as_its_catalog(source, record, write, translator):
    (target := write("app/ms.json", "{}")).chmod(0o600)
    translate_file(source, target, translator, "ms")
    assert record.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("", "damaged"),
        ("<<<<<<< HEAD\n{}", "damaged"),
        ('{"format": 1, "drafts": {"menu.open": 7}}', "damaged"),
        ('{"format": 3}', "newer version"),
    ],
)
def test_a_record_that_cannot_be_used_stops_reading_and_filling(source, record, pairs, translator, content, problem):
    (target := source.with_name("ms.json")).write_text("{}")
    record.write_text(content)
    with pytest.raises(InputError, match=rf"\.ms\.json\.drafts: .*{problem}"):
        pairs(source, target)
    with pytest.raises(InputError, match=problem):
        translate_file(source, target, translator, "ms")
    assert (target.read_text(), record.read_text()) == ("{}", content)
