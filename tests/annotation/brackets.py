"""Trees as text: brackets hold a phrase, and a star marks the word that heads it."""

from sstc.annotation.source_trees import ROOT


def bracketed(words, heads, head=None):
    head = heads.index(ROOT) if head is None else head
    parts = {word: bracketed(words, heads, word) for word in range(len(words)) if heads[word] == head}
    if not parts:
        return words[head]
    phrase = " ".join(part for _, part in sorted((parts | {head: f"*{words[head]}"}).items()))
    return phrase if heads[head] == ROOT else f"[{phrase}]"


def is_a_tree(heads):
    reached = {ROOT}
    while more := {word for word, head in enumerate(heads) if head in reached} - reached:
        reached |= more
    return heads.count(ROOT) == 1 and len(reached) == len(heads) + 1
