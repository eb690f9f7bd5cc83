"""What changes where two English words meet that no example had side by side."""

import re
from itertools import pairwise

_AFTER_APOSTROPHE = frozenset({"not", "are", "have", "will", "am"})
_VOWEL_SOUND = re.compile(r"(?!eu|one\b|once|uni(?![mn]|de)|u[bkrst][aeiou])[aeiou]|h(?:our|ono|ones|eir)")


def respell(spaces: list[str], words: list[str], copied: list[bool]) -> None:
    """Change a sentence's words, and the space before each. Those that are `copied` from the input stay."""
    for number, (word, following) in enumerate(pairwise(words)):
        if not spaces[number + 1] and _stand_apart(word, following):
            spaces[number + 1] = " "
        if not copied[number]:
            words[number] = _article_before(word, following)


def _article_before(article: str, word: str) -> str:
    """`an` for `a` before `hour`. Any other first word stays, as does one before what is not in small letters."""
    if article not in ("a", "an", "A", "An") or not (word.isalpha() and word[1:].islower()):
        return article
    return article[0] + "n" * bool(_VOWEL_SOUND.match(word.lower()))


def _stand_apart(word: str, following: str) -> bool:
    """Whether two need a space, though an example had the second in a contraction: `do` and the `not` of `isn't`."""
    return following.lower() in _AFTER_APOSTROPHE and word[-1].isalnum() and (word + following).lower() != "cannot"
