"""How many planted errors `bkb qa` finds, and how many of people's own lines it flags.

The errors are planted by patterns of this file's own, in people's translations that the bank does not hold. An error
counts as found if its line gets a finding of its kind that it did not have before.
"""

import random
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import Data, Pair, command_line
from sstc import Bank, Example, Kind, Translator
from sstc.bank.starter import open_starter
from sstc.tools.qa import Check, Checker

Planter = Callable[[str, str, random.Random], str]  # From a source and its target to a target with an error, or "".

NEGATION = r"(?i)\b(?:tidak|tak|bukan|jangan|belum|tiada)\b ?"
PLACEHOLDER = r"%(?:\d\$)?[sd]|%\(\w+\)[sd]|%?\{\w+\}|\$\d"
TERMS = {  # Each with its translation, and another that a translator might choose instead.
    "file": ("fail", "berkas"),
    "password": ("kata laluan", "kata kunci"),
    "device": ("peranti", "alat"),
    "user": ("pengguna", "pemakai"),
    "message": ("mesej", "pesanan"),
    "server": ("pelayan", "pembekal"),
    "window": ("tetingkap", "tingkap"),
    "settings": ("tetapan", "seting"),
    "patient": ("pesakit", "pelanggan"),
    "disease": ("penyakit", "wabak"),
    "infection": ("jangkitan", "infeksi"),
    "government": ("kerajaan", "pemerintah"),
    "country": ("negara", "negeri"),
    "school": ("sekolah", "maktab"),
}


def one_replaced(pattern: str, text: str, replace: Callable[[str], str], chance: random.Random) -> str:
    if not (matches := list(re.finditer(pattern, text))):
        return ""
    match = chance.choice(matches)
    return text[: match.start()] + replace(match[0]) + text[match.end() :]


def changed_number(source: str, target: str, chance: random.Random) -> str:
    """One that a reader sees, and so none in a placeholder, an entity or a tag."""

    def other(digits: str) -> str:
        return digits[:-1] + chance.choice([digit for digit in "0123456789" if digit != digits[-1]])

    return one_replaced(r"(?<![%${#^\d])(?<!%\()(?<![%$]\.)\d++(?![^<>]*>)", target, other, chance)


def dropped_negation(source: str, target: str, chance: random.Random) -> str:
    is_negated = re.search(r"(?i)\b(?:not|no|never|cannot|nothing|none)\b|n['’]t\b", source)
    return one_replaced(NEGATION, target, lambda _: "", chance) if is_negated else ""


def dropped_implied_negation(source: str, target: str, chance: random.Random) -> str:
    """As from `tidak sah` for "invalid"."""
    return "" if dropped_negation(source, target, chance) else one_replaced(NEGATION, target, lambda _: "", chance)


def added_negation(source: str, target: str, chance: random.Random) -> str:
    verbs = r"\b(?:boleh|akan|dapat|mempunyai)\b"
    return "" if re.search(NEGATION, target) else one_replaced(verbs, target, "tidak {}".format, chance)


def lost_placeholder(source: str, target: str, chance: random.Random) -> str:
    return one_replaced(PLACEHOLDER, target, lambda _: "", chance)


def lost_tag(source: str, target: str, chance: random.Random) -> str:
    return one_replaced(r"</?\w[^<>]*>", target, lambda _: "", chance) if "</" in source else ""


def wrong_term(source: str, target: str, chance: random.Random) -> str:
    for term, (right, wrong) in TERMS.items():
        if re.search(rf"(?i)\b{term}s?\b", source) and re.search(rf"(?i)\b{right}\b", target):
            return re.sub(rf"(?i)\b{right}\b", wrong, target)
    return ""


def second_half_dropped(source: str, target: str, chance: random.Random) -> str:
    words = target.split()
    return " ".join(words[: len(words) // 2]) if len(words) >= 10 else ""


PLANTERS: dict[str, tuple[Planter, set[Check]]] = {
    "a changed number": (changed_number, {Check.NUMBER}),
    "a dropped negation": (dropped_negation, {Check.NEGATION}),
    "a lost placeholder": (lost_placeholder, {Check.PLACEHOLDER, Check.NUMBER}),
    "a wrong term": (wrong_term, {Check.TERM}),
    "a lost tag": (lost_tag, {Check.TAG}),
    "a dropped negation, implied in English": (dropped_implied_negation, {Check.NEGATION}),
    "an added negation": (added_negation, {Check.NEGATION}),
    "the second half dropped": (second_half_dropped, {Check.OMISSION}),
    "the source left as it is": (lambda source, target, chance: source, {Check.UNTRANSLATED}),
}


def planted(pairs: list[Pair], planter: Planter, checks: set[Check], checker: Checker) -> dict[Pair, bool]:
    """Each pair that can have the error, with it, and whether it was found. They are checked among the others."""
    chance = random.Random(0)
    spoilt = [(source, planter(source, target, chance) or target) for source, target in pairs]
    before, after = (
        {(f.index, f.message) for f in checker.findings(own) if f.check in checks} for own in (pairs, spoilt)
    )
    found = {index for index, _ in after - before}
    return {pair: index in found for index, pair in enumerate(spoilt) if pair != pairs[index]}


def report(sets: dict[str, list[Pair]], checker: Checker, with_terms: Checker, verbose: bool) -> None:
    for name, pairs in sets.items():
        findings = checker.findings(pairs)
        flagged, kinds = len({finding.index for finding in findings}), Counter(str(f.check) for f in findings)
        print(f"  flagged in {name}: {flagged} of {len(pairs)}, {flagged / len(pairs):.1%} {dict(kinds)}")
        for finding in findings if verbose else ():
            print(f"    {finding.check}: {finding.message}", *finding.segment[:2], sep="\n      ")
    everything = [pair for pairs in sets.values() for pair in pairs]
    for name, (planter, checks) in PLANTERS.items():
        found = planted(everything, planter, checks, with_terms if Check.TERM in checks else checker)
        print(f"  {name}: {sum(found.values())} of {len(found)}, {sum(found.values()) / len(found):.1%}")
        for source, target in [pair for pair, is_found in found.items() if verbose and not is_found][:12]:
            print(f"    missed: {source}\n            {target}")


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--dev", action="store_true", help="use the development sets")
    parser.add_argument("--verbose", action="store_true", help="list the lines flagged, and some errors missed")
    options = parser.parse_args()
    data, part = Data(options.data, options.work), "dev" if options.dev else "test"
    sets = {name: [pair[:2] for pair in data.pairs(f"{name}.{part}")] for name in ("software", "general")}
    with TemporaryDirectory() as folder, Bank.create(Path(folder, "terms.bkb")) as glossary:
        glossary.add(Example(term, right, kind=Kind.TERM) for term, (right, _) in TERMS.items())
        for name, bank in {"starter": open_starter, "general": data.general_bank}.items():
            print(f"The {name} bank")
            report(sets, Checker(Translator(bank())), Checker(Translator(glossary)), options.verbose)


if __name__ == "__main__":
    main()
