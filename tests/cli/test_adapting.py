import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from sstc import Bank
from tests.toy import linked

ROWS = "".join(f"media\ttraccia {n}\tignored\nmail\tposta {n}\n" for n in range(10))
DEV = "".join(f"media\ttraccia {n}\ttrack {n}\nmail\tposta {n}\tmail {n}\n" for n in range(9, 20))
ADAPT = ["adapt", "rows.tsv", "--dev", "dev.tsv", "--profile", "topics", "--epochs", 8, "--classifier"]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("italian")
    examples = [("traccia/0 a/1", "trace/0 b/1"), ("traccia/0 c/1", "trace/0 d/1"), ("traccia/0 e/1", "track/0 f/1")]
    with Bank.create(folder / "default.bkb", "it", "en") as bank:
        bank.add(linked(*example) for example in examples)
    return folder


@pytest.fixture(autouse=True)
def italian(prepared, tmp_path, write):
    shutil.copytree(prepared, tmp_path, dirs_exist_ok=True)
    write("rows.tsv", ROWS)
    write("dev.tsv", DEV)


@pytest.fixture
def server():
    """A classifier behind HTTP that gives only labels, or else its `reply`. It notes the keys that it is sent."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["texts"]
            labels = {"labels": ["media" if "track" in text else "mail" for text in texts]}
            status, body = server.reply or (200, json.dumps(labels))
            server.requests.append((self.path, self.headers["Authorization"]))
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.reply, server.requests, server.url = None, [], f"http://127.0.0.1:{server.server_port}/topics?v=1"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_classifier_behind_http_teaches_by_its_labels(bkb, server, monkeypatch):
    monkeypatch.setenv("BKB_CLASSIFIER_KEY", "secret")
    monkeypatch.setenv("http_proxy", server.url)  # As a proxy, it would be sent the whole address for a path.
    monkeypatch.setenv("no_proxy", "")
    result = json.loads(bkb(*ADAPT, server.url, "--json").stdout)
    assert (result["after"], result["doubt"], result["left_out"], len(result["curve"])) == (100, None, 2, 9)
    assert result["changes"][0]["adapted"] == {"translation": "track 10", "label": "media"}
    assert set(server.requests) == {("/topics?v=1", "Bearer secret")}


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((503, ""), "answered 503 Service Unavailable"),
        ((307, ""), "answered 307"),
        ((200, "<html>"), "which is no JSON"),
        ((200, '{"error": "quota"}'), "returned {'error': 'quota'}"),
        ((200, '["spam"]'), "the unknown label 'spam'"),
    ],
)
def test_a_server_s_bad_answer_gets_a_message(bkb, server, reply, message):
    server.reply = reply
    assert message in bkb(*ADAPT, server.url, code=1).stderr and len(server.requests) == 1


def test_the_report_shows_the_curve_examples_and_the_cost(bkb):
    report = " ".join(bkb(*ADAPT, "tests.toy:topics").stdout.split())
    assert report.startswith("Epoch Calls Macro-F1 Reward 0 21 33.3 0.500 1 ")
    assert "Now right: 10 texts. text media traccia 10 was mail trace 10 now media track 10" in report
    assert "Left 2 rows out of dev.tsv" in report and "Against the third column, chrF goes from" in report


def test_a_run_that_does_not_win_says_why(bkb, write):
    write("dev.tsv", "media\ttraccia\nmail\tposta\n")
    assert "No epoch was kept: the gain" in bkb(*ADAPT, "tests.toy:topics").stdout
    assert bkb("translate", "traccia", "--profile", "topics").stdout == "trace\n"


def test_a_profile_as_large_as_real_ones_is_imported_with_or_without_a_byte_order_mark(bkb, write):
    clues = {f"clue{n}": [0.125] * 16 for n in range(10_000)}
    profile = {"source_lang": "it", "target_lang": "en", "weights": {}, "scores": [], "clue_embeddings": clues}
    write("large.json", "\ufeff" + json.dumps(profile))
    bkb("import", "large.json", "--profile", "large")
    bkb("export", "again.json", "--profile", "large")
    bkb("import", "again.json", "--profile", "again")
    assert len(again := Path("again.json").read_text()) > 1_000_000 and json.loads(again)["clue_embeddings"] == clues


def test_a_profile_is_learned_from_untidy_rows_and_is_used_and_moved_to_another_bank(bkb, write):
    write("rows.tsv", "\ufeffLabel\tText\r\n\r\n" + ROWS.replace("\n", " \r\n"))
    shutil.copy("default.bkb", "other.bkb")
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
        ([*ADAPT, "http://"], ROWS, "needs a host"),
        ([*ADAPT, "tests.toy:Topics"], ROWS, "is a class"),
        ([*ADAPT, "tests.toy:GARAGE"], ROWS, "has no predict_proba"),
        ([*ADAPT, "tests.toy:topics"], "mail\tposta\nmedia,traccia\n", "rows.tsv:2: this row is not a label, a tab"),
        ([*ADAPT, "tests.toy:topics"], "\n", "there are no rows"),
        (["translate", "traccia", "--profile", "topics"], ROWS, "there is no profile 'topics'"),
        (["import", "rows.tsv", "--profile", "topics"], ROWS, "rows.tsv:1: this is not JSON"),
        (["import", "rows.tsv", "--profile", "topics"], '{"scores": 1}', "rows.tsv: this is not a profile"),
        (["import", "rows.tsv", "--profile", "topics"], '{"format": 5}', "has format 5"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(bkb, write, arguments, rows, message):
    write("rows.tsv", rows)
    before = Path("default.bkb").read_bytes()
    assert message in bkb(*arguments, code=1).stderr
    assert Path("default.bkb").read_bytes() == before
