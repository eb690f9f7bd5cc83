"""Whether a translation keeps its source's pairs of tags, in any markup."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from sstc.checks.wording import difference
from sstc.text.messages.patterns import ends_of
from sstc.text.tokens import BREAK, CLOSER, OPENER, Token


class _Tag(NamedTuple):
    opener: str
    closer: str
    closes: bool

    def __str__(self) -> str:
        return self.closer if self.closes else self.opener

    @property
    def twin(self) -> "_Tag":
        return self._replace(closes=not self.closes)


def tag_fault(source: list[Token], target: list[Token]) -> str | None:
    """Of tags that are closed, and of numbered codes. One that stands alone, as `<name>` does, is text.

    The target may have whole pairs of its own, as to set a loanword in italics.
    """
    ours, theirs = _tags(source), _tags(target)
    wanted, found = Counter(ours), Counter(theirs)
    closers = [tag for tag in wanted + found if tag.closes]
    for closer in closers:
        extra = found - wanted
        found -= Counter(dict.fromkeys((closer.twin, closer), min(extra[closer.twin], extra[closer])))
        if _closes_first(theirs, closer) and not _closes_first(ours, closer):
            return f"the target has {closer} before any {closer.twin}"
    paired = {*closers, *(closer.twin for closer in closers)}
    kept = (
        [str(tag) for tag in side.elements() if tag in paired or tag.opener[1:2].isdigit()] for side in (wanted, found)
    )
    if fault := difference("tags", *kept):
        return fault
    crossing = _crossing([tag for tag in theirs if tag in paired])
    return crossing if not _crossing([tag for tag in ours if tag in paired]) else None


def emptied_pairs(tokens: list[Token]) -> int:
    """How many pairs of tags enclose nothing."""
    return sum((left.key, right.key) == (OPENER, CLOSER) for left, right in pairwise(tokens))


def _tags(tokens: list[Token]) -> list[_Tag]:
    tags = (token for token in tokens if token.key in (OPENER, CLOSER) or (token.key, token.text[0]) == (BREAK, "<"))
    return [_Tag(*ends, tag.key == CLOSER) for tag in tags if (ends := ends_of(tag.text))]


def _closes_first(tags: list[_Tag], closer: _Tag) -> bool:
    return closer.twin in tags and closer in tags[: tags.index(closer.twin)]


def _crossing(tags: list[_Tag]) -> str | None:
    opened: list[_Tag] = []
    for tag in tags:
        if not tag.closes:
            opened.append(tag)
        elif opened and (inner := opened.pop()) != tag.twin:
            return f"the target has {tag} before {inner} is closed"
    return None
