import csv
import io

import pytest

from bkb.formats.catalogs import record
from bkb.formats.documents import TableOptions, translate_file
from bkb.formats.files import File
from bkb.formats.intake import Skip
from bkb.formats.job import Given
from bkb.formats.segments import filled, segments_of
from sstc.errors import InputError


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.csv", 'id,English,Malay\n"1",go,\n2,stop,Henti', 'id,English,Malay\n"1",go,GO\n2,stop,Henti'),
        ("a.csv", "ms;note;en\r\n;x,y;go\r\n\r\n;;\r\n", "ms;note;en\r\nGO;x,y;go\r\n\r\n;;\r\n"),
        ("a.csv", "\ufeffsep=;\nSource;Target;By\ngo\n", "\ufeffsep=;\nSource;Target;By\ngo;GO\n"),
        ("a.csv", 'en,ms\r\n"a ""b"",\nc",\r\n', 'en,ms\r\n"a ""b"",\nc","A ""B"",\nC"\r\n'),
        ("a.csv", "Report\n\nkey,English\nk,go\nl,\n", "Report\n\nkey,English,Malay\nk,go,GO\nl,,\n"),
        ("a.csv", '"key","en","de"\n"k","go","geh"\n', '"key","en","de","ms"\n"k","go","geh","GO"\n'),
        ("a.csv", "key;value\nk;go, now\n", 'key;value;translation\nk;go, now;"GO, NOW"\n'),
        ("a.csv", "Source\ngo\n", "Source,Target\ngo,GO\n"),
        ("a.csv", "go\nstop\n", "go,GO\nstop,STOP\n"),
        ("a.csv", "menu.go,go\nmenu.stop,stop\n", "menu.go,go,GO\nmenu.stop,stop,STOP\n"),
        ("a.tsv", 'say "go"\t\nstop\tHenti\nrun\n', 'say "go"\tSAY "GO"\nstop\tHenti\nrun\tRUN\n'),
        ("a.tsv", "a, b\nc, d\n", "a, b\tA, B\nc, d\tC, D\n"),
        ("a.csv", "en,ms\n-5.5,\n-5-5,\n", "en,ms\n-5.5,-5.5\n-5-5,'-5-5\n"),
        ("a.csv", "en,ms\n=SUM(A1:A3),\n", "en,ms\n=SUM(A1:A3),\n"),
    ],
)
def test_the_target_column_is_filled_or_added_and_all_else_stays(fill, name, before, after):
    assert fill(name, before) == after


def test_only_rows_for_our_languages_are_filled(fill):
    table = "sourceLang,targetLang,sourceString,targetString\nen,de,go,\nen,ms_MY,go,"
    assert fill("a.csv", table) == table + "GO"


@pytest.mark.parametrize(("encoding", "named"), [("utf-16", None), ("cp1252", "cp1252")])
def test_a_table_keeps_its_encoding(write, translator, encoding, named):
    path = write("a.tsv", "en\tms\r\ncafé\t\r\n".encode(encoding))
    translate_file(path, path, translator, "ms", encoding=named)
    assert path.read_bytes() == "en\tms\r\ncafé\tCAFÉ\r\n".encode(encoding)


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.tsv", "\t")])
def test_a_translation_is_never_a_formula(fill, translator, name, separator):
    texts = ["=1+1", "+a", "-a", "@a", '"=1+1"', "＝a"]
    translator.known = {"go" + "o" * place: text for place, text in enumerate(texts)}
    output = fill(name, f"en{separator}ms\n" + "".join(f"{word}{separator}\n" for word in translator.known))
    rows = list(csv.reader(io.StringIO(output), delimiter=separator))
    assert rows[1:] == [[word, f"'{text}"] for word, text in translator.known.items()]


@pytest.mark.parametrize(
    "table", ["id,title,body\n1,go,stop\n", "go, now\nstop\n", "title,body\ngo,stop\n", "de,fr\nx,\n"]
)
def test_a_table_whose_source_column_is_not_known_is_refused(fill, table):
    with pytest.raises(InputError, match="no heading tells which column"):
        fill("a.csv", table)


def test_a_second_release_keeps_corrections_though_rows_move(fill):
    fill("a.csv", "id,en\n1,open\n2,it is kept\n3,print\n")
    fill.path.write_text(fill.path.read_text().replace("OPEN", "Buka").replace("IT IS KEPT", "Disimpan"))
    output = fill("a.csv", "id,en\n1,quit\n2,it is deleted\n3,print\n4,open\n")
    assert output == "id,en,ms\n1,quit,QUIT\n2,it is deleted,IT IS DELETED\n3,print,PRINT\n4,open,Buka\n"
    assert (fill.report.kept, fill.report.to_review, record.read(fill.path).replaced) == (2, 3, {"2": "Disimpan"})


def test_a_reviewers_remark_in_the_output_is_not_lost(fill, write):
    write("out-a.csv", "en,ms,remark\ngo,Pergi,ask the client\n")
    with pytest.raises(InputError, match=r"out-a.csv:2: column 3 .* would be lost"):
        fill("a.csv", "en,ms\ngo,\n")


def test_drafts_are_no_examples_until_they_are_edited_or_approved(fill, pairs, tally):
    fill("a.csv", "en,ms\nopen,\nclose,\n- quit,\n")
    fill.path.write_text(fill.path.read_text().replace("OPEN", "Buka"))
    record.approve(fill.path, ["- quit"])
    assert (pairs(fill.path), tally.skipped) == ([("open", "Buka"), ("- quit", "- QUIT")], {Skip.DRAFT: 1})


@pytest.mark.parametrize(
    ("table", "before", "after"),
    [
        (TableOptions("Name"), "sku,name,size\nA1,go,big\n", "sku,name,size,translation\nA1,go,big,GO\n"),
        (TableOptions("name,Nama"), "sku;name\nA1;go\n", "sku;name;Nama\nA1;go;GO\n"),
        (TableOptions("old,new"), "new,old\n,go\nHenti,stop\n", "new,old\nGO,go\nHenti,stop\n"),
        (TableOptions("2,4"), "a,go,b\nc,stop,d\n", "a,go,b,GO\nc,stop,d,STOP\n"),
        (TableOptions("2", header=True), "sku,name\nA1,go\n", "sku,name,translation\nA1,go,GO\n"),
        (TableOptions(header=True), "Title\ngo\n", "Title,Translation\ngo,GO\n"),
        (TableOptions(header=False), "Text\ngo\n", "Text,TEXT\ngo,GO\n"),
        (TableOptions(separator="|", quoted=False), '"go", now\n', '"go", now|"GO", NOW\n'),
    ],
)
def test_options_tell_what_a_table_does_not_and_hold_for_its_next_release(fill, table, before, after):
    assert fill("a.csv", before, table=table) == after
    assert (fill("a.csv", before, table=table), fill.report.translated) == (after, 0)


@pytest.mark.parametrize("columns", ["title", "0", "3", "2", "2,2", "1,9", "name,", "name,name", "1,2,3", "1,Malay"])
def test_columns_that_are_not_a_source_and_a_target_are_refused(fill, columns):
    with pytest.raises(InputError, match="--columns"):
        fill("a.csv", "sku,name\nA1,go\n", table=TableOptions(columns))


@pytest.mark.parametrize(
    ("heading", "good", "before", "after"),
    [("Status", "Final", ",,Final", ",GO,Draft"), ("MT", "", "", ",GO,Yes"), ("Approved", "Yes", ",,", ",GO,")],
)
def test_a_printed_table_marks_its_drafts_in_its_status_column(write, translator, pairs, heading, good, before, after):
    head, stream = f"en,ms,{heading}\nstop,Henti,{good}\ngo", io.BytesIO()
    translate_file(write("a.csv", head + before), stream, translator, "ms")
    assert stream.getvalue().decode() == head + after
    assert pairs(write("printed.csv", stream.getvalue())) == [("stop", "Henti")]


@pytest.mark.parametrize(
    ("table", "approved", "confirmed"),
    [
        ("en,ms\ngo,Pergi\nstop,Henti", [False, False], "en,ms\ngo,Pergi\nstop,Henti"),
        ("en,ms,Status\ngo,Pergi,OK\nstop,Henti,MT", [True, False], "en,ms,Status\ngo,Pergi,OK\nstop,Henti,Approved"),
    ],
)
def test_a_row_is_opened_as_confirmed_only_if_its_status_says_so(table, approved, confirmed):
    file, segments = File.holding(table.encode(), "a.csv"), []
    segments_of(file, ("en", "ms"), segments.append)
    assert [segment.approved for segment in segments] == approved
    targets = {segment.key: Given(segment.target, approved=True) for segment in segments}
    assert filled(file, ("en", "ms"), targets)[0].decode() == confirmed


def test_a_translation_does_not_outlive_its_source_in_a_table_without_keys(write, translator, pairs, tally):
    path = write("a.csv", "en,ms\nopen,\nkeep,Simpan\nsave,Simpan\n")
    translate_file(path, path, translator, "ms")
    path.write_text(path.read_text().replace("open", "shut").replace("keep", "delete") + "print,Cetak\n")
    assert (pairs(path), tally.skipped) == ([("save", "Simpan"), ("print", "Cetak")], {Skip.OBSOLETE: 2})
    assert translate_file(path, path, translator, "ms").changed == 2
    assert path.read_text() == "en,ms\nshut,SHUT\ndelete,DELETE\nsave,Simpan\nprint,Cetak\n"
