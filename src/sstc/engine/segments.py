"""Dividing a text into what the bank has whole and the sentences that it has not, and translating each."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel

from sstc.engine.engine import Derivation, Engine
from sstc.engine.exact import ExactMatch, exact_matches
from sstc.kernel import Array
from sstc.model import Kind
from sstc.model.example import MAX_CHARACTERS
from sstc.store.rows import Row
from sstc.text.case import fold
from sstc.text.sentences import split_sentences
from sstc.text.tokens import Token, spell, tokenise

Translation = Derivation | ExactMatch
RowsOf = Callable[[str], Sequence[Row]]

_LINE = regex.compile(r"[^\n\r\v\f\x85\u2028\u2029]+")
_LONGEST_RUN = 8  # So many sentences of a line are looked up together.
_WIDEST = 300  # The beam for a sentence whose best translation leaves the others far behind.
_RUNNERS_UP = 60  # So many derivations are read for each alternative that is wanted.


class Segment(NamedTuple):
    """The characters of a text from `start` to `end`, as tokens or as the best of the examples that match them."""

    start: int
    end: int
    tokens: list[Token]
    matches: list[list[ExactMatch]]


def segments_of(text: str, context: str, engine: Engine, rows_of: RowsOf) -> Iterator[Segment]:
    """The longest matches win: the whole text, a line, a run of sentences, a sentence."""

    def matched(start: int, end: int) -> Segment | None:
        source = text[start:end]
        rows = rows_of(source) if end - start <= 2 * MAX_CHARACTERS else ()
        if not rows or not (matches := _heeding_terms(exact_matches(source, context, rows), engine)):
            return None
        return Segment(start, end, [], matches)

    whole = len(text) - len(text.lstrip()), len(text.rstrip())
    if whole[0] < whole[1] and (segment := matched(*whole)):
        yield segment
        return
    for line in _LINE.finditer(text):
        sentences = list(sentences_of(line[0], line.start(), engine))
        while sentences:
            runs = dict.fromkeys([len(sentences)] * (sentences[0].start <= line.start() + 80))
            runs |= dict.fromkeys(range(min(len(sentences), _LONGEST_RUN), 0, -1))
            spans = ((run, (sentences[0].start, sentences[run - 1].end)) for run in runs)
            found = ((run, segment) for run, span in spans if span != whole and (segment := matched(*span)))
            run, segment = next(found, (1, sentences[0]))
            yield segment
            del sentences[:run]


def best_translation(segment: Segment, engine: Engine, weights: Array, beam: int) -> Translation:
    """Of exact matches that tie, the one nearest to the engine's own translation wins."""
    if not segment.matches:
        return engine.translate(segment.tokens, weights, beam)
    tied = segment.matches[0]
    if len({match.text for match in tied}) == 1:
        return tied[0]
    own = " ".join(
        engine.translate(part.tokens, weights, beam).text for part in sentences_of(tied[0].source, 0, engine)
    )
    return max(tied, key=lambda match: Indel.normalized_similarity(match.text, own))


def other_texts(segment: Segment, engine: Engine, weights: Array, beam: int, wanted: int) -> list[str]:
    """Distinct translations from the best down: one more than `wanted`, if there are so many."""
    texts = dict.fromkeys(match.text for tied in segment.matches for match in tied)
    sentences = list(sentences_of(segment.matches[0][0].source, 0, engine)) if segment.matches else [segment]
    for width in (2 * beam + wanted, _WIDEST) if len(sentences) == 1 else ():
        for derivation in islice(engine.derivations(sentences[0].tokens, weights, width), _RUNNERS_UP * wanted):
            texts[derivation.text] = None
            if len(texts) > wanted:
                return list(texts)
    return list(texts)


def sentences_of(line: str, start: int, engine: Engine) -> Iterator[Segment]:
    for tokens in split_sentences(engine.lookup.split_compounds(tokenise(line))):
        end = start + len(spell(tokens))
        yield Segment(start + len(tokens[0].space), end, tokens, [])
        start = end


def _heeding_terms(matches: list[list[ExactMatch]], engine: Engine) -> list[list[ExactMatch]]:
    """Only a correction may translate a term otherwise than the glossary does."""
    terms = engine.glossary.find(tokenise(matches[0][0].source)) if matches else []
    wanted = [fold(engine.forest.example(term.example).target) for term in terms]
    heeding = [
        [match for match in tied if match.row.kind == Kind.CORRECTION or all(t in fold(match.text) for t in wanted)]
        for tied in matches
    ]
    return list(filter(None, heeding))
