"""A floor under the quality on real text."""

import sacrebleu

from sstc import Translator


def pairs_in(path):
    return [tuple(line.split("\t")) for line in path.read_text(encoding="utf-8").split("\n") if line]


def test_a_small_real_bank_keeps_its_quality(bank_of, shared):
    training, dev = (pairs_in(shared / "data" / f"software.{name}.tsv") for name in ("train", "dev"))
    results = Translator(bank_of(training[:1500])).translate_many([pair[0] for pair in dev])
    texts, references = [result.text for result in results], [[pair[1] for pair in dev]]
    assert sacrebleu.corpus_chrf(texts, references).score > 62.6
    assert sacrebleu.corpus_bleu(texts, references).score > 42
