"""The translator: a bank, and what is done with it."""

from __future__ import annotations

import os
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from sstc.adaptation import Adaptation, adapt
from sstc.bank import starter
from sstc.bank.bank import Bank, ExampleLike, as_example, summary_of
from sstc.bank.keeper import State
from sstc.engine.assembly import outline_of
from sstc.engine.engine import BEAM, MAX_BEAM
from sstc.engine.exact import ExactMatch
from sstc.engine.features import NAMES
from sstc.engine.segments import Segment, best_translation, other_texts, segments_of, sentences_of, woven
from sstc.engine.view import SentenceForest
from sstc.errors import InputError
from sstc.folders import default_bank
from sstc.learning import corrections, tuning
from sstc.learning.judge import Classifier
from sstc.learning.reinforce import EPOCHS
from sstc.model import Example, Kind
from sstc.progress import Progress, silent
from sstc.result import Result
from sstc.wording import counted

MAX_ALTERNATIVES = 100
MAX_TUNING = 3000  # Sentences. A larger development set is sampled.


@dataclass(frozen=True, slots=True)
class Tuning:
    """chrF on the development sentences that were used, before tuning and after."""

    sentences: int
    before: float
    after: float


class Translator:
    """Translates by a bank's examples and learns from corrections. Threads may share one.

    Without a bank it opens the user's default bank, or the starter while there is none. A wider `beam` searches more.
    A `profile` is one that `adapt` has made.
    """

    def __init__(
        self, bank: Bank | str | os.PathLike[str] | None = None, *, beam: int = BEAM, profile: str | None = None
    ) -> None:
        if not 1 <= beam <= MAX_BEAM:
            raise InputError(f"the beam is {beam}. Make it from 1 to {MAX_BEAM}.")
        self._bank = starter.open_default() if bank is None else bank if isinstance(bank, Bank) else Bank(bank)
        self._on_starter = bank is None and starter.is_starter(self._bank)
        self._beam, self._profile = beam, profile
        self._adapted: State | None = None
        if profile is not None:
            self._bank._profile(profile)

    @property
    def bank(self) -> Bank:
        if self._on_starter and default_bank().exists():
            self._bank, self._on_starter = Bank(default_bank()), False
        return self._bank

    def translate(self, text: str, context: str | None = None, *, alternatives: int = 0) -> Result:
        """Translate any amount of text, keeping its line breaks and the spaces around its sentences."""
        if not 0 <= alternatives <= MAX_ALTERNATIVES:
            raise InputError(f"{alternatives} alternatives were asked for. Ask for 0 to {MAX_ALTERNATIVES}.")
        state, segments = self._segments(text, context or "")
        state = self._with_profile(state)
        sentences = [best_translation(segment, state.engine, state.weights, self._beam) for segment in segments]
        best = woven(text, segments, [sentence.text for sentence in sentences])
        if len(sentences) == 1 and isinstance(sentences[0], ExactMatch) and sentences[0].row.source == text:
            best = sentences[0].row.target
        others = (
            self._alternatives(text, state, segments, [s.text for s in sentences], alternatives) if alternatives else ()
        )
        return Result(text, best, others, sentences)

    def translate_many(
        self, lines: Iterable[str], context: str | None = None, *, alternatives: int = 0, jobs: int = 1
    ) -> Iterator[Result]:
        """Translate lazily and in order. More `jobs` are more processes, which share the bank's arrays in memory."""
        if isinstance(lines, str):
            raise InputError("translate_many takes lines. Give one text to translate.")
        if jobs < 1:
            raise InputError(f"{jobs} jobs were asked for. Ask for 1 or more.")
        if jobs == 1:
            return (self.translate(line, context, alternatives=alternatives) for line in lines)
        from sstc.jobs import translate_in_processes

        return translate_in_processes(self, lines, context, alternatives, jobs)

    def forests(self, text: str) -> list[SentenceForest]:
        """For each sentence, all the fragments that the search would choose from if no example matched it whole."""
        _, engine, weights = self._with_profile(self.bank._keeper.current())
        sentences = (sentence for line in text.splitlines() for sentence in sentences_of(line.strip(), 0, engine))
        return [engine.view(sentence.tokens, weights) for sentence in sentences]

    def learn(self, source: str, target: str, context: str | None = None) -> None:
        """Take a correction. It is on disk and in force when this returns."""
        self.learn_many([Example(source, target, context=context or "")])

    def learn_many(self, examples: Iterable[ExampleLike], *, progress: Progress = silent) -> int:
        """Take corrections as one change, keeping any annotation that they have. Returns how many there were."""
        batch = [replace(e, kind=Kind.CORRECTION, origin=e.origin or "correction") for e in map(as_example, examples)]
        if not batch:
            return 0
        bank = self._own_bank()
        before = []
        for correction in batch:
            sentences = self.translate(correction.source, correction.context)._sentences
            before.append([s.row.outline() if isinstance(s, ExactMatch) else outline_of(s) for s in sentences])
            progress("Learning", len(before), len(batch))
        drafts = [corrections.words_of(outlines) for outlines in before]
        rows = bank._annotate(batch, progress, drafts={c.source: d for c, d in zip(batch, drafts, strict=True)})
        lessons = [corrections.gains_of(row, outlines) for row, outlines in zip(rows, before, strict=True)]
        with bank._store.changing() as writer:
            first = writer.add(rows)
            for number, gains in enumerate(lessons, first):
                writer.add_gains(gains, number)
            bank._keeper.record(writer, "learn", summary_of(rows))
        for correction in batch:
            corrections.warn_of_placeholders(correction)
        return len(batch)

    def add_term(self, source: str, target: str) -> None:
        """Always translate a word or phrase so. A term that is its own target is left untranslated."""
        term = Example(source.strip(), target.strip(), origin="glossary", kind=Kind.TERM)
        self._own_bank().add([term])
        corrections.warn_of_placeholders(term)

    def tune(self, examples: Iterable[ExampleLike], *, seed: int = 0, progress: Progress = silent) -> Tuning:
        """Fit the weights to pairs that are not in the bank, and store them in it. `seed` samples a large set."""
        if not (exercises := self._exercises(examples)):
            raise InputError("there is nothing to tune on. Give single sentences that are not in the bank.")
        exercises = random.Random(seed).sample(exercises, min(len(exercises), MAX_TUNING))
        tuned = tuning.tune([exercises], self.bank._keeper.current().weights, progress=progress)
        bank = self._own_bank()
        with bank._store.changing() as writer:
            writer.set_weights(dict(zip(NAMES, tuned.weights.tolist(), strict=True)))
            summary = f"chrF {tuned.before:.1f} to {tuned.after:.1f} on {counted(len(exercises), 'sentence')}"
            bank._keeper.record(writer, "tune", summary)
        return Tuning(len(exercises), tuned.before, tuned.after)

    def adapt(
        self,
        labelled: Iterable[Sequence[object]],
        dev: Iterable[Sequence[object]],
        classifier: Classifier,
        *,
        profile: str,
        dropout: bool = False,
        epochs: int = EPOCHS,
        seed: int = 0,
        progress: Progress = silent,
    ) -> Adaptation:
        """Learn a profile by MO-Reinforce, from pairs of a label and a source text. It replaces any of that name.

        The epoch that is best on `dev` is kept. So is the best so far if a KeyboardInterrupt passes through.
        """
        return adapt(self._own_bank(), labelled, dev, classifier, profile, dropout, epochs, seed, progress)

    def close(self) -> None:
        self._bank.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.close()

    def _own_bank(self) -> Bank:
        """The bank to change, which is never the starter itself."""
        if self._on_starter:
            self._bank, self._on_starter = starter.adopt_starter(), False
        return self._bank

    def _with_profile(self, state: State) -> State:
        if self._profile is None:
            return state
        adapted = self._adapted
        if adapted is None or adapted.engine.forest is not state.engine.forest or adapted.change != state.change:
            profile = self.bank._profile(self._profile)
            adapted = self._adapted = State(state.change, *profile.applied(state.engine, state.weights))
        return adapted

    def _segments(self, text: str, context: str) -> tuple[State, list[Segment]]:
        bank = self.bank
        with bank._store.reading() as reader:
            state = bank._keeper.state(reader)
            return state, list(segments_of(text, context, state.engine, reader.with_source))

    def _exercises(self, examples: Iterable[ExampleLike]) -> list[tuning.Exercise]:
        """Those of the examples that are single sentences, and that the bank has no exact match for."""
        exercises = []
        for example in map(as_example, examples):
            state, segments = self._segments(example.source, example.context)
            if len(segments) == 1 and not segments[0].matches:
                exercises.append(tuning.Exercise(state.engine, segments[0].tokens, example.target.strip()))
        return exercises

    def _alternatives(
        self, text: str, state: State, segments: list[Segment], best: list[str], wanted: int
    ) -> tuple[str, ...]:
        """Each differs from the best in one sentence."""
        choices = [
            (rank, place, other)
            for place, segment in enumerate(segments)
            for rank, other in enumerate(other_texts(segment, state.engine, state.weights, self._beam, wanted))
            if other and other != best[place]
        ]
        return tuple(
            woven(text, segments, [*best[:place], other, *best[place + 1 :]])
            for _, place, other in sorted(choices)[:wanted]
        )
