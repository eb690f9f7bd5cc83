"""From the heads of spaCy's English models to those of Universal Dependencies, where content words are the heads.

Each step looks for labels or directions that only the former have, so a universal tree keeps its heads.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sstc.annotation.source_trees import ROOT
from sstc.languages.english.lexicon import classify

_BE = ("is", "are", "be", "been", "being", "genitive")  # The kinds of its forms, which take in `'s`.
_PREDICATES = ("acomp", "attr", "prep")


@dataclass
class Word:
    text: str
    pos: str
    label: str
    head: int


def universal_heads(words: Sequence[Word]) -> list[int]:
    """For `She is in Paris`, spaCy's heads [1, ROOT, 1, 2] become [3, 3, 3, ROOT]."""
    tree = _Tree(words)
    if all(word.label not in ("obj", "obl", "cop", "flat") for word in words):
        for step in (_conjunction, _conjunct, _object, _currency, _predicate, _controlled_subject, _name):
            for place in range(len(words)):
                if tree.words[place].head != ROOT:
                    step(tree, place)
    return [word.head for word in tree.words]


class _Tree:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = [Word(word.text, word.pos, word.label, word.head) for word in words]

    def children(self, head: int, *labels: str) -> list[int]:
        return [place for place, word in enumerate(self.words) if word.head == head and word.label in labels]

    def promote(self, place: int, label: str) -> None:
        """Put a word in its head's stead, with the head, under a new label, and the head's dependents below it."""
        word, old = self.words[place], self.words[place].head
        for sibling in self.words:
            sibling.head = place if sibling.head == old else sibling.head
        word.head, word.label = self.words[old].head, self.words[old].label
        self.words[old].head, self.words[old].label = place, label


def _conjunction(tree: _Tree, place: int) -> None:
    """A conjunction, and a comma between conjuncts, hangs on the conjunct after it."""
    word = tree.words[place]
    if (word.label == "cc" or word.text == ",") and word.head < place:
        word.head = next((conjunct for conjunct in tree.children(word.head, "conj") if conjunct > place), word.head)


def _conjunct(tree: _Tree, place: int) -> None:
    """Every conjunct hangs on the first."""
    word = tree.words[place]
    if word.label == "conj" and tree.words[word.head].label == "conj":
        word.head = tree.words[word.head].head


def _object(tree: _Tree, place: int) -> None:
    """The object of a preposition heads it, and any preposition before that, as in `out of`."""
    word = tree.words[place]
    if word.label not in ("pobj", "pcomp") or word.pos == "ADP":
        return
    tree.promote(place, "case")
    while word.label in ("prep", "pcomp") and word.head != ROOT and tree.words[word.head].label == "prep":
        if tree.children(word.head, "case", "pobj"):
            return
        tree.promote(place, "case")


def _currency(tree: _Tree, place: int) -> None:
    word = tree.words[place]
    if word.pos == "SYM" and word.label in ("nmod", "quantmod") and tree.words[word.head].pos == "NUM":
        tree.promote(place, "nummod")


def _predicate(tree: _Tree, place: int) -> None:
    """A predicate heads its copula. After `there`, the verb is no copula."""
    word, verb = tree.words[place], tree.words[tree.words[place].head]
    if word.label not in _PREDICATES or verb.pos not in ("AUX", "VERB") or not _is_be(verb.text):
        return
    candidates = tree.children(word.head, "acomp", "attr") or tree.children(word.head, "prep")
    chosen = next((candidate for candidate in candidates if candidate > word.head), candidates[0])
    if place == chosen and not tree.children(word.head, "expl"):
        tree.promote(place, "cop")


def _is_be(text: str) -> bool:
    folded = text.lower().replace("’", "'")
    return folded in ("'re", "'m") or classify(folded).kind in _BE


def _controlled_subject(tree: _Tree, place: int) -> None:
    """In `allow it to run`, `it` is the object of `allow`."""
    word, verb = tree.words[place], tree.words[tree.words[place].head]
    if word.label in ("nsubj", "nsubjpass") and verb.label == "ccomp" and not tree.children(word.head, "mark"):
        marks = [tree.words[child].text.lower() for child in tree.children(word.head, "aux")]
        word.head = verb.head if "to" in marks else word.head


def _name(tree: _Tree, place: int) -> None:
    """A name hangs on its first word, unless it has an article or ends with a common noun, as `Hyde Park` does."""
    word, last = tree.words[place], tree.words[tree.words[place].head]
    is_name = place < word.head and word.label == "compound" != last.label and word.pos == last.pos == "PROPN"
    if is_name and classify(last.text.lower()).kind.startswith("unknown") and not tree.children(word.head, "det"):
        for earlier in tree.children(place, "compound")[:1]:
            tree.promote(earlier, "flat")
            place = earlier
        tree.promote(place, "flat")
