import pytest

from sstc.languages.english.forms import other_forms, singulars
from sstc.languages.stems import stem


@pytest.mark.parametrize(
    ("word", "form"),
    [
        ("boxes", "box"),
        ("copies", "copy"),
        ("shelves", "shelf"),
        ("stopped", "stop"),
        ("saving", "save"),
        ("zip", "zips"),
        ("sang", "sing"),
    ],
)
def test_a_word_falls_back_on_its_other_forms(word, form):
    assert form in other_forms(word)


@pytest.mark.parametrize(("word", "other"), [("probed", "prob"), ("cared", "car"), ("hoping", "hop")])
def test_a_verb_does_not_fall_back_on_a_shorter_word(word, other):
    assert other not in other_forms(word)


@pytest.mark.parametrize("word", ["class", "bus", "saved"])
def test_some_words_are_no_plurals(word):
    assert list(singulars(word)) == []


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("ms", "tulis menulis ditulis penulisan tuliskan"),
        ("ms", "simpanan menyimpankan"),
        ("en", "save saves saved saving"),
    ],
)
def test_the_forms_of_a_word_share_a_stem(language, words):
    assert len({stem(word, language) for word in words.split()}) == 1


def test_a_language_without_rules_keeps_its_words():
    assert stem("dimanche", "fr") == "dimanche"
