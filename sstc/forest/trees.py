"""A source tree as the kernels walk it, be it an example's or the input's: an array with a `NODE` for each word.

         the  oil  level  fell  |
head     2    2    3      -1            The root hangs on the boundary, which follows the last word and so also
start    0    1    0      0             has the index -1.
end      1    2    3      4             A STREE has `size` words, and lies from `start` up to `end`.
first    -1   -1   0      2     3       The first dependent,
next     1    -1   -1     -1            and the next dependent of the same head.
"""

from sstc.forest.arrays import NONE
from sstc.kernel import Array, Record, kernel, record, subkernel

ROOT = -1

# `form` and `lemma` are those of the word's `LEXEME`. `function` is what `find_functions` gives it.
# In an example, its translation starts at `place`, or that is -1.
NODE = record(
    form="i4",
    lemma="i4",
    tag="u1",
    pos="u1",
    function="u1",
    head="i2",
    start="i2",
    end="i2",
    size="i2",
    first="i2",
    next="i2",
    place="i2",
)


@kernel
def find_strees(nodes: Array, starts: Array) -> None:
    """Fill in all that follows from the heads, in the trees that lie from each of `starts` up to the next."""
    for number in range(len(starts) - 1):
        tree = nodes[starts[number] : starts[number + 1]]
        for word in range(len(tree)):
            node = tree[word]
            node.start, node.end, node.size, node.first, node.next = word, word + 1, 1, NONE, NONE
        for word in range(len(tree) - 2, -1, -1):
            above = tree[word].head
            tree[word].next, tree[above].first = tree[above].first, word
            while above != ROOT:
                node = tree[above]
                node.start, node.end, node.size = min(node.start, word), max(node.end, word + 1), node.size + 1
                above = node.head


@subkernel
def is_contiguous(node: Record) -> bool:
    return bool(node.size == node.end - node.start)


@subkernel
def list_family(tree: Array, head: int, members: Array) -> int:
    """Put a head and its dependents in `members`, in their order. Returns how many they are."""
    count, dependent = 0, tree[head].first
    while dependent != NONE and dependent < head:
        members[count], count, dependent = dependent, count + 1, tree[dependent].next
    members[count], count = head, count + 1
    while dependent != NONE:
        members[count], count, dependent = dependent, count + 1, tree[dependent].next
    return count


@subkernel
def extent(tree: Array, head: int, member: int) -> tuple[int, int]:
    """The words that a member of a family stands for: a dependent's STREE, or the head alone."""
    return (int(head), head + 1) if member == head else (int(tree[member].start), int(tree[member].end))


@subkernel
def highest_from(tree: Array, word: int) -> int:
    """The highest of a word and its ancestors whose STREE starts at that word, or else the word itself."""
    top = word
    while tree[top].head != ROOT and tree[tree[top].head].start == word:
        top = tree[top].head
    return top


@subkernel
def highest_up_to(tree: Array, word: int) -> int:
    """The highest of a word and its ancestors whose STREE ends with that word, or else the word itself."""
    top = word
    while tree[top].head != ROOT and tree[tree[top].head].end == word + 1:
        top = tree[top].head
    return top


@subkernel
def top_of(tree: Array, start: int, end: int) -> int:
    """Of the words of a stretch whose heads lie outside it, the last of those with the widest STREE."""
    top, widest = start, 0
    for word in range(start, end):
        node = tree[word]
        if not start <= node.head < end and node.end - node.start >= widest:
            top, widest = word, node.end - node.start
    return top
