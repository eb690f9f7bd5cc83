from sstc import Example, Kind
from sstc.forest import encoding
from sstc.forest.building import build_arrays
from sstc.progress import silent
from sstc.text import corpus
from tests.annotation.test_aligning import PHRASES
from tests.annotation.test_annotator import IGNORANT

ENTRIES = [Example("file", target, "words.tsv", kind=Kind.ENTRY) for target in ("fail", "kikir", "barisan")]
EXAMPLES = [ENTRIES[0], *PHRASES, *ENTRIES[1:]]


def test_neither_rows_nor_arrays_depend_on_how_many_pairs_are_worked_on_at_a_time(monkeypatch):
    rows = IGNORANT.annotate(EXAMPLES, background=[])
    whole = build_arrays(rows, ("en", "ms"), silent)
    for module in (corpus, encoding):
        monkeypatch.setattr(module, "PART", len(EXAMPLES) // 3)
    assert IGNORANT.annotate(EXAMPLES, background=[]) == rows
    in_parts = build_arrays(iter(rows), ("en", "ms"), silent)
    assert [name for name, array in whole.items() if not (array == in_parts[name]).all()] == []
