import pytest

from sstc import Example, Translator
from tests.toy import GARAGE, linked


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("Old water pump %s", "Pam air  lama %s"),
        ("  Old  water pump %s\n", "  Pam air  lama %s\n"),
        ("old water pump %s", "pam air  lama %s"),
        ("Old Water Pump %s", "Pam Air  lama %s"),
        ("OLD WATER PUMP %s", "PAM AIR  LAMA %s"),
    ],
)
def test_a_stored_source_comes_back_as_stored_in_the_inputs_case(bank_of, source, target):
    bank = bank_of([*GARAGE, ("Old water pump %s", "Pam air  lama %s")])
    result = Translator(bank).translate(source)
    assert (result.text, result.confidence, result.match.similarity) == (target, 1, 100)
    assert (result.pairs[0].source.text, result.pairs[0].target.text) == (source.strip(), target.strip())


def test_a_stored_pair_comes_back_with_its_own_annotation(bank_of):
    bank = bank_of(GARAGE)
    assert Translator(bank).translate(GARAGE[0].source).pairs == (bank.example(1).pair,)


def test_a_placeholder_in_another_case_is_another_placeholder(bank_of):
    assert Translator(bank_of([linked("Dry/0 %s/1", "Kering/0 %s/1")])).translate("Dry %S").text == "Kering %S"


def test_line_breaks_are_not_lost_to_an_example_without_them(bank_of):
    assert Translator(bank_of(GARAGE)).translate("when the water pump\nis dry").text.count("\n") == 1


def test_the_context_chooses_and_then_the_count(bank_of):
    examples = [("Open", "Bukak"), ("Open", "Buka"), ("Open", "Buka"), Example("Open", "Terbuka", context="state")]
    translator = Translator(bank_of(examples))
    assert [translator.translate("Open", context).text for context in ("state", "menu", None)] == [
        "Terbuka",
        "Buka",
        "Buka",
    ]
    assert translator.translate("Open", alternatives=2).alternatives == ("Bukak", "Terbuka")
