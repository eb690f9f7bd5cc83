"""How likely each source word is to be linked to each target word, by collapsed Gibbs sampling.

The model follows Östling and Tiedemann, "Efficient Word Alignment with Markov Chain Monte Carlo". Each word picks one
partner on the other side, or none, by IBM Model 1 with a sparse Dirichlet prior, the jumps of an HMM, and the partner's
fertility. Both directions are sampled together, and a link is likelier if the other direction has it too.
"""

import math
from typing import NamedTuple

import numpy as np

from sstc.annotation.bitext import LONGEST, Bitext
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.progress import Progress

CERTAIN = 30_000  # The votes for a link of which one direction is sure.

_NOBODY = -1
_AGREEMENT = np.float32(2)  # A link that the other direction has is so much likelier.
_COGNATE_COUNT = 3  # Stems that look alike start with so many links.
_MAX_FERTILITY, _FERTILITY_PRIOR, _JUMP_PRIOR = 5, 0.5, 0.5
_MOST_CHAINS = 16

# How often a stem has been picked as a partner, and has had none; and how many of its words have each fertility.
_STEM = record(picked="f4", idle="f4", fertilities=("f4", _MAX_FERTILITY + 1))
# A word that may be picked. `weight` is what its chance owes to no word of the other side.
_CANDIDATE = record(stem="i4", fertility="i4", weight="f4", chance="f4")


class _Stage(NamedTuple):
    """The model of one sweep through the text."""

    prior: float = 0.001  # Of each translation of a stem. A larger one at first keeps early guesses from sticking.
    idle: float = 0.15  # The prior odds of having no partner.
    jumps: bool = True
    fertility: bool = True
    votes: bool = False


_STAGES = (
    _Stage(1.0, 0.0, jumps=False, fertility=False),
    *(_Stage(prior, jumps=False, fertility=False) for prior in (0.1, 0.01)),
    *[_Stage(fertility=False)] * 2,
    *[_Stage()] * 4,
    *[_Stage(votes=True)] * 3,
)


class _Chain(NamedTuple):
    """The links of both directions, and their counts. An index of `side` is that of the words that pick."""

    partners: Array  # For each word, a place in the other sentence of its pair, or `_NOBODY`.
    links: Array  # By a cell's number and side.
    stems: Array  # A `_STEM` for each.
    idle: Array  # By side.
    jumps: Array  # By side, and by the distance between the partners of two words in a row, plus `LONGEST`.


class _Sweep(NamedTuple):
    """What stays the same during one."""

    stage: _Stage
    prior_sums: Array  # By side: the prior of all its stems together.
    jumps: Array  # Their probabilities.
    draws: Array  # A random number for each word.
    vote: float  # What a certain link gets.


def link_votes(bitext: Bitext, cognates: Array, progress: Progress) -> Array:
    """For each cell, the sum of its probabilities in the two directions, times `CERTAIN`. They are always the same.

    `cognates` are the cells whose words look alike. On few pairs one chain's links are much a matter of luck, so there
    are more chains the fewer the pairs.
    """
    chains = min(math.ceil(300 / math.sqrt(len(bitext.offsets))), _MOST_CHAINS)
    vote = CERTAIN / chains / sum(stage.votes for stage in _STAGES)
    votes, random = np.zeros(len(bitext.cells), np.uint16), np.random.default_rng(0)
    vocabulary_sizes = np.bincount(np.flatnonzero(np.bincount(bitext.stems)) % 2).astype(np.float32)
    candidates = np.zeros(LONGEST, _CANDIDATE)
    for number in range(chains):
        chain = _new_chain(bitext, cognates)
        for done, stage in enumerate(_STAGES, 1):
            jumps = chain.jumps + _JUMP_PRIOR
            jumps = jumps / jumps.sum(axis=1, keepdims=True) if stage.jumps else np.ones_like(jumps)
            chain.jumps[:] = 0
            draws = random.random(len(bitext.stems), np.float32)
            _sweep(bitext, chain, _Sweep(stage, stage.prior * vocabulary_sizes, jumps, draws, vote), candidates, votes)
            progress("Aligning", number * len(_STAGES) + done, chains * len(_STAGES))
    return votes


def _new_chain(bitext: Bitext, cognates: Array) -> _Chain:
    """No word has a partner yet."""
    lengths = np.diff(bitext.starts)
    is_sampled = (np.diff(bitext.offsets) > 0).repeat(2).repeat(lengths)
    is_sampled[bitext.starts[1:] - 1] = False
    stems = np.zeros(bitext.stems.max() + 1, _STEM)
    stems["idle"] = stems["fertilities"][:, 0] = np.bincount(bitext.stems[is_sampled], minlength=len(stems))
    links = np.zeros((int(bitext.cells.max(initial=0)) + 1, 2), np.float32)
    links[bitext.cells[cognates]] = _COGNATE_COUNT
    idle = np.array([stems["idle"][side::2].sum(dtype=np.float64) for side in (0, 1)])
    jumps = np.zeros((2, 2 * LONGEST + 2), np.float32)
    return _Chain(np.full(len(bitext.stems), _NOBODY, np.int16), links, stems, idle, jumps)


@kernel
def _sweep(bitext: Bitext, chain: _Chain, sweep: _Sweep, workspace: Array, votes: Array) -> None:
    """Let each word pick anew. Meanwhile the fertilities of its candidates are left out of the counts."""
    starts = bitext.starts
    for sentence in range(len(starts) - 1):
        if bitext.offsets[sentence // 2] == bitext.offsets[sentence // 2 + 1]:
            continue
        others = bitext.stems[starts[sentence ^ 1] : starts[(sentence ^ 1) + 1] - 1]
        candidates = workspace[: len(others)]
        for place in range(len(others)):
            candidates[place].stem, candidates[place].fertility = others[place], 0
        for partner in chain.partners[starts[sentence] : starts[sentence + 1] - 1]:
            candidates[partner].fertility += partner != _NOBODY
        _count_fertilities(chain.stems, candidates, -1)
        for candidate in candidates:
            _weigh(candidate, chain.stems, sweep, sentence % 2)
        _resample(bitext, chain, sweep, sentence, candidates, votes)
        _count_fertilities(chain.stems, candidates, 1)


@subkernel
def _count_fertilities(stems: Array, candidates: Array, change: int) -> None:
    for candidate in candidates:
        stems[candidate.stem].fertilities[min(candidate.fertility, _MAX_FERTILITY)] += change


@subkernel
def _weigh(candidate: Record, stems: Array, sweep: _Sweep, side: int) -> None:
    stem, now = stems[candidate.stem], min(candidate.fertility, _MAX_FERTILITY - 1)
    odds = (stem.fertilities[now + 1] + _FERTILITY_PRIOR) / (stem.fertilities[now] + _FERTILITY_PRIOR)
    candidate.weight = (odds if sweep.stage.fertility else 1) / (stem.picked + sweep.prior_sums[side])


@subkernel
def _resample(bitext: Bitext, chain: _Chain, sweep: _Sweep, sentence: int, candidates: Array, votes: Array) -> None:
    """A word's cells are a row of its pair's matrix if it is a source word, and else a column."""
    side, start, prior = sentence % 2, bitext.starts[sentence], np.float32(sweep.stage.prior)
    partners, theirs = chain.partners[start : bitext.starts[sentence + 1] - 1], bitext.starts[sentence ^ 1]
    word_stride, stride = (1, len(partners)) if side else (len(candidates), 1)
    before, jumps = -1, sweep.jumps[side]
    for word in range(len(partners)):
        first, stem = bitext.offsets[sentence // 2] + word * word_stride, chain.stems[bitext.stems[start + word]]
        cells, after = bitext.cells[first::stride], _next_partner(partners, word, len(candidates))
        _count(chain, sweep, side, stem, cells, candidates, partners[word], -1)
        whole = sweep.stage.idle * (stem.idle + prior) / (chain.idle[side] + sweep.prior_sums[side])
        whole = np.float32(whole * jumps[LONGEST + after - before])
        arrivals, departures = jumps[LONGEST - before :], jumps[LONGEST + after :: -1]
        their_partners = chain.partners[theirs:]
        for place in range(len(candidates)):
            chance = (chain.links[cells[place], side] + prior) * candidates[place].weight
            chance *= arrivals[place] * departures[place]
            candidates[place].chance = chance * _AGREEMENT if their_partners[place] == word else chance
            whole += candidates[place].chance
        for place in range(len(candidates) if sweep.stage.votes else 0):
            votes[first + place * stride] += int(sweep.vote * candidates[place].chance / whole)
        partners[word] = _drawn(candidates, sweep.draws[start + word] * whole)
        _count(chain, sweep, side, stem, cells, candidates, partners[word], 1)
        if partners[word] != _NOBODY:
            chain.jumps[side, LONGEST + partners[word] - before] += 1
            before = partners[word]
    chain.jumps[side, LONGEST + len(candidates) - before] += 1


@subkernel
def _next_partner(partners: Array, word: int, end: int) -> int:
    for later in range(word + 1, len(partners)):
        if partners[later] != _NOBODY:
            return int(partners[later])
    return end


@subkernel
def _count(
    chain: _Chain, sweep: _Sweep, side: int, stem: Record, cells: Array, candidates: Array, partner: int, change: int
) -> None:
    """Add a word's choice to the counts, or take it out."""
    if partner == _NOBODY:
        stem.idle += change
        chain.idle[side] += change
    else:
        candidate = candidates[partner]
        chain.links[cells[partner], side] += change
        chain.stems[candidate.stem].picked += change
        candidate.fertility += change
        _weigh(candidate, chain.stems, sweep, side)


@subkernel
def _drawn(candidates: Array, draw: float) -> int:
    for place in range(len(candidates)):
        draw -= candidates[place].chance
        if draw < 0:
            return place
    return _NOBODY
