"""A binary heap of candidates in an array, with the highest score on top."""

from sstc.kernel import Array, record, subkernel

# An edge, with the ranks of what is to fill its two slots.
CANDIDATE = record(edge="i4", first="i4", second="i4", score="f4")


@subkernel
def push(heap: Array, size: int, edge: int, first: int, second: int, score: float) -> int:
    """Returns the new size."""
    place = size
    while place and heap[(place - 1) >> 1].score < score:
        heap[place], place = heap[(place - 1) >> 1], (place - 1) >> 1
    candidate = heap[place]
    candidate.edge, candidate.first, candidate.second, candidate.score = edge, first, second, score
    return size + 1


@subkernel
def pop(heap: Array, size: int) -> tuple[int, int, int, float]:
    """The best candidate's fields. The size is then one less."""
    best = int(heap[0].edge), int(heap[0].first), int(heap[0].second), float(heap[0].score)
    place, size = 0, size - 1
    while 2 * place + 1 < size:
        child = 2 * place + 1
        child += child + 1 < size and heap[child + 1].score > heap[child].score
        if heap[child].score <= heap[size].score:
            break
        heap[place], place = heap[child], child
    heap[place] = heap[size]
    return best
