"""From a Malay or Indonesian word to its other forms."""

import re

from sstc.languages.malay.classes import class_by_form
from sstc.languages.malay.roots import root_of, without_prefix

_WORD = re.compile(r"[a-z]{3,}")
_ONE_SYLLABLE = re.compile(r"[^aeiou]+[aeiou][^aeiou]{1,2}")

# The nasal that meN- and peN- end with, by how the stem starts. Only a single k, p, s or t gives way to it.
_NASALS = re.compile(
    r"(?P<ng>k(?=[aeiou])|(?=[aeioughkq]))|(?P<m>p(?=[aeiou])|(?=[bfpv]))|(?P<ny>s(?=[aeiou]))|(?P<n>t(?=[aeiou])|(?=[cdjstz]))"
)


def forms_of(word: str) -> list[list[str]]:
    """The candidates for each `Form`, the likeliest first. A function word or a derived noun has none.

    The first is the guess where no text has any of them. It is "" for a verb from a noun or an adjective.

    For `ditulis` the first of each are itself, `tulis`, `menulis`, `ditulis`, `penulisan`, `penulis` and `ketulisan`.
    """
    if not (stem := _stem_of(word)):
        return []
    root, is_verb = root_of(word), stem != word or _may_be_verb(word)
    suffixed = [stem + "kan", stem + "i"] if stem == root else []
    stems = [stem, *suffixed] if is_verb else [*suffixed, stem]
    unsure = [] if is_verb else [""]
    base = root if stem.startswith(root) else stem.removesuffix("kan")
    return [
        [word],
        unsure + stems,
        unsure + [_with_nasal("me", own, root) for own in stems],
        unsure + ["di" + own for own in stems],
        [_with_nasal("pe", base, root) + "an", f"per{base}an", base + "an"],
        [_with_nasal("pe", base, root)],
        [f"ke{base}an"],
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


def _with_nasal(prefix: str, stem: str, root: str) -> str:
    """`me` gives `menulis`, `mengecat`, `memperbaiki` and `melihat`."""
    if _ONE_SYLLABLE.fullmatch(root) and stem.startswith(root):
        return f"{prefix}nge{stem}"
    if stem.startswith("per" + root):
        return f"{prefix}m{stem}"
    nasal = _NASALS.match(stem)
    return f"{prefix}{nasal.lastgroup}{stem[nasal.end() :]}" if nasal else prefix + stem
