"""What comes through a translation unchanged, with the starter bank."""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sstc import InputError, IntervalSet, Translator
from sstc.text.tokens import Sort, tokenise

WORDS = (
    'the file is open new of to not save your Window settings OK Zorbo , . ( ) " %s %d {n} 12 <b> </b> <br/> &amp; a_b'
)
sentences = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14).map(" ".join)


def literals(text):
    return [token for token in tokenise(text) if token.sort is Sort.LITERAL]


@given(sentences)
def test_literals_come_through_once_each_and_ordered_ones_in_order(starter, text):
    before, after = literals(text), literals(starter.translate(text).text)
    assert Counter(token.text for token in after) == Counter(token.text for token in before)
    assert [token.text for token in after if token.ordered] == [token.text for token in before if token.ordered]


@given(st.one_of(sentences, st.text(max_size=40)))
def test_any_text_gives_well_formed_pairs_and_evidence_for_every_word(starter, text):
    result = starter.translate(text)
    assert bool(result.text.strip()) == bool(text.strip())
    assert "".join("".join(pair.target.text for pair in result.pairs).split()) == "".join(result.text.split())
    for number, pair in enumerate(result.pairs):
        for side in ("source", "target"):
            words = [word for piece in result.evidence if piece.sentence == number for word in getattr(piece, side)]
            assert sorted(words) == list(IntervalSet.span(0, len(getattr(pair, side).words)))
    assert 0 <= json.loads(json.dumps(result.to_dict()))["confidence"] <= 1


def test_every_row_of_the_verbatim_list_keeps_its_strings(starter, shared):
    for row in (shared / "examples" / "keep-verbatim.tsv").read_text(encoding="utf-8").splitlines():
        source, *kept = row.split("\t")
        text = starter.translate(source).text
        assert all(text.count(string) == source.count(string) for string in kept), text


def test_lines_and_the_spaces_around_sentences_are_kept(starter):
    one, other = starter.translate("Open the red window.").text, starter.translate("Save my new file.").text
    result = starter.translate("  Open the red window.  Save my new file.\r\n\r\n\tOpen the red window. \n")
    assert result.text == f"  {one}  {other}\r\n\r\n\t{one} \n"
    assert len(result.pairs) == 3


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("red window", "tetingkap merah"),
        ("Red window", "Tetingkap merah"),
        ("Red Window", "Tetingkap Merah"),
        ("RED WINDOW", "TETINGKAP MERAH"),
        ("RED WINDOW %s", "TETINGKAP MERAH %s"),
        ('Open "Red window".', 'Buka "Tetingkap merah".'),
        ("Open <i>red window</i> (%d%%)", "Buka <i>tetingkap merah</i> (%d%%)"),
    ],
)
def test_case_quotes_and_spaces_follow_the_input(starter, source, target):
    assert starter.translate(source).text == target


@pytest.mark.parametrize("text", ["the", "Does the", "<b>the</b>"])
def test_words_that_are_usually_dropped_are_not_when_they_are_all_there_is(starter, text):
    assert any(token.sort is Sort.WORD for token in tokenise(starter.translate(text).text))


def test_a_line_of_thousands_of_words_is_translated_whole(starter):
    assert starter.translate("red window and " * 1700).text.count("merah") == 1700


def test_alternatives_are_distinct_and_leave_the_best_as_it_was(starter):
    text = "Please open the old file in a new window."
    result = starter.translate(text, alternatives=4)
    assert len({result.text, *result.alternatives}) == 5
    assert result.text == starter.translate(text).text


def test_an_unknown_word_lowers_the_confidence(starter):
    assert (
        starter.translate("Open the zorbo blick.").confidence < starter.translate("Open the red window.").confidence < 1
    )


def test_many_lines_are_translated_lazily(starter):
    def lines():
        yield "red window"
        raise AssertionError("read too far")

    assert next(starter.translate_many(lines())).text == "tetingkap merah"


def test_several_jobs_give_what_one_gives(starter):
    lines = [
        f"Open window {number} and save the {word} file." for number in range(90) for word in ("red", "old", "zorbo")
    ]
    one, two = (list(starter.translate_many(lines, jobs=jobs)) for jobs in (1, 2))
    assert [result.text for result in two] == [result.text for result in one]
    assert two[-1].to_dict() == one[-1].to_dict()


def test_settings_out_of_range_are_refused(starter):
    for attempt in (lambda: Translator(starter.bank, beam=0), lambda: starter.translate("a", alternatives=-1)):
        with pytest.raises(InputError):
            attempt()


@pytest.mark.parametrize(
    "literal",
    [
        *["user-guide.pdf", "my-site.com", "https://x.org/文件/file", "C:\\Program Files\\New Folder\\file.txt"],
        *["--color=always", "Ctrl+Home", "%(file name)s", "<%= name %>", "{% if new %}", "`open new file`"],
        *["<code>new file</code>", "IT", "US", "64-bit"],
    ],
)
def test_names_and_code_that_hold_known_words_come_through(starter, literal):
    assert literal in starter.translate(f"Open the {literal} window.").text


@pytest.mark.parametrize("gap", ["\t", "    ", "\\n", "<br>"])
def test_no_word_crosses_a_gap_or_a_written_line_break(starter, gap):
    assert starter.translate(f"red{gap}window").text == f"merah{gap}tetingkap"


@pytest.mark.parametrize("marks", ["<b>{}</b>", "**{}**", "*{}*"])
def test_emphasis_moves_with_its_word_and_is_never_left_empty(starter, marks):
    assert starter.translate(f"Open the {marks.format('new')} file.").text == f"Buka fail {marks.format('baharu')}."
    assert marks.format("") not in starter.translate(f"Open {marks.format('the')} file.").text


@pytest.mark.parametrize(
    ("source", "part"),
    [
        ("Press A to continue", " A "),
        ("a < b", "a < b"),
        ("\x1b[1mOpen\x1b[0m", "\x1b[1mBuka\x1b[0m"),
        ("{count, plural, one {# file} other {# files}}", "{count, plural, one {# fail} other {# fail}}"),
        ("Un-open the file", "Un-open"),
    ],
)
def test_letters_codes_and_prefixes_are_not_lost(starter, source, part):
    assert part in starter.translate(source).text


def test_one_text_is_not_taken_for_many_lines(starter):
    with pytest.raises(InputError, match="takes lines"):
        starter.translate_many("Open it")
