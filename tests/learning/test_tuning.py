import pytest
import sacrebleu

from sstc import InputError, Translator
from sstc.learning import metric
from tests.toy import linked

TEXTS = ["buka fail baharu itu sekarang", "simpan semua semua fail anda"]
REFERENCES = ["buka fail lama itu sekarang juga", "simpan semua fail anda dahulu"]


def test_the_statistics_add_up_to_sacrebleus_chrf():
    totals = sum(map(metric.statistics, TEXTS, REFERENCES))
    assert metric.chrf(totals) == pytest.approx(sacrebleu.corpus_chrf(TEXTS, [REFERENCES]).score)


def test_tuning_learns_a_taste_keeps_it_in_the_bank_and_can_be_undone(bank_of):
    nouns = {"car": "kereta", "door": "pintu", "hat": "topi", "book": "buku", "shirt": "baju", "house": "rumah"}
    examples = [linked(f"{noun}/0 here/1", f"{word}/0 sini/1") for noun, word in nouns.items()]
    examples += [linked("red/0 tea/1", "merah/0 teh/1"), linked("red/0 ink/1", "dakwat/1 merah/0")]
    translator = Translator(bank_of(examples))
    straight = translator.translate("red car").text == "merah kereta"
    dev = [(f"red {noun}", f"{word} merah" if straight else f"merah {word}") for noun, word in nouns.items()]

    tuned = translator.tune(dev * 5)
    assert tuned.after == pytest.approx(100) != tuned.before
    assert Translator(translator.bank.path).translate(dev[0][0]).text == dev[0][1]
    translator.bank.undo()
    assert translator.translate(dev[0][0]).text != dev[0][1]


def test_pairs_that_are_in_the_bank_cannot_tune_it(bank_of):
    with pytest.raises(InputError, match="not in the bank"):
        Translator(bank_of([("red car", "kereta merah")])).tune([("red car", "kereta merah")])
