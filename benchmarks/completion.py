"""Predictive typing: a simulated translator types each reference, and takes the next word whenever it is right.

Quality is measured on projects that the bank does not have, and speed on the largest bank.
"""

import json
import random
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from benchmarks.corpora import DEV_PROJECTS, SIZES, TEST_PROJECTS, Data, Pair, command_line, learnable
from benchmarks.measures import show_machine, show_table
from sstc import Translator

System = Callable[[str, str], str]  # What it shows after a prefix, given the source and the prefix.
Judge = Callable[[str, str], bool]  # Whether what is shown starts with the rest of the word that is wanted.


def exactly(shown: str, wanted: str) -> bool:
    return not shown[:1].isspace() and shown.split()[:1] == [wanted]


def but_for_case_and_spaces(shown: str, wanted: str) -> bool:
    """For a system that works on lower-cased tokens, and takes `%s` for two."""
    return bool(re.match(r"\s*" + r"\s*".join(map(re.escape, wanted.lower())) + r"(?!\w)", shown.lower()))


def next_words(system: System, pairs: Sequence[Pair], judge: Judge) -> float:
    """The percentage of the references' words that are shown whole, given all the words before them."""
    return 100 * statistics.mean(judge(system(source, prefix), word) for source, prefix, word in _words(pairs))


def keystrokes_saved(system: System, pairs: Sequence[Pair], judge: Judge) -> float:
    """In percent of the references' characters. One key takes the rest of a word, and the space after it."""
    keys = 0
    for source, prefix, word in _words(pairs):
        typed = next((n for n in range(len(word)) if judge(system(source, prefix + word[:n]), word[n:])), len(word))
        keys += typed + 1
    return 100 - 100 * keys / sum(len(word) + 1 for *_, word in _words(pairs))


def completing(translator: Translator, source: str, prefix: str) -> str:
    return translator.complete(source, prefix).text[len(prefix) :]


def following(draft_of: Callable[[str], str], source: str, prefix: str) -> str:
    """The fixed draft, from the word after that start of it which is closest to the words typed."""
    draft, typed = draft_of(source).split(), prefix.lower().split(" ")[:-1]
    lowered, begun = [word.lower() for word in draft], prefix.rpartition(" ")[2]
    end = min(range(len(draft) + 1), key=lambda n: (Levenshtein.distance(typed, lowered[:n]), abs(n - len(typed))))
    rest = " ".join(draft[end:])
    return rest[len(begun) :] if rest.lower().startswith(begun.lower()) else ""


@contextmanager
def peer(command: Sequence[str], answers: Path) -> Iterator[System]:
    """A program that answers each line of JSON, `[source, prefix]`, with a string. It is asked nothing twice."""
    lines = answers.read_text(encoding="utf-8").splitlines() if answers.exists() else []
    known = {(source, prefix): shown for source, prefix, shown in map(json.loads, lines)}
    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process,
        answers.open("a", encoding="utf-8") as file,
    ):

        def system(source: str, prefix: str) -> str:
            if (source, prefix) not in known:
                print(json.dumps([source, prefix]), file=process.stdin, flush=True)
                known[source, prefix] = json.loads(process.stdout.readline())
                print(json.dumps([source, prefix, known[source, prefix]]), file=file, flush=True)
            return known[source, prefix]

        yield system


def milliseconds(translator: Translator, pairs: Sequence[Pair]) -> tuple[list[float], list[float]]:
    """Of each completion that the typist asks for, and of those whose prefix has left the draft."""
    every, searched, draft_of = [], [], cache(lambda source: translator.translate(source).text)

    def timed(source: str, prefix: str) -> str:
        start = time.process_time()
        shown = completing(translator, source, prefix)
        every.append(1000 * (time.process_time() - start))
        searched.extend(every[-1:] * (not draft_of(source).startswith(prefix)))
        return shown

    completing(translator, "Zorbo warms up", "Zorbo sedang xy")
    completing(translator, "Zorbo warms up", "Zorbo sedang pem")
    keystrokes_saved(timed, pairs, exactly)
    return every, searched


def sample(pairs: Sequence[Pair], size: int) -> list[Pair]:
    """A smaller one is the start of a larger one."""
    return learnable(random.Random(0).sample(pairs, len(pairs))[: 2 * size])[:size]


def _words(pairs: Sequence[Pair]) -> Iterator[tuple[str, str, str]]:
    for source, target, *_ in pairs:
        words = target.split()
        for place, word in enumerate(words):
            yield source, "".join(f"{earlier} " for earlier in words[:place]), word


def _figures(system: System, pairs: Sequence[Pair], *judges: Judge) -> list[str]:
    system = cache(system)
    keystrokes_saved(system, pairs, judges[0])  # A peer is asked all about one line before the next.
    return [f"{measure(system, pairs, judge):.1f}" for judge in judges for measure in (next_words, keystrokes_saved)]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--dev", action="store_true", help="use the projects that are for tuning")
    parser.add_argument("--lines", type=int, default=300)
    parser.add_argument("--pairs", type=int, help="learn from only the first so many pairs of the other projects")
    parser.add_argument("--thot", nargs=2, metavar=("PYTHON", "MODEL"), help="see thot_completion.py")
    arguments = parser.parse_args()
    data, judges = Data(arguments.data, arguments.work), (but_for_case_and_spaces, exactly)
    pairs = sample(data.of_projects(*DEV_PROJECTS if arguments.dev else TEST_PROJECTS), arguments.lines)
    show_machine()

    translator = Translator(data.bank("held-out", arguments.pairs))
    draft_of = cache(lambda source: translator.translate(source).text)
    rows = [
        ["Completion", *_figures(partial(completing, translator), pairs, *judges)],
        ["The fixed draft", *_figures(partial(following, draft_of), pairs, *judges)],
    ]
    if arguments.thot:
        python, model = arguments.thot
        command = [python, str(Path(__file__).with_name("thot_completion.py")), model]
        with peer(command, Path(model, "completions.jsonl")) as thot:
            rows.append(["Thot", *_figures(thot, pairs, but_for_case_and_spaces), "", ""])
    header = ["", "Next word right, %", "Keystrokes saved, %", "Next word, exactly", "Keystrokes, exactly"]
    show_table(f"{len(pairs)} lines of projects held out, {len(list(_words(pairs))):,} words", header, rows)

    lines = sample(data.pairs("software.dev" if arguments.dev else "software.test"), arguments.lines)
    times = zip(("All", "Off the draft"), milliseconds(Translator(data.bank(SIZES[-1])), lines), strict=True)
    show_table(
        f"Completions at {SIZES[-1]:,}",
        ["", "Completions", "Median CPU ms", "95th percentile", "99th"],
        (
            [name, f"{len(own):,}", *(f"{statistics.quantiles(own, n=100)[p]:.1f}" for p in (49, 94, 98))]
            for name, own in times
        ),
    )


if __name__ == "__main__":
    main()
