"""Scoring translations with sacreBLEU, and telling whether two systems differ by more than chance.

The intervals and the test are those of Koehn, "Statistical Significance Tests for Machine Translation Evaluation".
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF
from sacrebleu.significance import PairedTest, Result

# For a test. Five sentences fall on one side by chance once in 16 times, yet sacreBLEU gives p = 0.001 even for none.
FEWEST_DIFFERING = 6

_BLEU_TOKENISERS = {"zh": "zh", **dict.fromkeys(["ja", "th", "lo", "km", "my"], "char")}  # For scripts without spaces.
_RESAMPLES, _FEWEST_RESAMPLES = 1000, 100
_MAX_DRAWN = 10_000_000  # Sentences, in all the resamples. sacreBLEU holds them at once, in 80 bytes each.


class Score(NamedTuple):
    score: float
    margin: float  # Half the width of the 95% confidence interval.
    signature: str
    p_value: float | None  # Of the difference from the first system. It is sacreBLEU's, or 1 if there is no test.


class Difference(NamedTuple):
    """The chrF of two translations of one sentence."""

    place: int
    first: float
    second: float


def scores(systems: Sequence[Sequence[str]], references: Sequence[str], language: str) -> list[dict[str, Score]]:
    """The BLEU and the chrF of each system, whose translations are into a base language such as `ms`."""
    metrics: dict[str, Any] = {"BLEU": BLEU(tokenize=_BLEU_TOKENISERS.get(language), force=True)}
    metrics["chrF"] = CHRF()
    resamples = max(_FEWEST_RESAMPLES, min(_RESAMPLES, _MAX_DRAWN // len(references)))
    named = [(str(number), texts) for number, texts in enumerate(systems)]
    signatures, columns = PairedTest(named, metrics, [references], "bs", resamples)()
    scored: list[dict[str, Score]] = [{} for _ in systems]
    for name, (column, signature) in zip(metrics, signatures.items(), strict=True):
        results = cast(list[Result], columns[column])
        for own, texts, result in zip(scored, systems, results, strict=True):
            differing = sum(one != other for one, other in zip(systems[0], texts, strict=True))
            is_testable = differing >= FEWEST_DIFFERING and result.score != results[0].score
            p_value = result.p_value if is_testable or result.p_value is None else 1.0
            own[name] = Score(result.score, float(result.ci or 0), str(signature), p_value)
    return scored


def largest_differences(first: Sequence[str], second: Sequence[str], references: Sequence[str]) -> list[Difference]:
    """The sentences that two systems translate differently, by the gap in their chrF."""
    chrf = CHRF()
    differences = [
        Difference(place, *(chrf.sentence_score(text, [reference]).score for text in texts))
        for place, (*texts, reference) in enumerate(zip(first, second, references, strict=True))
        if texts[0] != texts[1]
    ]
    return sorted(differences, key=lambda difference: -abs(difference.first - difference.second))
