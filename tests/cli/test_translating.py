import json
import re
from pathlib import Path

import conllu
import polib
import pytest

from bkb.formats import xml

pytestmark = pytest.mark.usefixtures("bank")

CATALOG = (
    'msgid "Open the window"\nmsgstr ""\n\nmsgid "Frobnicate the window"\nmsgstr ""\n\nmsgid "Quit"\nmsgstr "Keluar"\n'
)


def test_a_text_keeps_its_lines(bkb):
    assert bkb("translate", "Open the window\n\n  Save the picture").stdout == "Buka tetingkap\n\n  Simpan gambar\n"


def test_an_empty_text_does_not_wait_for_standard_input(bkb):
    assert bkb("translate", "", stdin="Open the window\n").stdout == "\n"


def test_standard_input_is_translated_line_for_line(bkb):
    result = bkb("translate", stdin="\ufeffOpen the window\r\n\n Save the picture")
    assert result.stdout_bytes == b"Buka tetingkap\r\n\n Simpan gambar\n"


def test_a_text_file_may_be_forced_to_be_its_own_output_and_only_its_text_changes(bkb, write):
    notes = write("notes.txt", "\ufeffOpen the window\r\n\r\nSave the picture")
    assert bkb("translate", "-i", notes, "-o", notes, "--force").stdout == ""
    assert notes.read_bytes().decode() == "\ufeffBuka tetingkap\r\n\r\nSimpan gambar"


def test_another_encoding_can_be_named(bkb):
    stdin = "Open the window\n".encode("utf-16")
    assert bkb("translate", "--encoding", "utf-16", stdin=stdin).stdout == "Buka tetingkap\n"


def test_undecodable_input_gives_its_line_and_leaves_the_output_alone(bkb, write):
    output = write("out.txt", "earlier")
    result = bkb("translate", "-o", output, "--force", stdin=b"Open the window\nCaf\xe9\n", code=1)
    assert "standard input:2: the text is not UTF-8" in result.stderr
    assert output.read_text() == "earlier"


def test_unknown_words_are_reported_once_and_briefly(bkb):
    names = [f"zorb{letter}" for letter in "abcdefghijkl"]
    result = bkb("translate", stdin="".join(f"Open the {name}\n" for name in names * 2))
    assert result.stderr.endswith(f"Copied 12 unknown words: {', '.join(names[:10])} and 2 more\n")


def test_json_is_one_object_for_each_line(bkb):
    result = bkb("translate", "--format", "json", stdin="Open the window\n\nOpen\u2028the zorb\n")
    exact, empty, novel = map(json.loads, result.stdout.splitlines())
    assert (exact["text"], exact["confidence"], exact["match"]["example"]["number"]) == ("Buka tetingkap", 1, 1)
    assert (empty["text"], empty["pairs"]) == ("", [])
    assert novel["unknown"] == ["zorb"]


def test_xml_has_an_annotated_example_for_each_sentence(bkb):
    bkb("translate", "Open the picture. Close the folder.", "--format", "xml", "--context", "menu", "-o", "out.xml")
    examples = list(xml.read("out.xml"))
    assert [example.pair.source.text for example in examples] == ["Open the picture.", "Close the folder."]
    assert {example.context for example in examples} == {"menu"}


def test_an_explanation_gives_each_piece_its_example(bkb):
    lines = bkb("translate", "Save the picture\nzorb", "--explain").stdout.splitlines()
    rows = [" ".join(line.split()) for line in lines]
    assert rows[0] == "Simpan gambar"
    assert "Save the picture Simpan gambar 1.00 #4 (gallery) Save the picture → Simpan gambar" in rows
    assert any(re.fullmatch(r"zorb zorb 0\.[0-2]\d unknown, so copied", row) for row in rows)
    assert "Unknown word: zorb" in rows


def test_alternatives_are_ranked_below_the_best(bkb, write):
    bkb("import", write("rival.tsv", "Open the window\tBuka jendela\n"))
    best, second = bkb("translate", "Open the window", "--alternatives", 1).stdout.splitlines()
    assert {best, second.removeprefix("  2. ")} == {"Buka tetingkap", "Buka jendela"}


def test_a_doubtful_line_is_left_as_it_was(bkb):
    result = bkb("translate", "--min-confidence", 1, stdin="Open the window\nOpen the zorb\n")
    assert result.stdout == "Buka tetingkap\nOpen the zorb\n"
    assert "1 doubtful line" in result.stderr


def test_every_core_gives_what_one_gives(bkb):
    lines = "Open the picture\nClose the folder\n"
    assert bkb("translate", "--jobs", 0, stdin=lines).stdout == bkb("translate", stdin=lines).stdout


def test_a_catalog_is_filled_for_review(bkb, write):
    result = bkb("translate", "-i", write("app.po", CATALOG), "-o", "ms.po", "--min-confidence", 1)
    entries = [(entry.msgstr, entry.fuzzy) for entry in polib.pofile("ms.po")]
    assert entries == [("Buka tetingkap", True), ("", False), ("Keluar", False)]
    assert "ms.po: 1 translated, 1 already translated, 1 left as doubtful." in result.stderr


def test_a_document_without_an_output_is_printed(bkb, write):
    assert bkb("translate", "-i", write("page.md", "# Open the window\n")).stdout == "# Buka tetingkap\n"
    assert Path("page.md").read_text() == "# Open the window\n"


def test_text_in_the_target_language_is_left_as_it_was_and_reported(bkb):
    done = bkb("translate", "Simpan gambar itu")
    assert done.stdout == "Simpan gambar itu\n" and "another language in 1 line" in done.stderr


def test_a_text_is_translated_the_other_way(bkb):
    assert bkb("translate", "Simpan gambar", "--reverse").stdout == "Save the picture\n"


def test_drafts_are_replaced_only_on_request(bkb, write):
    output = write("ms.po", '#, fuzzy\nmsgid "Open the window"\nmsgstr "Buka?"\n')
    for flags, expected in (([], "Buka?"), (["--redraft"], "Buka tetingkap")):
        bkb("translate", "-i", output, "-o", output, *flags)
        assert polib.pofile(output)[0].msgstr == expected


@pytest.mark.parametrize(("name", "content"), [("a.toml", "open = Open the window"), ("a.txt", "WEBVTT\n")])
def test_a_format_that_is_not_understood_leaves_the_output_as_it_was(bkb, write, name, content):
    bkb("translate", "-i", write(name, content), "-o", write("out.txt", "earlier"), "--force", code=1)
    assert Path("out.txt").read_text() == "earlier"


def test_conllu_is_a_draft_until_it_is_edited_and_only_an_edited_tree_is_given(bkb, bank, write):
    drafts = bkb("translate", "Save the folder. Close the picture.", "--format", "conllu").stdout
    assert [sentence.metadata["lang"] for sentence in conllu.parse(drafts)] == ["en", "ms"] * 2
    edited = write("drafts.conllu", drafts.replace("\tdep\t", "\tdet\t", 1))
    assert bkb("learn", "-i", edited).stdout == "Learned 1 correction. Skipped 1 unedited draft.\n"
    assert "the DET det 1_2/1_2" in bkb("show", 18).stdout
    assert "conllu + built-in 2" in json.loads(bkb("stats", "--json").stdout)["annotators"]


def test_the_columns_of_a_table_can_be_named_and_those_of_nothing_else(bkb, write):
    sheet = write("a.csv", "sku,name\nA1,Open the window\n")
    printed = bkb("translate", "-i", sheet, "--columns", "name,nama").stdout
    assert printed == "sku,name,nama\nA1,Open the window,Buka tetingkap\n"
    assert "CSV or TSV" in bkb("translate", "Open", "--columns", "2", code=2).stderr
