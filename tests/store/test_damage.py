"""A damaged file is noticed, and what is readable in it can be saved."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sstc import Bank, BankError, Translator

PAIRS = [(f"lamp {number}", f"lampu {number}") for number in range(45)]


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    with Bank.create(tmp_path_factory.mktemp("sound") / "sound.bkb") as bank:
        bank.add((*pair, "shed " * 30) for pair in PAIRS)
        bank.add_monolingual("Lampu itu lama.")
        Translator(bank).learn("old lamp", "pelita buruk")
        bank.add_profile("style", {"source_lang": "en", "target_lang": "ms", "weights": {}, "scores": [["", "a", 1]]})
        bank.remove(1)
        bank.add([("hat", "topi")])
        bank.undo()
    return bank


def damaged(sound, folder, start, garbage):
    content = bytearray(sound.path.read_bytes())
    content[start : start + len(garbage)] = garbage
    (folder / "damaged.bkb").write_bytes(content)
    return folder / "damaged.bkb"


def test_a_file_that_is_cut_short_is_refused(sound, tmp_path):
    (tmp_path / "short.bkb").write_bytes(sound.path.read_bytes()[:-100])
    with pytest.raises(BankError, match=r"damaged.*bkb salvage"):
        Bank(tmp_path / "short.bkb")


def test_one_wrong_letter_is_never_given_as_a_translation_nor_backed_up(sound, tmp_path):
    bank = Bank(damaged(sound, tmp_path, sound.path.read_bytes().index(b"lampu 17"), b"s"))
    for use in (lambda: Translator(bank).translate("lamp 17"), lambda: bank.backup(tmp_path / "backup.bkb")):
        with pytest.raises(BankError, match="damaged"):
            use()
    assert bank.check() == ["example 18: it is not as it was written"] and not (tmp_path / "backup.bkb").exists()
    saved = Bank.salvage(bank.path, tmp_path / "saved.bkb")
    assert list(saved) == [example for example in sound if example.number != 18]


def test_a_reader_that_has_met_damage_keeps_no_lock(sound, tmp_path):
    bank = Bank(damaged(sound, tmp_path, sound.path.read_bytes().index(b"lampu 17"), b"s"))
    with pytest.raises(BankError) as remembered:
        list(bank)
    with closing(sqlite3.connect(bank.path, timeout=0)) as other:
        assert other.execute("BEGIN EXCLUSIVE") and "damaged" in str(remembered.value)


def test_random_bytes_give_the_right_contents_or_a_bank_error(sound, tmp_path):
    rng, size, expected, refusals = random.Random(0), sound.path.stat().st_size, list(sound), 0
    for _ in range(40):
        path = damaged(sound, tmp_path, rng.randrange(size - 600), rng.randbytes(rng.choice([1, 8, 600])))
        try:
            with Bank(path) as bank:
                assert (list(bank), bank.history()) == (expected, sound.history())
        except BankError:
            refusals += 1
    assert refusals > 5


def test_all_that_is_in_force_is_saved_without_the_file_s_first_page(sound, tmp_path):
    path = damaged(sound, tmp_path, 0, bytes(4096))
    before, saved = path.read_bytes(), Bank.salvage(path, tmp_path / "saved.bkb")
    assert list(saved) == list(sound) and saved.check() == [] and path.read_bytes() == before
    assert (saved.profile("style"), saved.stats()["monolingual"]) == (sound.profile("style"), 1)


def test_a_damaged_example_of_the_first_format_is_noticed_and_the_rest_is_saved(tmp_path):
    dump = (Path(__file__).parents[1] / "promises" / "bank-1.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(tmp_path / "old.bkb")) as connection:
        connection.executescript(f"{dump} UPDATE examples SET source_words = zeroblob(30) WHERE number = 2;")
    saved = Bank.salvage(shutil.copy(tmp_path / "old.bkb", tmp_path / "copy.bkb"), tmp_path / "saved.bkb")
    assert Bank(tmp_path / "old.bkb").check() == ["example 2: it is not as it was written"]
    assert len(saved) == 7 and saved.stats()["tuned"] and saved.profile("doors")["weights"] == {"words": 0.25}


def test_a_file_without_any_example_makes_no_bank(tmp_path):
    (tmp_path / "notes.txt").write_text("no bank " * 2000)
    with pytest.raises(BankError, match="no example can be read"):
        Bank.salvage(tmp_path / "notes.txt", tmp_path / "saved.bkb")
    assert not (tmp_path / "saved.bkb").exists()
