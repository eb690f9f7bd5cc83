"""An example: a text and its translation, on their way into a bank or out of it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from sstc.errors import InputError
from sstc.model.annotation import Annotation
from sstc.model.synchronous import SynchronousSSTC
from sstc.wording import brief

MAX_CHARACTERS = 10_000

Gains = tuple[tuple[str, str, float], ...]  # A source word, a target word, and what is added to their learned score.

# What XML 1.0 cannot hold. It is refused on the way in, so that every bank can be exported.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LINE = re.compile(r":\d+$")


class Kind(StrEnum):
    """What an example is for."""

    EXAMPLE = "example"
    CORRECTION = "correction"
    TERM = "term"  # From a glossary.
    ENTRY = "entry"  # From a dictionary.


class Review(StrEnum):
    """Whether a person stands behind a translation."""

    APPROVED = "approved"
    DRAFT = "draft"  # The engine's own, as it was written.
    UNMARKED = "unmarked"  # From a kind of file that the engine writes, and that cannot mark a draft.
    REJECTED = "rejected"


@dataclass(frozen=True, slots=True, repr=False)
class Example:
    """A text and its translation, with as much of their S-SSTC as is known: ``Example("Save", "Simpan")``."""

    source: str
    target: str
    origin: str = ""  # Where it came from, such as a file or a project.
    context: str = ""  # What tells two uses of one source apart, such as a catalog's msgctxt.
    name: str = ""  # Its id in XML.
    kind: Kind = Kind.EXAMPLE
    count: int = 1  # How many times it was seen.
    annotator: str = ""  # What made its trees.
    annotation: Annotation | None = None
    place: str = field(default="", compare=False)  # "file:line", for messages.
    number: int = field(default=0, compare=False)  # What the bank that it was read from calls it.
    bank: str = field(default="", compare=False, kw_only=True)  # That bank's name, if it is one of several layers.
    review: Review = field(default=Review.APPROVED, compare=False, kw_only=True)
    file: str = field(default="", compare=False, kw_only=True)  # The name of its file, unless that is its origin.
    path: str = field(default="", compare=False, kw_only=True)  # That file's real path, while it is on its way in.
    revised: bool = field(default=False, kw_only=True)  # Its origin had translated its source otherwise before.
    gains: Gains = field(default=(), kw_only=True)  # What it taught, as a correction.

    def __post_init__(self) -> None:
        self._check_side("source", self.source)
        self._check_side("target", self.target)
        if problem := character_fault(self, ("source", "target", "origin", "context", "name", "annotator", "file")):
            raise self.error(problem)
        if not isinstance(self.kind, Kind):
            if self.kind not in list(Kind):
                raise self.error(f'"{self.kind}" is not a kind of example. Use one of: {", ".join(Kind)}.')
            object.__setattr__(self, "kind", Kind(self.kind))
        if self.count < 1:
            raise self.error(f"the count is {self.count}. Make it 1 or more.")
        if self.annotation and (self.annotation.source.text, self.annotation.target.text) != (self.source, self.target):
            raise self.error("the annotation is of other texts. Give it exactly the example's source and target.")

    @classmethod
    def of_pair(cls, pair: SynchronousSSTC, *, name: str = "", origin: str = "", context: str = "") -> Example:
        """The example of an S-SSTC, with an id, an origin and a context if they are wanted."""
        return cls(pair.source.text, pair.target.text, origin, context, name, annotation=Annotation.of(pair))

    @property
    def pair(self) -> SynchronousSSTC:
        """The S-SSTC of an example whose annotation is complete."""
        if self.annotation is None or not self.annotation.complete:
            raise self.error("the example is not fully annotated. Add it to a bank, and read it from there.")
        return self.annotation.to_pair()

    @property
    def read_from(self) -> str:
        """The file of its place, if it has one."""
        return file_of_place(self.place)

    def to_dict(self) -> dict[str, Any]:
        """All but the annotation and what it taught, as values that JSON can hold."""
        fields = "number", "name", "source", "target", "origin", "context", "kind", "bank"
        return {name: getattr(self, name) for name in fields}

    def error(self, problem: str) -> InputError:
        """The error to raise about this example: it gives the place and the name, where there are any."""
        return error_at(self.place, self.name, problem)

    def __repr__(self) -> str:
        """Without the annotation, and without the fields that say nothing."""
        details = {"origin": self.origin, "context": self.context, "name": self.name, "number": self.number}
        details["bank"] = self.bank
        details["kind"] = "" if self.kind is Kind.EXAMPLE else self.kind.value
        stated = "".join(f", {name}={value!r}" for name, value in details.items() if value)
        return f"Example({brief(self.source)!r}, {brief(self.target)!r}{stated})"

    def _check_side(self, side: str, text: str) -> None:
        if not text or text.isspace():
            raise self.error(f"the {side} is empty. Give it a text, or remove the example.")
        if len(text) > MAX_CHARACTERS:
            raise self.error(
                f"the {side} has {len(text):,} characters, over the limit of {MAX_CHARACTERS:,}. "
                "Split the example into sentences."
            )


ExampleLike = Example | SynchronousSSTC | tuple[str, str] | tuple[str, str, str]


def as_example(example: ExampleLike) -> Example:
    match example:
        case Example():
            return example
        case SynchronousSSTC():
            return Example.of_pair(example)
        case (str(), str()) | (str(), str(), str()):
            return Example(*example)
    raise InputError(f"{example!r:.60} is not an example. Give a list of examples, such as [(source, target)].")


def as_examples(examples: Iterable[ExampleLike] | Example | SynchronousSSTC) -> Iterable[Example]:
    """One may stand alone. Those of a list are all checked at once, and any others as they come."""
    if isinstance(examples, Example | SynchronousSSTC):
        return [as_example(examples)]
    return list(map(as_example, examples)) if isinstance(examples, Sequence) else map(as_example, examples)


def character_fault(value: object, parts: Iterable[str]) -> str | None:
    """What is wrong with the first of these fields that could not be exported."""
    for part in parts:
        text = getattr(value, part)
        if not text.isprintable() and (found := _UNWRITABLE.search(text)):
            return f"character {found.end()} of the {part} is U+{ord(found[0]):04X}, which XML cannot hold. Remove it."
    return None


def file_of_place(place: str) -> str:
    return _LINE.sub("", place)


def flat_gains(gains: Mapping[tuple[str, str], float]) -> Gains:
    return tuple([(*element, gain) for element, gain in gains.items()])


def error_at(place: str, name: str, problem: str) -> InputError:
    """An error such as ``corpus.xml:41: example "oil": the target is empty.`` Place and name may be empty."""
    return InputError(": ".join(filter(None, [place, name and f'example "{name}"', problem])))
