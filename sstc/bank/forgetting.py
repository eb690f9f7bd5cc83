"""Erasing words from what was learned. A correction scores the words of its draft, which came from other examples."""

from collections.abc import Iterable, Sequence
from itertools import chain

from sstc.bank import profiles
from sstc.languages.stems import stem
from sstc.learning.clues import clues_of
from sstc.store.erasing import Eraser
from sstc.store.rows import Row
from sstc.text.tokens import tokenise


def forget_words(
    eraser: Eraser, erased: Sequence[Row], languages: tuple[str, str], below: Iterable[tuple[str, str]]
) -> None:
    """Drop the scores of the words that only the erased examples had, and not the texts of the banks `below`.

    A correction also loses those of words that no example has in any form: the engine made them from erased words, or
    they came from an import that was undone. A profile keeps such words, since it may be another bank's.
    """
    versions = eraser.profile_versions()
    in_corrections = {word for word in eraser.scored_words(by_profiles=False) if word[:1].isalnum()}
    in_profiles = eraser.scored_words(by_profiles=True).union(*map(profiles.vector_words, versions.values()))
    if not (in_corrections or in_profiles):
        return

    def words_of(source: str, target: str) -> set[str]:
        keys = {token.key for text in (source, target) for token in tokenise(text)}
        parts = {part for key in keys if "-" in key for part in key.split("-") if part}
        return keys.union(parts, *map(clues_of, (source, target) if versions else ()))

    kept = {word for texts in chain(eraser.texts(), below) for word in words_of(*texts)}
    theirs = {word for row in erased for word in words_of(row.source, row.target)} - kept
    unknown = _of_no_stem_in({word for word in in_corrections - kept if " " not in word}, kept, languages)
    eraser.delete_gains((theirs & in_corrections) | unknown, by_profiles=False)
    eraser.delete_gains(theirs, by_profiles=True)
    their_clues = {clue for clue in in_profiles if not theirs.isdisjoint([clue, *clue.split()])}
    for version, weights in versions.items():
        eraser.rewrite_profile(version, profiles.without_vector_words(weights, their_clues))


def _of_no_stem_in(words: set[str], known: set[str], languages: tuple[str, str]) -> set[str]:
    for language in languages:
        stems = {stem(word, language) for word in known} if words else set()
        words = {word for word in words if stem(word, language) not in stems}
    return words
