import json

import pytest

from bkb.formats.documents import translate_file
from bkb.formats.reading import read_examples
from sstc.errors import InputError


def test_two_catalogs_are_joined_by_key_whether_flat_or_nested(write, tally):
    source = write("en.json", '{"menu": {"open": "Open", "shut": "Shut"}, "days": ["Monday"], "size": 3}')
    target = write("ms.json", '\ufeff{"days": ["Isnin"],\n"menu.open": "Buka", "gone": "Hilang"}')
    found = [(e.source, e.target, e.context, e.place) for e in read_examples([target, source], tally=tally)]
    assert found == [("Open", "Buka", "menu.open", f"{target}:2"), ("Monday", "Isnin", "days.0", f"{target}:1")]
    assert str(tally) == "1 untranslated, 1 obsolete"


def test_only_messages_change(fill):
    catalog = """{{ "@@locale" : "{}", "size":1.50, "caf\\u00e9": ["{}", null, ""],\r
    "@k": {{"description": "a note"}}, "k": {{"message": "{}", "description": "a note"}}, "doubt": "{}"}}""".format
    source = catalog("en", r"Say \"hi\"\n", "See $t(menu.open)", "odd")
    assert fill("a.json", source, min_confidence=0.5) == catalog("ms", r"SAY \"HI\"\n", "SEE $t(menu.open)", "")


def test_a_catalog_keyed_by_its_sources_has_its_empty_values_filled(fill):
    assert fill("a.json", '{"Open it": "", "Shut": "Tutup"}') == '{"Open it": "OPEN IT", "Shut": "Tutup"}'


def test_an_earlier_translation_is_completed(write, translator):
    source = write("en.json", json.dumps({"a": "Yes", "b": "No", "c": {"d": "Go"}, "e": ["Up"]}, indent=2))
    target = write("ms.json", json.dumps({"old": "Lama", "a": "Ya", "b": "", "c": {}}, indent=2))
    assert str(translate_file(source, target, translator, "ms")) == "3 translated, 1 already translated, 1 obsolete"
    assert target.read_text() == json.dumps(
        {"old": "Lama", "a": "Ya", "b": "NO", "c": {"d": "GO"}, "e": ["UP"]}, indent=2
    )


def test_a_doubtful_message_is_not_emptied_in_its_only_copy(write, translator):
    path = write("a.json", '["odd", "even"]')
    translate_file(path, path, translator, "ms", 0.5, force=True)
    assert path.read_text() == '["odd", "EVEN"]'


@pytest.mark.parametrize(
    ("content", "message"),
    [('{\n"a": "b', ":2: this is not JSON"), ("[" * 200 + "]" * 200, "nested"), ("[" * 99_999, "nested")],
    ids=range(3),
)
def test_broken_json_is_refused(fill, content, message):
    with pytest.raises(InputError, match=message):
        fill("a.json", content)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("same_encoding", [False, True])
def test_an_earlier_output_may_be_in_utf_8_or_in_the_sources_encoding(write, translator, encoding, same_encoding):
    source = write("en.json", '{"a": "coffee", "b": "tea"}'.encode(encoding))
    output = write("ms.json", '{"a": "kafé"}'.encode(encoding if same_encoding else "utf-8"))
    translate_file(source, output, translator, "ms", encoding=encoding)
    assert json.loads(output.read_bytes().decode()) == {"a": "kafé", "b": "TEA"}


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ({"a": ["Up", "Red", "Blue"]}, {"a": ["UP", "Merah", "Biru"]}),
        ({"a": ["Blue"]}, {"a": ["Biru"]}),
        ({"a": {"one": "Day"}}, {"a": {"one": "DAY"}}),
        ({"b": ["Red"]}, {"a": ["Merah", "Biru"], "b": ["Merah"]}),
    ],
)
def test_translations_follow_their_sources_into_a_new_shape(write, translator, second, expected):
    target = write("ms.json", '{"a": ["Merah", "Biru"]}')
    for release in ({"a": ["Red", "Blue"]}, second):
        translate_file(write("en.json", json.dumps(release)), target, translator, "ms")
    assert json.loads(target.read_text()) == expected


def test_two_paths_that_spell_one_key_are_two_messages(fill):
    for _ in range(2):
        assert fill("a.json", '{"a.b": "Go", "a": {"b": "Stop"}}') == '{"a.b": "GO", "a": {"b": "STOP"}}'
    assert fill.report.kept == 2


def test_a_doubtful_message_of_arb_keeps_its_source_until_it_is_drafted(fill):
    source = '{"@@locale": "en", "a": "odd", "n": "{n, plural, =0{none} one{a file} other{{n} files}}"}'
    drafted = '{"@@locale": "ms", "a": "odd", "n": "{n, plural, =0{NONE} one{A FILE} other{{n} FILES}}"}'
    assert fill("a.arb", source, min_confidence=0.5) == drafted
    assert fill("a.arb", source) == drafted.replace("odd", "ODD")


def test_arb_for_other_languages_is_neither_translated_nor_added_to(fill, write):
    with pytest.raises(InputError, match="from de"):
        fill("a.arb", '{"@@locale": "de", "a": "geh"}', source_lang="en")
    write("out-a.arb", '{"@@locale": "de", "a": "geh"}')
    with pytest.raises(InputError, match="into de"):
        fill("a.arb", '{"@@locale": "en", "a": "go", "b": "stop"}')


def test_arb_that_was_started_as_a_copy_gets_its_language(fill, write):
    write("out-a.arb", '{"@@locale": "en", "a": "Pergi"}')
    assert fill("a.arb", '{"@@locale": "en", "a": "go"}') == '{"@@locale": "ms", "a": "Pergi"}'
