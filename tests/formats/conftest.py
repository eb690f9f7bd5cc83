from types import SimpleNamespace

import pytest

from bkb.formats.documents import translate_file
from bkb.formats.reading import ReadOptions, Tally, read_examples
from sstc.text.tokens import Sort, tokenise


@pytest.fixture
def write(tmp_path):
    """Saves a text or bytes under a name, exactly, and gives the path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def tally():
    return Tally()


@pytest.fixture
def pairs(tally):
    """Gives the source and target of each example in some files."""

    def pairs(*paths, **options):
        return [(example.source, example.target) for example in read_examples(paths, ReadOptions(**options), tally)]

    return pairs


class Shouter:
    """A translator into capitals. It doubts any text with "odd" in it, and gives what is in `known` as it is there."""

    def __init__(self):
        self.asked, self.known, self.match = [], {}, None

    def __call__(self, text, context=""):
        self.asked.append((text, context))
        words = [
            token.space + (token.text.upper() if token.sort is Sort.WORD else token.text) for token in tokenise(text)
        ]
        confidence = 0.2 if "odd" in text else 0.9
        return SimpleNamespace(text=self.known.get(text, "".join(words)), confidence=confidence, match=self.match)

    def recall(self, source, target, similarity):
        self.match = SimpleNamespace(example=SimpleNamespace(source=source, target=target), similarity=similarity)


@pytest.fixture
def translator():
    return Shouter()


@pytest.fixture
def fill(write, translator, tmp_path):
    """Translates a text saved under a name, and gives the output. Its path and the report become attributes."""

    def fill(name, content, target_lang="ms", **options):
        fill.path = tmp_path / f"out-{name}"
        fill.report = translate_file(write(name, content), fill.path, translator, target_lang, **options)
        return fill.path.read_bytes().decode(options.get("encoding", "utf-8"))

    return fill
