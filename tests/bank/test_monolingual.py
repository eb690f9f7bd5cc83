"""Text in the target language alone. All of it here is model-written."""

import shutil

import numpy as np
import pytest

from sstc import Bank, InputError, Translator
from sstc.bank.background import compact_overlay
from sstc.bank.bank import backend_of
from sstc.bank.importing import Added
from tests.toy import linked

# Nothing but the order of the examples chooses between the two words for `gate`.
GATES = [linked("gate/0 here/1", f"{word}/0 sini/1", origin="ours") for word in ("pagar", "pintu")]
EXAMPLES = [*GATES, linked("open/0 it/1", "buka/0 ia/1", origin="ours")]
NEWS = "Hujan turun sejak pagi. Jalan ke bandar ditutup."
ENGLISH = "The rain has not stopped since the morning. All the roads to the town are closed."
FRENCH = "Il pleut depuis ce matin. Toutes les routes vers la ville sont fermées."


@pytest.fixture
def bank(bank_of):
    return bank_of(EXAMPLES)


def forest_of(bank):
    return backend_of(bank).cache.current().engine.forest


def ngrams_of(bank):
    return forest_of(bank).models.ngrams.tolist()


def test_it_chooses_between_translations_at_once_and_until_it_is_undone(bank):
    translator = Translator(bank.path)
    before = translator.translate("open gate").text
    (other,) = {"buka pagar", "buka pintu"} - {before}
    bank.add_monolingual([other, f"Sila {other}.", f"Dia {other} itu.", f"Jangan {other}!"])
    assert translator.translate("open gate").text == other
    bank.undo()
    assert translator.translate("open gate").text == before


def test_its_words_are_in_the_vocabulary_and_nowhere_among_the_examples(bank):
    before = forest_of(bank)
    assert bank.add_monolingual(NEWS) == Added(new=2, present=0)
    after = forest_of(bank)
    words = {"hujan", "turun", "sejak", "pagi", "jalan", "ke", "bandar", "ditutup"}
    assert "hujan" not in before.vocabulary.strings
    assert set(after.vocabulary.strings) == set(before.vocabulary.strings) | words
    assert np.array_equal(after.arrays.words, before.arrays.words)
    assert len(bank) == len(list(bank)) == 3 and bank.search("hujan") == [] and bank.check() == []
    result = Translator(bank).translate("Hujan turun sejak pagi.")
    assert result.confidence < 1 and len(result.unknown) == 4 and not any(piece.example for piece in result.evidence)


def test_it_is_listed_and_counted(bank):
    bank.add_monolingual([NEWS], "news")
    assert (bank.history()[-1].action, bank.history()[-1].summary) == ("import", "2 monolingual sentences from news")
    stats = bank.stats()
    assert (stats["monolingual"], stats["examples"], stats["origins"]) == (2, 3, {"ours": 3, "news": 2})


def test_a_sentence_counts_once_and_stays_while_any_origin_has_it(bank):
    without = ngrams_of(bank)
    assert bank.add_monolingual([NEWS, NEWS], "news") == Added(new=2, present=2)
    once = ngrams_of(bank)
    assert bank.add_monolingual(NEWS, "news") == Added(new=0, present=2) and len(bank.history()) == 3
    assert bank.add_monolingual(NEWS, "radio") == Added(new=0, present=2) and ngrams_of(bank) == once
    assert bank.remove(origin="news") == 2 and ngrams_of(bank) == once
    assert bank.remove(origin="radio") == 2 and ngrams_of(bank) == without
    bank.undo()
    assert bank.stats()["monolingual"] == 2 and ngrams_of(bank) == once


def test_removing_it_from_a_large_bank_is_in_force_at_once(bank, monkeypatch):
    monkeypatch.setattr("sstc.bank.compaction._QUICK", 0)
    monkeypatch.setattr("sstc.bank.compaction._SOON", 0)
    bank.add_monolingual(NEWS, "news")
    assert "hujan" in forest_of(bank).vocabulary.numbers
    bank.remove(origin="news")
    assert "hujan" not in forest_of(bank).vocabulary.numbers


def test_arrays_that_are_built_again_or_in_the_background_have_it(bank):
    bank.add_monolingual(NEWS)
    expected = ngrams_of(bank)
    shutil.rmtree(f"{bank.path}.forest")
    assert ngrams_of(Bank(bank.path)) == expected
    shutil.rmtree(f"{bank.path}.forest")
    compact_overlay(backend_of(bank).store)
    assert ngrams_of(Bank(bank.path)) == expected


def test_erasing_leaves_no_trace_of_it_though_it_was_removed_and_added_again(bank, tmp_path):
    bank.add_monolingual("Saya suka makan zorblat.", "quuxcorp")
    bank.remove(origin="quuxcorp")
    bank.add_monolingual("Saya suka makan zorblat.", "quuxcorp")
    bank.add_monolingual(NEWS, "news")
    assert bank.erase(origin="quuxcorp", dry_run=True) == bank.erase(origin="quuxcorp") == 1
    content = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"zorblat" not in content and b"quuxcorp" not in content
    assert bank.history()[-1].summary == "1 monolingual sentence" and "hujan" in forest_of(bank).vocabulary.numbers


def test_an_example_s_number_names_no_sentence(bank):
    bank.add_monolingual(NEWS)
    assert bank.remove(1) == bank.erase(3) == 1 and bank.stats()["monolingual"] == 2


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ([ENGLISH], 'seems to be in en, not ms: "The rain has not'),
        ([NEWS, ENGLISH], 'seems to be in en, not ms: "The rain has not'),
        ([FRENCH], "seems to be in another language, not ms"),
        (["今天早上一直在下雨。"], "seems to be in another language, not ms"),
    ],
)
def test_text_in_the_wrong_language_is_refused_unless_forced(bank, texts, cause):
    with pytest.raises(InputError, match=cause):
        bank.add_monolingual(texts)
    assert len(bank.history()) == 2
    assert bank.add_monolingual(texts, force=True).new


@pytest.mark.parametrize(
    "texts",
    [
        [NEWS, "Kami menonton filem itu di rumah semalam.", "The End of the Road"],
        ["mengepung", "dipersendakan", "keberangkatan", "menyelinap", "pengasingan"],
    ],
    ids=["a title in English", "a list of rare words"],
)
def test_text_in_the_target_language_is_taken(bank, texts):
    assert bank.add_monolingual(texts).new >= len(texts)


def test_a_bank_of_other_languages_goes_by_its_own_examples(bank_of):
    bank = bank_of([linked("apri/0 la/1 porta/2", "öffne/0 die/1 Tür/2", origin=name) for name in "ab"], "it", "de")
    with pytest.raises(InputError, match="seems to be in it"):
        bank.add_monolingual("Apri la porta!")
    assert bank.add_monolingual("Es regnet seit heute Morgen.").new == 1


@pytest.mark.parametrize(("texts", "cause"), [([("gate", "pagar")], "is not a text"), (["pagar\0"], "U\\+0000")])
def test_what_is_no_text_is_refused(bank, texts, cause):
    with pytest.raises(InputError, match=cause):
        bank.add_monolingual(texts)
