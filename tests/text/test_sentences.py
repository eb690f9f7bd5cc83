import pytest

from sstc.text.sentences import MAX_WORDS, split_sentences
from sstc.text.tokens import spell, tokenise


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rains.", " Stay in!", " Why?"],
        ['He said "Stop."', " We stopped."],
        ["Ask Dr. Lee about J. Smith."],
        ["1. Open the lid."],
        ["Use e.g. Firefox or version 2.1. or later."],
        ["下雨了。", "别出去。"],
    ],
)
def test_a_line_splits_where_its_sentences_end(sentences):
    assert [spell(tokens) for tokens in split_sentences(tokenise("".join(sentences)))] == sentences


def test_an_endless_sentence_is_cut_after_commas():
    parts = list(split_sentences(tokenise("one two three four five six, " * 100)))
    assert sum(map(len, parts)) == 700
    assert all(len(part) <= MAX_WORDS and part[-1].text == "," for part in parts)
