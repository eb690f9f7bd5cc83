"""What has been typed of one sentence, divided into words as that sentence's rules have them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rapidfuzz.distance import Levenshtein

from sstc.annotation.counts import ANYTHING, NOTHING
from sstc.engine.completion.options import Options, form_of
from sstc.kernel import Array
from sstc.languages.analogy import clitics_of
from sstc.text.case import fold
from sstc.text.corpus import NAME, UNKNOWN
from sstc.text.normalisation import HYPHENS, plain
from sstc.text.tokens import Sort, Token, spell, tokenise

_PART = re.compile(f"[^{HYPHENS}]+[{HYPHENS}]?")  # Of a compound.


@dataclass(frozen=True)
class Prefix:
    options: Options
    text: str  # What was typed, and the rest of any placeholder or tag that it ends in.
    tokens: list[Token]
    unfinished: bool  # Whether the last word may go on.

    @classmethod
    def of(cls, text: str, options: Options, finished: bool = False) -> Prefix:
        literals = [options.tokens[word] for word in options.literals]
        ending = "" if finished else _rest_of_literal(text, literals)
        tokens, known = _with_open_compound(list(_tokens(text + ending, literals))), set(options.forms)
        parts = [part for token in tokens for part in _parts(token, known, options.forest.languages[1])]
        unfinished = not (finished or ending) and spell(parts) == text and parts[-1].sort is Sort.WORD
        return cls(options, text + ending, parts, unfinished)

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def finished(self) -> int:
        """How many of its words are."""
        return len(self.tokens) - self.unfinished

    @cached_property
    def forms(self) -> list[str]:
        return list(map(form_of, self.tokens))

    @cached_property
    def keys(self) -> Array:
        numbers = self.options.forest.vocabulary.numbers
        return np.array([numbers.get(token.key, NAME if token.case else UNKNOWN) for token in self.tokens], np.int64)

    @cached_property
    def linked_shares(self) -> list[float]:
        """How often the examples link each word to any of their source: seldom for `yang`, and always for a new one."""
        counts = self.options.forest.counts
        shares: list[float] = (
            1 - counts.between(NOTHING, self.keys) / (counts.between(ANYTHING, self.keys) + 1)
        ).tolist()
        return shares

    @cached_property
    def literals(self) -> dict[int, int]:
        """The input's literal that each typed one is. Those that are spelt alike are taken in the draft's order."""
        left, found = list(self.options.literals), {}
        for place, token in enumerate(self.tokens):
            same = (word for word in left if self.options.tokens[word].text == token.text)
            if token.sort is Sort.LITERAL and (word := next(same, None)) is not None:
                found[place] = word
                left.remove(word)
        return found

    @cached_property
    def progress(self) -> list[int]:
        """How far into the draft each word has come, by the edits that make the prefix of the closest start of that."""
        draft, forms = [fold(text) for text in self.options.draft.texts], [fold(token.text) for token in self.tokens]
        typed = forms[: min(self.finished, 2 * len(draft))]
        end = min(range(len(draft) + 1), key=lambda n: (Levenshtein.distance(typed, draft[:n]), abs(n - len(typed))))
        progress = [end] * len(forms)
        for _, start, stop, low, high in Levenshtein.opcodes(typed, draft[:end]).as_list():
            progress[start:stop] = [min(low + step, high) for step in range(stop - start)]
        return progress

    def begins(self, form: str) -> bool:
        """Whether the unfinished word is the start of this one."""
        last = plain(self.tokens[-1].text)
        return self.unfinished and (form.startswith(last) or form.startswith(last.lower()))


def _tokens(text: str, literals: list[Token]) -> Iterator[Token]:
    """The input's literals are looked for first, since the tokeniser knows `**` only by what comes after it."""
    by_text, done = {token.text: token for token in literals}, 0
    for found in re.finditer(_pattern(by_text), text):
        yield from (before := _visible_tokens(text[done : found.start()]))
        yield by_text[found[0]]._replace(space=text[done + len(spell(before)) : found.start()], trail="")
        done = found.end()
    yield from _visible_tokens(text[done:])


def _visible_tokens(text: str) -> list[Token]:
    return tokenise(text) if plain(text).strip() else []


def _pattern(literals: Collection[str]) -> str:
    """It finds none inside a longer word or number."""

    def whole(text: str) -> str:
        before = r"(?<![^\W_])(?<!\d[.,])" if text[0].isalnum() else ""
        after = r"(?![.,]?\d)" if text[-1].isdigit() else r"(?![^\W_])" if text[0].isalpha() else ""
        return before + re.escape(text) + after

    return "|".join(map(whole, sorted(literals, key=len, reverse=True))) or "(?!)"


def _rest_of_literal(text: str, literals: list[Token]) -> str:
    """What is missing of the first of them that the text ends in and has not used up. Mere letters may be a word."""
    used = Counter(re.findall(_pattern({token.text for token in literals}), text))
    begun = []
    for token in literals:
        used[token.text] -= 1
        if used[token.text] >= 0:
            begun += [(len(token.text), "")] * text.endswith(token.text)
            continue
        for length in range(1, min(len(token.text), len(text) + 1)):
            start, before = token.text[:length], text[:-length][-1:]
            stands_apart = not before.isalnum() or not (start[0].isalnum() or start[0] in ".-:/")
            if text.endswith(start) and stands_apart and not start.isalpha():
                begun.append((length, token.text[length:]))
    return max(begun, key=lambda found: (found[0], not found[1]), default=(0, ""))[1]


def _with_open_compound(tokens: list[Token]) -> list[Token]:
    """`buku-` is the start of one word."""
    if len(tokens) > 1 and tokens[-1].key == "-" and not tokens[-1].space and tokens[-2].sort is Sort.WORD:
        return [*tokens[:-2], tokens[-2]._replace(text=tokens[-2].text + tokens[-1].text)]
    return tokens


def _parts(token: Token, known: set[str], language: str) -> list[Token]:
    """A word that no rule has whole may be a compound of words that some have, or one such with a clitic."""
    form = form_of(token)
    if token.sort is not Sort.WORD or form in known:
        return [token]
    texts, keys = _PART.findall(token.text), form.split("-")
    if len(texts) != len(set(keys)) or len(texts) == 1 or known.isdisjoint(keys):
        clitic = next((own for own in clitics_of(language) if own in known and token.text.lower().endswith(own)), "")
        if not clitic or form.removesuffix(clitic) not in known:
            return [token]
        texts, keys = [token.text[: -len(clitic)], token.text[-len(clitic) :]], [form.removesuffix(clitic), clitic]
    spaces = [token.space, *[""] * (len(texts) - 1)]
    return [
        token._replace(space=space, text=text, key=key) for space, text, key in zip(spaces, texts, keys, strict=True)
    ]
