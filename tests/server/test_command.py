import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from typer.testing import CliRunner

from bkb.cli import serve
from bkb.cli.app import application
from bkb.server.key import key_file
from bkb.server.running import listen

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and modes")


@contextmanager
def running(*arguments):
    """Gives the address that the real command prints, and ends it with Ctrl+C."""
    command = [sys.executable, "-m", "bkb", "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield httpx.URL(process.stdout.readline().split()[-1])
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()


def bank_at(address, key):
    return httpx.get(address.join("/api/bank"), headers={"Authorization": f"Bearer {key}"}, trust_env=False).json()


@pytest.fixture
def start(bank_path, monkeypatch):
    """Runs the command up to where it would serve. Gives the key in the address that it prints, and all its output."""
    monkeypatch.setattr("uvicorn.Server.run", lambda server, sockets: None)
    monkeypatch.setattr(serve, "_collect_garbage_as_usual", lambda: None)

    def run(*arguments):
        result = CliRunner().invoke(application(), ["serve", "--bank", str(bank_path), "--port", "0", *arguments])
        assert result.exit_code == 0, result.output
        return httpx.URL(result.stdout.split()[-1]).params.get("api_key"), result.output

    return run


def failure(*arguments):
    result = CliRunner().invoke(application(), ["serve", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, result.stderr


@posix_only
def test_by_default_only_the_key_in_the_printed_address_opens_the_bank(bank_path):
    with running("--bank", bank_path) as address:
        stranger = httpx.post(address.join("/detect"), data={"q": "Exit"}, trust_env=False)
        assert stranger.status_code == 403
        assert bank_at(address, address.params["api_key"])["name"] == bank_path.name
    assert address.host == "127.0.0.1"


@posix_only
def test_it_uses_a_given_key_and_its_other_settings(bank_path, monkeypatch):
    monkeypatch.setenv("BKB_API_KEY", "sesame")
    with running("--bank", bank_path, "--read-only") as address:
        assert (bank_at(address, "sesame")["read_only"], list(bank_at(address, "barley"))) == (True, ["error"])
    assert not key_file().exists()


def test_the_key_is_the_same_at_the_next_start_whatever_the_settings(start):
    assert start()[0] == start("--allow-host", "mt.example")[0] == key_file().read_text().strip()


def test_an_empty_variable_gets_the_user_s_key(start, monkeypatch):
    monkeypatch.setenv("BKB_API_KEY", "")
    assert start()[0] == key_file().read_text().strip()


def test_a_given_key_is_printed_to_a_terminal_but_not_to_a_log(start, monkeypatch):
    monkeypatch.setenv("BKB_API_KEY", key := "sesame+&#=%41?")
    assert "sesame" not in start()[1]
    monkeypatch.setattr(serve, "is_terminal", lambda stream: True)
    assert start()[0] == key


@posix_only
def test_a_key_that_others_could_read_is_replaced_aloud(start):
    exposed, first_output = start()
    key_file().chmod(0o644)
    key, output = start()
    assert exposed != key == start()[0]
    assert ("replaced" in first_output, "replaced" in output) == (False, True)


def test_with_no_folder_to_keep_it_in_each_run_has_a_key_of_its_own(start, tmp_path):
    (tmp_path / "data").write_text("A file is in the way.")
    (first, output), (second, _) = start(), start()
    assert first and second and first != second
    assert "Cannot keep a key" in output


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [("--api-key", "", "API key"), ("--api-key", "a b", "API key"), ("--bank", "absent.bkb", "absent.bkb")],
)
def test_a_refusal_serves_nothing_and_makes_no_key(bank_path, flag, value, cause):
    code, message = failure("--bank", bank_path, "--port", 0, flag, value)
    assert (code, cause in message, message.endswith("Nothing was served.\n")) == (1, True, True)
    assert not key_file().exists()


def test_an_empty_host_does_not_mean_every_address(monkeypatch):
    monkeypatch.setattr("socket.create_server", lambda *arguments, **settings: pytest.fail("it listened"))
    code, message = failure("--host", "", "--api-key", "sesame")
    assert (code, "empty address" in message) == (1, True)


def test_a_port_that_is_taken_gets_one_message():
    with listen("127.0.0.1", 0) as taken:
        code, message = failure("--port", taken.getsockname()[1])
    assert (code, message.count("\n"), "Choose another --port" in message) == (1, 1, True)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_multipart", None)
    code, message = failure()
    assert (code, "pip install '.[server]'" in message) == (1, True)
