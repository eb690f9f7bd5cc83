import io
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from bkb.formats import xml
from sstc.errors import InputError
from sstc.model import SSTC, Annotation, Example, Kind, Node, Outline, Sentence, Side, TranslationElement
from tests.strategies import examples

SAMPLE = Path(__file__).parents[3] / "samples" / "corpus.xml"
SCHEMA = etree.XMLSchema(file=str(xml.SCHEMA))

DOOR = """\
<?xml version="1.0" encoding="UTF-8"?>
<bkb version="1" source-lang="en" target-lang="ms">
  <example id="door">
    <source text="red door!">
      <w>red</w><w>door</w><w>!</w>
      <node label="door" pos="NOUN" snode="1_2" stree="0_3">
        <node label="red" snode="0_1" stree="0_1"/>
      </node>
    </source>
    <target text="pintu merah">
      <node label="pintu" snode="0_1" stree="0_2">
        <node label="merah" snode="1_2" stree="1_2"/>
      </node>
    </target>
    <snode source="0_1" target="1_2"/>
    <snode source="1_2" target="0_1"/>
    <stree source="0_3" target="0_2"/>
    <stree source="0_1" target="1_2"/>
  </example>
</bkb>
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("xml") / "corpus.xml"


def read(path, document):
    path.write_bytes(document.encode() if isinstance(document, str) else document)
    return list(xml.read(path))


def refusal(path, document):
    """The message that a document is refused with, less the file's name."""
    with pytest.raises(InputError) as caught:
        read(path, document)
    assert str(caught.value).startswith(f"{path}:")
    return str(caught.value).removeprefix(f"{path}:")


def written(*examples):
    stream = io.BytesIO()
    xml.write(examples, stream, "en", "ms")
    return stream.getvalue()


def without(document, tag):
    return re.sub(rf" *</?{tag}\b.*\n", "", document)


def chain(depth):
    side = Side(Sentence.split("a " * depth), tuple(range(-1, depth - 1)), (-1,) * depth)
    pair = Outline(side, Side(Sentence.split("b"), (-1,), (-1,))).to_pair()
    return Example(pair.source.text, "b", name="chain", annotation=Annotation.of(pair))


def test_an_example_is_read_as_given(path):
    [example] = read(path, DOOR)
    assert (example.name, example.place) == ("door", f"{path}:3")
    assert example.pair.source == SSTC(
        Sentence("red door!", ((0, 3), (4, 8), (8, 9))), Node("door", "1_2", "0_3", [Node("red", "0_1", "0_1")], "NOUN")
    )
    assert example.pair.snode_pairs == (TranslationElement("0_1", "1_2"), TranslationElement("1_2", "0_1"))
    assert example.pair.stree_pairs == (TranslationElement("0_3", "0_2"), TranslationElement("0_1", "1_2"))


def test_an_example_is_written_as_a_person_would_lay_it_out(path):
    assert written(*read(path, DOOR)).decode() == DOOR


def test_an_example_with_only_texts_has_no_annotation(path):
    document = """<bkb><example origin="gimp" context="menu" kind="term" count="3">
        <source text="Save"/><target text="Simpan"/></example></bkb>"""
    assert read(path, document) == [Example("Save", "Simpan", "gimp", "menu", kind=Kind.TERM, count=3)]


@pytest.mark.parametrize(
    ("document", "snode_pairs"),
    [
        pytest.param(DOOR, (), id="all else is given"),
        pytest.param(without(DOOR, "stree"), None, id="no STREE pairs"),
        pytest.param(without(DOOR, "node"), None, id="no trees"),
        pytest.param(DOOR.replace('id="door"', 'snodes="unknown"'), None, id="said to be unknown"),
        pytest.param(without(DOOR, "node").replace('id="door"', 'snodes="none"'), (), id="said to be none"),
    ],
)
def test_absent_snode_pairs_are_none_only_where_all_else_is_given(path, document, snode_pairs):
    [example] = read(path, without(document, "snode"))
    assert example.annotation.snode_pairs == snode_pairs


@pytest.mark.parametrize(("document", "declared"), [(DOOR, ("en", "ms")), ("<bkb/>", (None, None))])
def test_the_languages_come_from_the_root(path, document, declared):
    path.write_text(document, encoding="utf-8")
    assert xml.languages(path) == declared


@pytest.mark.parametrize(
    "document",
    [
        pytest.param(DOOR.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(DOOR.replace("\n", ""), id="one line"),
        pytest.param(DOOR.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(DOOR.replace("UTF-8", "UTF-16").encode("utf-16"), id="UTF-16"),
        pytest.param(DOOR.replace("<w>red</w>", "<w> r<!-- c -->e<![CDATA[d]]>\n</w><?pi?>"), id="padded word"),
        pytest.param(
            DOOR.replace(
                "<bkb", '<bkb xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="x"'
            ),
            id="schema location",
        ),
    ],
)
def test_other_spellings_of_a_document_read_alike(path, document):
    assert read(path, document) == read(path, DOOR)


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ('stree="0_1"', 'stree="0_4"', 7, 'the STREE 0_4 of node "red" reaches past the sentence\'s 3 words.'),
        ('stree="0_1"', 'stree="0_2"', 6, 'the STREE 0_2 of node "red" overlaps its parent\'s SNODE at 1_2.'),
        ('stree="0_1"', 'stree="0-1"', 7, '"0-1" is not an interval set.'),
        ('stree="0_3"', 'stree="0_2"', 4, 'the STREE 0_2 of the root "door" leaves out "!".'),
        ('stree="0_1"', 'stre="0_1"', 7, '<node> has no attribute "stre". Did you mean "stree"?'),
        ("<w>!</w>", "", 4, '"!" is in the text but in none of its words.'),
        ("<w>!</w>", "<word>!</word>", 5, "<source> cannot hold <word>. Remove it, or use <w> or <node>."),
        ("</source>", "red door</source>", 4, '<source> cannot hold the loose text "red door". Put the sentence in'),
        ("</source>", "<node/></source>", 9, "the source has a second root."),
        ("</source>", '</source><source text="a"/>', 9, "there is a second <source>."),
        (' text="pintu merah"', "", 10, "<target> has no text attribute."),
        ('source="1_2" target="0_1"', 'source="0_1" target="1_2"', 16, "the SNODE pairs 0_1 ↔ 1_2 and 0_1 ↔ 1_2 share"),
        ('<stree source="0_1" target="1_2"', '<stree source="0_1" target="0_1"', 18, "the SNODE pair 0_1 ↔ 1_2 lies"),
        ('<stree source="0_3" target="0_2"/>', "", 3, "the whole strings are not a STREE pair."),
        ('id="door"', 'id="door" kind="word"', 3, '"word" is not a kind of example.'),
        ('id="door"', 'id="door" count="1.5"', 3, 'the count "1.5" is not usable.'),
        ('id="door"', 'id="door" snodes="no"', 3, 'snodes="no" has no meaning.'),
        ('id="door"', 'id="door" snodes="none"', 3, 'snodes="none" contradicts the <snode> elements.'),
        ("</target>", "</source>", 14, "this is not well-formed XML"),
        ("pintu merah", "pintu & merah", 10, "this is not well-formed XML"),
        ("pintu merah", "pintu&nbsp;merah", 10, "this is not well-formed XML (Entity 'nbsp' not defined)."),
    ],
)
def test_a_fault_in_an_example_is_reported_with_its_line_and_id(path, old, new, line, problem):
    assert refusal(path, DOOR.replace(old, new, 1)).startswith(f'{line}: example "door": {problem}')


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ("", "1: the file holds no XML."),
        ("Save\tSimpan\n", "1: the file holds no XML."),
        ("<a/>", "1: the root element is <a>."),
        ('<bkb version="2" new="x"/>', '1: the file is of version "2", and only 1 can be read. Upgrade sstc-mt.'),
        ('<bkb source_lang="en"/>', '1: <bkb> has no attribute "source_lang". Did you mean "source-lang"?'),
        ("<bkb>\n<Example/></bkb>", "2: <bkb> cannot hold <Example>. Did you mean <example>?"),
        ("<bkb>Save</bkb>", '1: <bkb> cannot hold the loose text "Save".'),
        ('<bkb><example><source text="a"/></example></bkb>', "1: there is no <target>."),
        ('<bkb><example><source text="a"/><target text=" "/></example></bkb>', "1: the target is empty."),
        ('<!DOCTYPE bkb [<!ENTITY e "en">]><bkb source-lang="&e;"/>', "1: the file has a DOCTYPE"),
        (b'<bkb>\n<example id="caf\xe9"/></bkb>', "2: the bytes cannot be decoded"),
    ],
)
def test_a_file_that_is_no_bank_document_is_refused(path, document, message):
    assert refusal(path, document).startswith(message)


@pytest.mark.parametrize("document", [DOOR, DOOR.replace("\n", "")], ids=["many lines", "one line"])
def test_a_file_cut_short_anywhere_is_not_well_formed(path, document):
    for size in range(document.index("<example"), document.rindex(">")):
        assert "not well-formed XML" in refusal(path, document[:size])


def test_lines_are_exact_in_a_long_file(path):
    document = DOOR.replace("<example", "\n" * 70_000 + "<example").replace('stree="0_1"', 'stree="0_4"')
    assert refusal(path, document).startswith("70007: ")


@pytest.mark.parametrize("use", [xml.languages, lambda path: list(xml.read(path))])
def test_a_missing_file_is_reported(tmp_path, use):
    with pytest.raises(InputError, match=r"absent\.xml: cannot read the file"):
        use(tmp_path / "absent.xml")


def test_examples_come_before_the_rest_of_the_file_is_read(path):
    path.write_text(DOOR.replace("</bkb>", "<<<"), encoding="utf-8")
    assert next(xml.read(path)).name == "door"


@given(st.lists(examples(), max_size=2))
def test_what_is_written_is_valid_and_reads_back_the_same(path, originals):
    document = written(*originals)
    SCHEMA.assertValid(etree.fromstring(document))
    assert read(path, document) == originals


def test_an_annotation_of_nothing_but_whitespace_separated_words_is_not_lost(path):
    example = Example("a b", "c", annotation=Annotation(Sentence.split("a b"), Sentence.split("c")))
    assert read(path, written(example)) == [example]


def test_the_deepest_tree_that_is_written_reads_back(path):
    example = chain(xml.MAX_TREE_DEPTH)
    assert read(path, written(example)) == [example]


def test_a_deeper_tree_is_neither_written_nor_read(path):
    with pytest.raises(InputError, match='example "chain": the tree is more than 2,040 nodes deep'):
        written(chain(xml.MAX_TREE_DEPTH + 1))
    assert "more than 2,040 nodes deep" in refusal(path, '<bkb><example><source text="a">' + "<node>" * 3000)


def test_a_label_that_xml_cannot_hold_is_reported_and_the_document_left_open():
    annotation = Annotation(SSTC("a", Node("\x07", "0_1", "0_1")), Sentence.split("b"))
    good, stream = Example("a", "b"), io.BytesIO()
    with pytest.raises(InputError, match=r'example "bell": .* has a character that XML cannot hold'):
        xml.write([good, replace(good, name="bell", annotation=annotation)], stream, "en", "ms")
    assert stream.getvalue().endswith(b"</example>\n")


def test_the_sample_is_valid_and_shows_every_hard_case():
    SCHEMA.assertValid(etree.parse(SAMPLE))
    pairs = {example.name: example.pair for example in xml.read(SAMPLE)}
    assert len(pairs) == 12
    assert str(pairs["lamp-off"].source.root.snode) == "1_2+5_6"
    assert str(pairs["no-car"].source.root.children[0].stree) == "0_2+3_7"
    assert not any(1 in node.snode for node in pairs["no-car"].source.nodes())
    assert not pairs["clean-car"].target.root.snode

    inverted = Outline.of(pairs["to-market"])
    drives, to, pergi, dengan = 1, 2, 1, 4
    assert (inverted.source.heads[to], inverted.target.heads[dengan]) == (drives, pergi)
    assert inverted.source.links[drives] == inverted.target.links[dengan]
    assert inverted.source.links[to] == inverted.target.links[pergi]


def test_the_two_reference_examples_are_valid_and_come_back_as_given(shared):
    original = shared / "examples" / "two-examples.xml"
    SCHEMA.assertValid(etree.parse(original))
    assert written(*xml.read(original)) == re.sub(rb"<!--.*-->\n", b"", original.read_bytes())
