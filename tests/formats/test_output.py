"""No file is lost by writing, and none is opened to more readers than its text had."""

import gzip
import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from bkb.formats.documents import translate_file
from bkb.formats.writing import write_examples
from sstc import Bank, Example, InputError

PAIRS = [Example("one", "satu"), Example("two", "dua"), Example("three", "tiga")]
TEMPLATE = 'msgid "go"\nmsgstr ""\n\nmsgid "stop"\nmsgstr ""\n'
UNITS = '<trans-unit id="1"><source>go</source></trans-unit><trans-unit id="2"><source>stop</source></trans-unit>'
XLIFF = f'<xliff version="1.2"><file source-language="en"><body>{UNITS}</body></file></xliff>'
XLIFF_2 = '<xliff version="2.0"><file id="f"><unit id="1"><segment><source>go</source></segment></unit></file></xliff>'
ANDROID = '<resources><string name="a">go</string></resources>'
MONOLINGUAL = {"a.txt": "go", "a.md": "go", "a.html": "<p>go</p>", "a.json": '{"a": "go"}', "a.xml": ANDROID}
SOURCES = MONOLINGUAL | {"a.po": TEMPLATE, "a.xlf": XLIFF, "b.xlf": XLIFF_2}


pytestmark = pytest.mark.usefixtures("usual_umask")


@pytest.fixture
def refused(tmp_path):
    """Calls a function that must refuse, and leave every file as it was."""

    def refused(message, function, *arguments, **options):
        before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
        with pytest.raises(InputError, match=message):
            function(*arguments, **options)
        assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before

    return refused


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("link", [os.rename, os.link, os.symlink])
def test_a_bank_under_any_name_is_not_written_over_even_by_force(tmp_path, write, translator, refused, link):
    Bank.create(tmp_path / "other.bkb", "en", "ms").close()
    link(tmp_path / "other.bkb", output := tmp_path / "memory.tmx")
    refused("is a bank", write_examples, PAIRS, output, "en", "ms", force=True)
    for name, content in SOURCES.items():
        refused("is a bank", translate_file, write(name, content), output, translator, "ms", force=True)
    assert translator.asked == []


@pytest.mark.parametrize("name", SOURCES)
def test_an_unrelated_file_is_replaced_only_by_force(write, translator, refused, name):
    source, output = write(name, SOURCES[name]), write(f"out-{name}", "years of work\n")
    refused("--force", translate_file, source, output, translator, "ms")
    translate_file(source, output, translator, "ms", force=True)
    assert ("GO" in output.read_text(), "work" in output.read_text()) == (True, False)


@pytest.mark.parametrize("name", SOURCES)
def test_a_translation_may_go_to_an_empty_file_and_be_repeated(write, translator, name):
    source, output = write(name, SOURCES[name]), write(f"out-{name}", "")
    translate_file(source, output, translator, "ms")
    first = output.read_text()
    translate_file(source, output, translator, "ms")
    assert ("GO" in first, output.read_text()) == (True, first)


def test_a_text_may_be_extended_but_not_cut_short(fill, refused, write, translator):
    fill("a.txt", "go\n")
    assert fill("a.txt", "go\nstop\n") == "GO\nSTOP\n"
    refused("--force", translate_file, write("a.txt", "go\n"), fill.path, translator, "ms")


@pytest.mark.parametrize("name", MONOLINGUAL)
def test_the_only_copy_of_a_source_is_not_translated_in_place(write, translator, refused, name):
    path = write(name, SOURCES[name])
    refused("would lose its source text", translate_file, path, path, translator, "ms")
    assert translator.asked == []


@pytest.mark.parametrize(
    ("name", "draft", "reviewed"),
    [
        ("a.po", "#, fuzzy\n", ""),
        ("a.po", "#, fuzzy\n", "# Ask the client.\n#, fuzzy\n"),
        ("a.po", '"STOP"\n', '"STOP"\n\n#~ msgid "old"\n#~ msgstr "lama"\n'),
        ("a.po", '"GO"', '"Pergi"'),
        ("a.po", '"Language: ms\\n"', '"Language: ms\\n"\n"Last-Translator: Siti\\n"'),
        ("a.xlf", "needs-review-translation", "final"),
        ("a.xlf", "</target>", "</target><note>Ask the client.</note>"),
        ("a.xlf", "</target>", "</target><!-- Ask the client. -->"),
        ("a.xlf", 'id="1"', 'id="1" approved="yes"'),
        ("a.xlf", ">GO<", ">Pergi<"),
        ("b.xlf", "initial", "reviewed"),
    ],
)
@pytest.mark.parametrize("force", [False, True])
def test_a_review_is_not_lost_to_a_rerun(fill, translator, name, draft, reviewed, force):
    content = fill(name, SOURCES[name]).replace(draft, reviewed)
    fill.path.write_text(content)
    translator.asked.clear()
    assert (fill(name, SOURCES[name], force=force), translator.asked) == (content, [])


@pytest.mark.parametrize(
    ("name", "place", "added"),
    [
        ("a.po", 'msgid "stop"', 'msgid "wait"\nmsgstr ""\n\n'),
        ("a.xlf", '<trans-unit id="2">', '<trans-unit id="3"><source>wait</source></trans-unit>'),
    ],
)
def test_a_longer_template_adds_drafts(fill, name, place, added):
    fill(name, SOURCES[name])
    assert "WAIT" in fill(name, SOURCES[name].replace(place, added + place))


@pytest.mark.parametrize(
    ("name", "earlier"), [("a.json", '["Pergi"]'), ("a.json", '{"a": "Pergi",}'), ("a.xml", "<layout>Pergi</layout>")]
)
def test_an_output_that_cannot_be_added_to_is_refused(write, translator, refused, name, earlier):
    refused("--force", translate_file, write(name, SOURCES[name]), write(f"out-{name}", earlier), translator, "ms")


def test_force_keeps_the_translations_that_can_be_kept(write, translator):
    output = write("ms.json", '{"a": "Pergi"}')
    translate_file(write("en.json", '{"a": "go","b": "stop"}'), output, translator, "ms", force=True)
    assert output.read_text() == '{"a": "Pergi","b": "STOP"}'


@pytest.mark.parametrize("content", ["<!-- Empty on purpose. -->", "<b/>"])
def test_an_empty_android_string_keeps_what_else_it_holds(write, translator, content):
    output = write("ms.xml", earlier := f'<resources><string name="a">{content}</string></resources>')
    translate_file(write("en.xml", ANDROID), output, translator, "ms")
    assert output.read_text() == earlier


def test_what_is_saved_during_a_translation_is_not_lost(write, translator):
    path = write("a.po", TEMPLATE)

    def while_a_reviewer_saves(text, context=""):
        path.write_text("# Reviewed\n" + TEMPLATE)
        return translator(text)

    with pytest.raises(InputError, match="changed the file meanwhile"):
        translate_file(path, path, while_a_reviewer_saves, "ms")
    assert path.read_text() == "# Reviewed\n" + TEMPLATE


@pytest.mark.parametrize("name", ["a.xml", "a.tmx", "a.tsv", "a.csv", "a.tmx.gz"])
def test_an_export_is_repeated_only_if_it_has_lost_no_example(tmp_path, refused, name):
    write_examples(PAIRS[:2], tmp_path / name, "en", "ms")
    assert write_examples(PAIRS, tmp_path / name, "en", "ms").examples == 3
    refused("--force", write_examples, PAIRS[1:], tmp_path / name, "en", "ms")
    assert write_examples(PAIRS[1:], tmp_path / name, "en", "ms", force=True).examples == 2


@pytest.mark.parametrize("content", [b"one\tsatu\n", gzip.compress(b"one\tsatu\n")[:-4]], ids=["plain", "cut off"])
def test_a_file_that_cannot_be_unpacked_is_not_taken_for_an_earlier_export(write, refused, content):
    refused("--force", write_examples, PAIRS, write("a.tsv.gz", content), "en", "ms")


def test_an_open_descriptor_is_appended_to(write, translator):
    log = write("log", "earlier\n")
    with log.open("ab") as stream:
        translate_file(write("a.md", "go\n"), f"/dev/fd/{stream.fileno()}", translator, "ms")
        write_examples(PAIRS[:1], f"/dev/fd/{stream.fileno()}", "en", "ms", format_name="tsv")
    assert log.read_text().split() == ["earlier", "GO", "one", "satu"]


def test_a_pipe_and_a_device_are_written_as_they_are(tmp_path, write, translator):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_text)
        translate_file(write("a.md", "go\n"), pipe, translator, "ms")
    assert (received.result(), pipe.is_fifo()) == ("GO\n", True)
    assert translate_file(write("a.po", TEMPLATE), os.devnull, translator, "ms").translated == 2


@pytest.mark.parametrize(
    ("source_mode", "umask", "expected"),
    [(0o600, 0o022, 0o600), (0o640, 0o022, 0o640), (0o444, 0o002, 0o664), (0o755, 0o022, 0o644), (0o644, 0o077, 0o600)],
    ids=oct,
)
def test_a_translation_is_no_more_readable_than_its_source(tmp_path, write, translator, source_mode, umask, expected):
    (source := write("a.md", "go")).chmod(source_mode)
    os.umask(umask)
    translate_file(source, tmp_path / "b.md", translator, "ms")
    assert mode_of(tmp_path / "b.md") == expected


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755, 0o444], ids=oct)
def test_a_replaced_translation_keeps_its_mode(write, translator, mode):
    (output := write("b.md", "earlier")).chmod(mode)
    translate_file(write("a.md", "go"), output, translator, "ms", force=True)
    assert mode_of(output) == mode


@pytest.mark.parametrize(
    ("bank_mode", "old_mode", "expected"),
    [(None, None, 0o600), (0o660, None, 0o660), (0o600, 0o644, 0o600), (0o644, 0o600, 0o600)],
)
def test_an_export_is_never_more_readable_than_its_bank(tmp_path, write, bank_of, bank_mode, old_mode, expected):
    examples, modes = bank_of(PAIRS[:1]) if bank_mode else PAIRS[:1], []
    if bank_mode:
        examples.path.chmod(bank_mode)
    if old_mode:
        write("a.tsv", "").chmod(old_mode)

    def look(*_):
        modes.extend(map(mode_of, tmp_path.glob(".*.part")))

    write_examples(examples, tmp_path / "a.tsv", "en", "ms", progress=look)
    assert [*modes, mode_of(tmp_path / "a.tsv")] == [expected, expected]
