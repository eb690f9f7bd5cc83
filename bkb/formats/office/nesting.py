"""Making nodes of a translated paragraph's pieces: each group around its words, and each mark beside its word."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bkb.formats.office.inline import Group, Node, Object, Role, Style, Text
from bkb.formats.office.layout import Layout
from bkb.formats.office.projection import Piece

_STRANGER = -0.9  # What another's word costs a group, whose own words count 1 each.


class _Placed(NamedTuple):
    node: Node
    origin: int | None


def nested(layout: Layout, pieces: list[Piece]) -> list[Node]:
    """Every object and group of the source is there once."""
    return _nodes(layout, layout.nodes, pieces, ())


def _nodes(layout: Layout, source: Sequence[Node], pieces: list[Piece], groups: tuple[Group, ...]) -> list[Node]:
    stretches = _stretches([node for node in source if isinstance(node, Group)], pieces, len(groups))
    styles = [node.style for node in source if isinstance(node, Text)]
    plain = min(styles, key=lambda style: len(style.properties), default=None)
    placed, place = [], 0
    while place < len(pieces):
        if place in stretches:
            group, end = stretches[place]
            inner = _nodes(layout, group.nodes, pieces[place:end], (*groups, group))
            placed.append(_Placed(replace(group, nodes=inner), layout.spans[group][0]))
        else:
            end = place + 1
            placed.append(_Placed(_node_of(pieces[place], groups, plain), pieces[place].origin))
        place = end
    filled = {group for group, _ in stretches.values()}
    marks = [node for node in source if not isinstance(node, Text) and node not in filled and _is_mark(node)]
    gaps = _Gaps(layout, placed).of(marks) if marks else {}
    nodes: list[Node] = []
    for place in range(len(placed) + 1):
        for mark in gaps.get(place, ()):
            nodes.append(replace(mark, nodes=_nodes(layout, mark.nodes, [], ())) if isinstance(mark, Group) else mark)
        nodes += [node for node, _ in placed[place : place + 1]]
    return list(_joined(nodes))


def _is_mark(node: Object | Group) -> bool:
    """A group that is left without words is placed as a mark is."""
    return isinstance(node, Group) or node.role is Role.MARK


def _node_of(piece: Piece, groups: tuple[Group, ...], plain: Style | None) -> Node:
    """A word that ends up outside its link does not look like one, and one that ends up inside it does."""
    return piece.object or Text(piece.text, piece.format.style if piece.format.groups == groups or not plain else plain)


def _stretches(groups: list[Group], pieces: list[Piece], depth: int) -> dict[int, tuple[Group, int]]:
    """By its start, the end of each group's stretch: that which has most of its pieces and fewest of others'."""
    places = defaultdict(list)
    for place, piece in enumerate(pieces if groups else ()):
        places[piece.format.groups[depth : depth + 1]].append(place)
    found, taken = {}, set[int]()
    for group in sorted(groups, key=lambda group: len(places[group,])):
        if not (own := {place for place in places[group,] if place not in taken}):
            continue
        best, score, start = (0.0, 0, 0), 0.0, 0
        for place in range(min(own), max(own) + 1):
            if score <= 0 or place - 1 in taken:
                score, start = 0, place
            if place in own:
                score += 1 if pieces[place].origin is not None else 0.01
                best = max(best, (score, start, place + 1))
            elif pieces[place].origin is not None:
                score += _STRANGER * (len(own) if pieces[place].object else 1)
        found[best[1]] = group, best[2]
        taken.update(range(best[1], best[2]))
    return found


def _joined(nodes: list[Node]) -> Iterator[Node]:
    text = None
    for node in nodes:
        if text and isinstance(node, Text) and node.style == text.style:
            text = Text(text.text + node.text, text.style)
            continue
        yield from [text] if text else []
        text = node if isinstance(node, Text) else None
        yield from [] if text else [node]
    yield from [text] if text else []


class _Gaps:
    """Where marks go. Gap `n` is before node `n`."""

    def __init__(self, layout: Layout, placed: list[_Placed]) -> None:
        self._layout, self._placed, self._origins = layout, placed, [origin for _, origin in placed]
        self._by_origin = sorted((origin, place) for place, origin in enumerate(self._origins) if origin is not None)

    def of(self, marks: list[Object | Group]) -> dict[int, list[Object | Group]]:
        ranges = defaultdict[Hashable, list[int]](list)
        for mark in marks:
            if isinstance(mark, Object) and mark.range_name:
                ranges[mark.range_name].append(self._layout.spans[mark][0])
        gaps = defaultdict(list)
        for mark in marks:
            at = self._layout.spans[mark][0]
            ends = ranges.get(mark.range_name, [at]) if isinstance(mark, Object) else [at]
            if inside := self._places_between(ends[0], ends[-1]):
                gaps[min(inside) if at == ends[0] else max(inside) + 1].append(mark)
            else:
                gaps[self._beside(ends[0])].append(mark)
        return gaps

    def _places_between(self, start: int, end: int) -> list[int]:
        first, last = (bisect_left(self._by_origin, (at, 0)) for at in (start, end))
        return [place for _, place in self._by_origin[first:last]]

    def _beside(self, at: int) -> int:
        """Against the word that it touches in the source, or past the rest of that word's phrase."""
        following = bisect_left(self._by_origin, (at, 0))
        if following in (0, len(self._by_origin)):
            return following and len(self._origins)
        step = -1 if self._layout.text[at - 1].isspace() else 1
        place = self._by_origin[following - (step > 0)][1]
        if step < 0 and isinstance(self._placed[place].node, Group):  # A deletion stays with what replaces it.
            return place
        for other in range(place + step, len(self._origins) if step > 0 else -1, step):
            if (origin := self._origins[other]) is not None:
                if (origin < at) != (step > 0):
                    break
                place = other
        return place + (step > 0)
