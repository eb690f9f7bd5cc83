"""A neural translator as a policy for MO-Reinforce. Its parameters are all the network's, and none of BERT's."""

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

RATE = 2e-5


class Sample(NamedTuple):
    text: str
    sources: list[Tensor]  # These two have an item for each sentence.
    targets: list[list[int]]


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
        return [sample.text for sample in self._samples(texts, self._model.search(self._all(texts), self._beam))]

    def sample(self, texts: Sequence[str], count: int, random: np.random.Generator) -> Samples:
        torch.manual_seed(int(random.integers(2**63)))
        self._model.network.train(self._dropout)
        repeated = [text for text in texts for _ in range(count)]
        samples = self._samples(repeated, self._model.sample(self._all(repeated)))
        return Samples([sample.text for sample in samples], partial(self._reinforce, samples))

    def state(self) -> State:
        return {name: value.numpy() for name, value in {**self.parameters(), **moments_of(self._optimiser)}.items()}

    def restore(self, state: State) -> None:
        tensors = {name: torch.from_numpy(array) for name, array in state.items()}
        self._model.network.take(tensors)
        restore_moments(self._optimiser, tensors)

    def parameters(self) -> Weights:
        return self._model.network.weights()

    def _reinforce(self, samples: list[Sample], weights: Floats) -> None:
        """One step of Adam for them all."""
        weighted = [(sample, weight) for sample, weight in zip(samples, weights.flat, strict=True) if weight]
        sources = [source for sample, _ in weighted for source in sample.sources]
        targets = [target for sample, _ in weighted for target in sample.targets]
        factors = torch.tensor([float(weight) for sample, weight in weighted for _ in sample.targets], device=DEVICE)
        if sources:
            ((self._model.losses(sources, targets) * factors).sum() / len(weights)).backward()
            self._optimiser.step()
            self._optimiser.zero_grad()

    def _all(self, texts: Sequence[str]) -> list[Tensor]:
        return [source for text in texts for source in self._sources[text]]

    def _samples(self, texts: Sequence[str], targets: list[list[int]]) -> list[Sample]:
        rest, samples = iter(targets), []
        for text in texts:
            own = list(islice(rest, len(self._spans[text])))
            translation = woven(text, self._spans[text], list(map(self._model.pieces.join, own)))
            samples.append(Sample(translation, self._sources[text], own))
        return samples
