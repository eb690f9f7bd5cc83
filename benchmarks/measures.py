"""Scores, speeds and the cost of a command, and the tables that show them."""

import json
import platform
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import sacrebleu
from rapidfuzz import fuzz, process

from benchmarks.corpora import Pair
from sstc import Translator
from sstc.bank.bank import backend_of
from sstc.bank.training import exercises_for
from sstc.engine.engine import BEAM
from sstc.engine.merge.derivation import Derivation
from sstc.kernel import Array
from sstc.learning.tuning import Exercise
from sstc.model.example import as_example

MOSES_IN_YARDSTICKS = 2.0  # The speed of Moses with cube pruning at a pop limit of 50, measured apart.

# Run by a small process of its own, since a child starts with the peak memory of its parent.
_WATCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
print(json.dumps([time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / megabyte]))
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def cost_of(*arguments: object) -> Cost:
    """Of one `bkb` command, from start to end."""
    command = [sys.executable, "-c", _WATCHER, sys.executable, "-m", "bkb", *map(str, arguments)]
    return Cost(*json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout))


def translations(translator: Translator, pairs: Sequence[Pair]) -> list[str]:
    return [result.text for result in translator.translate_many([pair[0] for pair in pairs])]


def exercises(translator: Translator, pairs: Sequence[Pair]) -> list[Exercise]:
    """The single sentences that the bank has no exact match for, ready for tuning."""
    return exercises_for(backend_of(translator.bank), map(as_example, pairs))


def derivations(own: Sequence[Exercise], weights: Array) -> list[Derivation]:
    """The best of each, for the exercises of one bank."""
    return own[0].engine.translate([each.tokens for each in own], weights)


def chrf(texts: Sequence[str], pairs: Sequence[Pair]) -> float:
    return sacrebleu.corpus_chrf(texts, [[pair[1] for pair in pairs]]).score


def scores(texts: Sequence[str], pairs: Sequence[Pair]) -> str:
    return f"{sacrebleu.corpus_bleu(texts, [[pair[1] for pair in pairs]]).score:.1f} / {chrf(texts, pairs):.1f}"


def speed(translator: Translator, pairs: Sequence[Pair]) -> float:
    """Whitespace-separated source words a CPU-second, loading excluded."""
    translator.translate("Zorbo warms up")
    start = time.process_time()
    translations(translator, pairs)
    return _words(pairs) / (time.process_time() - start)


def first_speed(bank: Path, pairs: Sequence[Pair], beam: int = BEAM) -> float:
    """The speed of a new process, to which every word is new."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process_of_its_own:
        return process_of_its_own.submit(_speed_of_bank, bank, pairs, beam).result()


def _speed_of_bank(bank: Path, pairs: Sequence[Pair], beam: int) -> float:
    return speed(Translator(bank, beam=beam), pairs)


def yardstick(memory: Sequence[Pair], pairs: Sequence[Pair]) -> float:
    """The speed of scanning a whole memory for each sentence's closest source, which any machine can measure."""
    sources, start = [pair[0] for pair in memory], time.process_time()
    for source, *_ in pairs[:300]:
        process.extractOne(source, sources, scorer=fuzz.ratio, processor=None)
    return _words(pairs[:300]) / (time.process_time() - start)


def show_table(title: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
    print(f"\n## {title}\n", *("| " + " | ".join(map(str, line)) + " |" for line in lines), sep="\n", flush=True)


def show_machine() -> None:
    print(f"{platform.platform()}, Python {platform.python_version()}, sacreBLEU {sacrebleu.__version__}")


def _words(pairs: Sequence[Pair]) -> int:
    return sum(len(pair[0].split()) for pair in pairs)
