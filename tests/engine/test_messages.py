"""A program's messages keep their syntax through the search. Each is judged by what it was built from."""

import re
from collections import Counter
from string import Formatter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sstc import Translator
from sstc.checks.placeholders import draft_fault
from sstc.text.tokens import tokenise

# By syntax: what takes the next value and so keeps its turn, what may move, and the pairs that enclose words.
SYNTAXES = {
    "C": (["%s", "% d", "%-5.2f", "%zu", "%<PRIu64>"], ["%%"], []),
    "Java": (["%,d", "%(d", "%<s", "%tY"], ["%1$s", "{0,number,integer}"], [("''", "''")]),
    "Python": (["{}", "{:,.2f}"], ["{user[name]}", "{file.size!r:>{width}}", "%(file)s"], []),
    "Apple": (["%@", "%lld", "%#@files@"], ["%2$#@items@"], [("^[", "](inflect: true)")]),
    "Qt": (["%n"], ["%1", "%L2"], [("<b>", "</b>"), ('<a href="file">', "</a>")]),
    ".NET": ([], ["{0,-8:N2}", "{1:dd MMMM yyyy}"], []),
    "Laravel": ([], [":file", ":Name"], [("<i>", "</i>")]),
    "Sphinx": ([], [":class:`Window`", "``open file``"], [(":ref:`", " <new-file>`")]),
    "BBCode": ([], ["example.org/user/settings"], [("[color=red]", "[/color]"), ("[b]", "[/b]")]),
    "Markdown": ([], ["`save`"], [("[", "](docs/new-file)")]),
    "Phrase": ([], ["{3}"], [("{1>", "<1}"), ("{2>", "<2}")]),
}
NESTABLE = {"Qt", "BBCode", "Phrase"}

phrases = st.sampled_from(["the file", "new", "open", "of", "to", "name", "delete", "your settings", "is not", "red"])


@st.composite
def messages(draw, syntax):
    ordered, free, pairs = SYNTAXES[syntax]
    parts = draw(st.lists(st.one_of(phrases, st.sampled_from(ordered + free)), min_size=2, max_size=7))
    for opener, closer in pairs if syntax in NESTABLE else pairs[:1]:
        start = draw(st.integers(0, len(parts)))
        end = draw(st.integers(start, len(parts))) if syntax in NESTABLE else start
        parts[start:end] = [opener + " ".join(["window", *parts[start:end]]) + closer]
    return " ".join(parts) + draw(st.sampled_from(["", ".", "?"]))


def occurrences(text, spellings):
    return re.findall("|".join(map(re.escape, sorted(spellings, key=len, reverse=True))), text) if spellings else []


@pytest.mark.parametrize("syntax", SYNTAXES)
@settings(max_examples=25)
@given(data=st.data())
def test_a_translation_has_its_sources_directives_and_well_nested_tags(starter, syntax, data):
    ordered, free, pairs = SYNTAXES[syntax]
    source = data.draw(messages(syntax))
    target = starter.translate(source).text
    in_turn = [*ordered, *(end for pair in pairs for end in pair)]
    ours, theirs = (occurrences(text, in_turn + free) for text in (source, target))
    assert Counter(theirs) == Counter(ours)
    assert [each for each in theirs if each in in_turn] == [each for each in ours if each in in_turn]
    for opener, closer in pairs:
        enclosed = target.partition(opener)[2].partition(closer)[0].lower()
        assert "tetingkap" in enclosed or "window" in enclosed  # In "window the file" it is a verb that no example has.
    if syntax == "Python":
        assert sorted(f[1:] for f in Formatter().parse(target + " {}") if f[1] is not None) == sorted(
            f[1:] for f in Formatter().parse(source + " {}") if f[1] is not None
        )
    assert draft_fault(source, target) is None


FRAMES = [
    "<>;<>;<>;",
    "{0} <>|{1} <>|[2,*] <>",
    "<> {n, plural, offset:1\n  =0 {<>}\n  other {{g, select, female {<>} other {<>}}}}",
    "{0,choice,0#<>|1#<>|1<<>}.",
]


@given(st.sampled_from(FRAMES), st.lists(phrases, min_size=4, max_size=4))
def test_each_item_and_branch_is_translated_as_if_it_stood_alone(starter, frame, texts):
    def filled(items):
        return re.sub("<>", lambda _: next(items), frame)

    result = starter.translate(filled(iter(texts)))
    assert result.text == filled(starter.translate(text).text for text in texts)
    assert "".join("".join(pair.target.text for pair in result.pairs).split()) == "".join(result.text.split())


def test_a_list_that_the_bank_has_whole_comes_back_as_stored_but_lends_no_separators(bank_of):
    translator = Translator(bank_of([("door;key;", "pintu;kunci;anak kunci;"), ("door;", "daun"), ("door", "pintu")]))
    assert translator.translate("door;key;").text == "pintu;kunci;anak kunci;"
    assert translator.translate("door;door;").text == "pintu;pintu;"


def test_a_date_pattern_stays_unless_the_bank_has_a_local_form(bank_of):
    translator = Translator(bank_of([("MMM d", "d MMM"), ("a", "satu"), ("d", "h")]))
    assert [translator.translate(pattern).text for pattern in ("MMM d", "MMMM d, h:mm a")] == [
        "d MMM",
        "MMMM d, h:mm a",
    ]


def test_a_pair_of_codes_moves_with_its_word(starter):
    assert starter.translate("<1>File</1> name").text == "Nama <1>fail</1>"


@pytest.mark.parametrize(("opener", "closer"), [("[b]", "[/b]"), ("[", "](docs/new)"), ("**", "**")])
@pytest.mark.parametrize("address", ["https://example.org/a?b[0]=c", "example.org/user"])
def test_an_address_ends_before_the_closer_of_its_pair(opener, closer, address):
    assert [token.text for token in tokenise(opener + address + closer)] == [opener, address, closer]
