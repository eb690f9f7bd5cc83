import pytest
from hypothesis import given
from hypothesis import strategies as st

from sstc.text.messages import choices
from sstc.text.messages.structure import stretches


def wording(text):
    return [text[start:end].strip() for start, end, is_syntax in stretches(text) if not is_syntax]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("door;red lamp;key;", ["door", "red lamp", "key"]),
        ("door; lamp;", ["door", "lamp"]),
        ("door;", ["door"]),
        ("Pictures (*.png);;All (*)", ["Pictures (*.png)", "All (*)"]),
        ("one car | many cars", ["one car", "many cars"]),
        ("{0} None|{1} One|[2,*] :count cars", ["None", "One", ":count cars"]),
        ("Got {n, plural, offset:1\n one {# car}\n other {# cars}} today", ["Got", "# car", "# cars", "today"]),
        ("{g, select, other {a {n, plural, other {b '{c}' d}}}}", ["a", "b", "d"]),
        ("It {0,choice,0#is empty|1<has {0} cars}.", ["It", "is empty", "has {0} cars"]),
        ("{0,choice,0#none|1<{0, plural, other {some}}}", ["none", "some"]),
        ("A stray }\n{n, plural, other {cars}}\ndoor;key;", ["A stray }", "cars", "door", "key"]),
    ],
)
def test_each_item_and_branch_is_wording_of_its_own(message, expected):
    assert wording(message) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Stop; then go; then rest.",
        "It ends here;",
        "Wait&hellip;&nbsp;now",
        "Fine ;) go",
        "Set [on|off]",
        "{n, plural, a",
    ],
)
def test_other_semicolons_bars_and_braces_divide_nothing(text):
    assert wording(text) == [text]


PARTS = ["{n, plural,", "{0,choice,", "one {", "other {", "0#", "1<", "{x}", "a", *"{}}|;'# \n"]


@given(st.lists(st.sampled_from(PARTS), max_size=12).map("".join))
def test_the_stretches_hold_every_visible_character_once(text):
    assert "".join("".join(text[start:end] for start, end, _ in stretches(text)).split()) == "".join(text.split())


@pytest.mark.parametrize("opening", ["{n, plural, other {", "{0,choice,0#"])
def test_choices_nested_without_end_are_refused(opening):
    with pytest.raises(choices.ChoiceError):
        choices.parse(opening * 2000 + "a" + "}" * opening.count("{") * 2000)
