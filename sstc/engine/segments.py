"""Dividing a text into what the bank has whole and the sentences that it has not, and translating each."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from sstc.engine.analysis.passages import LONGEST_PASSAGE
from sstc.engine.engine import Engine
from sstc.engine.exact import ExactMatch
from sstc.engine.merge.derivation import Derivation
from sstc.engine.ranking import ExactMatches, Ranking
from sstc.engine.ties import RequiredTerms, has_terms, spaced_out
from sstc.engine.transfer.guard import STRAY_SHARE
from sstc.kernel import Array
from sstc.model import Kind
from sstc.model.example import MAX_CHARACTERS
from sstc.text.corpus import UNKNOWN
from sstc.text.invisibles import trimmed
from sstc.text.messages.structure import LINE, Stretch, stretches
from sstc.text.sentences import placed_sentences, woven
from sstc.text.tokens import SYNTAX, Token, sentence_of, syntax_token, tokenise

Translation = Derivation | ExactMatch
RankingOf = Callable[[str], Ranking | None]  # None for a source that the bank does not have.

_LONGEST_RUN = 8  # So many sentences are looked up together.
_COMMON = 200  # Occurrences of a word.
_WIDEST = 300  # The beam for a sentence whose best translation leaves the others far behind.


class Segment(NamedTuple):
    """The characters of a text from `start` to `end`, as tokens or as the best of the examples that match them."""

    start: int
    end: int
    tokens: list[Token]
    matches: ExactMatches | None


Divided = tuple[str, list[Segment]]  # A text and its segments.


def segments_of(text: str, context: str, engine: Engine, rankings_of: Sequence[RankingOf]) -> Iterator[Segment]:
    """The longest run of sentences that the bank has wins, unless one of them has been corrected since.

    There is a ranking for each layer. The highest that has a run answers, unless a higher one has a part of it.
    """

    def matched(run: Sequence[Segment]) -> Segment | None:
        if len(run) < len(sentences) and any(map(_is_syntax, run)):
            return None  # Only the translation of a whole message can be trusted with its syntax.
        start, end = run[0].start, run[-1].end
        if end - start > 2 * MAX_CHARACTERS or not (matches := _matches(read[start:end], context, engine, rankings_of)):
            return None
        if len(run) == 1 and _is_outlier(run[0].tokens, matches, context, engine):
            return None
        whole, own = Segment(start, end, [], matches), (matched([part]) for part in run if len(run) > 1)
        outdated = any(part and _rank(part, context, engine) > _rank(whole, context, engine) for part in own)
        return None if outdated else whole

    lines = [_segments_in(stretch, text, engine) for stretch in stretches(text)]
    sentences = list(chain.from_iterable(lines))
    read = text if text.isascii() else _as_read(text, sentences)
    if len(sentences) == 1:
        yield matched(sentences) or sentences[0]
        return
    line_lengths = {line[0].start: len(line) for line in lines if line}
    first = 0
    while first < len(sentences):
        whole_text, whole_line = 1 if first else len(sentences), line_lengths.get(sentences[first].start, 1)
        lengths = {whole_text, whole_line, *range(1, _longest_run(sentences, first, engine) + 1)}
        for length in sorted(lengths, reverse=True):
            if segment := matched(sentences[first : first + length]):
                break
        yield segment or sentences[first]
        first += length


def translated(
    texts: Sequence[Divided], engine: Engine, weights: Array, beam: int
) -> list[tuple[str, list[Translation]]]:
    """The best translation of each text, and that of each of its segments."""
    best = iter(best_translations([passage for text in texts for passage in _passages(*text)], engine, weights, beam))
    own = [list(islice(best, len(segments))) for _, segments in texts]
    return [(_joined(*text, sentences), sentences) for text, sentences in zip(texts, own, strict=True)]


def _passages(text: str, segments: list[Segment]) -> Iterator[list[Segment]]:
    """The segments of each line, a few at a time. Each item or branch of a message is apart."""
    start = 0
    for end, segment in enumerate(segments, 1):
        goes_on = end < len(segments) and LINE.fullmatch(text, segment.end - 1, segments[end].start + 1)
        if not goes_on or _is_syntax(segment) or end - start == LONGEST_PASSAGE:
            yield segments[start:end]
            start = end


def _is_syntax(segment: Segment) -> bool:
    return bool(segment.tokens) and segment.tokens[0].key == SYNTAX


def _joined(text: str, segments: list[Segment], sentences: list[Translation]) -> str:
    if len(sentences) == 1 and isinstance(sentences[0], ExactMatch) and sentences[0].row.source == text:
        return sentences[0].row.target
    return with_translations(text, segments, [sentence.text for sentence in sentences])


def alternatives_to(
    text: str,
    segments: list[Segment],
    translations: list[Translation],
    engine: Engine,
    weights: Array,
    beam: int,
    wanted: int,
) -> tuple[str, ...]:
    """Each differs from the best in one segment."""
    best = [translation.text for translation in translations]
    choices = [
        (rank, place, other)
        for place, segment in enumerate(segments)
        for rank, other in enumerate(_other_texts(segment, engine, weights, beam, wanted))
        if other and other != best[place]
    ]
    return tuple(
        with_translations(text, segments, [*best[:place], other, *best[place + 1 :]])
        for _, place, other in sorted(choices)[:wanted]
    )


def best_translations(passages: list[list[Segment]], engine: Engine, weights: Array, beam: int) -> list[Translation]:
    """That of each of their segments."""
    unmatched = ([segment.tokens for segment in passage if not segment.matches] for passage in passages)
    derivations = iter(engine.translate_passages(list(filter(None, unmatched)), weights, beam))
    segments = chain.from_iterable(passages)
    return [_best_match(s.matches, engine, weights, beam) if s.matches else next(derivations) for s in segments]


def _best_match(matches: ExactMatches, engine: Engine, weights: Array, beam: int) -> ExactMatch:
    """Of exact matches that tie, the one nearest to the engine's own translation wins."""
    parts = (part.tokens for part in sentences_of(matches.first.source, 0, engine))
    return matches.best(lambda: " ".join(own.text for own in engine.translate(list(parts), weights, beam)))


def _other_texts(segment: Segment, engine: Engine, weights: Array, beam: int, wanted: int) -> list[str]:
    """Distinct translations from the best down: one more than `wanted`, if there are so many."""
    texts = dict.fromkeys(segment.matches.texts(wanted + 1) if segment.matches else ())
    sentences = list(sentences_of(segment.matches.first.source, 0, engine)) if segment.matches else [segment]
    for width in (2 * beam + wanted, _WIDEST) if len(sentences) == 1 else ():
        ((found, _),) = engine.k_best([sentences[0].tokens], weights, width, 2 * (wanted + 1))
        texts |= dict.fromkeys(found)
        if len(texts) > wanted:
            break
    return list(texts)[: wanted + 1]


def with_translations(text: str, segments: list[Segment], translations: list[str]) -> str:
    return woven(text, [(segment.start, segment.end) for segment in segments], translations)


def sentences_of(line: str, start: int, engine: Engine) -> Iterator[Segment]:
    for span, tokens in placed_sentences(engine.lookup.split_compounds(tokenise(line)), start):
        yield Segment(*span, tokens, None)


def _segments_in(stretch: Stretch, text: str, engine: Engine) -> list[Segment]:
    start, end, is_syntax = stretch
    if is_syntax:
        return [Segment(start, end, [syntax_token(text[start:end])], None)]
    return list(sentences_of(text[start:end], start, engine))


def _as_read(text: str, sentences: list[Segment]) -> str:
    """The text with a space for each zero-width space that was taken for one."""
    return with_translations(text, sentences, [sentence_of(trimmed(each.tokens)).text for each in sentences])


def _longest_run(sentences: list[Segment], first: int, engine: Engine) -> int:
    """How many sentences from the first on are worth looking up together: a few, or as many as a correction has."""
    end = min(first + _LONGEST_RUN, len(sentences))
    words = sum(len(sentence.tokens) for sentence in sentences[first:end])
    while end < len(sentences) and words < 1.2 * engine.forest.longest_correction:  # Compounds may have been split.
        words, end = words + len(sentences[end].tokens), end + 1
    return end - first


def _matches(source: str, context: str, engine: Engine, rankings_of: Sequence[RankingOf]) -> ExactMatches | None:
    """A layer's examples need not follow the terms of the layers below. Even its corrections must, of those above."""
    for depth, ranking_of in enumerate(rankings_of):
        matches = (ranking := ranking_of(source)) and ranking.matches(context, _required_terms(source, engine, depth))
        if matches and (not depth or has_terms(matches.first.text, _required_terms(source, engine, depth - 1))):
            return matches
    return None


def _rank(segment: Segment, context: str, engine: Engine) -> tuple[int, int]:
    """How high the layer of a segment's match lies; and the number of the correction that holds for it, or 0."""
    assert segment.matches
    _, _, row, bank = segment.matches.first
    holds = row.kind == Kind.CORRECTION and row.context in ("", context)
    return -engine.forest.layers.names.index(bank), row.number if holds else 0


def _is_outlier(tokens: list[Token], matches: ExactMatches, context: str, engine: Engine) -> bool:
    """Whether a common word's best match is one imported example, with a translation that it hardly has elsewhere.

    So "Delete" is not `Del` for a key's label, unless it is asked for in that label's context, or is an upper layer's.
    """
    row, numbers, (banks, base) = matches.first.row, engine.forest.vocabulary.numbers, engine.forest.layers
    if matches.first.bank in banks[:base]:
        return False
    is_lone = row.seen == 1 and row.kind == Kind.EXAMPLE and not (context and context == row.context)
    if not (is_lone and len(tokens) == 1 and (seen := engine.forest.times_seen(tokens[0].key)[0]) >= _COMMON):
        return False
    targets = [numbers.get(token.key, UNKNOWN) for token in tokenise(row.target)]
    return bool(engine.forest.counts.between(numbers[tokens[0].key], np.array(targets)).max() < STRAY_SHARE * seen)


def _required_terms(source: str, engine: Engine, depth: int) -> RequiredTerms:
    """Those of the layers down to a depth."""
    found = engine.glossary.find(engine.lookup.split_compounds(tokenise(source))) if engine.glossary else ()
    terms, banks = (engine.forest.example(term.example) for term in found), engine.forest.layers.names[: depth + 1]
    return frozenset(Counter(spaced_out(term.target) for term in terms if term.bank in banks).items())
