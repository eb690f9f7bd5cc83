"""Finding the bank's key for each token of the input, or that of another form of it."""

import struct
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import accumulate, chain, pairwise
from operator import attrgetter

import numpy as np
import regex

from sstc.engine.analysis.glossary import Glossary
from sstc.engine.analysis.language import OF_ANOTHER, OF_NEITHER, OF_TARGET, SHARED, foreign_words, side_of
from sstc.engine.analysis.names import sign_of_name
from sstc.engine.analysis.sentence import NOTE
from sstc.forest import capitals
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.languages.english.derivations import Derivation, bases_of
from sstc.languages.english.forms import stems_of
from sstc.languages.english.lexicon import is_listed
from sstc.languages.forms import fallbacks_of, recipes_of
from sstc.model.sentence import INVISIBLE
from sstc.text.case import Case, case_of, fold
from sstc.text.corpus import BOUNDARY, TOKEN, UNKNOWN, mark_initials, packed_token
from sstc.text.normalisation import HYPHENS, plain, with_spaces
from sstc.text.tags import Tag, english_tag
from sstc.text.tokens import Sort, Token, tokenise, whole_case

_BOUNDARY = packed_token(Token("", "", " ", Sort.MARK, Tag.PUNCT), BOUNDARY) + bytes(NOTE.itemsize)
_NOTE_BYTES = struct.Struct("iBBBx")
_RARE = 10  # Occurrences.
_TEXT = attrgetter("text")
_PREFIXES = frozenset({"anti", "co", "de", "dis", "e", "ex", "mis", "non", "pre", "re", "semi", "un"})  # Not words.
_PART = regex.compile(f"([{INVISIBLE}]*)([^{HYPHENS}]+)([{HYPHENS}]?)")  # Of a compound: its space, word and hyphen.


class Lookup:
    def __init__(self, forest: SharedForest, glossary: Glossary) -> None:
        self.glossary, self._capitals_muted = glossary, forest.capitals_muted
        # The caches hold no reference to `self`, so an old forest is freed at once.
        self.key_for = lru_cache(maxsize=1 << 15)(partial(_key_for, forest))
        self._packed = lru_cache(maxsize=1 << 15)(partial(_pack, forest, self.key_for))

    def split_compounds(self, tokens: Sequence[Token]) -> list[Token]:
        """Take apart each word that the bank lacks and whose parts it has, and each compound that holds a term."""
        if (text := "".join(map(_TEXT, tokens))).isascii() and "-" not in text:
            return list(tokens)
        words = [word for token in tokens for word in ((token,) if token.text.isascii() else self._words(token))]
        return [part for word in words for part in (self._parts(word) if "-" in word.key else (word,))]

    def encode(self, sentences: Sequence[Sequence[Token]]) -> tuple[Array, Array, Array, Array]:
        """Where each sentence starts; their `TOKEN`s, with boundaries; a `NOTE` for each of those; and their cases."""
        packed = [b"".join([*map(self._packed, sentence), _BOUNDARY]) for sentence in sentences]
        rows = np.frombuffer(b"".join(packed), np.uint8).reshape(-1, len(_BOUNDARY))
        tokens, notes = rows[:, : TOKEN.itemsize].flatten().view(TOKEN), rows[:, TOKEN.itemsize :].flatten().view(NOTE)
        starts, cases = [0, *accumulate(len(sentence) + 1 for sentence in sentences)], list(map(whole_case, sentences))
        for (start, end), case in zip(pairwise(starts), cases, strict=True):
            if case is Case.UPPER:  # Where every word has capitals, they mark no name.
                tokens["case"][start:end] = Case.LOWER
        mark_initials(tokens)
        if self._capitals_muted:
            capitals.mute(tokens)
        return np.array(starts, np.int32), tokens, notes, np.array(cases, np.int8)

    def _words(self, token: Token) -> Sequence[Token]:
        """A zero-width space among letters is taken for a space only if that makes known words of an unknown one."""
        spaced = with_spaces(token.text)
        if token.sort is not Sort.WORD or spaced == token.text or self._knows(token):
            return [token]
        words = tokenise(spaced)
        known = all(_may_stand_alone(word) and self._knows(word) for word in words)
        return _in_place_of(token, words) if known else [token]

    def _knows(self, word: Token) -> bool:
        return bool(self.key_for(word.key)) or self.glossary.has_word(word.key)

    def _parts(self, token: Token) -> Sequence[Token]:
        texts = plain(token.text).split("-")
        keys = list(map(fold, texts))
        if token.sort is not Sort.WORD or not all(keys) or self.glossary.has_word(token.key):
            return [token]
        parts = [
            Token(space, own + hyphen, key, Sort.WORD, english_tag(key), case_of(text))
            for (space, own, hyphen), text, key in zip(_PART.findall(token.text), texts, keys, strict=True)
        ]
        are_words = _PREFIXES.isdisjoint(keys[:-1]) and not any(len(text) < 3 and text.isupper() for text in texts)
        only_in_parts = are_words and not self.key_for(token.key) and all(map(self.key_for, keys))
        return _in_place_of(token, parts) if only_in_parts or self.glossary.find(parts) else [token]


def _may_stand_alone(token: Token) -> bool:
    """A large bank knows nearly any one or two letters, so those count only as a function word."""
    return token.sort is Sort.WORD and (len(token.key) > 2 or token.tag < Tag.NOUN)


def _in_place_of(token: Token, parts: list[Token]) -> list[Token]:
    first, *middle, last = parts
    return [first._replace(space=token.space), *middle, last._replace(trail=token.trail)]


def _pack(forest: SharedForest, key_for: Callable[[str], str | None], token: Token) -> bytes:
    """The bytes of its `TOKEN` and of its `NOTE`."""
    numbers = forest.vocabulary.numbers
    if token.sort is not Sort.WORD:
        return packed_token(token, numbers.get(token.key, UNKNOWN)) + bytes(NOTE.itemsize)
    seen, key = forest.times_seen(token.key), key_for(token.key)
    base, derivation = _base_of(forest, key_for, token.key, key) if seen[0] <= _RARE else ("", Derivation.NONE)
    side = side_of(*seen, forest.size, forest.english and is_listed(token.key))
    side = SHARED if side == OF_NEITHER and (key or base) else side
    side = OF_ANOTHER if forest.english and side != OF_TARGET and token.key in foreign_words() else side
    note = _NOTE_BYTES.pack(numbers[base], derivation, sign_of_name(token, forest.english), side)
    token = token if forest.english else token._replace(tag=Tag.NOUN)
    return packed_token(token, numbers.get(key or token.key, UNKNOWN)) + note


def _key_for(forest: SharedForest, word: str) -> str | None:
    """The word or the nearest form of it that an example has, or failing that the dictionary."""
    if forest.times_seen(word)[0]:
        return word
    return _first_known(forest, [word, *fallbacks_of(word, forest.languages[0])])


def _first_known(forest: SharedForest, words: list[str]) -> str | None:
    in_examples = (word for word in words if forest.times_seen(word)[0])
    return next(chain(in_examples, filter(forest.has_entry, words)), None)


def _base_of(
    forest: SharedForest, key_for: Callable[[str], str | None], word: str, key: str | None
) -> tuple[str, Derivation]:
    """Another form of a word than its key, or else a word that it is derived from, if the bank has one; or ""."""
    if not forest.english:
        return "", Derivation.NONE
    if key == word and (form := _first_known(forest, stems_of(word))):
        return form, Derivation.NONE
    recipes = recipes_of(forest.languages[1])
    found = ((key_for(base), derivation) for base, derivation in bases_of(word) if derivation in recipes)
    return next(((base, derivation) for base, derivation in found if base), ("", Derivation.NONE))
