"""A synthetic bank of a million examples beside one of a tenth the size, in the same run."""

import argparse
import statistics
import tempfile
from pathlib import Path

from benchmarks.corpora import read_pairs, write_pairs
from benchmarks.measures import cost_of, show_machine, show_table, speed
from benchmarks.synthetic import synthetic_pairs
from sstc import Translator

STREAMED = (10_000, 100_000)  # Lines.


def figures(folder: Path, size: int) -> dict[str, float]:
    corpus, bank = write_pairs(folder / "pairs.tsv", synthetic_pairs(size)), folder / f"{size}.bkb"
    importing = cost_of("import", corpus, "--bank", bank)
    adding = cost_of("import", write_pairs(folder / "more.tsv", synthetic_pairs(100, seed=1)), "--bank", bank)
    one_sentence = cost_of("translate", "the bababa of dababa", "--bank", bank)
    return {
        "source vocabulary": len({word for source, *_ in synthetic_pairs(size) for word in source.split()}),
        "import, seconds": importing.seconds,
        "import, CPU-seconds": importing.cpu_seconds,
        "import, peak MB": importing.megabytes,
        "on disk, MB": sum(path.stat().st_size for path in [bank, *Path(f"{bank}.forest").rglob("*")]) / 1e6,
        "adding 100 pairs, seconds": adding.seconds,
        "one sentence, seconds": one_sentence.seconds,
    }


def speeds(folder: Path, sizes: list[int]) -> list[float]:
    """The banks take turns, so that a slow spell of the machine falls on both."""
    test, translators = list(synthetic_pairs(2000, seed=2)), [Translator(folder / f"{size}.bkb") for size in sizes]
    rounds = [[speed(translator, test) for translator in translators] for _ in range(3)]
    return list(map(statistics.median, zip(*rounds, strict=True)))


def streaming(folder: Path, size: int) -> None:
    rows = []
    for lines in STREAMED:
        sources = write_pairs(folder / "sources.txt", (pair[:1] for pair in synthetic_pairs(lines, seed=3)))
        cost = cost_of("translate", "-i", sources, "--bank", folder / f"{size}.bkb")
        rows.append([f"{lines:,}", f"{cost.megabytes:.0f}"])
    show_table(f"Translating a long file, at {size:,}", ["Lines", "peak MB"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1_000_000)
    parser.add_argument("--real", type=Path, help="a TSV of real pairs, whose vocabulary is shown for comparison")
    options = parser.parse_args()
    sizes = [options.size // 10, options.size]
    show_machine()
    with tempfile.TemporaryDirectory() as name:
        figures(folder := Path(name), 2000)  # Compiles whatever has not been.
        small, large = (figures(folder, size) for size in sizes)
        small["words a CPU-second"], large["words a CPU-second"] = speeds(folder, sizes)
        rows = ([row, *(_shown(own[row]) for own in (small, large)), f"{large[row] / small[row]:.2f}"] for row in small)
        show_table("Ten times the size", ["Examples", *(f"{size:,}" for size in sizes), "ratio"], rows)
        streaming(folder, sizes[0])
    for size in (10_000, 100_000) if options.real else ():
        words = {word for source, *_ in read_pairs(options.real)[:size] for word in source.lower().split()}
        print(f"The first {size:,} real sources have {len(words):,} distinct words.")


def _shown(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 10 else f"{figure:.1f}"


if __name__ == "__main__":
    main()
