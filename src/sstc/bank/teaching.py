"""The three ways in which a bank learns from its own translations: corrections, tuning, and adapting."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

from sstc.bank import admission, profiles
from sstc.bank.keeper import Keeper
from sstc.engine.engine import BEAM
from sstc.engine.exact import ExactMatch
from sstc.engine.features import NAMES
from sstc.engine.merge.assembly import outline_of
from sstc.engine.segments import segments_of, translated
from sstc.errors import InputError
from sstc.learning import corrections, tuning
from sstc.learning.course import Adaptation, Course
from sstc.learning.policy import EnginePolicy, Text
from sstc.learning.profiles import Profile
from sstc.learning.topics import fit_topics
from sstc.model import Example
from sstc.progress import Progress
from sstc.wording import counted

MAX_TUNING = 3000  # Sentences. A larger development set is sampled.


@dataclass(frozen=True, slots=True)
class Tuning:
    """chrF on the development sentences that were used, before tuning and after."""

    sentences: int
    before: float
    after: float


def correct(keeper: Keeper, batch: list[Example], beam: int, progress: Progress) -> None:
    """Store corrections with what they teach. That holds for all translation, so no profile has a say in it."""
    before = []
    for correction in batch:
        (_, engine, weights), segments = keeper.segments(correction.source, correction.context)
        _, sentences = translated(correction.source, segments, engine, weights, beam)
        before.append([s.row.outline() if isinstance(s, ExactMatch) else outline_of(s) for s in sentences])
        progress("Learning", len(before), len(batch))
    words = {each.source: corrections.words_of(outlines) for each, outlines in zip(batch, before, strict=True)}
    rows = admission.annotated(keeper, batch, progress, drafts=words)
    lessons = [corrections.gains_of(row, outlines) for row, outlines in zip(rows, before, strict=True)]
    with keeper.store.changing() as writer:
        for number, gains in enumerate(lessons, writer.add(rows)):
            writer.add_gains(gains, number)
        keeper.record(writer, "learn", admission.summary_of(rows))
    for correction in batch:
        corrections.warn_of_placeholders(correction)


def exercises_for(keeper: Keeper, examples: Iterable[Example]) -> list[tuning.Exercise]:
    """Those of the examples that are single sentences, and that the bank has no exact match for."""
    exercises = []
    for example in examples:
        state, segments = keeper.segments(example.source, example.context)
        if len(segments) == 1 and not segments[0].matches:
            exercises.append(tuning.Exercise(state.engine, segments[0].tokens, example.target.strip()))
    if not exercises:
        raise InputError("there is nothing to tune on. Give single sentences that are not in the bank.")
    return exercises


def tune(keeper: Keeper, exercises: list[tuning.Exercise], seed: int, progress: Progress) -> Tuning:
    exercises = random.Random(seed).sample(exercises, min(len(exercises), MAX_TUNING))
    tuned = tuning.tune([exercises], keeper.current().weights, progress=progress)
    with keeper.store.changing() as writer:
        writer.set_weights(dict(zip(NAMES, tuned.weights.tolist(), strict=True)))
        summary = f"chrF {tuned.before:.1f} to {tuned.after:.1f} on {counted(len(exercises), 'sentence')}"
        keeper.record(writer, "tune", summary)
    return Tuning(len(exercises), tuned.before, tuned.after)


def adapt(keeper: Keeper, course: Course, name: str, dropout: bool, progress: Progress) -> Adaptation:
    with keeper.store.reading() as reader:
        _, engine, weights = keeper.state(reader)
        segments = {text: list(segments_of(text, "", engine, reader.with_source)) for text in course.texts}
    topics, held_out = fit_topics(engine.forest, course.train, course.judge, progress)
    texts: dict[str, Text] = {}
    for text, own in segments.items():
        progress("Translating", len(texts), len(segments))
        draft, _ = translated(text, own, engine, weights, BEAM)
        texts[text] = Text(own, topics.shift(text, draft), held_out.get(text, topics).shift(text, draft))

    def keep(profile: Profile, summary: str) -> None:
        profiles.put(keeper, name, profile, "adapt", summary)

    return course.run(EnginePolicy(engine, weights, topics, texts, dropout, course.seed), name, keep, progress)
