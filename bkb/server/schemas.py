"""What the workbench's routes take and give. OpenAPI publishes these, docstrings and all."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from bkb.server import limits
from sstc import Kind

Text = Annotated[str, Field(min_length=1, max_length=limits.TEXT_CHARACTERS)]
Context = Annotated[str, Field(max_length=limits.TEXT_CHARACTERS, description="Such as a catalog's msgctxt.")]
Force = Annotated[bool, Field(description="Take it though its numbers differ, or it seems to be swapped.")]
Words = Annotated[list[int], Field(description="Positions among the words of the outline's side, from 0.")]


class Schema(BaseModel):
    # Any limit on strings also makes pydantic refuse half a surrogate pair, which JSON can hold and UTF-8 cannot.
    model_config = ConfigDict(extra="forbid", from_attributes=True, str_max_length=limits.BODY_BYTES)


class Side(Schema):
    """A text with a dependency tree over its words, and its half of the links."""

    text: str
    words: list[str] = Field(description="They spell out the text, but for its whitespace.")
    heads: list[int] = Field(description="The position of each word's head; -1 for the root.")
    links: list[int] = Field(description="The number of each word's SNODE pair, the same on both sides; -1 for none.")
    pos: list[str] = Field([], description="Each word's part of speech, if they are known.")
    lemmas: list[str] = Field([], description="Each word's lemma, if they were given.")
    relations: list[str] = Field([], description="Each word's relation to its head, if they were given.")
    guess: str = Field("", description="Marks a guessed tree. Sent back with the tree unchanged, it is still a guess.")


class Outline(Schema):
    """An S-SSTC as one head and one link a word. Its SNODEs, STREEs and STREE pairs follow from those."""

    source: Side
    target: Side


class Node(Schema):
    label: str
    snode: str
    stree: str
    words: Words
    parent: int | None = Field(description="Its place in the list of nodes.")


class Element(Schema):
    """A translation element: intervals such as `1_2+5_6`, and their words."""

    source: str
    target: str
    source_text: str
    target_text: str


class Trees(Schema):
    """An S-SSTC in full. The nodes are in preorder."""

    source: list[Node]
    target: list[Node]
    snode_pairs: list[Element]
    stree_pairs: list[Element]


class Example(Schema):
    number: int
    source: str
    target: str
    origin: str
    context: str
    kind: Kind
    bank: str = Field("", description="Its layer's name, if the bank lies over others.")


class Evidence(Schema):
    """Some words, and the example that they came from; none if they were copied."""

    source: Words
    target: Words
    example: Example | None


class Match(Schema):
    example: Example
    similarity: float = Field(description="In percent.")


class Row(Schema):
    """A sentence, or one message of a catalog."""

    source: Text
    context: Context = ""


class Drafting(Schema):
    rows: list[Row] = Field(max_length=limits.BATCH_TEXTS)
    alternatives: int = Field(0, ge=0, le=limits.ALTERNATIVES)


class Draft(Schema):
    """A row's translation, and what it rests on."""

    text: str
    confidence: float = Field(description="From 0 to 1, which is an exact match.")
    unknown: list[str]
    syntax: list[str] = Field(description="The source's placeholders, tags and the like, which are copied.")
    alternatives: list[str]
    match: Match | None
    outline: Outline
    evidence: list[Evidence]


class Correction(Row):
    target: Text
    outline: Outline | None = Field(None, description="Learned as it is. Without it the bank annotates the pair.")
    force: Force = False


class Change(Schema):
    number: int
    token: str = Field(description="Never used again.")
    time: str
    action: str
    summary: str


class Learned(Schema):
    change: Change
    notes: list[str] = Field(default=[], description="Where it will hold: against a term, and in other sentences.")


class NamedChange(Schema):
    token: str = Field(max_length=100, description="As the history has it. It holds for one undo or redo.")


class Term(Schema):
    source: Text
    target: Text
    context: Context = ""


class TermInForce(Term):
    lower_bank: str = Field("", description="The name of its bank, if this one lies over that and cannot remove it.")


class NewTerm(Term):
    force: Force = False
    replace: bool = Field(False, description="Let it win over an imported term that it contradicts.")


class Bank(Schema):
    id: str = Field(description="The same for a bank and its copies.")
    name: str
    source_lang: str
    target_lang: str
    source_name: str
    target_name: str
    examples: int
    over: list[str] = Field(description="The names of the banks that it lies over.")
    starter: bool = Field(description="Whether the starter stands in. The first change copies it.")
    read_only: bool
