from dataclasses import replace

import pytest

from benchmarks.treebank import equal_words, through_a_bank
from bkb.formats.reading import ReadOptions, read_examples
from bkb.formats.writing import write_examples
from sstc import Translator
from sstc.errors import InputError
from sstc.model import Annotation, Kind, heads_of


def sentence(*words, comments=""):
    """Each word is "ID FORM HEAD", and perhaps its MISC."""
    rows = [[*word.split(), "_"] for word in words]
    return (
        comments
        + "".join(f"{n}\t{form}\t_\tX\t_\t_\t{head}\t_\t_\t{misc}\n" for n, form, head, misc, *_ in rows)
        + "\n"
    )


def test_trees_are_kept_and_words_follow_the_text(write):
    source = write(
        "a.en.conllu", sentence("1-2 don't _", "1 do 3", "2 n't 3", "3 go 0 SpaceAfter=No", "3.1 x _", "4 ! 3")
    )
    target = write(
        "a.es.conllu",
        sentence("1 sal 0", "2-3 del _", "2 de 4", "3 el 4", "4 mar 1", comments="# text = sal del mar\n"),
    )
    [example] = read_examples([target, source], ReadOptions("en", "es"))
    english, spanish = example.annotation.source, example.annotation.target
    assert (english.text, english.words, heads_of(english)) == ("don't go!", ("do", "n't", "go", "!"), (2, 2, -1, 2))
    assert (spanish.words, heads_of(spanish)) == (("sal", "del", "mar"), (-1, 2, 0))
    assert example.annotation.snode_pairs is None


@pytest.mark.parametrize(
    ("target", "message"),
    [
        (sentence("1 ya 0"), "ends before this sentence"),
        (sentence("1 ya 0") + "1\tya\t_", "ms.conllu:3: .*ten columns"),
        (sentence("1 ya 0") + sentence("1 ya 2"), "HEAD"),
        (sentence("1 ya 0") + sentence("1 ya 0", "2 ya 0"), "2 roots"),
        (sentence("1 ya 0") + sentence("1 ya 0", comments="# text = ya lah\n"), '"lah" is in the text'),
        (sentence("1 ya 0") + sentence("1 ya 0", comments="# sent_id = 9\n"), "sent_id differs"),
    ],
    ids=range(6),
)
def test_treebanks_that_are_faulty_or_out_of_step_are_refused(write, pairs, target, message):
    with pytest.raises(InputError, match=message):
        pairs(write("en.conllu", sentence("1 yes 0") * 2), write("ms.conllu", target))


def test_real_treebanks_are_read_whole(shared, pairs):
    assert len(pairs(shared / "data" / "ud", target_lang="id")) == 1000


def test_lemmas_are_kept_through_a_bank_and_its_export(write, bank_of, tmp_path):
    source = write("a.en.conllu", "1\tdata\tdatum\tNOUN\t_\t_\t0\t_\t_\t_\n\n")
    target = write("a.ms.conllu", "1\tdata\t_\tNOUN\t_\t_\t0\t_\t_\t_\n\n")
    bank = bank_of(read_examples([source, target], ReadOptions("en", "ms")))
    write_examples(bank, tmp_path / "out.conllu", "en", "ms")
    rows = [line.split("\t") for line in (tmp_path / "out.conllu").read_text().splitlines() if "\t" in line]
    assert [row[2] for row in rows] == ["datum", "_"]
    assert bank.example(1).annotator == "conllu"


def test_a_guessed_tree_is_written_with_its_lemmas(bank_of, tmp_path):
    write_examples(bank_of([("Files", "Tulisan")]), tmp_path / "out.conllu", "en", "ms")
    rows = [line.split("\t") for line in (tmp_path / "out.conllu").read_text().splitlines() if "\t" in line]
    assert [row[1:4] for row in rows] == [["Files", "file", "NOUN"], ["Tulisan", "tulis", "NOUN"]]


PHRASAL = """\
# sent_id = lamp-1/en
# lang = en
# origin = notes
# kind = correction
# text = Off it went
1\tOff\t_\tADP\t_\t_\t3\tcompound:prt\t_\tLink=1
2\tit\tit\tPRON\t_\t_\t3\tnsubj\t_\tLink=2
3\twent\tgo_1\tVERB\t_\t_\t0\troot\t_\tLink=1

# sent_id = lamp-1/ms
# lang = ms
# origin = notes
# kind = correction
# text = Ia padam
1\tIa\tia\tPRON\t_\t_\t2\tnsubj\t_\tLink=2
2\tpadam\tpadam\tVERB\t_\t_\t0\troot\t_\tLink=1

"""


def test_each_word_of_a_node_keeps_its_lemma_and_relation_through_a_bank_xml_and_reversal(write, bank_of, tmp_path):
    bank = bank_of(read_examples([write("in.conllu", PHRASAL)]))
    example = bank.example("lamp-1")
    assert example.kind is Kind.CORRECTION
    assert [(node.label, node.relation) for node in example.pair.source.nodes()] == [
        ("Off_went", "root"),
        ("it", "nsubj"),
    ]
    write_examples(bank, tmp_path / "all.xml", "en", "ms")
    (copied,) = read_examples([tmp_path / "all.xml"])
    fewer_phrases = replace(copied.pair, stree_pairs=copied.pair.stree_pairs[:1])
    stored_whole = bank_of([replace(copied, annotation=Annotation.of(fewer_phrases))])
    for number, examples in enumerate([bank, copied, stored_whole]):
        write_examples(examples, tmp_path / f"{number}.conllu", "en", "ms")
        assert (tmp_path / f"{number}.conllu").read_text() == PHRASAL
    (turned,) = Translator(stored_whole, reverse=True).translate("Ia padam").pairs
    assert turned.target.word_tree.relations == ("compound:prt", "nsubj", "root")


def test_a_real_treebank_comes_out_of_a_bank_as_it_went_in(shared, write, tmp_path):
    paths = [shared / "data" / "ud" / f"{code}_pud-ud-test.conllu" for code in ("en", "id")]
    firsts = [write(path.name, "\n\n".join(path.read_text(encoding="utf-8").split("\n\n")[:25])) for path in paths]
    words, *equal = equal_words(firsts, through_a_bank(firsts, tmp_path / "out.conllu"))
    assert words > 1000 and equal == [words] * 5
