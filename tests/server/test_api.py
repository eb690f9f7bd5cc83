import re
from pathlib import Path

import pytest

from sstc import Translator
from sstc.folders import default_bank
from sstc.model.provenance import BUILT_IN, annotator_of


def draft(http, source, **row):
    (answer,) = http.post("/api/drafts", json={"rows": [{"source": source, **row}]}).json()
    return answer


def outline(source_heads=(-1, 2, 0), target_links=(0, 1)):
    """Open the hatch, Buka palka."""
    source = {"text": "Open the hatch", "words": ["Open", "the", "hatch"], "heads": source_heads, "links": [0, -1, 1]}
    target = {"text": "Buka palka", "words": ["Buka", "palka"], "heads": [-1, 0], "links": target_links}
    return {"source": source, "target": target}


def linked_words(outline):
    source, target = (list(zip(side["words"], side["links"], strict=True)) for side in outline.values())
    return {(word, other) for word, link in source for other, same in target if link == same >= 0}


def test_a_draft_of_several_sentences_has_one_outline_and_evidence_for_each_word(reader):
    answer = draft(reader, "Open the window. Print the zyzzyva.")
    assert answer["text"].startswith("Buka tetingkap. ")
    assert answer["unknown"] == ["zyzzyva"]
    assert {("window", "tetingkap"), ("zyzzyva", "zyzzyva")} <= linked_words(answer["outline"])
    assert [word for word, other in linked_words(answer["outline"]) if other == "Buka"] == ["Open"]
    assert sorted(word for piece in answer["evidence"] for word in piece["source"]) == list(range(8))
    assert answer["evidence"][0]["example"]["source"] == "Open the window."
    assert reader.post("/api/trees", json=answer["outline"]).is_success


def test_an_outline_gives_snodes_strees_and_pairs(reader):
    trees = reader.post("/api/trees", json=outline()).json()
    assert [(node["label"], node["snode"], node["stree"], node["parent"]) for node in trees["source"]] == [
        ("Open", "0_1", "0_3", None),
        ("hatch", "2_3", "1_3", 0),
        ("the", "1_2", "1_2", 1),
    ]
    assert [(pair["source"], pair["target"]) for pair in trees["stree_pairs"]] == [("0_3", "0_2"), ("1_3", "1_2")]


@pytest.mark.parametrize(("heads", "reason"), [([-1, 2, 1], "cycle"), ([-1, -1, 0], "2 roots"), ([-1], "3 words")])
def test_an_ill_formed_outline_is_explained(reader, heads, reason):
    assert reason in reader.post("/api/trees", json=outline(heads)).json()["error"]


def test_an_outline_is_learned_as_given(http):
    crossed = outline(target_links=[1, 0])
    http.post("/api/corrections", json={"source": "Open the hatch", "target": "Buka palka", "outline": crossed})
    assert linked_words(draft(http, "Open the hatch")["outline"]) == {("Open", "palka"), ("hatch", "Buka")}


@pytest.mark.parametrize(("edited", "annotator"), [(False, BUILT_IN), (True, f"given + {BUILT_IN}")])
def test_a_draft_s_tree_is_given_only_once_it_is_edited(http, edited, annotator):
    answer = draft(http, "Print zyzzyva")
    if edited:
        answer["outline"]["source"]["heads"] = [1, -1] if answer["outline"]["source"]["heads"] == [-1, 0] else [-1, 0]
    correction = {"source": "Print zyzzyva", "target": answer["text"], "outline": answer["outline"]}
    assert http.post("/api/corrections", json=correction).is_success
    sides = draft(http, "Print zyzzyva")["outline"].values()
    assert annotator_of(*(side["guess"].rpartition(" ")[0] or "given" for side in sides)) == annotator


def test_a_correction_holds_in_its_context(http):
    http.post("/api/corrections", json={"source": "Exit", "target": "Susur", "context": "road"})
    assert draft(http, "Exit", context="road")["text"] == "Susur" != draft(http, "Exit")["text"]


@pytest.mark.parametrize(("target", "insist"), [("Keluar %s", None), ("\u200b", None), ("Keluar 12", "force")])
def test_a_broken_pair_is_refused_by_every_route_and_only_a_number_can_be_insisted_on(http, target, insist):
    pair = {"source": "Exit", "target": target}
    suggestion = {"q": "Exit", "s": target, "source": "en", "target": "ms"}
    for route, body in (("/api/corrections", pair), ("/api/terms", pair), ("/suggest", suggestion)):
        answer = http.post(route, json=body)
        assert (answer.status_code, answer.json().get("insist")) == (400, insist) and "--" not in answer.text
    assert len(http.get("/api/history").json()) == 1
    assert http.post("/api/corrections", json=pair | {"force": True}).status_code == (200 if insist else 400)


def test_a_term_is_listed_and_removed_with_its_context(http):
    terms = [{"source": "window", "target": "tingkap"}, {"source": "window", "target": "jendela", "context": "house"}]
    for term in terms:
        http.post("/api/terms", json=term)
    assert http.get("/api/terms").json() == terms
    http.delete("/api/terms?source=window&context=")
    assert http.get("/api/terms").json() == terms[1:]


def test_any_change_is_undone_and_redone_once(http):
    first, second = (
        http.post("/api/corrections", json={"source": "Exit", "target": target}).json()["change"]
        for target in ("Henti", "Undur")
    )
    assert http.get("/api/history?limit=2").json() == [second, first]
    older = http.get("/api/history?offset=1&limit=1")
    assert (older.json(), older.headers["X-Total-Count"]) == ([first], "3")
    assert [http.post("/api/undo", json={"token": first["token"]}).status_code for _ in range(2)] == [200, 409]
    assert (draft(http, "Exit")["text"], http.get("/api/history/undone").json()) == ("Undur", [first])
    assert [http.post("/api/redo", json={"token": first["token"]}).status_code for _ in range(2)] == [200, 409]
    http.post("/api/undo", json={"token": http.get("/api/history").json()[0]["token"]})
    assert draft(http, "Exit")["text"] == "Henti"


def test_the_glossary_lists_the_terms_in_force(http):
    for target in ("tingkap", "jendela"):
        http.post("/api/terms", json={"source": "window", "target": target})
    assert http.get("/api/terms").json() == [{"source": "window", "target": "jendela"}]
    assert "jendela" in draft(http, "Print the window.")["text"]
    assert [http.delete("/api/terms?source=window").status_code for _ in range(2)] == [204, 404]


def test_the_concordance_gives_the_words_sought_and_their_counterparts(reader):
    (hit,) = reader.get("/api/concordance", params={"q": "new letter"}).json()
    assert (hit["example"]["target"], hit["source"], hit["target"]) == ("Buka surat baharu.", [2, 3], [1, 2])
    assert reader.get("/api/concordance", params={"q": "' OR 1=1 --%"}).json() == []
    assert reader.get("/api/concordance", params={"q": " "}).status_code == 400


def test_the_starter_has_nothing_to_undo_and_is_copied_by_the_first_correction(serve):
    http = serve(Translator()).http
    before = http.get("/api/bank").json()
    assert http.post("/api/undo", json={"token": before["id"]}).status_code == 409
    assert (before["starter"], http.get("/api/history").json(), default_bank().exists()) == (True, [], False)
    http.post("/api/corrections", json={"source": "Exit", "target": "Henti"})
    after = http.get("/api/bank").json()
    assert (after["starter"], after["id"], after["examples"]) == (False, before["id"], before["examples"] + 1)


def test_openapi_and_the_manual_describe_every_route(reader):
    paths = reader.get("/openapi.json").json()["paths"]
    assert all(
        route["description"] and "4XX" in route["responses"] for path in paths.values() for route in path.values()
    )
    manual = (Path(__file__).parents[2] / "docs" / "server.md").read_text(encoding="utf-8")
    assert set(paths) <= set(re.findall(r"/[\w/{}]+", manual))
