import json
from pathlib import Path

import pytest

from sstc import Bank
from tests.toy import linked

ROWS = "media\ttraccia\tignored\nmail\tposta\n" * 8
ADAPT = ["adapt", "rows.tsv", "--dev", "rows.tsv", "--profile", "topics", "--classifier"]


@pytest.fixture(autouse=True)
def italian(write):
    write("rows.tsv", ROWS)
    examples = [("traccia/0 a/1", "trace/0 b/1"), ("traccia/0 c/1", "trace/0 d/1"), ("traccia/0 e/1", "track/0 f/1")]
    for name in ("default.bkb", "other.bkb"):
        Bank.create(name, "it", "en").add(linked(*example) for example in examples)


@pytest.mark.parametrize("rows", [ROWS, "\ufeffLabel\tText\r\n\r\n" + ROWS.replace("\n", " \r\n")])
def test_a_profile_is_learned_used_and_moved_to_another_bank(bkb, write, rows):
    write("rows.tsv", rows)
    assert "to 100.0" in bkb(*ADAPT, "tests.toy:topics").stdout
    assert [bkb("translate", "traccia", *flags).stdout for flags in ([], ["--profile", "topics"])] == [
        "trace\n",
        "track\n",
    ]
    assert json.loads(bkb("stats", "--json").stdout)["profiles"] == ["topics"]
    bkb("export", "topics.json", "--profile", "topics")
    bkb("import", "topics.json", "--profile", "moved", "--bank", "other.bkb")
    lines = bkb("translate", "--profile", "moved", "--bank", "other.bkb", "--jobs", 2, stdin="traccia\n" * 120).stdout
    assert lines == "track\n" * 120
    bkb("remove", "--profile", "topics")
    assert json.loads(bkb("stats", "--json").stdout)["profiles"] == []


@pytest.mark.parametrize(
    ("arguments", "rows", "message"),
    [
        ([*ADAPT, "nowhere:topics"], ROWS, "cannot be imported: ModuleNotFoundError"),
        ([*ADAPT, "tests.toy"], ROWS, "Give MODULE:OBJECT"),
        ([*ADAPT, "tests.toy:GARAGE"], ROWS, "has no predict_proba"),
        ([*ADAPT, "tests.toy:topics"], "mail\tposta\nmedia,traccia\n", "rows.tsv:2: this row is not a label, a tab"),
        ([*ADAPT, "tests.toy:topics"], "\n", "there are no rows"),
        (["translate", "traccia", "--profile", "topics"], ROWS, "there is no profile 'topics'"),
        (["import", "rows.tsv", "--profile", "topics"], ROWS, "rows.tsv:1: this is not JSON"),
        (["import", "rows.tsv", "--profile", "topics"], '{"scores": 1}', "rows.tsv: this is not a profile"),
        (["import", "rows.tsv", "--profile", "topics"], '{"format": 4}', "has format 4"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(bkb, write, arguments, rows, message):
    write("rows.tsv", rows)
    before = Path("default.bkb").read_bytes()
    assert message in bkb(*arguments, code=1).stderr
    assert Path("default.bkb").read_bytes() == before
