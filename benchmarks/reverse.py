"""Malay to English from the banks that translate English to Malay: `python -m benchmarks.reverse DATA`."""

from pathlib import Path

from benchmarks.corpora import SIZES, Data, command_line
from benchmarks.measures import scores, show_machine, show_table, speed, translations
from sstc import Translator


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--dev", action="store_true", help="use the development set")
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES)
    parser.add_argument("--beside", type=Path, help="another system's translations, line for line")
    given = parser.parse_args()
    data, name = Data(given.data, given.work), "software.dev" if given.dev else "software.test"
    pairs = [(target, source) for source, target, *_ in data.pairs(name)]
    rows = []
    for size in given.sizes:
        with Translator(data.bank(size), reverse=True) as translator:
            words_a_second = speed(translator, pairs)
            rows.append(
                (f"{size:,} examples", scores(translations(translator, pairs), pairs), f"{words_a_second:,.0f}")
            )
    if given.beside:
        rows.append((given.beside.name, scores(given.beside.read_text(encoding="utf-8").splitlines(), pairs), ""))
    show_machine()
    show_table(f"Malay to English, {name}", ("System", "BLEU / chrF", "Words a CPU-second"), rows)


if __name__ == "__main__":
    main()
