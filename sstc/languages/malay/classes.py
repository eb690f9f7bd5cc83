"""The class of a Malay or Indonesian word, as far as the word alone shows it."""

from functools import cache

from sstc.languages.lists import word_lists
from sstc.languages.malay.roots import root_of, without_clitic


def class_by_form(word: str) -> tuple[str, bool]:
    """A universal class or a title in `words.toml`, or "" if nothing shows one; and whether it is beyond doubt.

    `menulis` is a verb whatever it translates, whereas `tulis` is a verb only if nothing says otherwise.
    """
    if word in (closed := _titles("malay/words.toml")):
        return closed[word], True
    root, bare = root_of(word), without_clitic(word)
    usual = _titles("malay/roots.toml").get(root, "")
    if root in (word, bare):
        return (usual, False) if root == word or usual == "NOUN" else ("NOUN", False)
    if bare.endswith((root[1:] + "kan", root[1:] + "i")):
        return "VERB", True
    if not word.startswith(root):
        if word.startswith(("me", "di")):
            return "VERB", True
        if word.startswith("pe") or (word.startswith("ke") and bare.endswith("an")):
            return "NOUN", True
        if word.startswith(("be", "ter")):
            return "ADJ" if usual == "ADJ" else "VERB", False
    return ("NOUN", True) if bare.endswith("an") else (usual, False)


@cache
def _titles(name: str) -> dict[str, str]:
    """The title of the first list that each word is in."""
    return {word: title for title, words in reversed(word_lists(name).items()) for word in words}
