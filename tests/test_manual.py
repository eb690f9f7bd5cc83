"""The examples of the README and the manual, run page by page as a reader would, in an empty folder."""

import doctest
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import chdir, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import polib
import pytest
from typer.testing import CliRunner

from bkb.cli.app import application
from sstc import Bank

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^(<!-- Not run by the tests: [^\n]+ -->\n)?```(sh|console|python|po)\n(.*?)^```", re.M | re.S)

# Starting a process is most of a short command, so the shell hands each to the tests' own, in a folder that it names on
# $LINE. Only a server is started, and stays up for the rest of its page. `./run` has already set up the environment.
SHELL = r"""
set -e
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
pip() { :; }
python() { hand_over python; }
bkb() {
    if [ "$1" != serve ]; then hand_over bkb "$@"; return; fi
    "$PYTHON" -m bkb "$@" --port $PORT > served &
    until grep -q http served; do kill -0 $!; sleep 0.1; done
}
hand_over() {
    local call code
    call=$(mktemp -d "$CALLS/XXXXXX")
    cat > "$call/input"
    printf '%s\0' "$PWD" "$@" > "$call/words"
    env -0 > "$call/environment"
    echo "$call" >&$LINE
    read -r code <&$LINE
    cat "$call/output"
    return "$code"
}
"""

# What the pages suppose their reader to have.
FILES = {
    "app.pot": 'msgid "Open the album"\nmsgstr ""\n',
    "ms.po": 'msgid "Open the door"\nmsgstr "Buka pintu"\n',
    "memory.tmx": """<tmx version="1.4"><header srclang="en"/><body><tu>
        <tuv xml:lang="en"><seg>Open the file</seg></tuv><tuv xml:lang="ms"><seg>Buka fail</seg></tuv>
        </tu></body></tmx>""",
    "italian-english.tsv": "Apri la traccia\tOpen the track\nApri la posta\tOpen the mail\n",
    "test.tsv": "Apri la traccia\tOpen the track\n",
    "train.tsv": "media\tla traccia\nmail\tla posta\n",
    "dev.tsv": "media\tuna traccia\nmail\tuna posta\n",
    "texts.txt": "Apri una traccia\n",
    "topics.py": "from tests.toy import topics as classifier\n",
}
BANKS = {"work.bkb": ("en", "ms"), "it.bkb": ("it", "en"), "es.bkb": ("es", "en")}


def blocks_of(page):
    return [(kind, code) for skipped, kind, code in BLOCK.findall(page.read_text(encoding="utf-8")) if not skipped]


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if blocks_of(page)]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory, starter_path):
    folder = tmp_path_factory.mktemp("reader")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    for name, languages in BANKS.items():
        with Bank.create(folder / name, *languages) as bank:
            bank.add([("audio", "audio")])
    catalog = polib.pofile('msgid "Rename the selected calendar"\nmsgstr "Namakan semula kalendar terpilih"\n')
    for locale in ("locale/ms", "packages/usr/share/locale/ms"):
        (folder / locale / "LC_MESSAGES").mkdir(parents=True)
        catalog.save_as_mofile(str(folder / locale / "LC_MESSAGES" / "calendar.mo"))
    shutil.copytree(ROOT / "samples", folder / "samples")
    return folder


@pytest.fixture
def folder(prepared, tmp_path):
    return shutil.copytree(prepared, tmp_path / "reader")


def script_of(blocks, port):
    """One shell for the page. A `po` block is the file as the reader has it next."""
    for kind, code in blocks:
        if kind == "python":
            yield f"python <<'PYTHON'\n{code}PYTHON\n"
        elif kind == "po":
            yield f"cat > ms.po <<'PO'\n{code}PO\n"
        else:
            commands = "".join(re.findall(r"^\$ (.*\n)", code, re.M)) if kind == "console" else code
            commands = commands.replace("./run ", "").replace(" /usr/share/locale", " locale")
            yield commands.replace(":8000", f":{port}").replace("curl ", "curl --fail --silent --noproxy '*' ")


def run_handed_over(call):
    """Runs a command or a Python block as its own process would, and returns the exit code."""
    place, program, *words = (call / "words").read_text("utf-8").split("\0")[:-1]
    environment = dict(own.split("=", 1) for own in (call / "environment").read_text("utf-8").split("\0")[:-1])
    given = (call / "input").read_bytes()
    with chdir(place), patch.dict(os.environ, environment, clear=True), patch("sys.path", [place, *sys.path]):
        if program == "python":
            with (call / "output").open("w", encoding="utf-8") as output, redirect_stdout(output):
                exec(given, {"__name__": "__main__"})
            return 0
        result = CliRunner().invoke(application(*words[:1]), words, given, catch_exceptions=False, prog_name="bkb")
    print("$ bkb", *words, f"\n{result.stderr}")
    (call / "output").write_bytes(result.stdout_bytes)
    return result.exit_code


def printed_by(script, folder, port):
    ours, theirs = socket.socketpair()
    environment = os.environ | {"PYTHON": sys.executable, "PORT": str(port), "PYTHONPATH": str(ROOT)}
    environment |= {"LINE": str(theirs.fileno()), "CALLS": str(folder.parent), "BKB_API_KEY": ""}
    streams = {"stdin": subprocess.DEVNULL, "pass_fds": [theirs.fileno()]}
    with (
        (printed := folder.parent / "printed").open("wb") as output,
        subprocess.Popen(["bash", "-c", script], cwd=folder, env=environment, stdout=output, **streams) as shell,
        ours,
        ours.makefile(encoding="utf-8") as calls,
    ):
        theirs.close()
        for call in calls:
            ours.sendall(b"%d\n" % run_handed_over(Path(call.rstrip())))
    assert shell.returncode == 0
    return printed.read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_s_examples_run_and_print_what_it_shows(page, folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    blocks = blocks_of(page)
    output = printed_by(SHELL + "".join(script_of(blocks, port)), folder, port)
    shown = [line for kind, code in blocks if kind == "console" for line in code.splitlines() if line[:2] != "$ "]
    printed = [line.split() for line in output.splitlines()]
    assert [line for line in shown if line.split() not in [*printed, ["..."]]] == []


def test_the_sentence_that_is_followed_through_the_stages_does_what_its_page_shows(folder, monkeypatch):
    monkeypatch.chdir(folder)
    session = "\n".join(re.findall(r"^```pycon\n(.*?)^```", (ROOT / "docs/stages.md").read_text("utf-8"), re.M | re.S))
    session = re.sub(r"\n\n(?!>>>)", "\n<BLANKLINE>\n", session)
    test = doctest.DocTestParser().get_doctest(session, {}, "stages.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted and not failed


@pytest.mark.parametrize("page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "code", page.read_text(encoding="utf-8"))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.M) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
