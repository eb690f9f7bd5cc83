"""Whatever a paragraph holds and however its words are linked, its translation has all the words and all the things."""

import random

import pytest

from bkb.formats.office.inline import Group, Object, Role, Style, Text
from bkb.formats.office.layout import Layout
from bkb.formats.office.nesting import nested
from bkb.formats.office.projection import projected
from bkb.formats.office.relinking import relinked
from sstc.text.tokens import tokenise

STYLES = [Style(), Style(), Style(("b",)), Style(("b", "i"))]
TEXTS = ["red ", "car", " the ", "ho", "use", ", ", ". It ", " ", "sells ", "$", "{"]


def random_nodes(chance, depth=0):
    makers = [
        *[lambda: Text(chance.choice(TEXTS), chance.choice(STYLES))] * 5,
        lambda: Object(Role.WORD, ()),
        lambda: Object(Role.MARK, (), None, chance.choice([None, "bookmark"])),
        *[lambda: Group(random_nodes(chance, depth + 1), None, [Object(Role.MARK, ())])] * (depth < 2),
    ]
    return [chance.choice(makers)() for _ in range(chance.randrange(4 if depth else 12))]


def spelt(nodes, layout):
    names = {run.object: name for name, run in layout.placeholders.items()}
    return "".join(
        node.text
        if isinstance(node, Text)
        else spelt(node.nodes, layout)
        if isinstance(node, Group)
        else names.get(node, "")
        for node in nodes
    )


def things(nodes):
    """A group is known by its opening."""
    for node in nodes:
        if isinstance(node, Group):
            yield from things([*node.opening, *node.nodes])
        elif isinstance(node, Object):
            yield id(node)


@pytest.mark.parametrize("seed", range(3))
def test_no_word_and_no_thing_is_lost_or_repeated(seed):
    chance = random.Random(seed)
    for _ in range(150):
        nodes = [Text("Go ", STYLES[0]), *random_nodes(chance), Text(" on", chance.choice(STYLES))]
        layout = Layout(nodes)
        words = [token.text for token in tokenise(layout.text) if "{" in token.text or chance.random() < 0.8]
        translation = " ".join(chance.sample([*words, "yang", "itu"], len(words) + 2))
        result = nested(layout, list(projected(layout, 0, relinked(layout.text, None, translation))))
        assert spelt(result, layout) == translation
        assert sorted(things(result)) == sorted(things(nodes))
