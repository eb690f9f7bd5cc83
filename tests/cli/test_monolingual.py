"""`bkb import --monolingual`. All the text here is model-written."""

import gzip
import json
from pathlib import Path

import pytest
from lxml import etree

from bkb.formats import xml
from sstc import Bank
from sstc.bank.bank import backend_of

SENTENCES = ["Hujan turun sejak pagi.", "Jalan ke bandar ditutup.", "Kami tinggal di rumah."]
NEWS = "{} {}\n{}\n".format(*SENTENCES)


@pytest.fixture
def news(write):
    return write("news.txt", NEWS)


def held(path="default.bkb"):
    with Bank(path) as bank:
        return [(sentence.text, sentence.origin) for sentence in bank.state().monolingual]


def ngrams_of(path):
    with Bank(path) as bank:
        return backend_of(bank).cache.current().engine.forest.models.ngrams.tolist()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("news.txt", NEWS),
        ("news.txt", "\ufeff\r\n  {}  {} \r\n\r\n\u200b\r\n{}".format(*SENTENCES)),
        ("news.txt", "{}\r{}\f{}\r".format(*SENTENCES)),
        ("news.ms.gz", gzip.compress(NEWS.encode(), mtime=0)),
    ],
    ids=["clean", "a BOM, CRLF and blank lines", "CR and a page break", "packed"],
)
def test_a_file_gives_its_sentences_however_it_was_saved(bkb, write, name, content):
    assert bkb("import", "--monolingual", write(name, content)).stdout == "Added 3 monolingual sentences.\n"
    assert held() == [(sentence, name.removesuffix(".gz")) for sentence in SENTENCES]


def test_it_is_a_change_like_any_other(bkb, bank, news):
    assert bkb("import", "--monolingual", news, "--dry-run").stdout.startswith("Read 3 monolingual sentences")
    assert held() == []
    bkb("import", "--monolingual", news)
    assert bkb("import", "--monolingual", news).stdout == "Added 0 monolingual sentences; 3 already there.\n"
    assert bkb("history").stdout.count("3 monolingual sentences from news.txt") == 1
    assert json.loads(bkb("stats", "--json").stdout)["monolingual"] == 3 and "3 sentences" in bkb("stats").stdout
    assert bkb("remove", "--origin", news.resolve()).stdout.startswith("Removed 3 monolingual sentences.")
    bkb("undo")
    assert len(held()) == 3
    bkb("undo")
    assert held() == []


def test_an_origin_goes_with_its_examples_and_its_text(bkb, bank, news):
    bkb("import", "--monolingual", news, "--origin", "gallery")
    erased = bkb("erase", "--origin", "gallery", stdin="y\n")
    assert "Erase 2 examples and 3 monolingual sentences" in erased.stderr
    assert held() == [] and b"news.txt" not in bank.read_bytes()


def test_a_namesake_has_its_own_origin_and_a_moved_file_keeps_its(bkb, write, news):
    Path("a").mkdir(), Path("b").mkdir()
    bkb("import", "--monolingual", news)
    bkb("import", "--monolingual", write("a/news.txt", "Saya suka makan nasi."))
    bkb("import", "--monolingual", news.rename("b/news.txt"))
    assert [origin for _, origin in held()] == ["news.txt"] * 3 + ["a/news.txt"]


def test_a_folder_gives_only_its_text_in_the_target_language(bkb, write):
    Path("texts").mkdir()
    write("texts/news.ms", NEWS), write("texts/news.en", "It has rained since the morning.")
    said = bkb("import", "--monolingual", "texts").stdout
    assert said == "Added 3 monolingual sentences. Skipped 1 file of other kinds.\n"


@pytest.mark.parametrize("has_examples", [True, False])
def test_an_xml_export_makes_a_copy_with_it(bkb, pairs, news, has_examples):
    if has_examples:
        bkb("import", pairs)
    bkb("import", "--monolingual", news, "--origin", "paper")
    assert "and 3 monolingual sentences to" in bkb("export", "all.xml").stderr
    etree.XMLSchema(file=xml.SCHEMA).assertValid(etree.parse("all.xml"))
    assert bkb("import", "all.xml", "--bank", "copy.bkb").stdout.endswith("and 3 monolingual sentences.\n")
    assert ngrams_of("copy.bkb") == ngrams_of("default.bkb")
    assert bkb("export", "-", "--bank", "copy.bkb").stdout == Path("all.xml").read_text(encoding="utf-8")
    bkb("import", "--monolingual", news, "--origin", "paper", "--bank", "copy.bkb")
    assert held("copy.bkb") == held()


def test_another_bank_takes_an_export_s_text_when_asked(bkb, bank, pairs, news):
    bkb("import", "--monolingual", news)
    bkb("export", "all.xml")
    bkb("import", pairs, "--bank", "other.bkb")
    assert "monolingual text was left out" in bkb("import", "all.xml", "--bank", "other.bkb").stderr
    bkb("import", "--monolingual", "all.xml", "--bank", "other.bkb")
    assert held("other.bkb") == held()
    assert (
        "nothing from ms to en"
        in bkb("import", "--monolingual", "all.xml", "--to", "en", "--bank", "back.bkb", code=1).stderr
    )


@pytest.mark.parametrize("form", ["tmx", "tsv", "csv", "conllu"])
def test_the_bilingual_formats_leave_it_out_and_say_so(bkb, bank, news, form):
    before = bkb("export", "-", "--format", form).stdout
    bkb("import", "--monolingual", news)
    after = bkb("export", "-", "--format", form)
    assert after.stdout == before and "Left out 3 monolingual sentences" in after.stderr


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bad.txt", "\nAll the roads to the town are closed.", 'bad.txt:2: the text seems to be in en, not ms: "All'),
        ("bad.tsv", "Open\tBuka", "bad.tsv: monolingual text is not read from .tsv files"),
        ("bad.txt", "Kafe itu\nKafé".encode("cp1252"), "bad.txt:2: the text is not UTF-8"),
        ("bad.txt", "Hujan\x1b turun", "bad.txt:1: character 6 of the text is U+001B"),
        ("bad.xml", "<bkb><state><monolingual/></state></bkb>", "bad.xml:1: <monolingual> has no text"),
    ],
)
def test_a_faulty_file_is_named_and_nothing_is_imported(bkb, bank, write, news, name, content, message):
    said = bkb("import", "--monolingual", news, write(name, content), code=1).stderr
    assert message in said and said.endswith("Nothing was imported.\n") and held() == []


def test_force_takes_text_in_the_wrong_language(bkb, write):
    bkb("import", "--monolingual", "--force", write("news.txt", "All the roads to the town are closed."))
    assert len(held()) == 1


def test_a_file_without_text_creates_no_bank(bkb, write):
    assert "no monolingual text" in bkb("import", "--monolingual", write("blank.txt", "\r\n\u200b\n"), code=1).stderr
    assert not Path("default.bkb").exists()
