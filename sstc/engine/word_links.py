"""The SNODE pairs of a whole translation, by character, without the cost of building its trees."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from sstc.engine.exact import ExactMatch
from sstc.engine.segments import Translation
from sstc.model.elements import links_of
from sstc.text.sentences import Span
from sstc.text.tokens import spell


class Word(NamedTuple):
    """Some characters of a text. Words with the same `sentence` and `link` translate one another."""

    start: int
    end: int
    sentence: int
    link: int  # A word has no counterpart if this is UNLINKED, or if no word of the other side has it.


class SentenceLinks(NamedTuple):
    source: Span
    target: Span
    words: Callable[[], tuple[list[Word], list[Word]]]  # Of both sides. They are found only when asked for.


class WordLinks(NamedTuple):
    translation: str
    sentences: list[SentenceLinks]

    @property
    def source(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence.words()[0]]

    @property
    def target(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence.words()[1]]


def word_links(source: str, translation: str, sentences: Sequence[Translation]) -> WordLinks:
    ours = _spans(source, (s.source if isinstance(s, ExactMatch) else spell(s.tokens) for s in sentences))
    theirs = _spans(translation, (sentence.text for sentence in sentences))

    def words(number: int) -> tuple[list[Word], list[Word]]:
        sides = zip((source, translation), (ours[number], theirs[number]), _sides(sentences[number]), strict=True)
        source_words, target_words = (
            [Word(*span, number, link) for span, link in zip(_spans(text, own, start), links, strict=True)]
            for text, (start, _), (own, links) in sides
        )
        return source_words, target_words

    spans = enumerate(zip(ours, theirs, strict=True))
    return WordLinks(translation, [SentenceLinks(*both, partial(words, number)) for number, both in spans])


def _sides(sentence: Translation) -> list[tuple[Sequence[str], Sequence[int]]]:
    """The words of each side, and their links."""
    if isinstance(sentence, ExactMatch):
        pair = sentence.pair()
        words = pair.source.sentence.words, pair.target.sentence.words
        return list(zip(words, links_of(pair.snode_pairs, *map(len, words)), strict=True))
    return [
        ([token.text for token in sentence.tokens], sentence.source["link"].tolist()),
        (sentence.texts, sentence.target["link"].tolist()),
    ]


def _spans(text: str, parts: Iterable[str], end: int = 0) -> list[Span]:
    """Where the parts are, one after another. A part may differ from the text in its invisible characters."""
    spans = []
    for part in map(str.strip, parts):
        start = text.find(part, end)
        start = start if start >= 0 else len(text) - len(text[end:].lstrip())
        spans.append((start, end := min(start + len(part), len(text))))
    return spans
