"""What a correction teaches besides its own example: which translation elements to trust more, and which less."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sstc.annotation.edits import DraftWord, edits_of
from sstc.annotation.links import UNLINKED
from sstc.forest.element_scores import CHOSEN, NEW
from sstc.languages.stems import share_root
from sstc.model import Outline, Side
from sstc.store.rows import Row
from sstc.store.transactions import Element
from sstc.text.tags import Tag, english_tag
from sstc.text.tokens import Sort, tokenise

KEPT, REPLACED = 0.25, -1.0

_LONGEST_CHOICE = 4  # Words.


def words_of(sentences: Iterable[Outline]) -> list[DraftWord]:
    """The target words of a translation, without its marks and literals."""
    words = []
    for outline in sentences:
        sources = _by_link(outline.source)
        words += [DraftWord(key, frozenset(sources.get(link, ()))) for key, link in _keys(outline.target)]
    return words


def gains_of(correction: Row, before: Sequence[Outline]) -> dict[Element, float]:
    """The gain of each element, given the sentences of the translation that was corrected.

    An element that the correction lacks only because its words are linked otherwise loses nothing.
    """
    if correction.depends_on_context():
        return {}
    outline = correction.outline()
    old, new = dict.fromkeys(element for sentence in before for element in _elements(sentence)), _elements(outline)
    said = [key for key, _ in _keys(outline.target)]
    gains = {element: REPLACED for element in old if element[1] not in said}
    gains |= {element: KEPT if element in old else NEW for element in new if element[1] or element in old}
    return gains | dict.fromkeys(_chosen(words_of(before), said, new), CHOSEN)


def _chosen(draft: list[DraftWord], said: list[str], elements: list[Element]) -> list[Element]:
    """The elements that a correction puts in, if it only replaces one word, and not by a form of that word."""
    edits = edits_of(draft, said)
    replaced = {word.sources for edit in edits for word in edit.old if word.sources}
    if len(replaced) != 1 or len(edits) > 2 or sum(len(edit.new) for edit in edits) > _LONGEST_CHOICE:
        return []
    old = [word.key for edit in edits for word in edit.old]
    new = {said[word] for edit in edits for word in edit.new if not any(share_root(said[word], key) for key in old)}
    sources = {source for source in replaced.pop() if english_tag(source) >= Tag.NOUN}
    return [(source, target) for source, target in elements if source in sources and target in new]


def _elements(outline: Outline) -> list[Element]:
    """Each source word with each word that it is linked to, or with "" if there is none."""
    targets = _by_link(outline.target)
    return [(source, target) for source, link in _keys(outline.source) for target in targets.get(link, [""])]


def _by_link(side: Side) -> dict[int, list[str]]:
    keys = defaultdict(list)
    for key, link in _keys(side):
        keys[link].append(key)
    keys.pop(UNLINKED, None)
    return keys


def _keys(side: Side) -> list[tuple[str, int]]:
    words = zip(side.sentence.words, side.links, strict=True)
    return [(token.key, link) for word, link in words for token in tokenise(word) if token.sort <= Sort.CHARACTER]
