"""The forest follows a bank across a fork, and when another file is moved into its place."""

import os
import shutil
import signal
import threading

import pytest

from sstc import Translator
from sstc.bank.bank import backend_of
from tests.toy import linked

EXAMPLES = [linked("red/0 car/1", "kereta/1 merah/0"), linked("old/0 lamp/1", "lampu/1 lama/0")]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_learns_while_a_thread_of_its_parent_translates(bank_of):
    translator, stop = Translator(bank_of(EXAMPLES)), threading.Event()
    translator.learn("old car", "kereta usang")

    def translate():
        while not stop.is_set():
            backend_of(translator.bank).cache.clear()  # So that it often holds every lock.
            translator.translate("red lamp")

    (thread := threading.Thread(target=translate)).start()
    try:
        for word in ("pelita", "suluh", "obor"):
            if (child := os.fork()) == 0:
                try:
                    signal.signal(signal.SIGALRM, signal.SIG_DFL)
                    signal.alarm(120)
                    translator.learn("old lamp", f"{word} lama")
                finally:
                    os._exit(0)
            assert os.waitpid(child, 0)[1] == 0 and translator.translate("old lamp").text == f"{word} lama"
    finally:
        stop.set()
        thread.join()


def test_both_directions_follow_a_bank_that_is_moved_into_place(bank_of):
    bank, other = bank_of(EXAMPLES), bank_of([EXAMPLES[0], linked("old/0 lamp/1", "pelita/1 lama/0")])
    forward, reverse = Translator(bank), Translator(bank, reverse=True)
    assert (forward.translate("red lamp").text, reverse.translate("pelita").text) == ("lampu merah", "pelita")
    shutil.move(other.path, bank.path)
    assert (forward.translate("red lamp").text, reverse.translate("pelita").text) == ("pelita merah", "lamp")
