"""The stages pass values, and so does a translator."""

import pickle

from sstc import Translator
from sstc.engine.features import as_vector
from sstc.engine.merge.derivation import texts_of
from sstc.engine.merge.hypergraph import best
from sstc.text.tokens import tokenise
from tests.engines import engine_of
from tests.toy import GARAGE

LINES = ["Open the red window.", "My old friend's car is not here.", "Save %d files to <b>Zorbo</b>", "cat " * 90] * 3


def test_a_hypergraph_outlasts_other_translations():
    (engine, _), sentences = engine_of(GARAGE), [tokenise("the old water pump")]
    graph = engine.search(engine.analyse(sentences), as_vector({}), 100)
    before = texts_of(engine.forest, graph, best(graph), sentences)[0]
    engine.translate([tokenise("when the lamp is dry")], as_vector({}))
    assert texts_of(engine.forest, graph, best(graph), sentences)[0] == before == ["pam air lama itu"]


def test_a_sentence_is_translated_alike_in_any_batch(starter):
    assert [result.to_dict() for result in starter.translate_many(LINES)] == [
        starter.translate(line).to_dict() for line in LINES
    ]


def test_a_correction_holds_from_the_next_result_of_a_batch(translator):
    results = translator.translate_many(["Open the red window."] * 8)
    texts = [next(results).text for _ in range(4)]
    translator.learn("Open the red window.", "Buka jendela merah.")
    assert "jendela" not in texts[-1] and next(results).text == "Buka jendela merah."


def test_a_result_is_small_and_outlives_its_bank(bank_of):
    with Translator(bank_of(GARAGE)) as translator:
        result = translator.translate("Ali turns the water pump off")
    pickled = pickle.dumps(result)
    assert len(pickled) < 5000 and pickle.loads(pickled).to_dict() == result.to_dict()


def test_the_work_on_a_sentence_without_stops_grows_as_its_length(starter):
    short, long = (starter.translate(" ".join(["open the red window and"] * n)) for n in (40, 200))
    assert max(len(pair.source.words) for pair in long.pairs) == max(len(pair.source.words) for pair in short.pairs)
    assert long.text.count("merah") == 200
