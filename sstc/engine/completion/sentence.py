"""Completing one sentence.

As in Wuebker, Green, DeNero, Hasan and Luong, "Models and Inference for Prefix-Constrained Machine Translation", the
prefix is first aligned to the input, and the rest is then translated. Here both are searches of the same chart.
"""

from typing import NamedTuple

from sstc.engine.completion.agreement import Agreement, Matcher
from sstc.engine.completion.counterparts import carried_with, counterparts_of
from sstc.engine.completion.options import Options
from sstc.engine.completion.prefix import Prefix
from sstc.engine.completion.search import Found, search
from sstc.engine.completion.skipping import is_optional, is_over, left_out, skipped
from sstc.engine.completion.spelling import likeliest_word, rest_of
from sstc.engine.completion.splice import spliced
from sstc.engine.merge.derivation import Derivation
from sstc.text.tokens import Sort, spell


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
        typed = (agreement for agreement in self.found.agreements.values() if agreement.is_typed)
        return {word for agreement in typed for word in agreement.option.own}

    @property
    def words(self) -> int:
        """How many of the prefix's are claimed, not counting marks."""
        return sum(self.prefix.tokens[place].sort is not Sort.MARK for place in self.claims)

    @property
    def end(self) -> int:
        """How many characters of the prefix there are up to the end of the last word that is claimed."""
        return len(spell(self.prefix.tokens[: max(self.claims, default=-1) + 1]))


def aligned(prefix: Prefix) -> Alignment:
    """By the rules' own words alone."""
    agreements = [*Matcher(prefix, prefix.literals).agreements(), *skipped(prefix.options, prefix.progress[-1])]
    found, kept = search(prefix, agreements)
    return Alignment(prefix, found, [agreement for agreement in kept if agreement.is_typed])


def completed(options: Options, typed: str, finished: bool = False) -> Derivation:
    """`typed` has something that can be seen. If it is `finished`, its last word does not go on."""
    alignment = aligned(prefix := Prefix.of(typed, options, finished))
    if prefix.unfinished and prefix.finished not in alignment.claims:
        rest = rest_of(likeliest_word(prefix, alignment.covered), prefix.tokens[-1].text)
        return completed(options, typed + rest, finished=True)
    claims, covered, agreements = alignment.claims, alignment.covered, alignment.agreements
    if counterparts := counterparts_of(prefix, claims, covered):
        agreements = list(Matcher(prefix, counterparts | prefix.literals).agreements())
    carried = carried_with(prefix, counterparts, covered)
    claims, covered = claims | counterparts, {*covered, *counterparts.values(), *carried}
    if is_over(options, claims, covered):
        carried |= set(range(len(options.tokens))) - covered
    place_of = {word: place for place, word in claims.items()}
    agreements = [agreement for agreement in agreements if agreement.is_in_order(place_of)]
    reached = options.ranks[claims[max(claims)]] if claims else 0
    agreements += [*left_out(options, carried), *skipped(options, reached, covered)]
    guessed = {word for word in counterparts.values() if is_optional(options, word)}  # Too unsure to reorder by.
    found, _ = search(prefix, agreements, covered - guessed)
    return spliced(prefix, found)
