"""Completing one sentence.

As in Wuebker, Green, DeNero, Hasan and Luong, "Models and Inference for Prefix-Constrained Machine Translation", the
prefix is first aligned to the input, and the rest is then translated. Here both are searches of the same chart.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sstc.engine.completion.agreement import Agreement, Matcher
from sstc.engine.completion.counterparts import counterparts_of
from sstc.engine.completion.options import Options
from sstc.engine.completion.prefix import Prefix
from sstc.engine.completion.search import PASSED, Found, search
from sstc.engine.completion.spelling import likeliest_word, rest_of
from sstc.engine.completion.splice import spliced
from sstc.engine.merge.derivation import Derivation
from sstc.engine.merge.reading import CONTENT, IN_NAME
from sstc.text.tokens import Sort, spell

_OF_PASSING = 4.0  # The gain of leaving out a function word that the typist has gone past.


class Alignment(NamedTuple):
    """A prefix, and the best derivation that agrees with it."""

    prefix: Prefix
    found: Found
    agreements: list[Agreement]  # All that it was chosen from.

    @property
    def claims(self) -> dict[int, int]:
        return self.found.claims(self.prefix.options)

    @property
    def covered(self) -> set[int]:
        """The words of the input whose rules have been typed, or begun."""
        return {word for agreement in self.found.agreements.values() for word in agreement.option.own}

    @property
    def end(self) -> int:
        """How many characters of the prefix there are up to the end of the last word that is claimed."""
        return len(spell(self.prefix.tokens[: max(self.claims, default=-1) + 1]))


def aligned(prefix: Prefix) -> Alignment:
    """By the rules' own words alone."""
    return Alignment(prefix, *search(prefix, list(Matcher(prefix, prefix.literals).agreements())))


def completed(options: Options, typed: str, finished: bool = False) -> Derivation:
    """`typed` has something that can be seen. If it is `finished`, its last word does not go on."""
    alignment = aligned(prefix := Prefix.of(typed, options, finished))
    if prefix.unfinished and prefix.finished not in alignment.claims:
        rest = rest_of(likeliest_word(prefix, alignment.covered), prefix.tokens[-1].text)
        return completed(options, typed + rest, finished=True)
    claims, agreements = alignment.claims, alignment.agreements
    if counterparts := counterparts_of(prefix, claims, alignment.covered):
        agreements = list(Matcher(prefix, counterparts | prefix.literals).agreements())
    claims |= counterparts
    found, _ = search(prefix, [*agreements, *_passed(options, claims)], {*alignment.covered, *counterparts.values()})
    return spliced(prefix, found)


def may_be_left_out(options: Options) -> list[bool]:
    """By word of the input: whether a translation says the same without it."""
    traits = options.draft.source["traits"].tolist()
    return [
        token.sort is not Sort.LITERAL and not (says or own & (CONTENT | IN_NAME) or token.nesting)
        for token, says, own in zip(options.tokens, options.meanings, traits, strict=True)
    ]


def _passed(options: Options, claims: Mapping[int, int]) -> Iterator[Agreement]:
    """The rules for each such word that the draft has before the last one that was typed."""
    reached, is_optional = options.ranks[claims[max(claims)]] if claims else 0, may_be_left_out(options)
    for option in options.rules:
        length = option.bounds[-1] - option.bounds[0]
        if (
            length
            and len(option.bounds) == 2
            and all(is_optional[w] and options.ranks[w] < reached for w in option.own)
        ):
            yield Agreement(option, (PASSED,) * length, _OF_PASSING)
