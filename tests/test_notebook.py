"""How values show themselves in a notebook, and the sample notebook."""

import ast
import json
from pathlib import Path

from lxml import etree, html

from sstc import SSTC, Example, Node, SynchronousSSTC, TranslationElement

SAMPLES = Path(__file__).parent.parent / "samples"
HOSTILE = '<script>alert("x")</script> <img src=x onerror=y> </title></svg> &amp; $1 of $2'


def shown(value):
    """The markup that Jupyter would ask a value for, parsed."""
    if hasattr(value, "_repr_html_"):
        return html.fragment_fromstring(value._repr_html_())
    return etree.fromstring(value._repr_svg_()) if hasattr(value, "_repr_svg_") else None


def run_cell(source, names):
    """Returns the value of its last line."""
    *statements, last = ast.parse(source).body
    exec(compile(ast.Module(statements, []), "cell", "exec"), names)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), names)


def heads_in(tree):
    return {child.label: node.label for node in tree.nodes() for child in node.children}


def test_the_sample_notebook_runs_and_does_what_it_says(monkeypatch):
    monkeypatch.chdir(SAMPLES)
    cells, names = json.loads(Path("notebook.ipynb").read_text(encoding="utf-8"))["cells"], {}
    values = [run_cell("".join(cell["source"]), names) for cell in cells if cell["cell_type"] == "code"]
    assert sum(shown(value) is not None for value in values) == 6 and all(len(repr(value)) < 300 for value in values)
    before, after = names["before"], names["after"]
    assert heads_in(before.pairs[0].source)["small"] == "car" and before.text != after.text == "pintu kereta kecil itu"
    assert (heads_in(after.pairs[0].source)["small"], heads_in(names["similar"])["small"]) == ("door", "key")


def test_users_text_stays_text(translator):
    tree = SSTC(HOSTILE, Node(HOSTILE, "0_1", "0_9", pos="<b>", relation="<i>"))
    pair = SynchronousSSTC(tree, tree, (), [TranslationElement("0_9", "0_9")])
    translator.learn(HOSTILE, HOSTILE)
    for value in (tree, pair, translator.translate(HOSTILE), translator.forests(HOSTILE)[0]):
        markup = shown(value)
        assert HOSTILE in "".join(markup.itertext()) and "tex2jax_ignore" in markup.get("class")
        assert not markup.xpath("//*[local-name() = 'script' or local-name() = 'img' or local-name() = 'i']")


def test_a_long_text_has_short_reprs_and_a_bounded_picture(starter):
    result = starter.translate("Open the new file and then close the old window of the program. " * 40)
    values = [result, result.pairs[0], result.pairs[0].source, Example.of_pair(result.pairs[0])]
    assert all(len(repr(value)) < 160 for value in [*values, starter.forests(result.source)[0], starter])
    page = shown(result)
    assert len(page.xpath("//svg")) == 3 and len(page.xpath("//tbody/tr")) == 60
    assert "37 more sentences" in page.text_content()
