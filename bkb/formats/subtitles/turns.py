"""What one speaker says in one cue, without the dashes, names and tags around it, which stay where they are."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from bkb.formats.messages.inline import Code, Piece, Shape
from bkb.formats.subtitles.cues import Cue, Subtitles
from bkb.formats.subtitles.words import starts_sentence

TAG = r"</?[A-Za-z][^<>\r\n]{0,200}>|\{\\[^{}\r\n]{0,200}\}|\{[yYcC]:[^{}\r\n]{1,20}\}|\\[Nnh]"

_TIME = r"<[\d:]{5,10}\.\d{3}>"
# Before the word that is sung or said then. Automatic captions also put each such word in a span of its own.
_TIMESTAMP = re.compile(rf"(?:</c>)?{_TIME}<c>|{_TIME}")
_VOICE = re.compile(r"""<v\S* ([^<>]*)>|<font [^<>]*color="?([#\w]+)|<c\.([^<>]+)>""")  # A colour tells a speaker too.
_DASH, _NOTES = r"(?:[-‐–—](?![\d-])|>>+|(?:&gt;){2,})", "[♪♫♬]"
_SPEAKER = r"[A-Z][A-Z\d .'#-]{1,24}:(?=\s|<)"
_BETWEEN = re.compile(
    rf"""[\r\n]++ (?= (?:{TAG}|\ )*+ (?:{_DASH}|{_NOTES}|{_SPEAKER}|[A-Z][a-z]+:\ |\[) ) | (?<=\]) [\r\n]++
    | (?=<v[\ .]) | (?<=[.!?]) \ ++ (?={_DASH})""",
    re.VERBOSE,
)
_NEXT_LINE = re.compile(rf"\w(?:{TAG}| )*+[\r\n]++(?=(?:{TAG})*+(\w+))")
_BEFORE = re.compile(rf"(?:{TAG}|\s|{_NOTES}|(?P<new>{_DASH}|{_SPEAKER})|(?P<dots>\.\.\.|…))*+")
_AFTER = re.compile(rf"(?:{TAG}|\s|{_NOTES})++\Z")
# A line break with what goes with it: tags that are closed and opened again, or dots on both sides.
_SEAM = re.compile(r"(?:</[A-Za-z]+>)+ *[\r\n]+((?:<[A-Za-z][^<>]*>)+)|(?:\.{3}|…) *[\r\n]+(?:\.{3}|…)")


@dataclass(frozen=True, slots=True)
class Turn:
    """``<i>- Open the</i>⏎<i>door.</i>`` has the markup ``Open the door.``, and the line break ``</i>⏎<i>``."""

    cue: Cue
    start: int  # Of its words, in the file's text.
    end: int
    markup: str  # On one line, and without timestamps.
    lengths: list[int]  # Of its lines.
    line_break: str
    timestamps: list[tuple[float, str]]  # Each after the share of the words that comes before it.
    voice: str
    is_apart: bool  # Whether a dash, a name or a note of music sets it apart from what came before.
    follows_dots: bool


def turns_of(subtitles: Subtitles, cues: Iterable[Cue], language: str) -> Iterator[Turn]:
    for cue in cues:
        cuts = [cut.end() for cut in _BETWEEN.finditer(subtitles.text, cue.start, cue.end)]
        lines = _NEXT_LINE.finditer(subtitles.text, cue.start, cue.end)
        cuts += (line.end() for line in lines if starts_sentence(line[1], language))  # As under a title.
        for start, end in pairwise([cue.start, *sorted(cuts), cue.end]):
            if turn := _turn(subtitles, cue, start, subtitles.text[start:end]):
                yield turn


def visible(markup: str) -> str:
    return html.unescape(re.sub(TAG, "", markup))


def untimed(markup: str) -> str:
    return re.sub(rf"{_TIME}|</?c>", "", markup)


def pieces_of(markup: str, has_references: bool) -> list[Piece]:
    pieces, closers, done = list[Piece](), paired_tags(markup), 0
    openers = {closer: opener for opener, closer in closers.items()}
    for tag in re.finditer(TAG, markup):
        shape = Shape.OPEN if tag.span() in closers else Shape.CLOSE if tag.span() in openers else Shape.EMPTY
        pieces += [markup[done : tag.start()], Code(shape, openers.get(tag.span(), tag.span()), tag[0])]
        done = tag.end()
    pieces.append(markup[done:])
    return [html.unescape(piece) if isinstance(piece, str) and has_references else piece for piece in pieces]


def paired_tags(markup: str) -> dict[tuple[int, int], tuple[int, int]]:
    r"""From the span of each opening tag to that of its closing one: ``<i>`` and ``</i>``, ``{\i1}`` and ``{\i0}``."""
    pairs, opened = {}, dict[str, list[tuple[int, int]]]()
    for tag in re.finditer(TAG, markup):
        name = re.sub(r"[</]|[01]\}$|[ .>].*", "", tag[0].lower())
        if not (tag[0].startswith("</") or tag[0].endswith("0}")):
            opened.setdefault(name, []).append(tag.span())
        elif opened.get(name):
            pairs[opened[name].pop()] = tag.span()
    return pairs


def _turn(subtitles: Subtitles, cue: Cue, offset: int, text: str) -> Turn | None:
    before, after = _BEFORE.match(text), _AFTER.search(text)
    assert before
    start, end = before.end(), after.start() if after else len(text)
    seam = next((found[0] for found in _SEAM.finditer(text) if (found[1] or "") in before[0]), None)
    tags = _TIMESTAMP.sub(lambda found: " " * len(found[0]), text.replace(seam, " " * len(seam)) if seam else text)
    for opener, closer in paired_tags(tags).items():
        if start <= opener[0] < end or start <= closer[0] < end:  # It marks some of the words, and moves with them.
            start, end = min(start, opener[0]), max(end, closer[1])
    words = text[start:end].replace(seam, "\n") if seam else text[start:end]
    if not visible(markup := _TIMESTAMP.sub("", words)).strip():
        return None
    timestamps = [(_share_before(words, found.start()), found[0]) for found in _TIMESTAMP.finditer(words)]
    return Turn(
        cue,
        offset + start,
        offset + end,
        re.sub(r"[ \t\r\n]+", " ", markup),
        [length for line in markup.splitlines() if (length := len(visible(line).strip()))],
        seam or subtitles.newline,
        timestamps,
        voice="".join(found.groups("")) if (found := _VOICE.search(before[0])) else "",
        is_apart=bool(before["new"] or re.search(_NOTES, before[0])),
        follows_dots=bool(before["dots"]),
    )


def _share_before(markup: str, offset: int) -> float:
    before, whole = (len(visible(_TIMESTAMP.sub("", part))) for part in (markup[:offset], markup))
    return before / whole
