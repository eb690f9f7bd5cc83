"""What the commands do to the files that they write, and to those that a shell has opened for them."""

import gzip
import json
import multiprocessing
import os
import re
import resource
import stat
import sys
from pathlib import Path

import pytest

from bkb.cli.app import application
from sstc import Bank

pytestmark = pytest.mark.usefixtures("bank")

QUOTING = [
    "export --format tmx",
    "export --profile topics",
    "show 1 --svg",
    "translate Open --format json -o",
    "translate Open --explain -o",
]
WRITING = [*QUOTING, "translate Open -o", "translate -i page.md -o"]

REDIRECTION = re.compile(r"(\d*)(<|>>?) (\S+)")
OPENED_BY = {"<": os.O_RDONLY, ">": os.O_WRONLY | os.O_CREAT | os.O_TRUNC, ">>": os.O_WRONLY | os.O_APPEND}


@pytest.fixture(autouse=True)
def files(bank, write):
    write("page.md", "Open the window\n")
    write("a.txt", "Open the window\n")
    profile = Path(__file__).parents[1] / "promises" / "profile-2.json"
    with Bank(bank) as opened:
        opened.add_profile("topics", json.loads(profile.read_text(encoding="utf-8")))


def shell(line):
    """The exit code and the messages of a command with its redirections. It is forked, to spare the start-up."""
    process = multiprocessing.get_context("fork").Process(target=run_redirected, args=[f"> out 2> errors {line}"])
    process.start()
    process.join(300)
    return process.exitcode, Path("errors").read_text(encoding="utf-8")


def run_redirected(line):
    """No file may grow large, lest one that feeds itself fill the disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000_000, 20_000_000))
    for number, sign, name in REDIRECTION.findall(line):
        os.dup2(os.open(name, OPENED_BY[sign]), int(number or sign != "<"))
    sys.stdin, sys.stdout, sys.stderr = (os.fdopen(n, mode, encoding="utf-8") for n, mode in enumerate("rww"))
    words = REDIRECTION.sub("", line).split()
    application(words[0])(words, prog_name="bkb")


@pytest.mark.parametrize("command", WRITING)
def test_a_file_is_replaced_only_by_force_and_a_bank_never(bkb, bank, write, command):
    other, work = write("other", bank.read_bytes()), write("work", "years of work\n")
    assert "is a bank" in bkb(*command.split(), other, "--force", code=1).stderr
    assert "--force" in bkb(*command.split(), work, code=1).stderr
    assert (other.read_bytes(), work.read_text(), list(Path().glob(".*.part"))) == (
        bank.read_bytes(),
        "years of work\n",
        [],
    )
    bkb(*command.split(), work, "--force")
    assert "years of work" not in work.read_text()
    bkb(*command.split(), work)


@pytest.mark.parametrize("command", QUOTING)
@pytest.mark.parametrize("mode", [0o600, 0o640], ids=oct)
def test_what_quotes_the_bank_has_its_permissions(bkb, bank, command, mode):
    bank.chmod(mode)
    bkb(*command.split(), "out")
    assert stat.S_IMODE(Path("out").stat().st_mode) == mode


def test_the_translation_of_a_private_text_is_private(bkb):
    Path("a.txt").chmod(0o600)
    bkb("translate", "-i", "a.txt", "-o", "b.txt")
    assert stat.S_IMODE(Path("b.txt").stat().st_mode) == 0o600


def test_a_text_is_refused_at_the_first_line_that_would_be_lost(bkb, write):
    stdin = b"Open the window\n" * 1000 + b"Caf\xe9\n"  # Reaching the last line would be another error.
    assert "--force" in bkb("translate", "-o", write("b.txt", "Buka jendela\n"), stdin=stdin, code=1).stderr


def test_a_text_is_not_translated_in_place(bkb):
    assert "would lose its source text" in bkb("translate", "-i", "a.txt", "-o", "a.txt", code=1).stderr


def test_an_export_is_repeated_after_the_bank_has_gained_an_example(bkb):
    bkb("export", "all.xml")
    bkb("learn", "Print", "Cetak")
    assert "18 examples" in bkb("export", "all.xml").stderr


def test_a_gz_is_packed_whatever_names_its_format(bkb):
    bkb("export", "all.gz", "--format", "tsv")
    assert gzip.decompress(Path("all.gz").read_bytes()).startswith(b"Open the window\tBuka tetingkap")


def test_a_table_gains_a_column_as_a_file_but_is_lines_as_standard_input(bkb, write):
    assert bkb("translate", "-i", write("a.csv", "Open the window\n")).stdout == "Open the window,Buka tetingkap\n"
    assert bkb("translate", stdin=Path("a.csv").read_text()).stdout == "Buka tetingkap\n"


@pytest.mark.parametrize(
    "line", ["-i a.txt >> a.txt", "< a.txt >> a.txt", "-i a.txt -o /dev/stdout >> a.txt", "-i page.md >> page.md"]
)
def test_an_input_is_not_appended_to(line):
    code, errors = shell(f"translate {line}")
    assert (code, "this is the input too" in errors) == (1, True)
    assert Path(line.split()[-1]).read_text() == "Open the window\n"


def test_an_input_that_the_shell_has_emptied_is_an_error():
    code, errors = shell("translate -i a.txt > a.txt")
    assert (code, "the shell empties" in errors) == (1, True)


@pytest.mark.parametrize("line", ["translate Open", "export /dev/stdout", "search window", "show 1"])
def test_a_bank_is_not_appended_to(bank, line):
    before = bank.read_bytes()
    code, errors = shell(f"{line} >> default.bkb")
    assert (code, "is a bank" in errors, bank.read_bytes()) == (1, True, before)


@pytest.mark.parametrize(
    "line",
    [
        "translate -i a.txt -o /dev/stdout >> log",
        "translate -i page.md -o /dev/stderr 2>> log",
        "export /dev/fd/1 >> log",
        "show 1 --svg /dev/fd/700 700>> log",
    ],
)
def test_a_log_is_appended_to(write, line):
    log = write("log", "earlier\n")
    assert shell(line)[0] == 0
    first, rest = log.read_text().split("\n", 1)
    assert (first, "tetingkap" in rest) == ("earlier", True)
