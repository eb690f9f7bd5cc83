import pytest

from bkb.formats.documents import translate_file
from bkb.formats.files import File
from bkb.formats.job import Given
from bkb.formats.segments import Key, filled
from tests.formats.office.files import docx, inner, notations, paragraph, part, unzipped

BODY = "word/document.xml"
NOTE, TAB = '[:<w:footnoteReference w:id="2"/>]', "[:<w:tab/>]"
RAISED, LOWERED = 'vertAlign w:val="superscript"', 'vertAlign w:val="subscript"'
CODE = 'rFonts w:ascii="Courier New"'
DELETED = '<w:del w:id="1">[:<w:delText>big </w:delText>]</w:del>'


def field(instruction, result):
    begin, separate, end = (f'[:<w:fldChar w:fldCharType="{stage}"/>]' for stage in ("begin", "separate", "end"))
    return f"{begin}[:<w:instrText>{instruction}</w:instrText>]{separate}{result}{end}"


def bookmarked(text):
    return f'<w:bookmarkStart w:id="1"/>{text}<w:bookmarkEnd w:id="1"/>'


def linked(text):
    return f'<w:hyperlink r:id="r9">{text}</w:hyperlink>'


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("see the [b:red] car.", "lihat kereta [b:merah]."),
        ("see the [b:red] [i:car].", "lihat [i:kereta] [b:merah]."),
        ("see [b:the big car] and sell", "lihat [b:kereta yang besar] dan jual"),
        ("see the [b:big] car", "lihat kereta yang [b:besar]"),
        ("[b:see the red] car", "[b:lihat] kereta [b:merah]"),
        ('s|ee the <w:proofErr w:type="spellStart"/>[b:r][b:ed] c|ar', "lihat kereta [b:merah]"),
        (f"see the red c{bookmarked('')}ar", f"lihat kereta merah{bookmarked('')}"),
        (f"see the {bookmarked('red')} car", f"lihat kereta {bookmarked('merah')}"),
        (bookmarked("the red car"), bookmarked("kereta merah")),
        (f"see the {linked('[u:red] car')}.", f"lihat {linked('kereta [u:merah]')}."),
        (f"see {linked('the')} car", f"lihat {linked('kereta')}"),
        (f"the red car{NOTE} and the house.{NOTE}", f"kereta merah{NOTE} dan rumah.{NOTE}"),
        (f"{NOTE} the red car", f"{NOTE} kereta merah"),
        (f"red{TAB}car ", f"merah{TAB}kereta "),
        (f"see the red car[{RAISED}:1]", f"lihat kereta merah[{RAISED}:1]"),
        (f"see H[{LOWERED}:2]O", f"lihat H[{LOWERED}:2]O"),
        ("[u:red] [i:car]", "[i:kereta] [u:merah]"),
        ("[b:R]ed car", "[b:k]ereta merah"),
        ('sell [rFonts w:ascii="Wingdings":car]', 'jual [rFonts w:ascii="Wingdings":car]'),
        (f"see [{CODE}:r][{CODE}:ed car ]on the page", f"lihat [{CODE}:red car] pada halaman"),
        (f"[{CODE}:red car]", f"[{CODE}:kereta merah]"),
        ('[rStyle w:val="HTMLCode":red car]', '[rStyle w:val="HTMLCode":red car]'),
        ('<w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>car', '<w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>car'),
        ('see the red [vanish:house ][vanish w:val="0":car]', 'lihat [vanish:house ][vanish w:val="0":kereta] merah'),
        ("  [b:red ]car  ", "  kereta [b:merah]  "),
    ],
)
def test_formatting_follows_its_words(translated, source, target):
    assert notations(translated(docx(paragraph(source)))[BODY]) == [target]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (f"page {field('PAGE', '1')} of {field('NUMPAGES', '9')}", None),
        (f"see {field('MERGEFIELD car', 'car')}", f"lihat {field('MERGEFIELD car', 'car')}"),
        (f"the {field('HYPERLINK car', 'red')} car", f"kereta {field('HYPERLINK car', 'merah')}"),
        (linked(f"red car{TAB}{field('PAGEREF a', '3')}"), linked(f"kereta merah{TAB}{field('PAGEREF a', '3')}")),
        (f'see the {DELETED}<w:ins w:id="2">red</w:ins> car', f'lihat kereta {DELETED}<w:ins w:id="2">merah</w:ins>'),
        ("see <m:oMath><m:r/></m:oMath>.", "lihat <m:oMath><m:r/></m:oMath>."),
    ],
)
def test_fields_equations_and_tracked_changes_survive(translated, source, target):
    target = target or source.replace("page ", "halaman ").replace(" of ", " daripada ")
    assert notations(translated(docx(paragraph(source)))[BODY]) == [target]


def test_a_field_over_several_paragraphs_stays_around_them(translated):
    opening, closing = field("TOC", "*").split("*")
    parts = translated(docx(paragraph(f"{opening}red car") + paragraph(f"house{closing}")))
    assert notations(parts[BODY]) == [f"{opening}kereta merah", f"rumah{closing}"]


def test_the_engine_sees_no_formatting(translated, translator):
    translated(docx(paragraph(f"s|ee [b:the] {linked('red')} car{NOTE} on page {field('PAGE', '1')}")))
    assert set(translator.asked) == {"see the red car on page {1}"}


def test_a_letter_by_itself_is_not_translated(translated, translator):
    translated(docx(paragraph(f"A{TAB}a car")))
    assert translator.asked == ["a car"]


def test_alternative_texts_and_tips_are_translated_unless_they_name_a_file(translated):
    body = '<docPr name="car" title="red car.png" descr="{}"/><w:hyperlink w:anchor="car" w:tooltip="{}"/>'
    assert inner(translated(docx(body.format("red car", "see")))[BODY], "*") == [body.format("kereta merah", "lihat")]


def test_every_story_is_translated_and_all_else_is_untouched(translated):
    stories = {
        kind: part("w:any", paragraph("car")) for kind in ("header", "footer", "footnotes", "endnotes", "comments")
    }
    source = docx(
        f"<w:tbl><w:tr><w:tc>{paragraph('house')}</w:tc></w:tr></w:tbl>", **stories, image="car", theme="<a />"
    )
    before, after = unzipped(source), translated(source)
    assert [notations(after[f"word/{kind}.xml"]) for kind in ("document", *stories)] == [["rumah"], *[["kereta"]] * 5]
    assert list(after) == list(before)
    assert sum(after[name] != before[name] for name in before) == 6


def test_both_copies_of_a_text_box_are_translated_as_one(translated, translator):
    box = f"<w:txbxContent>{paragraph('red car')}</w:txbxContent>"
    copies = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    parts = translated(docx(f"<w:p><w:r><w:t>house</w:t>{copies}</w:r></w:p>"))
    assert inner(parts[BODY], "//w:t") == ["rumah", "kereta merah", "kereta merah"]
    assert translator.asked == ["house", "red car"]


def test_the_language_changes_but_for_that_of_a_quotation(translated):
    body = paragraph('[lang w:val="en-GB":car]') + paragraph('[lang w:val="fr-FR":voiture]')
    parts = translated(docx(body, styles=part("w:styles")))
    assert notations(parts[BODY]) == ['[lang w:val="ms-MY":kereta]', '[lang w:val="fr-FR":voiture]']
    assert inner(parts["word/styles.xml"], "w:docDefaults/w:rPrDefault/w:rPr") == ['<w:lang w:val="ms-MY"/>']


def test_a_second_run_writes_the_same_file(translated):
    source = docx(paragraph("the [b:red] car"))
    assert translated(source) == translated(source)


BREAK = "[:<w:br/>]"


@pytest.mark.parametrize(
    ("source", "asked"),
    [
        (f"see the red{BREAK}car and {BREAK}sell.", ["see the red car and sell."]),
        (f"see the red{BREAK}Car.", ["see the red", "Car."]),
        (f"the big house{BREAK}red car", ["the big house", "red car"]),
    ],
)
def test_a_line_break_divides_a_text_unless_it_wraps_a_sentence(translated, translator, source, asked):
    (target,) = notations(translated(docx(paragraph(source)))[BODY])
    assert list(dict.fromkeys(translator.asked)) == asked
    assert target.count(BREAK) == source.count(BREAK)


def test_a_title_changes_with_the_property_that_fills_it_and_an_author_stays(translated):
    def control(name, text):
        binding = f'<w:sdtPr><w:dataBinding w:xpath="/a:b[1]/a:{name}[1]"/></w:sdtPr>'
        return f"<w:sdt>{binding}<w:sdtContent>{text}</w:sdtContent></w:sdt>"

    body = paragraph(f"see {control('title', 'red car')}") + control("creator", paragraph("house"))
    parts = translated(docx(body, customXml="<b><title>red car</title><creator>house</creator></b>"))
    assert inner(parts[BODY], "//w:t") == ["lihat ", "kereta merah", "house"]
    assert inner(parts["word/customXml.xml"], "*") == ["kereta merah", "house"]


def test_words_in_the_numbers_of_a_list_are_translated_if_it_is_used(translated):
    level = '<w:num w:numId="{}"><w:lvlText w:val="page"/></w:num>'
    numbering = part("w:numbering", level.format(1) + level.format(2))
    parts = translated(docx('<w:p><w:pPr><w:numId w:val="2"/></w:pPr></w:p>', numbering=numbering))
    assert inner(parts["word/numbering.xml"], "*") == ['<w:lvlText w:val="page"/>', '<w:lvlText w:val="halaman"/>']


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("lihatlah kereta merah itu", "lihatlah kereta [b:merah] itu"),
        ("merah, kereta itu", "[b:merah], kereta itu"),
        ("lihat kereta kirmizi", "lihat kereta [b:kirmizi]"),
        ("&lt;lihat kereta merah", "&amp;lt;lihat kereta [b:merah]"),
    ],
)
def test_formatting_follows_its_words_into_an_edited_draft(translator, typed, target):
    file = File.holding(docx(paragraph("see the [b:red] car")), "a.docx")
    targets = {Key("see the red car", "", 0): Given(typed)}
    content, _ = filled(file, ("en", "ms"), targets, lambda text: translator(text).links)
    assert notations(unzipped(content)[BODY]) == [target]


def test_a_translator_without_links_loses_no_formatting():
    file = File.holding(docx(paragraph(f"[b:open] Zorbo {linked('now')}")), "a.docx")
    content, _ = filled(file, ("en", "ms"), {Key("open Zorbo now", "", 0): Given("buka Zorbo sekarang")})
    assert notations(unzipped(content)[BODY]) == [f"[b:buka] Zorbo {linked('sekarang')}"]


def test_a_bank_links_the_words_of_new_sentences_and_of_exact_matches(starter, write, tmp_path):
    source = paragraph("Open the [b:new] folder.  Open the [i:Zorbo].") + paragraph("the old [b:Zorbo]")
    plain = [starter.translate(text).text for text in ("Open the new folder.  Open the Zorbo.", "the old Zorbo")]
    translate_file(write("a.docx", docx(source)), tmp_path / "b.docx", starter.translate, "ms")
    assert notations(unzipped((tmp_path / "b.docx").read_bytes())[BODY]) == [
        plain[0].replace("baharu", "[b:baharu]").replace("Zorbo", "[i:Zorbo]"),
        plain[1].replace("Zorbo", "[b:Zorbo]"),
    ]
