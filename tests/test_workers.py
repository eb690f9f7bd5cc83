"""Translating with executors, and with a Dask cluster on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from multiprocessing import get_context

import pytest
from distributed import LocalCluster

from bkb.cli import cluster
from sstc import Bank, BankError, InputError, Translator, workers
from tests.cli.conftest import run

LINES = [f"Open the {word} file {number}." for number in range(150) for word in ("old", "new", "red")]


class Elsewhere(ThreadPoolExecutor):
    """Its workers find another file, or none, under the bank's path."""

    def __init__(self, path):
        super().__init__(1)
        self.path = path

    def submit(self, work, config, *rest):
        return super().submit(work, config._replace(layers=(self.path,)), *rest)


@pytest.fixture(scope="module")
def expected(starter):
    return [starter.translate(line).text for line in LINES]


@pytest.fixture
def local_cluster():
    def start(n_workers):
        return LocalCluster(n_workers=n_workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)

    return start


def texts(results):
    return [result.text for result in results]


def test_threads_give_whole_results_in_order_and_open_the_bank_once(starter_path, expected, caplog):
    class Counted(Translator):
        opened = count()

        def __init__(self, *arguments, **settings):
            next(self.opened)
            super().__init__(*arguments, **settings)

    translator = Counted(starter_path)
    with ThreadPoolExecutor(3) as pool:
        results = list(translator.translate_many(LINES, executor=pool))
    assert texts(results) == expected and results[-1].to_dict() == translator.translate(LINES[-1]).to_dict()
    assert next(Counted.opened) == 2 and not caplog.text


def test_an_endless_input_is_read_only_a_little_ahead(starter):
    numbers = count()
    with ThreadPoolExecutor(2) as pool:
        list(islice(starter.translate_many((f"file {number}" for number in numbers), executor=pool), 150))
    assert next(numbers) <= 100 * (2 + 2 * os.cpu_count())


def test_the_lines_before_a_fault_in_the_input_are_all_given(starter, expected):
    def lines():
        yield from LINES
        raise InputError("not UTF-8")

    given = []
    with ThreadPoolExecutor(2) as pool, pytest.raises(InputError, match="not UTF-8"):
        for result in starter.translate_many(lines(), executor=pool):
            given.append(result.text)
    assert given == expected


def test_a_killed_process_loses_no_line(starter, expected, caplog):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        worker = pool.submit(os.getpid).result()
        results = starter.translate_many(LINES * 5, executor=pool)
        first = next(results)
        os.kill(worker, signal.SIGKILL)
        assert texts([first, *results]) == expected * 5
    assert caplog.text.count("A worker stopped before it was done") == 1


def test_workers_that_never_answer_are_not_waited_for(starter, expected, monkeypatch, caplog):
    class Silent(Executor):
        def submit(self, *arguments):
            return Future()

    monkeypatch.setattr(workers, "PATIENCE", 0.01)
    assert texts(starter.translate_many(LINES, executor=Silent())) == expected
    assert "No worker has answered" in caplog.text


def test_a_worker_s_stale_copy_of_the_bank_is_not_believed(translator, tmp_path, caplog):
    shutil.copy(translator.bank.path, tmp_path / "stale.bkb")
    shutil.copytree(f"{translator.bank.path}.forest", tmp_path / "stale.bkb.forest")
    translator.learn("Open the door.", "Bukalah pintu.")
    with Elsewhere(tmp_path / "stale.bkb") as pool:
        assert texts(translator.translate_many(["Open the door."], executor=pool)) == ["Bukalah pintu."]
    assert "at another time" in caplog.text


def test_a_worker_takes_up_a_newer_copy_that_is_moved_over_the_bank(translator, tmp_path, caplog):
    there = shutil.copy(translator.bank.path, tmp_path / "there.bkb")
    with Elsewhere(there) as pool:
        list(translator.translate_many(["Open the door."], executor=pool))
        translator.learn("Open the door.", "Bukalah pintu.")
        shutil.copy(translator.bank.path, tmp_path / "newer.bkb").replace(there)
        assert texts(translator.translate_many(["Open the door."], executor=pool)) == ["Bukalah pintu."]
    assert not caplog.text


def test_a_bad_argument_is_refused_before_any_worker_is_asked(starter):
    with pytest.raises(InputError, match="500 alternatives"):
        starter.translate_many(LINES, alternatives=500, executor=Executor())


@pytest.mark.parametrize("other", [False, True])
def test_a_worker_that_cannot_see_the_bank_is_an_error(starter, tmp_path, other):
    if other:
        Bank.create(tmp_path / "there.bkb")
    with Elsewhere(tmp_path / "there.bkb") as pool, pytest.raises(BankError, match="cannot see this bank"):
        list(starter.translate_many(LINES, executor=pool))


def test_a_cluster_gives_the_output_of_one_process_though_a_worker_is_killed(local_cluster, starter_path, expected):
    with local_cluster(2) as running, running.get_client() as client:
        victim = min(client.run(os.getpid).values())
        command = [sys.executable, "-m", "bkb", "translate", "--bank", starter_path]
        lines = "".join(f"{line}\n" for line in LINES * 3)
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen([*command, "--scheduler", running.scheduler_address], text=True, **pipes) as process:
            process.stdin.write(lines)
            process.stdin.flush()
            first = process.stdout.readline()
            os.kill(victim, signal.SIGKILL)
            process.stdin.close()
            assert [first.rstrip(), *process.stdout.read().splitlines()] == expected * 3
            assert "this process translates" not in process.stderr.read()  # So the workers did it all.
        assert process.returncode == 0
        assert any(client.run(lambda: workers._open.cache_info().hits).values())


def test_a_scheduler_that_is_not_there_or_has_no_workers_is_an_error(local_cluster, starter_path, monkeypatch):
    def complaint(address):
        return run("translate", "Open", "--bank", starter_path, "--scheduler", address, code=1).stderr

    monkeypatch.setattr(cluster, "PATIENCE", 1)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        assert "no Dask scheduler answers" in complaint(f"tcp://127.0.0.1:{unanswered.getsockname()[1]}")
    with local_cluster(0) as running:
        assert "has no workers" in complaint(running.scheduler_address)
