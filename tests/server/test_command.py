import os
import signal
import subprocess
import sys

import httpx
import pytest
from typer.testing import CliRunner

from bkb.cli.app import app
from bkb.server.running import listen


def failure(*arguments):
    result = CliRunner().invoke(app, ["serve", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, result.stderr


@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl+C as a signal")
def test_it_prints_its_address_heeds_its_settings_and_stops_at_ctrl_c(bank_path):
    command = [sys.executable, "-m", "bkb", "serve", "--bank", bank_path, "--port", "0", "--read-only"]
    environment, pipe = os.environ | {"BKB_API_KEY": "sesame"}, subprocess.PIPE
    with subprocess.Popen(command, env=environment, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            address = process.stdout.readline().split()[-1]
            answers = [
                httpx.get(f"{address}api/bank", headers={"Authorization": f"Bearer {key}"}, trust_env=False).json()
                for key in ("sesame", "barley")
            ]
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert address.startswith("http://127.0.0.1:")
    assert (answers[0]["read_only"], list(answers[1])) == (True, ["error"])


def test_it_will_not_listen_beyond_loopback_without_a_key(monkeypatch):
    monkeypatch.delenv("BKB_API_KEY", raising=False)
    code, message = failure("--host", "0.0.0.0")
    assert (code, "--api-key" in message) == (2, True)


def test_a_port_that_is_taken_gets_one_message():
    with listen("127.0.0.1", 0) as taken:
        code, message = failure("--port", taken.getsockname()[1])
    assert (code, message.count("\n"), "Choose another --port" in message) == (1, 1, True)


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_multipart", None)
    code, message = failure()
    assert (code, "pip install '.[server]'" in message) == (1, True)
