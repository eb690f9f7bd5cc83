"""The ranking of exact matches, against one that fits every row to the input and sorts them all."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Indel

from sstc import Example, Kind, Translator
from sstc.checks.screening import is_broken
from sstc.engine import ranking, ties
from sstc.engine.exact import exact_match, has_case_of, has_lines_of
from sstc.store.rows import STORED_WORD, Row
from sstc.text.normalisation import plain
from sstc.text.tokens import sentence_of, tokenise

SPELLINGS = ["Don't go", "don't go", "DON'T GO", "Don’t Go", "Don't\ngo", "Don't\r\ngo"]
SOURCES = [SPELLINGS, [f"{text} %s" for text in SPELLINGS] + ["Don't go %S"]]
TARGETS = ["Jangan pergi", "jangan pergi", "Jangan Pergi", "Usah\npergi", "Usah ﬁ", "Usah fi", "Große", "Οδός", "İ ı"]
CONTEXTS = ["", "menu", "door", "road"]
TERMS = [frozenset(), frozenset({(" pergi ", 1)})]


def words_of(text, shift):
    spans = sentence_of(tokenise(text)).spans
    return np.array(
        [(*span, place - 1, (place + shift) % len(spans), 0) for place, span in enumerate(spans)], STORED_WORD
    )


@st.composite
def rows_and_a_source(draw):
    sources, rows = draw(st.sampled_from(SOURCES)), []
    for number in range(1, draw(st.integers(1, 30)) + 1):
        source, target, context = (draw(st.sampled_from(texts)) for texts in (sources, TARGETS, CONTEXTS))
        target += " %s" * ("%" in source and number % 7 > 0)
        kind = draw(st.sampled_from([Kind.EXAMPLE] * 8 + [Kind.CORRECTION, Kind.ENTRY]))
        seen, revised = draw(st.sampled_from([(1, False)] * 8 + [(2, False), (1, True)]))
        words = words_of(source, 0).tobytes(), words_of(target, number % 2).tobytes()
        rows.append(Row(number, kind, source, target, "", context, "", seen, "", *words, None, revised))
    return rows, draw(st.sampled_from(sources))


def plain_ranking(source, context, terms, rows):
    """Groups of matches that tie, the best first."""
    rows = [row for row in rows if row.kind in (Kind.EXAMPLE, Kind.CORRECTION) and has_lines_of(source, row.source)]
    rows = [row for row in rows if row.context == context or not row.depends_on_context()]
    rows = [row for row in rows if not is_broken(row.source, row.target)]
    seen, groups = Counter(plain(row.target) for row in rows for _ in range(row.seen)), {}
    for row in rows:
        match, recency = exact_match(source, row), row.number if row.kind == Kind.CORRECTION else 0
        if match and (recency or all(ties.spaced_out(match.text).count(term) >= times for term, times in terms)):
            fit = 2 if row.context == context else 0 if row.context else 1
            tier = has_case_of(source, row.source), bool(recency and fit), fit
            groups.setdefault((*tier, recency, row.number * row.revised, seen[plain(row.target)]), []).append(match)
    return [groups[rank] for rank in sorted(groups, reverse=True)]


@settings(max_examples=80, deadline=None)
@given(rows_and_a_source(), st.permutations([*CONTEXTS, "other"]), st.sampled_from([*TARGETS, "USAH PERGI"]))
def test_one_ranking_gives_the_plain_one_in_every_context(case, contexts, own):
    rows, source = case
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ranking, "_MANY", 1)
        kept = ranking.Ranking(source, rows)
        for context, terms in ((context, terms) for context in contexts for terms in TERMS):
            expected, found = plain_ranking(source, context, terms, rows), kept.matches(context, terms)
            assert bool(found) == bool(expected)
            if found:
                assert found.first == expected[0][0]
                assert found.best(lambda: own) == max(
                    expected[0], key=lambda m: Indel.normalized_similarity(m.text, own)
                )
                assert found.texts(100) == list(dict.fromkeys(match.text for tied in expected for match in tied))


def test_of_many_targets_that_tie_only_a_few_are_fitted_to_the_input(monkeypatch):
    fitted = []
    monkeypatch.setattr(ties, "exact_match", lambda *given: fitted.append(given) or exact_match(*given))
    sides = [("Cancel", f"Batal {number}") for number in range(500)]
    rows = [
        Row.of(Example(*side, context=str(number)), "", *(words_of(text, 0) for text in side), None)
        for number, side in enumerate(sides)
    ]
    assert ranking.Ranking("CANCEL", rows).matches("", frozenset()).best(lambda: "BATAL 321").text == "BATAL 321"
    assert len(fitted) == 3  # Two show that there is a tie, and the third wins.


def test_a_kept_ranking_follows_corrections_removals_and_undoing(bank_of):
    others = [(f"step {number}", f"langkah {number}") for number in range(35)]  # So that a correction is not folded.
    translator = Translator(bank_of([*others, *(Example("Cancel", "Batal", context=str(n)) for n in range(10))]))
    assert translator.translate("CANCEL").text == "BATAL"
    translator.learn("Cancel", "Hentikan")
    assert translator.translate("CANCEL").text == "HENTIKAN"
    translator.bank.undo()
    assert translator.translate("CANCEL").text == "BATAL"
    translator.bank.remove(source="cancel")
    assert translator.translate("CANCEL").text == "CANCEL"
