"""What becomes of the words that a typist has gone past.

A function word is left out. A content word is postponed, so that it is not offered again at each key and yet is not
lost. A literal or a marker of meaning is neither: it stays next in line.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping

from sstc.engine.completion.agreement import CERTAIN, LEFT_OUT, POSTPONED, Agreement
from sstc.engine.completion.options import Options
from sstc.engine.merge.reading import CONTENT, IN_NAME
from sstc.text.tags import Tag
from sstc.text.tokens import Sort

_OF_LEAVING_OUT, _OF_POSTPONING = 2.0, 0.0
_OF_DISTANCE = 3.0  # Times the log of how far back the draft has the word.
_MOST = 0.6
_STOPS = frozenset(".!?")


def skipped(options: Options, reached: int, covered: Collection[int] = ()) -> Iterator[Agreement]:
    """Those that the draft has before the rank that the typist has `reached`."""
    fates = {}
    for word, (token, rank) in enumerate(zip(options.tokens, options.ranks, strict=True)):
        if rank < reached and word not in covered and not (_is_guarded(options, word) or token.nesting):
            fate, gain = (LEFT_OUT, _OF_LEAVING_OUT) if is_optional(options, word) else (POSTPONED, _OF_POSTPONING)
            fates[word] = fate, gain + _OF_DISTANCE * math.log(reached - rank)
    return _agreements(options, fates)


def left_out(options: Options, words: Iterable[int]) -> Iterator[Agreement]:
    return _agreements(options, dict.fromkeys(words, (LEFT_OUT, CERTAIN)))


def is_over(options: Options, claims: Mapping[int, int], covered: Collection[int]) -> bool:
    """Whether the last word claimed is the sentence's full stop, and what comes before that says enough."""
    has_stop = bool(claims) and claims[max(claims)] == len(options.tokens) - 1 and options.tokens[-1].key in _STOPS
    return has_stop and says_enough(options, covered)


def says_enough(options: Options, covered: Collection[int]) -> bool:
    """Whether these words of the input have the guarded ones, and most of its content words."""
    content = [word in covered for word, traits in enumerate(options.draft.source["traits"]) if traits & CONTENT]
    return has_guarded(options, covered) and sum(content) >= _MOST * len(content)


def has_guarded(options: Options, covered: Collection[int]) -> bool:
    """Whether they have all of its literals and markers of meaning."""
    return all(word in covered for word in range(len(options.tokens)) if _is_guarded(options, word))


def is_optional(options: Options, word: int) -> bool:
    """Whether a word of the input is a mere function word, or a pronoun."""
    is_content = options.draft.source["traits"][word] & (CONTENT | IN_NAME)
    return not (_is_guarded(options, word) or (is_content and options.tokens[word].tag is not Tag.PRON))


def _is_guarded(options: Options, word: int) -> bool:
    return options.tokens[word].sort is Sort.LITERAL or options.meanings[word] != 0


def _agreements(options: Options, fates: Mapping[int, tuple[int, float]]) -> Iterator[Agreement]:
    """Of the rules for just one of these words."""
    for option in options.rules if fates else ():
        if len(option.own) == 1 and len(option.bounds) == 2 and option.own[0] in fates:
            fate, gain = fates[option.own[0]]
            yield Agreement(option, (fate,) * (option.bounds[1] - option.bounds[0]), gain)
