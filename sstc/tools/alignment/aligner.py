"""Aligning in passes, each of which learns from the last: new words, the ratio of lengths, and how much is missing."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean, median

import numpy as np

from sstc.errors import InputError
from sstc.kernel import Array
from sstc.progress import Progress, silent
from sstc.tools.alignment.band import band_around_anchors
from sstc.tools.alignment.beads import Bead, in_their_surroundings
from sstc.tools.alignment.evidence import SHAPES, by_length, by_words
from sstc.tools.alignment.lattice import Lattice, Step
from sstc.tools.alignment.text import Text
from sstc.tools.alignment.word_pairs import frequencies_of, known_pairs, learned_pairs
from sstc.tools.knowledge import lexicon_of
from sstc.tools.lexicon import Lexicon
from sstc.translator import Translator

MAX_SENTENCES = 30_000

_MOVES = (*SHAPES, (1, 0), (0, 1))
_USUAL = np.array([0.86, 0.02, 0.02, 0.002, 0.002, 0.002, 0.047, 0.047])  # The share of each among the beads.
_PRIOR = 20  # Those count as so many beads of the documents' own.
_SPREADS = (0.25, 0.12, 0.12)  # Of the logarithm of a translation's length, in each pass.
_PROOF = 12  # The log-odds that prove a pair. More count for no more.
_LEAST_PROOF = 2.5  # For each sentence of the shorter document, on average.
_MOST_COPIED = 0.9
_BY_CHANCE = 6  # So much more is asked of the whole, since any two documents may have a pair that fits.


class UnrelatedError(InputError):
    """Two documents are not a text and its translation."""


def align(
    source: Iterable[str], target: Iterable[str], knowledge: Translator | Lexicon, progress: Progress = silent
) -> list[Bead]:
    """The beads of two documents, given as paragraphs. Each sentence is in one, and they keep both documents' order."""
    lexicon = knowledge if isinstance(knowledge, Lexicon) else lexicon_of(knowledge)
    ours, theirs = _text_of(source, str), _text_of(target, lexicon.stem)
    frequencies = frequencies_of(ours, lexicon, 0), frequencies_of(theirs, lexicon, 1)
    pairs = known = known_pairs(ours, theirs, lexicon)
    band = band_around_anchors(ours, theirs, known)
    lattice, shares = Lattice(band, _MOVES), _USUAL
    ratio = fmean(map(len, theirs.sentences)) / fmean(map(len, ours.sentences))
    for number, spread in enumerate(_SPREADS):
        progress("Aligning", number, len(_SPREADS))
        odds = by_length(ours, theirs, band, ratio, spread) + by_words(ours, theirs, band, pairs, frequencies)
        odds = np.pad(odds, ((0, 0), (0, len(_MOVES) - len(SHAPES))))
        steps = lattice.best_path(odds + np.log(shares, dtype=np.float32))
        beads = list(in_their_surroundings([_bead(step, odds, ours, theirs) for step in steps]))
        if not number:
            _check_related(
                [bead for bead in beads if bead.is_pair], min(len(ours), len(theirs)), _coverage(ours, lexicon)
            )
        sure = [bead for bead in beads if bead.is_sure]
        counts = np.bincount([step.move for step in steps], minlength=len(_MOVES))
        shares = (counts + _PRIOR * _USUAL) / (len(steps) + _PRIOR)
        ratio = median([ratio, *((len(bead.target) + 5) / (len(bead.source) + 5) for bead in sure)])
        words = [(ours.words_of(bead.sentences[0]), theirs.words_of(bead.sentences[1])) for bead in sure]
        pairs = known.joined(learned_pairs(words))
    return beads


def _text_of(paragraphs: Iterable[str], type_of: Callable[[str], str]) -> Text:
    text = Text.of(paragraphs.splitlines() if isinstance(paragraphs, str) else paragraphs, type_of)
    if not len(text.words):
        raise InputError("one of the documents has no text.")
    if len(text) > MAX_SENTENCES:
        raise InputError(f"one of the documents has over {MAX_SENTENCES:,} sentences. Align it in parts.")
    return text


def _bead(step: Step, odds: Array, source: Text, target: Text) -> Bead:
    own, other = (range(end - size, end) for end, size in zip(step.end, _MOVES[step.move], strict=True))
    paragraphs = source.paragraph_of(own.start), target.paragraph_of(other.start)
    log_odds = float(odds[step.cell, step.move])
    return Bead(source.joined(own), target.joined(other), step.posterior, log_odds, (own, other), paragraphs)


def _coverage(source: Text, lexicon: Lexicon) -> float:
    """The share of its words whose translations are known."""
    return float(np.array([lexicon.translations(word).seen > 0 for word in source.types])[source.words].mean())


def _check_related(pairs: Sequence[Bead], sentences: int, coverage: float) -> None:
    """The fewer words are known, the less proof can be asked for."""
    needed = (_LEAST_PROOF * sentences + _BY_CHANCE) * min(0.25 + coverage, 1)
    if sum(min(bead.log_odds * bead.confidence, _PROOF) for bead in pairs) < needed:
        paired = f"{sum(bead.is_sure for bead in pairs):,} of {sentences:,} sentences"
        raise UnrelatedError(f"the documents do not seem to be translations of each other: {paired} could be paired.")
    copied = sum(len(bead.source) for bead in pairs if bead.source == bead.target)
    if copied > _MOST_COPIED * sum(len(bead.source) for bead in pairs):
        raise UnrelatedError("the documents have nearly the same text, so neither is a translation.")
