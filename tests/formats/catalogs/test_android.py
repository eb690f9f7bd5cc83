import pytest

from bkb.formats.documents import translate_file
from bkb.formats.reading import Skip

XLIFF = ' xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2"'


def resources(*lines, namespace=XLIFF):
    return "\n    ".join([f"<resources{namespace}>", *lines]) + "\n</resources>\n"


def string(name, text):
    return f'<string name="{name}">{text}</string>'


def plurals(**items):
    inner = "".join(f'<item quantity="{quantity}">{text}</item>' for quantity, text in items.items())
    return f'<plurals name="p">{inner}</plurals>'


def test_two_files_are_joined_by_name_and_read_as_the_app_shows_them(write, pairs, tally, tmp_path):
    source = resources(
        string("a", r"""Don\'t   <b>go</b>\n"a  b" \u00e9 <xliff:g id="n">%1$s</xliff:g>"""),
        string("ref", "@string/a"),
        string("later", "Later"),
        plurals(one="One day", other="%d days"),
        '<string-array name="s"><item>Red</item><item>Blue</item></string-array>',
    )
    target = resources(
        '<string-array name="s"><item>Merah</item><item>Biru</item></string-array>',
        plurals(other="%d hari"),
        string("gone", "Hilang"),
        string("a", "\n Jangan <b>pergi</b> %1$s\n"),
    )
    write("res/values/strings.xml", source)
    write("res/values-ms-rMY/strings.xml", target)
    write("res/values-de/strings.xml", target)
    assert pairs(tmp_path / "res") == [
        ("Don't <b>go</b>\na  b é %1$s", "Jangan <b>pergi</b> %1$s"),
        ("%d days", "%d hari"),
        ("Red", "Merah"),
        ("Blue", "Biru"),
    ]
    assert tally.skipped == {Skip.UNTRANSLATABLE: 1, Skip.UNTRANSLATED: 1, Skip.OBSOLETE: 1, Skip.FILE_UNPAIRED: 1}


def test_each_draft_is_escaped_and_marked(fill, translator):
    translator.known = {"at": "@ 'a' & \"b\""}
    fixed = '<string name="app" translatable="false">Acme</string>'
    sources = [string("a", "at"), string("b", "<![CDATA[Be <i>bold</i>]]>"), string("c", '"Hi "<xliff:g>Bob</xliff:g>')]
    drafts = [
        string("a", r"\@ \'a\' &amp; \"b\""),
        string("b", "<![CDATA[BE <i>BOLD</i>]]>"),
        string("c", "HI <xliff:g>Bob</xliff:g>"),
        plurals(other="%d DAYS"),
    ]
    output = fill(
        "a.xml",
        resources(fixed, *sources, string("d", "odd"), plurals(one="A day", other="%d days")),
        min_confidence=0.5,
    )
    assert output == resources(*(line for draft in drafts for line in ("<!-- Needs review. -->", draft)))


def test_plurals_get_the_targets_quantities(fill):
    expected = plurals(one="%d DAY", few="%d DAYS", many="%d DAYS", other="%d DAYS")
    assert expected in fill("a.xml", resources(plurals(one="%d day", other="%d days")), "pl")


def test_an_earlier_translation_is_completed_and_only_its_reviewed_strings_are_learnt(write, translator, pairs):
    translator.recall("--all", "--semua", 40)
    source = write("values/strings.xml", resources(string("a", "Yes"), string("b", "No"), string("c", "Go")))
    kept = [string("old", "Lama"), string("a", "Ya")]
    target = write("values-ms/strings.xml", resources(*kept, '<string name="b"/>', namespace=""))
    assert str(translate_file(source, target, translator, "ms")) == "2 translated, 1 already translated, 1 obsolete"
    note = "<!-- Needs review. -->"
    assert target.read_text() == resources(*kept, note, string("b", "NO"), note, string("c", "GO"))
    assert pairs(source, target) == [("Yes", "Ya")]


def test_a_translation_holds_only_what_is_translatable(fill):
    others = [
        '<color name="c">#fff</color>',
        '<dimen name="d">8dp</dimen>',
        string("ref", "@string/a"),
        string("e", ""),
    ]
    output = fill("a.xml", resources("<!-- The accent. -->", *others, '<item type="string" name="a">Go</item>'))
    assert output == resources("<!-- Needs review. -->", '<item type="string" name="a">GO</item>')


@pytest.mark.parametrize(
    "text",
    [
        '<![CDATA[{} <a href="https://example.org/a" title="b c">{}</a>]]>',
        r"<![CDATA[{} <a href=\"https://example.org/a\">{}</a>]]>",
        '{} &lt;a href="https://example.org/a"&gt;{}&lt;/a&gt;',
    ],
)
def test_a_link_keeps_its_quotes_as_they_are_spelt(fill, text):
    assert text.format("READ", "THIS") in fill("a.xml", resources(string("a", text.format("Read", "this"))))


def test_an_unfinished_translation_has_only_its_copies_of_the_source_translated(write, translator):
    write("values/s.xml", resources(string("a", "File"), string("b", "Go")))
    path = write("values-ms/s.xml", resources(string("a", "Fail"), string("b", "Go")))
    translate_file(path, path, translator, "ms", force=True)
    assert path.read_text() == resources(string("a", "Fail"), "<!-- Needs review. -->", string("b", "GO"))


def test_a_file_that_was_translated_in_place_is_not_translated_again(write, translator):
    path = write("s.xml", resources(string("a", "Go")))
    translate_file(path, path, translator, "ms", force=True)
    path.write_text(resources(string("a", "Pergi"), string("b", "Stop")))
    translate_file(path, path, translator, "ms", force=True)
    assert path.read_text() == resources(string("a", "Pergi"), "<!-- Needs review. -->", string("b", "STOP"))


def test_an_array_keeps_the_translations_of_the_items_that_moved(write, translator):
    def array(*items):
        return f'<string-array name="s">{"".join(f"<item>{item}</item>" for item in items)}</string-array>'

    source, target = (
        write("en.xml", resources(array("Red", "Blue"))),
        write("ms.xml", resources(array("Merah", "Biru"))),
    )
    translate_file(source, target, translator, "ms")
    translate_file(write("en.xml", resources(array("Pink", "Red", "@string/x", "Blue"))), target, translator, "ms")
    assert target.read_text() == resources("<!-- Needs review. -->", array("PINK", "Merah", "@string/x", "Biru"))


def test_a_draft_that_android_would_read_as_another_text_is_left_out(fill, monkeypatch):
    monkeypatch.setattr("bkb.formats.catalogs.android_filling._ESCAPES", {})
    output = fill("a.xml", resources(string("a", r"Say \"go\""), string("b", "Go")))
    assert output == resources("<!-- Needs review. -->", string("b", "GO"))
    assert (fill.report.translated, fill.report.unsafe) == (1, 1)


def test_a_reference_among_plurals_stays_one(fill):
    output = fill("a.xml", resources(plurals(one="@string/day", other="Days")), "de")
    assert plurals(one="@string/day", other="DAYS") in output
