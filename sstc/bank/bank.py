"""Building, reading and changing a bank."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from sstc.annotation.labels import labelled_example
from sstc.bank import annotating, checking, copying, editing, layers, monolingual, profiles, removal, undoing
from sstc.bank.backend import Backend
from sstc.bank.concordance import Concordance, Hit, Occurrence, SideName, check_search, occurrences
from sstc.bank.importing import Added, Import
from sstc.bank.removal import Selection
from sstc.checks.screening import LeaveOut, warn
from sstc.errors import BankError, InputError
from sstc.languages.codes import base_language
from sstc.model import BankState, Example, Kind, MonolingualText
from sstc.model.example import ExampleLike, as_example, flat_gains
from sstc.progress import Progress, silent
from sstc.store.documents import DocumentStore
from sstc.store.file import Store, check_is_file, staging_for
from sstc.store.migrations import FORMAT
from sstc.store.rows import Row
from sstc.store.transactions import Change

if TYPE_CHECKING:
    from sstc.bank.lookup.translations import Translation
    from sstc.bank.merging.merge import Choice, Merged

Over: TypeAlias = "Iterable[Bank | str | os.PathLike[str]] | str | os.PathLike[str]"  # The highest first.


class Bank:
    """A bilingual knowledge bank. Each method that changes it makes one change, whole or not at all.

    Threads may share a `Bank`, and processes may share its file. Each call sees every change made before it.

    It lies `over` other banks, or else over those that it remembers. They are only read: they help to translate and to
    annotate, and `find`, `terms` and `search` look in them too.
    """

    def __init__(self, path: str | os.PathLike[str], *, read_only: bool = False, over: Over | None = None) -> None:
        self._open(Backend(Store(Path(path), read_only), None if over is None else paths_of(over)))
        if over:
            _ = self._backend.lower  # Those that are named are checked at once.

    @property
    def name(self) -> str:
        """What an example's `bank` calls it. It is empty unless the bank is one of several layers."""
        return self._name or self._names()[0]

    @property
    def layers(self) -> tuple[Bank, ...]:
        """This bank and those that it lies over, from the highest down, each on its own."""
        return tuple(map(bank_of, self._backend.layers, self._names())) if self._backend.lower else (self,)

    def layer(self, name: str) -> Bank:
        """The one of its `layers` that has this name, or the first for an empty name."""
        for layer in self.layers:
            if name in ("", layer.name):
                return layer
        raise InputError(f"{self.path}: it does not lie over a bank called {name!r:.100}.")

    def lay_over(self, over: Over) -> None:
        """Remember the banks that this one lies over, in place of any others. With none, it stands alone again."""
        self._backend.lay_over(paths_of(over))

    @classmethod
    def create(
        cls, path: str | os.PathLike[str], source_lang: str = "en", target_lang: str = "ms", *, over: Over = ()
    ) -> Self:
        """An empty bank, at a path where there is no file yet. It remembers the banks that it lies `over`."""
        _create(Path(path), Path(path), (source_lang, target_lang), over)
        return cls(path)

    @classmethod
    def salvage(
        cls, damaged: str | os.PathLike[str], path: str | os.PathLike[str], *, progress: Progress = silent
    ) -> Self:
        """A new bank of all that can be read in a damaged one, which is left as it is. It has no history."""
        from sstc.store.salvage import remains_of

        check_is_file(Path(damaged))
        remains = remains_of(Path(damaged))
        if not (remains.rows or remains.sentences):
            raise BankError(f"{damaged}: no example can be read in this file. Restore the bank from a backup.")
        with staging_for(Path(path)) as draft, cls.create(draft, *remains.languages or ()) as bank:
            copying.salvage(bank._backend, remains, progress)
        return cls(path)

    def add(
        self,
        examples: Iterable[ExampleLike],
        *,
        parser: str | None = None,
        force: bool = False,
        replace: bool = False,
        leave_out: LeaveOut = warn,
        progress: Progress = silent,
    ) -> Added:
        """Annotate and store examples, S-SSTCs, or tuples of a source, a target and perhaps an origin.

        Whatever annotation they have is kept as given. `parser` names a spaCy model to make the source trees.
        `leave_out` is told of each pair that is broken, and of each term that contradicts one in force, unless the
        new terms are to `replace` those. `force` takes pairs whose numbers differ, or that seem to be swapped.
        """
        return Import(self._backend, parser, force, replace, leave_out, progress).add(map(as_example, examples))

    def add_monolingual(
        self,
        texts: str | Iterable[str | MonolingualText],
        origin: str = "",
        *,
        force: bool = False,
        progress: Progress = silent,
    ) -> Added:
        """Store the sentences of text in the target language alone, for the language model and the vocabulary.

        The `origin` is that of the strings. `force` takes text that seems to be in another language.
        """
        given = [texts] if isinstance(texts, str) else texts
        return monolingual.add(self._backend, (_as_monolingual(text, origin) for text in given), force, progress)

    def state(self) -> BankState:
        """What its translations depend on, besides its examples. If removed ones still count, it first rebuilds."""
        return copying.state_of(self._backend)

    def restore(self, examples: Iterable[Example], state: BankState, *, progress: Progress = silent) -> None:
        """Make an empty bank a copy of the one that had these examples and this state."""
        copying.restore(self._backend, list(examples), state, progress)

    def backup(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Copy the bank, history and all, even while it is in use. Only `force` replaces a file that is there.

        The workbench's documents are copied beside it.
        """
        with DocumentStore(self._store.file).backing_up(Path(path), force):
            self._store.back_up(Path(path), force)

    def merge(
        self,
        other: Bank | str | os.PathLike[str] | bytes,
        *,
        keep: Choice = None,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> Merged:
        """Take over what another copy has added, edited and removed, from that bank or from its `changes_since`.

        Where both have changed a source or a term, nothing is done unless `keep` is "ours", "theirs" or "both", or is
        a function that gives one of those for the conflict.
        """
        from sstc.bank.merging.merge import merge

        given = other if isinstance(other, bytes) else other.path if isinstance(other, Bank) else Path(other)
        return merge(self._backend, given, keep, dry_run, progress)

    def changes_since(self, number: int) -> bytes:
        """The content of a small file that a copy can `merge`, if it has the changes up to that number."""
        from sstc.bank.merging.merge import changes_since

        return changes_since(self._backend, number)

    def edit(
        self,
        number_or_id: int | str,
        replacement: ExampleLike | None = None,
        *,
        source: str | None = None,
        target: str | None = None,
        context: str | None = None,
        force: bool = False,
    ) -> Example:
        """Change an example's source, target or context, or give it the texts and annotation of a `replacement`.

        It keeps its kind, its id and its origins, and is returned with its new number. `force` is as for `add`.
        """
        old = self.example(number_or_id)
        if replacement is None:
            new = editing.with_texts(old, source, target)
        elif source is None and target is None:
            new = as_example(replacement)
        else:
            raise InputError("give a replacement, or a source and a target, but not both.")
        new = replace(new, context=(new.context or old.context) if context is None else context)
        return self.example(editing.edit(self._backend, old, new, force))

    def remove(
        self,
        *numbers: int,
        source: str | None = None,
        term: str | None = None,
        origin: str | None = None,
        context: str | None = None,
    ) -> int:
        """Remove the examples with these numbers, those of a source, a term, or all of an origin. Returns how many.

        An origin's monolingual sentences go and count too. A `context` limits the source or the term to it. The file
        keeps what is removed, for `undo`.
        """
        return removal.count(removal.remove(self._backend, Selection(numbers, source, term, origin, context)))

    def erase(
        self,
        *numbers: int,
        source: str | None = None,
        term: str | None = None,
        origin: str | None = None,
        context: str | None = None,
        dry_run: bool = False,
        progress: Progress = silent,
    ) -> int:
        """Delete for good what `remove` would take, or has taken, from the file, its history and its arrays."""
        selection = Selection(numbers, source, term, origin, context)
        if dry_run:
            return removal.count(removal.erasable(self._backend, selection))
        return removal.count(removal.erase(self._backend, selection, progress))

    def profile(self, name: str) -> dict[str, Any]:
        """A profile as values that JSON can hold, for another bank's `add_profile`."""
        return profiles.exported(profiles.load(self._backend, name), self.source_lang, self.target_lang)

    def add_profile(self, name: str, exported: Mapping[str, Any]) -> None:
        """Take over a profile from a bank with the same target language, whatever its source language."""
        profiles.check_name(name)
        profile, source, target = profiles.imported(exported)
        if base_language(target) != base_language(self.target_lang):
            raise InputError(
                f"the profile is for translations into {target}, and this bank's are into {self.target_lang}."
            )
        if base_language(source) != base_language(self.source_lang):
            profile = profile.for_cognates(self._backend.cache.current().engine.forest)
        profiles.put(self._backend, name, profile, "import", f"from a bank of {source}")

    def remove_profile(self, name: str) -> None:
        profiles.remove(self._backend, name)

    def erase_profile(self, name: str, *, progress: Progress = silent) -> bool:
        """Delete every version of a profile for good. Returns whether there was any."""
        return removal.erase_profile(self._backend, name, progress)

    def undo(self, number: int | None = None) -> Change:
        """Take back the change with this number, or the last, and return it. The later changes stay.

        The bank then holds what it would without that change. An erasure leaves the history, but brings nothing back.
        """
        return self._followed(undoing.undo(self._backend, number))

    def redo(self) -> Change:
        """Bring back the change that was undone last, and return it. A new change ends what can be redone."""
        return self._followed(undoing.redo(self._backend))

    def undone(self) -> list[Change]:
        """The changes that `redo` would bring back, the next first."""
        with self._store.reading() as reader:
            return reader.undone()

    def rebuild(self, *, progress: Progress = silent) -> None:
        """Fold every change into the arrays now. That also happens by itself, as changes mount up."""
        with self._store.changing() as writer:
            self._backend.record(writer, "rebuild", "the arrays", fold=True, progress=progress)

    def annotate(self, parser: str | None = None, *, progress: Progress = silent) -> int:
        """Guess again the trees that an earlier release guessed, and return how many examples had any.

        With `parser`, a spaCy model, that makes every guessed tree again. Links and given trees stay as they are.
        """
        return annotating.annotate(self._backend, parser, progress)

    def history(self) -> list[Change]:
        """The changes, oldest first. Each has a `number`, a `time`, an `action` and a `summary`."""
        with self._store.reading() as reader:
            return reader.history()

    def example(self, number_or_id: int | str) -> Example:
        """The annotated example with this number, or this id from XML."""
        with self._store.reading() as reader:
            if rows := reader.named(number_or_id):
                gains = reader.gains(0) if rows[-1].kind == Kind.CORRECTION else {}  # Only those have any.
                return self._labelled(
                    rows[-1].example(gains=flat_gains(gains.get(rows[-1].number, {})), bank=self._name)
                )
        raise InputError(f"{self.path}: there is no example {number_or_id}. `bkb search` finds an example's number.")

    def examples(self, *, annotated: bool = True, repeats: bool = False) -> Iterator[Example]:
        """Every example, term and entry that the bank has now, oldest first. Texts alone are much quicker to read.

        With `repeats`, one that several origins brought comes once for each.
        """
        with self._store.reading() as reader:
            gains, hidden = reader.gains(0), {} if repeats else reader.repeats()
        rows = (row for row in self._store.rows() if row.number not in hidden)
        return (self._labelled(row.example(annotated, flat_gains(gains.get(row.number, {})))) for row in rows)

    def find(self, source: str, context: str | None = None) -> list[Example]:
        """The examples, terms and entries with just this source, in any letter case and spacing. Oldest first."""
        return [example for layer in reversed(self.layers) for example in layer._find(source, context)]

    def terms(self) -> list[Example]:
        """The glossary, oldest first and from the lowest layer up. Of terms for the same, the last holds."""
        forest = self._backend.cache.current().engine.forest
        terms = map(forest.example, forest.terms())
        return sorted(terms, key=lambda term: -forest.layers.names.index(term.bank))

    def search(self, text: str, limit: int = 20) -> list[Hit]:
        """The shortest examples that have these words on either side. Those of a higher layer come first."""
        check_search(text, None)
        return list(Concordance(islice(self._occurrences(text, None), limit), self._backend.languages))

    def concordance(self, text: str, side: SideName | None = None) -> Concordance:
        """All that `search` finds, to count and to slice. A `side`, "source" or "target", limits the search to it."""
        check_search(text, side)
        return Concordance(self._occurrences(text, side), self._backend.languages)

    def translations(
        self, text: str, *, limit: int | None = 20, examples: int | None = 3, reverse: bool = False
    ) -> list[Translation]:
        """The translation elements of a word, a lemma or a phrase with gaps, such as `pick … up`.

        They come layer by layer, the most frequent first, each with so many `examples`. None is no limit.
        In `reverse` the text is in the target language.
        """
        from sstc.bank.lookup.translations import translations
        from sstc.bank.reverse import ReversedBackend

        backend = ReversedBackend(self._backend) if reverse else self._backend
        return translations(dict(zip(self._names(), backend.layers, strict=True)), text, limit, examples)

    def stats(self) -> dict[str, Any]:
        """Counts and settings, as values that JSON can hold. Corrections count among the examples."""
        with self._store.reading() as reader:
            census, history, tuned = reader.census(), reader.history(), reader.weights() is not None
            names, repeats, over = reader.profiles(), reader.repeats(), [own.absolute for own in reader.lower_banks()]
            sentences, sentences_by_origin = reader.monolingual_census()
        kinds, origins, annotators = Counter[str](), Counter(sentences_by_origin), Counter[str]()
        for kind, origin, annotator, count in census:
            kinds[kind] += count
            origins[origin] += count
            annotators[annotator] += count
        kinds.subtract(repeats.values())
        return {
            "source_lang": self.source_lang,
            "target_lang": self.target_lang,
            "examples": kinds[Kind.EXAMPLE] + kinds[Kind.CORRECTION],
            "corrections": kinds[Kind.CORRECTION],
            "terms": kinds[Kind.TERM],
            "entries": kinds[Kind.ENTRY],
            "monolingual": sentences,
            "origins": dict(origins.most_common()),
            "annotators": dict(annotators.most_common()),
            "tuned": tuned,
            "profiles": names,
            "over": over,
            "changes": len(history) - 1,
            "format": FORMAT,
        }

    def check(self, *, progress: Progress = silent) -> list[str]:
        """What is wrong with the file, with any S-SSTC in it, or with the arrays, which are then rebuilt.

        An empty list means that the bank is sound.
        """
        return checking.faults(self._store, progress) or self._backend.repair_arrays(progress)

    def close(self) -> None:
        """Let go of the file, once any folding in the background has ended."""
        self._backend.close()

    def _open(self, backend: Backend, name: str = "") -> None:
        self._backend, self._store, self._name = backend, backend.store, name
        self.path: Path = self._store.path
        self.source_lang: str = self._store.source_lang
        self.target_lang: str = self._store.target_lang

    def _followed(self, change: Change) -> Change:
        if change.action == layers.LAYERS:
            self._backend.discard_joint_arrays()
        return change

    def _names(self) -> tuple[str, ...]:
        lower = [each.store.path for each in self._backend.lower]
        return layers.names_of([self.path, *lower]) if lower else ("",)

    def _find(self, source: str, context: str | None) -> list[Example]:
        with self._store.reading() as reader:
            rows = [row for row in reader.with_source(source) if context in (None, row.context)]
        return [self._labelled(row.example(bank=self._name)) for row in _distinct(rows)]

    def _occurrences(self, text: str, side: SideName | None) -> Iterator[Occurrence]:
        for layer in self.layers:
            with layer._store.reading() as reader:
                rows = reader.holding(text.strip())
            yield from occurrences(_distinct(rows), text, side, layer._name)

    def _labelled(self, example: Example) -> Example:
        return labelled_example(example, self._backend.languages)

    def __iter__(self) -> Iterator[Example]:
        return self.examples()

    def __len__(self) -> int:
        with self._store.reading() as reader:
            return sum(count for *_, count in reader.census()) - len(reader.repeats())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Bank({str(self.path)!r})"


def backend_of(bank: Bank) -> Backend:
    """The way in for the rest of the library. It is not a method, since all of those are public."""
    return bank._backend


def bank_of(backend: Backend, name: str = "") -> Bank:
    bank = Bank.__new__(Bank)
    bank._open(backend, name)
    return bank


@contextmanager
def staged_bank(path: Path, languages: tuple[str, str], over: Sequence[Path]) -> Iterator[Bank]:
    """Lends a new bank to fill, which appears at its path only if that succeeds."""
    with staging_for(path) as draft:
        _create(draft, path, languages, over)
        with Bank(draft, over=over) as bank:
            yield bank


def paths_of(over: Over) -> list[Path]:
    banks = [over] if isinstance(over, str | os.PathLike | Bank) else over
    return [bank.path if isinstance(bank, Bank) else Path(bank) for bank in banks]


def _create(draft: Path, path: Path, languages: tuple[str, str], over: Over) -> None:
    """At `draft`, the file of a bank that is to be at `path`."""
    if not all(map(str.strip, languages)):
        raise InputError("a bank needs two languages. Give their codes, such as en and ms.")
    Store.create(draft, *languages, layers.to_remember(path, languages, paths_of(over)) or None)


def _distinct(rows: Iterable[Row]) -> Iterable[Row]:
    """The first row of each example, which several origins may have brought."""
    distinct: dict[tuple[str, ...], Row] = {}
    for row in rows:
        distinct.setdefault(row.identity, row)
    return distinct.values()


def _as_monolingual(text: str | MonolingualText, origin: str) -> MonolingualText:
    match text:
        case MonolingualText():
            return text
        case str():
            return MonolingualText(text, origin)
    raise InputError(f"{text!r:.60} is not a text. Give strings in the target language alone.")
