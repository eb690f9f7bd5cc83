"""What the commands have in common: the choice of bank, usage, failures, and the process around them."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from bkb.cli import progress
from bkb.cli.app import application

EXTRAS = {"torch", "transformers", "distributed", "fastapi", "spacy"}
NEEDING_A_BANK = [
    *([name] for name in ("history", "undo", "stats", "check", "rebuild", "annotate")),
    *([name, "1"] for name in ("translate", "search", "lookup", "merge", "show", "remove", "erase")),
    *([name, "pairs.tsv"] for name in ("evaluate", "tune")),
    ["learn", "Print", "Cetak"],
    ["export", "out.xml"],
]


def spawn(*arguments, python=(), **streams):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | streams
    return subprocess.Popen([sys.executable, *python, "-m", "bkb", *arguments], env=environment, **streams)


@pytest.mark.parametrize("command", NEEDING_A_BANK, ids=lambda command: command[0])
def test_only_import_creates_a_bank_at_a_named_path(bkb, pairs, command):
    assert bkb(*command, "--bank", "absent.bkb", code=1).stderr.startswith("absent.bkb: there is no bank here")
    assert list(Path().iterdir()) == [pairs]


@pytest.mark.parametrize("command", NEEDING_A_BANK, ids=lambda command: command[0])
def test_a_mistyped_bank_in_the_environment_is_an_error(bkb, pairs, command, monkeypatch):
    monkeypatch.setenv("BKB_BANK", "absent.bkb")
    assert bkb(*command, code=1).stderr.startswith("absent.bkb: there is no bank here")
    assert list(Path().iterdir()) == [pairs]


def test_import_does_not_write_over_a_file_that_is_no_bank(bkb, pairs):
    assert "is not a bank" in bkb("import", pairs, "--bank", pairs, code=1).stderr


@pytest.mark.parametrize("command", [["translate", "Open", "-o"], ["export", "--format", "xml"], ["show", 1, "--svg"]])
def test_no_output_replaces_the_bank(bkb, bank, command):
    assert "the bank itself" in bkb(*command, bank, code=1).stderr


@pytest.mark.parametrize(
    "command",
    [
        "import",
        "import a.tsv --glossary --dictionary",
        "import a.txt --monolingual --glossary",
        "import a.txt --monolingual --columns 1,2",
        "import a.txt --monolingual --profile doors",
        "import a.tsv --from Gibberish",
        "import a.tsv --encoding rot13",
        "translate Open -i a.txt",
        "translate Open --beam 0",
        "translate Open --jobs -1",
        "translate Open --format xml --explain",
        "translate Open --format json --min-confidence 0.5",
        "translate -i a.po --format json",
        "learn Open",
        "learn Open Buka -i a.tsv",
        "remove",
        "remove Open Close",
        "erase --yes",
        "import a.tsv --origin=",
        "frobnicate",
    ],
)
def test_bad_usage_exits_with_2(bkb, command):
    assert bkb(*command.split(), code=2).stdout == ""


@pytest.mark.parametrize("command", [["translate"], ["learn", "Kafe"], ["search"], ["show"], ["remove", "--origin"]])
def test_an_undecodable_argument_is_bad_data(bkb, bank, command):
    assert "not UTF-8" in bkb(*command, "Caf\udce9", code=1).stderr


def test_an_unwritable_output_is_bad_data(bkb, bank):
    assert "absent/out.txt: cannot write" in bkb("translate", "Open", "-o", "absent/out.txt", code=1).stderr


def names_in(command):
    """Its flags, and its subcommands with theirs."""
    yield from (flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag[:2] == "--")
    for name, inner in getattr(command, "commands", {}).items():
        yield from (name, *names_in(inner))


def test_the_reference_names_every_command_and_flag():
    words = set(re.findall(r"[\w-]+", (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")))
    assert set(names_in(typer.main.get_command(application()))) - words == set()


def test_a_log_gets_a_line_for_each_stage(bkb, pairs, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    assert bkb("import", pairs).stderr.startswith("Reading: 1\n")


def test_a_progress_bar_stays_out_of_the_result(bkb, pairs, monkeypatch):
    monkeypatch.setattr(progress, "is_terminal", lambda stream: True)
    assert bkb("import", pairs).stdout == "Added 5 examples.\n"


def test_a_pipe_gets_each_answer_at_once_and_may_be_closed(bank):
    with spawn("translate") as process:
        os.write(process.stdin.fileno(), b"Open the window\n")
        assert process.stdout.readline() == b"Buka tetingkap\n"
        process.stdout.close()
        os.write(process.stdin.fileno(), b"Open the window\n")
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_one_message():
    with Path("/dev/full").open("wb") as full, spawn("--version", stdout=full) as process:
        (message,) = process.stderr.read().splitlines()
    assert (message.partition(b":")[0], process.returncode) == (b"standard output", 1)


@pytest.mark.parametrize(
    ("arguments", "needless"),
    [
        (["--help"], {"numpy", "numba", "rich", "lxml"}),
        (["translate", "--help"], {"numpy", "numba", "rich", "lxml"}),
        (
            ["translate", "Open the picture"],
            {"rich", "sacrebleu", "lxml", "networkx", "babel", "langcodes"},
        ),
    ],
)
def test_a_short_run_loads_only_what_it_needs(bank, arguments, needless):
    with spawn(*arguments, python=["-X", "importtime"]) as process:
        loaded = set(re.findall(r"\| +(\w+)", process.communicate()[1].decode()))
    assert process.returncode == 0
    assert "typer" in loaded
    assert not loaded & (needless | EXTRAS)
