"""Hypothesis strategies for the values of the model."""

from hypothesis import strategies as st

from sstc.model import (
    SSTC,
    Annotation,
    Example,
    IntervalSet,
    Kind,
    Node,
    Outline,
    Sentence,
    Side,
    SynchronousSSTC,
    snode_pairs_of,
    stree_pairs_of,
)

MAX_WORDS = 7

word_sets = st.frozensets(st.integers(0, 70))  # Past 64, where a machine word would overflow.
labels = st.text("ab <>&\"'\t\r\né盒😀", max_size=4)

_words = st.sampled_from(["a", "box", "buku-buku", ".", "&amp;", "'\"", "]]>", '<a\r\n href="x">', "盒", "😀"])
_gaps = st.sampled_from([" ", " ", " ", "", "  ", "\t", "\n", "\r\n", "\u00a0", "\u2028"])


@st.composite
def sentences(draw: st.DrawFn) -> Sentence:
    """Awkward words with any whitespace, or none, around them."""
    words = draw(st.lists(_words, min_size=1, max_size=MAX_WORDS))
    text = "".join(draw(_gaps) + word for word in words) + draw(_gaps)
    return Sentence.of_words(text, words)


@st.composite
def heads(draw: st.DrawFn, length: int) -> tuple[int, ...]:
    """Any dependency tree, projective or not."""
    order = draw(st.permutations(range(length)))
    head_of = {word: draw(st.sampled_from(order[:rank])) if rank else -1 for rank, word in enumerate(order)}
    return tuple(head_of[word] for word in range(length))


def links(length: int) -> st.SearchStrategy[tuple[int, ...]]:
    """Few link numbers, so that pairs often join m words to n."""
    return st.tuples(*[st.integers(-1, 4)] * length)


@st.composite
def sides(draw: st.DrawFn) -> Side:
    sentence = draw(sentences())
    return Side(sentence, draw(heads(len(sentence))), draw(links(len(sentence))))


def outlines() -> st.SearchStrategy[Outline]:
    return st.builds(Outline, sides(), sides())


@st.composite
def sstcs(draw: st.DrawFn) -> SSTC:
    """Any SSTC: a node may have many words or none, and a word may have no node."""
    sentence = draw(sentences())
    size = draw(st.integers(1, MAX_WORDS))
    parents = [draw(st.integers(0, node - 1)) if node else None for node in range(size)]
    homes = [draw(st.integers(0, size - 1)) for _ in sentence.words]
    nodeless = IntervalSet.of(draw(st.sets(st.integers(0, len(sentence) - 1), max_size=2)))

    def subtree(number: int) -> Node:
        children = [subtree(child) for child, parent in enumerate(parents) if parent == number]
        own = IntervalSet.of(word for word, home in enumerate(homes) if home == number)
        stree = IntervalSet.of([*own, *(word for child in children for word in child.stree)])
        return Node(draw(labels), own - nodeless, stree, children, draw(labels), draw(labels))

    return SSTC(sentence, subtree(0))


@st.composite
def pairs(draw: st.DrawFn) -> SynchronousSSTC:
    source, target = draw(sstcs()), draw(sstcs())
    snode_pairs = snode_pairs_of(draw(links(len(source.sentence))), draw(links(len(target.sentence))))
    return SynchronousSSTC(source, target, snode_pairs, stree_pairs_of(source, target, snode_pairs))


@st.composite
def annotations(draw: st.DrawFn) -> Annotation:
    """An S-SSTC with any of its parts taken away."""
    pair = draw(pairs())
    return Annotation(
        draw(st.sampled_from([pair.source, pair.source.sentence])),
        draw(st.sampled_from([pair.target, pair.target.sentence])),
        draw(st.sampled_from([pair.snode_pairs, (), None])),
        draw(st.sampled_from([pair.stree_pairs, None])),
    )


@st.composite
def examples(draw: st.DrawFn) -> Example:
    annotation = draw(annotations())
    return Example(
        annotation.source.text,
        annotation.target.text,
        origin=draw(labels),
        context=draw(labels),
        name=draw(labels),
        kind=draw(st.sampled_from(Kind)),
        count=draw(st.integers(1, 1000)),
        annotator=draw(labels),
        annotation=draw(st.sampled_from([annotation, None])),
    )
