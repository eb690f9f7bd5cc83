"""The translator: a bank, and what is done with it. What only learning needs is loaded when it is first needed."""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Self, Unpack

from sstc.bank import profiles, starter
from sstc.bank.bank import Bank, Over, backend_of
from sstc.bank.cache import State
from sstc.bank.importing import admissible
from sstc.bank.reverse import put_in_force, reversed_bank
from sstc.checks.screening import LeaveOut, refuse, warn
from sstc.engine.engine import BEAM
from sstc.engine.segments import Divided, alternatives_to, sentences_of, translated
from sstc.engine.transfer.transfer import transfer
from sstc.engine.view import SentenceForest
from sstc.errors import InputError
from sstc.folders import default_bank, starter_answers
from sstc.learning.adapted import Adapted
from sstc.limits import check_alternatives, check_beam, check_lines, check_prefix
from sstc.model import Example, Kind, Review
from sstc.model.example import ExampleLike, as_example
from sstc.progress import Progress, silent
from sstc.result import Result
from sstc.store.transactions import Change
from sstc.wording import counted

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from sstc.bank.training import Tuning
    from sstc.learning.adaptation import Options, Rows
    from sstc.learning.classifier import Classifier
    from sstc.learning.report import Adaptation

log = logging.getLogger(__name__)

_BATCH = 256  # Lines.
_SHORTEST_CHANGE = 0.0002  # Seconds. A caller that is back sooner for its next result has not changed the bank.


class Translator:
    """Translates by a bank's examples and learns from corrections. Threads may share one.

    Without a bank it opens the user's default bank, or the starter while there is none. A wider `beam` searches more.
    A `profile` is one that `adapt` has made. In `reverse` it goes from the bank's target language to its source
    language: every source and target that it takes or gives is that way round, and is stored the bank's way round.

    The bank lies `over` others, or else over those that it remembers. It comes first, and all learning goes to it.
    """

    def __init__(
        self,
        bank: Bank | str | os.PathLike[str] | None = None,
        *,
        over: Over | None = None,
        beam: int = BEAM,
        profile: str | None = None,
        reverse: bool = False,
    ) -> None:
        check_beam(beam)
        self._reverse = reverse
        if profile is not None:
            self._refuse_reverse("A profile")
        self._open(_opened(bank, over))
        self._on_starter = bank is None and starter.is_starter(self._bank)
        self._beam, self._profile = beam, profile
        self._adapted: tuple[State | None, Adapted | None] = None, None
        if profile is not None:
            profiles.check_present(profiles.holder_of(backend_of(self._bank), profile), profile)

    @property
    def bank(self) -> Bank:
        """The bank its own way round, whichever way this translates."""
        self._leave_starter_if_due()
        return self._bank

    @property
    def source_lang(self) -> str:
        return view_of(self).source_lang

    @property
    def target_lang(self) -> str:
        return view_of(self).target_lang

    def translate(self, text: str, context: str | None = None, *, alternatives: int = 0) -> Result:
        """Translate any amount of text, keeping its line breaks and the spaces around its sentences."""
        check_alternatives(alternatives)
        return self._results([text], context or "", alternatives)[1][0]

    def translate_many(
        self,
        lines: Iterable[str],
        context: str | None = None,
        *,
        alternatives: int = 0,
        jobs: int = 1,
        executor: Executor | None = None,
    ) -> Iterator[Result]:
        """Translate lazily and in order. More `jobs` are more processes, which share the bank's arrays in memory.

        The lines of a list are translated in batches, which is quicker.
        The workers of an `executor` must see the bank under its own path. `jobs` may then say how many they are.
        """
        check_lines(lines)
        check_alternatives(alternatives)
        if jobs < 1:
            raise InputError(f"{jobs} jobs were asked for. Ask for 1 or more.")
        if jobs == 1 and executor is None:
            if isinstance(lines, Sequence):
                return self._in_batches(lines, context or "", alternatives)
            return (self.translate(line, context, alternatives=alternatives) for line in lines)
        from sstc.workers import WorkerConfig, WorkerPool

        settings = self._beam, self._profile, self._reverse
        paths = tuple(backend_of(layer).store.file for layer in self.bank.layers)
        config = WorkerConfig(type(self), paths, backend_of(self.bank).identity(), *settings)
        pool = WorkerPool(self, config, context, alternatives)
        if executor is None:
            return pool.with_processes(lines, jobs)
        return pool.with_executor(lines, executor, jobs if jobs > 1 else os.cpu_count() or 1)

    def complete(self, source: str, prefix: str, context: str | None = None) -> Result:
        """A translation that starts with `prefix`, which may end inside a word, and goes on as best agrees with it."""
        from sstc.engine.completion.text import Completer

        check_prefix(prefix)
        state, divided = backend_of(view_of(self)).cache.divided([(source, context := context or "")])
        _, engine, weights = self._adapted_to(state, divided)
        completer = Completer(source, context, engine.within(context), weights, self._beam)
        text, sentences = completer.complete(divided[0][1], prefix)
        return Result(source, text, (), sentences, engine.forest.languages)

    def forests(self, text: str) -> list[SentenceForest]:
        """For each sentence, all the fragments that the search would choose from if no example matched it whole."""
        _, engine, weights = self._adapted_to(*backend_of(view_of(self)).cache.divided([(text, "")]))
        sentences = (
            sentence.tokens for line in text.splitlines() for sentence in sentences_of(line.strip(), 0, engine)
        )
        return [
            SentenceForest.of(engine.forest, tokens, transfer(engine.analyse([tokens]), engine.forest), weights)
            for tokens in sentences
        ]

    def learn(self, source: str, target: str, context: str | None = None, *, force: bool = False) -> None:
        """Take a correction. It is on disk and in force when this returns. A broken one is refused."""
        self.learn_many([Example(source, target, context=context or "")], force=force, leave_out=refuse)

    def learn_many(
        self,
        examples: Iterable[ExampleLike],
        *,
        force: bool = False,
        leave_out: LeaveOut = warn,
        progress: Progress = silent,
    ) -> int:
        """Take corrections as one change, keeping any annotation that they have. Returns how many were learned.

        `leave_out` is told of each that is broken, or is the engine's own draft. `force` is as for `Bank.add`.
        """
        from sstc.bank import training

        given = [replace(e, kind=Kind.CORRECTION, origin=e.origin or "correction") for e in map(as_example, examples)]
        rejected = [example for example in given if example.review is Review.REJECTED]
        others = (example for example in given if example.review is not Review.REJECTED)
        batch = training.corrections_among(backend_of(view_of(self)), others, self._beam, force, leave_out, progress)
        if rejected and not self._on_starter and (withdrawn := self._view.add(rejected).withdrawn):
            log.warning("Removed %s now marked as rejected.", counted(withdrawn, "correction"))
        if batch:
            self._own_bank()
            training.correct(backend_of(self._view), batch, progress)
        return len(batch)

    def add_term(
        self, source: str, target: str, context: str | None = None, *, force: bool = False, replace: bool = False
    ) -> None:
        """Always translate a word or phrase so, or only in one context. A term that is its own target is left as it is.

        It takes the place of one that was added so. One from an imported glossary stands, unless it is to `replace` it.
        """
        term = Example(source.strip(), target.strip(), "glossary", context or "", kind=Kind.TERM)
        checked = admissible(backend_of(view_of(self)), [term], force, refuse)
        self._own_bank().add(
            map(_swapped, checked) if self._reverse else checked, force=True, replace=replace, leave_out=refuse
        )
        if self._reverse:
            put_in_force(self._view, term)

    def tune(self, examples: Iterable[ExampleLike], *, seed: int = 0, progress: Progress = silent) -> Tuning:
        """Fit the weights to pairs that are not in the bank. They are stored only if they win on a part held out.

        `seed` chooses that part, and samples a large set.
        """
        from sstc.bank import training

        self._refuse_reverse("Tuning")
        backend = backend_of(self.bank)
        tuned = training.tune(backend, training.exercises_for(backend, map(as_example, examples)), seed, progress)
        if tuned.stored:
            training.store_weights(backend_of(self._own_bank()), tuned)
        return tuned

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
        """Learn a profile by MO-Reinforce, from pairs of a label and a source text.

        The epoch that is best on `dev` replaces any profile of that name, if it beats the start by more than noise.
        After a KeyboardInterrupt or a failure of the classifier, the same call goes on from its last epoch.
        """
        from sstc.bank import training
        from sstc.learning.adaptation import AdaptationRun, Settings

        self._refuse_reverse("A profile")
        profiles.check_name(profile)
        run = AdaptationRun(labelled, dev, classifier, Settings(**options))
        return training.adapt(backend_of(self._own_bank()), run, profile, progress)

    def close(self) -> None:
        self._bank.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.close()

    def _open(self, bank: Bank) -> None:
        self._bank, self._view = bank, reversed_bank(bank) if self._reverse else bank
        self._on_starter = False
        _ = backend_of(bank).lower  # If one is missing, that is said at once.

    def _leave_starter_if_due(self) -> None:
        if self._on_starter and not starter_answers():
            self._open(Bank(default_bank()))

    def _refuse_reverse(self, subject: str) -> None:
        if self._reverse:
            raise InputError(f"{subject} is for the bank's own direction only. Do without it, or without reverse.")

    def _own_bank(self) -> Bank:
        """The bank to change, which is never the starter itself."""
        if self._on_starter:
            self._open(starter.adopt_starter())
        return self._bank

    def _in_batches(self, lines: Sequence[str], context: str, alternatives: int) -> Iterator[Result]:
        """A change to the bank holds from the next result on. Batches then start small again, to waste little."""
        done, size = 0, 1
        while done < len(lines):
            change, results = self._results(lines[done : done + size], context, alternatives)
            size = 1 if self._profile else min(2 * size, _BATCH)
            for result in results:
                done, handed_out = done + 1, time.monotonic()
                yield result
                waited = time.monotonic() - handed_out > _SHORTEST_CHANGE
                if waited and backend_of(self.bank).cache.latest() != change:
                    size = 1
                    break

    def _results(self, texts: Sequence[str], context: str, alternatives: int) -> tuple[Change, list[Result]]:
        """They are by the bank as it was after that change."""
        state, divided = backend_of(view_of(self)).cache.divided((text, context) for text in texts)
        change, engine, weights = self._adapted_to(state, divided)
        search, results = (engine.within(context), weights, self._beam), []
        for (text, segments), (best, sentences) in zip(divided, translated(divided, *search), strict=True):
            others = alternatives_to(text, segments, sentences, *search, alternatives) if alternatives else ()
            results.append(Result(text, best, others, sentences, engine.forest.languages))
        return change, results

    def _adapted_to(self, state: State, texts: list[Divided]) -> State:
        """The state as any profile has it for a text. With a profile there is only one."""
        if self._profile is None:
            return state
        made_for, adapted = self._adapted
        if adapted is None or made_for is not state:
            holder = profiles.holder_of(backend_of(self.bank), self._profile)
            adapted = Adapted(profiles.load(holder, self._profile), state.engine, state.weights)
            self._adapted = state, adapted
        return State(state.change, adapted.engine_for(*texts[0]), adapted.weights)


def view_of(translator: Translator) -> Bank:
    """Its bank, the way round that it translates. It is not a method, since all of those are public."""
    translator._leave_starter_if_due()
    return translator._view


def _opened(bank: Bank | str | os.PathLike[str] | None, over: Over | None) -> Bank:
    if isinstance(bank, Bank):
        return bank if over is None else Bank(bank.path, read_only=backend_of(bank).store.read_only, over=over)
    if bank is None and starter_answers():
        if over:
            raise InputError("there is no bank to lie over the others. Name the one that comes first and learns.")
        return starter.open_default()
    return Bank(default_bank() if bank is None else bank, over=over)


def _swapped(term: Example) -> Example:
    return replace(term, source=term.target, target=term.source)
