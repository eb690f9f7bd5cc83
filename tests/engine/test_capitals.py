"""A capital inside a sentence carries over only where the examples' capitals do."""

import pytest

from sstc import Translator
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
