"""Guessing stored trees again. Links, and trees that were given, stay as they are."""

from collections.abc import Sequence

import numpy as np

from sstc.annotation.given import complete, row_of
from sstc.annotation.guesser import TreeGuesser
from sstc.kernel import Array
from sstc.model import Annotation, Outline, stree_pairs_of
from sstc.model.elements import UNLINKED
from sstc.model.provenance import BUILT_IN, Provenance, provenance_of
from sstc.store.rows import STORED_WORD, Row, side_of
from sstc.text.corpus import Corpus, Vocabulary


def trees_due(row: Row, guesser: str = BUILT_IN) -> tuple[bool, bool]:
    """Whether a guesser would make each tree again: an outdated one, and for a parser any other program's source.

    A projected tree follows its source.
    """
    source, target = row.guessers
    source_due = provenance_of(source) is Provenance.OUTDATED or (guesser != BUILT_IN and source not in ("", guesser))
    return source_due, bool(target) and (source_due or provenance_of(target) is Provenance.OUTDATED)


def guessed_again(rows: Sequence[Row], guesser: TreeGuesser) -> list[Row]:
    """The rows with new trees in place of those that are due. Only their annotation differs."""
    if not rows:
        return []
    corpus = guesser.encode(rows, vocabulary := Vocabulary())
    links = np.full(len(corpus.tokens), UNLINKED, np.int16)
    plain = [
        row.given is None and all(trees_due(row, guesser.name)) and _copy_links(row, corpus, number, links)
        for number, row in enumerate(rows)
    ]
    return [
        row._replace(annotator=guesser.name, source_words=source.tobytes(), target_words=target.tobytes())
        if is_plain
        else _around_given_parts(row, source, target, guesser)
        for row, is_plain, (source, target) in zip(
            rows, plain, guesser.guess(rows, corpus, vocabulary, links), strict=True
        )
    ]


def _copy_links(row: Row, corpus: Corpus, number: int, links: Array) -> bool:
    """Returns whether that could be done, as it can if the stored words are the corpus's tokens."""
    for side, words in enumerate((row.source_words, row.target_words)):
        stored, place = np.frombuffer(words, STORED_WORD), corpus.sentence(2 * number + side)
        if [stored["start"].tolist(), stored["end"].tolist()] != corpus.spans[place].T.tolist():
            return False
        links[place] = stored["link"]
    return True


def _around_given_parts(row: Row, source_words: Array, target_words: Array, guesser: TreeGuesser) -> Row:
    """STREE pairs were given, unless they are just those that follow from the trees and links."""
    pair, (source_due, target_due) = row.pair(), trees_due(row, guesser.name)
    follow = pair.stree_pairs == stree_pairs_of(pair.source, pair.target, pair.snode_pairs)
    source = pair.source.sentence if source_due else pair.source
    target = pair.target.sentence if target_due else pair.target
    kept = Annotation(source, target, pair.snode_pairs, None if follow else pair.stree_pairs)
    guess = Outline(
        side_of(row.source, source_words.tobytes(), guesser.name), side_of(row.target, target_words.tobytes())
    )
    return row_of(row.example(annotated=False), complete(kept, guess, guesser.languages[1]))._replace(number=row.number)
