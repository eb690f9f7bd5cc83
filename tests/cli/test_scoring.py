import json

import pytest
import sacrebleu

pytestmark = pytest.mark.usefixtures("bank")

HELD_OUT = "Open the picture\tBuka gambar\nDelete the folder\tPadam folder\nSave the window\tSimpan tetingkap\n"


def test_scores_are_those_of_sacrebleu_for_what_translate_gives(bkb, write):
    sources, targets = ["Siti opens the red door.", "Open the picture"], ["Siti membuka pintu biru itu.", "Buka gambar"]
    test = write("test.tsv", "".join(f"{source}\t{target}\n" for source, target in zip(sources, targets, strict=True)))
    texts = bkb("translate", stdin="\n".join(sources)).stdout.splitlines()
    scores = json.loads(bkb("evaluate", test, "--json").stdout)
    assert scores["bleu"] == round(sacrebleu.corpus_bleu(texts, [targets]).score, 2)
    assert scores["chrf"] == round(sacrebleu.corpus_chrf(texts, [targets]).score, 2)
    assert (scores["sentences"], scores["exact_matches"]) == (2, 1)
    assert scores["chrf_signature"] in bkb("evaluate", test).stdout


def test_each_entry_is_scored_in_its_context(bkb, write):
    entries = 'msgctxt "state"\nmsgid "Open"\nmsgstr "Terbuka"\n\nmsgctxt "action"\nmsgid "Open"\nmsgstr "Buka"\n'
    bkb("import", write("app.po", entries))
    assert json.loads(bkb("evaluate", "app.po", "--json").stdout)["chrf"] == 100


def test_chinese_is_scored_by_characters(bkb, write):
    bkb("import", write("zh.tsv", "Open the window\t打开窗口\n"), "--bank", "zh.bkb", "--to", "zh-CN")
    assert json.loads(bkb("evaluate", "zh.tsv", "--bank", "zh.bkb", "--json").stdout)["bleu"] == 100


def test_tuning_is_a_change_that_can_be_undone(bkb, write):
    assert bkb("tune", write("dev.tsv", HELD_OUT), "--seed", 7).stdout.startswith("Tuned on 3 sentences")
    assert json.loads(bkb("stats", "--json").stdout)["tuned"]
    bkb("undo")
    assert not json.loads(bkb("stats", "--json").stdout)["tuned"]


def test_the_bank_is_not_tuned_on_its_own_examples(bkb, pairs):
    assert "nothing to tune on" in bkb("tune", pairs, code=1).stderr
