"""Fitting a stored example to an input that is its twin, or that differs from it in letter case and spacing."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import replace

import numpy as np

from sstc.annotation.overlap import refit
from sstc.errors import IllFormedError
from sstc.model import SSTC, Outline, Sentence, Side, SynchronousSSTC
from sstc.model.elements import UNLINKED
from sstc.store.rows import Row
from sstc.text.case import fold
from sstc.text.invisibles import with_marks, without_marks_of
from sstc.text.normalisation import aligned, is_plain, plain
from sstc.text.tokens import Sort, Token, sentence_of, spell, tokenise


def respelt_target(row: Row, source: str, target: str) -> str:
    """The row's target with the input's own characters in place of those of the row's source."""
    if source == row.source.strip() or (is_plain(source) and is_plain(row.source)):
        return target
    target = without_marks_of(row.source + source, target).strip()
    old, new, words = tokenise(row.source), tokenise(source), tokenise(target)
    if len(old) != len(new):
        return target
    texts, copies = [word.text for word in words], _copies(new, words)
    for before, after, copied in zip(old, new, copies, strict=True):
        for place in copied:
            if before.text != after.text and plain(texts[place]) == plain(after.text):
                texts[place] = after.text
    places = [copied or linked for copied, linked in zip(copies, _translations(row, old), strict=True)]
    spaces, texts = with_marks(new, places, [*(word.space for word in words), target[len(spell(words)) :]], texts)
    return "".join(map(str.__add__, spaces, [*texts, ""]))


def respelt_pair(row: Row, source: str, target: str) -> SynchronousSSTC:
    """The row's S-SSTC over these texts. Only its outline is kept if it has words that they lack, as invisible ones."""
    pair = row.pair()
    try:
        return replace(pair, source=_respelt(pair.source, source), target=_respelt(pair.target, target))
    except IllFormedError:
        outline = row.outline()
        return Outline(_refitted(outline.source, source), _refitted(outline.target, target)).to_pair()


def links_of(side: Side, tokens: list[Token]) -> list[int]:
    """The link of each token of a stored side, which is that of the stored word in which it starts."""
    by_character = {at: link for span, link in zip(side.sentence.spans, side.links, strict=True) for at in range(*span)}
    return [by_character.get(start, UNLINKED) for start, _ in sentence_of(tokens).spans]


def _copies(source: list[Token], target: list[Token]) -> list[list[int]]:
    """For each source word, the target words that repeat it. Several of one word are paired in order."""
    occurrences = defaultdict(list)
    for number, token in enumerate(source):
        if token.sort is not Sort.MARK:
            occurrences[fold(token.text)].append(number)
    copies: list[list[int]] = [[] for _ in source]
    for place, token in enumerate(target):
        if left := occurrences.get(fold(token.text)):
            copies[left.pop(0) if len(left) > 1 else left[0]].append(place)
    return copies


def _translations(row: Row, source: list[Token]) -> list[list[int]]:
    """For each token of the row's source, those of its target that it is linked to."""
    outline, places = row.outline(), defaultdict(list)
    for place, link in enumerate(links_of(outline.target, tokenise(row.target))):
        places[link].append(place)
    return [[] if link == UNLINKED else places[link] for link in links_of(outline.source, source)]


def _respelt(sstc: SSTC, text: str) -> SSTC:
    if text == sstc.text:
        return sstc
    letters, words = _letters(text), _in_letters(sstc.sentence)
    if any(not start < end <= len(letters) for start, end in words):
        raise IllFormedError("a word of the example is not in the text.")
    sentence = Sentence(text, tuple((letters[start][0], letters[end - 1][1]) for start, end in words))
    return SSTC(sentence, sstc.root).noting(sstc.guesser, sstc.word_tree)


def _refitted(side: Side, text: str) -> Side:
    sentence = sentence_of(tokenise(text), text)
    return refit(side, sentence, np.array(_in_letters(side.sentence)), np.array(_in_letters(sentence)))


def _letters(text: str) -> list[tuple[int, int]]:
    """Where the characters of the plain form are, spaces aside. Twins have the same ones."""
    return [span for character, span in zip(*aligned(text), strict=True) if not character.isspace()]


def _in_letters(sentence: Sentence) -> list[tuple[int, int]]:
    """The spans of the words, counted in those characters."""
    starts = [start for start, _ in _letters(sentence.text)]
    return [(bisect_left(starts, start), bisect_left(starts, end)) for start, end in sentence.spans]
