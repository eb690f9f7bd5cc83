"""What an English word may be, out of context: from the lists in words.toml, or else from its affixes."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from sstc.languages.english.inflections import principal_parts

_FRAMED_KINDS = (
    *("verb", "verb_or_noun", "noun_or_verb", "unchanging", "verb_s", "verb_or_noun_s", "noun_or_verb_s"),
    *("past", "participle", "ed", "ing"),
)
_ADJECTIVES = ("adjective", "verb_or_adjective", "predicative")  # What the names of their kinds start with.
_VERB_PREFIXES = ("re", "un", "de", "dis", "mis", "pre", "over", "auto", "co", "self")
_NOUN_PREFIXES = ("sub", "e", "ex", "vice", "co", "self")


class WordClass(NamedTuple):
    """`gave` is `WordClass("past", "giving")`."""

    kind: str
    frame: str = ""  # What it takes as a verb.


class _Lexicon(NamedTuple):
    tags: dict[str, str]  # By kind.
    kinds: dict[str, str]  # By word, as are the frames.
    frames: dict[str, str]
    suffixes: dict[str, tuple[str, ...]]  # By kind, as are the kinds of forms in -s.
    s_forms: dict[str, str]


@cache
def word_classes() -> dict[WordClass, int]:
    """Every class with its number, which fits in a byte."""
    frames = dict.fromkeys(_lexicon().frames.values())
    classes = [*map(WordClass, _lexicon().tags), *(WordClass(kind, f) for kind in _FRAMED_KINDS for f in frames)]
    return {word_class: number for number, word_class in enumerate(classes)}


def tag_name(kind: str) -> str:
    return _lexicon().tags[kind]


@lru_cache(maxsize=1 << 14)
def classify(word: str) -> WordClass:
    """The class of a folded word or a mark."""
    if found := _common(word) or _prefixed(word):
        return found
    return _hyphenated(word) if "-" in word else WordClass(_kind_by_suffix(word))


def is_listed(word: str) -> bool:
    """Whether it is a common word, or a regular form of one."""
    return bool(_common(word))


@lru_cache(maxsize=1 << 14)
def _common(word: str) -> WordClass | None:
    return _listed(word) or _inflected(word)


def _listed(word: str) -> WordClass | None:
    kind = _lexicon().kinds.get(word)
    return _form_of(word, kind) if kind else None


def _form_of(base: str, kind: str) -> WordClass:
    return WordClass(kind, _lexicon().frames.get(base, "") if kind in _FRAMED_KINDS else "")


def _inflected(word: str) -> WordClass | None:
    """The class of a regular form of a listed word."""
    lexicon = _lexicon()
    for ending in filter(word.endswith, ("s", "ed", "ing", "er", "est")):
        for base in _bases(word, ending):
            kind = lexicon.kinds.get(base, "")
            if ending == "s" and kind:
                return _form_of(base, lexicon.s_forms.get(kind, "plural"))
            if ending in ("ed", "ing") and ("verb" in kind.split("_") or kind == "unchanging"):
                return _form_of(base, ending)
            if ending in ("er", "est") and kind.startswith("adjective"):
                return WordClass("comparative" if ending == "er" else "adjective")
    return None


def _bases(word: str, ending: str) -> Iterator[str]:
    """What a word may be a form of: `stopped` of `stoppe`, `stopp` or `stop`."""
    stem = word.removesuffix(ending)
    if len(stem) < 2 or word.endswith("ss"):
        return
    if ending == "s":
        yield from [stem] * (len(stem) > 2)
        yield from [stem[:-1]] * stem.endswith(("se", "xe", "ze", "che", "she", "oe"))
        yield from [stem[:-2] + "y"] * stem.endswith("ie")
    else:
        yield from (stem + "e", stem)
        yield from [stem[:-1]] * (stem[-1] == stem[-2])
        yield from [stem[:-1] + "y"] * stem.endswith("i")
        yield from [stem[:-1] + "ie"] * stem.endswith("y")


def _prefixed(word: str) -> WordClass | None:
    """The class of `unpin`, `re-enter`, `unsaved`, `invalid` or `subfolder`."""
    for prefix in filter(word.startswith, (*_VERB_PREFIXES, *_NOUN_PREFIXES, "in", "im", "non")):
        rest = word.removeprefix(prefix).removeprefix("-")
        if len(rest) < 3 or not (found := _common(rest)):
            continue
        if prefix in ("un", "in", "im", "non") and found.kind.startswith(_ADJECTIVES):
            return WordClass(found.kind if found.kind == "predicative" else "adjective")
        if prefix == "un" and found.kind in ("ed", "participle"):
            return WordClass("adjective_or_ed")
        if prefix in _NOUN_PREFIXES and found.kind.startswith(("noun", "plural")):
            return found
        if prefix in _VERB_PREFIXES and found.kind in _FRAMED_KINDS:
            return WordClass(found.kind.replace("noun_or_verb", "verb_or_noun"))
    return None


def _hyphenated(word: str) -> WordClass:
    last = classify(word.rpartition("-")[2]).kind
    if last == "number":
        return WordClass(last)
    if last.startswith(_ADJECTIVES) or last in ("ed", "participle", "ing", "like"):
        return WordClass("adjective")
    return WordClass("plural" if tag_name(last) == "PLURAL" else "modifier")


def _kind_by_suffix(word: str) -> str:
    lexicon = _lexicon()
    if word[2:].endswith(("ed", "ing")) and not word.endswith("eed"):
        return "ed" if word.endswith("ed") else "ing"
    plural = word[2:].endswith("s") and not word.endswith(("ss", "us", "is"))
    base = word if not plural else word[:-3] + "y" if word.endswith("ies") else word[:-1]
    kind = next((kind for kind, suffixes in lexicon.suffixes.items() if base[2:].endswith(suffixes)), "unknown")
    return lexicon.s_forms.get(kind, "plural") if plural else kind


@cache
def _lexicon() -> _Lexicon:
    lists = tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))
    tags, kinds, frames = (
        {member: name for name, members in lists[table].items() for member in members.split()}
        for table in ("tags", "words", "frames")
    )
    for base, past, participle in principal_parts():
        forms = {past: "past", participle: "unchanging" if participle == base else "participle"}
        if past == participle != base:
            forms[past] = "ed"
        for form, kind in forms.items():
            if kind == "unchanging" or form not in kinds:
                kinds[form] = kind
                frames |= {form: frames[base]} if base in frames else {}
    suffixes = {kind: tuple(endings.split()) for kind, endings in lists["suffixes"].items()}
    return _Lexicon(tags, kinds, frames, suffixes, lists["s_forms"])
