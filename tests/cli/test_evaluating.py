import json

import pytest
import sacrebleu
from sacrebleu.metrics import CHRF
from sacrebleu.significance import PairedTest

from sstc import Bank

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


def test_intervals_and_the_paired_test_are_sacrebleu_s_and_the_widest_gaps_come_first(bkb, write):
    sources = [
        f"{verb} the {noun}"
        for verb in ("Open", "Close", "Save", "Delete")
        for noun in ("window", "folder", "picture", "door")
    ]
    references = bkb("translate", stdin="\n".join(sources)).stdout.splitlines()
    references[:8] = [f"{text} itu" for text in references[:8]]
    texts = bkb("translate", stdin="\n".join(sources)).stdout.splitlines()
    others = [*(f"{text} itu" for text in texts[:-1]), ""]
    test = write("test.tsv", "".join(f"{s}\t{r}\n" for s, r in zip(sources, references, strict=True)))
    outputs = write("other.txt", "\r\n".join([*others, "", ""]))
    scores = json.loads(bkb("evaluate", test, "--against", outputs, "--lines", 2, "--json").stdout)
    own, other = PairedTest([("a", texts), ("b", others)], {"chrF": CHRF()}, [references], "bs")()[1]["chrF2"]
    against = scores["against"]
    assert (scores["chrf_margin"], against["chrf_p"]) == (round(float(own.ci), 2), round(other.p_value, 4))
    assert (against["chrf"], against["differing"], len(against["lines"])) == (round(other.score, 2), 16, 2)
    assert [against["lines"][0][name] for name in ("place", "chrf", "against_chrf")] == ["test.tsv:16", 100, 0]


def test_a_bank_does_not_differ_from_itself_and_one_sentence_proves_nothing(bkb, write, bank):
    test = write("test.tsv", HELD_OUT)
    assert bkb("evaluate", test, "--against", bank).stdout.count("the same") == 2
    outputs = write("other.txt", bkb("translate", stdin="Open the picture\nDelete the folder\nzorblat\n").stdout)
    assert "lower, but too few sentences differ for a test" in bkb("evaluate", test, "--against", outputs).stdout
    assert json.loads(bkb("evaluate", test, "--against", outputs, "--json").stdout)["against"]["chrf_p"] == 1


def test_a_profile_is_compared_with_the_bank_alone(bkb, write, bank):
    profile = {"source_lang": "en", "target_lang": "ms", "weights": {}, "scores": [["", "gambar", -900]]}
    with Bank(bank) as own:
        own.add([("picture", "imej")])
        own.add_profile("plain", profile)
    test = write("test.tsv", "Close the picture\tTutup imej\n")
    expected = [bkb("translate", "Close the picture", *flags).stdout.strip() for flags in ([], ["--profile", "plain"])]
    (line,) = json.loads(bkb("evaluate", test, "--against-profile", "plain", "--json").stdout)["against"]["lines"]
    assert [line["text"], line["against_text"]] == expected


def test_what_cannot_be_compared_is_explained(bkb, write, bank_of):
    test = write("test.tsv", HELD_OUT)
    wrong = {write("short.txt", "Buka\n"): "1 line, for 3 sentences", bank_of([], "en", "fr").path: "en to fr"}
    for other, message in wrong.items():
        assert message in bkb("evaluate", test, "--against", other, code=1).stderr
