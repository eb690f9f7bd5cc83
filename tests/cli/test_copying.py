"""An XML export, imported into a new bank, translates alike."""

import json
import shutil
from itertools import islice
from pathlib import Path

import pytest
from lxml import etree

from bkb.formats import xml
from sstc import Bank, Example, Kind, Translator, starter
from sstc.bank import compaction
from sstc.bank.bank import backend_of

PROFILE = {"source_lang": "en", "target_lang": "ms", "weights": {"words": 1}, "scores": [["", "pintu", 3]]}
PROBES = [source for source, _ in islice(starter.pairs(), 300, 380)] + ["Close the big window.", "Pay 5 now", "gate"]


def results_of(path, profile):
    with Translator(path, profile=profile) as translator:
        return [(result.text, result.confidence) for result in translator.translate_many(PROBES)]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory, bkb):
    """Tuned, with a profile, with corrections after its fold mark, and with what an import would not take as it is."""
    folder = tmp_path_factory.mktemp("original")
    with Bank.create(folder / "default.bkb") as bank:
        bank.add((*pair, "memory") for pair in islice(starter.pairs(), 300))
        bank.add([Example("gate", "pagar", "first", kind=Kind.TERM)])
        bank.add([Example("gate", "gerbang", "second", kind=Kind.TERM)], replace=True)
        for _ in range(2):
            Translator(bank).learn("Open the red window.", "Buka jendela merah.")
        Translator(bank).learn("Pay 5 now", "Bayar 6 sekarang", force=True)
        bank.add_profile("doors", PROFILE)
        with backend_of(bank).store.changing() as writer:
            writer.set_weights({"language_model": 2.0, "words": 0.1})
            backend_of(bank).record(writer, "tune", "")
    bkb("export", folder / "all.xml", "--bank", bank.path)
    return folder


@pytest.fixture
def original(prepared, tmp_path):
    shutil.copytree(prepared, tmp_path, dirs_exist_ok=True)


def test_the_copy_translates_alike_and_exports_the_same(bkb, original):
    bkb("import", "all.xml", "--bank", "copy.bkb")
    for profile in (None, "doors"):
        assert results_of("copy.bkb", profile) == results_of("default.bkb", profile)
    assert bkb("export", "-", "--bank", "copy.bkb").stdout == Path("all.xml").read_text(encoding="utf-8")
    etree.XMLSchema(file=xml.SCHEMA).assertValid(etree.parse("all.xml"))


@pytest.mark.parametrize("is_large", [False, True])
def test_removed_examples_do_not_set_a_bank_apart_from_its_copy(bkb, original, monkeypatch, is_large):
    monkeypatch.setattr(compaction, "_SOON", 0 if is_large else compaction._SOON)
    bkb("remove", *range(10, 30))
    assert ("Rebuilding" in bkb("export", "all.xml", "--force").stderr) == is_large
    bkb("import", "all.xml", "--bank", "copy.bkb")
    assert results_of("copy.bkb", None) == results_of("default.bkb", None)


def test_an_export_may_be_repeated_after_a_correction(bkb, original):
    bkb("learn", "Shut the gate", "Tutup gerbang")
    bkb("export", "all.xml")
    assert "Shut the gate" in Path("all.xml").read_text(encoding="utf-8")


def test_a_bank_that_has_examples_keeps_its_own_weights_and_is_told_so(bkb, original, pairs):
    bkb("import", pairs, "--bank", "other.bkb")
    assert "tuning and profiles were left out" in bkb("import", "all.xml", "--bank", "other.bkb").stderr
    assert not json.loads(bkb("stats", "--json", "--bank", "other.bkb").stdout)["tuned"]
    assert any(example.gains for example in Bank("other.bkb"))


def test_importing_a_bank_s_own_export_adds_nothing(bkb, original):
    assert bkb("import", "all.xml", "--force").stdout.startswith("Added 0 examples")


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ('<weight feature="charm" value="1"/>', "'charm', and there is no such feature"),
        (f'<profile name="doors">{json.dumps(PROFILE | {"weights": {"charm": 1}})}</profile>', "no such feature"),
        ('<weight feature="words" value="nan"/>', 'bad.xml:1: the value "nan"'),
        ('<profile name="doors">[</profile>', "does not hold JSON"),
        ('<profile name="doors">{}</profile>', "not a profile"),
    ],
)
def test_a_faulty_state_is_refused(bkb, write, state, cause):
    write("bad.xml", f'<bkb><state>{state}</state><example><source text="car"/><target text="kereta"/></example></bkb>')
    assert cause in bkb("import", "bad.xml", code=1).stderr
    assert not Path("default.bkb").exists()
