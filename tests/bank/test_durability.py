"""Nothing that was acknowledged is lost, whatever else happens."""

import os
import shutil
import signal
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from sstc import Bank, BankError, Translator
from tests.bank.forking import forked
from tests.toy import GARAGE

SOURCES = ["red car", "old door", "red door"]
sources, targets = st.sampled_from(SOURCES), st.sampled_from(["kereta merah", "pintu lama", "pintu merah"])


class Changes(RuleBasedStateMachine):
    """The model is a stack, with each change's (kind, source, target) rows, the probe's translation and its pair."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.translator = Translator(Bank.create(self.folder / "test.bkb"))
        self.stack = []
        self.changed([])

    @property
    def rows(self):
        return self.stack[-1][0]

    def changed(self, rows, learned=None):
        self.stack.append((rows, self.translator.translate("old red car door").text, learned))

    @rule(source=sources, text=targets)
    def add(self, source, text):
        new = ("example", source, text) not in self.rows
        assert self.translator.bank.add([(source, text)]).new == new
        if new:
            self.changed([*self.rows, ("example", source, text)])

    @rule(source=sources, text=targets)
    def learn(self, source, text):
        self.translator.learn(source, text)
        if self.stack[-1][2] != (source, text):  # The same pair twice in a row is one change.
            self.changed([*self.rows, ("correction", source, text)], learned=(source, text))

    @rule(source=sources)
    def remove(self, source):
        left = [row for row in self.rows if row[1] != source]
        assert self.translator.bank.remove(source=source) == len(set(self.rows) - set(left))
        if left != self.rows:
            self.changed(left)

    @precondition(lambda self: len(self.stack) > 1)
    @rule()
    def undo(self):
        self.translator.bank.undo()
        self.stack.pop()

    @rule()
    def rebuild(self):
        self.translator.bank.rebuild()
        self.changed(self.rows)

    @rule(without_arrays=st.booleans())
    def reopen(self, without_arrays):
        self.translator.close()
        if without_arrays:
            shutil.rmtree(self.folder / "test.bkb.forest", ignore_errors=True)  # An empty bank needs none.
        self.translator = Translator(self.folder / "test.bkb")

    @invariant()
    def the_bank_is_as_the_model_says(self):
        assert [(e.kind, e.source, e.target) for e in self.translator.bank] == self.rows
        assert self.translator.translate("old red car door").text == self.stack[-1][1]
        for source in SOURCES:
            corrected = [target for kind, stored, target in self.rows if (kind, stored) == ("correction", source)]
            allowed = corrected[-1:] or [target for _, stored, target in self.rows if stored == source]
            assert not allowed or self.translator.translate(source).text in allowed

    def teardown(self):
        self.translator.close()
        shutil.rmtree(self.folder)


TestChanges = Changes.TestCase
TestChanges.settings = settings(max_examples=25, stateful_step_count=15)


def write(path, name, rounds, acknowledge):
    translator = Translator(path)
    for n in range(rounds):
        translator.learn(f"lamp {name} {n}", f"lampu {name} {n}")
        acknowledge(n)
        translator.bank.add([(f"pump {name} {n} {k}", f"pam {name} {n} {k}") for k in range(7)])
        if n % 3 == 0:
            translator.bank.rebuild()


def test_a_kill_at_any_moment_loses_no_correction_and_halves_no_import(bank_of):
    bank = bank_of(GARAGE)
    write(bank.path, "z", 1, id)  # So that no child has to load the program.
    for name, delay in zip("abcdef", (0, 0.004, 0.011, 0.03, 0.07, 0.15), strict=True):
        ours, theirs = os.pipe()
        with os.fdopen(ours, encoding="ascii") as told:
            with os.fdopen(theirs, "w", encoding="ascii") as telling:
                process = forked(write, bank.path, name, 10_000, partial(print, file=telling, flush=True))
            first = told.readline()
            time.sleep(delay)
            process.kill()
            acknowledged = (first + told.read()).split()
        process.join()
        translator = Translator(bank.path)
        assert acknowledged
        assert all(
            translator.translate(f"lamp {name} {n}").match.example.target == f"lampu {name} {n}" for n in acknowledged
        )
        assert translator.bank.stats()["origins"].get("", 2) % 7 == len(GARAGE)
        assert translator.bank.check() == []


def test_threads_and_processes_read_and_write_together(bank_of):
    translator = Translator(bank_of(GARAGE))
    processes, ended = [forked(write, translator.bank.path, name, 6, id) for name in "ab"], threading.Event()

    def work(thread):
        count = 0
        while count < 5 or not ended.is_set():
            translator.learn(f"old {thread} {count}", f"lama {thread} {count}")
            assert translator.translate(f"old {thread} {count}").confidence == 1
            assert translator.translate("the old water pump").pairs
            assert translator.bank.stats()["origins"][""] % 7 == len(GARAGE)
            count += 1
            time.sleep(0.05)
        return count

    with ThreadPoolExecutor(3) as pool:
        counts = pool.map(work, range(3))
        for process in processes:
            process.join()
        ended.set()
        learned = sum(counts)
    assert [process.exitcode for process in processes] == [0, 0]
    assert translator.bank.stats()["corrections"] == learned + 12


def test_a_read_only_bank_translates_and_refuses_changes(bank_of):
    translator = Translator(Bank(bank_of(GARAGE).path, read_only=True))
    with pytest.raises(BankError, match="read-only"):
        translator.learn("old lamp", "pelita buruk")
    assert translator.translate("old lamp").text == "lampu lama"


def test_a_full_disk_is_explained_and_changes_nothing(bank_of):
    resource = pytest.importorskip("resource")
    translator = Translator(bank_of(GARAGE))
    translator.learn("old pump", "pam lama")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(BankError, match="nothing was changed"):
            translator.learn("old lamp", "pelita buruk")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert (translator.translate("old lamp").text, translator.bank.check()) == ("lampu lama", [])
