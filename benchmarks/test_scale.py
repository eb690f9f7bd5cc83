"""Importing, opening and translating at three sizes, for pytest-benchmark. Peak memory is printed, and in the JSON."""

import pytest

from benchmarks.corpora import SIZES, delete_bank, write_pairs
from benchmarks.measures import cost_of, translations, yardstick
from sstc import Bank, Translator

pytestmark = pytest.mark.parametrize("size", SIZES, scope="module")


@pytest.fixture(scope="module")
def folder(tmp_path_factory, corpus, size):
    folder = tmp_path_factory.mktemp("scale")
    write_pairs(folder / "pairs.tsv", corpus[1][:size])
    write_pairs(folder / "sources.txt", [pair[:1] for pair in corpus[1][SIZES[-1] :]])
    return folder


@pytest.fixture
def bank(folder, corpus, size):
    if not (folder / "bank.bkb").exists():
        Bank.create(folder / "bank.bkb").add(corpus[1][:size])
    return folder / "bank.bkb"


@pytest.fixture
def note(request, benchmark, corpus, capsys):
    benchmark.group = f"{request.node.originalname.removeprefix('test_')}, {corpus[0]}"

    def note(**figures):
        benchmark.extra_info.update(figures)
        with capsys.disabled():
            print(f"\n{request.node.name}:", *(f"{name}={value:,.0f}" for name, value in figures.items()))

    return note


def test_import(benchmark, note, folder):
    path = folder / "bank.bkb"
    delete_bank(path)
    cost = benchmark.pedantic(cost_of, ("import", folder / "pairs.tsv", "--bank", path), rounds=1)
    note(cpu_seconds=cost.cpu_seconds, peak_megabytes=cost.megabytes)
    assert len(Bank(path)) > 0


def test_open(benchmark, note, bank):
    Translator(bank).translate("Zorbo warms up")
    assert benchmark(lambda: Translator(bank).translate("Zorbo wakes up").text)


def test_translate(benchmark, note, corpus, folder, bank):
    pairs, translator = corpus[1][SIZES[-1] :], Translator(bank)
    assert all(benchmark.pedantic(translations, (translator, pairs), rounds=3, warmup_rounds=1))
    note(
        words_a_second=sum(len(pair[0].split()) for pair in pairs) / benchmark.stats["median"],
        yardstick=yardstick(corpus[1][: SIZES[-1]], pairs),
        peak_megabytes=cost_of("translate", "-i", folder / "sources.txt", "--bank", bank).megabytes,
    )
