"""Annotating a bank's guessed trees again, as one change."""

from sstc.annotation.guesser import TreeGuesser
from sstc.annotation.reannotation import guessed_again, trees_due
from sstc.bank import removal
from sstc.bank.backend import Backend
from sstc.progress import Progress
from sstc.wording import counted


def annotate(backend: Backend, parser: str | None, progress: Progress) -> int:
    """The trees are guessed before the bank is locked. An example that is changed meanwhile is left alone."""
    guesser = TreeGuesser(backend.languages, parser, progress)
    due = [row for row in backend.store.rows() if any(trees_due(row, guesser.name))]
    guesses = dict(zip(due, guessed_again(due, guesser), strict=True))
    with backend.store.changing() as writer:
        rows = [guesses[row] for row in writer.rows() if row in guesses]
        count = removal.count(rows)
        if rows:
            writer.set_annotations(rows)
            # The arrays of earlier changes cannot be built from rows that were rewritten, so the fold mark must move.
            backend.record(writer, "annotate", f"{counted(count, 'example')} by {guesser.name}", True, progress)
    return count
