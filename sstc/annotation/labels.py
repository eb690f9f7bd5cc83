"""A class and a lemma for every node of an S-SSTC that is handed out."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from sstc.annotation.guesser import TreeGuesser
from sstc.annotation.overlap import refit
from sstc.annotation.projection import projected
from sstc.languages.lemmas import lemma_of
from sstc.model import SSTC, Annotation, Example, Node, Outline, Sentence, SynchronousSSTC
from sstc.model.node import Derived
from sstc.text.case import fold

_AS_WRITTEN = ("PROPN", "X", "SYM", "NUM", "PUNCT")


def labelled(pair: SynchronousSSTC, languages: tuple[str, str]) -> SynchronousSSTC:
    """An equal S-SSTC, in which the classes and lemmas that were missing are `Derived`. The languages are base ones."""
    source_pos: tuple[str, ...] = ()
    target_pos: tuple[str, ...] = ()
    if _lacks_classes(pair.source) or _lacks_classes(pair.target):
        outline = Outline.of(pair)
        source_pos = outline.source.pos
        if _lacks_classes(pair.source):
            guesses = _guessed_classes(pair.source.sentence, languages)
            source_pos = tuple(own or guess for own, guess in zip(source_pos or guesses, guesses, strict=True))
        source = replace(outline.source, pos=source_pos)
        target_pos = projected(source, pair.target.sentence, outline.target.links, languages[1]).pos
    source_tree = _labelled_tree(pair.source, source_pos, languages[0])
    return replace(pair, source=source_tree, target=_labelled_tree(pair.target, target_pos, languages[1]))


def labelled_example(example: Example, languages: tuple[str, str]) -> Example:
    if example.annotation is None:
        return example
    return replace(example, annotation=Annotation.of(labelled(example.pair, languages)))


def _lacks_classes(sstc: SSTC) -> bool:
    return any(node.snode and not node.pos for node in sstc.nodes())


def _guessed_classes(sentence: Sentence, languages: tuple[str, str]) -> tuple[str, ...]:
    guess = TreeGuesser(languages).source_alone(sentence.text)
    return refit(guess, sentence, np.array(guess.sentence.spans), np.array(sentence.spans)).pos


def _labelled_tree(sstc: SSTC, classes: tuple[str, ...], language: str) -> SSTC:
    """A node without words has the class X, and its label for a lemma."""
    words = sstc.words

    def labels_of(node: Node) -> tuple[str, str]:
        pos = node.pos or Derived(classes[min(node.snode)] if node.snode else "X")
        own = sstc.word_tree.pos if sstc.word_tree else ()
        lemmas = [derived_lemma(words[word], own[word] if own else pos, language) for word in node.snode]
        return pos, node.lemma or Derived("_".join(lemmas) or node.label)

    return sstc.relabelled(labels_of)


@lru_cache(maxsize=1 << 16)
def derived_lemma(word: str, pos: str, language: str) -> str:
    return word if pos in _AS_WRITTEN else lemma_of(fold(word), pos, language) or word
