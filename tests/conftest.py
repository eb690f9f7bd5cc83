import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent
os.environ.setdefault("SSTC_CACHE", str(ROOT / ".cache"))


@pytest.fixture(autouse=True)
def no_default_bank(tmp_path, monkeypatch):
    """Keeps every test away from the bank of whoever runs it."""
    monkeypatch.setenv("BKB_BANK", str(tmp_path / "default.bkb"))


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the real corpora and files, in a folder `shared` beside the checkout")
    return folder
