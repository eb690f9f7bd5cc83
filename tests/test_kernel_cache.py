import importlib.util
import sys

import pytest


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Loads a module with one kernel afresh, as a new process would, calls it, and tells whether it was compiled."""
    monkeypatch.setenv("SSTC_CACHE", str(tmp_path / "cache"))
    (tmp_path / "doubling.py").write_text("from sstc.kernel import kernel\n@kernel\ndef double(n):\n    return 2 * n\n")

    def load_and_call():
        spec = importlib.util.spec_from_file_location("doubling", tmp_path / "doubling.py")
        monkeypatch.setitem(sys.modules, "doubling", module := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(module)
        assert module.double(21) == 42
        return "compiled" if module.double.stats.cache_misses else "loaded"

    return load_and_call


@pytest.mark.parametrize(
    "damage",
    [lambda code: b"", lambda code: code[:-100], lambda code: code[:500] + bytes(64 * [7]) + code[564:]],
    ids=["emptied", "truncated", "overwritten"],
)
def test_a_damaged_kernel_is_compiled_again_and_kept(run, tmp_path, damage):
    assert [run(), run()] == ["compiled", "loaded"]
    [file] = (tmp_path / "cache").rglob("double.*")
    file.write_bytes(damage(file.read_bytes()))
    assert [run(), run()] == ["compiled", "loaded"]


def test_a_kernel_runs_where_nothing_can_be_kept(run, tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "kernels").write_text("A file is in the folder's way.")
    assert [run(), run()] == ["compiled", "compiled"]
