"""Writing a translation so that it is text in its page, whatever marks it has."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

_LINE_BREAK = re.compile(r"[ \t]*[\r\n][ \t\r\n]*")


class Escapes(NamedTuple):
    """How a markup language writes the marks that mean something in it.

    A mark that the source has bare stays bare where that is safe: it may be syntax of an extension that is not known.
    """

    spellings: dict[str, str]
    marks: str  # These are escaped unless the source has them bare.
    unsafe: re.Pattern[str]  # Matches a mark where it would start markup, and so is always escaped.

    def for_source(self, texts: Iterable[tuple[str, str]]) -> Callable[[str], str]:
        """Each of the source's texts comes with its spelling, and ``("©", "&copy;")`` is written so again."""
        bare, own = set[str](), dict[str, str]()
        for text, spelling in texts:
            if text == spelling:
                bare.update(text)
            elif len(text) == 1 and text not in " \t\r\n" and not text.isalnum():
                own[text] = spelling
        escaped = {mark: self.spellings[mark] for mark in self.marks if mark not in bare} | own

        def spelt(found: re.Match[str]) -> str:
            mark = found[0]
            return escaped.get(mark) or (
                self.spellings[mark] if self.unsafe.match(found.string, found.start()) else mark
            )

        return lambda text: re.sub(r"[^\w ]|_", spelt, _LINE_BREAK.sub(" ", text))
