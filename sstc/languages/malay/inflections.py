"""From a Malay or Indonesian word to its other forms."""

import re

from sstc.languages.malay.classes import class_by_form
from sstc.languages.malay.roots import root_of, without_clitic, without_prefix

_WORD = re.compile(r"[a-z]{3,}")
_CLITIC = "nya"
_NO_FORMS = [[""]] * 8  # As many as `_forms_of_stem` gives.
_ONE_SYLLABLE = re.compile(r"[^aeiou]+[aeiou][^aeiou]{1,2}")

# The nasal that meN- and peN- end with, by how the stem starts. Only a single k, p, s or t gives way to it.
_NASALS = re.compile(
    r"(?P<ng>k(?=[aeiou])|(?=[aeioughkq]))|(?P<m>p(?=[aeiou])|(?=[bfpv]))|(?P<ny>s(?=[aeiou]))|(?P<n>t(?=[aeiou])|(?=[cdjstz]))"
)


def forms_of(word: str) -> list[list[str]]:
    """The candidates for each `Form`, the likeliest first. After a first that is "", only what a text has will do.

    For `ditulis` they start with itself, `tulis`, `menulis`, `ditulis`, `penulisan`, `penulis` and `ketulisan`.
    """
    stem, root = _stem_of(word), root_of(word)
    single, _, repeated = word.partition("-")
    return [
        [word],
        *(_forms_of_stem(word, stem, root) if stem else _NO_FORMS),
        ["", f"{word}-{word}"],
        ["", single] if single == repeated and root != word else [""],
        [_CLITIC if word == _CLITIC or (word.endswith(_CLITIC) and root_of(without_clitic(word)) == root) else ""],
    ]


def _forms_of_stem(word: str, stem: str, root: str) -> list[list[str]]:
    """A noun or an adjective makes a verb, and any word but a noun its `ber-`, only where a text shows it."""
    is_verb, pos = stem != word or _may_be_verb(word), class_by_form(word)[0]
    suffixed = [stem + "kan", stem + "i"] if stem == root else []
    stems = [stem, *suffixed] if is_verb else [*suffixed, stem]
    unsure = [] if is_verb else [""]
    base = root if stem.startswith(root) else stem.removesuffix("kan")
    return [
        unsure + stems,
        unsure + [_with_nasal("me", own, root) for own in stems],
        unsure + ["di" + own for own in stems],
        [_with_nasal("pe", base, root) + "an", f"per{base}an", base + "an"],
        [_with_nasal("pe", base, root)],
        [f"ke{base}an"],
        [""] * (pos != "NOUN") + [_with_r("be", word)] * (pos != "VERB"),
        ["", _with_r("te", word)] if pos != "VERB" else [""],
    ]


def _may_be_verb(word: str) -> bool:
    pos = class_by_form(word)[0]
    return pos == "VERB" or not (pos or word.endswith("an"))


def _stem_of(word: str) -> str:
    """What is left without the prefix of its voice, or "" if it is no word that can have one."""
    pos, is_firm = class_by_form(word)
    if not _WORD.fullmatch(word) or (is_firm and pos != "VERB"):
        return ""
    if word.startswith(root := root_of(word)):
        return word
    if word.startswith(("me", "di")):
        starts = (root, "per" + root, "ber" + root)
        return next((stem for stem in without_prefix(word) if stem.startswith(starts)), "")
    return word if word.startswith("per") and pos == "VERB" else ""


def _with_r(prefix: str, stem: str) -> str:
    """`be` gives `berwarna`, `beracun` and `bekerja`."""
    return prefix + stem if re.match(r"r|[^aeiou]er[^aeiou]", stem) else f"{prefix}r{stem}"


def _with_nasal(prefix: str, stem: str, root: str) -> str:
    """`me` gives `menulis`, `mengecat`, `memperbaiki` and `melihat`."""
    if _ONE_SYLLABLE.fullmatch(root) and stem.startswith(root):
        return f"{prefix}nge{stem}"
    if stem.startswith("per" + root):
        return f"{prefix}m{stem}"
    nasal = _NASALS.match(stem)
    return f"{prefix}{nasal.lastgroup}{stem[nasal.end() :]}" if nasal else prefix + stem
