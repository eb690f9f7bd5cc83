"""Whether a translation keeps what is to be copied: placeholders, tags, numbers and codes."""

import re
from collections import Counter
from collections.abc import Iterator

from sstc.checks.numbers import number_fault
from sstc.checks.placeholders import placeholder_fault
from sstc.checks.tags import tag_fault
from sstc.tools.findings import Check, Fault, Segment
from sstc.tools.qa.sides import Side

_TAG = re.compile(r"<(/?)([\w:-]+)(?:\s[^<>]*?)?(/?)>")
_VOID = frozenset({"br", "hr", "img", "input"})
_WORD = re.compile(r"(?<![%$\w])\w[\w-]*")
_DIGITS = re.compile(r"\d+")


def literal_faults(segment: Segment, source: Side, target: Side, languages: tuple[str, str]) -> Iterator[Fault]:
    """What a bank would refuse the pair for, and what it would let pass but a client would not."""
    if lost := _tags_in(segment.source) - _tags_in(segment.target, segment.source):
        yield Check.TAG, f"the tags differ: only the source has {' '.join(lost.elements())}"
    elif fault := placeholder_fault(segment.source, segment.target):
        yield Check.TAG if fault == tag_fault(source.tokens, target.tokens) else Check.PLACEHOLDER, fault
    if fault := number_fault(segment.source, segment.target, languages) or _code_fault(segment):
        yield Check.NUMBER, fault


def _tags_in(text: str, source: str = "") -> Counter[str]:
    """Without their attributes. One that is never closed and is no empty element, such as `<name>`, is text."""
    tags = [(slash, name.lower(), end) for slash, name, end in _TAG.findall(text)]
    elements = _VOID | {name.lower() for slash, name, end in _TAG.findall(source or text) if slash or end}
    return Counter(f"<{slash}{name}>" for slash, name, _ in tags if name in elements)


def _code_fault(segment: Segment) -> str | None:
    """A code such as `COVID-19` that has got other digits, though the right ones stand elsewhere in the text."""
    ours, theirs = ({code for code in _WORD.findall(text) if not code[0].isdigit()} for text in segment[:2])
    by_letters = {_DIGITS.sub("0", code): code for code in sorted(ours)}
    for code in sorted(theirs - ours):
        if original := by_letters.get(_DIGITS.sub("0", code)):
            return f"the numbers differ: the source has {original}, and the target {code}"
    return None
