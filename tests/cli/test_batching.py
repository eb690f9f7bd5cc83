"""The engine is handed as many lines as there are, and no line waits for another."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bkb.cli.streams import waiting_lines
from sstc import InputError, Translator


@pytest.fixture
def calls(monkeypatch):
    """The lines and the context of each call of `translate_many`."""
    made, translate_many = [], Translator.translate_many

    def noted(self, lines, context=None, **options):
        made.append((lines, context))
        return translate_many(self, lines, context, **options | {"jobs": 1})

    monkeypatch.setattr(Translator, "translate_many", noted)
    return made


def test_a_pipe_gives_the_lines_that_have_come_without_waiting_for_more():
    os.mkfifo("pipe")
    batches = waiting_lines(Path("pipe"), None)
    with ThreadPoolExecutor(1) as reader, os.fdopen(os.open("pipe", os.O_RDWR), "wb", buffering=0) as pipe:
        for written, expected in [
            (b"one\n", ["one"]),
            (b"two\r\nthree\ncaf\xc3", ["two", "three"]),
            (b"\xa9\n", ["café"]),
        ]:
            pipe.write(written)
            assert [line.text for line in reader.submit(next, batches).result(60)] == expected
    assert list(batches) == []


@pytest.mark.parametrize(("fault", "cause"), [(b"\xff", "is not UTF-8"), (b"\0", "is not plain text")])
def test_the_lines_before_a_faulty_one_are_all_given(write, fault, cause):
    given = []
    with pytest.raises(InputError, match=f"bad.txt:3: .* {cause}"):
        for batch in waiting_lines(write("bad.txt", b"one\ntwo\nth" + fault + b"ree\nfour\n"), None):
            given += [line.text for line in batch]
    assert given == ["one", "two"]


def test_a_long_input_is_handed_over_in_lists_of_a_bounded_size(bkb, bank, calls):
    assert bkb("translate", stdin="Open the window\n" * 300).stdout == "Buka tetingkap\n" * 300
    assert [len(lines) for lines, _ in calls] == [256, 44]


def test_several_jobs_get_the_whole_input_in_one_call(bkb, bank, calls):
    assert bkb("translate", "--jobs", 2, stdin="Open the window\n" * 300).stdout == "Buka tetingkap\n" * 300
    assert len(calls) == 1


def test_entries_share_a_batch_unless_their_contexts_make_a_difference(bkb, bank, write, calls):
    with Translator(bank) as translator:
        translator.learn("Close", "Dekat", "near")
        translator.add_term("window", "jendela", "house")
    entries = {"a": "Save the folder", "near": "Close", "b": "Delete the folder", "house": "Save the window"}
    filled = json.loads(bkb("translate", "-i", write("en.json", json.dumps(entries))).stdout)
    assert calls == [
        (["Save the folder", "Delete the folder"], ""),
        (["Close"], "near"),
        (["Save the window"], "house"),
    ]
    assert filled == {key: Translator(bank).translate(text, key).text for key, text in entries.items()}
    assert filled["near"] == "Dekat" and "jendela" in filled["house"]
