"""A YAML file's values, each with its place in the text, so that one can change and the rest stay."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import yaml

from bkb.formats.files import File
from bkb.formats.syntax.edits import Original
from bkb.formats.syntax.json_text import MAX_DEPTH

_COLON = re.compile(r"(?:\s*:)?")
_PROPERTIES = re.compile(r"(?:[ \t]*[&!][^\s,\[\]{}]*)*")  # An anchor and a tag.
_BLANK_LINES = re.compile(r"(?<![\r\n])[\r\n]\s*+\Z")
_ODD_BREAK = re.compile(r"[\r\x85\u2028\u2029]")
_LABELS = "Yes", "No", "On", "Off"  # Booleans in YAML 1.1 alone, and in a catalog the words on buttons.
_STRING_TAG = "tag:yaml.org,2002:str"
_UNWRAPPED = 1 << 30


@dataclass(slots=True)
class Node:
    """In ``a: &x b``, the value starts after ``&x``."""

    event: yaml.NodeEvent
    key_start: int  # Where its key starts; its own start if it has none.
    start: int
    end: int
    column: int  # Of its key or its dash.
    in_flow: bool  # Whether it is inside brackets or braces.
    members: dict[str, Node] = field(default_factory=dict)  # Those of a sequence are under "0", "1" and so on.

    @property
    def string(self) -> str | None:
        """None unless it is a text, as against a collection, an alias, a number, a date or a boolean."""
        if not isinstance(event := self.event, yaml.ScalarEvent):
            return None
        if event.tag is None and event.value in _LABELS:
            return event.value
        tag = event.tag if event.tag not in (None, "!") else _resolved(event)
        return event.value if tag == _STRING_TAG else None

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.event, yaml.MappingStartEvent)

    @property
    def is_flow(self) -> bool:
        return isinstance(self.event, yaml.CollectionStartEvent) and bool(self.event.flow_style)

    def walk(self) -> Iterator[Node]:
        yield self
        for member in self.members.values():
            yield from member.walk()


class YamlText(Original):
    """Aliases are not followed, so no file grows by being read."""

    def __init__(self, file: File, encoding: str | None) -> None:
        super().__init__(file.plain_text(encoding))
        self._file, self.anchors = file, dict[str, int]()  # Where each is first set.
        try:
            self._events: Iterator[yaml.Event] = yaml.parse(self.text, yaml.SafeLoader)
            roots = [self._node(event) for event in self._events if isinstance(event, yaml.NodeEvent)]
        except yaml.YAMLError as error:
            mark, reason = getattr(error, "problem_mark", None), getattr(error, "problem", "a control character")
            problem = f"this is not YAML ({reason}). Check its indents and quotes."
            raise file.error(problem, mark and mark.line + 1) from None
        if len(roots := [root for root in roots if root.end > root.start]) != 1:
            raise file.error(f"the file has {len(roots)} YAML documents. Give a catalog, which is one.")
        self.root = roots[0]

    def comments_above(self, offset: int) -> tuple[int, list[str]]:
        """Where the comments right above a line's first word start, and what they say."""
        notes: list[str] = []
        for line in range(self.line_at(offset) - 1, 0, -1) if self.gap_before(offset) else ():
            start, end = self.line_starts[line - 1 : line + 1]
            if not (comment := self.text[start:end].lstrip(" ")).startswith("#"):
                break
            offset, notes = end - len(comment), [comment.strip("# \r\n"), *notes]
        return offset, notes

    def line_end(self, offset: int) -> int:
        return _end_of(re.compile(r"[^\r\n]*"), self.text, offset)

    def scalar(self, node: Node, text: str) -> str:
        """A text in the place of a scalar, and in its style if it can be."""
        assert isinstance(node.event, yaml.ScalarEvent)
        old, style = self.text[node.start : node.end], node.event.style
        space = old[: len(old) - len(old.lstrip())]
        if style not in ("|", ">") or _ODD_BREAK.search(text):
            return space + _dumped([text], style if text.isprintable() else '"').removeprefix("- ")
        header, _, body = _dumped([text], style).removeprefix("- ").partition("\n")
        if not re.fullmatch(r"[|>][-+]?", header) or re.match(r"\s*[|>][-+]?\d", old):
            return space + _dumped([text], '"').removeprefix("- ")
        header_end = self.line_end(node.start + len(space))
        indent = found[1] if (found := re.search(r"[\r\n]( *)\S", self.text[header_end : node.end])) else ""
        body = re.sub(r"(?m)^  ", indent, re.sub(r"\n*(\n\.\.\.)?\Z", "", body))
        return f"{self.text[node.start : header_end]}\n{body}"

    def _node(self, event: yaml.NodeEvent, key: Node | None = None, parent: Node | None = None, depth: int = 0) -> Node:
        first, end = _span(event)
        if depth > MAX_DEPTH:
            raise self._file.error(f"the YAML is nested over {MAX_DEPTH} levels deep. Flatten it.", self.line_at(first))
        self._note_anchor(event)
        start = _end_of(_PROPERTIES, self.text, _end_of(_COLON, self.text, key.end) if key else first)
        column = self._column(key.key_start) if key else self._indent(first)
        in_flow = bool(parent and (parent.in_flow or parent.is_flow))
        node = Node(event, key.key_start if key else first, start, max(start, end), column, in_flow)
        if isinstance(event, yaml.CollectionStartEvent):
            self._add_members(node, depth + 1)
        elif blank_lines := _BLANK_LINES.search(self.text[start:end]):
            node.end = start + blank_lines.start()
        return node

    def _add_members(self, node: Node, depth: int) -> None:
        while isinstance(event := next(self._events), yaml.NodeEvent):
            member, name = self._node(event, None, node, depth), str(len(node.members))
            if node.is_mapping:
                name, value = getattr(event, "value", name), next(self._events)
                assert isinstance(value, yaml.NodeEvent)
                member = self._node(value, member, node, depth)
            while name in node.members:
                name += "′"
            node.members[name], node.end = member, member.end
        if node.is_flow:
            node.end = _span(event)[1]

    def _note_anchor(self, event: yaml.NodeEvent) -> None:
        if isinstance(event, yaml.AliasEvent) and event.anchor not in self.anchors:
            problem = f"the alias *{event.anchor} has no anchor before it. Add &{event.anchor} where it belongs."
            raise self._file.error(problem, self.line_at(_span(event)[0]))
        if event.anchor:
            self.anchors.setdefault(event.anchor, _span(event)[0])

    def _column(self, offset: int) -> int:
        return max(0, offset - self.line_starts[self.line_at(offset) - 1])

    def _indent(self, offset: int) -> int:
        before = self.text[offset - self._column(offset) : offset]
        return len(before) - len(before.lstrip(" "))


def on_one_line(markup: str) -> str:
    """A value, spelt so that it may stand inside brackets or before a comment."""
    value = yaml.load(f"key: {markup}\n", yaml.BaseLoader)["key"]
    return _dumped([value], None if markup.isprintable() else '"', flow=True)[1:-1]


def _dumped(value: object, style: str | None, flow: bool = False) -> str:
    dumped = yaml.safe_dump(
        value, default_style=style, default_flow_style=flow, allow_unicode=True, width=_UNWRAPPED, sort_keys=False
    )
    return dumped.removesuffix("\n")


def _resolved(event: yaml.ScalarEvent) -> str:
    return str(yaml.resolver.Resolver().resolve(yaml.ScalarNode, event.value, (not event.style, True)))  # type: ignore[no-untyped-call]


def _span(event: yaml.Event) -> tuple[int, int]:
    assert event.start_mark and event.end_mark
    return event.start_mark.index, event.end_mark.index


def _end_of(pattern: re.Pattern[str], text: str, offset: int) -> int:
    return found.end() if (found := pattern.match(text, offset)) else offset
