"""Checking a bank's file, and every S-SSTC in it."""

from sstc.errors import SSTCError
from sstc.progress import Progress
from sstc.store.file import Store


def faults(store: Store, progress: Progress) -> list[str]:
    with store.reading() as reader:
        problems, total = reader.damage(), reader.highest_number()
    for row in [] if problems else store.rows():
        progress("Checking", row.number, total)
        try:
            row.example()
        except (SSTCError, ValueError, LookupError, TypeError) as error:
            problems.append(f"example {row.number}: {error}")
    return problems
