"""What the trees do for a translation."""

import numpy as np
import pytest

from bkb.formats import xml
from sstc import Example, Kind, Translator
from sstc.engine import engine as stages
from sstc.engine.analysis.analysis import with_heads
from sstc.engine.transfer.grammar import MAX_RUN
from sstc.model import Annotation, Outline, Sentence, Side, heads_of
from tests.toy import NOUNS, linked

PHRASAL = [
    linked("he/0 picks/1 the/2 ball/3 up/1", "dia/0 mengutip/1 bola/3 itu/2"),
    linked("she/0 sees/1 the/2 lamp/3", "dia/0 nampak/1 lampu/3 itu/2"),
]
IDIOM = [
    linked("he/0 kicked/1 the/1 bucket/1", "dia/0 meninggal/1 dunia/1"),
    linked("she/0 kicked/1 the/2 old/3 ball/4", "dia/0 menendang/1 bola/4 lama/3 itu/2"),
    linked("a bucket/0", "baldi/0"),
]
WORDS = [Example(noun, word, kind=Kind.ENTRY) for noun, word in NOUNS.items()]


@pytest.mark.parametrize(
    ("source", "target", "snode"),
    [
        ("she picks the lamp up", "dia mengutip lampu itu", "1_2+4_5 ↔ 1_2"),
        ("he picks up the ball", "dia mengutip bola itu", "1_3 ↔ 1_2"),
        ("she picks up the lamp", "dia mengutip lampu itu", "1_3 ↔ 1_2"),
    ],
)
def test_a_snode_is_found_whole_with_a_gap_or_without(bank_of, source, target, snode):
    result = Translator(bank_of(PHRASAL)).translate(source)
    assert result.text == target and snode in map(str, result.pairs[0].snode_pairs)


def test_a_part_of_a_snode_does_not_take_the_translation_of_the_whole(bank_of):
    assert Translator(bank_of(PHRASAL)).translate("she sees up").unknown == ("up",)


@pytest.mark.parametrize("examples", [IDIOM[:1], IDIOM])
def test_an_idiom_is_used_at_most_once(bank_of, examples):
    translator = Translator(bank_of(examples))
    assert translator.translate("he kicked the old bucket").text.count("meninggal") <= 1
    assert "meninggal" not in translator.translate("the bucket").text
    assert translator.translate("she kicked the bucket").text.endswith(" meninggal dunia")


def test_a_slot_takes_a_phrase_of_any_length(bank_of):
    examples = [
        linked("turn/0 the/1 lamp/2 off/0 now/3", "sekarang/3 padamkan/0 lampu/2 itu/1"),
        linked("the lamp/0 of the house/1 near/2 the wall/3", "lampu/0 rumah/1 dekat/2 dinding/3"),
    ]
    phrase = "the lamp of the house of the boat of the bird of the flag"
    result = Translator(bank_of([*examples, *WORDS])).translate(f"turn {phrase} off now")
    assert len(phrase.split()) > MAX_RUN
    assert "padamkan lampu rumah bot burung bendera" in result.text and not result.unknown


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("Open the stone table box roof flower door.", "pintu bunga bumbung kotak meja batu"),
        ("Open the zorb quux blick fnord wug glorp.", "glorp wug fnord blick quux zorb"),
        ("Open my new Zorbo.", "Zorbo baharu saya"),
        ("Open my friend's car.", "kereta kawan saya"),
        ("Open the file that I saved.", "fail yang saya"),
    ],
)
def test_a_noun_phrase_comes_out_head_first(starter, source, words):
    assert words in starter.translate(source).text


@pytest.mark.parametrize(
    ("heads", "target"),
    [((1, -1, 1, 1), "kami menghantar kanak-kanak buku"), ((1, -1, 3, 1), "kami menghantar buku kanak-kanak")],
)
def test_one_changed_arc_changes_the_text_and_is_in_the_result(starter, monkeypatch, heads, target):
    analyse = stages.analyse
    monkeypatch.setattr(stages, "analyse", lambda *given: with_heads(analyse(*given), np.array([*heads, -1])))
    result = starter.translate("we send children books")
    assert (result.text, heads_of(result.pairs[0].source)) == (target, heads)


def test_a_word_never_seen_takes_its_place_from_its_context(bank_of, shared):
    examples = list(xml.read(shared / "examples" / "two-examples.xml"))
    (pair,) = Translator(bank_of(examples)).translate("if the oil level is not at the new ADD mark").pairs
    assert heads_of(pair.source) == (-1, 3, 3, 4, 5, 0, 4, 10, 10, 10, 6)


def with_trees(example, heads):
    """The example with one tree on both sides, which have as many words."""
    links = range(len(heads))
    sides = (Side(Sentence.split(text), heads, links) for text in (example.source, example.target))
    return Example(example.source, example.target, annotation=Annotation.of(Outline(*sides).to_pair()))


@pytest.mark.parametrize("heads", [(-1, 0, 0, 0), (2, 3, -1, 2), None], ids=["flat", "non-projective", "missing"])
def test_a_bank_translates_whatever_its_trees(bank_of, heads):
    pairs = [("I drink tea today", "saya meminum teh sekarang"), ("you cook rice here", "awak memasak nasi sini")]
    examples = [linked(*(" ".join(f"{w}/{n}" for n, w in enumerate(side.split())) for side in pair)) for pair in pairs]
    translator = Translator(bank_of([with_trees(example, heads) for example in examples] if heads else examples))
    assert translator.translate("you drink rice today").text == "awak meminum nasi sekarang"
