import pytest

from bkb.formats.files import File
from bkb.formats.job import Given
from bkb.formats.segments import filled, segments_of

LANGUAGES = "en", "ms"
CATALOG = r"""msgid ""
msgstr ""
"Language: ms\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=1; plural=0;\n"

#. A menu item.
#: src/menu.c:4
msgid "_Open"
msgstr   "_Buka"

#, fuzzy
#| msgid "Close it"
msgid "Close"
msgstr "Tutup ia"

#, c-format
msgid "%d percent done\n"
msgstr ""
"""
XLIFF = """<xliff version="1.2" xmlns:m="MQXliff"><file source-language="en" target-language="ms"><body>
<trans-unit id="1"><source>Press <g id="7">Save</g></source>
<target state="needs-review-translation">Tekan <g id="7">Simpan</g></target><note>A hint.</note></trans-unit>
<trans-unit id="2" m:locked="locked"><source>Acme</source><target>Acme</target></trans-unit>
</body></file></xliff>"""


def segments(name, text):
    found = []
    segments_of(File.holding(text.encode(), name), LANGUAGES, found.append)
    return found


def written(name, text, *targets):
    given = {segment.key: target for segment, target in zip(segments(name, text), targets, strict=True) if target}
    content, warnings = filled(File.holding(text.encode(), name), LANGUAGES, given)
    assert not warnings
    return content.decode()


def test_every_entry_of_a_catalog_is_a_segment_with_its_translation_state_and_notes():
    assert [(s.source, s.target, s.approved, s.unit.known.notes) for s in segments("a.po", CATALOG)] == [
        ("_Open", "_Buka", True, ["A menu item.", "src/menu.c:4"]),
        ("Close", "Tutup ia", False, ["Earlier source: Close it"]),
        ("%d percent done", None, False, []),
    ]


def test_a_catalog_that_is_given_what_it_has_stays_byte_for_byte():
    assert written("a.po", CATALOG, Given("_Buka", True), Given("Tutup ia"), None) == CATALOG


def test_a_translation_is_written_as_given_and_marked_unless_it_is_approved():
    text = written("a.po", CATALOG, Given("Bu_ka"), Given("Tutup ia", True), Given("%d%% siap", True))
    assert '#, fuzzy\nmsgid "_Open"\nmsgstr "Bu_ka"\n\nmsgid "Close"\nmsgstr "Tutup ia"' in text
    assert '#, c-format\nmsgid "%d percent done\\n"\nmsgstr "%d%% siap\\n"' in text


def test_a_translation_that_is_taken_away_gives_way_to_the_source():
    assert '#, fuzzy\nmsgid "_Open"\nmsgstr "_Open"' in written("a.po", CATALOG, None, None, None)
    assert written("a.txt", "\ufeff Stop.  Go.\r\n", None, Given("Pergi.")) == "\ufeff Stop.  Pergi.\r\n"


def test_xliff_shows_its_codes_notes_and_locks():
    hint, locked = segments("a.xlf", XLIFF)
    assert (hint.target, hint.approved, hint.unit.known.notes) == ("Tekan <1>Simpan</1>", False, ["A hint."])
    assert locked.unit.known.locked
    text = written("a.xlf", XLIFF, Given("<1>Simpan</1> & keluar", True), Given("Lain", True))
    assert '<target state="translated"><g id="7">Simpan</g> &amp; keluar</target>' in text
    assert "Lain" not in text


@pytest.mark.parametrize(
    ("name", "text", "target", "cause"),
    [
        ("a.po", CATALOG, "%d% siap", "% where it needs %%"),
        ("a.po", CATALOG, "siap %d %", "% where it needs %%"),
        ("a.json", '{"a": "%d%% done"}', "%d% siap", "% where it needs %%"),
        ("a.json", '{"a": "100%% done"}', "Siap 100%", "% where it needs %%"),
        ("a.po", CATALOG, "siap", "only the source has %d"),
        ("a.po", CATALOG, "%d\x07", "U+0007"),
        ("a.po", CATALOG, " \u200b", "no translation"),
        ("a.xml", '<resources><string name="a">%d percent</string></resources>', "%d%", "% where it needs %%"),
        ("a.html", "<p>Stop. Press <b>Save</b> now.</p>", "Tekan <b>Simpan.", "only the source has </b>"),
        ("a.html", "<p>Press <img src=a> now.</p>", "Tekan sekarang.", "only the source has"),
    ],
)
def test_a_translation_that_would_break_its_file_has_a_fault(name, text, target, cause):
    assert cause in segments(name, text)[-1].fault(target)


def test_a_message_teaches_its_texts_without_accelerator_and_choices():
    assert segments("a.po", CATALOG)[0].pairs("Bu_ka") == [("Open", "Buka")]
    (counted,) = segments("a.json", '{"a": "{n, plural, one {One file} other {Some files}}"}')
    target = "{n, plural, other {Beberapa fail}}"
    assert (counted.fault(target), counted.pairs(target)) == (None, [("Some files", "Beberapa fail")])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.properties", "# A verb\nk=Open\n"),
        ("a.strings", '/* A verb */\n"k" = "Open";'),
        ("a.yml", "# A verb\nk: Open\n"),
        ("a.ftl", "# A verb\nk = Open\n"),
        ("a.arb", '{"k": "Open", "@k": {"description": "A verb"}}'),
    ],
)
def test_a_catalog_with_a_file_a_language_gives_its_notes(name, text):
    assert [(s.source, s.context, list(s.unit.known.notes)) for s in segments(name, text)] == [
        ("Open", "k", ["A verb"])
    ]
    assert written(name, text, Given("Buka")) == text.replace("Open", "Buka")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "en,ms,comment,status\nOpen,Bukak,A verb,Final\n"),
        (
            "a.ts",
            '<TS language="ms"><message><source>Open</source><extracomment>A verb</extracomment>'
            "<translation>Bukak</translation></message></TS>",
        ),
        (
            "a.xcstrings",
            '{"sourceLanguage":"en","strings":{"Open":{"comment":"A verb",'
            '"localizations":{"ms":{"stringUnit":{"state":"translated","value":"Bukak"}}}}}}',
        ),
    ],
)
def test_the_translations_in_a_bilingual_file_can_be_revised(name, text):
    assert [(s.target, s.approved, s.unit.known.notes) for s in segments(name, text)] == [("Bukak", True, ["A verb"])]
    assert written(name, text, Given("Bukak", approved=True)) == text
    assert written(name, text, Given("Buka", approved=True)) == text.replace("Bukak", "Buka")
