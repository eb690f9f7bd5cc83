import pytest

from sstc import Example, Translator
from sstc.tools.quote import quote_for, quotes_for, words_in

LONG = "Before you open the cover of the pump, turn off the power and wait until the motor is completely cold."


@pytest.fixture
def memory(bank_of):
    examples = [
        ("Open the valve.", "Buka injap.", "manual"),
        ("Start the pump.", "Hidupkan pam.", "manual"),
        (LONG, "Sebelum membuka penutup pam, matikan kuasa dan tunggu sehingga motor sejuk sepenuhnya.", "manual"),
        ("Wait 10 minutes.", "Tunggu 10 minit.", "manual"),
        Example("Close", "Tutup", context="menu"),
    ]
    return Translator(bank_of(examples))


def test_each_sentence_falls_in_the_band_of_its_closest_example(memory):
    bands = {
        "Open the valve. Start the pump.": {"context": 6},
        "Start the pump. Open the valve.": {"exact": 6},
        ("Close", "menu"): {"context": 1},
        ("Close", "door"): {"exact": 1},
        "OPEN THE VALVE.": {"95-99": 3},
        LONG.replace("cold", "dry"): {"95-99": 20},  # One of 20 words differs.
        LONG.replace("completely cold", "quite dry"): {"85-94": 20},
        "Open the <b>valve</b>!": {"95-99": 3},
        "Wait 20 minutes.": {"95-99": 3},
        "Open the big valve.": {"75-84": 4},
        "Open the pump.": {"50-74": 3},
        "Clean the filter.": {"new": 3},
        "Zebras eat grass": {"new": 3},
    }
    assert {text: quote_for([text], memory).words for text in bands} == bands


def test_only_what_the_bank_lacks_is_a_repetition_also_in_a_later_document(memory):
    first, second = quotes_for(
        [["Zebras eat grass", "Zebras  eat grass", "Close", "Close"], ["Zebras eat grass"]], memory
    )
    assert (first.words, second.words) == ({"new": 3, "repetitions": 3, "exact": 2}, {"repetitions": 3})
    assert (first + second).to_dict()["words"] == 11


def test_the_engine_expects_all_of_a_match_to_be_right_and_little_of_unknown_words(memory):
    shares = [
        quote_for([text], memory).expected_right for text in ("Open the valve.", "Open the pump.", "zebras graze")
    ]
    assert 1 == shares[0] > shares[1] > 0.5 > shares[2]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Don't re-open it — now!", 4),
        ("<b>Delete</b> %s from <a href='x y'>3 files</a>", 4),
        ("%d / %d", 0),
        ("打开文件", 4),
    ],
)
def test_words_are_counted_without_markup(text, count):
    assert words_in(text) == count
