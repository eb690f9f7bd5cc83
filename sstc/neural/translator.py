"""Translating with a trained model."""

import logging
import math
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from typing import Any, Unpack

import torch

from sstc.batches import Batches
from sstc.errors import InputError
from sstc.learning.adaptation import AdaptationRun, Destination, Options, Rows, Settings
from sstc.learning.classifier import Classifier
from sstc.learning.report import Adaptation
from sstc.limits import check_beam, check_lines
from sstc.neural.files import Weights
from sstc.neural.folder import ModelFolder
from sstc.neural.model import BEAM, Model
from sstc.neural.pieces import END
from sstc.neural.policy import NeuralPolicy
from sstc.progress import Progress, silent
from sstc.text.sentences import Span, sentence_spans, woven

log = logging.getLogger(__name__)

_LINES = 256  # So many are read ahead, and their sentences sorted by length.


@dataclass(frozen=True, slots=True)
class NeuralResult:
    """No example stands behind a neural translation, so it has no match and no unknown words."""

    source: str
    text: str
    confidence: float  # The geometric mean of the chances of the pieces of its least likely sentence.
    match = None
    unknown = warnings = ()

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"confidence": round(self.confidence, 3)}

    def __str__(self) -> str:
        return self.text


class NeuralTranslator:
    """Translates by the model in a folder that `train` made. A `profile` is one that `adapt` has added to it."""

    def __init__(self, folder: str | os.PathLike[str], *, beam: int = BEAM, profile: str | None = None) -> None:
        check_beam(beam)
        self._folder, self._beam = ModelFolder(folder), beam
        self._model = Model.load(self._folder, profile)
        self.source_langs: list[str] = self._model.recipe.source_langs
        self.target_lang: str = self._model.recipe.target_lang

    def translate(self, text: str) -> NeuralResult:
        """Translate sentence by sentence, keeping the line breaks and the spaces around the sentences."""
        return next(self._translate([text]))

    def translate_many(self, lines: Iterable[str]) -> Iterator[NeuralResult]:
        """Translate lazily, in batches and in order."""
        check_lines(lines)
        return self._translate_batches(Batches(lines, _LINES))

    def adapt(
        self,
        labelled: Rows,
        dev: Rows,
        classifier: Classifier,
        *,
        profile: str,
        progress: Progress = silent,
        **options: Unpack[Options],
    ) -> Adaptation:
        """As `Translator.adapt`. It starts from the generic weights, and changes neither them nor this translator."""
        folder, path = self._folder, self._folder.profile(profile)  # A bad name is refused before the work is done.
        if options.get("steering"):
            raise InputError("steering is for the example-based engine. Adapt a model without it.")
        run = AdaptationRun(labelled, dev, classifier, Settings(**options))
        policy = NeuralPolicy(self._model.with_weights(folder.weights), run.texts, self._beam, run.settings.dropout)

        def keep(weights: Weights, summary: str) -> None:
            folder.save_profile(profile, weights)

        return run.fit(policy, Destination(folder.adapting(profile), folder.weights, path.exists(), keep), progress)

    def _translate_batches(self, batches: Batches) -> Iterator[NeuralResult]:
        for batch in batches:
            yield from self._translate(batch)
        batches.finish()

    @torch.no_grad()
    def _translate(self, texts: list[str]) -> Iterator[NeuralResult]:
        spans = list(map(sentence_spans, texts))
        sentences = [text[start:end] for text, own in zip(texts, spans, strict=True) for start, end in own]
        sources = self._model.sources(sentences)
        targets = self._model.search(sources, self._beam)
        for sentence, target in zip(sentences, targets, strict=True):
            if target[-1] != END:
                log.warning('The translation of "%.60s" ran on without an end, and was cut off.', sentence)
        found = zip(targets, self._model.losses(sources, targets).tolist(), strict=True)
        for text, own in zip(texts, spans, strict=True):
            yield self._result(text, own, list(islice(found, len(own))))

    def _result(self, text: str, spans: Sequence[Span], found: list[tuple[list[int], float]]) -> NeuralResult:
        translations = [self._model.pieces.join(target) for target, _ in found]
        confidence = min((math.exp(-loss / len(target)) for target, loss in found), default=1.0)
        return NeuralResult(text, woven(text, spans, translations), confidence)
