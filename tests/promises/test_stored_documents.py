"""The workbench's documents open whole, in each format that was released."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sstc import BankError
from sstc.store.documents import FORMAT, DocumentStore, State


def restored(folder, version, then=""):
    store = DocumentStore(folder / "old.bkb")
    with closing(sqlite3.connect(store.path)) as connection:
        connection.executescript(Path(__file__).with_name(f"documents-{version}.sql").read_text("utf-8") + then)
    return store


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_document_is_there_with_its_file_and_its_rows(tmp_path, version):
    with restored(tmp_path, version).reading() as documents:
        assert [(each.title, each.name) for each in documents.all()] == [("Garden", "garden.txt")]
        assert documents.content("garden") == b"Open the gate. Close it."
        assert [(row.text, row.state, row.previous, row.assessment) for row in documents.rows("garden")] == [
            ("Buka pagar.", State.CONFIRMED, None, {}),
            ("Tutup ia.", State.DRAFT, "Close ia.", {"confidence": 0.5}),
        ]
        assert documents.has_made("edit")


@pytest.mark.parametrize(
    ("then", "reason"), [(f"PRAGMA user_version = {FORMAT + 1};", "Upgrade"), ("PRAGMA application_id = 7;", "damaged")]
)
def test_a_later_format_or_another_file_is_refused_and_left_alone(tmp_path, then, reason):
    store = restored(tmp_path, FORMAT, then)
    before = store.path.read_bytes()
    with pytest.raises(BankError, match=reason), store.changing():
        pass
    assert store.path.read_bytes() == before
