"""Building, reading and changing a bank."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Self

from sstc.bank import admission, profiles
from sstc.bank.concordance import Hit, hits
from sstc.bank.keeper import MAX_OVERLAY, Keeper
from sstc.errors import BankError, InputError, SSTCError
from sstc.model import Annotation, Example, Kind, SynchronousSSTC
from sstc.progress import Progress, silent
from sstc.store.file import FORMAT, Store
from sstc.store.rows import Row
from sstc.store.transactions import Change, Reader
from sstc.text.languages import base_language
from sstc.wording import counted

ExampleLike = Example | SynchronousSSTC | tuple[str, str] | tuple[str, str, str]


@dataclass(frozen=True, slots=True)
class Added:
    """How many examples were new to the bank, and how many it had already or were repeats."""

    new: int
    present: int


class Bank:
    """A bilingual knowledge bank. Each method that changes it makes one change, whole or not at all.

    Threads may share a `Bank`, and processes may share its file. Each call sees every change made before it.
    """

    def __init__(self, path: str | os.PathLike[str], *, read_only: bool = False) -> None:
        self._store = Store(Path(path), read_only)
        self._keeper = Keeper(self._store)
        self.path: Path = self._store.path
        self.source_lang: str = self._store.source_lang
        self.target_lang: str = self._store.target_lang

    @classmethod
    def create(cls, path: str | os.PathLike[str], source_lang: str = "en", target_lang: str = "ms") -> Self:
        """An empty bank, at a path where there is no file yet."""
        if not (source_lang.strip() and target_lang.strip()):
            raise InputError("a bank needs two languages. Give their codes, such as en and ms.")
        Store.create(Path(path), source_lang, target_lang)
        return cls(path)

    def add(self, examples: Iterable[ExampleLike], *, parser: str | None = None, progress: Progress = silent) -> Added:
        """Annotate and store examples, S-SSTCs, or tuples of a source, a target and perhaps an origin.

        Whatever annotation they have is kept as given. `parser` names a spaCy model to make the source trees.
        """
        distinct, repeats = admission.merged(map(as_example, examples))
        with self._store.reading() as reader:
            seen = reader.latest()
            new, replaced = admission.newcomers(reader, distinct)
        rows = admission.annotated(self._keeper, new, progress, parser)
        with self._store.changing() as writer:
            if writer.latest() != seen:  # Someone may have added some of them meanwhile.
                still_new, replaced = admission.newcomers(writer, new)
                wanted = set(map(id, still_new))
                rows = [row for row, example in zip(rows, new, strict=True) if id(example) in wanted]
            if rows:
                writer.remove(replaced)
                writer.add(rows)
                fold = len(rows) >= min(MAX_OVERLAY, writer.highest_number() / 10)
                self._keeper.record(writer, "import", admission.summary_of(rows), fold, progress)
        return Added(len(rows), len(distinct) + repeats - len(rows))

    def remove(
        self, *numbers: int, source: str | None = None, term: str | None = None, origin: str | None = None
    ) -> int:
        """Remove the examples with these numbers, those of a source, a term, or all of an origin. Returns how many."""
        with self._store.changing() as writer:
            rows = [self._row(writer, number) for number in numbers]
            rows += [row for row in writer.with_source(source or "") if row.kind != Kind.TERM]
            rows += [row for row in writer.with_source(term or "") if row.kind == Kind.TERM]
            gone = {row.number for row in rows} | set([] if origin is None else writer.numbers_from(origin))
            if gone:
                writer.remove(gone)
                of_origin = f"{counted(len(gone), 'example')} from {origin}"
                summary = admission.summary_of(rows) if origin is None else of_origin
                self._keeper.record(writer, "remove", summary, fold=len(gone) >= MAX_OVERLAY)
        return len(gone)

    def profile(self, name: str) -> dict[str, Any]:
        """A profile as values that JSON can hold, for another bank's `add_profile`."""
        return profiles.exported(profiles.load(self._keeper, name), self.source_lang, self.target_lang)

    def add_profile(self, name: str, exported: Mapping[str, Any]) -> None:
        """Take over a profile from a bank with the same target language, whatever its source language."""
        profiles.check_name(name)
        profile, source, target = profiles.imported(exported)
        if base_language(target) != base_language(self.target_lang):
            raise InputError(
                f"the profile is for translations into {target}, and this bank's are into {self.target_lang}."
            )
        if base_language(source) != base_language(self.source_lang):
            profile = profile.for_cognates(self._keeper.current().engine.forest)
        profiles.put(self._keeper, name, profile, "import", f"from a bank of {source}")

    def remove_profile(self, name: str) -> None:
        profiles.remove(self._keeper, name)

    def undo(self) -> Change:
        """Take back the last change, and return it."""
        with self._store.changing() as writer:
            latest = writer.latest()
            if latest.action == "create":
                raise BankError(f"{self.path}: there is no change to undo.")
            writer.undo(latest.number)
        return latest

    def rebuild(self, *, progress: Progress = silent) -> None:
        """Fold every change into the arrays now. That also happens by itself, as changes mount up."""
        with self._store.changing() as writer:
            self._keeper.record(writer, "rebuild", "the arrays", fold=True, progress=progress)

    def history(self) -> list[Change]:
        """The changes, oldest first. Each has a `number`, a `time`, an `action` and a `summary`."""
        with self._store.reading() as reader:
            return reader.history()

    def example(self, name: int | str) -> Example:
        """The annotated example with this number, or this id from XML."""
        with self._store.reading() as reader:
            return self._row(reader, name).example()

    def examples(self, *, annotated: bool = True) -> Iterator[Example]:
        """Every example, term and entry that the bank has now, oldest first. Texts alone are much quicker to read."""
        return (row.example(annotated) for row in self._store.rows())

    def terms(self) -> list[Example]:
        """The glossary, oldest first. Of several terms with one source, the last holds."""
        forest = self._keeper.current().engine.forest
        return [forest.example(index) for index in forest.terms()]

    def search(self, text: str, limit: int = 20) -> list[Hit]:
        """The shortest examples that have these words on either side."""
        if not text.strip() or len(text) > 1000:
            raise InputError("give from 1 to 1,000 characters to search for.")
        with self._store.reading() as reader:
            rows = reader.holding(text.strip())
        return list(islice(hits(rows, text), limit))

    def stats(self) -> dict[str, Any]:
        """Counts and settings, as values that JSON can hold. Corrections count among the examples."""
        with self._store.reading() as reader:
            census, latest, tuned = reader.census(), reader.latest(), reader.weights() is not None
            names = reader.profiles()
        kinds, origins, annotators = Counter[str](), Counter[str](), Counter[str]()
        for kind, origin, annotator, count in census:
            kinds[kind] += count
            origins[origin] += count
            annotators[annotator] += count
        return {
            "source_lang": self.source_lang,
            "target_lang": self.target_lang,
            "examples": kinds[Kind.EXAMPLE] + kinds[Kind.CORRECTION],
            "corrections": kinds[Kind.CORRECTION],
            "terms": kinds[Kind.TERM],
            "entries": kinds[Kind.ENTRY],
            "origins": dict(origins.most_common()),
            "annotators": dict(annotators.most_common()),
            "tuned": tuned,
            "profiles": names,
            "changes": latest.number - 1,
            "format": FORMAT,
        }

    def check(self, *, progress: Progress = silent) -> list[str]:
        """What is wrong with the file or with any S-SSTC in it. An empty list means that the bank is sound."""
        with self._store.reading() as reader:
            problems, total = reader.damage(), reader.highest_number()
        for row in [] if problems else self._store.rows():
            progress("Checking", row.number, total)
            try:
                row.example()
            except (SSTCError, ValueError, LookupError, TypeError) as error:
                problems.append(f"example {row.number}: {error}")
        return problems

    def close(self) -> None:
        """Let go of the file, once any folding in the background has ended."""
        self._keeper.close()

    def __iter__(self) -> Iterator[Example]:
        return self.examples()

    def __len__(self) -> int:
        with self._store.reading() as reader:
            return sum(count for *_, count in reader.census())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *problem: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Bank({str(self.path)!r})"

    def _row(self, reader: Reader, name: int | str) -> Row:
        if rows := reader.named(name):
            return rows[-1]
        raise InputError(f"{self.path}: there is no example {name}. `bkb search` finds an example's number.")


def keeper_of(bank: Bank) -> Keeper:
    """The way in for the rest of the library. It is not a method, since all of those are public."""
    return bank._keeper


def as_example(example: ExampleLike) -> Example:
    match example:
        case Example():
            return example
        case SynchronousSSTC():
            return Example(example.source.text, example.target.text, annotation=Annotation.of(example))
        case (str(), str()) | (str(), str(), str()):
            return Example(*example)
    raise InputError(f"{example!r:.60} is not an example. Give a list of examples, such as [(source, target)].")
