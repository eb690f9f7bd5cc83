import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from lxml import etree

from bkb.cli import terminal

pytestmark = pytest.mark.usefixtures("bank")


@pytest.mark.parametrize("word", ["RED door", "pintu merah"])
def test_a_search_in_either_language_gives_the_counterpart(bkb, word):
    heading = "red door → pintu merah  #6 (red-door, corpus.xml)"
    hit = f"{heading}\n  Siti opens the red door.\n  Siti membuka pintu merah itu.\n"
    assert hit in bkb("search", *word.split()).stdout


def test_a_terminal_gets_the_counterpart_highlighted(bkb, monkeypatch):
    monkeypatch.setattr(terminal, "is_terminal", lambda stream: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert f"Siti membuka {terminal.stressed('pintu merah')} itu." in bkb("search", "red door").stdout
    assert terminal.stressed("pintu") != "pintu"


def test_a_search_tells_of_more_hits_or_of_none(bkb):
    few, none = bkb("search", "the", "--limit", 2), bkb("search", "zorb")
    assert (few.stdout.count("→"), none.stdout) == (2, "")
    assert "--limit" in few.stderr
    assert "No example" in none.stderr


def test_an_example_is_drawn_by_number_or_id(bkb):
    drawing = bkb("show", 6).stdout
    assert "├─ door NOUN 4_5/2_5" in drawing
    assert bkb("show", "red-door").stdout == drawing


@pytest.mark.parametrize("name", ["99", "9" * 30, "blue-door"])
def test_an_example_that_is_not_there_is_bad_data(bkb, name):
    assert f"there is no example {name}" in bkb("show", name, code=1).stderr


def test_an_example_is_drawn_as_svg(bkb):
    bkb("show", "red-door", "--svg", "door.svg")
    assert "pintu" in etree.parse("door.svg").getroot().itertext()


def test_markup_and_escapes_in_examples_stay_text(bkb):
    bkb("learn", "Press [bold]:smile:[/bold]", "Tekan [bold]:smile:[/bold]\x9b2J")
    for command in (["search", "Press"], ["show", 18], ["history"], ["translate", "Press it", "--explain"], ["undo"]):
        output = bkb(*command).stdout
        assert "Press [bold]:smile:[/bold]" in output
        assert "Tekan [bold]:smile:[/bold]\\x9b2J" in output


@pytest.mark.parametrize("name", ["out.xml", "out.tmx", "out.tsv.gz", "out.csv", "out.conllu"])
def test_an_export_imports_again(bkb, name):
    assert "17 examples" in bkb("export", name).stderr
    assert bkb("import", name, "--bank", "copy.bkb").stdout == "Added 17 examples.\n"


def test_xml_export_loses_nothing(bkb):
    bkb("export", "first.xml")
    bkb("import", "first.xml", "--bank", "copy.bkb")
    assert bkb("export", "-", "--bank", "copy.bkb").stdout_bytes == Path("first.xml").read_bytes()


def test_stats_are_readable(bkb):
    rows = [" ".join(line.split()) for line in bkb("stats").stdout.splitlines()]
    assert {"Languages en to ms", "Examples 17", "Origins corpus.xml (12), menus (3), gallery (2)"} <= set(rows)


def test_a_check_names_the_damaged_example(bkb, bank):
    assert "sound" in bkb("check").stdout
    with closing(sqlite3.connect(bank)) as connection, connection:
        connection.execute("UPDATE examples SET source = 'x' WHERE number = 2")
    assert bkb("check", code=1).stdout.startswith("example 2: ")
