"""The cues of an SRT or WebVTT file, each with the place of its text.

The libraries for these formats write a file anew, which would respell its numbers, times, settings and notes.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bkb.formats.files import File
from bkb.formats.syntax.edits import Original

_TIME = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[,.:]\d{1,3})?"
_TIMING = re.compile(rf"\s*({_TIME})\s*--?>\s*({_TIME})(?!\S)")


class Cue(NamedTuple):
    start: int  # Of its text, in the file's.
    end: int
    shown: float  # In seconds.
    hidden: float


class Subtitles(Original):
    def __init__(self, file: File, encoding: str | None) -> None:
        super().__init__(file.plain_text(encoding))
        self._file, self.is_vtt = file, self.text.lstrip("\ufeff \r\n").startswith("WEBVTT")
        self.cues = [cue for cue in self._cues() if cue.end > cue.start]
        if not (self.cues or self.is_vtt):
            raise file.error("there is no cue, with times such as 00:00:01,000 --> 00:00:04,000 over its text.")

    def _cues(self) -> Iterator[Cue]:
        lines = list(self.lines())
        timings = [number for number, (_, line) in enumerate(lines) if self._is_timing(line, number + 1)]
        for number, following in zip(timings, [*timings[1:], len(lines)], strict=False):
            block = lines[number + 1 : following]
            if self.is_vtt:  # A blank line ends a cue. In SRT, only the next cue's number does.
                block = block[: next((at for at, (_, line) in enumerate(block) if not line.strip("\r\n")), len(block))]
            elif block and following < len(lines) and block[-1][1].strip("\ufeff \t\r\n").isdecimal():
                block.pop()
            if (block := [each for each in block if each[1].strip()]) and (times := _TIMING.match(lines[number][1])):
                end = block[-1][0] + len(block[-1][1].rstrip())
                yield Cue(block[0][0], end, _seconds(times[1]), _seconds(times[2]))

    def _is_timing(self, line: str, number: int) -> bool:
        if re.match(r"\s*-?\d[\d:,. -]*-->", line) and not _TIMING.match(line):
            example = "00:00:01.000 --> 00:00:04.000".replace(".", "." if self.is_vtt else ",")
            raise self._file.error(f"these times cannot be read. Write them as in {example}.", number)
        return bool(_TIMING.match(line))


def _seconds(time: str) -> float:
    parts = time.replace(",", ".").split(":")[:3]
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(parts)))
