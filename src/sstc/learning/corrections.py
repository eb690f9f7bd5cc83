"""What a correction teaches besides its own example: which translation elements to trust more, and which less."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable

from sstc.annotation.links import UNLINKED
from sstc.model import Example, Outline, Side
from sstc.store.transactions import Element
from sstc.text.tokens import Sort, tokenise

log = logging.getLogger(__name__)

NEW, KEPT, REPLACED = 1.0, 0.25, -1.0


def gains_of(correction: Outline, before: Iterable[Outline]) -> dict[Element, float]:
    """The gain of each element, given the sentences of the translation that was corrected.

    An element that the correction lacks only because its words are linked otherwise loses nothing.
    """
    old = {element: None for outline in before for element in _elements(outline)}
    new = _elements(correction)
    said = {key for key, _ in _keys(correction.target)}
    gains = {element: REPLACED for element in old if element[1] not in said}
    return gains | {element: KEPT if element in old else NEW for element in new if element[1] or element in old}


def warn_of_placeholders(correction: Example) -> None:
    source, target = _placeholders(correction.source), _placeholders(correction.target)
    if source != target:
        sides = {"source": source - target, "target": target - source}
        found = "; ".join(f"only the {side} has {' '.join(extra.elements())}" for side, extra in sides.items() if extra)
        log.warning("%s", correction.error(f"the placeholders differ: {found}. It was learned as it is."))


def _elements(outline: Outline) -> list[Element]:
    """Each source word with each word that it is linked to, or with "" if there is none."""
    linked = defaultdict(list)
    for key, link in _keys(outline.target):
        linked[link].append(key)
    linked.pop(UNLINKED, None)
    return [(source, target) for source, link in _keys(outline.source) for target in linked.get(link, [""])]


def _keys(side: Side) -> list[tuple[str, int]]:
    words = zip(side.sentence.words, side.links, strict=True)
    return [(token.key, link) for word, link in words for token in tokenise(word) if token.sort <= Sort.CHARACTER]


def _placeholders(text: str) -> Counter[str]:
    return Counter(token.text for token in tokenise(text) if token.key in ("%s", "<a>", "</a>", "<a/>"))
