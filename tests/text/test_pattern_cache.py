import pytest
import regex

from sstc.text.pattern_cache import compiled

FLAGS = regex.V1 | regex.VERBOSE


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SSTC_CACHE", str(tmp_path))
    return tmp_path / "patterns"


def test_a_kept_pattern_is_not_compiled_again(folder, monkeypatch):
    compiled(r"(?P<word> \p{L}+ )", FLAGS)
    monkeypatch.delattr(regex, "compile")
    assert compiled(r"(?P<word> \p{L}+ )", FLAGS).search("1 café")["word"] == "café"


def test_a_pattern_with_other_flags_is_another(folder):
    assert [bool(compiled("a b", flags).match("ab")) for flags in (FLAGS, regex.V1)] == [True, False]


def test_a_damaged_pattern_is_compiled_again(folder):
    compiled("a+", FLAGS)
    [file] = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-9])
    assert compiled("a+", FLAGS).match("aab")[0] == "aa"
