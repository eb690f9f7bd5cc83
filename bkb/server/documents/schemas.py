"""What the routes for documents take and give. OpenAPI publishes these, docstrings and all."""

from typing import Annotated

from pydantic import Field

from bkb.server import limits
from bkb.server.schemas import Context, Force, Outline, Schema
from sstc.store.documents import State

Id = Annotated[str, Field(pattern=r"^[\w-]{1,64}$", description="Random, and chosen by the client.")]
Target = Annotated[str, Field(max_length=limits.TEXT_CHARACTERS)]
Revision = Annotated[int, Field(ge=0, le=2**53)]
Number = Annotated[int, Field(ge=0, lt=limits.DOCUMENT_ROWS, description="The row's place, from 0.")]


class File(Schema):
    name: str = Field(min_length=1, max_length=255, description="Its suffix tells the format.")
    content: str = Field(description="The file's bytes, in Base64.")


class KeptRow(Schema):
    """A translation that a browser has kept."""

    source: Target
    context: Context = ""
    text: str | None = Field(None, description="Null for a row that nobody typed in.")
    confirmed: bool = False


class Opening(File):
    id: Id
    title: str = Field("", max_length=255, description="The file's name, unless it is given.")
    again: bool = Field(False, description="Make a document even if there is one of this very file.")
    kept: list[KeptRow] = Field([], max_length=limits.DOCUMENT_ROWS)


class Summary(Schema):
    id: str
    title: str
    time: str = Field(description="Of the last edit.")
    rows: int
    confirmed_rows: int
    words: int
    confirmed_words: int


class Doubt(Schema):
    source: str
    target: list[str] = Field(description="The words that it became.")
    cause: str


class Assessment(Schema):
    """What a reviewer is told of a row's text."""

    syntax: list[str] = Field([], description="The source's placeholders, tags and the like, which are copied.")
    confidence: float | None = Field(None, description="Of the engine's draft: from 0 to 1, which is an exact match.")
    doubts: list[Doubt] = Field([], description="In the engine's draft.")
    problem: str | None = Field(None, description="Why it cannot be written in the file, or was not learned.")
    findings: list[str] = Field([], description="What `bkb qa` says of it.")
    inconsistency: str | None = Field(default=None, description="How another row translates the same source.")


class Row(Assessment):
    """A sentence, or one form of a catalog's message."""

    number: int
    source: str
    plain_source: str = Field(description="Without its accelerator.")
    context: str
    notes: list[str] = Field(description="From the file.")
    words: int
    accelerator: str = Field(description="The mark before its shortcut's letter, if it has one.")
    multiline: bool
    locked: bool
    text: str | None = Field(description="Null until it is drafted.")
    state: State
    machine: bool = Field(description="Whether the text is the engine's draft, which follows the bank.")
    learned: bool
    previous: str | None = Field(description="The first draft, once a change to the bank has changed it.")
    displaced: str | None = Field(description="A text that gave way to a new draft, or to another tab's.")
    outline: Outline | None = Field(description="The trees and links that a person gave it.")
    revision: int


class Changes(Schema):
    """The rows that have changed since the revision that was asked about."""

    revision: int
    rows: list[Row]
    stale: int = Field(description="How many rows wait to be drafted or checked again.")
    notes: list[str] = Field(default=[], description="Where a correction will hold.")


class Document(Changes):
    id: str
    title: str
    warnings: list[str] = Field(description="One for each entry that cannot be translated here.")


class Since(Schema):
    since: Revision = Field(0, description="The revision that the client has.")


class Drafting(Since):
    first: list[Number] = Field([], max_length=limits.BATCH_TEXTS, description="Such as the rows in sight.")


class Edit(Schema):
    id: Id = Field(description="An edit with the id of an earlier one is not made again.")
    row: Number
    text: Target | None = Field(description="Null gives the row back to the engine.")
    outline: Outline | None = None
    author: str = Field("", max_length=64, description="Tells one tab from another.")
    seen: Revision = Field(0, description="The row's revision when the author began to type.")


class Edits(Since):
    edits: list[Edit] = Field(max_length=limits.DOCUMENT_ROWS)


class Confirmation(Edit, Since):
    text: Target
    force: Force = False
    next: Number | None = Field(None, description="A row whose draft is to have learned from this by the answer.")


class Band(Schema):
    segments: int
    words: int


class Quote(Band):
    """As `bkb quote --json` gives it."""

    bands: dict[str, Band]
    expected_right: float = Field(description="The share of the words that the engine expects to get right.")


class Left(Schema):
    """A row whose text cannot be written. It stays untranslated, or keeps its source."""

    row: int
    cause: str


class Delivery(File):
    left: list[Left]
    warnings: list[str] = Field(description="One for each entry that could not be written as its rows have it.")
    changes: Changes = Field(description="With these, the client has the rows that the file was made from.")
