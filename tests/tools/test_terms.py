import pytest

from sstc import Example, InputError, Kind, Translator
from sstc.tools.terms import terms_in, terms_of_bank

MEMORY = [
    ("Open the drain valve.", "Buka injap saliran.", "pumps"),
    ("Close the drain valve.", "Tutup injap saliran.", "pumps"),
    ("Check the drain valves.", "Periksa injap saliran.", "pumps"),
    ("Clean the drain valve.", "Bersihkan injap buangan.", "pumps"),
    ("Open the window.", "Buka tetingkap.", "menus"),
    ("Close the window.", "Tutup tetingkap.", "menus"),
    ("Check the gasket.", "Periksa pelapik.", "pumps"),
    ("Clean the gasket.", "Bersihkan pelapik.", "pumps"),
    ("Open the lid.", "Buka penutup.", "pumps"),
]


@pytest.fixture
def memory(bank_of):
    return Translator(bank_of(MEMORY))


def test_a_phrase_comes_before_a_word_and_a_rare_word_before_an_everyday_one(memory):
    """`valve` is used only inside a longer term, and `lid` only once."""
    first, *others = terms_of_bank(memory)
    assert (first.source, first.target, first.uses) == ("drain valve", "injap saliran", 4)
    assert 0.5 < first.agreement < 1
    assert first.others == ("injap buangan",)
    assert set(first.examples) <= {pair[:2] for pair in MEMORY[:3]} and first.examples
    assert [(own.source, own.target) for own in others] == [("gasket", "pelapik"), ("window", "tetingkap")]


def test_an_origin_gives_only_its_own_terms_and_the_glossary_s_are_not_proposed_again(memory):
    memory.bank.add([Example("Drain valve", "injap saliran", kind=Kind.TERM)])
    assert [own.source for own in terms_of_bank(memory, "pumps")] == ["gasket"]
    with pytest.raises(InputError, match="no examples from"):
        terms_of_bank(memory, "fans")


def test_a_document_s_term_gets_the_bank_s_translation_or_else_a_draft(memory):
    texts = ["Close the gasket. Open the gaskets.", "Check the window lid.", "Clean the window lid.", "Open the pump."]
    new, known = terms_in(texts, memory)
    assert (new.source, set(new.target.split()), new.agreement) == ("window lid", {"penutup", "tetingkap"}, 0)
    assert new.examples == (("Check the window lid.", ""), ("Clean the window lid.", ""))
    assert (known.source, known.target, known.uses, known.agreement) == ("gasket", "pelapik", 2, 1)


def test_a_draft_that_leaves_a_word_in_english_is_not_proposed(memory):
    proposals = terms_in(["Close the zebra valve.", "Open the zebra valve."], memory)
    assert [(own.source, own.target) for own in proposals] == [("zebra valve", "")]


def test_an_empty_bank_or_document_has_no_terms(bank_of, memory):
    assert terms_of_bank(Translator(bank_of([]))) == terms_in([""], memory) == []
