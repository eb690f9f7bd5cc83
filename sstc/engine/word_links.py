"""The SNODE pairs of a whole translation, by character, without the cost of building its trees."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sstc.engine.exact import ExactMatch
from sstc.engine.segments import Translation
from sstc.model.elements import links_of


class Word(NamedTuple):
    """Some characters of a text. Words with the same `sentence` and `link` translate one another."""

    start: int
    end: int
    sentence: int
    link: int  # A word has no counterpart if this is UNLINKED, or if no word of the other side has it.


class WordLinks(NamedTuple):
    translation: str
    source: list[Word]
    target: list[Word]


_Side = Iterable[tuple[str, int]]  # Words, each with its link.


def word_links(source: str, translation: str, sentences: Sequence[Translation]) -> WordLinks:
    sides = list(map(_sides, sentences))
    ours, theirs = (side for side, _ in sides), (side for _, side in sides)
    return WordLinks(translation, _placed(source, ours), _placed(translation, theirs))


def _sides(sentence: Translation) -> tuple[_Side, _Side]:
    if isinstance(sentence, ExactMatch):
        pair = sentence.pair()
        ours, theirs = pair.source.sentence.words, pair.target.sentence.words
        source_links, target_links = links_of(pair.snode_pairs, len(ours), len(theirs))
        return zip(ours, source_links, strict=True), zip(theirs, target_links, strict=True)
    return (
        zip([token.text for token in sentence.tokens], sentence.source["link"].tolist(), strict=True),
        zip(sentence.texts, sentence.target["link"].tolist(), strict=True),
    )


def _placed(text: str, sentences: Iterable[_Side]) -> list[Word]:
    words, end = [], 0
    for number, sentence in enumerate(sentences):
        for word, link in sentence:
            if word and (start := text.find(word, end)) >= 0:
                end = start + len(word)
                words.append(Word(start, end, number, link))
    return words
