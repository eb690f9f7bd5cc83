import json
import plistlib

import pytest

from bkb.formats.catalogs import record
from bkb.formats.documents import translate_file
from bkb.formats.intake import Skip
from sstc.errors import InputError

STRINGS = (
    '/* The "x" = "y"; title */\n"title" = "Say \\"go\\"\\nnow"; // aside\n\nBare="stop";\n"Open it";\n"none" = "";\n'
)
SHOUTED = STRINGS.replace('Say \\"go\\"\\nnow', 'SAY \\"GO\\"\\nNOW').replace("stop", "STOP")


@pytest.mark.parametrize(("encoding", "mark"), [("utf-8", ""), ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff")])
def test_strings_keep_their_comments_and_their_encoding(write, translator, tmp_path, encoding, mark):
    translate_file(write("a.strings", (mark + STRINGS).encode(encoding)), tmp_path / "b.strings", translator, "ms")
    assert (tmp_path / "b.strings").read_bytes().decode(encoding) == mark + SHOUTED.replace('it";', 'it" = "OPEN IT";')


def test_a_lone_percent_sign_is_not_written_into_a_format_string(fill, translator):
    translator.known |= {"%d percent": "%d %", "50 percent": "50 %"}
    assert fill("a.strings", 'a = "%d percent"; b = "50 percent";') == 'a = "%d percent"; b = "50 %";'


def test_a_missing_semicolon_is_refused_with_its_line(fill):
    with pytest.raises(InputError, match=r"a.strings:2: .*semicolon"):
        fill("a.strings", '"a" = "b";\n"c" = "d"\n"e" = "f";')


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("ms", {"zero": "NO FILES", "other": "%d FILES"}),
        ("ru", {"zero": "NO FILES", "one": "%d FILE", "few": "%d FILES", "many": "%d FILES", "other": "%d FILES"}),
    ],
)
def test_a_stringsdict_gets_the_plural_forms_of_its_language(fill, language, forms):
    def message(text, forms):
        rule = {"NSStringFormatSpecTypeKey": "NSStringPluralRuleType", "NSStringFormatValueTypeKey": "lu"}
        return {"found": {"NSStringLocalizedFormatKey": text, "n": rule | forms}}

    source = message("Found %#@n@", {"zero": "no files", "one": "%d file", "other": "%d files"})
    output = fill("a.stringsdict", plistlib.dumps(source), language)
    assert plistlib.loads(output.encode()) == message("FOUND %#@n@", forms)


def unit(value, state="translated"):
    return {"stringUnit": {"state": state, "value": value}}


def draft(value):
    return unit(value, "needs_review")


def plural(**forms):
    return {"variations": {"plural": forms}}


def catalog(strings):
    """As Xcode writes one."""
    data = {"sourceLanguage": "en", "strings": strings, "version": "1.0"}
    return json.dumps(data, indent=2, separators=(",", " : "), ensure_ascii=False)


def localized(**localizations):
    return {"localizations": localizations}


def test_a_string_catalog_gains_a_language_as_xcode_would_write_it(fill):
    files = plural(one=unit("%lld file"), other=unit("%lld files"))
    others = {"Brand": {"shouldTranslate": False}, "Old": {"extractionState": "stale"}, "": {}}
    others["Done"] = localized(ms=unit("Siap"))
    before = {"Open": {}, "Save": {"comment": "A verb"}, "n": localized(de=unit("é"), en=files, nl=unit("x"))}
    after = {
        "Open": localized(ms=draft("OPEN")),
        "Save": {"comment": "A verb"} | localized(ms=draft("SAVE")),
        "n": localized(de=unit("é"), en=files, ms=plural(other=draft("%lld FILES")), nl=unit("x")),
    }
    assert fill("a.xcstrings", catalog(before | others)) == catalog(after | others)


def test_substitutions_and_devices_are_translated_too(fill):
    def message(make, case, **one):
        count = {"argNum": 1, "formatSpecifier": "lld"} | plural(**one, other=make(case("%arg files")))
        return {"substitutions": {"n": count}, "variations": {"device": {"mac": make(case("Click ") + "%#@n@")}}}

    output = fill("a.xcstrings", catalog({"k": localized(en=message(unit, str, one=unit("%arg file")))}))
    shouted = message(draft, lambda text: text.upper().replace("%ARG", "%arg"))
    assert json.loads(output)["strings"]["k"]["localizations"]["ms"] == shouted


def test_a_string_catalog_is_updated_in_place(write, translator, pairs, tally):
    path = write("a.xcstrings", catalog({"fate": localized(en=unit("Kept"), ms=unit("Disimpan")), "Open": {}}))
    translate_file(path, path, translator, "ms")
    assert (pairs(path), tally.skipped) == ([("Kept", "Disimpan")], {Skip.FUZZY: 1})
    path.write_text(path.read_text().replace("Kept", "Deleted"))
    report = translate_file(path, path, translator, "ms")
    assert json.loads(path.read_text())["strings"]["fate"]["localizations"]["ms"] == draft("DELETED")
    assert (report.changed, report.kept, record.read(path).replaced) == (1, 1, {"fate": "Disimpan"})


def test_an_output_with_a_language_that_the_input_lacks_is_not_replaced(fill, write):
    write("out-a.xcstrings", catalog({"Open": localized(de=unit("Öffnen"))}))
    with pytest.raises(InputError, match="translations into de"):
        fill("a.xcstrings", catalog({"Open": {}}))
