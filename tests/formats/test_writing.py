import csv
import io

import pytest
from lxml import etree
from translate.storage import tmx

from bkb.formats.reading import read_examples
from bkb.formats.writing import FORMATS, svg, write_examples
from sstc.errors import InputError
from sstc.model import (
    SSTC,
    Annotation,
    Example,
    Kind,
    Node,
    Outline,
    Sentence,
    Side,
    SynchronousSSTC,
    TranslationElement,
)

AWKWARD = [
    Example('=SUM(A1) "x", <b> & _Open', "'+60 é", origin="@home", context="-menu"),
    Example("two\nlines", "dua\tbaris", origin="shop"),
]
PAIR = Outline(
    Side(
        Sentence.of_words("pick <b> up!", ["pick", "<b>", "up", "!"]),
        (-1, 0, 0, 0),
        (0, 1, 0, -1),
        ("VERB", "X", "ADP", ""),
    ),
    Side(Sentence.split("angkat <b>"), (-1, 0), (0, 1)),
).to_pair()


@pytest.mark.parametrize("name", ["a.xml", "a.tmx", "a.csv", "a.TMX.gz"])
def test_what_is_written_is_read_back_the_same(tmp_path, name):
    assert write_examples(AWKWARD, tmp_path / name, "en", "ms").examples == 2
    assert list(read_examples([tmp_path / name])) == AWKWARD


def test_a_tsv_has_a_line_an_example_and_tells_what_that_cost(tmp_path):
    assert write_examples(AWKWARD, tmp_path / "a.tsv", "en", "ms").flattened == 1
    lines = (tmp_path / "a.tsv").read_text("utf-8").splitlines()
    assert lines == ['=SUM(A1) "x", <b> & _Open\t\'+60 é\t@home', "two lines\tdua baris\tshop"]


def test_no_csv_cell_can_become_a_formula(tmp_path):
    write_examples(AWKWARD, tmp_path / "a.csv", "en", "ms")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as stream:
        assert list(csv.reader(stream))[1] == ["'" + AWKWARD[0].source, "''+60 é", "'@home", "'-menu"]


def test_another_tool_reads_the_tmx(tmp_path):
    examples = [*AWKWARD, Example("cat", "kucing", origin="terms", kind=Kind.TERM)]
    write_examples(examples, tmp_path / "a.tmx", "en", "ms_MY")
    units = tmx.tmxfile.parsefile(str(tmp_path / "a.tmx")).units
    assert [(unit.source, unit.target) for unit in units] == [(example.source, example.target) for example in examples]
    assert list(read_examples([tmp_path / "a.tmx"])) == examples


def test_conllu_keeps_trees_and_links(tmp_path):
    example = Example(PAIR.source.text, PAIR.target.text, "shop", annotation=Annotation.of(PAIR))
    write_examples([example], tmp_path / "a.conllu", "en", "ms")
    [read] = read_examples([tmp_path / "a.conllu"])
    assert (read.annotation.source, read.annotation.target, read.origin) == (PAIR.source, PAIR.target, "shop")
    assert read.annotation.snode_pairs == PAIR.snode_pairs


@pytest.mark.parametrize(
    ("name", "message"),
    [("a.pdf", "names no format"), ("no/a.tsv", "cannot write"), ("a.conllu", "needs both trees")],
)
def test_a_failed_export_leaves_no_file(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        write_examples(AWKWARD, tmp_path / name, "en", "ms")
    assert not list(tmp_path.iterdir())


def test_the_picture_has_the_nodes_with_their_intervals_and_a_line_from_each_linked_word():
    picture = etree.fromstring(svg(PAIR))
    assert {"pick_up[VERB]", "0_1+2_3/0_4", "<b>", "angkat"} <= {text.text for text in picture.iter("{*}text")}
    assert [len(link.findall("{*}line")) for link in picture.iter("{*}g")] == [3, 2]


def test_a_node_with_no_word_is_drawn_apart_from_the_others():
    tree = SSTC("a b", Node("S", "", "0_2", [Node("a", "0_1", "0_1"), Node("gap", "", ""), Node("NP", "", "1_2")]))
    picture = etree.fromstring(svg(SynchronousSSTC(tree, tree, (), (TranslationElement("0_2", "0_2"),))))
    assert len({(box.get("x"), box.get("y")) for box in picture.iterfind("{*}rect[@class='node']")}) == 8


@pytest.mark.parametrize("suffix", [name for name in FORMATS if name != "tbx"])
def test_every_writer_takes_s_sstcs_with_or_without_an_id_and_an_origin(tmp_path, suffix):
    path = tmp_path / f"pairs.{suffix}"
    assert write_examples([PAIR, Example.of_pair(PAIR, name="lift", origin="notes")], path, "en", "ms").examples == 2
    read = list(read_examples([path]))
    assert [(example.source, example.target) for example in read] == [("pick <b> up!", "angkat <b>")] * 2
    assert read[1].origin == "notes" and ("lift" in path.read_text()) == (suffix not in ("tsv", "csv"))


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_list_with_what_is_no_example_leaves_no_file_and_not_a_byte_in_a_stream(tmp_path, suffix):
    for place in (tmp_path / "pairs", stream := io.BytesIO()):
        with pytest.raises(InputError, match="<SSTC 'angkat <b>'> is not an example"):
            write_examples([PAIR, PAIR.target], place, "en", "ms", format_name=suffix)
    assert (list(tmp_path.iterdir()), stream.getvalue()) == ([], b"")
