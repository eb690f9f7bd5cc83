import pytest

from bkb.formats.reading import ReadOptions, read_examples
from bkb.formats.writing import write_examples
from sstc.errors import InputError
from sstc.model import heads_of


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
