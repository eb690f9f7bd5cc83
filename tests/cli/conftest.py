import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bkb.cli.app import application

SAMPLE = Path(__file__).parents[2] / "samples" / "corpus.xml"
PAIRS = """\
Open the window\tBuka tetingkap\tmenus
Close the window\tTutup tetingkap\tmenus
Open the folder\tBuka folder\tmenus
Save the picture\tSimpan gambar\tgallery
Delete the picture\tPadam gambar\tgallery
"""


def run(*arguments, stdin=None, code=0):
    """Runs a command in this process, and checks its exit code."""
    words = list(map(str, arguments))
    result = CliRunner().invoke(application(*words[:1]), words, input=stdin, catch_exceptions=False, prog_name="bkb")
    assert result.exit_code == code, result.output
    return result


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BKB_BANK", str(tmp_path / "default.bkb"))


@pytest.fixture(scope="session")
def bkb():
    return run


@pytest.fixture
def sample():
    return SAMPLE


@pytest.fixture
def write():
    def write_file(name, content):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Path(name)

    return write_file


@pytest.fixture
def pairs(write):
    return write("pairs.tsv", PAIRS)


@pytest.fixture(scope="session")
def prepared_bank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bank")
    (folder / "pairs.tsv").write_text(PAIRS)
    run("import", folder / "pairs.tsv", SAMPLE, "--bank", folder / "default.bkb")
    (folder / "pairs.tsv").unlink()
    return folder


@pytest.fixture
def bank(prepared_bank, tmp_path):
    """The default bank, with the five pairs as examples 1 to 5 and the twelve of the sample after them."""
    shutil.copytree(prepared_bank, tmp_path, dirs_exist_ok=True)
    return tmp_path / "default.bkb"
