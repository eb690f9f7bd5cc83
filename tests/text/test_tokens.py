import pytest
from hypothesis import given
from hypothesis import strategies as st

from sstc.text.case import Case, fold
from sstc.text.tokens import Sort, sentence_of, spell, tokenise, whole_case

PIECES = [
    *["%s", "%1$d", "{n}", "<b>", "</b>", "&amp;", "\\n", "3.5", "MB", "n't", "'s", "a.b"],
    *["https://x.y/z", "buku-buku", "书", "é", "'", '"', "-", "_", ".", ",", "(", ")"],
    *["\u200b", "\u200d", "\u2068", "\ufe0f", "\u0301", "\u2800", "ﬁ", "ʼ", "❤", "ก"],
    " ",
    "\t",
]
texts = st.one_of(st.text(), st.lists(st.sampled_from([*PIECES, "Word", "word"])).map("".join))


@given(texts)
def test_tokens_spell_their_text_again(text):
    tokens = tokenise(text)
    assert text.startswith(spell(tokens))
    assert not fold(text.removeprefix(spell(tokens)))
    assert sentence_of(tokens, text).words == tuple(token.text for token in tokens)


@pytest.mark.parametrize(
    "literal",
    [
        *["%s", "%d", "%5.2f", "%1$s", "%(name)s", "%%", "%@", "%1", "\\n", "&amp;", "&#39;"],
        *["{0}", "{}", "{name}", "{{a.b}}", "${n}", "%{n}", "$1", "[X12X]"],
        *["<b>", "</b>", "<br/>", "12", "1,024.5", "2.0.1", "2030-12-01", "10:30"],
        *["~/notes/a.txt", "/etc/hosts", "C:\\Temp\\a.log"],
        *["https://example.com/a?b=c#d", "me@example.com"],
        *["setup.py", "snake_case", "camelCase", "run()", "--force", "🎉", "👩🏽\u200d🚀"],
        '<a href="/x?y=1" title="a > b">',
    ],
)
def test_what_must_be_copied_is_one_literal(literal):
    found = [token.text for token in tokenise(f"Use {literal} now.") if token.sort is Sort.LITERAL]
    assert found == [literal]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Don’t stop", ["do", "not", "stop"]),
        ("can't, cannot, won't", ["can", "not", ",", "can", "not", ",", "will", "not"]),
        ("Ali's buku-buku", ["ali", "'s", "buku-buku"]),
        ("<b>Ali</b>'s", ["<a>", "ali", "</a>", "'s"]),
        ('"Hi"', ["“", "hi", "”"]),
        ("20 GB or 10px", ["0", "0kg", "or", "0", "0kg"]),
        ("我的书", ["我", "的", "书"]),
        ("Wait...", ["wait", "…"]),
        ("(a) see 3(i)", ["(", "x_y", ")", "see", "0", "(", "x_y", ")"]),
        ("I. So am I.", ["x_y", ".", "so", "am", "i", "."]),
        ("a) a file(s)", ["x_y", ")", "a", "file", "(s)"]),
    ],
)
def test_keys_ignore_what_does_not_change_the_translation(text, keys):
    assert [token.key for token in tokenise(text)] == keys


def test_only_placeholders_without_a_position_keep_their_order():
    assert [token.ordered for token in tokenise("%s %2$s {} {0}")] == [True, False, True, False]


@pytest.mark.parametrize(
    ("text", "case"),
    [
        ("open it", Case.LOWER),
        ("Open it", Case.TITLE),
        ('"OPEN %s"', Case.UPPER),
        ("%s left", Case.TITLE),
        ("I", Case.TITLE),
    ],
)
def test_a_sentence_has_a_case_as_a_whole(text, case):
    assert whole_case(tokenise(text)) is case


def test_composed_and_decomposed_accents_fold_alike():
    assert fold("CAFE\u0301  noir") == "café noir"


@pytest.mark.parametrize(
    ("twin", "text"),
    [
        ("\ufeffo\ufb03\u00adce \u200e\u2068Donʼt\u2069", "office don't"),
        ("Ｆｉｌｅ\u00a0１\u2011２", "file 1-2"),
        ("O´Neil", "o'neil"),
        ("e\u200b\u0301", "é"),
        ("\u200b \u3164\u115f\u2800\ufe0f\x7f", ""),
    ],
)
def test_a_twin_folds_as_its_plain_text(twin, text):
    assert fold(twin) == text


@pytest.mark.parametrize("text", ["m²", "™", "½", "①", "ทำ", "և", "ㄱ", "（好）", "5′", "می\u200cخواهم", "👩\u200d🚀"])
def test_folding_keeps_what_has_a_meaning_of_its_own(text):
    assert fold(text) == text


def test_a_twin_has_the_plain_keys_and_its_own_characters():
    tokens = tokenise("\u2068{name}\u2069’s \u200bﬁ\u00adle")
    assert [token[:3] for token in tokens] == [
        ("\u2068", "{name}", "%s"),
        ("\u2069", "’s", "'s"),
        (" \u200b", "ﬁ\u00adle", "file"),
    ]


@given(st.lists(st.sampled_from(["A", "a", "I", "It", "to", "can", "cannot", "other", "IT", "d", "dd", *".,?:    "])))
def test_ordinary_words_are_divided_alike_whatever_else_the_text_has(parts):
    text = "".join(parts).strip() + " now"
    assert tokenise(text) == tokenise(f"{text} <b>")[:-1]
