"""Word links for a translation that is not the engine's own, such as a draft that a person has edited."""

from collections import defaultdict, deque

from rapidfuzz.distance import Indel

from sstc.engine.word_links import Word, WordLinks
from sstc.model.elements import UNLINKED
from sstc.text.tokens import sentence_of, tokenise


def relinked(source: str, links: WordLinks | None, translation: str) -> WordLinks:
    """A word that the draft has too keeps its link, wherever it has moved. Another takes that of the word it replaces.

    Without links, the source itself stands for the draft.
    """
    if links and links.translation == translation:
        return links
    if not links:
        words = [Word(start, end, 0, number) for number, (start, end) in enumerate(_spans(source))]
        links = WordLinks(source, words, words)
    spans = _spans(translation)
    old = [links.translation[word.start : word.end].casefold() for word in links.target]
    matches = _matches(old, [translation[start:end].casefold() for start, end in spans])
    target, sentence = [], 0
    for (start, end), match in zip(spans, matches, strict=True):
        sentence = sentence if match is None else links.target[match].sentence
        target.append(Word(start, end, sentence, UNLINKED if match is None else links.target[match].link))
    return WordLinks(translation, links.source, target)


def _spans(text: str) -> tuple[tuple[int, int], ...]:
    return sentence_of(tokenise(text), text).spans


def _matches(old: list[str], new: list[str]) -> list[int | None]:
    """For each new word, the old one that it is or replaces."""
    matches: list[int | None] = [None] * len(new)
    changes, done = [], (0, 0)
    for block in Indel.opcodes(old, new).as_matching_blocks():
        changes.append((range(done[0], block.a), range(done[1], block.b)))
        matches[block.b : block.b + block.size] = range(block.a, block.a + block.size)
        done = block.a + block.size, block.b + block.size
    removed = defaultdict[str, deque[int]](deque)
    for place in (place for before, _ in changes for place in before):
        removed[old[place]].append(place)
    for place in (place for _, after in changes for place in after if removed[new[place]]):
        matches[place] = removed[new[place]].popleft()
    for before, after in changes:
        replaced = [place for place in before if place in removed[old[place]] and old[place][0].isalnum()]
        replacing = [place for place in after if matches[place] is None and new[place][0].isalnum()]
        for number, place in enumerate(replacing if replaced else ()):
            matches[place] = replaced[(2 * number + 1) * len(replaced) // (2 * len(replacing))]
    return matches
