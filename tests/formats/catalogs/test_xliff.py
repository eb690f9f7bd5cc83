import re

import pytest
from translate.storage import xliff, xliff2

from bkb.formats.documents import translate_file
from bkb.formats.reading import Skip
from sstc.errors import InputError


def first_version(units, languages='source-language="en-US" target-language="ms"'):
    return f"""<?xml version='1.0' encoding='UTF-8'?>
<xliff version='1.2'
       xmlns="urn:oasis:names:tc:xliff:document:1.2"><!-- <target/> -->
<file original="a" datatype="plaintext" {languages}><body>{units}</body></file></xliff>
"""


def second_version(units, languages='srcLang="en" trgLang="ms"'):
    root = f'<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" {languages}>'
    return f'{root}<file id="f">{units}</file></xliff>'


def test_finished_targets_become_examples(write, pairs, tally):
    units = """
    <trans-unit id="1"><source>&amp;Yes</source><target state="translated">&amp;Ya</target>
      <alt-trans><source>Yeah</source><target>Yelah</target></alt-trans></trans-unit>
    <trans-unit id="2" approved="no"><source>No</source><target>Tak</target></trans-unit>
    <trans-unit id="3"><source>Go</source><target state="needs-review-translation">Gol</target></trans-unit>
    <trans-unit id="4"><source>Stay</source><target/></trans-unit>
    <group translate="no"><trans-unit id="5"><source>Acme</source><target>Acme</target></trans-unit></group>"""
    path = write("a.xlf", first_version(units))
    assert pairs(path) == [("Yes", "Ya")]
    assert tally.skipped == {Skip.UNAPPROVED: 1, Skip.FUZZY: 1, Skip.UNTRANSLATED: 1, Skip.UNTRANSLATABLE: 1}
    assert pairs(path, source_lang="ms", target_lang="en") == [("Ya", "Yes")]


def test_a_unit_that_a_tool_has_split_gives_its_sentences(write, pairs):
    marked = '<mrk mtype="seg" mid="1">{}</mrk> <mrk mtype="seg" mid="2">{}</mrk>'.format
    unit = f"<source>Go. Stay.</source><seg-source>{marked('Go.', 'Stay.')}</seg-source>"
    unit += f"<target>{marked('Pergi.', '')}</target>"
    assert pairs(write("a.sdlxliff", first_version(f'<trans-unit id="1">{unit}</trans-unit>'))) == [("Go.", "Pergi.")]


def test_the_second_version_has_segments_and_its_codes_apart(write, pairs):
    unit = """<unit id="1"><originalData><data id="d">%s</data></originalData><segment>
      <source>Hi <pc id="1">dear</pc>
        <ph id="2" dataRef="d"/></source><target>Hai <ph id="2" dataRef="d"/> <pc id="1">sayang</pc></target></segment>
      <segment state="initial"><source>Go</source><target>Gol</target></segment></unit>"""
    assert pairs(write("a.xlf", second_version(unit))) == [("Hi <1>dear</1> %s", "Hai %s <1>sayang</1>")]


def test_filling_adds_a_target_and_respells_nothing(fill, translator):
    translator.recall("a < b", "c", 50)
    start = """
    <trans-unit id='1'><source>It&apos;s</source><target><![CDATA[Ia]]></target><note></note></trans-unit>
    <trans-unit id="2">
      <source>Tap <g id='1'>A &amp; b</g> in <x id="2" equiv-text="a > b"/></source>"""
    added = """
      <target state="needs-review-translation">\
TAP <g id='1'>A &amp; B</g> IN <x id="2" equiv-text="a > b"/></target>"""
    output = fill("a.xlf", first_version(f"{start}</trans-unit>", 'source-language="en"'))
    assert output == first_version(f"{start}{added}</trans-unit>", 'source-language="en" target-language="ms"')
    assert translator.asked == [("Tap <1>A & b</1> in {2}", "")]
    assert [unit.target for unit in xliff.xlifffile.parsestring(output.encode()).units] == ["Ia", "TAP A & B IN"]


def test_a_draft_in_the_second_version_is_learnt_only_once_it_is_reviewed(fill, pairs, write, translator):
    translator.recall("Go on", "Terus", 60)
    unit = '<unit id="1"><segment><source>Go <ph id="1"/></source><target /></segment></unit>'
    output = fill("a.xlf", second_version(unit, 'srcLang="en"'))
    assert output == second_version(
        '<unit id="1"><segment state="initial" subState="sstc:needs-review">'
        '<source>Go <ph id="1"/></source><target>GO <ph id="1"/></target></segment></unit>'
    )
    assert len(xliff2.Xliff2File.parsestring(output.encode()).units) == 1
    assert pairs(fill.path) == []
    assert pairs(write("b.xlf", output.replace("initial", "reviewed"))) == [("Go {1}", "GO {1}")]


@pytest.mark.parametrize("translation", ["<1>a", "</1>a<1>", "<1>a</1><1></1>", "a <1></1>"])
def test_a_translation_that_spoils_the_codes_is_not_written(fill, translator, translation):
    translator.known = {"<1>a</1>": translation}
    document = first_version('<trans-unit id="1"><source><g id="1">a</g></source></trans-unit>')
    assert fill("a.xlf", document) == document
    assert len(fill.report.warnings) == 1


@pytest.mark.parametrize("declared", ["UTF-16", "ISO-8859-1"])
def test_a_file_keeps_its_encoding(write, translator, declared):
    translator.known = {"café": "kafé ☕"}
    document = first_version('<trans-unit id="1"><source>café</source></trans-unit>').replace("UTF-8", declared)
    path = write("a.xlf", document.encode(declared))
    translate_file(path, path, translator, "ms")
    assert xliff.xlifffile.parsestring(path.read_bytes()).units[0].target == "kafé ☕"


def test_a_file_for_other_languages_is_neither_read_nor_filled(fill, write, pairs):
    document = second_version('<unit id="1"><segment><source>Go</source></segment></unit>', 'srcLang="en" trgLang="fr"')
    with pytest.raises(InputError, match="is in en, fr"):
        pairs(write("a.xlf", document))
    with pytest.raises(InputError, match="into fr"):
        fill("a.xlf", document)


@pytest.mark.parametrize(
    ("attribute", "draft", "confirmed"),
    [
        ('xmlns:mq="MQXliff" mq:status', "MachineTranslated", "ManuallyConfirmed"),
        ('xmlns:m="http://www.memsource.com/mxlf/2.0" m:confirmed', "0", "1"),
    ],
)
def test_what_a_tool_has_not_confirmed_is_not_learnt(write, pairs, attribute, draft, confirmed):
    units = f"""<trans-unit id="1" {attribute}="{draft}"><source>No</source><target>Nombor</target></trans-unit>
    <trans-unit id="2" {attribute}="{confirmed}"><source>Yes</source><target>Ya</target></trans-unit>"""
    assert pairs(write("a.xlf", first_version(units))) == [("Yes", "Ya")]


def test_trados_confirms_each_sentence_by_itself(write, pairs, tally):
    def marked(*texts):
        return " ".join(f'<mrk mtype="seg" mid="{number}">{text}</mrk>' for number, text in enumerate(texts))

    units = f"""<trans-unit id="1"><source>No. Yes. Go.</source>
    <seg-source>{marked("No.", "Yes.", "Go.")}</seg-source><target>{marked("Nombor.", "Ya.", "Gol.")}</target>
    <seg-defs xmlns="http://sdl.com/FileTypes/SdlXliff/1.0">
    <seg id="0" conf="Draft"/><seg id="1" conf="Translated"/><seg id="2"/></seg-defs></trans-unit>"""
    assert pairs(write("a.sdlxliff", first_version(units))) == [("Yes.", "Ya.")]
    assert str(tally) == "2 not approved"


def test_a_copy_of_the_source_is_filled_only_if_its_state_says_untranslated(fill):
    units = "".join(
        f'<trans-unit id="{source}"><source>{source}</source><target state="{state}">{target}</target></trans-unit>'
        for source, state, target in [("go", "new", "go"), ("ok", "translated", "ok"), ("no", "new", "tak")]
    )
    filled = xliff.xlifffile.parsestring(fill("a.xlf", first_version(units)).encode())
    assert [unit.target for unit in filled.units] == ["GO", "ok", "tak"]
    unit = '<unit id="1"><segment state="initial"><source>go</source><target>go</target></segment></unit>'
    assert "<target>GO</target>" in fill("b.xlf", second_version(unit))


def split_unit(source, target, definitions):
    """In the form of Trados. `[1]…[]` is the sentence with the mid 1."""
    source, target = (
        re.sub(r"\[(\w+)\]", r'<mrk mtype="seg" mid="\1">', side).replace("[]", "</mrk>") for side in (source, target)
    )
    definitions = f'<seg-defs xmlns="http://sdl.com/FileTypes/SdlXliff/1.0">{definitions}</seg-defs>'
    unit = f"<source>{re.sub('</?mrk.*?>', '', source)}</source><seg-source>{source}</seg-source>{target}{definitions}"
    return first_version(f'<trans-unit id="u">{unit}</trans-unit>')


def test_each_open_sentence_of_a_trados_unit_is_filled_and_marked(fill, write, pairs):
    source = '<g id="1">[1]Go <x id="2"/>[] [2]Stay[]</g> [3]Wait[] [4]Run[]'
    target = '<target{}><g id="1">[1]{}<x id="2"/>[] [2][]</g> [3]Tunggu[] [4]{}[]</target>'.format
    definitions = '<seg id="1"{0}/><seg id="2" locked="true"/><seg id="3" conf="Translated"/><seg id="4"{0}/>'.format
    output = fill("a.sdlxliff", split_unit(source, target("", "", "Run"), definitions("")))
    filled = target(' state="needs-review-translation"', "GO ", "RUN")
    assert output == split_unit(source, filled, definitions(' conf="Draft" origin="mt"'))
    assert pairs(fill.path) == [("Wait", "Tunggu")]
    assert len(pairs(write("b.sdlxliff", output.replace("Draft", "Translated")))) == 3


def test_a_split_unit_without_a_target_gets_one_of_its_own_shape(fill):
    source, definitions = "[1]Go[] [2]Stay[]", '<seg id="1"{}/><seg id="2" locked="true"/>'.format
    filled = '<target state="needs-review-translation">[1]GO[] [2][]</target>'
    expected = split_unit(source, filled, definitions(' conf="Draft" origin="mt"'))
    assert fill("a.sdlxliff", split_unit(source, "", definitions(""))) == expected


@pytest.mark.parametrize(
    ("attributes", "filled"),
    [
        ('mq:status="NotStarted" mq:locked="locked"', None),
        ('mq:status="NotStarted" mq:locked="no"', 'mq:status="MachineTranslated" mq:locked="no"'),
        ('m:confirmed="0" m:locked="true"', None),
        ('m:confirmed="0" m:locked="false"', 'm:confirmed="0" m:locked="false" m:trans-origin="mt"'),
    ],
)
def test_a_segment_of_memoq_or_phrase_is_filled_unless_it_is_locked(fill, attributes, filled):
    def document(on_unit, target):
        tools = 'xmlns:mq="MQXliff" xmlns:m="http://www.memsource.com/mxlf/2.0"'
        return first_version(f'<trans-unit id="1" {tools} {on_unit}><source>Go</source>{target}</trans-unit>')

    empty, target = document(attributes, "<target/>"), '<target state="needs-review-translation">GO</target>'
    assert fill("a.xlf", empty) == (document(filled, target) if filled else empty)


@pytest.mark.parametrize(
    "deletion",
    ['mtype="x-sdl-deleted"', 'mtype="x-sdl-feedback-deleted"', 'mtype="x-mq-tc" xmlns:q="MQXliff" q:tctype="del"'],
)
def test_a_tracked_deletion_is_no_part_of_a_translation(write, pairs, deletion):
    target = f'<target>[1]<mrk {deletion}>Gol</mrk><mrk mtype="x-sdl-added">Pergi</mrk>[]</target>'
    assert pairs(write("a.xlf", split_unit("[1]Go[]", target, '<seg id="1" conf="Translated"/>'))) == [("Go", "Pergi")]


def test_each_part_of_a_sentence_that_trados_has_split_has_its_own_status(write, pairs):
    sides = "[1_x0020_a]Go[] [1_x0020_b]on[] [2]Up[]", "<target>[1_x0020_a]Gol[] [1_x0020_b]terus[] [2]Atas[]</target>"
    document = split_unit(*sides, '<seg id="1 a" conf="Draft"/><seg id="1 b" conf="Translated"/>')
    assert pairs(write("a.xlf", document)) == [("on", "terus")]


def test_angulars_lone_codes_are_a_pair(fill, translator):
    fill(
        "a.xlf",
        first_version(
            '<trans-unit id="1"><source><x id="START_LINK"/>File<x id="CLOSE_LINK"/> name</source></trans-unit>'
        ),
    )
    assert translator.asked == [("<1>File</1> name", "")]


@pytest.mark.parametrize(
    "segments",
    [
        ['{} <sm id="m" translate="no"/>Red &amp; <ph id="1"/>Blue<em startRef="m"/> {}'],
        ['{} <sm id="m" translate="no"/>Red', "Green", 'Blue<em startRef="m"/> {}'],
        ['<sm id="m" type="term"/>{}<em startRef="m"/> <mrk id="n" type="term">{}</mrk>'],
    ],
)
def test_markers_stay_and_so_does_the_text_that_they_protect(fill, segments):
    unit = "".join(f"<segment><source>{source}</source></segment>" for source in segments).format("open", "now")
    targets = re.findall("<target>(.*?)</target>", fill("a.xlf", second_version(f'<unit id="1">{unit}</unit>')))
    assert "|".join(targets) == "|".join(segments).format("OPEN", "NOW")


def test_a_file_from_english_into_english_is_a_template(fill):
    unit = '<trans-unit id="1"><source>Go</source><target{}</target></trans-unit>'.format
    output = fill("a.xlf", first_version(unit(">Go"), 'source-language="en-US" target-language="en"'))
    assert output == first_version(unit(' state="needs-review-translation">GO'))


def test_a_new_source_file_takes_over_the_units_that_are_the_same(fill, write):
    def unit(key, source, target="", state="final", notes=""):
        target = target and f'<target state="{state}">{target}</target>'
        return f'<trans-unit id="{key}"><source>{source}</source>{target}{notes}</trans-unit>'

    ours, theirs, drafted = "<note>Sure?</note>", "<note>A verb.</note>", "needs-review-translation"
    write(
        "out-a.xlf",
        first_version(unit(1, "Go", "Pergi", notes=ours) + unit(2, "Kept", "Disimpan") + unit(3, "Up", "Naik")),
    )
    output = fill(
        "a.xlf", first_version(unit(1, "Go", notes=theirs) + unit(2, "Deleted") + unit(3, "New") + unit(4, "Up"))
    )
    carried = unit(1, "Go", "Pergi", notes=ours + theirs), unit(4, "Up", "Naik")
    assert output == first_version(
        (unit(2, "Deleted", "DELETED", drafted) + unit(3, "New", "NEW", drafted)).join(carried)
    )
    assert (fill.report.new, fill.report.changed, fill.report.kept) == (1, 1, 2)
    assert "Disimpan" in fill.path.with_name(".out-a.xlf.drafts").read_text()


def test_a_segment_keeps_its_approval_when_another_of_its_unit_changes(fill, write):
    approved = '<segment state="final"><source>Go.</source><target>Pergi.</target></segment>'
    unit = '<unit id="1">{}<segment><source>{}</source></segment></unit>'.format
    write("out-a.xlf", second_version(unit(approved, "Kept.")))
    assert approved in fill("a.xlf", second_version(unit("<segment><source>Go.</source></segment>", "Deleted.")))


def test_what_is_put_aside_outlasts_later_drafts_but_not_its_document(fill, write):
    unit = '<trans-unit id="{}"><source>{}</source>{}</trans-unit>'.format
    output = write("out-a.xlf", first_version(unit("a", "Kept", "<target>Disimpan</target>")))
    record = output.with_name(".out-a.xlf.drafts")
    for source in ("Deleted", "Moved"):
        fill("a.xlf", first_version(unit("a", source, "")))
        assert "Disimpan" in record.read_text()
    fill("a.xlf", first_version(unit("b", "Wait", "")), force=True)
    assert "Disimpan" not in record.read_text()


def test_an_unrelated_translation_is_not_displaced(fill, write):
    write("out-a.xlf", first_version('<trans-unit id="a"><source>Go</source><target>Pergi</target></trans-unit>'))
    with pytest.raises(InputError, match="none of the input's messages"):
        fill("a.xlf", first_version('<trans-unit id="b"><source>Wait</source></trans-unit>'))


@pytest.mark.parametrize("name", ["focus-ios.ms.xliff", "oasis-everything-core.xlf", "oasis-sample1.xlf"])
def test_real_files_gain_only_targets_once_emptied_and_filled(shared, fill, name):
    def emptied(text):
        return re.sub(r'(?s)\s*<target\b.*?</target>| (state|subState)="[^"]*"', "", text)

    source = re.sub('trgLang=".."', 'trgLang="ms"', emptied((shared / "real-files" / name).read_text(encoding="utf-8")))
    assert emptied(fill(name, source)) == source
    assert (fill.report.translated > 0, fill.report.unsafe) == (True, 0)
