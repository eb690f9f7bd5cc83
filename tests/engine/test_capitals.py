"""A capital inside a sentence carries over only where the examples' capitals do."""

import pytest

from sstc import Kind, Translator
from tests.toy import linked

NOUNS = {
    **{"Datei": "file", "Seite": "page", "Liste": "list", "Farbe": "colour", "Karte": "map"},
    **{"Zeile": "line", "Spalte": "column", "Tabelle": "table", "Server": "server"},
}


def examples(spell):
    yield from (linked(f"öffne/0 die/1 {noun}/2", f"open/0 the/1 {spell(own)}/2") for noun, own in NOUNS.items())
    yield linked("zeige/0 es/1", "show/0 it/1")
    yield linked("öffne/0 es/1 auf/2 Englisch/3", "open/0 it/1 in/2 English/3")
    yield linked("öffne/0 es/1 in/2 Berlin/3", "open/0 it/1 in/2 Berlin/3")


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("Zeige die Datei", "Show the file"),
        ("zeige die Server", "show the server"),
        ("zeige die DATEI", "show the FILE"),
        ("zeige es auf Englisch", "show it in English"),
        ("zeige es in Berlin", "show it in Berlin"),
        ("zeige es in Zorbo", "show it in Zorbo"),
    ],
)
def test_the_capitals_of_german_nouns_are_dropped_and_those_of_names_kept(bank_of, source, target):
    assert Translator(bank_of(examples(str.lower), "de", "en")).translate(source).text == target


def test_capitals_carry_over_where_the_examples_keep_them(bank_of):
    assert Translator(bank_of(examples(str.title), "de", "en")).translate("zeige die Datei").text == "show the File"


def test_a_correction_keeps_a_capital(bank_of):
    translator = Translator(bank_of(examples(str.lower), "de", "en"))
    translator.learn("öffne es im Server", "open it in Server")
    assert translator.translate("zeige es im Server").text == "show it in Server"


def test_a_glossary_has_no_say(bank_of):
    terms = [linked(f"Neue/0 {noun}/1", f"new/0 {own}/1", kind=Kind.TERM) for noun, own in NOUNS.items()]
    bank = bank_of([linked("zeige/0 die/1 datei/2", "show/0 the/1 file/2"), *terms], "de", "en")
    bank.rebuild()
    assert Translator(bank).translate("zeige die Datei").text == "show the File"


def test_english_titles_do_not_cost_a_name_its_capital(bank_of):
    nouns = {"File": "fail", "Page": "halaman", "List": "senarai", "Map": "peta", "Table": "jadual", "Box": "kotak"}
    titles = [linked(f"Open/0 New/1 {noun}/2", f"Buka/0 {own}/2 baharu/1") for noun, own in nouns.items()]
    bank = bank_of([*titles, linked("click/0 save/1 now/2", "klik/0 simpan/1 sekarang/2")])
    assert Translator(bank).translate("click Save now").text == "klik Simpan sekarang"
