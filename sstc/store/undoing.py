"""Taking one change out of the history, or putting it back, under the changes that came after it."""

import json
from collections.abc import Iterable, Iterator, Mapping

from sstc.store.checksums import with_checksums
from sstc.store.requests import Request
from sstc.store.rows import MonolingualRow, Row
from sstc.store.transactions import ANNOTATION, DORMANT, ROW_TABLES, Change, Element, Writer, new_token


class Replayer(Writer):
    """Winds the rows back to before a change, and lets the changes from there on be made again.

    No row is deleted or renumbered. Those that are not woken again stay dormant.
    """

    def rewind(self, number: int) -> list[Change]:
        """Returns the changes from that number on, which are now out of the history, and without effect."""
        changes = self.history(since=number)
        for change in reversed(changes):
            self._swap_annotations(change.number)
        self._execute("DELETE FROM changes WHERE number >= ?", [number])
        for table in ROW_TABLES:
            self._execute(f"UPDATE {table} SET removed = NULL WHERE removed >= ?", [number])
            self._execute(f"UPDATE {table} SET removed = {DORMANT} WHERE change >= ?", [number])
        return changes

    def set_aside(self, change: Change, later: Iterable[Change]) -> None:
        """With its fold mark and those of the later changes, which redoing it is to restore."""
        marks = json.dumps([[each.number, each.mark] for each in (change, *later)])
        self._execute_many(
            "INSERT INTO undone VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", with_checksums([(*change, marks)])
        )
        self.recorded.append(f"undo: change {change.number}")

    def take_up(self, change: Change) -> dict[int, int]:
        """The opposite of `set_aside`. Returns the fold marks, by change."""
        ((*_, marks),) = self._verified("undone", "number = ?", change.number)
        self._execute("DELETE FROM undone WHERE number = ?", [change.number])
        self.recorded.append(f"redo: change {change.number}")
        return dict(json.loads(marks))

    def replaying(self, changes: Iterable[Change], marks: Mapping[int, int]) -> Iterator[tuple[Change, Request]]:
        """While the caller has a change in hand, whatever is written belongs to that change.

        Each gets a new token, since its arrays no longer hold. It keeps its fold mark, or the one in `marks`, unless
        the change at that mark is gone, or it has taken over rows that an undone change had brought.
        """
        mark = 0
        for change in changes:
            self.number, self._took_over = change.number, False
            self._swap_annotations(change.number)
            yield change, self.request_of(change.number)
            wanted = max(mark, marks.get(change.number, change.mark))
            must_fold = self.change(wanted) is None or (self._took_over and change.number not in marks)
            mark = change.number if must_fold else wanted
            self._put_change(change._replace(token=new_token(), mark=mark))

    def latest(self) -> Change:
        """The last that would have been made at all: not one that now finds nothing to add or remove."""
        change = super().latest()
        while self._is_idle(change.number):
            (change,) = self._changes("number < ? ORDER BY number DESC LIMIT 1", change.number)
        return change

    def wake(self, rows: Iterable[Row]) -> None:
        """Put dormant examples in force. One that had been in force, and was removed, is stored anew."""
        for row in rows:
            if self._woken("examples", row.number):
                self._execute("UPDATE examples SET revised = ? WHERE number = ?", [row.revised, row.number])
            else:
                self.add([row])

    def wake_sentences(self, rows: Iterable[MonolingualRow]) -> None:
        for row in rows:
            if not self._woken("monolingual", row.number):
                self.add_monolingual([row.monolingual_text()])

    def dormant_rows(self) -> list[Row]:
        """Those of the change in hand."""
        return self._rows(f"change = ? AND removed = {DORMANT}", self.number)

    def has_scored(self, element: Element) -> bool:
        """Whether it is among the gains of the change in hand."""
        return bool(self._verified("gains", "change = ? AND source = ? AND target = ?", self.number, *element))

    def _is_idle(self, change: int) -> bool:
        request, touched = self.request_of(change), f"(change = ?1 AND removed IS NOT {DORMANT}) OR removed = ?1"
        return any(map(request.named_in, ROW_TABLES)) and not any(
            self._execute(f"SELECT 1 FROM {table} WHERE {touched} LIMIT 1", [change]).fetchall() for table in ROW_TABLES
        )

    def _woken(self, table: str, number: int) -> bool:
        found = self._execute(f"SELECT change FROM {table} WHERE number = ? AND removed = {DORMANT}", [number])
        if (owner := found.fetchone()) is None:
            return False
        self._took_over |= owner != (self.number,)
        self._execute(f"UPDATE {table} SET change = ?, removed = NULL WHERE number = ?", [self.number, number])
        return True

    def _swap_annotations(self, change: int) -> None:
        """Between the examples that a change annotated again and what is kept of them. That undoes it, or redoes it."""
        of_change = "SELECT example FROM old_annotations WHERE change = ?1"
        queries = (
            f"SELECT {ANNOTATION}, number FROM examples WHERE number IN ({of_change})",
            f"SELECT {ANNOTATION}, example FROM old_annotations WHERE change = ?1",
        )
        current, kept = (self._execute(query, [change]).fetchall() for query in queries)
        assignment = f"SET ({ANNOTATION}) = (?, ?, ?, ?, ?)"
        self._execute_many(f"UPDATE examples {assignment} WHERE number = ?", kept)
        keep = f"UPDATE old_annotations {assignment} WHERE example = ? AND change = ?"
        self._execute_many(keep, ((*annotation, change) for annotation in current))
