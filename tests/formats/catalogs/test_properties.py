import pytest

from bkb.formats.documents import translate_file
from sstc.errors import InputError


def test_only_values_change(fill):
    before = (
        "\ufeff# A note\r\n! more\r\n\r\n  a\\ b\\:c : go on\r\nlong=one \\\r\n    two\r\nkey value\r\nempty\r\non=true"
    )
    after = before.replace("go on", "GO ON").replace("one \\\r\n    two", "ONE TWO").replace("value", "VALUE")
    assert fill("a.properties", before) == after


@pytest.mark.parametrize(
    ("value", "shown", "translation", "written"),
    [
        ("Don''t drop {0}", "Don't drop {0}", "Jum'at {0}", "Jum''at {0}"),
        ("Friday {0}", "Friday {0}", "Jum'at {0}", "Jum''at {0}"),
        ("Don't", "Don't", "Jum'at", "Jum'at"),
        (r"one\ntwo \u00e9", "one\ntwo é", "satu\ndua é", r"satu\ndua \u00e9"),
        (r"\ go", "go", "pergi", r"\ pergi"),
        ("&Open", "Open", "Buka", "&Buka"),
    ],
)
def test_escapes_are_resolved_and_written_again(fill, translator, value, shown, translation, written):
    translator.known[shown] = translation
    assert fill("a.properties", f"a={value}\n") == f"a={written}\n"


@pytest.mark.parametrize(("encoding", "expected"), [("utf-8", "a=é ā".encode()), ("latin-1", b"a=\xe9 \\u0101")])
def test_a_file_keeps_either_of_the_encodings_that_java_reads(write, translator, tmp_path, encoding, expected):
    translator.known["café"] = "é ā"
    translate_file(write("a.properties", "a=café".encode(encoding)), tmp_path / "b.properties", translator, "ms")
    assert (tmp_path / "b.properties").read_bytes() == expected


def test_a_faulty_escape_is_refused_with_its_line(fill):
    with pytest.raises(InputError, match=r"a.properties:2: \\users"):
        fill("a.properties", "a=b\npath=C:\\users\n")


def test_the_name_of_a_class_is_a_setting(fill):
    assert fill("a.properties", "a=org.app.Main\nb=go\n") == "a=org.app.Main\nb=GO\n"
