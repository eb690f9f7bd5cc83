import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.conftest import run


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_model_is_trained_used_scored_and_adapted(banks, pairs):
    run("neural", "train", "--model", "model", *(flag for bank in banks for flag in ("--bank", bank.path)))
    assert run("translate", "--model", "model", stdin="via ruba\n\nlyk blo\n").stdout == "red road\n\nblue lamp\n"
    answer = json.loads(run("translate", "bot rot", "--model", "model", "--format", "json", "--beam", 2).stdout)
    assert answer["text"] == "red boat" and 0.5 < answer["confidence"] < 1

    Path("test.tsv").write_text("".join(f"{source}\t{target}\n" for source, target in pairs))
    assert "Say which the file has" in run("evaluate", "test.tsv", "--model", "model", code=1).stderr
    assert "not de to en" in run("evaluate", "test.tsv", "--model", "model", "--from", "de", code=1).stderr
    assert json.loads(run("evaluate", "test.tsv", "--model", "model", "--from", "qaa", "--json").stdout)["chrf"] == 100

    Path("rows.tsv").write_text("mail\tvia ruba\nmedia\tvia azu\n")
    Path("dev.tsv").write_text("mail\tluma ruba\nmedia\tluma azu\n")
    learning = ["rows.tsv", "--dev", "dev.tsv", "--classifier", "tests.toy:topics", "--epochs", 1, "--dropout"]
    run("adapt", *learning, "--model", "model", "--profile", "topics")
    assert run("translate", "via ruba", "--model", "model", "--profile", "topics").stdout == "red road\n"


def test_a_document_keeps_its_format(trained):
    Path("page.html").write_text("<ul><li>via ruba</li><li>lyk blo</li></ul>")
    assert run("translate", "-i", "page.html", "--model", trained()).stdout == (
        "<ul><li>red road</li><li>blue lamp</li></ul>"
    )


@pytest.mark.parametrize("flags", ["--explain", "--bank a.bkb", "--format xml", "--jobs 2", "--alternatives 2"])
def test_what_needs_a_bank_is_bad_usage_with_a_model(flags):
    assert "does not go with --model" in run("translate", "via", "--model", "model", *flags.split(), code=2).stderr


@pytest.mark.parametrize("command", ["neural train", "translate via", "evaluate a.tsv"])
def test_without_the_extra_a_command_says_what_to_install(command):
    program = "import sys; sys.modules['torch'] = None; from bkb.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, *command.split(), "--model", "m"], capture_output=True)
    assert done.returncode == 1 and done.stderr.count(b"\n") == 1 and b"pip install '.[neural]'" in done.stderr
