"""Learning curves: translate, correct and learn the sentences of a project that the bank lacks, in order."""

import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.corpora import DEV_PROJECTS, SIZES, TEST_PROJECTS, Data, Pair, command_line, learnable
from benchmarks.corrected_words import show_reach
from benchmarks.measures import chrf, show_machine, show_table, speed, translations
from sstc import SynchronousSSTC, Translator
from sstc.text.tokens import tokenise

STOPS = (0, 25, 50, 100, 200, 350, 500)  # Corrections.
UNSEEN = 1000  # So many sentences after the last correction are scored.
MANY = 5000


@dataclass
class Curve:
    chrf: list[float] = field(default_factory=list)  # At each stop.
    seconds: list[float] = field(default_factory=list)  # To learn each correction.
    reproduced: list[bool] = field(default_factory=list)
    word_right: list[bool] = field(default_factory=list)
    loss: float = 0  # In chrF on other projects' text.


def follow(translator: Translator, project: Sequence[Pair], others: Sequence[Pair]) -> Curve:
    curve, corrected = Curve(), dict[str, str]()
    unseen, before = project[STOPS[-1] :][:UNSEEN], chrf(translations(translator, others), others)
    for done, (source, target, *_) in enumerate(project[: STOPS[-1] + 1]):
        if done in STOPS:
            curve.chrf.append(chrf(translations(translator, unseen), unseen))
        if done == STOPS[-1]:
            break
        draft = translator.translate(source).text
        for word in dict.fromkeys(_words(source)):
            if (wanted := corrected.pop(word, None)) and _has(target, wanted):
                curve.word_right.append(_has(draft, wanted))
        curve.seconds.append(_time_to_learn(translator, source, target))
        learned = _word_translations(translator.translate(source).pairs[0])
        corrected |= {word: wanted for word, wanted in learned.items() if not _has(draft, wanted)}
    curve.loss = before - chrf(translations(translator, others), others)
    newest, reopened = {pair[0]: pair[1] for pair in project[: STOPS[-1]]}, Translator(translator.bank.path)
    curve.reproduced = [
        reopened.translate(f"Zorbo.\n{source}").text.endswith(f"\n{target}") for source, target in newest.items()
    ]
    return curve


def _time_to_learn(translator: Translator, source: str, target: str) -> float:
    """Until it is on disk and has been given back."""
    start = time.perf_counter()
    translator.learn(source, target)
    translator.translate(source)
    return time.perf_counter() - start


def _word_translations(pair: SynchronousSSTC) -> dict[str, str]:
    """What each source word that has a link to itself became. Punctuation is left out."""
    source, target = pair.source.sentence, pair.target.sentence
    links = [(source.substring(link.source), target.substring(link.target)) for link in pair.snode_pairs]
    return {word.lower(): other for word, other in links if word.isalpha() and other and "…" not in other}


def _words(text: str) -> list[str]:
    return [token.text.lower() for token in tokenise(text)]


def _has(text: str, words: str) -> bool:
    return f" {' '.join(_words(words))} " in f" {' '.join(_words(text))} "


def after_many_corrections(data: Data) -> None:
    """The bank learns pairs that it lacks, and is timed beside one that has not, at two sizes of its overlay."""
    test, pairs = data.pairs("software.test"), learnable(data.pairs("software.train")[SIZES[-1] :])
    learner, frozen, seconds, rows = Translator(data.copy_of(SIZES[-1])), Translator(data.bank(SIZES[-1])), [], []
    learner.translate("Zorbo warms up")
    for stop in (MANY, MANY + 500):
        seconds += [_time_to_learn(learner, source, target) for source, target, *_ in pairs[len(seconds) : stop]]
        learner.close()  # Waits for any fold in the background.
        ratio = statistics.median(speed(learner, test) / speed(frozen, test) for _ in range(5))
        rows.append(
            [f"{stop:,}", f"{ratio:.0%}", f"{statistics.median(seconds) * 1000:.1f} / {max(seconds) * 1000:.0f}"]
        )
    show_table("Many corrections", ["Corrections", "Speed, of that before", "Time to learn, ms: median / worst"], rows)


def plot(curves: dict[str, Curve], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((7, 3.8), layout="constrained")
    axes = figure.subplots()
    for project, curve in curves.items():
        (line,) = axes.plot(STOPS, curve.chrf, marker="o", label=project)
        axes.axhline(curve.chrf[0], color=line.get_color(), linestyle=":")
    axes.set(
        xlabel="Corrections learned (dotted: the same bank, frozen)", ylabel="chrF on the project's unseen sentences"
    )
    axes.legend(frameon=False, ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1))
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--dev", action="store_true", help="use the development projects and set, and one bank")
    parser.add_argument("--plot", type=Path, help="where to draw the curves")
    options = parser.parse_args()
    data, curves = Data(options.data, options.work), {}
    others = data.pairs("software.dev" if options.dev else "software.test")
    projects = DEV_PROJECTS if options.dev else TEST_PROJECTS
    for project in projects:
        with Translator(data.copy_of("held-out" if options.dev else project)) as translator:
            curves[project] = follow(translator, learnable(data.of_projects(project)), others)
    rows = {
        "chrF, frozen": lambda curve: f"{curve.chrf[0]:.1f}",
        "after 100 corrections": lambda curve: f"{curve.chrf[STOPS.index(100)] - curve.chrf[0]:+.1f}",
        "after 500 corrections": lambda curve: f"{curve.chrf[-1] - curve.chrf[0]:+.1f}",
        "corrections reproduced": lambda curve: f"{statistics.mean(curve.reproduced):.0%}",
        "a corrected word is right the next time": lambda curve: f"{sum(curve.word_right)} of {len(curve.word_right)}",
        "chrF on the mixed set": lambda curve: f"{-curve.loss:+.2f}",
        "time to learn, ms: median": lambda curve: f"{statistics.median(curve.seconds) * 1000:.1f}",
        "worst": lambda curve: f"{max(curve.seconds) * 1000:.0f}",
    }
    show_machine()
    show_table(
        "Learning a project", ["", *curves], ([name, *map(cell, curves.values())] for name, cell in rows.items())
    )
    if options.plot:
        plot(curves, options.plot)
    unseen = [*others, *data.of_projects(*projects), *data.pairs("software.train")[SIZES[-1] + options.dev :: 2]]
    with Translator(data.copy_of("held-out")) as translator:
        show_reach(translator, learnable(unseen), "dev" if options.dev else "test")
    if not options.dev:
        after_many_corrections(data)


if __name__ == "__main__":
    main()
