"""A neural translator as a policy for MO-Reinforce. Its parameters are all the network's, and none of BERT's."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

import torch
from torch import Tensor

from sstc.neural.device import DEVICE, quick_arithmetic
from sstc.neural.files import Weights
from sstc.neural.model import Model
from sstc.text.sentences import sentence_spans, woven

RATE = 1e-4


class Sample(NamedTuple):
    text: str
    sources: list[Tensor]  # These two have an item for each sentence.
    targets: list[list[int]]


class NeuralPolicy:
    """It translates only the texts that it is given at the start, which BERT therefore reads once."""

    def __init__(self, model: Model, texts: Iterable[str], beam: int, dropout: bool, seed: int) -> None:
        self._model, self._beam, self._dropout = model, beam, dropout
        self._spans = {text: sentence_spans(text) for text in texts}
        sources = iter(model.sources([text[start:end] for text, spans in self._spans.items() for start, end in spans]))
        self._sources = {text: list(islice(sources, len(spans))) for text, spans in self._spans.items()}
        self._optimiser = torch.optim.Adam(model.network.trained().values(), RATE, fused=True)
        torch.manual_seed(hash(seed))

    def translate(self, texts: Sequence[str]) -> list[str]:
        self._model.network.eval()
        return [sample.text for sample in self._samples(texts, self._model.search(self._all(texts), self._beam))]

    def sample(self, texts: Sequence[str], count: int) -> list[list[Sample]]:
        self._model.network.train(self._dropout)
        repeated = [text for text in texts for _ in range(count)]
        with quick_arithmetic():
            samples = self._samples(repeated, self._model.sample(self._all(repeated)))
        return [samples[start : start + count] for start in range(0, len(samples), count)]

    def reinforce(self, rewarded: Sequence[tuple[Sample, float]]) -> None:
        """One step of Adam for them all."""
        sources = [source for sample, _ in rewarded for source in sample.sources]
        targets = [target for sample, _ in rewarded for target in sample.targets]
        rewards = torch.tensor([reward for sample, reward in rewarded for _ in sample.targets], device=DEVICE)
        if sources:
            with quick_arithmetic():
                loss = (self._model.losses(sources, targets) * rewards).mean()
            loss.backward()
            self._optimiser.step()
            self._optimiser.zero_grad()

    def checkpoint(self) -> Weights:
        return self._model.network.weights()

    def _all(self, texts: Sequence[str]) -> list[Tensor]:
        return [source for text in texts for source in self._sources[text]]

    def _samples(self, texts: Sequence[str], targets: list[list[int]]) -> list[Sample]:
        rest, samples = iter(targets), []
        for text in texts:
            own = list(islice(rest, len(self._spans[text])))
            translation = woven(text, self._spans[text], list(map(self._model.pieces.join, own)))
            samples.append(Sample(translation, self._sources[text], own))
        return samples
