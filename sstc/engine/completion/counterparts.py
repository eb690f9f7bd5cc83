"""Which word of the input a typed word translates, where no rule says so: a synonym, another form, or a new word.

A marker of meaning is the counterpart only of a marker that may say the same, and a literal only of its like.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial
from itertools import takewhile

import numpy as np
from rapidfuzz import fuzz, process

from sstc.annotation.counts import ANYTHING
from sstc.engine.completion.options import Options
from sstc.engine.completion.prefix import Prefix
from sstc.engine.merge.reading import CONTENT
from sstc.kernel import Array
from sstc.languages import meanings
from sstc.languages.function_words import is_function_word
from sstc.languages.lemmas import lemma_of
from sstc.text.case import fold
from sstc.text.corpus import NAME, UNKNOWN
from sstc.text.tokens import IDENTIFIER, Sort, Token

# The log-odds that two words are counterparts are the sum of these, each times its sign.
ODDS = {
    "bias": -4.0,
    "association": 1.2,  # The log of how often the examples link the two, against how often they have each.
    "root": 4.0,  # A rule translates the input's word by a word of the typed one's root.
    "likeness": 4.0,  # They are spelt alike.
    "linked": 3.5,  # How often the examples link the typed word at all.
    "content": 2.0,  # The input's is a content word.
    "other_class": -3.0,  # It is, and the typed one is a function word.
    "meaning": 4.0,  # The two are markers of the same meaning.
    "familiarity": -0.2,  # The log of how often the examples have the typed word.
    "distance": -1.2,  # The log of how far the draft has the input's word from where the typist has come to.
}
_ALIKE = 60  # Percent.


def counterparts_of(prefix: Prefix, claims: Mapping[int, int], covered: Collection[int]) -> dict[int, int]:
    """By place, for the finished words that no rule has claimed. The likeliest pairs are taken first."""
    options = prefix.options
    places = [place for place in range(prefix.finished) if place not in claims]
    words = [word for word in range(len(options.tokens)) if word not in covered]
    if not (places and words):
        return {}
    expected = np.array([expected_rank(options, claims, place) for place in places])
    forms, language = [prefix.forms[place] for place in places], options.forest.languages[1]
    is_content = options.draft.source["traits"][words, None] & CONTENT != 0
    odds = (
        ODDS["bias"]
        + affinities(options, words, forms, prefix.keys[places])
        + ODDS["linked"] * np.array(prefix.linked_shares)[places]
        + ODDS["content"] * is_content
        + ODDS["other_class"] * (is_content & [is_function_word(form, language) for form in forms])
        + ODDS["meaning"] * np.array([[may_carry(options, word, form) for form in forms] for word in words])
        + ODDS["familiarity"] * np.log1p(options.forest.counts.between(ANYTHING, prefix.keys[places]))
        + ODDS["distance"] * np.log1p(abs(np.array(options.ranks)[words, None] - expected))
    )
    found: dict[int, int] = {}
    for _, word, place in sorted(
        (-odds[row, column], words[row], places[column]) for row, column in np.argwhere(odds > 0)
    ):
        if place not in found and word not in found.values() and _may_translate(options, word, prefix.tokens[place]):
            found[place] = word
    return found


def affinities(options: Options, words: list[int], forms: Sequence[str], keys: Array) -> Array:
    """The odds that depend on the two words alone, for some of the input's words and some of the target language."""
    counts, language = options.forest.counts, options.forest.languages[1]
    own = options.analysis.tokens["key"][words, None]
    together = counts.between(own, keys) * (own != UNKNOWN) * (keys != UNKNOWN) * (keys != NAME)
    association = together / np.sqrt((counts.between(own, ANYTHING) + 1.0) * (counts.between(ANYTHING, keys) + 1.0))
    likeness = process.cdist(
        [fold(options.tokens[word].text) for word in words], forms, scorer=fuzz.ratio, score_cutoff=_ALIKE
    )
    roots, by_root = [lemma_of(form, "", language) for form in forms], _words_by_root(options, set(words))
    same_root = np.array([[word in by_root[root] for root in roots] for word in words])
    odds: Array = ODDS["association"] * np.log1p(500 * association) + ODDS["root"] * same_root
    odds += ODDS["likeness"] * likeness / 100
    return odds


def expected_rank(options: Options, claims: Mapping[int, int], place: int) -> int:
    """Where in the draft the word at a place would be, if the typist had followed it since the last word claimed."""
    last = max((other for other in claims if other < place), default=None)
    return place if last is None else options.ranks[claims[last]] + place - last


def may_carry(options: Options, word: int, form: str) -> bool:
    """Whether a word of the input is in a marker, and a typed word may say all that it says."""
    says = options.meanings[word]
    return bool(says and not says & ~_may_say(options.forest.languages[1]).get(form, 0))


def carried_with(prefix: Prefix, counterparts: Mapping[int, int], covered: Collection[int]) -> set[int]:
    """The words beside counterparts whose meaning the same typed word carries, as `gagal` does both of `could not`."""
    options, found = prefix.options, set[int]()
    for place, word in counterparts.items():
        for side in (range(word - 1, -1, -1), range(word + 1, len(options.tokens))) if options.meanings[word] else ():
            found.update(takewhile(partial(may_carry, options, form=prefix.forms[place]), side))
    return found - {*covered, *counterparts.values()}


def _words_by_root(options: Options, words: set[int]) -> dict[str, set[int]]:
    found, language = defaultdict(set), options.forest.languages[1]
    for form, anchor, linked in set(zip(options.forms, options.anchors, options.linked, strict=True)):
        if linked and anchor in words:
            found[lemma_of(form, "", language)].add(anchor)
    return found


def _may_translate(options: Options, word: int, typed: Token) -> bool:
    token = options.tokens[word]
    if options.meanings[word]:
        return may_carry(options, word, typed.key)
    if token.key == IDENTIFIER or token.key == "0kg":
        return fold(token.text) == fold(typed.text)
    if token.key == "0":
        return list(filter(str.isdigit, token.text)) == list(filter(str.isdigit, typed.text))
    if token.sort is Sort.MARK:
        return typed.sort is Sort.MARK and typed.nesting == token.nesting
    is_negation = _may_say(options.forest.languages[1]).get(typed.key, 0) & ~options.analysis.places["may_say"][word]
    return token.sort < Sort.MARK and typed.sort < Sort.MARK and not (is_negation & meanings.bits_of("negation"))


@cache
def _may_say(language: str) -> dict[str, int]:
    """The markers of one word."""
    listed = meanings.markers_of(language) if meanings.are_listed((language, language)) else {}
    found = defaultdict[str, int](int)
    for marker, its in listed.items():
        if len(marker.words) == 1:
            found[marker.words[0].lower()] |= its.may_say
    return found
