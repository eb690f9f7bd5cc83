"""What a language's own words and grammar say about a tree, as arrays for the projection."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from sstc.annotation.roles import Role
from sstc.kernel import Array, record
from sstc.languages.codes import word_lists_of
from sstc.languages.malay.classes import class_by_form
from sstc.text.tags import Tag, english_tag
from sstc.text.tokens import Sort

_RULE = record(distance="f4", comma="f4", source="f4", root="f4", left=("f4", len(Role)), right=("f4", len(Role)))
_UNLESS_LISTED = {"distance": 1, "comma": 2, "source": 1, "root": 0}
_UNDER_FUNCTION_WORD = -8
_GROUPS = {
    "noun": ["NOUN", "OBLIQUE", "CONJUNCT"],
    "verb": ["VERB", "ADJ", "RELATIVE_PREDICATE", "SUBORDINATE_VERB", "CONJOINED_VERB"],
}
_NO_WORDS = {Tag.PUNCT: Role.PUNCT, Tag.NUM: Role.NUM, Tag.NOUN: Role.NOUN}


class Attachments(NamedTuple):
    rules: Array  # One for each role.
    head_first: bool  # Whether the words before a word tell its role.


def has_grammar(language: str) -> bool:
    return word_lists_of(language) == "ms"


@cache
def attachments_of(language: str) -> Attachments:
    """In a language without rules, only the source tree and nearness speak for an arc."""
    rules = np.zeros(len(Role), _RULE)
    if not has_grammar(language):
        rules["distance"], rules["source"], rules["right"] = 0.5, 1, 0.1
        rules["left"][:, Role.PUNCT] = rules["right"][:, Role.PUNCT] = rules["root"][Role.PUNCT] = _UNDER_FUNCTION_WORD
        return Attachments(rules, False)
    written = tomllib.loads(files("sstc.languages.malay").joinpath("attachments.toml").read_text(encoding="utf-8"))
    for role in Role:
        _fill(rules[role], _UNLESS_LISTED | written.get(role.name, {}))
    return Attachments(rules, True)


@lru_cache(maxsize=1 << 16)
def kind_by_form(key: str, sort: int, tag: int, language: str) -> tuple[Role, bool]:
    """The role that a token has by itself, which is X if nothing shows it; and whether that is beyond doubt."""
    if sort in (Sort.MARK, Sort.LITERAL):
        return _NO_WORDS.get(Tag(tag), Role.X), tag in _NO_WORDS
    if language == "en":
        return Role[english_tag(key).pos], english_tag(key) < Tag.NOUN
    name, firm = class_by_form(key) if has_grammar(language) else ("", False)
    return Role[name or "X"], firm


def _fill(rule: Any, written: dict[str, Any]) -> None:
    for name in _UNLESS_LISTED:
        rule[name] = written[name]
    for side in ("left", "right"):
        rule[side][: Role.PRON] = _UNDER_FUNCTION_WORD
        for group, score in sorted(written.get(side, {}).items(), key=lambda entry: entry[0] not in _GROUPS):
            rule[side][[Role[name] for name in _GROUPS.get(group, [group])]] = score
