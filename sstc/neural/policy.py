"""A neural translator as a policy for MO-Reinforce. Its parameters are all the network's, and none of BERT's."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from sstc.learning.classifier import Floats
from sstc.learning.reinforce import Samples, State
from sstc.neural.descent import moments_of, restore_moments
from sstc.neural.device import DEVICE
from sstc.neural.files import Weights
from sstc.neural.model import Model
from sstc.text.sentences import sentence_spans, woven

RATE = 1e-5  # At twice this, a small Transformer got worse after 20 epochs.


class Sample(NamedTuple):
    source: str
    targets: tuple[tuple[int, ...], ...]  # The pieces of each sentence.


class NeuralPolicy:
    """It translates only the texts that it is given at the start, which BERT therefore reads once.

    It computes in float32: its batches keep changing shape, and on a CPU bfloat16 compiles a routine for each.
    """

    def __init__(self, model: Model, texts: Iterable[str], beam: int, dropout: bool) -> None:
        self._model, self._beam, self._dropout = model, beam, dropout
        self._spans = {text: sentence_spans(text) for text in texts}
        sources = iter(model.sources([text[start:end] for text, spans in self._spans.items() for start, end in spans]))
        self._sources = {text: list(islice(sources, len(spans))) for text, spans in self._spans.items()}
        self._optimiser = torch.optim.Adam(model.network.trained().values(), RATE, fused=True)

    def translate(self, texts: Sequence[str]) -> list[str]:
        self._model.network.eval()
        return list(map(self._text_of, self._samples(texts, self._model.search(self._all(texts), self._beam))))

    def sample(self, texts: Sequence[str], count: int, random: np.random.Generator) -> Samples:
        torch.manual_seed(int(random.integers(2**63)))
        self._model.network.train(self._dropout)
        drawn = self._model.sample(self._all(texts), count)
        by_draw = [self._samples(texts, [targets[draw] for targets in drawn]) for draw in range(count)]
        samples = [sample for own in zip(*by_draw, strict=True) for sample in own]
        return Samples(list(map(self._text_of, samples)), partial(self._reinforce, samples))

    def state(self) -> State:
        return {name: value.numpy() for name, value in {**self.parameters(), **moments_of(self._optimiser)}.items()}

    def restore(self, state: State) -> None:
        tensors = {name: torch.from_numpy(array) for name, array in state.items()}
        self._model.network.take(tensors)
        restore_moments(self._optimiser, tensors)

    def parameters(self) -> Weights:
        return self._model.network.weights()

    def _reinforce(self, samples: list[Sample], weights: Floats) -> None:
        """One step of Adam for them all. A sample that was drawn several times is scored once."""
        totals: dict[Sample, float] = defaultdict(float)
        for place in np.flatnonzero(weights):
            totals[samples[place]] += float(weights.flat[place])
        if sources := self._all([sample.source for sample in totals]):
            targets = [list(target) for sample in totals for target in sample.targets]
            factors = torch.tensor([total for sample, total in totals.items() for _ in sample.targets], device=DEVICE)
            ((self._model.losses(sources, targets) * factors).sum() / len(weights)).backward()
            self._optimiser.step()
            self._optimiser.zero_grad()

    def _all(self, texts: Sequence[str]) -> list[Tensor]:
        return [source for text in texts for source in self._sources[text]]

    def _samples(self, texts: Sequence[str], targets: list[list[int]]) -> list[Sample]:
        rest = map(tuple, targets)
        return [Sample(text, tuple(islice(rest, len(self._spans[text])))) for text in texts]

    def _text_of(self, sample: Sample) -> str:
        translations = [self._model.pieces.join(list(target)) for target in sample.targets]
        return woven(sample.source, self._spans[sample.source], translations)
