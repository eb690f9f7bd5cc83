"""Finding the bank's key for each token of the input, or that of another form of it."""

import struct
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import numpy as np

from sstc.engine.analysis.glossary import Glossary
from sstc.forest import capitals
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.text.case import Case, case_of, fold
from sstc.text.corpus import TOKEN, UNKNOWN, mark_initials, token_row
from sstc.text.forms import other_forms
from sstc.text.tags import Tag, english_tag
from sstc.text.tokens import Sort, Token, whole_case

_PACK = struct.Struct("iiBBB??b?x").pack  # The bytes of one `TOKEN`.
_PREFIXES = frozenset({"anti", "co", "de", "dis", "e", "ex", "mis", "non", "pre", "re", "semi", "un"})  # Not words.


class Lookup:
    def __init__(self, forest: SharedForest, glossary: Glossary) -> None:
        self._glossary, self._capitals_muted = glossary, forest.capitals_muted
        # The caches hold no reference to `self`, so an old forest is freed at once.
        self.key_for = lru_cache(maxsize=1 << 15)(partial(_key_for, forest))
        self._packed = lru_cache(maxsize=1 << 15)(partial(_pack, forest, self.key_for))

    def split_compounds(self, tokens: Sequence[Token]) -> list[Token]:
        """Take apart each hyphenated word that the bank lacks and whose parts it has, or that holds a term."""
        return [part for token in tokens for part in (self._parts(token) if "-" in token.key else (token,))]

    def encode(self, tokens: Sequence[Token]) -> Array:
        """The tokens as an array of `TOKEN`."""
        sentence = np.frombuffer(bytearray(b"".join(map(self._packed, tokens))), TOKEN)
        if any(token.case is Case.UPPER for token in tokens[:3]) and whole_case(tokens) is Case.UPPER:
            sentence["case"] = Case.LOWER  # Where every word has capitals, they mark no name.
        mark_initials(sentence)
        if self._capitals_muted:
            capitals.mute(sentence)
        return sentence

    def _parts(self, token: Token) -> Sequence[Token]:
        texts = token.text.split("-")
        keys = list(map(fold, texts))
        if token.sort is not Sort.WORD or not all(keys) or self._glossary.has_word(token.key):
            return [token]
        hyphens = ["-"] * (len(texts) - 1) + [""]
        parts = [
            Token("" if number else token.space, text + hyphen, key, Sort.WORD, english_tag(key), case_of(text))
            for number, (text, hyphen, key) in enumerate(zip(texts, hyphens, keys, strict=True))
        ]
        are_words = _PREFIXES.isdisjoint(keys[:-1]) and not any(len(text) < 3 and text.isupper() for text in texts)
        only_in_parts = are_words and not self.key_for(token.key) and all(map(self.key_for, keys))
        return parts if only_in_parts or self._glossary.find(parts) else [token]


def _pack(forest: SharedForest, key_for: Callable[[str], str | None], token: Token) -> bytes:
    if token.sort is Sort.WORD:
        token = token._replace(key=key_for(token.key) or token.key)
        token = token if forest.english else token._replace(tag=Tag.NOUN)
    return _PACK(*token_row(token, forest.vocabulary.numbers.get(token.key, UNKNOWN), 0))


def _key_for(forest: SharedForest, word: str) -> str | None:
    """The word or the nearest form of it that an example has, or failing that the dictionary."""
    if forest.times_in_sources(word):
        return word
    forms = list(other_forms(word)) if forest.english else []
    in_examples = next((form for form in forms if forest.times_in_sources(form)), None)
    return in_examples or next((form for form in (word, *forms) if forest.has_entry(form)), None)
