from xml.sax.saxutils import escape

import pytest

from bkb.formats.files import File
from bkb.formats.job import Given
from bkb.formats.segments import Key, filled, segments_of
from tests.formats.office.files import inner, part, relationships, unzipped, xlsx, zipped

SHEET = "xl/sheet.xml"


def strings(parts):
    return [text.removeprefix("<t>").removesuffix("</t>") for text in inner(parts["xl/texts.xml"], "*")]


def cells(parts, row):
    return inner(parts[SHEET], f"*/*[@r={row}]")[0]


def test_texts_are_translated_and_numbers_and_formulas_are_untouched(translated):
    source = xlsx([["red car", "><v>3</v>", "><f>SUM(A1:B1)</f><v>3</v>"], ["=car", "a_x000D_car"]])
    parts = translated(source, "a.xlsx")
    assert strings(parts) == ["kereta merah", "= kereta", "a kereta"]
    assert parts[SHEET] == unzipped(source)[SHEET]


def test_formatting_follows_its_words_in_a_cell(translated):
    parts = translated(xlsx([["<r><rPr><b/></rPr><t>red</t></r><r><t> car</t></r>"]]), "a.xlsx")
    assert strings(parts) == ['<r><t xml:space="preserve">kereta </t></r><r><rPr><b/></rPr><t>merah</t></r>']


TEXTS = {"car": "kereta", "red house": "rumah merah", "water": "air"}
NAMES = '<definedName name="Outer">Inner</definedName><definedName name="inner">Cars!$A$2:$A$3</definedName>'
TABLE = '<table displayName="Sales" ref="A1:A3"><tableColumn name="car"/></table>'


@pytest.mark.parametrize(
    ("formula", "kept"),
    [
        ('COUNTIF(A:A,"CAR")', ["car"]),
        ('COUNTIF(A:A,"<>red*")', ["red house"]),
        ('COUNTIF(A:A,"<>"&A1)', []),
        ('COUNTIF(A:A,"air")', ["water"]),
        ('IF(SEARCH("ate",A3),"a","r")', ["water"]),
        ("SEARCH(A1,A2)", ["car", "red house"]),
        ("LEFT('cars'!$A$2,3)&A3", ["red house"]),
        ('COUNTIF(A1:A2,"*"&D3)', ["car", "red house"]),
        ("ROUND(VLOOKUP(9,A1:D2,2),0)", ["car", "red house"]),
        ("VLOOKUP(A3,A1:D2,2,FALSE)+LEN(A1)", []),
        ("HLOOKUP(9,A1:A3,2)", ["car"]),
        ("LEFT(HLOOKUP(9,A1:A3,2,))", ["red house"]),
        ("VLOOKUP(A3,[1]Prices!A:B,2,0)", ["water"]),
        ("LEFT(OFFSET(A2,D1,0))", ["red house", "water"]),
        ("MATCH(9,Outer)", ["red house", "water"]),
        ("MATCH(9,Sales[])", ["red house", "water"]),
        ("LEFT(Sales[[#This Row],[car]])", list(TEXTS)),
        ("COUNTA(Sales[car])", ["car"]),
        ("LEFT(B2)", ["water"]),
        ("SUMIFS(D:D,B3:B9,A2,D:D,A1)", ["red house"]),
        ('IF(A1&A2="",0,A3)', []),
        ("A3))&((", []),
    ],
)
def test_a_text_that_a_formula_depends_on_stays(translated, formula, kept):
    cells = [f"><f>{escape(code)}</f>" for code in (formula, "IF(A1,A3)", "C3", 'TEXT(D1,"mmmm")')]
    rows = [["car", cells[0]], ["red house", cells[1]], ["water", *cells[2:]]]
    parts = translated(xlsx(rows, names=NAMES, table=TABLE), "a.xlsx")
    assert strings(parts) == [text if text in kept else target for text, target in TEXTS.items()]
    assert f'name="{strings(parts)[0]}"'.encode() in parts["xl/table.xml"]


def test_a_conditional_format_reads_each_cell_that_it_covers(translated):
    rule = '<conditionalFormatting sqref="B1:B2"><formula>LEFT($A1)</formula></conditionalFormatting>'
    assert strings(translated(xlsx([["car"], ["house"], ["water"]], rule), "a.xlsx")) == ["car", "house", "air"]


def test_a_shared_formula_reads_a_cell_in_each_of_its_rows(translated):
    rows = [["car", '><f t="shared" ref="B1:B2">LEFT(A1)</f>'], ["house"], ["water"]]
    assert strings(translated(xlsx(rows), "a.xlsx")) == ["car", "house", "air"]


def test_texts_that_a_formula_tells_apart_stay_apart(translated):
    parts = translated(xlsx([["car", "><f>COUNTIF(A:A,A1)</f>"], ["the car"]]), "a.xlsx")
    assert strings(parts) == ["kereta", "the car"]


def test_texts_that_a_formula_takes_for_one_stay_so(translated):
    parts = translated(xlsx([["red car", "><f>A1=A2</f>"], ["red Car"]]), "a.xlsx")
    assert strings(parts) == ["red car", "red Car"]


def test_the_headings_of_a_table_stay_apart_and_the_choices_of_a_list_stay_and_are_told_of(translated):
    choices = '<dataValidation prompt="see"><formula1>"big, red"</formula1></dataValidation>'
    table = '<table ref="B1:D1"><tableColumn name="car"/><tableColumn name="the car"/><tableColumn name="a"/></table>'
    parts = translated(xlsx([["red", "car", "the car", "house"]], choices, table=table), "a.xlsx")
    assert strings(parts) == ["red", "kereta", "the car", "house"]
    assert b'prompt="lihat"' in parts[SHEET]
    assert 'Cars!A1: "red" was left as it is, because a formula' in translated.report.warnings[0]


def test_the_items_of_a_pivot_table_change_with_their_cells_and_stay_apart(translated):
    cache = '<cacheField name="house"><s v="{}"/><s v="the car"/></cacheField>'
    related = relationships(("worksheet", "sheet.xml"), ("sharedStrings", "texts.xml"), ("pivotCacheDefinition", "a"))
    parts = unzipped(xlsx([["house"], ["car"], ["the car"]]))
    parts |= {"xl/_rels/workbook.xml.rels": related, "xl/a": part("pivotCacheDefinition", cache.format("car"))}
    parts = translated(zipped(parts), "a.xlsx")
    assert strings(parts) == ["house", "kereta", "the car"]
    assert inner(parts["xl/a"], ".") == [cache.format("kereta")]


def test_copies_of_a_cell_change_with_it_and_notes_and_margins_are_translated(translated):
    rows = [[' t="inlineStr"><is><t>car</t></is>', ' t="str"><f>A1</f><v>car</v>']]
    margin = "<oddFooter>&amp;Lred car&amp;Rpage &amp;P of &amp;N</oddFooter>"
    chart = part("c:chartSpace", "<c:f>Cars!A1</c:f><c:strCache><c:v>car</c:v></c:strCache>")
    parts = translated(xlsx(rows, margin, chart=chart, comments=part("comments", "<text><t>see</t></text>")), "a.xlsx")
    assert cells(parts, 1).count("kereta") == 2
    assert inner(parts[SHEET], "*[2]") == ["&amp;Lkereta merah&amp;Rhalaman &amp;P daripada &amp;N"]
    assert inner(parts["xl/chart.xml"], "//c:v") == ["kereta"]
    assert inner(parts["xl/comments.xml"], "*") == ["<t>lihat</t>"]


BILINGUAL = xlsx([["English", "Malay", "Note"], ["=car", "", "red"], ["house", "wisma"], ["water", ' s="4">']])


def test_only_the_empty_cells_of_a_target_column_are_filled(translated):
    parts = translated(BILINGUAL, "a.xlsx")
    assert parts["xl/texts.xml"] == unzipped(BILINGUAL)["xl/texts.xml"]
    assert '</c><c r="B2" t="inlineStr"><is><t>= kereta</t></is></c><c r="C2"' in cells(parts, 2)
    assert cells(parts, 4).endswith('<c r="B4" s="4" t="inlineStr"><is><t>air</t></is></c>')
    assert str(translated.report) == "2 translated, 1 already translated"


def test_a_person_sees_and_changes_the_translations_that_a_sheet_has():
    file, found = File.holding(BILINGUAL, "a.xlsx"), []
    segments_of(file, ("en", "ms"), found.append)
    assert [(each.source, each.target) for each in found] == [("=car", None), ("house", "wisma"), ("water", None)]
    assert not found[1].approved  # It may be an earlier draft.
    parts = unzipped(filled(file, ("en", "ms"), {Key("house", "", 0): Given("rumah")})[0])
    assert ["<is>" in cells(parts, row) for row in (2, 3, 4)] == [False, True, False]
    confirmed = filled(file, ("en", "ms"), {Key("house", "", 0): Given("wisma", approved=True)})[0]
    assert unzipped(confirmed) == unzipped(BILINGUAL)


def test_a_column_of_numbers_is_no_target_column(translated):
    parts = translated(xlsx([["Source", "Target"], ["water", "><v>90</v>"], ["car"]]), "a.xlsx")
    assert strings(parts)[2:] == ["air", "kereta"]
