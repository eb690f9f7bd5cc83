import openpyxl
import pytest

from bkb.formats.reading import ReadOptions, Skip, declared_languages, read_examples
from sstc.errors import InputError
from sstc.model import Kind

BOTH = [("Open it", "Buka ia"), ("Yes, close", "Ya, tutup")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("plain.tsv", "Open it\tBuka ia\nYes, close\tYa, tutup"),
        ("windows.TSV", "\ufeffOpen it\tBuka ia\r\n\r\n Yes, close \tYa, tutup\t\r\n\t\t\r\n"),
        ("mac.tsv", "Open it\tBuka ia\rYes, close\tYa, tutup\r"),
        ("titled.tsv", "My phrases\n\nOpen it\tBuka ia\nYes, close\tYa, tutup\n"),
        ("all-quoted.tsv", '"Open it"\t"Buka ia"\n"Yes, close"\t"Ya, tutup"\n'),
        ("wide.tsv", "Open it\tBuka ia\tshop\t1\nYes, close\tYa, tutup\tshop\t2\n"),
        ("pasted.tsv", "Open\xa0it\tBuka ia\nYes,\xa0close\tYa, tutup\n"),
        ("tabs.txt", "Open it\tBuka ia\nYes, close\tYa, tutup\n"),
        ("no-suffix", "Open it\tBuka ia\nYes, close\tYa, tutup\n"),
        ("commented.tsv", "# Exported: today\n# By: Aina\nOpen it\tBuka ia\nYes, close\tYa, tutup\n"),
        ("excel.txt", '\ufeffOpen it\tBuka ia\r\n"Yes, close"\t"Ya, tutup"\r\n'.encode("utf-16-le")),
        ("origins.csv", 'Open it,Buka ia,shop\n"Yes, close","Ya, tutup",shop\n'),
        ("origin-like-a-heading.tsv", "Open it\tBuka ia\tms\nYes, close\tYa, tutup\tms\n"),
        ("plain.csv", 'Open it,Buka ia\n"Yes, close", "Ya, tutup" \n'),
        ("semicolons.csv", "Open it;Buka ia\nYes, close;Ya, tutup\n"),
        ("hinted.csv", "sep=|\nOpen it|Buka ia\nYes, close|Ya, tutup\n"),
        ("reversed.csv", "ms_MY;EN-US\nBuka ia;Open it\nYa, tutup;Yes, close\n"),
        (
            "names.csv",
            "Glossary\nBy;Aina\nid;Bahasa Melayu;English (UK);Note\n1;Buka ia;Open it;\n2;Ya, tutup;Yes, close;x\n",
        ),
        ("roles.tsv", "Key\tSource text\tTranslation\na\tOpen it\tBuka ia\nb\tYes, close\tYa, tutup\n"),
        ("mixed.tsv", "Source (en)\tde\ttext_zsm\nOpen it\tAuf\tBuka ia\nYes, close\tZu\tYa, tutup\n"),
        (
            "in-rows.tsv",
            "src_lang\ttgt_lang\tsrc\ttgt\nen\tmsa\tOpen it\tBuka ia\nen\tde\tNo\tNein\nms\ten\tYa, tutup\tYes, close",
        ),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(write, pairs, name, content):
    assert pairs(write(name, content)) == BOTH


def test_quotes_in_a_plain_tsv_are_text(write, pairs):
    path = write("a.tsv", '"Stop"\t"Henti"\n"Wait, he said\t"Tunggu, katanya\nA 5" nail\tPaku 5"\n')
    assert pairs(path) == [('"Stop"', '"Henti"'), ('"Wait, he said', '"Tunggu, katanya'), ('A 5" nail', 'Paku 5"')]


def test_a_spreadsheets_quotes_in_a_tsv_are_not_text_unless_a_flag_says_so(write, pairs):
    path = write("a.tsv", "One\tSatu\n" * 100 + '"Say ""no"""\t"Kata ""tak"""\n')
    assert pairs(path)[-1] == ('Say "no"', 'Kata "tak"')
    assert pairs(path, quoted=False)[-1] == ('"Say ""no"""', '"Kata ""tak"""')


@pytest.mark.parametrize("row", ["English\tBahasa Inggeris", "Source\tSumber", "it\tia", "Malay\tMelayu", "to\tke"])
def test_a_first_row_about_languages_is_not_taken_for_a_header(write, pairs, row):
    assert pairs(write("a.tsv", row)) == [tuple(row.split("\t"))]


def test_an_example_has_its_origin_place_and_kind(write):
    path = write("terms.tsv", "a\tb\tshop\n\nc\td\n")
    found = [(e.origin, e.place, e.kind) for e in read_examples([path], ReadOptions(kind=Kind.TERM))]
    assert found == [("shop", f"{path}:1", Kind.TERM), ("terms.tsv", f"{path}:3", Kind.TERM)]


def test_accents_are_composed(write, pairs):
    assert pairs(write("a.tsv", "cafe\u0301\tkafe\u0301")) == [("café", "kafé")]


def test_a_no_break_space_that_was_meant_stays(write, pairs):
    assert pairs(write("a.tsv", "Ask Dr\xa0Lim\tOui\xa0!")) == [("Ask Dr\xa0Lim", "Oui\xa0!")]


def test_an_id_column_is_indonesian_only_if_no_other_is(write, pairs):
    assert pairs(write("a.csv", "id,English,Indonesian\n1,Yes,Ya\n"), target_lang="id") == [("Yes", "Ya")]
    assert pairs(write("b.csv", "id,en,note\nYa,Yes,x\n"), target_lang="id") == [("Yes", "Ya")]


@pytest.mark.parametrize(
    ("name", "content", "message", "options", "expected"),
    [
        ("a.csv", "7,Yes,Ya\n", r":1: .*3 columns.*--columns", {"columns": "2,3"}, ("Yes", "Ya")),
        (
            "a.tsv",
            "```tsv\nYes\tYa\n```\n",
            r':1: the row "```tsv".*--skip-invalid',
            {"skip_invalid": True},
            ("Yes", "Ya"),
        ),
        ("a.tsv", "7\tYes\tYa\n", r":1: .*numbers.*--columns", {"columns": "2,3"}, ("Yes", "Ya")),
        ("a.tsv", "menu.yes\tYes\tYa\n", "keys.*--columns", {"columns": "2,3"}, ("Yes", "Ya")),
        ("a.csv", "k,old,new\n7,Yes,Ya\n", "--columns", {"columns": "Old,New"}, ("Yes", "Ya")),
        ("a.csv", "en-US,en-GB,ms\nColor,Colour,Warna", '"en-US" and "en-GB"', {"columns": "2,3"}, ("Colour", "Warna")),
        ("a.csv", "Yes, sir;Ya\n", "--separator", {"separator": ";"}, ("Yes, sir", "Ya")),
        ("a.tsv", "Yes,Ya\n", ":1: .*no tab.*--separator", {"separator": ","}, ("Yes", "Ya")),
        ("a.csv", "de,fr\n", "is in de, fr.*--no-header", {"header": False}, ("de", "fr")),
        ("a.csv", '"Yes,Ya\n', ":1: .*quotes.*--no-quoted", {"quoted": False, "separator": ","}, ('"Yes', "Ya")),
        ("a.tsv", b"\n\ncaf\xe9\tkafe\n", ":3: .*not UTF-8.*--encoding", {"encoding": "cp1252"}, ("café", "kafe")),
    ],
)
def test_a_doubt_is_named_with_the_flag_that_settles_it(write, pairs, name, content, message, options, expected):
    with pytest.raises(InputError, match=message):
        pairs(write(name, content))
    assert pairs(write(name, content), **options) == [expected]


@pytest.mark.parametrize("bad", ["no tab", "\tno source", "a\tb\tc\td", "nul\0\tx", "x" * 10_001 + "\ty"], ids=range(5))
def test_a_bad_row_stops_the_reading_or_is_counted(write, pairs, tally, bad):
    path = write("a.tsv", f"Yes\tYa\n{bad}\nMaybe\t\n")
    with pytest.raises(InputError, match=r"a\.tsv:2: .*--skip-invalid"):
        pairs(path)
    assert pairs(path, skip_invalid=True) == [("Yes", "Ya")]
    assert str(tally) == "1 invalid, 1 untranslated"
    assert tally.problems[0].startswith(f"{path}:2: ")


def test_an_unquoted_comma_is_refused_rather_than_shifting_the_columns(write, pairs):
    with pytest.raises(InputError, match=r":2: .*a comma too many"):
        pairs(write("a.csv", "en,ms\nYes, sir,Ya\n"))


def test_a_header_declares_its_languages(write):
    assert declared_languages(write("a.csv", "key,German,pt_BR\nk,Ja,Sim\n")) == ("de", "pt_BR")
    assert declared_languages(write("a.tsv", "Yes\tYa\n")) == ()


def test_a_workbook_gives_the_sheets_that_have_a_header(tmp_path, pairs, tally):
    book = openpyxl.Workbook()
    book.active.append(["How to use this file", "Ask Aina"])
    sheet = book.create_sheet("Terms")
    for row in (["Shop terms"], [], [None, "Malay", "English"], [1, "Ya", "Yes"], [2, None, "No"], [3, 1998, 1998]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert pairs(tmp_path / "a.xlsx") == [("Yes", "Ya"), ("1998", "1998")]
    assert tally.skipped == {Skip.SHEET: 1, Skip.TITLE: 1, Skip.UNTRANSLATED: 1}
    assert {example.origin for example in read_examples([tmp_path / "a.xlsx"])} == {"a.xlsx"}


@pytest.mark.parametrize(
    "header",
    [
        "BM,English",
        "Malay:,English:",
        "Malay - MY,English - US",
        "Malay sentence,Text in English",
        "Malaysian,Source text",
        "Target language,Source language",
    ],
)
def test_headings_are_understood_as_people_write_them(write, pairs, header):
    assert pairs(write("a.csv", f"{header}\nYa,Yes\n")) == [("Yes", "Ya")]


def test_a_header_that_is_half_understood_is_not_read_as_an_example(write, pairs):
    path = write("a.csv", "Ours,English\nYa,Yes\n")
    with pytest.raises(InputError, match=r':1: "English" looks like a heading.*--no-header'):
        pairs(path)
    assert pairs(path, header=True, columns="2,1") == [("Yes", "Ya")]
    assert pairs(path, header=False) == [("Ours", "English"), ("Ya", "Yes")]


@pytest.mark.parametrize("header", ["", "source\ttarget\n"])
def test_a_table_with_english_on_the_wrong_side_is_refused_until_a_flag_settles_it(write, pairs, header):
    path = write("a.tsv", f"{header}Buka pintu\tOpen the door\nIni kunci anda\tThis is your key\n")
    with pytest.raises(InputError, match=r"from ms to en.*--columns 2,1 if it is"):
        pairs(path)
    assert pairs(path, columns="2,1")[0] == ("Open the door", "Buka pintu")
    assert pairs(path, columns="1,2")[0] == ("Buka pintu", "Open the door")
    assert pairs(path, source_lang="ms", target_lang="en")[0] == ("Buka pintu", "Open the door")
    assert len(pairs(path, source_lang="ms", target_lang="de")) == 2


def test_a_third_column_of_texts_is_not_taken_for_origins(write, pairs):
    with pytest.raises(InputError, match=r"3 columns.*--columns"):
        pairs(write("a.csv", "Yes,Oui,Ya\nNo,Non,Tidak\n"))


def test_a_spreadsheets_error_is_no_translation(tmp_path, pairs, tally):
    book = openpyxl.Workbook()
    for row in (["Yes", "Ya"], ["No", "#N/A"], ["Go", "#REF!"]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert pairs(tmp_path / "a.xlsx") == [("Yes", "Ya")]
    assert str(tally) == "2 untranslated"
