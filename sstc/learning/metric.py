"""chrF and BLEU as smooth functions of n-gram counts that add up over sentences, which is what tuning needs.

chrF is that of Popović, "chrF: character n-gram F-score for automatic MT evaluation". Reported scores are sacreBLEU's.
"""

import re

import numpy as np

from sstc.kernel import Array, kernel

_CHARACTERS, _WORDS = 6, 4  # The longest n-grams.
SIZE = 3 * (_CHARACTERS + _WORDS)
_BLEU_SHARE = 0.25  # chrF alone would pad a translation with likely words.

_WORD = re.compile(r"[\w'-]+|\S")


def statistics(text: str, reference: str) -> Array:
    """For each length of character n-gram and then of word n-gram: how many each has, and how many they share."""
    counts = np.zeros((_CHARACTERS + _WORDS, 3))
    for split, rows in ((_characters, counts[:_CHARACTERS]), (_words, counts[_CHARACTERS:])):
        wanted = split(reference)
        _count(split(text), wanted, np.zeros(len(wanted), np.int64), rows)
    return counts.ravel()


def chrf(totals: Array) -> float:
    said, wanted, shared = totals.reshape(-1, 3)[:_CHARACTERS].T + 1e-9
    precision, recall = (shared / said).mean(), (shared / wanted).mean()
    return float(500 * precision * recall / (4 * precision + recall))


def bleu(totals: Array) -> float:
    said, wanted, shared = totals.reshape(-1, 3)[_CHARACTERS:].T + 0.1
    return float(100 * np.exp(np.log(shared / said).mean() + min(1 - wanted[0] / said[0], 0)))


def objective(totals: Array) -> float:
    return (1 - _BLEU_SHARE) * chrf(totals) + _BLEU_SHARE * bleu(totals)


def slope(totals: Array) -> Array:
    """The gradient of the objective, by finite differences."""
    totals = totals.astype(np.float64)
    return np.array([(objective(totals + nudge) - objective(totals)) / 0.01 for nudge in 0.01 * np.eye(SIZE)])


def _characters(text: str) -> Array:
    return np.frombuffer("".join(text.split()).encode("utf-32-le"), np.uint32).astype(np.int64)


def _words(text: str) -> Array:
    return np.array(list(map(hash, _WORD.findall(text))), np.int64)


@kernel
def _count(said: Array, wanted: Array, used: Array, counts: Array) -> None:
    for length in range(1, len(counts) + 1):
        row = counts[length - 1]
        row[0], row[1] = max(len(said) - length + 1, 0), max(len(wanted) - length + 1, 0)
        for start in range(len(said) - length + 1):
            for other in range(len(wanted) - length + 1):
                shared = 0
                while shared < length and said[start + shared] == wanted[other + shared]:
                    shared += 1
                if shared == length and used[other] != length:
                    used[other] = length
                    row[2] += 1
                    break
