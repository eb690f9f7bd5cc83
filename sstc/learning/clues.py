"""What a profile knows of a whole text: its clues, which are its words, their beginnings and pairs, and its marks."""

from itertools import pairwise

from sstc.text.tokens import Sort, tokenise

_STEM = 5  # Letters. So the forms of a word share a clue, and so do many cognates.


def clues_of(text: str) -> list[str]:
    """Each once: for `Apri traccia`, the stems `apri` and `tracc`, the words `apri ` and `traccia `, and their pair."""
    words = words_of(text)
    marks = [token.key for token in tokenise(text) if token.sort > Sort.CHARACTER]
    stems, wholes = [word[:_STEM] for word in words], [f"{word} " for word in words]
    return list(dict.fromkeys([*stems, *wholes, *map(" ".join, pairwise(words)), *marks]))


def words_of(text: str) -> list[str]:
    return [token.key for token in tokenise(text) if token.sort <= Sort.CHARACTER]
