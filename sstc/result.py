"""What a translation gives: its text at once, and its trees, evidence and confidence when they are asked for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any

from rapidfuzz.distance import Levenshtein

from sstc import notebook
from sstc.annotation.labels import labelled
from sstc.engine.confidence import Assessment
from sstc.engine.doubts import Cause, doubts_in, is_guessed, unknown_words
from sstc.engine.exact import ExactMatch
from sstc.engine.merge.assembly import outline_of
from sstc.engine.segments import Translation
from sstc.engine.word_links import WordLinks, word_links
from sstc.model import Example, IntervalSet, SynchronousSSTC
from sstc.text.case import fold
from sstc.text.normalisation import plain
from sstc.text.tokens import spell, tokenise
from sstc.wording import brief, counted

_COMPARED = 200  # So many examples are compared with a text, from its first sentences on.
_DRAWN, _SHOWN = 3, 2000  # So many sentences are drawn in a notebook, and so many characters are shown.


@dataclass(frozen=True, slots=True)
class Evidence:
    """One piece of a translation. Its intervals count the words of ``result.pairs[sentence]``."""

    sentence: int
    source: IntervalSet  # Empty where a word is inserted, as the example has it in such a place.
    target: IntervalSet  # Empty where the example leaves the words untranslated.
    example: Example | None  # None where the piece was copied from the input, or typed.
    confidence: float = 1.0
    guessed: bool = False  # Whether its words are in a form that the example does not have.
    typed: bool = False  # Whether its words are from a completion's prefix, and no example gave them.


@dataclass(frozen=True, slots=True)
class Doubt:
    """Words of the source of ``result.pairs[sentence]`` that a reviewer should look at."""

    sentence: int
    source: IntervalSet
    cause: Cause


@dataclass(frozen=True, slots=True)
class Match:
    """The example whose source is closest, by word Levenshtein similarity in percent."""

    example: Example
    similarity: float


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    source: str
    text: str
    alternatives: tuple[str, ...]  # Other translations from the best down, if any were asked for.
    _sentences: Sequence[Translation]
    _languages: tuple[str, str]

    @cached_property
    def pairs(self) -> tuple[SynchronousSSTC, ...]:
        """One S-SSTC a sentence. An example of several sentences that matches whole is one."""
        target = self._languages[1]
        pairs = (s.pair() if isinstance(s, ExactMatch) else outline_of(s, target).to_pair() for s in self._sentences)
        return tuple(labelled(pair, self._languages) for pair in pairs)

    @cached_property
    def evidence(self) -> tuple[Evidence, ...]:
        """Each word of the source and of the translation is in exactly one piece. They are in the source's order."""
        return tuple(piece for number in range(len(self._sentences)) for piece in self._evidence(number))

    @property
    def links(self) -> WordLinks:
        """Where each word is in `source` or in `text`, and which words translate one another."""
        return word_links(self.source, self.text, self._sentences)

    @cached_property
    def unknown(self) -> tuple[str, ...]:
        """The words that were copied through because no example covers them, each once."""
        built = (assessment.derivation for assessment in self._assessments.values())
        spellings: dict[str, str] = {}
        for word in chain.from_iterable(map(unknown_words, built)):
            spellings.setdefault(plain(word), word)
        return tuple(spellings.values())

    @cached_property
    def warnings(self) -> tuple[Doubt, ...]:
        """In the source's order. An exact match has none."""
        return tuple(
            Doubt(number, *doubt) for number, own in self._assessments.items() for doubt in doubts_in(own.causes)
        )

    @cached_property
    def confidence(self) -> float:
        """From 0 to 1, which is an exact match. A text has that of its least certain sentence."""
        return min((assessment.confidence for assessment in self._assessments.values()), default=1.0)

    @cached_property
    def match(self) -> Match | None:
        """The closest example to the whole source, among those that resemble any of its sentences."""
        sources = (s.source if isinstance(s, ExactMatch) else spell(s.tokens) for s in self._sentences)
        words = [word for source in sources for word in _words(source)]
        examples = islice((e for sentence in self._sentences for e in _close_examples(sentence)), _COMPARED)
        matches = (Match(e, 100 * Levenshtein.normalized_similarity(words, _words(e.source))) for e in examples)
        return max((match for match in matches if match.similarity), key=lambda match: match.similarity, default=None)

    def to_dict(self) -> dict[str, Any]:
        """All the fields, as values that JSON can hold."""
        match = self.match and {
            "example": self.match.example.to_dict(),
            "similarity": round(self.match.similarity, 1),
        }
        return {
            "source": self.source,
            "text": self.text,
            "confidence": round(self.confidence, 3),
            "unknown": list(self.unknown),
            "warnings": [self._doubt_dict(doubt) for doubt in self.warnings],
            "match": match,
            "alternatives": list(self.alternatives),
            "evidence": [self._evidence_dict(piece) for piece in self.evidence],
            "pairs": [pair.to_dict() for pair in self.pairs],
        }

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Result {brief(self.source)!r} → {brief(self.text)!r}>"

    def _repr_html_(self) -> str:
        """The texts, the evidence, and the first S-SSTCs."""
        pieces = [
            (piece["source_text"] or "∅", piece["target_text"] or "∅", f"{own.confidence:.2f}", _cited(own.example))
            for own, piece in zip(self.evidence, map(self._evidence_dict, self.evidence), strict=True)
        ]
        doubts = [f"{doubt['cause']}: {doubt['source_text']}" for doubt in map(self._doubt_dict, self.warnings)]
        undrawn = len(self.pairs[_DRAWN:])
        return notebook.panel(
            notebook.paragraph(brief(self.source, _SHOWN)),
            notebook.paragraph(brief(self.text, _SHOWN), stressed=True),
            notebook.paragraph(brief("; ".join([f"Confidence {self.confidence:.2f}", *doubts]), _SHOWN)),
            notebook.table(("Source", "Translation", "Confidence", "Example"), pieces),
            *(pair.to_svg() for pair in self.pairs[:_DRAWN]),
            notebook.paragraph(f"… and {counted(undrawn, 'more sentence')} in `pairs`.") if undrawn else "",
        )

    @cached_property
    def _assessments(self) -> dict[int, Assessment]:
        """By sentence, for those that are no exact match."""
        return {number: Assessment(s) for number, s in enumerate(self._sentences) if not isinstance(s, ExactMatch)}

    def _evidence(self, number: int) -> Iterator[Evidence]:
        sentence = self._sentences[number]
        if isinstance(sentence, ExactMatch):
            pair, example = self.pairs[number], sentence.example
            yield Evidence(number, pair.source.sentence.whole, pair.target.sentence.whole, example)
            return
        source, target = sentence.source["piece"].tolist(), sentence.target["piece"].tolist()
        examples, features = sentence.piece_examples(), sentence.piece_features
        confidences = self._assessments[number].piece_confidences
        for piece in dict.fromkeys([*source, *target]):
            words = _words_of(source, piece), _words_of(target, piece)
            guessed, typed = is_guessed(features[piece]), piece in sentence.typed
            yield Evidence(number, *words, examples[piece], confidences[piece], guessed, typed)

    def _doubt_dict(self, doubt: Doubt) -> dict[str, Any]:
        words = self.pairs[doubt.sentence].source.sentence.substring(doubt.source)
        return {
            "sentence": doubt.sentence,
            "source": str(doubt.source),
            "source_text": words,
            "cause": doubt.cause.value,
        }

    def _evidence_dict(self, piece: Evidence) -> dict[str, Any]:
        pair = self.pairs[piece.sentence]
        return {
            "sentence": piece.sentence,
            "source": str(piece.source),
            "target": str(piece.target),
            "source_text": pair.source.sentence.substring(piece.source),
            "target_text": pair.target.sentence.substring(piece.target),
            "example": piece.example and piece.example.to_dict(),
            "confidence": round(piece.confidence, 3),
            "guessed": piece.guessed,
        }


def _cited(example: Example | None) -> str:
    if example is None:
        return "copied"
    return f"{example.bank} #{example.number} {brief(example.source)} → {brief(example.target)}".lstrip()


def _words_of(pieces: list[int], piece: int) -> IntervalSet:
    return IntervalSet.of(word for word, own in enumerate(pieces) if own == piece)


def _close_examples(sentence: Translation) -> list[Example]:
    if isinstance(sentence, ExactMatch):
        return [sentence.example]
    return sentence.neighbours()


def _words(text: str) -> list[str]:
    return [fold(token.text) for token in tokenise(text)]
