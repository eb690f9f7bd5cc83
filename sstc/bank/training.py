"""The three ways in which a bank learns from its own translations: corrections, tuning, and adapting."""

import logging
import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from sstc.bank import origins, profiles, storing
from sstc.bank.admission import is_repeat
from sstc.bank.backend import Backend
from sstc.bank.correction_direction import is_reversed
from sstc.bank.effects import term_conflicts
from sstc.bank.importing import admissible
from sstc.checks.screening import LeaveOut, unedited
from sstc.engine.engine import BEAM
from sstc.engine.exact import ExactMatch
from sstc.engine.merge.assembly import outline_of
from sstc.engine.segments import Translation, translated
from sstc.errors import InputError
from sstc.learning import corrections, tuning, validation
from sstc.learning.adaptation import AdaptationRun, Destination
from sstc.learning.policy import EnginePolicy
from sstc.learning.profile_model import ProfileModel
from sstc.learning.profiles import Profile
from sstc.learning.report import Adaptation
from sstc.learning.topics import MAX_ASKED, NO_STEERING, fit_steering
from sstc.learning.weights import as_differences
from sstc.model import Annotation, Example, Kind, Outline, Review
from sstc.model.example import flat_gains
from sstc.model.provenance import Provenance
from sstc.progress import Progress
from sstc.store.rows import Row
from sstc.text.tokens import sentence_of, tokenise
from sstc.wording import counted

log = logging.getLogger(__name__)

MAX_TUNING = 3000  # Sentences. A larger development set is sampled.

_SENTENCES = Kind.EXAMPLE, Kind.CORRECTION


@dataclass(frozen=True, slots=True)
class Tuning:
    """Of the `sentences` that were used, some were `held_out`. Their chrF is given before tuning and after."""

    sentences: int
    before: float
    after: float
    held_out: int
    weights: Mapping[str, float] | None  # As differences from the defaults, if they won and so were stored.

    @property
    def stored(self) -> bool:
        return self.weights is not None


class Correction(NamedTuple):
    example: Example
    draft: list[Outline]  # The sentences of the translation that it corrects.


def corrections_among(
    backend: Backend, examples: Iterable[Example], beam: int, force: bool, leave_out: LeaveOut, progress: Progress
) -> list[Correction]:
    """Those that may be learned. Where a file cannot mark its drafts, they are known by translating again."""
    fit, found = admissible(backend, examples, force, leave_out), []
    for done, example in enumerate(fit, 1):
        (_, engine, weights), divided = backend.cache.divided([(example.source, example.context)])
        ((draft, sentences),) = translated(divided, engine.within(example.context), weights, beam)
        if example.review is Review.UNMARKED and draft == example.target:
            leave_out(unedited(example))
        else:
            outlines = [
                s.row.outline() if isinstance(s, ExactMatch) else outline_of(s, backend.languages[1]) for s in sentences
            ]
            with backend.store.reading() as reader:
                twins = [row for row in reader.with_source(example.source) if row.kind in _SENTENCES]
            found.append(Correction(_with_stored_annotation(example, sentences, twins), outlines))
        progress("Learning", done, len(fit))
    return found


def _with_stored_annotation(example: Example, draft: list[Translation], twins: list[Row]) -> Example:
    """A correction keeps the trees and links that the bank has for its texts, since somebody may have edited them.

    If only the source is the bank's, it keeps a source tree that was given. `twins` are the rows of its source.
    """
    if example.annotation is not None:
        return example
    matches = [(match.row, match.pair()) for match in draft if isinstance(match, ExactMatch) and len(draft) == 1]
    others = (
        (row, row.pair()) for row in reversed(twins) if (row.source, row.target) == (example.source, example.target)
    )
    for row, pair in chain(matches, others):
        if (pair.source.text, pair.target.text) == (example.source, example.target):
            return replace(example, annotation=Annotation.of(pair), annotator=row.annotator)
    for row, pair in matches:
        if pair.source.text == example.source and row.provenance is Provenance.GIVEN:
            target = sentence_of(tokenise(example.target), example.target)
            return replace(example, annotation=Annotation(pair.source, target), annotator=row.annotator)
    return example


def correct(backend: Backend, batch: list[Correction], progress: Progress) -> None:
    """Store corrections with what they teach. That holds for all translation, so no profile has a say in it."""
    words = {example.source: corrections.words_of(draft) for example, draft in batch}
    rows = storing.annotated(backend, [example for example, _ in batch], progress, drafts=words)
    engine = backend.cache.current().engine
    taught = [
        replace(example, gains=flat_gains(corrections.gains_of(row, draft, engine)))
        for row, (example, draft) in zip(rows, batch, strict=True)
    ]
    with backend.store.changing() as writer:
        examples, files = origins.named(writer, taught)
        if not is_repeat(writer, examples, is_reversed(writer)):
            backend.record(writer, "learn", storing.summary_of(storing.write(writer, examples, rows)))
            writer.add_files(files)
    for conflict in (note for example in taught for note in term_conflicts(engine, example)):
        log.warning("%s", conflict)


def exercises_for(backend: Backend, examples: Iterable[Example]) -> list[tuning.Exercise]:
    """Those of the examples that are single sentences, and that the bank has no exact match for."""
    exercises = []
    for example in examples:
        state, ((_, segments),) = backend.cache.divided([(example.source, example.context)])
        if len(segments) == 1 and not segments[0].matches:
            engine = state.engine.within(example.context)
            exercises.append(tuning.Exercise(engine, segments[0].tokens, example.target.strip()))
    if not exercises:
        raise InputError("there is nothing to tune on. Give single sentences that are not in the bank.")
    return exercises


def tune(backend: Backend, exercises: list[tuning.Exercise], seed: int, progress: Progress) -> Tuning:
    """Fit weights to most of the exercises, and try them on the others."""
    exercises = random.Random(seed).sample(exercises, min(len(exercises), MAX_TUNING))
    fitted, held_out = validation.split(exercises)
    start = backend.cache.current().weights
    weights = tuning.tune([fitted], start, progress=progress).weights if fitted else start
    trial = validation.compare(held_out, start, weights, seed)
    named = as_differences(weights)
    return Tuning(len(exercises), trial.before, trial.after, len(held_out), named if trial.is_won else None)


def store_weights(backend: Backend, tuned: Tuning) -> None:
    with backend.store.changing() as writer:
        writer.set_weights(tuned.weights)
        summary = f"chrF {tuned.before:.1f} to {tuned.after:.1f} on {counted(tuned.held_out, 'held-out sentence')}"
        backend.record(writer, "tune", summary)


def adapt(backend: Backend, run: AdaptationRun, name: str, progress: Progress) -> Adaptation:
    (_, engine, weights), divided = backend.cache.divided((text, "") for text in run.texts)
    segments, steering = dict(divided), NO_STEERING
    labelled = {row.text: segments[row.text] for row in run.train}
    if run.settings.steering:
        found = translated(list(labelled.items()), engine, weights, BEAM)
        drafts = {text: draft for text, (draft, _) in zip(labelled, found, strict=True)}
        calls = int(min(run.spare_calls / 2, 2 * MAX_ASKED))
        steering = fit_steering(engine.forest, run.train, drafts, run.classifier, calls, progress)

    def keep(profile: Profile, summary: str) -> None:
        profiles.put(backend, name, profile, "adapt", summary)

    destination = Destination(
        profiles.checkpoint_of(backend, name), backend.store.file, profiles.has(backend, name), keep
    )
    model = ProfileModel(engine, labelled, steering, run.settings.seed)
    return run.fit(EnginePolicy(engine, weights, segments, model, run.settings.dropout), destination, progress)
