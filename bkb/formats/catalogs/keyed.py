"""What a format implements if it has a file a language, whose messages are joined by key.

Its `fill(job)` is then `keyed_filling.fill(job, ThatCatalog)`.
"""

from collections.abc import Collection, Mapping
from enum import Enum, auto
from typing import ClassVar, NamedTuple, Protocol, Self

from bkb.formats.drafts import Draft
from bkb.formats.files import File
from bkb.formats.job import Job


class Message(NamedTuple):
    forms: tuple[str, ...]  # One, or one for each plural form, as `drafts.text_of` gives them.
    markup: str  # As the file spells them.
    marked: bool = False  # For review, by the file itself.
    is_plural: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.forms)


class Target(NamedTuple):
    """A translation to be written."""

    markup: str
    marked: bool


class Left(Enum):
    """Why a message gets no translation. Any that it has is stale, and must go."""

    DOUBTFUL = auto()
    AS_SOURCE = auto()  # It cannot be translated safely, or has nothing to translate any longer.


Changes = Mapping[str, Target | Left]  # By key.


class Catalog(Protocol):
    """One language's file."""

    marks_drafts: ClassVar[bool]  # If not, the record does.
    messages: Mapping[str, Message]  # By key, in order, without the blank ones.

    def __init__(self, file: File, encoding: str | None) -> None: ...

    @classmethod
    def of_output(cls, file: File, encoding: str | None) -> Self:
        """A file that may have been written from a source in that encoding."""

    @property
    def sources(self) -> Mapping[str, Message]:
        """What there is to translate."""

    def untranslatable(self) -> Collection[str]:
        """The keys of its other messages, such as blank ones."""

    def finished(self) -> Collection[str]:
        """The keys of the sources whose messages are plainly translations already."""

    def check_shape(self, earlier: Self) -> None:
        """Refuse a file that cannot be updated from this one."""

    def draft(self, job: Job, key: str) -> Draft | None:
        """Its `markup` is that of the whole message."""

    def translated(self, job: Job, changes: Changes) -> bytes:
        """This file, as a translation of itself."""

    def updated(self, job: Job, earlier: Self, changes: Changes) -> bytes:
        """An earlier translation of this file, with the changes."""
