"""What a reviewer should hear of, once all is translated."""

from collections.abc import Iterable, Iterator

from bkb.cli.rendering import Translated, is_doubtful
from bkb.cli.systems import AnyResult
from bkb.cli.terminal import listed, note
from sstc.wording import counted

MAX_UNKNOWN = 10_000  # No more words are told apart, so that memory does not grow with the input.


class Doubts:
    def __init__(self, min_confidence: float) -> None:
        self.min_confidence = min_confidence
        self._unknown: dict[str, None] = {}
        self._doubtful_lines = self._foreign_lines = 0

    def watching(self, translated: Iterable[Translated]) -> Iterator[Translated]:
        for line, result in translated:
            self._doubtful_lines += is_doubtful(result, self.min_confidence)
            self.see(result)
            yield line, result

    def see(self, result: AnyResult) -> None:
        if result.unknown and any(doubt.cause == "other language" for doubt in result.warnings):
            self._foreign_lines += 1
        elif len(self._unknown) <= MAX_UNKNOWN and not is_doubtful(result, self.min_confidence):
            self._unknown.update(dict.fromkeys(result.unknown))

    def report(self) -> None:
        words = list(self._unknown)
        if len(words) > MAX_UNKNOWN:
            note(f"Copied over {MAX_UNKNOWN:,} unknown words, such as {listed(words[:10])}")
        elif words:
            note(f"Copied {counted(len(words), 'unknown word')}: {listed(words)}")
        if self._foreign_lines:
            note(f"Found another language in {counted(self._foreign_lines, 'line')}, and left that text as it was.")
        if self._doubtful_lines:
            note(f"Left {counted(self._doubtful_lines, 'doubtful line')} untranslated.")
