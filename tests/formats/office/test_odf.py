import zipfile

import pytest

from tests.formats.office.files import inner, odt


def span(text):
    return f'<text:span text:style-name="T1">{text}</text:span>'


def note(text):
    return f"<text:note><text:note-citation>a</text:note-citation><text:p>{text}</text:p></text:note>"


CODE = '<text:span text:style-name="Source_20_Text">red car</text:span>'
PICTURE = "<frame><svg:desc>{}</svg:desc></frame>"
PAGE = "<text:page-number>1</text:page-number>"
CHANGE = '<text:change-start text:change-id="c"/>{}<text:change-end text:change-id="c"/>'


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (f"see the {span('r')}{span('ed')}\n  car.", f"lihat kereta {span('merah')}."),
        (f"see <text:a>the {span('red')} car</text:a>", f"lihat <text:a>kereta {span('merah')}</text:a>"),
        (f"the red car{note('house')} on page {PAGE}", f"kereta merah{note('rumah')} pada halaman {PAGE}"),
        ('<text:s text:c="3"/>car<text:tab/>house', '<text:s text:c="3"/>kereta<text:tab/>rumah'),
        (f"see {CODE} on {PICTURE.format('car')}", f"lihat {CODE} pada {PICTURE.format('kereta')}"),
        (f"the {CHANGE.format('red')} car", f"kereta {CHANGE.format('merah')}"),
    ],
)
def test_formatting_notes_and_fields_follow_their_words(translated, source, target):
    assert inner(translated(odt(f"<text:h>{source}</text:h>"), "a.odt")["content.xml"], "//text:h") == [target]


def test_headers_and_the_language_change_and_deleted_text_does_not(translated):
    deleted = "<text:tracked-changes><text:p>car</text:p></text:tracked-changes>"
    styles = (
        '<style:text-properties fo:language="en" fo:country="GB"/><style:header><text:p>car</text:p></style:header>'
    )
    parts = translated(odt(deleted, styles), "a.odt")
    assert inner(parts["content.xml"], "//text:p") == ["car"]
    assert inner(parts["styles.xml"], ".") == [
        styles.replace('"en"', '"ms"').replace("GB", "MY").replace("car", "kereta")
    ]
    assert zipfile.ZipFile(translated.path).namelist()[0] == "mimetype"


def test_what_titles_cells_and_numbers_are_made_from_is_translated(translated):
    body = (
        '<text:index-title-template>{0}</text:index-title-template><table-cell office:string-value="{0}"/>'
        '<text:outline-level-style style:num-prefix="{0} " style:num-suffix=")"/>'
    )
    assert inner(translated(odt(body.format("page")), "a.odt")["content.xml"], "office:text") == [
        body.format("halaman")
    ]


@pytest.mark.parametrize("setting", ['style:text-position="super 58%"', 'text:display="none"'])
def test_a_raised_or_hidden_number_is_no_part_of_its_word(translated, setting):
    style = f'<style:style style:name="T1" style:family="text"><a {setting}/></style:style>'
    source = odt(f"<text:p>red car{span(1)}</text:p>", automatic_styles=style)
    assert inner(translated(source, "a.odt")["content.xml"], "//text:p") == [f"kereta merah{span(1)}"]
