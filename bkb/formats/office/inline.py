"""What a paragraph holds, in any office format: text in styles, and the things that stand in it or around it."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bkb.formats.syntax.markup import Element

_NOTE = re.compile(r"[^\s]{1,3}|[\W\d]+")
_BEFORE_NOTE = re.compile(r"""(?:[^\W\d_]{3}|[.,;:!?)”’"])$""")  # Not the m of m², nor the 1 of 1st.


class Role(Enum):
    WORD = auto()  # Such as a page number or an equation. The engine sees a placeholder, and moves it as a noun.
    BREAK = auto()  # Such as a tab. The texts on its two sides are translated apart.
    LINE_BREAK = auto()  # Likewise, unless it wraps a sentence.
    MARK = auto()  # Such as a footnote's number or a bookmark. The engine does not see it, and it stays with its word.


@dataclass(frozen=True, slots=True)
class Style:
    """Formatting that may be repeated anywhere, such as a run's. The fewer its `properties`, the plainer it is."""

    properties: tuple[Hashable, ...] = ()
    elements: tuple[Element, ...] = field(default=(), compare=False)  # Those that have it in the file.
    names: tuple[str, ...] = field(default=(), compare=False)  # Of its font, and of the named styles that it is in.


class Text(NamedTuple):
    text: str
    style: Style


@dataclass(eq=False, slots=True)
class Object:
    """Something that is kept as it is: an element, or several nodes that belong together."""

    role: Role
    content: Element | Sequence[Node]
    style: Style | None = None  # None for what is in no run.
    range_name: Hashable = None  # The same at both ends of a bookmark or a comment.


@dataclass(eq=False, slots=True)
class Group:
    """Nodes in something that may be neither split nor repeated, such as a link or a tracked insertion."""

    nodes: Sequence[Node]
    element: Element | None  # None for a field that is delimited by its `opening` and `closing` instead.
    opening: Sequence[Node] = ()
    closing: Sequence[Node] = ()


Node = Text | Object | Group


def texts_in(nodes: Sequence[Node]) -> Iterator[Text]:
    for node in nodes:
        if isinstance(node, Text):
            yield node
        elif isinstance(node, Group):
            yield from texts_in(node.nodes)


def string_of(nodes: Sequence[Node]) -> str:
    return "".join([text for text, _ in texts_in(nodes)])


def is_note(raised: str, before: Sequence[Node]) -> bool:
    """Whether raised text is a note's number or a trade mark, and so no part of the word before it."""
    return bool(raised.strip() and _NOTE.fullmatch(raised) and _BEFORE_NOTE.search(string_of(before[-3:])))
