"""Who may read a bank, and erasing from it."""

import os
import shutil
import signal
import stat

import pytest

from sstc import Bank, Example, Kind, Translator
from sstc.bank.bank import backend_of
from sstc.folders import cache_folder
from sstc.forest.folder import Folder
from sstc.store.erasing import Eraser
from sstc.store.file import Store
from tests.bank.forking import forked
from tests.toy import linked

OURS = [
    linked("open/0 gate/1", "buka/0 pagar/1", origin="ours"),
    linked("red/0 car/1", "kereta/1 merah/0", origin="ours"),
]
THEIRS = [
    linked("open/0 vault/1", "buka/0 zorblat/1", origin="quuxcorp", context="xyzzy"),
    linked("red/0 car/1", "kereta/1 merah/0", origin="quuxcorp"),
    linked("merger/0 plan/1", "pelan/1 frobnik/0", origin="quuxcorp"),
]
SECRETS = {b"zorblat", b"frobnik", b"merger", b"quuxcorp", b"xyzzy"}


def erase_until(path, owner, name):
    setattr(owner, name, lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL))
    Bank(path).erase(origin="quuxcorp")


def secrets_in(folder):
    content = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    return {secret for secret in SECRETS if secret in content}


def modes_in(folder):
    return {stat.S_IMODE(path.stat().st_mode) for path in folder.rglob("*")}


@pytest.fixture
def bank(bank_of):
    """A later correction has scored a word of the client's, by replacing it in a draft."""
    bank = bank_of(OURS)
    bank.add(THEIRS)
    translator = Translator(bank)
    assert translator.translate("red vault").text == "zorblat merah"
    translator.learn("red vault", "peti merah")
    return bank


def test_a_new_bank_and_its_arrays_are_their_owner_s_alone(usual_umask, bank_of, tmp_path):
    bank_of(OURS)
    assert modes_in(tmp_path) == {0o600, 0o700}


@pytest.mark.parametrize(("mode", "folders"), [(0o660, 0o770), (0o644, 0o755), (0o600, 0o700)])
def test_the_arrays_follow_the_bank_s_permissions(usual_umask, bank_of, tmp_path, mode, folders):
    bank = bank_of(OURS)
    bank.path.chmod(0o666)
    Bank(bank.path).close()
    assert modes_in(tmp_path) == {0o666, 0o777}
    bank.path.chmod(mode)
    bank.rebuild()
    assert modes_in(tmp_path) == {mode, folders}


@pytest.mark.parametrize("removed_first", [False, True])
def test_erasing_an_origin_leaves_no_byte_of_it_and_loses_nothing_else(bank, tmp_path, removed_first):
    if removed_first:
        bank.remove(origin="quuxcorp")
        bank.rebuild()
    assert secrets_in(tmp_path) == SECRETS and bank.erase(origin="quuxcorp", dry_run=True) == 3
    assert bank.erase(origin="quuxcorp") == 3
    assert secrets_in(tmp_path) == set() and bank.check() == []
    assert [example.target for example in bank] == ["buka pagar", "kereta merah", "peti merah"]
    assert Translator(bank).translate("open vault").text == "buka peti"


def test_no_undoing_brings_back_what_was_erased(bank, tmp_path):
    bank.remove(origin="quuxcorp")
    bank.erase(origin="quuxcorp")
    translator = Translator(bank)
    for action in ("erase", "remove", "learn", "import"):
        assert bank.undo().action == action
        assert "frobnik" not in translator.translate("merger plan").text
    assert len(bank) == 2 and secrets_in(tmp_path) == set()


def test_a_translator_that_is_open_forgets_at_once(bank):
    other = Translator(bank.path)
    assert "frobnik" in other.translate("merger").text
    bank.erase(origin="quuxcorp")
    assert other.translate("merger").text == "merger"


@pytest.mark.parametrize("selection", [{"source": "MERGER plan"}, {"term": "merger"}, {"origin": "correction"}])
def test_a_correction_or_a_term_goes_from_the_history_too(bank_of, tmp_path, selection):
    translator = Translator(bank_of(OURS))
    for target in ("zorblat", "frobnik"):
        if "term" in selection:
            translator.add_term("merger", target)
        else:
            translator.learn("merger plan", f"pelan {target}")
    assert translator.bank.erase(**selection) == 2 and secrets_in(tmp_path) == set()


def test_erasing_by_number_takes_the_versions_that_the_example_replaced(bank_of, tmp_path):
    bank = bank_of([*OURS, ("merger plan", "pelan zorblat", "memory")])
    bank.add([("merger plan", "pelan frobnik", "memory")])
    bank.erase(bank.search("frobnik")[0].example.number)
    assert secrets_in(tmp_path) == set() and len(bank) == 2


def test_what_was_undone_leaves_no_byte(bank_of, tmp_path):
    bank = bank_of(OURS)
    bank.add(Example(f"merger {n}", f"frobnik {n}", "quuxcorp", kind=Kind.ENTRY) for n in range(300))
    bank.undo()
    assert bank.erase(origin="quuxcorp") == 300 and secrets_in(tmp_path) == set()


def test_a_profile_loses_the_erased_words_and_can_itself_be_erased(bank, tmp_path):
    profile = {"source_lang": "en", "target_lang": "ms", "weights": {}, "pulls": {"merger ": [1], "open ": [1]}}
    profile |= {"scores": [["", "frobnik", 1], ["", "pagar", 1]], "telling": {"zorblat": [1], "buka": [1]}}
    clues = ["merge", "merger ", "open merger", "zorbl", "zorblat ", "zorblat gate", "open ", "red gate"]
    profile |= {"word_embeddings": profile["telling"], "clue_embeddings": {clue: [1] for clue in clues}}
    bank.add_profile("topics", profile)
    bank.erase(origin="quuxcorp")
    kept = bank.profile("topics")
    assert ([*kept["word_embeddings"]], [*kept["clue_embeddings"]]) == (["buka"], ["open ", "red gate"])
    assert (kept["scores"], [*kept["telling"]], [*kept["pulls"]]) == ([["", "pagar", 1]], ["buka"], ["open "])
    assert secrets_in(tmp_path) == set()
    assert bank.erase_profile("topics") and b"topics" not in bank.path.read_bytes().replace(b'"topics": [telling', b"")


def test_erasing_clears_the_user_s_cache_and_what_a_killed_import_left(bank, tmp_path, monkeypatch):
    monkeypatch.setenv("SSTC_CACHE", str(tmp_path / "cache"))
    bank = Bank(bank.path)
    shutil.copytree(f"{bank.path}.forest", backend_of(bank).cache.folder._cached)
    shutil.copytree(f"{bank.path}.forest", tmp_path / ".import-killed" / f"{bank.path.name}.forest")
    assert secrets_in(cache_folder()) and secrets_in(tmp_path / ".import-killed")
    bank.erase(origin="quuxcorp")
    assert secrets_in(tmp_path) == set()


@pytest.mark.parametrize(("moment", "left"), [((Eraser, "record"), 5), ((Store, "vacuum"), 3), ((Folder, "_save"), 3)])
def test_a_kill_while_erasing_loses_nothing_else_and_a_second_run_finishes(bank, tmp_path, moment, left):
    (killed := forked(erase_until, bank.path, *moment)).join()
    assert killed.exitcode == -signal.SIGKILL
    assert len(bank) == left and bank.check() == []
    assert Translator(bank).translate("red vault").text == "peti merah"
    bank.erase(origin="quuxcorp")
    assert secrets_in(tmp_path) == set() and len(bank) == 3


def test_a_scored_word_goes_even_if_its_import_was_undone_long_ago(bank, tmp_path):
    bank.undo(3)
    bank.add([("hat", "topi")])
    assert bank.erase(origin="quuxcorp") == 0 and secrets_in(tmp_path) == set()
    assert ("vault", "peti") in {gain[:2] for gain in bank.example(bank.find("red vault")[0].number).gains}


def test_a_scored_word_goes_even_if_an_undone_correction_had_it(bank, tmp_path):
    Translator(bank).learn("old vault", "zorblat lama")
    bank.undo()
    bank.erase(origin="quuxcorp")
    assert secrets_in(tmp_path) == set()


def test_erasing_spares_the_scores_of_forms_that_the_engine_made_of_other_words(bank_of):
    gains = (("opened", "dibuka", -1.0), ("opened", "dibuka → terbuka", 2.0), ("opened", "dizorblatkan", -1.0))
    bank = bank_of([*OURS, *THEIRS, Example("opened", "terbuka", kind=Kind.CORRECTION, gains=gains)])
    bank.erase(origin="quuxcorp")
    assert bank.example(bank.find("opened")[0].number).gains == gains[:2]
