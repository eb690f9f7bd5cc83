"""Whether a translation keeps what is to be copied: placeholders, tags, addresses, numbers and codes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product

from sstc.checks.numbers import number_fault
from sstc.checks.placeholders import PLACEHOLDER, placeholder_fault
from sstc.checks.tags import tag_fault
from sstc.text.messages.choices import has_choice
from sstc.text.tokens import IDENTIFIER
from sstc.tools.findings import Check, Fault, Segment
from sstc.tools.qa.sides import Side

_TAG = re.compile(r"<(/?)([\w:-]+)(?:\s[^<>]*?)?(/?)>")
_VOID = frozenset({"br", "hr", "img", "input"})
_WORD = re.compile(r"(?<![%$\w])\w[\w-]*")
_DIGITS = re.compile(r"\d{1,30}")
_SHIFTS = (12, 1900, 2000)
_ADDRESS = re.compile(r"""\b(?:https?://|www\.)[^\s<>"'“”\[\]|]*[\w/]|\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+""")
_UNIT = re.compile(
    r"(?<![\w%$.,])(\d[\d.,]{0,30}) ?([kmµ]?g|[kcm]?m|m?[lL]|[kKMGT]B|[kMG]?Hz|[km]?[WV]|°[CF]|%)(?![\w%])"
)
_NEGATIVE = re.compile(r"(?<![^\s(=])[-−](\d{1,30})")
_MINUS = re.compile(r"[-−–]\s?\d|\b(?:minus|negati|tolak|bawah|below)", re.IGNORECASE)


def literal_faults(segment: Segment, source: Side, target: Side, languages: tuple[str, str]) -> Iterator[Fault]:
    """What a bank would refuse the pair for, and what it would let pass but a client would not."""
    if lost := _tags_in(segment.source) - _tags_in(segment.target, segment.source):
        yield Check.TAG, f"the tags differ: only the source has {' '.join(lost.elements())}"
    elif fault := placeholder_fault(segment.source, segment.target):
        yield Check.TAG if fault == tag_fault(source.tokens, target.tokens) else Check.PLACEHOLDER, fault
    elif fault := _repetition_fault(segment, source, target):
        yield Check.PLACEHOLDER, fault
    if lost_address := next((own for own in _ADDRESS.findall(segment.source) if own not in segment.target), None):
        yield Check.ADDRESS, f"only the source has {lost_address}"
    fault = number_fault(*segment[:2], languages) or _code_fault(segment) or _digits_fault(source, target)
    if fault := fault or _unit_fault(segment) or _sign_fault(segment):
        yield Check.NUMBER, fault


def _tags_in(text: str, source: str = "") -> Counter[str]:
    """Without their attributes. One that is never closed and is no empty element, such as `<name>`, is text."""
    tags = [(slash, name.lower(), end) for slash, name, end in _TAG.findall(text)]
    elements = _VOID | {name.lower() for slash, name, end in _TAG.findall(source or text) if slash or end}
    return Counter(f"<{slash}{name}>" for slash, name, _ in tags if name in elements)


def _repetition_fault(segment: Segment, source: Side, target: Side) -> str | None:
    """A program runs with a placeholder that stands once instead of twice, but its message has a hole."""
    ours, theirs = (Counter(t.text for t in side.tokens if t.key == PLACEHOLDER) for side in (source, target))
    fewer = [text for text, count in ours.items() if 0 < theirs[text] < count]
    if not fewer or theirs.total() >= ours.total() or has_choice(segment.source):
        return None
    return f"the source has {fewer[0]} {ours[fewer[0]]} times, and the target only {theirs[fewer[0]]}"


def _digits_fault(source: Side, target: Side) -> str | None:
    """One run of digits in the place of another, where both stand elsewhere too, or in an address or a range.

    It may be the same number on a clock of 24 hours, with its century, or in another unit.
    """
    texts = (" ".join(t.text for t in side.tokens if t.key in ("0", IDENTIFIER)) for side in (source, target))
    ours, theirs = (Counter(str(int(run)) for run in _DIGITS.findall(text)) for text in texts)
    match [*(ours - theirs).elements()], [*(theirs - ours).elements()]:
        case [old], [new] if abs(int(old) - int(new)) not in _SHIFTS and old.rstrip("0") != new.rstrip("0"):
            return f"the numbers differ: the source has {old}, and the target {new}"
    return None


def _unit_fault(segment: Segment) -> str | None:
    """The same number with the symbol of another unit."""
    ours, theirs = ({(n, unit.lower()): f"{n} {unit}" for n, unit in _UNIT.findall(text)} for text in segment[:2])
    for old, new in product(sorted(ours.keys() - theirs.keys()), sorted(theirs.keys() - ours.keys())):
        if old[0] == new[0]:
            return f"the units differ: the source has {ours[old]}, and the target {theirs[new]}"
    return None


def _sign_fault(segment: Segment) -> str | None:
    for side, own, other in (("source", *segment[:2]), ("target", *segment[1::-1])):
        if (negative := _NEGATIVE.search(own)) and negative[1] in other and not _MINUS.search(other):
            return f"the numbers differ: only the {side} has a minus, in {negative[0]}"
    return None


def _code_fault(segment: Segment) -> str | None:
    """A code such as `COVID-19` that has got other digits, though the right ones stand elsewhere in the text."""
    ours, theirs = ({code for code in _WORD.findall(text) if not code[0].isdigit()} for text in segment[:2])
    by_letters = {_DIGITS.sub("0", code): code for code in sorted(ours)}
    for code in sorted(theirs - ours):
        if original := by_letters.get(_DIGITS.sub("0", code)):
            return f"the numbers differ: the source has {original}, and the target {code}"
    return None
