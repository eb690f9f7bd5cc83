import gc
import io
import shutil
import sqlite3
import weakref
from contextlib import closing

import pytest

from bkb.formats import xml
from sstc import Bank, BankError, Example, InputError, Kind, Translator
from sstc.bank import compaction
from sstc.bank.bank import Added
from tests.conftest import ROOT
from tests.toy import GARAGE, linked, undecided_order

SAMPLE = ROOT / "samples" / "corpus.xml"
PROBES = ["Close the red window now.", "My old grommet is not in the big box.", "Please save your new files."]


def translations(translator):
    return [translator.translate(text).to_dict() for text in PROBES]


@pytest.fixture
def small(bank_of):
    """A translator whose bank is quick to fold, though large enough to keep two changes in its overlay."""
    return Translator(bank_of([*GARAGE, *undecided_order(), linked("red/0 window/1", "tingkap/1 merah/0")]))


def test_given_annotations_come_back_as_given(bank_of):
    assert [example.annotation for example in bank_of(xml.read(SAMPLE))] == [e.annotation for e in xml.read(SAMPLE)]


def test_an_export_loses_nothing(bank_of, tmp_path):
    extras = [Example("lamp", "lampu", kind=Kind.TERM), Example(" Two\nlines ", "Dua\tbaris", "a.po", "menu", count=3)]
    bank, stream = bank_of([*xml.read(SAMPLE), *GARAGE, *extras]), io.BytesIO()
    xml.write(bank, stream, "en", "ms")
    (tmp_path / "out.xml").write_bytes(stream.getvalue())
    assert list(bank_of(xml.read(tmp_path / "out.xml"))) == list(bank)
    assert bank.add(xml.read(tmp_path / "out.xml")).new == 0


def test_a_repeated_import_adds_nothing_not_even_a_change(bank_of):
    terms = [Example("lamp", "pelita", kind=Kind.TERM), Example("torch", "suluh", kind=Kind.TERM)]
    batch = [*GARAGE, *terms, ("red car", "kereta merah"), ("red car", "kereta merah")]
    bank = bank_of([])
    assert bank.add(batch) == Added(new=5, present=1)
    assert bank.add(batch) == Added(new=0, present=6)
    assert [change.action for change in bank.history()] == ["create", "import"]


def test_another_annotation_of_the_same_texts_replaces_the_first(bank_of):
    bank, crossed = bank_of([linked("a/0 b/1", "x/0 y/1")]), linked("a/0 b/1", "x/1 y/0")
    bank.add([crossed])
    assert [example.pair.snode_pairs for example in bank] == [crossed.annotation.snode_pairs]


def test_an_import_that_fails_adds_nothing(bank_of):
    bank = bank_of(GARAGE)
    with pytest.raises(InputError, match="not an example"):
        bank.add([("red car", "kereta merah"), "blue car"])
    assert len(bank) == 2


@pytest.mark.parametrize("content", [b"", b"source\ttarget\n" * 100])
def test_a_file_that_is_no_bank_is_refused_and_left_alone(tmp_path, content):
    (path := tmp_path / "pairs.tsv").write_bytes(content)
    with pytest.raises(BankError, match=r"pairs\.tsv: this file is not a bank"):
        Bank(path)
    with pytest.raises(BankError, match="exists already"):
        Bank.create(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], content)


def test_a_missing_bank_is_not_created_by_opening_it(tmp_path):
    with pytest.raises(BankError, match="there is no bank here"):
        Translator(tmp_path / "typo.bkb")
    assert list(tmp_path.iterdir()) == []


def test_a_newer_format_asks_for_an_upgrade(bank_of):
    path = bank_of([]).path
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(BankError, match=r"format 99.*Upgrade"):
        Bank(path)


def test_check_finds_an_example_that_was_damaged(bank_of):
    bank = bank_of(GARAGE)
    assert bank.check() == []
    with closing(sqlite3.connect(bank.path)) as connection, connection:
        connection.execute("UPDATE examples SET target = 'x' WHERE number = 2")
    assert [problem.partition(":")[0] for problem in bank.check()] == ["example 2"]


def test_a_copy_of_the_file_alone_translates_alike(small, tmp_path):
    small.learn("Close the old grommet.", "Tutup gelang lama.")
    small.learn("Save your files.", "Simpanlah fail kamu.")
    shutil.copy(small.bank.path, tmp_path / "backup.bkb")
    assert translations(Translator(tmp_path / "backup.bkb")) == translations(small)


@pytest.mark.parametrize(
    "change",
    [
        lambda translator: translator.learn("Close the red window.", "Katup jendela merah."),
        lambda translator: translator.add_term("window", "jendela"),
        lambda translator: translator.bank.add([(f"the grommet {n} is red", f"gelang {n} merah") for n in range(3)]),
        lambda translator: translator.bank.remove(origin="starter"),
    ],
)
def test_after_undo_translations_are_exactly_what_they_were(translator, change):
    before = translations(translator)
    change(translator)
    assert translations(translator) != before
    translator.bank.undo()
    assert translations(translator) == before


def test_creating_a_bank_cannot_be_undone(bank_of):
    with pytest.raises(BankError, match="no change to undo"):
        bank_of([]).undo()


def test_a_removed_example_is_no_longer_evidence(translator):
    number = translator.translate("crocodile").evidence[0].example.number
    assert translator.bank.remove(number) == 1
    assert translator.translate("red crocodile").unknown == ("crocodile",)


def test_a_large_bank_is_folded_in_the_background(small, monkeypatch):
    monkeypatch.setattr(compaction, "MAX_OVERLAY", 2)
    monkeypatch.setattr(compaction, "_QUICK", 0)
    for number in range(2):
        small.learn(f"grommet {number}", f"gelang {number}")
    small.close()
    small.learn("grommet 2", "gelang 2")
    assert [change.mark for change in small.bank.history()] == [1, 2, 2, 2, 4]
    assert small.translate("red grommet").text == "gelang merah"


def test_the_concordance_marks_the_words_and_their_counterparts(bank_of):
    bank = bank_of(GARAGE)
    assert [(hit.example.number, str(hit.source), str(hit.target)) for hit in bank.search("Water  pump")] == [
        (2, "2_4", "1_3")
    ]
    assert [str(hit.source) for hit in bank.search("memadamkan")] == ["1_2+5_6"]
    assert bank.search("wat") == bank.search("%") == []


def test_an_old_forest_is_freed_without_the_garbage_collector(small):
    small.translate("Open the zorbo.")
    old = weakref.ref(small.bank._backend.cache.current().engine.forest)
    gc.collect()
    gc.disable()
    try:
        small.bank.rebuild()
        small.translate("Open the zorbo.")
        assert old() is None
    finally:
        gc.enable()


def test_a_bank_keeps_to_its_own_folder_when_the_working_folder_changes(tmp_path, monkeypatch):
    for name in ("acme", "other"):
        (tmp_path / name).mkdir()
    Bank.create(tmp_path / "other" / "work.bkb").add([("Close the door.", "Tutup pintu.")])
    others = sorted((tmp_path / "other").rglob("*"))
    monkeypatch.chdir(tmp_path / "acme")
    translator, reverse = Translator(Bank.create("work.bkb")), Translator("work.bkb", reverse=True)

    monkeypatch.chdir(tmp_path / "other")
    translator.learn("Open the hatch.", "Buka palka.")
    translator.bank.rebuild()
    assert reverse.translate("Buka palka.").text == "Open the hatch."
    translator.bank.erase(source="Open the hatch.")
    assert len(translator.bank) == 0 and sorted((tmp_path / "other").rglob("*")) == others
