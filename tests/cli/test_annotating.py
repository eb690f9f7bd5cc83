import re
from pathlib import Path

from sstc import Bank
from sstc.model.provenance import BUILT_IN

OLD_EXPORT = """<bkb version="1" source-lang="en" target-lang="ms"><example annotator="built-in">
<source text="the car"><node label="the" snode="0_1" stree="0_2"><node label="car" snode="1_2" stree="1_2"/></node>
</source>
<target text="kereta"><node label="kereta" snode="0_1" stree="0_1"/></target>
<snode source="1_2" target="0_1"/><stree source="0_2" target="0_1"/><stree source="1_2" target="0_1"/>
</example></bkb>"""


def test_the_trees_of_an_earlier_release_are_made_again_once(bkb, write):
    bkb("import", write("old.xml", OLD_EXPORT))
    assert bkb("annotate").stdout == "Annotated 1 example again.\n"
    assert "car NOUN 1_2/0_2\n└─ the DET 0_1/0_1" in bkb("show", 1).stdout
    assert bkb("annotate").stdout == "No tree needs annotating again.\n"


def test_a_parser_that_cannot_be_had_changes_nothing(bkb, bank):
    history = bkb("history").stdout
    assert "Install it" in bkb("annotate", "--parser", "no_such_model", code=1).stderr
    assert bkb("history").stdout == history


def test_the_engine_s_own_trees_are_not_learned_as_given(bkb, bank):
    bkb("translate", "Save the folder", "--format", "xml", "-o", "draft.xml")
    Path("approved.xml").write_text(re.sub(r' draft="\w+"', "", Path("draft.xml").read_text()))
    bkb("learn", "-i", "approved.xml")
    with Bank(bank) as opened:
        learned = list(opened)[-1]
    assert (learned.source, learned.annotator) == ("Save the folder", BUILT_IN)
