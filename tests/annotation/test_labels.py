import pickle

from sstc import SSTC, Node, SynchronousSSTC, TranslationElement
from sstc.annotation.labels import labelled

ENGLISH = SSTC("children picked up", Node("pick", "1_3", "0_3", [Node("children", "0_1", "0_1", lemma="kid")], "VERB"))
MALAY = SSTC("kanak-kanak mengutip", Node("kutip", "1_2", "0_2", [Node("kanak-kanak", "0_1", "0_1")]))
LINKS = (TranslationElement("0_1", "0_1"), TranslationElement("1_3", "1_2"))
PAIR = SynchronousSSTC(ENGLISH, MALAY, LINKS, (TranslationElement("0_3", "0_2"),))


def labels(pair):
    return [(node.pos, node.lemma) for tree in (pair.source, pair.target) for node in tree.nodes()]


def test_missing_classes_and_lemmas_are_derived_and_given_ones_stay():
    found = labels(labelled(PAIR, ("en", "ms")))
    assert found == [("VERB", "pick_up"), ("NOUN", "kid"), ("VERB", "kutip"), ("NOUN", "kanak-kanak")]


def test_what_is_derived_leaves_the_pair_equal_even_after_pickling():
    copy = pickle.loads(pickle.dumps(labelled(PAIR, ("en", "ms"))))
    assert copy == PAIR and hash(copy) == hash(PAIR) and all(map(all, labels(copy)))


def test_a_lemma_is_drawn_where_it_differs_from_the_label():
    assert ENGLISH.draw().splitlines()[1:] == ["pick VERB 1_3/0_3", "└─ children (kid) 0_1/0_1"]


def test_every_node_of_a_bank_s_example_has_a_class_and_a_lemma(bank_of):
    bank = bank_of([PAIR, ("He wrote 3 letters.", "Dia menulis 3 pucuk surat.")])
    pairs = [example.pair for example in bank] + [bank.example(1).pair, bank.search("wrote")[0].example.pair]
    assert all(all(map(all, labels(pair))) for pair in pairs)
    assert pairs[0] == PAIR and labels(pairs[0])[1] == ("NOUN", "kid")


def test_every_node_of_a_result_has_a_class_and_a_lemma(starter):
    exact, built = starter.translate("Open the window. Print the zyzzyvas.").pairs
    assert all(map(all, labels(exact) + labels(built)))
    assert "zyzzyva" in built.source.nodes()[1].lemma
    assert built.source.guesser and built.target.guesser
