import pytest

from bkb.formats.messages.inline import Code, Mask, Shape, protected, with_pairs


def named(name):
    return Code(Shape.WORD, name, f"<x id='{name}'/>", name=name)


def native(tag):
    return Code(Shape.EMPTY, tag, tag, tag)


@pytest.mark.parametrize(
    ("pieces", "shown"),
    [
        ([named("START_LINK"), "Red", named("CLOSE_LINK"), " car"], "<1>Red</1> car"),
        (
            [named("START_LINK"), "a", named("CLOSE_LINK"), named("START_LINK_1"), "b", named("CLOSE_LINK")],
            "<1>a</1><2>b</2>",
        ),
        ([named("START_TIME"), " to ", named("CLOSE_DATE")], "{1} to {2}"),
        ([named("CLOSE_LINK"), "a", named("START_LINK")], "{1}a{2}"),
    ],
)
def test_lone_codes_that_name_the_ends_of_an_element_are_a_pair(pieces, shown):
    assert Mask(with_pairs(pieces)).text == shown


def test_lone_codes_that_stand_for_tags_cannot_be_put_back_crossed():
    mask = Mask(with_pairs([native("<b>"), "Red", native("<br>"), native("</b>")]))
    assert mask.restore("<b>Merah<br></b>", str) == "<b>Merah<br></b>"
    assert mask.restore("</b>Merah<br><b>", str) is None


def test_a_protected_stretch_moves_as_one_word_and_comes_back_whole():
    stretch = protected([Code(Shape.EMPTY, 1, "<sm/>"), "R & D", Code(Shape.EMPTY, 2, "<em/>")], "m", str.lower)
    mask = Mask(["Open ", stretch])
    assert mask.text == "Open {1}"
    assert mask.restore("{1} dibuka", str) == "<sm/>r & d<em/> dibuka"
