import pytest

from sstc.errors import IllFormedError
from sstc.model import IntervalSet, Sentence


def test_splitting_keeps_the_exact_text():
    sentence = Sentence.split(" Save\tit.\u00a0Now\n")
    assert sentence.words == ("Save", "it.", "Now")
    assert sentence.text == " Save\tit.\u00a0Now\n"


@pytest.mark.parametrize(
    ("text", "words", "spans"),
    [
        ("Save it.", ["Save", "it", "."], ((0, 4), (5, 7), (7, 8))),
        ('<a id="x">Go', ['<a id="x">', "Go"], ((0, 10), (10, 12))),
        ("打开它", "打开它", ((0, 1), (1, 2), (2, 3))),
        ("a a", ["a", "a"], ((0, 1), (2, 3))),
    ],
)
def test_given_words_are_found_in_the_text(text, words, spans):
    assert Sentence.of_words(text, words) == Sentence(text, spans)


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        (["Save", "it"], '"." is in the text but in none of its words'),
        (["Save", "."], '"it" is in the text but in none of its words'),
        (["save", "it", "."], 'the word "save" is not in the text'),
        (["it", "Save", "."], 'the word "Save" is not in the text after "Save it"'),
        (["Save", "", "it."], "is empty"),
        (["Save ", "it."], "starts or ends with whitespace"),
    ],
)
def test_the_words_must_spell_out_the_text(words, problem):
    with pytest.raises(IllFormedError, match=problem):
        Sentence.of_words("Save it.", words)


@pytest.mark.parametrize("spans", [((0, 2), (1, 3)), ((0, 4),)])
def test_words_may_not_overlap_or_leave_the_text(spans):
    with pytest.raises(IllFormedError, match="out of order or outside the text"):
        Sentence("abc", spans)


@pytest.mark.parametrize(("words", "text"), [("0_2", "John  picks"), ("1_2+3_4", "picks … up"), ("", "")])
def test_a_substring_is_exact_and_marks_its_gaps(words, text):
    assert Sentence.split("John  picks it up").substring(IntervalSet(words)) == text


def test_a_substring_cannot_reach_past_the_sentence():
    with pytest.raises(IllFormedError, match="reaches past the sentence's 2 words"):
        Sentence.split("Save it").substring(IntervalSet("1_3"))
