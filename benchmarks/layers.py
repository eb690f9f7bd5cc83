"""A client's bank over a general one, against one bank that holds both."""

import statistics
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.corpora import DEV_PROJECTS, TEST_PROJECTS, Data, Pair, command_line, delete_bank, learnable
from benchmarks.measures import chrf, show_machine, show_table, speed, translations
from sstc import Bank, Translator

CLIENT = 450  # Pairs.
UNSEEN = 1000  # So many of the project's later sentences are scored.
LARGE_CLIENT = ("chromium", "brave", "android-settings", "android-framework")  # One company translated them all.


def client_bank(path: Path, pairs: Sequence[Pair], over: Sequence[Path]) -> Path:
    delete_bank(path)
    with Bank.create(path, over=over) as bank:
        bank.add(pairs)
    return path


def one_bank(data: Data, general: int | str, name: str, pairs: Sequence[Pair]) -> Path:
    """Its arrays are built of both, so that its models know the client too."""
    if not (path := data.work / f"both-{name}.bkb").exists():
        with Bank(data.copy_of(general, path.stem)) as bank:
            bank.add(pairs)
            bank.rebuild()
    return path


def compared(layered: Path, both: Path, unseen: Sequence[Pair], rounds: int) -> list[str]:
    with Translator(layered) as layers, Translator(both) as one, Translator(layers.bank.layers[-1]) as general:
        scores = [chrf(translations(each, unseen), unseen) for each in (general, one, layers)]
        ratio = statistics.median(speed(layers, unseen) / speed(one, unseen) for _ in range(rounds))
    starts = (f"{_time_to_start(path):.2f}" for path in (both, layered))
    return [*(f"{score:.1f}" for score in scores), f"{scores[2] - scores[1]:+.1f}", f"{ratio:.2f}", " / ".join(starts)]


def small_client(data: Data, project: str, rounds: int) -> list[str]:
    pairs = learnable(data.of_projects(project))
    own, unseen = pairs[:CLIENT], pairs[CLIENT:][:UNSEEN]
    layered = client_bank(data.work / "client.bkb", own, [data.bank("held-out")])
    return compared(layered, one_bank(data, "held-out", project, own), unseen, rounds)


def large_client(data: Data, rounds: int) -> list[str]:
    """The bank of 100,000 is parted into the client's and the rest. The test set has more of the client's text."""
    pairs, general = data.training(100_000), data.work / "without-large-client.bkb"
    if not general.exists():
        client_bank(general, learnable(pair for pair in pairs if pair[2] not in LARGE_CLIENT), [])
    if not (layered := data.work / "large-client.bkb").exists():
        client_bank(layered, learnable(data.of_projects(*LARGE_CLIENT)), [general])
    later = [*data.pairs("software.test"), *data.pairs("software.train")[len(pairs) :]]
    return compared(layered, data.bank(100_000), [pair for pair in later if pair[2] in LARGE_CLIENT][:UNSEEN], rounds)


def _time_to_start(bank: Path) -> float:
    """From opening to the first translation, with the kernels loaded."""
    start = time.process_time()
    with Translator(bank) as translator:
        translator.translate("Zorbo warms up")
        return time.process_time() - start


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--dev", action="store_true", help="use the development projects")
    parser.add_argument("--large", action="store_true", help="also a client of 20,000 pairs")
    parser.add_argument("--rounds", type=int, default=7, help="of timing")
    options = parser.parse_args()
    data, projects = Data(options.data, options.work), DEV_PROJECTS if options.dev else TEST_PROJECTS
    columns = {project: small_client(data, project, options.rounds) for project in projects}
    if options.large:
        columns["a large client"] = large_client(data, options.rounds)
    rows = [
        "chrF, the general bank alone",
        "one bank of both",
        "layers",
        "their lead",
        "their speed, of one bank's",
        "CPU-seconds to start: one bank / layers",
    ]
    show_machine()
    show_table("Layers", ["", *columns], zip(rows, *columns.values(), strict=True))


if __name__ == "__main__":
    main()
