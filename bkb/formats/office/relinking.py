"""Word links for a translation that is not the engine's own, such as a draft that a person has edited."""

from collections import defaultdict, deque
from itertools import groupby
from operator import attrgetter

from rapidfuzz.distance import Indel

from sstc.engine.word_links import SentenceLinks, Word, WordLinks
from sstc.model.elements import UNLINKED
from sstc.text.tokens import sentence_of, tokenise


def relinked(source: str, links: WordLinks | None, translation: str) -> WordLinks:
    """A word that the draft has too keeps its link, wherever it has moved. Another takes that of the word it replaces.

    Without links, the source itself stands for the draft.
    """
    if links and links.translation == translation:
        return links
    if links:
        draft, source_words, draft_words = links.translation, links.source, links.target
    else:
        draft, source_words = source, [Word(*span, 0, number) for number, span in enumerate(_spans(source))]
        draft_words = source_words
    spans = _spans(translation)
    old = [draft[word.start : word.end].casefold() for word in draft_words]
    matches = _matches(old, [translation[start:end].casefold() for start, end in spans])
    target, sentence = [], 0
    for span, match in zip(spans, matches, strict=True):
        sentence = sentence if match is None else draft_words[match].sentence
        target.append(Word(*span, sentence, UNLINKED if match is None else draft_words[match].link))
    return links_between(source_words, target, translation)


def links_between(source: list[Word], target: list[Word], translation: str) -> WordLinks:
    sources = {number: list(words) for number, words in groupby(source, attrgetter("sentence"))}
    sentences = groupby(target, attrgetter("sentence"))
    return WordLinks(translation, [_sentence(sources[number], list(words)) for number, words in sentences])


def _sentence(source: list[Word], target: list[Word]) -> SentenceLinks:
    return SentenceLinks((source[0].start, source[-1].end), (target[0].start, target[-1].end), lambda: (source, target))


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
        replaced = [place for place in before if place in removed[old[place]] and old[place][:1].isalnum()]
        replacing = [place for place in after if matches[place] is None and new[place][0].isalnum()]
        for number, place in enumerate(replacing if replaced else ()):
            matches[place] = replaced[(2 * number + 1) * len(replaced) // (2 * len(replacing))]
    return matches
