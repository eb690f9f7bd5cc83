"""`bkb align`, `qa`, `quote` and `terms`, and importing documents."""

import json
import stat
import textwrap
from pathlib import Path

import pytest

from sstc import Bank

PAIRS = [
    ("Open the door of the house.", "Buka pintu rumah itu."),
    ("My mother bought 12 eggs at the market yesterday.", "Ibu saya membeli 12 biji telur di pasar semalam."),
    ("The children are playing in the garden.", "Kanak-kanak sedang bermain di taman."),
    ("Please wash your hands before you eat.", "Sila basuh tangan anda sebelum anda makan."),
    ("=SUM adds the numbers in a column.", "=SUM menambah nombor dalam lajur."),
    ("The train to Ipoh leaves in the morning.", "Kereta api ke Ipoh bertolak pada waktu pagi."),
    ("We do not have any water.", "Kami tidak mempunyai air."),
]
SOURCES, TARGETS = map(list, zip(*PAIRS, strict=True))
KEPT = PAIRS[:2] + PAIRS[3:]
OTHER = "Simpan fail sebelum menutup tetingkap.\nKata laluan terlalu pendek.\nPencetak kehabisan kertas dan dakwat.\n"
CATALOG = """\
msgid "Open %d files"
msgstr "Buka fail"

#, fuzzy
msgid "Do not _save"
msgstr "_Simpan"

msgid "Print"
msgstr ""

msgid "Close the window"
msgstr "Tutup tetingkap"
"""


@pytest.fixture(autouse=True)
def documents(write, bank):
    """The translation lacks a sentence, and is in another format."""
    write("en.md", " ".join(SOURCES[:4]) + "\n\n" + " ".join(SOURCES[4:]) + "\n")
    write("ms.html", "".join(f"<p>{target}</p>" for _, target in KEPT))


def rows_in(text):
    return [tuple(cell.strip() for cell in line.split("\t")) for line in text.splitlines()]


def pairs_in(path):
    with Bank(path) as bank:
        return [(example.source, example.target) for example in bank.examples(annotated=False)]


def test_align_writes_a_private_table_that_import_reads(bkb):
    assert "en.md has 1 sentence without a counterpart" in bkb("align", "en.md", "ms.html", "-o", "out.tsv").stderr
    table = Path("out.tsv").read_text()
    assert [row[:3] for row in rows_in(table)] == [(*pair, "en.md") for pair in KEPT]
    assert all(0.9 <= float(row[3]) <= 1 for row in rows_in(table))
    assert "\n=" not in table and "\t=" not in table
    assert stat.S_IMODE(Path("out.tsv").stat().st_mode) == 0o600
    bkb("import", "out.tsv", "--bank", "new.bkb")
    assert pairs_in("new.bkb") == KEPT


def test_align_shows_a_sentence_without_a_counterpart_in_its_place(bkb):
    assert rows_in(bkb("align", "en.md", "ms.html", "--unpaired").stdout)[2] == (SOURCES[2], "", "en.md", "")
    bkb("align", "en.md", "ms.html", "--unpaired", "-o", "out.csv")
    assert Path("out.csv").read_text().splitlines()[3] == f'"{SOURCES[2]}","","en.md",""'


def test_wrapped_lines_are_joined(bkb, write):
    write("en.txt", "\r\n".join(textwrap.wrap(" ".join(SOURCES), 56)))
    assert [row[:2] for row in rows_in(bkb("align", "en.txt", "ms.html").stdout)] == KEPT


def test_sentences_without_capitals_are_not_taken_for_wrapped_lines(bkb, write):
    pairs = [tuple(" ".join([text.lower().rstrip(".")] * (1 + n % 3)) for text in pair) for n, pair in enumerate(KEPT)]
    for name, lines in zip(("en.txt", "ms.txt"), zip(*pairs, strict=True), strict=True):
        write(name, "\n".join(lines))
    assert [row[:2] for row in rows_in(bkb("align", "en.txt", "ms.txt").stdout)] == pairs


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("align en.md other.txt", "do not seem to be translations of each other"),
        ("import en.md other.txt", "do not seem to be translations of each other"),
        ("align en.md en.md", "nearly the same text"),
        ("align ms.html en.md", "Give the source first"),
        ("align en.md blank.txt", "blank.txt: the file has no text"),
        ("align en.md ms.html -o en.md --force", "this is an input"),
        ("import en.md", "no other translates it"),
    ],
)
def test_what_is_no_document_and_its_translation_is_refused(bkb, write, arguments, message):
    write("other.txt", OTHER), write("blank.txt", "\n")
    assert message in bkb(*arguments.split(), code=1).stderr


@pytest.mark.parametrize("names", [("ms.html", "en.md"), ("en.txt", "ms.txt")])
def test_import_pairs_the_sentences_of_two_documents(bkb, write, names):
    write("en.txt", "\n".join(SOURCES)), write("ms.txt", "\n".join(target for _, target in KEPT))
    assert "Skipped 1 sentence without a translation." in bkb("import", *names, "--bank", "new.bkb").stdout
    assert pairs_in("new.bkb") == KEPT


def test_import_leaves_out_a_doubtful_pair_and_says_so(bkb, write):
    write("en.md", "\n\n".join([*SOURCES[:3], "Zork", "Blip", *SOURCES[3:]]))
    write("ms.md", "\n\n".join([*TARGETS[:3], "Anu", *TARGETS[3:]]))
    assert "1 doubtful pair" in bkb("import", "en.md", "ms.md", "--bank", "new.bkb").stdout
    assert pairs_in("new.bkb") == PAIRS


def findings(result, *fields):
    return [tuple(json.loads(line)[field] for field in fields) for line in result.stdout.splitlines()]


def test_qa_lists_each_finding_with_its_place_and_fails(bkb, write):
    assert findings(bkb("qa", write("ms.po", CATALOG), "--json", code=1), "check", "source", "place") == [
        ("placeholder", "Open %d files", "ms.po:1"),
        ("negation", "Do not save", "ms.po:5"),
        ("untranslated", "Print", "ms.po:8"),
    ]
    assert bkb("qa", "ms.po", "--skip", "placeholder", "--skip", "negation", "--skip", "untranslated").stdout == ""


def test_qa_only_counts_what_is_yet_to_do_in_an_unfinished_job(bkb, write):
    write("ms.po", CATALOG + "".join(f'\nmsgid "Page {n}"\nmsgstr ""\n' for n in range(20)))
    assert "placeholder 1. Another 21 have no translation" in bkb("qa", "ms.po", code=1).stderr
    assert findings(bkb("qa", "ms.po", "--json", code=1), "check") == [("placeholder",), *[("untranslated",)] * 21]
    assert len(findings(bkb("qa", "ms.po", "--json", "--all", code=1), "check")) == 23


def test_qa_lists_the_sentences_that_a_translated_document_lacks_however_many(bkb, write):
    more = [f"Zebra {n} grazes." for n in range(100, 125)]
    write("en.md", " ".join(SOURCES + more))
    assert bkb("qa", "en.md", "ms.html", code=1).stdout.splitlines()[1::2] == [
        f"  {own}" for own in [SOURCES[2], *more]
    ]


def test_qa_finds_the_sentences_that_a_document_leaves_untranslated(bkb, write):
    write("ms.md", " ".join(TARGETS[:4] + SOURCES[4:]))
    assert findings(bkb("qa", "en.md", "ms.md", "--json", code=1), "source") == [(own,) for own in SOURCES[4:]]


def test_qa_checks_the_bank_but_not_what_a_correction_has_overruled(bkb, write):
    bkb("import", write("a.tsv", "Do not print\tCetak\nOpen the door\tBuka pintu\n"), "--bank", "own.bkb")
    assert findings(bkb("qa", "--json", "--bank", "own.bkb", code=1), "place") == [("example 1",)]
    bkb("learn", "Do not print", "Jangan cetak", "--bank", "own.bkb")
    assert "nothing wrong in 2 segments" in bkb("qa", "own.bkb").stderr


def test_quote_counts_what_is_left_to_translate_in_each_file(bkb, write):
    write("a.txt", "Open the window\nZebras graze. Zebras graze.\n"), write("ms.po", CATALOG)
    result = bkb("quote", "a.txt", "ms.po", "--json")
    quote = json.loads(result.stdout)
    assert [file["words"] for file in quote["files"]] == [7, 1]
    assert {band: own["words"] for band, own in quote["bands"].items() if own["words"]} == {
        "exact": 3,
        "repetitions": 2,
        "new": 3,
    }
    assert "already translated" in result.stderr
    assert "exact 1 3 100%" in " ".join(bkb("quote", "-", stdin="Open the window").stdout.split())


def test_terms_writes_a_list_that_import_takes_as_a_glossary(bkb):
    proposed = findings(bkb("terms", "--origin", "gallery", "--json"), "source", "target", "uses")
    assert proposed == [("picture", "gambar", 2)]
    bkb("terms", "--origin", "gallery", "-o", "terms.tsv")
    bkb("terms", "--origin", "gallery", "-o", "terms.tbx")
    assert bkb("import", "terms.tbx", "--dry-run").stdout.startswith("Read 1 term ")
    assert bkb("import", "terms.tbx", "--bank", "new.bkb").stdout == "Added 1 term.\n"
    assert bkb("import", "terms.tsv", "--glossary").stdout == "Added 1 term.\n"
    assert "no new term" in bkb("terms", "--origin", "gallery").stderr
