"""An example: a text and its translation, on their way into a bank or out of it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from sstc.errors import InputError
from sstc.model.annotation import Annotation
from sstc.model.synchronous import SynchronousSSTC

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


@dataclass(frozen=True, slots=True)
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

    def error(self, problem: str) -> InputError:
        """The error to raise about this example: it gives the place and the name, where there are any."""
        return error_at(self.place, self.name, problem)

    def _check_side(self, side: str, text: str) -> None:
        if not text or text.isspace():
            raise self.error(f"the {side} is empty. Give it a text, or remove the example.")
        if len(text) > MAX_CHARACTERS:
            raise self.error(
                f"the {side} has {len(text):,} characters, over the limit of {MAX_CHARACTERS:,}. "
                "Split the example into sentences."
            )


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
