import json

import pytest

pytestmark = pytest.mark.usefixtures("bank")


def test_an_element_is_listed_with_its_kind_its_count_and_an_example(bkb):
    element, example = bkb("lookup", "turns", "off").stdout.splitlines()
    assert element == "1  SNODE  turns … off → memadamkan" and "Ali turns the old lamp off." in example


def test_a_stored_stree_is_found_and_json_has_its_examples(bkb):
    (found,) = json.loads(bkb("lookup", "the red door", "--json").stdout)["translations"]
    assert (found["kind"], found["target"], found["examples"][0]["name"]) == ("STREE", "pintu merah itu", "red-door")


def test_words_that_are_no_element_give_those_that_have_them(bkb):
    result = bkb("lookup", "Ali … lamp")
    assert "among others" in result.stderr and "STREE  Ali turns the old lamp off" in result.stdout


def test_it_says_when_there_is_nothing_or_more(bkb):
    assert "No translation element" in bkb("lookup", "zorblat").stderr
    assert "more than these 1" in bkb("lookup", "… the …", "-n", 1).stderr
