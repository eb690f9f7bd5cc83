import json
import shutil
import stat
from pathlib import Path

import pytest

from sstc import Bank


@pytest.fixture
def acme(bkb, bank, write):
    """A client's bank over the default one."""
    result = bkb("import", write("acme.tsv", "Open the folder\tBuka pelipat\n"), "--bank", "acme.bkb", "--over", bank)
    assert "It remembers that it lies over" in result.stderr
    return Path("acme.bkb")


def test_a_bank_that_is_made_over_another_remembers_it_wherever_both_go(bkb, acme, bank, tmp_path):
    (tmp_path / "moved").mkdir()
    for path in (acme, bank):
        shutil.move(path, "moved")
    lines = "Open the folder\nSave the picture\n"
    assert bkb("translate", "--bank", "moved/acme.bkb", stdin=lines).stdout == "Buka pelipat\nSimpan gambar\n"
    assert (
        "default.bkb #4 (gallery)"
        in bkb("translate", "Save the picture", "--explain", "--bank", "moved/acme.bkb").stdout
    )
    assert "(import," in bkb("undo", "--bank", "moved/acme.bkb").output


def test_layers_are_listed_forgotten_and_named_for_one_run(bkb, acme, bank):
    listed = json.loads(bkb("layers", "--json", "--bank", acme).stdout)["layers"]
    assert [(layer["bank"], layer["examples"]) for layer in listed] == [("acme.bkb", 1), ("default.bkb", 17)]
    assert "default.bkb" in bkb("stats", "--bank", acme).stdout
    assert bkb("layers", "--none", "--bank", acme).stdout.split() == ["acme.bkb", "1", "example", "0", "terms"]
    assert "default.bkb #4" in bkb("search", "picture", "--bank", acme, "--over", bank).stdout
    assert bkb("search", "picture", "--bank", acme).stdout == ""


def test_learning_goes_to_a_new_empty_bank_and_not_to_the_one_below(bkb, bank):
    before = bank.read_bytes()
    bkb("layers", "--create", "--bank", "new.bkb", "--over", bank)
    bkb("learn", "Save the picture", "Simpan foto", "--bank", "new.bkb")
    assert bkb("translate", "Delete the picture now", "--bank", "new.bkb").stdout.startswith("Padam foto")
    assert bank.read_bytes() == before


def test_evidence_is_as_private_as_the_most_private_layer(bkb, acme):
    acme.chmod(0o644)
    bkb("translate", "Save the picture", "--format", "json", "-o", "out.json", "--bank", acme)
    assert stat.S_IMODE(Path("out.json").stat().st_mode) == 0o600


def test_a_new_bank_takes_the_languages_of_the_one_below_and_is_not_made_with_others(bkb, write):
    Bank.create("italian.bkb", "it", "en")
    pairs = write("pairs.tsv", "Apri la posta\tOpen the mail\n")
    refused = bkb("import", pairs, "--bank", "new.bkb", "--over", "italian.bkb", "--to", "de", code=1)
    assert "Layers must have the same languages" in refused.stderr
    assert not Path("new.bkb").exists()
    assert "a bank from it to en" in bkb("import", pairs, "--bank", "new.bkb", "--over", "italian.bkb").stderr


def test_a_missing_lower_bank_is_an_error_that_says_how_to_go_on(bkb, acme, bank):
    bank.rename("general.bkb")
    for command in (["translate", "Open"], ["check"]):
        assert "bkb layers --over BANK" in bkb(*command, "--bank", acme, code=1).stderr
    assert "default.bkb" in bkb("stats", "--bank", acme).stdout
    bkb("layers", "--bank", acme, "--over", "general.bkb")
    assert bkb("translate", "Save the picture", "--bank", acme).stdout == "Simpan gambar\n"


def test_the_tools_use_every_layer_and_propose_the_first_bank_s_terms(bkb, acme, write):
    bkb("import", write("terms.tsv", "picture\tgambar\n"), "--glossary")
    checked = bkb("qa", write("job.tsv", "Hide the picture\tSorok foto\n"), "--bank", acme, code=1)
    assert 'the glossary has "gambar" for "picture"' in checked.stdout
    quote = bkb("quote", write("job.txt", "Open the folder\n\nClose the window\n"), "--json", "--bank", acme)
    assert json.loads(quote.stdout)["bands"]["exact"]["segments"] == 2
    assert all(word in bkb("lookup", "folder", "--bank", acme).stdout for word in ("pelipat", "default.bkb"))
    assert "tetingkap" in bkb("terms").stdout
    assert bkb("terms", "--bank", acme).stdout == ""
