import pytest

from sstc.errors import InputError

FILES = """\
files =
    You have { $n ->
        [0] no files
        [one] a file
       *[other] { $n } files
    } here
"""


def test_only_wording_changes(fill):
    before = (
        "### Notes\r\n\r\n-brand = Send\n-sync = acme\r\n    .gender = neuter\r\n# A note\r\nsave =\r\n"
        "    .label = save {$name} in { -brand }\r\n    .accesskey = s\r\n    .style = width: 3em\r\nref = {save.label}"
    )
    assert fill("a.ftl", before) == before.replace("acme", "ACME").replace("save {$name} in", "SAVE {$name} IN")


def test_a_plural_gets_the_variants_of_its_language(fill, translator):
    assert fill("a.ftl", FILES) == (
        "files =\n    YOU HAVE { $n ->\n        [0] NO FILES\n       *[other] { $n } FILES\n    } HERE\n"
    )
    assert [text for text, _ in translator.asked] == ["You have {1} here", "no files", "{ $n } files"]
    assert "[few] { $n } FILES\n        [many] { $n } FILES\n       *[other]" in fill("b.ftl", FILES, "ru")


def test_a_plural_may_be_left_without_words(fill):
    before = "a = { $n ->\n        [one] one\n       *[other] { $n }\n    }\n"
    assert fill("a.ftl", before) == before.replace("        [one] one\n", "")


def test_a_selection_that_is_no_plural_keeps_its_variants(fill):
    before = "a = { $g ->\n        [male] he\n       *[other] they\n    }\n"
    assert fill("a.ftl", before) == before.replace("] he", "] HE").replace("they", "THEY")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_wrapped_sentence_is_translated_whole(fill, end):
    output = fill("a.ftl", "a =\n  open the\n  file.\n\n  Then go.\n".replace("\n", end))
    assert output == "a =\n  OPEN THE FILE.\n\n  THEN GO.\n".replace("\n", end)


def test_what_would_be_syntax_is_quoted(fill, translator):
    translator.known["go"] = "* satu\n.dua"
    assert fill("a.ftl", 'a = go\nb = {" "}x {"{"}') == 'a = { "*" } satu\n    { "." }dua\nb = { " " }X { "{" }'


def test_variants_are_examples(write, pairs):
    target = "files = Anda ada { $n ->\n *[other] {$n} fail\n} di sini\n"
    found = pairs(write("en.ftl", FILES), write("ms.ftl", target))
    assert found == [("You have {1} here", "Anda ada {1} di sini"), ("{ $n } files", "{ $n } fail")]


def test_a_faulty_message_is_refused_with_its_line(fill):
    with pytest.raises(InputError, match=r"a.ftl:2: this is not Fluent"):
        fill("a.ftl", "a = b\nc = { $ }\n")
