"""What a change was asked to do. That is kept, so that it can be done again when an earlier change is undone."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain
from typing import NamedTuple


class Role(StrEnum):
    """Why a request names a row."""

    ADDED = "added"
    REMOVED = "removed"
    EARLIER = "earlier"  # It is a version that edits had replaced, of an example that is edited or removed.
    EDITED = "edited"  # A merge removed it, since it had been edited in the other bank.

    OFFERED = "offered"  # An import brought it, be it new, present already or in conflict.
    REJECTED = "rejected"  # An import brought it marked as rejected.
    ANNOTATED = "annotated"  # It was offered with its annotation.
    REVISED = "revised"  # It was offered as a revision.

    BY_NUMBER = "by number"  # It was removed, and so is whatever the same selection would take.
    BY_SOURCE = "by source"
    BY_SOURCE_IN_CONTEXT = "by source in context"
    BY_ORIGIN = "by origin"
    BY_FILE = "by file"


Numbers = defaultdict[Role, list[int]]


class LowerBank(NamedTuple):
    """How to find a bank that another lies over, even when both have been moved."""

    relative: str  # Its path from the folder of the upper bank.
    absolute: str
    identity: str  # The token of its creation.


@dataclass
class Request:
    """The numbers of examples and of monolingual sentences. It holds no text, so erasing a row erases it here too.

    {"examples": {"offered": [3, 41], "removed": [4]}, "sentences": {}, "replace_terms": false}
    """

    examples: Numbers = field(default_factory=lambda: defaultdict(list))
    sentences: Numbers = field(default_factory=lambda: defaultdict(list))
    replace_terms: bool = False
    over: list[LowerBank] | None = None  # The banks that this one is to lie over from then on.

    @classmethod
    def from_json(cls, text: str) -> Request:
        fields = json.loads(text)
        over = list(map(LowerBank._make, fields["over"])) if "over" in fields else None
        return cls(_by_role(fields["examples"]), _by_role(fields["sentences"]), fields["replace_terms"], over)

    def to_json(self) -> str:
        return json.dumps(
            {name: value for name, value in vars(self).items() if value is not None}, separators=(",", ":")
        )

    def numbers_in(self, table: str) -> Numbers:
        return {"examples": self.examples, "monolingual": self.sentences}[table]

    def named_in(self, table: str) -> set[int]:
        return set(chain(*self.numbers_in(table).values()))

    def forget(self, table: str, numbers: Collection[int]) -> None:
        for listed in self.numbers_in(table).values():
            listed[:] = [number for number in listed if number not in numbers]


def _by_role(lists: dict[str, list[int]]) -> Numbers:
    return defaultdict(list, {Role(role): numbers for role, numbers in lists.items()})
