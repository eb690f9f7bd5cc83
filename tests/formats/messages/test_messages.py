import json

import pytest

from bkb.formats.messages import accelerators


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("_Open", "B_uka", ("Open", "Buka")),
        ("Save &As...", "Simpan Sebagai...", ("Save As...", "Simpan Sebagai...")),
        ("Show hi_dden files", "Papar fail te_rsembunyi", ("Show hidden files", "Papar fail tersembunyi")),
        ("~Cut && paste", "~Potong && tampal", ("Cut && paste", "Potong && tampal")),
        ("Heading _2", "_Tajuk _2", ("Heading 2", "Tajuk 2")),
        ("Save as draft", "Simpan sebagai _draf", ("Save as draft", "Simpan sebagai draf")),
        ("_OK", "_OK", ("OK", "OK")),
        ("_Open…", "開く(_O)…", ("Open…", "開く…")),
        ("Open", "_Buka", ("Open", "Buka")),
    ],
)
def test_accelerators_are_taken_out_of_examples(source, target, expected):
    assert accelerators.stripped(source, target) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Set max_size",
        "AT&T",
        "Q&A",
        "R & D",
        "a &amp; b",
        "Use _this_ one",
        "See ~/notes",
        "Hi {first_name}",
        "My_file.txt",
    ],
)
def test_other_marks_are_text(text):
    assert accelerators.stripped(text, text) == (text, text)


@pytest.mark.parametrize(
    "text", ["Delete :file_name", "Read [this](user_guide)", "Hi %(first_name)s", "See a.org/_New"]
)
def test_a_mark_inside_syntax_is_no_accelerator(text):
    assert accelerators.find(text) is None


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        ("Save _As", "Simpan Atas", "Simpan _Atas"),
        ("E&xit", "%s Keluar", "%s &Keluar"),
        ("_Open…", "開く…", "開く(_O)…"),
    ],
)
def test_a_draft_gets_the_same_letter_or_else_its_first(source, translation, expected):
    assert accelerators.marked(translation, accelerators.find(source)) == expected


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Got {n, plural, one {# file} other {# files}} now", "GOT {n, plural, one {# FILE} other {# FILES}} NOW"),
        (
            "{g, select, male {He has {n, plural, offset:1 =0 {none} other {# of {max}}}} other {It's #1}}",
            "{g, select, male {HE HAS {n, plural, offset:1 =0 {NONE} other {# OF {max}}}} other {IT'S #1}}",
        ),
        ("{n, plural, other {use '{name}' or '#'}}", "{n, plural, other {USE '{name}' OR '#'}}"),
        ("See {0,choice,0#none|1<{0} files}.", "SEE {0,choice,0#NONE|1<{0} FILES}."),
        ("Due {day, date, short}", "DUE {day, date, short}"),
    ],
)
def test_an_icu_message_keeps_its_syntax(fill, message, expected):
    assert json.loads(fill("a.json", json.dumps({"k": message}))) == {"k": expected}


@pytest.mark.parametrize("message", ["{n, plural, one {# file} other {# files}", "{n, plural, one # file}"])
def test_an_icu_message_that_cannot_be_kept_is_left_with_a_warning(fill, message):
    assert json.loads(fill("a.json", json.dumps({"k": message}))) == {"k": message}
    assert "ICU" in fill.report.warnings[0]


def test_an_icu_message_is_learnt_in_the_parts_in_which_it_is_translated(write, pairs, fill, translator):
    source = '{"k": "Got {n, plural, one {# file} other {# files}}"}'
    target = '{"k": "Dapat {n, plural, other {# fail}}"}'
    translator.known = dict(pairs(write("en.json", source), write("ms.json", target)))
    assert translator.known == {"{1} files": "{1} fail", "Got {1}": "Dapat {1}"}
    assert fill("a.json", source) == '{"k": "Dapat {n, plural, one {# FILE} other {# fail}}"}'
