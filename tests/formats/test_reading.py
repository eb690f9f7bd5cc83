import gzip
import io
import os
import subprocess
import sys
import threading
import zipfile

import pytest

from bkb.formats.languages import same_language
from bkb.formats.reading import ReadOptions, Skip, declared_languages, read_examples
from sstc.errors import InputError

BANK = """<bkb source-lang="ms" target-lang="en">
<example><source text="kucing hitam"/><target text="black cat"/><snode source="0_1" target="1_2"/></example>
<example><source text="a"/></example></bkb>"""


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


@pytest.mark.parametrize("code", ["MS", "ms-MY", "ms_MY.UTF-8", "ms-rMY", "msa", "may", "zsm", "zlm", "zsm_Latn"])
def test_malay_is_malay_however_it_is_spelt(code):
    assert same_language(code, "ms")


@pytest.mark.parametrize(
    ("one", "other"), [("id", "ms"), ("ms-Arab", "ms"), ("zh_TW", "zh"), ("sr@latin", "sr"), ("?", "ms")]
)
def test_another_language_or_script_does_not_match(one, other):
    assert not same_language(one, other)


def test_a_folder_gives_what_it_has_and_counts_the_rest(write, pairs, tally, tmp_path):
    write("all/a.tsv.gz", gzip.compress(b"one\tsatu\n"))
    write("all/b.zip", zipped({"x/c.csv": "en,ms\ntwo,dua", "n.en": "three", "n.ms": "tiga", "__MACOSX/._c.csv": "\0"}))
    write("all/german.csv", "en,de\nfour,vier")
    write("all/.git/d.tsv", "five\tlima")
    write("all/logo.png", b"\x89")
    write("all/README.txt", "Hello")
    assert pairs(tmp_path / "all") == [("one", "satu"), ("two", "dua"), ("three", "tiga")]
    assert tally.skipped == {Skip.FILE_OF_OTHER_LANGUAGE: 1, Skip.FILE_OF_OTHER_KIND: 1, Skip.FILE_UNPAIRED: 1}


def test_a_folder_with_none_of_our_languages_says_which_it_has(write, pairs):
    with pytest.raises(InputError, match="is in en, de"):
        pairs(write("all/german.csv", "en,de\nfour,vier").parent)
    with pytest.raises(InputError, match="nothing there is from en to ms"):
        pairs(write("other/logo.png", "").parent)


@pytest.mark.parametrize(
    ("source", "target"),
    [("n.en", "n.ms"), ("english.txt", "malay.txt"), ("en-US/a.txt", "ms_MY/a.txt"), ("T.en-ms.en", "T.en-ms.ms"),
     ("a.txt", "a_ms.txt"), ("x.eng", "y.zsm"), ("a.en.txt", "other.txt")],
)  # fmt: skip
def test_two_files_are_told_apart_by_the_languages_in_their_paths(write, pairs, source, target):
    assert pairs(write(target, "satu\n\ndua\n\n"), write(source, "one\n\ntwo")) == [("one", "satu"), ("two", "dua")]


def test_two_files_whose_names_tell_nothing_are_taken_in_order(write, pairs):
    assert pairs(write("src/z.txt", "one"), write("no-name/a.txt", "satu")) == [("one", "satu")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"n.en": "one\ntwo\n", "n.ms": "satu\n"}, "has 2 lines, but .* has 1"),
        ({"n.en": "one", "n.de": "eins"}, "is in en, de"),
        ({"en.json": "{}"}, "no other translates it"),
        ({"a.po": ""}, "is empty"),
        ({"a.xls": b"\xd0\xcf"}, r"\.xls files"),
        ({"a.xlsx": b"PK"}, "not a whole xlsx"),
        ({"a.tsv.gz": gzip.compress(b"one\tsatu\n" * 99)[:-9]}, "cut off"),
        ({"a.zip": zipped({"a.tsv": "one\tsatu"})[:-30]}, "cut off"),
        ({"a.zip": zipped({"a.tsv": b"a" * 21_000_000})}, "unpacks to over 200 times"),
        ({"a.po.gz": gzip.compress(b"\n" * 21_000_000)}, "unpacks to over 200 times"),
        ({"a.tsv": "a" * 1_000_001}, "over 1,000,000 characters"),
        ({"a.xml": "<html/>"}, "root element is <html>"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(write, pairs, files, message):
    with pytest.raises(InputError, match=message):
        pairs(*(write(name, content) for name, content in files.items()))


def test_a_missing_file_and_an_unknown_encoding_are_named(write, pairs, tmp_path):
    with pytest.raises(InputError, match=r"gone\.tsv: cannot read"):
        pairs(tmp_path / "gone.tsv")
    with pytest.raises(InputError, match='"klingon" is not an encoding'):
        pairs(write("a.tsv", "a\tb"), encoding="klingon")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_read_whole(tmp_path, pairs):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=("one\tsatu\n",), daemon=True).start()
    assert pairs(pipe) == [("one", "satu")]


def test_a_bank_of_the_other_direction_is_turned_with_its_links(write, tally):
    path = write("a.xml.gz", gzip.compress(BANK.encode()))
    [example] = read_examples([path], ReadOptions(skip_invalid=True), tally)
    assert (example.source, example.origin) == ("black cat", "a.xml")
    assert list(map(str, example.annotation.snode_pairs)) == ["1_2 ↔ 0_1"]
    assert (tally.read, tally.skipped) == (1, {Skip.INVALID: 1})
    assert declared_languages(path) == ("ms", "en")


def test_the_entry_points_load_no_format_library():
    script = "import sys, bkb.formats.reading, bkb.formats.documents, bkb.formats.writing; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"lxml", "openpyxl", "polib", "babel", "markdown_it", "conllu", "langcodes"} & set(loaded)


@pytest.mark.parametrize(
    ("name", "language", "count"),
    [
        ("focus-ios.ms.xliff", "ms", 134),
        ("gnome-control-center.ms.po", "ms", 330),
        ("luanti.ms.po", "ms", 1222),
        ("mintinstall-ms.po", "ms", 131),
        ("oasis-everything-core.xlf", "fr", 2),
        ("oasis-sample1.xlf", "de", 1),
        ("omegat-test-level1.tmx", "be", 1),
        ("omegat-test-level2.tmx", "be", 3),
        ("tico19-f_en-ms_MY.csv", "ms_MY", 306),
        ("tico19-g_en_ms.csv", "ms", 328),
    ],
)
def test_real_files_are_read_in_the_languages_that_they_declare(shared, pairs, name, language, count):
    assert declared_languages(shared / "real-files" / name) == ("en", language)
    assert len(pairs(shared / "real-files" / name, target_lang=language)) == count


def test_two_files_in_the_wrong_order_are_refused_if_their_names_tell_nothing(write, pairs):
    first, second = write("one.txt", "Ini kunci anda\n"), write("two.txt", "This is your key\n")
    with pytest.raises(InputError, match=r"one\.txt: the file seems to be in ms.*source's file first"):
        pairs(first, second)
    assert pairs(second, first) == [("This is your key", "Ini kunci anda")]


def test_a_stray_table_in_a_folder_can_be_skipped(write, pairs, tally, tmp_path):
    write("prices.csv", "1,2,3,4\n")
    write("words.tsv", "Yes\tYa\n")
    with pytest.raises(InputError, match=r"prices\.csv:1: .*--skip-invalid"):
        pairs(tmp_path)
    assert pairs(tmp_path, skip_invalid=True) == [("Yes", "Ya")]
    assert str(tally) == "1 invalid"


def test_standard_input_is_a_new_file_each_time(monkeypatch):
    examples = []
    for row in (b"Open\tBuka\n", b"Open\tBukakan\n"):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(row)))
        examples += read_examples(["-"])
    assert [(example.target, example.origin) for example in examples] == [("Buka", "stdin"), ("Bukakan", "stdin")]
    assert examples[0].path != examples[1].path
