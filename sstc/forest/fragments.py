"""Extracting a fragment from an example: a stretch of its source, and the target words that its SNODE pairs give it."""

import math

from sstc.forest.arrays import FAR, NONE, STRAY
from sstc.forest.table import extend
from sstc.forest.trees import top_of
from sstc.kernel import Array, Record, record, subkernel
from sstc.text.tokens import Sort

INCONSISTENT = (STRAY, STRAY)
VARIANTS = 4  # The most fragments that one occurrence gives.

# A fragment is TIGHT if its target is the shortest that holds its links, and WIDENED if that has an unlinked word
# more at either end. An occurrence that splits a link is noted as FAILED.
TIGHT, WIDENED, FAILED = range(3)

# The example's source from the word `source` on has its target from `low` up to `high`, of which `code` is a hash.
# The occurrence stands for so many as are `seen`. It lies between the keys `before` and `after`. Its top word has the
# class `pos` and hangs on the key `head`, and `role` tells the class of that head and on which side it is.
# Those three keys are only compared, so their lowest bits are enough.
FRAGMENT = record(
    code="i4",
    example="i4",
    seen="f4",
    origin="i4",
    before="u2",
    after="u2",
    head="u2",
    source="i2",
    low="i2",
    high="i2",
    before_tag="u1",
    after_tag="u1",
    pos="u1",
    role="u1",
    case="u1",
    kind="u1",
)


@subkernel
def sides_of(words: Array, example: Record) -> tuple[Array, Array]:
    """The source with the boundary after it, which is also what its root hangs on; and the target."""
    return words[example.source : example.target], words[example.target : example.end]


@subkernel
def target_of(source: Array, target: Array, start: int, end: int) -> tuple[int, int]:
    """The shortest stretch of the target that holds all their links: empty if none, INCONSISTENT if it splits a link.

    the  oil  level  is  low        (1, 3) has (0, 2)      (3, 4) has (0, 0)
    paras  minyak  itu  rendah      (0, 2) has (1, 3)      (0, 1) has (2, 3)
    """
    low, high = FAR, 0
    for word in range(start, end):
        low, high = min(low, source[word].low), max(high, source[word].high)
    if low == STRAY:
        return INCONSISTENT
    for word in range(low, high):
        if target[word].low < start or target[word].high > end:
            return INCONSISTENT
    return min(low, high), high


@subkernel
def extract(words: Array, examples: Array, number: int, start: int, end: int, mass: float, found: Array) -> int:
    """Put in `found` the `FRAGMENT`s of an example's stretch, which stands for `mass` occurrences. Returns how many."""
    example, tight = examples[number], found[0]
    source, target = sides_of(words, example)
    low, high = target_of(source, target, start, end)
    tight.example, tight.source, tight.origin = number, start, example.origin
    tight.seen, tight.case = mass * math.sqrt(example.seen), source[start].case
    describe_context(source, source, start, end, tight)
    count = 0
    for wider_low in range(low, low - 1 - (low < high and _is_unlinked(target, low - 1)), -1):
        for wider_high in range(high, high + 1 + (low < high and _is_unlinked(target, high))):
            found[count] = found[0]
            fragment = found[count]
            fragment.low, fragment.high = wider_low, wider_high
            fragment.kind = FAILED if (low, high) == INCONSISTENT else WIDENED if count else TIGHT
            fragment.code = code_of(target, wider_low, wider_high, start, 0) & 0x3FFFFFFF | 0x40000000
            count += 1
    return count


@subkernel
def describe_context(words: Array, tree: Array, start: int, end: int, fragment: Record) -> None:
    """Note what stands around a stretch of a sentence that ends with a boundary, and what it hangs on."""
    top = top_of(tree, start, end)
    head = tree[top].head
    fragment.before, fragment.before_tag = words[start - 1].key, words[start - 1].tag
    fragment.after, fragment.after_tag = words[end].key, words[end].tag
    fragment.head, fragment.pos, fragment.role = words[head].key, tree[top].pos, 2 * tree[head].pos + (head < top)


@subkernel
def _is_unlinked(target: Array, word: int) -> bool:
    """Whether a target word is linked to nothing, and so may go with either neighbour."""
    return bool(NONE < word < len(target) and target[word].low == FAR and target[word].nesting == 0)


@subkernel
def code_of(target: Array, low: int, high: int, start: int, code: int) -> int:
    """A hash of target words, and of which source word after `start` each literal among them copies."""
    for word in range(low, high):
        code = extend(code, target[word].key)
        if target[word].sort == Sort.LITERAL:
            code = extend(code, target[word].twin - start)
    return code
