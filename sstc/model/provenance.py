"""Who made a tree. An example's `annotator` names the maker of both its trees, or of each: `given + built-in 2`."""

import hashlib
import json
import re
from enum import Enum

GIVEN = "given"
BUILT_IN = "built-in 2"  # The number goes up whenever the trees of earlier releases are not worth learning from.

_PARSER = "spaCy "
_BETWEEN = " + "
_OUTDATED = re.compile(r"built-in|(?:.*[/\\])?[a-z]{2,3}_(?:core|dep)_[a-z]+_(?:sm|md|lg|trf)[-.\d/]*")


class Provenance(Enum):
    GIVEN = "given"  # By a person, a treebank or an outside parser.
    GUESSED = "guessed"  # By this release.
    OUTDATED = "outdated"  # By an earlier release or its parser, with heads in another convention.


def provenance_of(maker: str) -> Provenance:
    if maker == BUILT_IN:
        return Provenance.GUESSED
    return Provenance.OUTDATED if _OUTDATED.fullmatch(maker) else Provenance.GIVEN


def guesser_of(maker: str) -> str:
    """The maker if it is a program, and otherwise ""."""
    return maker if maker.startswith(_PARSER) or provenance_of(maker) is not Provenance.GIVEN else ""


def guesser_with(parser: str | None) -> str:
    """The maker of the trees that are guessed with a spaCy model, or with none."""
    return _PARSER + parser if parser else BUILT_IN


def makers_of(annotator: str) -> tuple[str, str]:
    """Those of the source tree and the target tree."""
    source, _, target = annotator.partition(_BETWEEN)
    return source, target or source


def annotator_of(source_maker: str, target_maker: str) -> str:
    return source_maker if source_maker == target_maker else source_maker + _BETWEEN + target_maker


def guess_mark(guesser: str, tree: object) -> str:
    """What a guessed tree is handed out with, as `built-in 2 7f3a9c01b2de`. Any edit to the tree makes it untrue."""
    return guesser and f"{guesser} {hashlib.sha256(json.dumps(tree).encode()).hexdigest()[:12]}"


def marked_guesser(mark: str, tree: object) -> str:
    """The program that a mark names, or "" if the tree has been edited since."""
    guesser = guesser_of(mark.rpartition(" ")[0])
    return guesser if guess_mark(guesser, tree) == mark else ""
