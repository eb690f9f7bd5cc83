"""The S-SSTC of a derivation.

Its source tree is that of the analysis, by which it was translated. Its links are those of its rules. In the target, a
rule keeps the arcs and classes that its example was given, and the rest are the source's, seen through the links.
"""

from sstc.annotation.links import UNLINKED
from sstc.annotation.projection import projected
from sstc.engine.merge.derivation import Derivation
from sstc.forest.arrays import NONE
from sstc.forest.trees import ROOT
from sstc.model import Outline, Sentence, Side
from sstc.model.provenance import BUILT_IN
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.invisibles import trimmed
from sstc.text.tokens import sentence_of


def outline_of(derivation: Derivation, target_language: str) -> Outline:
    _, source_links, heads, pos, _ = zip(*derivation.source.tolist(), strict=True)
    target_links = derivation.target["link"].tolist()
    shared = set(source_links) & set(target_links)
    links = [tuple([link if link in shared else UNLINKED for link in side]) for side in (source_links, target_links)]
    classes = tuple([PARTS_OF_SPEECH[number] for number in pos])
    source = Side(sentence_of(trimmed(derivation.tokens)), heads, links[0], classes, guesser=BUILT_IN)
    target = projected(source, Sentence.of_words(derivation.text, derivation.texts), links[1], target_language)
    return Outline(source, _with_given(target, derivation.target["head"].tolist(), derivation.target["pos"].tolist()))


def _with_given(target: Side, given_heads: list[int], given_pos: list[int]) -> Side:
    heads = list(target.heads)
    for word, head in enumerate(given_heads):
        if head != NONE:
            _attach(heads, word, head)
    pos = [PARTS_OF_SPEECH[given] or guessed for given, guessed in zip(given_pos, target.pos, strict=True)]
    return Side(target.sentence, tuple(heads), target.links, tuple(pos), guesser=BUILT_IN)


def _attach(heads: list[int], word: int, head: int) -> None:
    """If the new head is under the word, it first takes the word's place."""
    above = head
    while above not in (ROOT, word):
        above = heads[above]
    if above == word:
        heads[head] = heads[word]
    heads[word] = head
