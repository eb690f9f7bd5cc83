"""Linguistic source trees from a spaCy model, with Universal Dependencies' heads."""

from collections.abc import Iterator, Sequence

import numpy as np

from sstc.annotation.conversion import Word, universal_heads
from sstc.annotation.overlap import carry_over
from sstc.annotation.source_trees import ROOT
from sstc.errors import InputError
from sstc.kernel import Array


class Parser:
    def __init__(self, name: str) -> None:
        try:
            import spacy
        except ImportError as error:
            raise InputError("a parser needs spaCy. Install it with `pip install 'sstc-mt[spacy]'`.") from error
        try:
            self._pipeline = spacy.load(name, exclude=["ner", "lemmatizer"])
        except OSError as error:
            raise InputError(
                f"spaCy has no model {name}. Install it with `python -m spacy download {name}`."
            ) from error
        if not self._pipeline.has_pipe("parser"):
            raise InputError(f"the spaCy model {name} has no dependency parser. Name one that has.")

    def parse(self, texts: Sequence[str], spans: Sequence[Array]) -> Iterator[tuple[list[int], list[str]]]:
        """The heads and parts of speech of each text's words, which lie at `spans`. Each text is one tree."""
        for document, words in zip(self._pipeline.pipe(texts, batch_size=256), spans, strict=True):
            root = next(token.i for token in document if token.head == token)
            heads = [ROOT if token.i == root else root if token.head == token else token.head.i for token in document]
            heads = universal_heads([Word(token.text, token.pos_, token.dep_, heads[token.i]) for token in document])
            own_spans = np.array([(token.idx, token.idx + len(token)) for token in document])
            stands_for, new_heads = carry_over(own_spans, np.array(heads), words)
            yield new_heads, [document[word].pos_ for word in stands_for]
