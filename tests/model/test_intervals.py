import operator

import numpy as np
import pytest
from hypothesis import given

from sstc.errors import IllFormedError
from sstc.model import IntervalSet
from tests.strategies import word_sets


@pytest.mark.parametrize(
    ("written", "minimal"),
    [
        ("1_5+6_10", "1_5+6_10"),
        ("1_3+3_5", "1_5"),
        ("6_10+1_5", "1_5+6_10"),
        ("1_4+2_6", "1_6"),
        (" 1_2 + 5_6 ", "1_2+5_6"),
        ("", ""),
        ([(5, 6), (1, 2), (3, 3)], "1_2+5_6"),
    ],
)
def test_a_set_is_written_as_a_minimal_left_to_right_list(written, minimal):
    assert str(IntervalSet(written)) == minimal


def test_positions_lie_between_words():
    words = IntervalSet("1_3+5_6")
    assert list(words) == [1, 2, 5]
    assert words.intervals == ((1, 3), (5, 6))
    assert words.end == 6


@pytest.mark.parametrize(
    ("written", "problem"),
    [
        ("1-5", "is not an interval set"),
        ("1_5+", "is not an interval set"),
        ("-1_5", "is not an interval set"),
        ("1_2_3", "is not an interval set"),
        ("0_" + "9" * 5000, "is not an interval set"),
        ("5_2", "ends before it starts"),
        ("3_3", "holds no word"),
        ("0_99999999999", "out of range"),
        ([(-1, 2)], "out of range"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_a_malformed_set_is_refused(written, problem):
    with pytest.raises(IllFormedError, match=problem):
        IntervalSet(written)


def test_numpy_positions_do_not_overflow():
    words = IntervalSet.of(np.array([3, 100], dtype=np.int16))
    assert words == IntervalSet("3_4+100_101")
    assert np.int16(100) in words


@given(word_sets, word_sets)
def test_the_algebra_agrees_with_python_sets(one, other):
    left, right = IntervalSet.of(one), IntervalSet.of(other)
    for operation in (operator.or_, operator.and_, operator.sub):
        assert set(operation(left, right)) == operation(one, other)
    for comparison in (operator.le, operator.lt, operator.ge, operator.gt, operator.eq):
        assert comparison(left, right) == comparison(one, other)
        assert comparison(left & right, right) == comparison(one & other, other)
    assert left.isdisjoint(right) == one.isdisjoint(other)


@given(word_sets)
def test_a_set_is_a_sorted_collection_of_its_words(positions):
    words = IntervalSet.of(positions)
    assert list(words) == [word for word in range(-2, 80) if word in words] == sorted(positions)
    assert (len(words), bool(words)) == (len(positions), bool(positions))


@given(word_sets)
def test_a_set_is_read_back_from_its_written_form(positions):
    words = IntervalSet.of(positions)
    assert {IntervalSet(str(words)), IntervalSet(words.intervals)} == {words}
