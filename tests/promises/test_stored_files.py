"""What a release stored opens whole. There is a file here for each format, and none ever changes."""

import json
import sqlite3
from contextlib import closing
from hashlib import blake2b
from pathlib import Path

import pytest

from bkb.formats import xml
from sstc import Bank, BankError, InputError, Kind, Translator
from sstc.bank import profiles
from sstc.bank.bank import backend_of
from sstc.engine.features import NAMES, as_vector
from sstc.store.migrations import FORMAT

HERE = Path(__file__).parent
NO_VECTORS = {"word_embeddings": {}, "clue_embeddings": {}, "telling": {}, "pulls": {}}
TUNED = {"words": -1.0, "neighbour_bigrams": 0.5, "origin_preference": -0.09}  # 2.07 - 3.07, 1.51 - 1.01, 2 - 2.09


def restored(folder, *dumps, then="", **options):
    with closing(sqlite3.connect(folder / "old.bkb")) as connection:
        connection.executescript("".join((HERE / dump).read_text(encoding="utf-8") for dump in dumps) + then)
    return Bank(folder / "old.bkb", **options)


def layout_of(path):
    with closing(sqlite3.connect(path)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master ORDER BY 1").fetchall()
        return {name: connection.execute(f"PRAGMA table_info({name})").fetchall() for (name,) in names}


@pytest.fixture(params=range(1, FORMAT + 1))
def bank(request, tmp_path):
    with restored(tmp_path, f"bank-{request.param}.sql") as bank:
        yield bank


def test_every_example_is_there_with_its_annotation(bank):
    assert bank.check() == [] and (bank.source_lang, bank.target_lang) == ("en", "ms")
    assert [(e.number, e.kind, e.source, e.target, e.origin, e.context) for e in bank] == [
        (1, Kind.EXAMPLE, "open the gate", "buka pagar", "garden", ""),
        (2, Kind.EXAMPLE, "close the gate", "tutup pagar", "garden", ""),
        (3, Kind.EXAMPLE, "the old gate", "pintu lama", "garden", ""),
        (5, Kind.EXAMPLE, "turn it off", "padamkan ia", "", ""),
        (6, Kind.ENTRY, "ladder", "tangga", "", ""),
        (7, Kind.TERM, "hedge", "pagar hidup", "glossary", ""),
        (8, Kind.CORRECTION, "open the shed", "buka bangsal", "correction", ""),
        (9, Kind.CORRECTION, "close", "dekat", "correction", "distance"),
    ]
    split = bank.example(5).pair
    assert (split.source.root.label, str(split.source.root.snode)) == ("turn_off", "0_1+2_3")
    assert [(str(e.source), str(e.target)) for e in split.snode_pairs] == [("0_1+2_3", "0_1"), ("1_2", "1_2")]


def test_corrections_terms_and_entries_are_in_force(bank):
    translate = Translator(bank).translate
    texts = [translate(text).text for text in ("close the shed", "close the hedge", "old ladder")]
    assert texts == ["tutup bangsal", "tutup pagar hidup", "tangga lama"]
    assert translate("close", "distance").text == "dekat"


def test_the_profile_is_in_force(bank):
    assert [Translator(bank, profile=name).translate("gate").text for name in (None, "doors")] == ["pagar", "pintu"]
    assert bank.profile("doors")["scores"] == [["", "pintu", 20.0]] and bank.stats()["tuned"]


def test_the_history_can_be_undone_to_the_start(bank):
    actions = ["import", "import", "learn", "learn", "remove", "tune", "import"]
    assert [change.action for change in bank.history()] == ["create", *actions]
    sizes = [(bank.undo().action, len(bank)) for _ in actions]
    assert sizes == list(zip(reversed(actions), [8, 8, 9, 8, 7, 6, 0], strict=True))


@pytest.mark.parametrize("version", range(1, profiles.FORMAT + 1))
def test_an_exported_profile_opens_whole(bank, version):
    exported = json.loads((HERE / f"profile-{version}.json").read_text(encoding="utf-8"))
    bank.add_profile("again", exported)
    weights = {"weights": {"words": 0.25}, "steering": 0 if version == 1 else 12, "format": profiles.FORMAT}
    assert bank.profile("again") == NO_VECTORS | exported | weights
    assert Translator(bank, profile="again").translate("gate").text == "pintu"


def test_a_stored_profile_with_embeddings_opens_whole(tmp_path):
    with restored(tmp_path, "bank-5.sql", "profile-4.sql") as bank:
        assert bank.profile("topics") == json.loads((HERE / "profile-4.json").read_text(encoding="utf-8"))


def test_a_stored_profile_with_topics_opens_whole(tmp_path):
    with restored(tmp_path, "bank-1.sql", "profile-2.sql") as bank:
        exported = json.loads((HERE / "profile-3.json").read_text(encoding="utf-8"))
        assert bank.profile("topics") == NO_VECTORS | exported | {"format": profiles.FORMAT}


@pytest.mark.parametrize("version", [1, 2])
def test_every_tuning_in_the_history_keeps_its_difference_from_the_defaults(tmp_path, version):
    with restored(tmp_path, f"bank-{version}.sql", "tuned-2.sql") as bank:
        assert bank.state().weights == TUNED
        assert (bank.profile("old")["weights"], bank.profile("old")["steering"]) == ({"origin_preference": 0.5}, 3)
        gained = backend_of(bank).cache.current().weights - as_vector({})
        assert gained == pytest.approx([TUNED.get(name, 0) for name in NAMES], abs=1e-5)
        bank.undo(), bank.undo()
        first = bank.state().weights
        assert set(first.values()) == {0} and set(TUNED) <= set(first) <= set(NAMES)


@pytest.mark.parametrize("version", [2, 3])
def test_an_xml_export_opens_with_its_tuning_and_profile(tmp_path, version):
    export = HERE / f"export-{version}.xml"
    with Bank.create(tmp_path / "copy.bkb") as copy:
        copy.restore(xml.read(export), xml.state(export))
        assert len(copy) == 1 and copy.state().weights == TUNED
        assert (copy.profile("old")["weights"], copy.profile("old")["steering"]) == ({"origin_preference": 0.5}, 3)


@pytest.mark.parametrize(("version", "name"), [(2, "charm"), (3, "charm"), (3, "habit"), (3, "steering")])
def test_a_profile_with_a_weight_that_is_no_feature_s_is_refused(tmp_path, version, name):
    exported = json.loads((HERE / f"profile-{version}.json").read_text(encoding="utf-8")) | {"weights": {name: 1}}
    with Bank.create(tmp_path / "new.bkb") as bank:
        with pytest.raises(InputError, match=f"'{name}', and there is no such feature"):
            bank.add_profile("strange", exported)
        assert len(bank.history()) == 1


def test_a_state_of_a_later_format_is_refused(tmp_path):
    (tmp_path / "later.xml").write_text('<bkb><state format="4"/></bkb>')
    with pytest.raises(InputError, match="has format 4"):
        xml.state(tmp_path / "later.xml")


def test_a_migrated_bank_has_the_tables_of_a_new_one(bank, tmp_path):
    assert layout_of(bank.path) == layout_of(Bank.create(tmp_path / "new.bkb").path)


def test_a_bank_without_a_table_of_monolingual_text_may_be_read_only(tmp_path):
    with restored(tmp_path, "bank-3.sql", read_only=True) as bank:
        assert bank.stats()["monolingual"] == 0 and "monolingual" not in layout_of(bank.path)


def test_a_bank_that_may_not_be_written_opens_unchanged_and_follows_its_migration(tmp_path):
    reader = restored(tmp_path, "bank-1.sql", read_only=True)
    assert Translator(reader).translate("close the shed").text == "tutup bangsal" and len(reader.history()) == 8
    assert "files" not in layout_of(reader.path)
    with pytest.raises(BankError, match="read-only"):
        reader.remove(1)
    Translator(reader.path).learn("close the shed", "kunci bangsal")
    assert Translator(reader).translate("close the shed").text == "kunci bangsal"


@pytest.mark.parametrize("read_only", [False, True])
def test_a_source_with_an_invisible_character_is_still_found(tmp_path, read_only):
    digest = int.from_bytes(blake2b("close\u200b".encode(), digest_size=8).digest(), "little", signed=True)
    respell = f"UPDATE examples SET source = 'close\u200b', digest = {digest} WHERE number = 9;"
    with restored(tmp_path, "bank-1.sql", then=respell, read_only=read_only) as bank:
        assert Translator(bank).translate("close", "distance").text == "dekat"


def test_an_export_of_it_makes_a_copy_with_all_that_it_had_learned(bank, tmp_path):
    with Bank.create(tmp_path / "copy.bkb") as copy:
        copy.restore(bank.examples(repeats=True), bank.state())
        assert list(copy) == list(bank) and any(example.gains for example in copy)
        assert (copy.state().weights, copy.state().profiles) == (bank.state().weights, bank.state().profiles)
