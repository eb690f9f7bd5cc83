"""Which way round a correction was made. It holds, and teaches, in that direction only."""

from sstc.bank.reversed_store import OTHER_DIRECTION, ReversedReader
from sstc.store.transactions import Reader


def is_reversed(reader: Reader) -> bool:
    return isinstance(reader, ReversedReader)


def made_in_reverse(reader: Reader, since: int) -> set[int]:
    """The numbers of such corrections after a change, whichever way round the reader sees the bank."""
    original = reader.original if isinstance(reader, ReversedReader) else reader
    return {number for number, gains in original.gains(since).items() if OTHER_DIRECTION in gains}
