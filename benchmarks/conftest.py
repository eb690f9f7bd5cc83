from pathlib import Path

import pytest

from benchmarks.corpora import SIZES, read_pairs
from benchmarks.synthetic import synthetic_pairs


def pytest_addoption(parser):
    parser.addoption("--corpus", type=Path, help="a TSV of at least 101,000 pairs; without one the corpus is synthetic")


@pytest.fixture(scope="session")
def corpus(request):
    """Its name, and its pairs. Those after the largest bank's are the ones to translate."""
    path, needed = request.config.getoption("corpus"), SIZES[-1] + 1000
    name, pairs = (
        (path.name, read_pairs(path)[:needed]) if path else ("synthetic corpus", list(synthetic_pairs(needed)))
    )
    if len(pairs) < needed:
        pytest.exit(f"{path} has {len(pairs):,} pairs, and the benchmarks need {needed:,}.")
    return name, pairs
