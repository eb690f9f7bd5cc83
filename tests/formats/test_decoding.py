import io

import pytest

from bkb.formats.decoding import decoded
from bkb.formats.files import File
from sstc import InputError


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("named", [None, "cp1252", "utf-16"])
def test_a_byte_order_mark_overrules_the_encoding_that_is_named(codec, named):
    file = File.holding("\ufeffcafé\r\n😀\rteh".encode(codec), "a.txt")
    assert list(file.lines(named)) == ["café\n", "😀\n", "teh"]


@pytest.mark.parametrize("size", [1, 2, 3, 100])
def test_the_text_is_exact_however_its_bytes_arrive(size):
    text = "\ufeffcafé\r\n😀"
    assert "".join(File.holding(text.encode(), "a.txt").chunks(None, size)) == text


@pytest.mark.parametrize(
    "content", [b"a\nb\ncaf\xe9\n", b"a\nb\ncaf\xc3", "\ufeffa\nb\ncaf\ud83d\n".encode("utf-16-le", "surrogatepass")]
)
def test_the_lines_before_a_faulty_byte_are_given_and_its_own_is_named(content):
    lines = File.holding(content, "a.txt").lines(None)
    assert [next(lines), next(lines)] == ["a\n", "b\n"]
    with pytest.raises(InputError, match=r"a\.txt:3: the text is not UTF-") as caught:
        next(lines)
    assert "--encoding" in caught.value.command_hint
    assert "--encoding" not in caught.value.message


def test_a_first_line_shorter_than_a_byte_order_mark_does_not_wait_for_more():
    assert next(decoded(io.BytesIO(b"\nnext"), None, File.at("a.txt").error, size=1)) == "\n"
