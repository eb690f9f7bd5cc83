import pytest
from translate.storage import ts2

from bkb.formats.documents import translate_file
from bkb.formats.intake import Skip
from sstc.errors import InputError

EMPTY = '<translation type="unfinished"></translation>'


def message(source, translation=EMPTY, attributes=""):
    return f"\n    <message{attributes}>\n        <source>{source}</source>\n        {translation}\n    </message>"


def done(text, state=""):
    return f'<translation type="{state}">{text}</translation>' if state else f"<translation>{text}</translation>"


def forms(*texts, state="unfinished"):
    return done("".join(f"\n            <numerusform>{text}</numerusform>" for text in texts) + "\n        ", state)


def ts(*messages, language=' language="ms_MY"', name="Main"):
    head = f'<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n<TS version="2.1"{language}>\n'
    return f"{head}<context>\n    <name>{name}</name>{''.join(messages)}\n</context>\n</TS>\n"


def test_empty_translations_become_unfinished_drafts(fill):
    others = message("Close", done("Tutup")), message("Gone", done("", "vanished"))
    before = ts(message("&amp;Open &lt;b&gt;%1&lt;/b&gt;"), *others)
    draft = done("&amp;OPEN &lt;b&gt;%1&lt;/b&gt;", "unfinished")
    assert fill("a.ts", before) == before.replace(EMPTY, draft)


@pytest.mark.parametrize(("language", "texts"), [("ms", ["%n FILES"]), ("ru", ["%n FILE", "%n FILES", "%n FILES"])])
@pytest.mark.parametrize("template", ["", ' language="en_US"'])
def test_a_template_gets_the_language_and_its_plural_forms(fill, template, language, texts):
    output = fill("a.ts", ts(message("%n file(s)", forms("", ""), ' numerus="yes"'), language=template), language)
    assert output == ts(message("%n file(s)", forms(*texts), ' numerus="yes"'), language=f' language="{language}"')


def test_the_source_languages_plurals_are_the_wording_and_are_not_lost(fill, write, translator):
    plural = message("%n child(ren)", forms("%n child", "%n children", state=""), ' numerus="yes"')
    template = ts(plural, language=' language="en"')
    assert forms("%n CHILDREN") in fill("a.ts", template)
    with pytest.raises(InputError, match="would lose"):
        translate_file(path := write("b.ts", template), path, translator, "ms")


def test_a_second_release_keeps_translations_and_comments_and_retires_the_rest(fill, write):
    reviewed = f"<translatorcomment>ok</translatorcomment>\n        {done('Buka')}"
    old = message("Open", reviewed), message("It is kept", done("Disimpan")), message("Back", done("Undur", "vanished"))
    write("out-a.ts", ts(*old))
    output = fill("a.ts", ts(*map(message, ["Open", "It is not kept", "Back"]), language="", name="Moved"))
    units = ts2.tsfile.parsestring(output.encode()).units
    assert [(unit.getcontextname(), unit.target, unit.isfuzzy(), unit.isobsolete()) for unit in units] == [
        ("Moved", "Buka", False, False),
        ("Moved", "IT IS NOT KEPT", True, False),
        ("Moved", "Undur", False, False),
        ("Main", "Disimpan", False, True),
    ]
    assert reviewed in output
    assert (fill.report.new, fill.report.changed, fill.report.kept, fill.report.obsolete) == (0, 1, 2, 1)


def test_the_guess_of_lupdate_is_drafted_again(write, translator):
    guess = f"<oldsource>Keep</oldsource>\n        {done('Simpan', 'unfinished')}"
    path = write("a.ts", ts(message("Delete", guess)))
    assert translate_file(path, path, translator, "ms").changed == 1
    assert path.read_text() == ts(message("Delete", done("DELETE", "unfinished")))


def test_finished_translations_are_examples_and_typescript_is_passed_over(write, pairs, tally):
    plural = message("%n file(s)", forms("%n fail", state=""), ' numerus="yes"')
    write("app/en.ts", "export default {};")
    path = write(
        "app/a.ts", ts(message("&amp;Open", done("&amp;Buka")), plural, message("Go", done("x", "unfinished")))
    )
    assert pairs(path.parent) == [("Open", "Buka"), ("%n files", "%n fail")]
    assert tally.skipped == {Skip.FUZZY: 1, Skip.FILE_OF_OTHER_KIND: 1}


@pytest.mark.parametrize(
    ("content", "problem"), [("let a = 1;", "Qt Linguist"), (ts(language=' language="de"'), "into de")]
)
def test_another_kind_or_language_is_refused(fill, content, problem):
    with pytest.raises(InputError, match=problem):
        fill("a.ts", content)
