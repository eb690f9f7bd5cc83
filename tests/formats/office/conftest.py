import re
from types import SimpleNamespace

import pytest

from bkb.formats.documents import translate_file
from bkb.formats.office.relinking import links_between
from sstc.engine.word_links import Word
from tests.formats.office.files import unzipped

_NOUNS = {"car": "kereta", "house": "rumah", "page": "halaman", "water": "air"}
_ADJECTIVES = {"red": "merah", "big": "besar"}
_WORDS = {**_NOUNS, **_ADJECTIVES, "see": "lihat", "sell": "jual", "on": "pada", "of": "daripada", "and": "dan"}


class WordForWord:
    """A translator with links, which drops "the", and puts an adjective after its noun and an unlinked "yang"."""

    def __init__(self):
        self.asked = []

    def __call__(self, text, context=""):
        self.asked.append(text)
        found = list(re.finditer(r"\{\d+\}|[\w‑-]+|\S", text))
        words = [(match[0], number) for number, match in enumerate(found) if match[0].lower() != "the"]
        for place in reversed(range(len(words) - 1)):
            if words[place][0].lower() in _ADJECTIVES and words[place + 1][0] in _NOUNS:
                words[place : place + 2] = [words[place + 1], *[("yang", -1)] * ("big" in words[place]), words[place]]
        translation, target = "", []
        for word, link in words:
            word = _WORDS.get(word.lower(), word)
            translation += " " * bool(translation and word not in ".,") + word
            target.append(Word(len(translation) - len(word), len(translation), 0, link))
        source = [Word(*match.span(), 0, number) for number, match in enumerate(found)]
        return SimpleNamespace(text=translation, confidence=1, links=links_between(source, target, translation))


@pytest.fixture
def translator():
    return WordForWord()


@pytest.fixture
def translated(write, translator, tmp_path):
    """Gives the parts of a document's translation. Its path and the report become attributes."""

    def translated(content, name="a.docx"):
        translated.path = tmp_path / f"out-{name}"
        translated.report = translate_file(write(name, content), translated.path, translator, "ms", source_lang="en")
        return unzipped(translated.path.read_bytes())

    return translated
