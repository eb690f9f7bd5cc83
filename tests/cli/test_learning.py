import json
from pathlib import Path

import pytest

from sstc import Bank

pytestmark = pytest.mark.usefixtures("bank")


def test_a_correction_holds_until_it_is_undone(bkb):
    assert bkb("learn", "Open the window", "Bukakan jendela").stdout == "Learned 1 correction.\n"
    assert bkb("translate", "Open the window").stdout == "Bukakan jendela\n"
    assert "Bukakan jendela" in bkb("undo").stdout
    assert bkb("translate", "Open the window").stdout == "Buka tetingkap\n"


def test_a_correction_holds_within_its_context(bkb):
    bkb("learn", "Open", "Terbuka", "--context", "state")
    bkb("learn", "Open", "Buka", "--context", "action")
    assert bkb("translate", "Open", "--context", "state").stdout == "Terbuka\n"


def test_a_review_gives_its_approved_entries_as_one_change(bkb, write):
    approved = 'msgid "Print"\nmsgstr "Cetak"\n\nmsgid "Copy"\nmsgstr "Salin"\n\n'
    review = write("review.po", approved + '#, fuzzy\nmsgid "Quit"\nmsgstr "Salah"\n')
    assert bkb("learn", "-i", review).stdout == "Learned 2 corrections. Skipped 1 fuzzy.\n"
    assert [line.split()[3] for line in bkb("history").stdout.splitlines()] == ["create", "import", "learn"]
    assert bkb("translate", stdin="Print\nCopy\n").stdout == "Cetak\nSalin\n"


def test_an_edited_tree_is_kept_as_given(bkb, bank):
    bkb("translate", "Open the picture", "--format", "xml", "-o", "draft.xml")
    Path("draft.xml").write_text(Path("draft.xml").read_text().replace('label="', 'label="edited-'))
    bkb("learn", "-i", "draft.xml")
    with Bank(bank) as opened:
        assert opened.example(18).pair.source.root.label.startswith("edited-")


def test_a_faulty_file_teaches_nothing(bkb, bank, write):
    before = bank.read_bytes()
    result = bkb("learn", "-i", write("bad.tsv", "Print\tCetak\nCopy\tSalin\nQuit\n"), code=1)
    assert result.stderr.endswith("Nothing was learned.\n")
    assert bank.read_bytes() == before


def test_an_empty_side_is_refused(bkb):
    assert "the target is empty" in bkb("learn", "Print", " ", code=1).stderr


@pytest.mark.parametrize(
    ("arguments", "removed"),
    [(["1", "#3"], 2), (["Open the window"], 1), (["--source", "Open the window"], 1), (["--origin", "menus"], 3)],
)
def test_examples_are_removed_by_number_source_or_origin(bkb, arguments, removed):
    assert bkb("remove", *arguments).stdout.startswith(f"Removed {removed} example")
    assert "Open the window" not in bkb("export", "-").stdout
    bkb("undo")
    assert json.loads(bkb("stats", "--json").stdout)["examples"] == 17


def test_a_term_is_removed_once(bkb, write):
    bkb("import", write("terms.tsv", "window\tjendela\n"), "--glossary")
    assert bkb("remove", "--term", "window").stdout.startswith("Removed 1 term.")
    assert "nothing was removed" in bkb("remove", "--term", "window", code=1).stderr


def test_a_rebuild_keeps_corrections(bkb):
    bkb("learn", "Print", "Cetak")
    bkb("rebuild")
    assert bkb("translate", "Print").stdout == "Cetak\n"


def test_a_correction_says_which_word_it_replaces_and_which_term_it_contradicts(bkb, write):
    told = bkb("learn", "Open the window", "Buka jendela").stderr
    assert '"window" is "jendela" in place of "tetingkap"' in told
    bkb("import", write("terms.tsv", "window\tjendela\n"), "--glossary")
    told = bkb("learn", "Open the window", "Buka tingkap").stderr
    assert 'contradicts the term "window" → "jendela" of terms.tsv' in told and "in place of" not in told


def test_a_file_of_corrections_says_which_words_it_replaces_and_correcting_back_says_so_too(bkb, write):
    told = bkb("learn", "-i", write("reviewed.tsv", "Open the window\tBuka jendela\nPrint\tCetak\n")).stderr
    assert 'From now on, "window" is "jendela" in place of "tetingkap".' in told
    told = bkb("learn", "Open the window", "Buka tetingkap").stderr
    assert told == '"window" is no longer made "jendela" in other sentences.\n'


def test_a_correction_in_reverse_holds_in_reverse(bkb):
    bkb("learn", "Buka tetingkap", "Unfold the window", "--reverse")
    assert bkb("translate", "Buka tetingkap", "--reverse").stdout == "Unfold the window\n"
