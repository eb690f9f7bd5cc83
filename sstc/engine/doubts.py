"""What a reviewer should look at in a derivation, and why."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import groupby

from sstc.annotation.links import UNLINKED
from sstc.engine.merge.derivation import Derivation
from sstc.engine.merge.reading import CONTENT, FOREIGN, IN_MARKER, IN_NAME, SEEN, SEEN_ONCE
from sstc.kernel import Record
from sstc.model import IntervalSet
from sstc.text.tokens import Sort


class Cause(StrEnum):
    OTHER_LANGUAGE = "other language"
    NOT_CARRIED = "meaning not carried"
    UNKNOWN = "unknown word"
    DROPPED = "dropped word"
    GUESSED = "guessed form"
    LONE = "lone example"


def doubts_in(causes: list[Cause | None]) -> Iterator[tuple[IntervalSet, Cause]]:
    """Each run of source words that are in doubt for one cause, given that of each word."""
    start = 0
    for cause, run in groupby(causes):
        end = start + len(list(run))
        if cause:
            yield IntervalSet.span(start, end), cause
        start = end


def causes_by_word(derivation: Derivation) -> list[Cause | None]:
    copied, features = derivation.copied_pieces(), derivation.piece_features
    loose = set(derivation.target["piece"][derivation.target["link"] == UNLINKED].tolist())
    notes = derivation.source[["piece", "link", "traits"]].tolist()
    return [
        _cause(token.sort, traits, piece in copied, link != UNLINKED, piece in loose, features[piece])
        for token, (piece, link, traits) in zip(derivation.tokens, notes, strict=True)
    ]


def _cause(sort: Sort, traits: int, copied: bool, linked: bool, loose: bool, features: Record) -> Cause | None:
    """A piece is `loose` if it has an unlinked target word, which may be what an unlinked source word became."""
    if traits & FOREIGN:
        return Cause.OTHER_LANGUAGE
    if sort > Sort.CHARACTER or traits & IN_NAME:
        return None
    if copied:
        return Cause.NOT_CARRIED if traits & IN_MARKER else Cause.UNKNOWN if linked else None
    if is_guessed(features):
        return Cause.GUESSED
    if traits & CONTENT and not (linked or loose):
        return Cause.DROPPED
    return Cause.LONE if traits & CONTENT and traits & SEEN_ONCE and not features["newest"] else None


def is_guessed(features: Record) -> bool:
    """Whether a rule has a word in a form that its example does not."""
    return bool(features["inflected"] or features["derived"] or features["clitics"])


def unknown_words(derivation: Derivation) -> list[str]:
    """The words that no example gave a translation for, in the input's order. A name that the bank has is not one."""
    copied, notes = derivation.copied_pieces(), derivation.source[["piece", "link", "traits"]].tolist()
    tokens = zip(derivation.tokens, notes, strict=True)
    kept = ((token, traits) for token, (piece, link, traits) in tokens if piece in copied and link != UNLINKED)
    return [token.text for token, traits in kept if token.sort <= Sort.CHARACTER and ~traits & (IN_NAME | SEEN)]
