"""Line breaks that were typed inside a sentence, to wrap it. The engine must see such a sentence whole."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bkb.formats.office.inline import Node, Object, Role, Text, string_of, texts_in

_UNFINISHED = re.compile(r"\w\s+\S*[\w,]\s*$")
_STOP = re.compile(r"[.!?](?!\w)")


def unwrapped(nodes: Sequence[Node]) -> Sequence[Node]:
    """With a space and a mark for each such break. A list in small letters has no full stop, and so keeps its lines."""
    breaks = [place for place, node in enumerate(nodes) if isinstance(node, Object) and node.role is Role.LINE_BREAK]
    if not breaks:
        return nodes
    lines = [nodes[start + 1 : end] for start, end in pairwise([-1, *breaks, len(nodes)])]
    result, goes_on = list(nodes), False
    for place, (line, following) in reversed(list(zip(breaks, pairwise(lines), strict=True))):
        before, after = string_of(line), string_of(following).lstrip()
        goes_on = bool(after[:1].islower() and _UNFINISHED.search(before[-200:]) and (goes_on or _STOP.search(after)))
        if goes_on and isinstance(line_break := nodes[place], Object):
            space = Text(" " * (before == before.rstrip()), list(texts_in(line))[-1].style)
            result[place : place + 1] = [space, replace(line_break, role=Role.MARK)]
    return result
