import pytest

from bkb.formats.documents import translate_file
from sstc.errors import InputError


def test_a_failure_leaves_the_output_as_it_was(write, tmp_path):
    def interrupted(text, context=""):
        raise KeyboardInterrupt

    path = write("a.txt", "one")
    with pytest.raises(KeyboardInterrupt):
        translate_file(path, path, interrupted, "ms", force=True)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.txt", "one")]


def test_an_output_keeps_its_permissions_and_its_links(write, translator, tmp_path):
    path, link = write("a.txt", "one"), tmp_path / "link.txt"
    path.chmod(0o640)
    link.symlink_to(path)
    translate_file(link, link, translator, "ms", force=True)
    assert (path.read_text(), path.stat().st_mode & 0o777, link.is_symlink()) == ("ONE", 0o640, True)


@pytest.mark.parametrize(("name", "content"), [("a.zip", "PK"), ("a.xml", "<html/>"), ("a.bin", "a\0b")])
def test_other_kinds_of_file_are_refused(fill, name, content):
    with pytest.raises(InputError, match=r"cannot be translated|not plain text"):
        fill(name, content)


@pytest.mark.parametrize("name", ["a.ass", "a.SBV"])
def test_other_subtitles_are_refused_with_a_way_to_go_on(fill, name):
    with pytest.raises(InputError, match=r"Convert them to SRT .* standard input"):
        fill(name, "one,two\n")
    assert not fill.path.exists()


@pytest.mark.parametrize("name", ["a.tex", "a.py", "a.rst", "a.pl", "a.toml"])
def test_an_unknown_suffix_is_not_taken_for_plain_text(fill, name):
    with pytest.raises(InputError, match="cannot be translated"):
        fill(name, "key = value\n")


@pytest.mark.parametrize("name", ["README", "a.txt", "news.en", "news.eng"])
def test_plain_text_is_known_by_its_name(fill, name):
    assert fill(name, "go\n") == "GO\n"


@pytest.mark.parametrize(
    "content",
    ["WEBVTT\n\nNOTE go", "1\r\n00:00:01,000 --> 00:00:02,000\r\ngo", '# A note\n\nmsgid "go"'],
)
def test_another_format_is_refused_under_the_name_of_plain_text(fill, content):
    with pytest.raises(InputError, match="not plain text"):
        fill("a.txt", content)
