"""Completing a prefix, on the starter bank."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sstc import InputError, Translator
from sstc.checks.placeholders import syntax_in

TEXTS = [
    "Could not open the file %s.",
    "Click <b>Save</b> to keep %1$d of {total} files. Then close the window.",
    "{n, plural, one {# file} other {# files}}",
    "  Open the file\r\n\r\nDo not delete the **old** folder  ",
    "Save",
    "",
]
SCRAPS = [
    "Buka",
    "fail",
    "failnya",
    "tidak",
    "Xy",
    "yang",
    "buku-",
    ".",
    ",",
    '"',
    "\n",
    " ",
    " ",
    "\u200b",
    "é",
    "文",
    "😀",
]


@pytest.mark.parametrize(
    ("source", "prefix", "text"),
    [
        ("Open the new file.", "", "Buka fail baharu."),
        ("Open the new file.", "Buka fa", "Buka fail baharu."),
        ("Open the new file.", "buka ", "buka fail baharu."),
        ("Open the new file.", "Sila buka f", "Sila buka fail baharu."),
        ("Open the new file.", "Bukalah", "Bukalah fail baharu."),
        ("Open the new file.", "Buka berkas ", "Buka berkas baharu."),
        ("Open the new file.", "Sila buka fail baharu", "Sila buka fail baharu."),
        ("Open the new file.", "Sila buka fail baharu.", "Sila buka fail baharu."),
        ("Open the new file.", "  Buka  f", "  Buka  fail baharu."),
        ("OPEN THE NEW FILE", "SILA BUKA FA", "SILA BUKA FAIL BAHARU"),
        ("Open %s now", "Sila buka %", "Sila buka %s sekarang"),
        ("Open <b>%s</b>", "Sila buka <b>%s<", "Sila buka <b>%s</b>"),
        ("Do not open the file.", "Usah ", "Usah buka fail."),
        ("Could not open the file.", "Gagal ", "Gagal membuka fail."),
        ("Open the file. Close the window.", "Sila buka fail. ", "Sila buka fail. Tutup tetingkap."),
        ("Open the file. Close the window.", "Sila buka fail. Sila tut", "Sila buka fail. Sila tutup tetingkap."),
        ("Open the file. Close the window.", "Buka fail dan tutup ", "Buka fail dan tutup tetingkap."),
        ("Open the file\nClose the window", "Sila buka fail", "Sila buka fail\nTutup tetingkap"),
    ],
)
def test_it_goes_on_from_what_is_typed(starter, source, prefix, text):
    assert starter.complete(source, prefix).text.replace(" itu", "") == text


def test_following_the_draft_gives_the_draft(starter):
    draft = starter.translate(TEXTS[1])
    for end in range(0, len(draft.text) + 1, 7):
        result = starter.complete(TEXTS[1], draft.text[:end])
        assert (result.text, result.evidence) == (draft.text, draft.evidence)


def test_words_that_are_typed_out_of_order_are_neither_repeated_nor_dropped(starter):
    words = Counter(starter.complete("Open the new file", "Fail baharu ").text.lower().split())
    assert words["fail"] == words["baharu"] == sum(count for word, count in words.items() if "buka" in word) == 1


def test_a_word_that_the_source_has_twice_is_typed_once(starter):
    assert starter.complete("Open the file and save the file", "Sila buka fail ").text.count("fail") == 2


def test_a_full_stop_too_early_loses_no_placeholder(starter):
    assert "%s" in starter.complete("Open the file %s. Close the window.", "Buka. Tutup").text


def test_no_other_word_is_taken_for_a_negation(starter):
    assert "jangan" in starter.complete("Do not open the file.", "Tolonglah ").text.lower()


def test_a_word_that_no_rule_has_is_finished_from_the_bank(starter):
    assert starter.complete("Open the file", "Buka fail dan tetin").text == "Buka fail dan tetingkap"


def test_another_exact_match_is_followed_whole(bank_of):
    translator = Translator(bank_of([("Log in", "Log masuk"), ("Log in", "Daftar diri anda")]))
    for target in ("Log masuk", "Daftar diri anda"):
        result = translator.complete("Log in", target[:2])
        assert (result.text, result.confidence, result.evidence[0].example.target) == (target, 1, target)


def test_terms_and_corrections_hold_in_the_rest(translator):
    translator.add_term("window", "jendela besar")
    translator.learn("Open the folder.", "Buka pelipat.")
    text = translator.complete("Close the window and the folder", "Sila tutup ").text
    assert "jendela besar" in text and "pelipat" in text
    assert translator.complete("Close the window", "Tutup tingkap ").text == "Tutup tingkap "


def test_the_evidence_tells_what_was_typed_from_what_examples_gave(starter):
    result = starter.complete("Open the file", "Sila buka berkas")
    (pair,) = result.pairs
    pieces = {pair.target.sentence.substring(piece.target): piece for piece in result.evidence}
    assert pair.source.sentence.substring(pieces["berkas"].source) == "file"
    assert [(pieces[word].typed, bool(pieces[word].example)) for word in ("Sila", "buka", "berkas")] == [
        (True, False),
        (False, True),
        (True, False),
    ]
    assert result.unknown == ()


@settings(max_examples=150)
@given(st.sampled_from(TEXTS), st.integers(0, 70), st.lists(st.sampled_from(SCRAPS), max_size=6))
def test_any_prefix_gives_a_whole_result(starter, source, followed, scraps):
    start = starter.translate(source).text[:followed].rpartition(" ")[0]
    result = starter.complete(source, prefix := start + " " * bool(start) + "".join(scraps))
    assert result.text.startswith(prefix)
    assert "plural" in source or not Counter(syntax_in(source)) - Counter(syntax_in(result.text))
    for number, pair in enumerate(result.pairs):
        own = [piece for piece in result.evidence if piece.sentence == number]
        assert sorted(word for piece in own for word in piece.source) == list(pair.source.sentence.whole)
        assert sorted(word for piece in own for word in piece.target) == list(pair.target.sentence.whole)
        assert pair.target.text.strip() in result.text
    assert 0 <= result.confidence <= 1


def test_many_placeholders_that_are_alike_are_each_typed_once(starter):
    source = " and ".join(["the file %s"] * 12)
    assert starter.complete(source, "Dokumen %s, " * 7).text.count("%s") == 12


def test_a_prefix_over_the_limit_is_refused(starter):
    with pytest.raises(InputError, match="over the limit"):
        starter.complete("Open", "a" * 10_001)
