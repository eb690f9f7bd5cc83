import shutil
import subprocess

import polib
import pytest

from bkb.formats.documents import translate_file
from bkb.formats.reading import Skip, read_examples
from sstc.errors import InputError


def header(language="ms", plurals="nplurals=1; plural=0;", charset="UTF-8"):
    return (
        f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n"Content-Type: text/plain; charset={charset}\\n"\n'
        f'"Plural-Forms: {plurals}\\n"\n\n'
    )


CATALOG = (
    header()
    + r"""#no space after the mark
msgctxt "verb"
msgid "_Open"
msgstr "_Buka"

msgid ""
"Two \"lines\"\n"
"here\n"
msgstr "Dua \"baris\"\ndi sini\n"

msgid "One file"
msgid_plural "%d files"
msgstr[0] "%d fail"

#, c-format, fuzzy
msgid "Shut"
msgstr "Tembak"

msgid "Later"
msgstr ""

msgid "translator-credits"
msgstr "Aina"

#~| msgid "Older"
#~ msgid "Old"
#~ msgstr "Lama"
"""
)
PAIRS = [("Open", "Buka"), ('Two "lines"\nhere', 'Dua "baris"\ndi sini'), ("%d files", "%d fail")]
FILES = 'msgid "%d file"\nmsgid_plural "%d files"\nmsgstr[0] ""\nmsgstr[1] ""\n'


def test_only_finished_entries_become_examples(write, pairs, tally):
    path = write("app.po", CATALOG)
    assert pairs(path) == PAIRS
    assert tally.skipped == {Skip.FUZZY: 1, Skip.UNTRANSLATED: 1, Skip.UNTRANSLATABLE: 1, Skip.OBSOLETE: 1}
    first = next(read_examples([path]))
    assert (first.context, first.origin, first.place) == ("verb", "app.po", f"{path}:8")


def test_a_compiled_catalog_gives_the_same_examples_unless_it_is_cut_off(write, pairs):
    compiled = polib.pofile(CATALOG.replace("#no", "# no")).to_binary()
    assert set(pairs(write("app.mo", compiled))) == set(PAIRS)
    for size in (10, 60, len(compiled) - 3):
        with pytest.raises(InputError, match="not a whole MO file"):
            pairs(write("app.mo", compiled[:size]))


def test_escapes_are_resolved_and_a_terminals_bell_stops_nothing(write, pairs, tally):
    entries = 'msgid "\\aLate"\nmsgstr "\\aLewat"\n\nmsgid "a\\tb"\nmsgstr "kaf\\303\\251"'
    assert pairs(write("a.po", header() + entries)) == [("a\tb", "kafé")]
    assert str(tally) == "1 with control characters"


def test_a_catalog_serves_either_direction_and_no_other_language(write, pairs):
    path = write("app.po", CATALOG)
    assert pairs(path, source_lang="ms", target_lang="en")[0] == ("Buka", "Open")
    with pytest.raises(InputError, match="is in en, ms"):
        pairs(path, target_lang="id")


def test_plural_forms_are_chosen_by_the_headers_rule(write, pairs):
    entry = 'msgid "%d day"\nmsgid_plural "%d days"\nmsgstr[0] "nulle"\nmsgstr[1] "%d diena"\nmsgstr[2] "%d dienas"\n'
    path = write("a.po", header("lv", "nplurals=3; plural=n==0 ? 0 : n==1 ? 1 : 2;") + entry)
    assert pairs(path, target_lang="lv") == [("%d day", "%d diena"), ("%d days", "%d dienas")]


def test_the_declared_charset_is_used_and_filling_makes_it_utf8(write, pairs, fill):
    content = (header(charset="ISO-8859-1") + 'msgid "Cafe"\nmsgstr "Kafé"\n').encode("latin-1")
    assert pairs(write("a.po", content)) == [("Cafe", "Kafé")]
    assert fill("a.po", content) == header() + 'msgid "Cafe"\nmsgstr "Kafé"\n'


@pytest.mark.parametrize(
    "rest", ['msgid "Yes"\nmsgstr "Y', 'msgid "Yes"\n', 'msgid "Yes"\nmsgst', 'msgid "a"\nmsgid "b"']
)
def test_a_cut_off_catalog_is_refused(write, pairs, rest):
    with pytest.raises(InputError, match=r"a\.po:[78]: "):
        pairs(write("a.po", header() + rest))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_filling_changes_nothing_but_the_empty_entries(fill, translator, newline):
    translator.recall("Later\non", "Nanti", 71.4)
    filled = '#, fuzzy\nmsgid "Later"\nmsgstr "LATER"'
    expected = CATALOG.replace('msgid "Later"\nmsgstr ""', filled)
    assert fill("a.po", CATALOG.replace("\n", newline)) == expected.replace("\n", newline)
    assert str(fill.report) == "1 translated, 5 already translated"


def test_a_draft_has_the_edges_accelerator_flags_and_context_of_its_source(fill, translator):
    entry = '#: a.c:1\n#, c-format\nmsgctxt "menu"\nmsgid "\\nSave _As %s \\n"\nmsgstr ""\n'
    expected = entry.replace("#,", "#, fuzzy,").replace('msgstr ""', 'msgstr ""\n"\\n"\n"SAVE _AS %s \\n"')
    assert fill("a.po", header() + entry) == header() + expected
    assert translator.asked == [("Save As %s", "menu")]


@pytest.mark.parametrize(
    ("language", "forms"),
    [("ms", ["%d FILES"]), ("de", ["%d FILE", "%d FILES"]), ("pl", ["%d FILE", "%d FILES", "%d FILES"])],
)
def test_a_template_gets_the_targets_language_and_plural_forms(fill, language, forms):
    template = header("", "nplurals=INTEGER; plural=EXPRESSION;", "CHARSET")
    for start in (template, ""):
        catalog = polib.pofile(fill("a.pot", start + FILES, language))
        assert list(catalog[0].msgstr_plural.values()) == forms
        assert catalog.metadata["Language"] == language
        assert catalog.metadata["Plural-Forms"].startswith(f"nplurals={len(forms)};")
        assert catalog.metadata["Content-Type"].endswith("UTF-8")


def test_an_accelerator_that_comes_from_the_bank_is_dropped(fill, translator):
    translator.known = {"Time Zone": "Z_on Waktu", "Print": "&Cetak"}
    catalog = polib.pofile(fill("a.po", header() + 'msgid "Time _Zone"\nmsgstr ""\nmsgid "Print"\nmsgstr ""\n'))
    assert [entry.msgstr for entry in catalog] == ["_Zon Waktu", "Cetak"]


def test_a_doubtful_or_unsound_draft_is_left_out(fill, translator):
    translator.known = {"%s of %d": "%d daripada %s"}
    catalog = header() + 'msgid "An odd one"\nmsgstr ""\n\nmsgid "%s of %d"\nmsgstr ""\n'
    assert fill("a.po", catalog, min_confidence=0.5) == catalog
    assert str(fill.report) == "0 translated, 1 left as doubtful, 1 left alone"
    assert "a.po:10: not translated, because the translation would not keep the placeholders" in fill.report.warnings[0]


def test_a_catalog_for_another_language_is_not_filled(fill):
    with pytest.raises(InputError, match="into de, but the bank translates into ms"):
        fill("a.po", header("de") + FILES)
    assert list(fill.path.parent.iterdir()) == [fill.path.with_name("a.po")]


def test_a_draft_is_learnt_only_once_it_is_reviewed(write, pairs, translator):
    path = write("a.po", header() + 'msgid "E&xit"\nmsgstr ""\n')
    translate_file(path, path, translator, "ms")
    assert pairs(path) == []
    assert pairs(write("a.po", path.read_text().replace("#, fuzzy\n", ""))) == [("Exit", "EXIT")]


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
@pytest.mark.parametrize("name", ["gnome-control-center.ms.po", "luanti.ms.po", "mintinstall-ms.po"])
def test_real_catalogs_compile_once_emptied_and_filled(shared, fill, name):
    catalog = polib.pofile(shared / "real-files" / name)
    for entry in catalog:
        entry.msgstr, entry.msgstr_plural = "", dict.fromkeys(entry.msgstr_plural, "")
    fill(name, str(catalog))
    assert fill.report.translated > 100
    subprocess.run(["msgfmt", "-c", "--use-fuzzy", "-o", fill.path.with_suffix(".mo"), fill.path], check=True)


@pytest.mark.parametrize("name", ["{}/app.po", "app.{}.po", "app-{}.po"])
def test_in_a_folder_the_path_tells_the_language_that_a_header_does_not(write, pairs, tally, tmp_path, name):
    for code, word in (("ms", "Ya"), ("de", "Ja"), ("pt_BR", "Sim")):
        write(name.format(code), f'msgid "Yes"\nmsgstr "{word}"\n')
    assert pairs(tmp_path) == [("Yes", "Ya")]
    assert str(tally) == "2 files in other languages"


def test_a_catalog_cut_in_an_entrys_comments_is_refused(write, pairs):
    whole = 'msgid "Yes"\nmsgstr "Ya"\n\n'
    with pytest.raises(InputError, match=r":4: the file ends after this entry's comments"):
        pairs(write("a.po", whole + "#: src/main.c:1"))
    assert pairs(write("a.po", whole + "# Local Variables:\n# End:\n")) == [("Yes", "Ya")]


def test_a_control_character_is_written_as_an_escape(fill):
    assert r'msgstr "\033 GO\a"' in fill("a.po", 'msgid "\\033 go\\a"\nmsgstr ""\n')


def test_a_draft_keeps_the_tab_before_a_shortcut(fill, translator):
    translator.known = {"Save\tF2": "Simpan F2", "Save": "Simpan"}
    assert r'msgstr "Simpan\tF2"' in fill("a.po", 'msgid "Save\\tF2"\nmsgstr ""\n')


@pytest.mark.parametrize(("declared", "language"), [("C", "en"), ("CS", "cs")])
def test_the_c_locale_is_english_but_a_code_that_starts_so_is_not(write, pairs, declared, language):
    catalog = header().rstrip() + f'\n"X-Source-Language: {declared}\\n"\n\nmsgid "Pes"\nmsgstr "Anjing"\n'
    assert pairs(write("a.po", catalog), source_lang=language) == [("Pes", "Anjing")]


@pytest.mark.parametrize(
    "strings", [r'"Language: ms\nContent-Type: text/plain; charset=ISO-8859-1\n"', '"char"\n"set=latin1"']
)
def test_the_charset_counts_anywhere_in_the_header(write, pairs, strings):
    content = f'msgid ""\nmsgstr {strings}\n\nmsgid "Café"\nmsgstr "Kaf\\351"\n'.encode("latin-1")
    assert pairs(write("a.po", content)) == [("Café", "Kafé")]


@pytest.mark.parametrize("field", ["Language: en", "Language-Team: English <en@example.org>"])
@pytest.mark.parametrize("forms", [("", ""), ("%d file", "%d files")])
def test_an_empty_catalog_in_the_source_language_is_a_template(fill, field, forms):
    start = f'msgid ""\nmsgstr "{field}\\nPlural-Forms: nplurals=2; plural=n != 1;\\n"\n\n'
    catalog = polib.pofile(fill("a.po", start + FILES.replace('""', '"{}"').format(*forms)))
    assert (catalog.metadata["Language"], catalog[0].msgstr_plural) == ("ms", {0: "%d FILES"})
    assert "English" not in str(catalog)


def test_a_catalog_that_rewords_english_is_no_template(fill):
    with pytest.raises(InputError, match="into en"):
        fill("a.po", header("en_GB") + 'msgid "Color"\nmsgstr "Colour"\n')


def test_a_guess_of_msgmerge_is_drafted_again_but_a_persons_doubt_is_kept(fill):
    doubt = '#, fuzzy\nmsgid "Shut"\nmsgstr "Tutup?"\n\n'
    guess = '#, fuzzy, c-format\n#| msgid ""\n#| "%s kept"\nmsgid "%s deleted"\nmsgstr "%s disimpan"\n'
    redrafted = '#, fuzzy, c-format\nmsgid "%s deleted"\nmsgstr "%s DELETED"\n'
    put_aside = '\n#, fuzzy\n#~ msgid "%s kept"\n#~ msgstr "%s disimpan"\n'
    assert fill("a.po", header() + doubt + guess) == header() + doubt + redrafted + put_aside
    assert (fill.report.changed, fill.report.kept, fill.report.to_review) == (1, 1, 2)


def test_a_new_template_gives_the_places_and_the_catalog_the_translations(fill, write):
    write(
        "out-a.pot",
        header() + '# Ask.\n#: a.c:1\n#, no-wrap\nmsgid "Go"\nmsgstr "Pergi"\n\n#~ msgid "Up"\n#~ msgstr "Naik"\n',
    )
    template = header("") + '#: b.c:2\nmsgid "Up"\nmsgstr ""\n\n#. A verb.\n#: b.c:3\nmsgid "Go"\nmsgstr ""\n'
    merged = (
        '#: b.c:2\nmsgid "Up"\nmsgstr "Naik"\n\n# Ask.\n#. A verb.\n#: b.c:3\n#, no-wrap\nmsgid "Go"\nmsgstr "Pergi"\n'
    )
    assert fill("a.pot", template) == header() + merged


def test_a_message_that_gets_a_plural_is_drafted_again(fill, write):
    write("out-a.pot", header() + 'msgid "%d file"\nmsgstr "%d fail"\n')
    [entry] = polib.pofile(fill("a.pot", FILES))
    assert (entry.msgstr_plural, entry.fuzzy, entry.tcomment) == (
        {0: "%d FILES"},
        True,
        'Previous translation: "%d fail"',
    )


def test_a_catalog_of_another_language_is_not_updated(fill, write):
    write("out-a.pot", header("de") + FILES)
    with pytest.raises(InputError, match=r"out-a\.pot: .* into de.* left as it is"):
        fill("a.pot", FILES)


def test_an_obsolete_entry_need_not_be_whole(write, pairs):
    catalog = '#~ msgid "a"\n\n#~ msgid "b"\n#~ msgstr "c\n\n#~ msgstr "d"\nmsgid "Yes"\nmsgstr "Ya"\n\n#~ msgid "e"\n'
    assert pairs(write("a.po", catalog)) == [("Yes", "Ya")]


def test_a_guess_that_names_no_previous_message_is_known_by_the_last_run(write, translator):
    path = write("ms.po", header() + 'msgid "The file is kept"\nmsgstr ""\n\nmsgid "The file is here"\nmsgstr ""\n')
    translate_file(path, path, translator, "ms")
    entries = {"The file is deleted": "Fail disimpan", "The file is here": "Di sini?", "Quit": "Keluar?"}
    path.write_text(
        header() + "".join('#, fuzzy\nmsgid "{}"\nmsgstr "{}"\n\n'.format(*pair) for pair in entries.items())
    )
    translate_file(path, path, translator, "ms")
    assert [entry.msgstr for entry in polib.pofile(path)] == ["THE FILE IS DELETED", "Di sini?", "Keluar?"]
    assert polib.pofile(path)[0].tcomment == 'Previous translation: "Fail disimpan"'


def test_an_empty_file_is_no_catalog(fill):
    with pytest.raises(InputError, match="is empty"):
        fill("a.pot", "")


def test_an_empty_template_makes_nothing_obsolete(fill, write):
    write("out-a.pot", CATALOG)
    with pytest.raises(InputError, match="no message here"):
        fill("a.pot", header(""), force=True)


def test_an_updated_catalog_keeps_its_line_ends(fill, write):
    write("out-a.pot", catalog := (header() + 'msgid "Go"\nmsgstr "Pergi"\n').replace("\n", "\r\n"))
    assert fill("a.pot", header("") + 'msgid "Go"\nmsgstr ""\n') == catalog


def test_an_approved_translation_in_the_input_replaces_only_a_draft(fill, write):
    catalog = (header() + '{}msgid "Go"\nmsgstr "{}"\n\nmsgid "Up"\nmsgstr "{}"\n').format
    write("out-a.po", catalog("#, fuzzy\n", "Gol", "Naik"))
    assert fill("a.po", catalog("", "Pergi", "Atas")) == catalog("", "Pergi", "Naik")
    assert "a.po:10: the output has another approved translation" in fill.report.warnings[0]


@pytest.mark.parametrize(("known", "expected"), [({}, "OPEN ~a IN ~10,2f"), ({"Open {1} in {2}": "{2} {1}"}, "")])
def test_the_directives_of_lisp_stay_and_keep_their_order(fill, translator, known, expected):
    translator.known = known
    output = fill("a.po", '#, lisp-format\nmsgid "Open ~a in ~10,2f"\nmsgstr ""\n')
    assert (f'msgstr "{expected}"\n' in output.partition("~10,2f")[2], fill.report.unsafe) == (True, not expected)
