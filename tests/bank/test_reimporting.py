"""However files are edited, imported and removed, the bank holds just what each last said."""

import cProfile
import pstats
import tempfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bkb.formats.reading import ReadOptions, read_examples
from sstc import Bank, Example, Translator
from sstc.bank.admission import admission_of
from sstc.store.rows import Row

FILES = ["a/memory.tsv", "b/memory.tsv", "other.tsv"]
contents = st.dictionaries(st.sampled_from(["car", "door"]), st.sampled_from(["kereta", "pintu", "gerabak"]))
steps = st.lists(st.tuples(st.sampled_from(FILES), contents), max_size=7)  # An empty file stands for its removal.


@settings(max_examples=25)
@given(steps, st.sampled_from([None, "acme"]))
def test_the_bank_holds_each_file_s_last_translation_of_each_source(steps, origin):
    with tempfile.TemporaryDirectory() as folder, Bank.create(Path(folder, "test.bkb")) as bank:
        said = {name: {} for name in FILES}
        for name, content in steps:
            path = Path(folder, name)
            path.parent.mkdir(exist_ok=True)
            path.write_text("".join(f"{source}\t{target}\n" for source, target in content.items()))
            edited = {source for source, target in content.items() if said[name].get(source, target) != target}
            if content:
                assert bank.add(read_examples([path], ReadOptions(origin=origin))).revised == len(edited)
            else:
                bank.remove(origin=str(path))
            said[name] = said[name] | content if content else {}
            assert sorted((e.source, e.target) for e in bank) == sorted(
                {p for own in said.values() for p in own.items()}
            )
            assert all(Translator(bank).translate(source).text == content[source] for source in edited)


@pytest.mark.parametrize("varying", ["target", "origin"])
def test_importing_one_source_again_takes_steps_in_line_with_its_rows(varying):
    def calls(size):
        examples = [replace(Example("Open", "Buka", "sheet"), **{varying: "x" * n}) for n in range(1, size + 1)]
        rows = [Row.of(example, "", np.zeros(0), np.zeros(0))._replace(number=n) for n, example in enumerate(examples)]
        reader = SimpleNamespace(highest_number=lambda: size, with_source=lambda _: rows)
        with cProfile.Profile() as profile:
            assert not admission_of(reader, examples, replace_terms=False).to_store
        return pstats.Stats(profile).total_calls

    assert calls(200) < 2.2 * calls(100)
