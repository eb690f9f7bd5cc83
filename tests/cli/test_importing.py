import json
import os
from pathlib import Path

import pytest

from sstc import Bank


@pytest.fixture
def stats(bkb):
    return lambda *arguments: json.loads(bkb("stats", "--json", *arguments).stdout)


def languages_of(path):
    with Bank(path) as bank:
        return bank.source_lang, bank.target_lang


def test_a_new_bank_holds_only_what_was_imported_and_says_so(bkb, pairs, stats):
    result = bkb("import", pairs)
    assert result.stdout == "Added 5 examples.\n"
    assert "starts empty" in result.stderr
    assert stats()["origins"] == {"menus": 3, "gallery": 2}
    assert languages_of("default.bkb") == ("en", "ms")


def test_the_summary_counts_what_was_added_already_there_and_skipped(bkb, bank, write):
    more = write("more.tsv", "Open the window\tBuka tetingkap\nPrint\tCetak\nQuit\t\nno tab here\n")
    result = bkb("import", more, "--skip-invalid")
    assert result.stdout == "Added 1 example; 1 already there. Skipped 1 untranslated, 1 invalid.\n"
    assert "more.tsv:4" in result.stderr


@pytest.mark.parametrize(
    ("flags", "languages"),
    [
        (["--from", "de", "--to", "pt-BR"], ("de", "pt-BR")),
        (["--to", "French"], ("en", "fr")),
        (["--from", "ms"], ("ms", "en")),
        (["--to", "en"], ("ms", "en")),
    ],
)
def test_a_new_bank_takes_the_languages_of_the_flags(bkb, write, flags, languages):
    bkb("import", write("words.tsv", "radio\tradio\n"), *flags)
    assert languages_of("default.bkb") == languages


def test_a_new_bank_takes_the_languages_that_xml_declares(bkb, write):
    example = '<example><source text="Haus"/><target text="maison"/></example>'
    bkb("import", write("words.xml", f'<bkb source-lang="de" target-lang="fr">{example}</bkb>'))
    assert languages_of("default.bkb") == ("de", "fr")


def test_languages_may_be_spelt_otherwise_but_not_contradict_the_bank(bkb, bank, pairs):
    bkb("import", pairs, "--from", "EN-GB", "--to", "zsm")
    assert "translates en to ms, not en to zh" in bkb("import", pairs, "--to", "zh", code=1).stderr


@pytest.mark.parametrize(
    ("content", "place"),
    [(b"Print\tCetak\nCopy\tSalin\nQuit\n", "bad.tsv:3"), (b"Print\tCetak\nCaf\xe9\tKafe\n", "bad.tsv:2")],
)
def test_a_fault_in_a_later_file_leaves_the_bank_as_it_was(bkb, bank, write, content, place):
    before = bank.read_bytes()
    result = bkb("import", write("good.tsv", "Undo\tBuat asal\n"), write("bad.tsv", content), code=1)
    assert result.stderr.splitlines()[-1].startswith(place)
    assert result.stderr.endswith("Nothing was imported.\n")
    assert bank.read_bytes() == before


@pytest.mark.parametrize("arguments", [["absent.tsv"], ["--parser", "no_such_model"]])
def test_a_failed_import_leaves_no_new_bank_behind(bkb, pairs, arguments):
    assert "Nothing was imported." in bkb("import", pairs, *arguments, code=1).stderr
    assert os.listdir() == ["pairs.tsv"]  # noqa: PTH208


def test_an_interrupted_import_leaves_no_new_bank_behind(bkb, pairs, monkeypatch):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(Bank, "add", interrupt)
    assert bkb("import", pairs, code=130).stderr.endswith("Interrupted. Nothing was imported.\n")
    assert list(Path().iterdir()) == [pairs]


def test_an_import_joins_a_bank_that_another_created_meanwhile(bkb, pairs, stats, monkeypatch):
    def add_after_a_rival(bank, examples, **options):
        monkeypatch.setattr(Bank, "add", add)
        if not Path("default.bkb").exists():
            with Bank.create("default.bkb") as rival:
                rival.add([("Print", "Cetak")])
        return bank.add(examples, **options)

    add = Bank.add
    monkeypatch.setattr(Bank, "add", add_after_a_rival)
    bkb("import", pairs)
    assert stats()["examples"] == 6


def test_a_file_with_nothing_translated_makes_no_bank(bkb, write):
    result = bkb("import", write("app.po", 'msgid "Print"\nmsgstr ""\n'), code=1)
    assert "1 untranslated" in result.stderr
    assert not Path("default.bkb").exists()


def test_a_dry_run_counts_and_stores_nothing(bkb, pairs):
    assert bkb("import", pairs, "--dry-run").stdout.startswith("Read 5 examples")
    assert list(Path().iterdir()) == [pairs]


def test_the_table_flags_reach_the_reader(bkb, write):
    table = write("odd.csv", 'No|Left|Right\n1|"Kafe"|"Café"\n'.encode("cp1252"))
    bkb("import", table, "--separator", "|", "--columns", "3,2", "--header", "--no-quoted", "--encoding", "cp1252")
    assert bkb("export", "-", "--format", "tsv").stdout == '"Café"\t"Kafe"\todd.csv\n'


@pytest.mark.parametrize(
    ("flag", "noun", "field"), [("--glossary", "term", "terms"), ("--dictionary", "entry", "entries")]
)
def test_terms_and_entries_are_counted_apart_from_examples(bkb, bank, write, stats, flag, noun, field):
    assert bkb("import", write("words.tsv", "kettle\tcerek\n"), flag).stdout == f"Added 1 {noun}.\n"
    assert (stats()[field], stats()["examples"]) == (1, 17)
    assert "cerek" in bkb("translate", "Open the kettle").stdout
