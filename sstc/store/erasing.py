"""The one kind of change that rewrites a bank's past."""

import json
from collections.abc import Callable, Collection, Iterable
from typing import Any

from sstc.store.transactions import Writer, new_token


class Eraser(Writer):
    """Deletes rows, whichever change they belong to."""

    def delete_examples(self, numbers: Iterable[int]) -> set[int]:
        """With their gains and old annotations. Returns the changes that had added or removed them."""
        listed, chosen = [json.dumps(list(numbers))], "IN (SELECT value FROM json_each(?))"
        found = self._execute(f"SELECT DISTINCT change, removed FROM examples WHERE number {chosen}", listed).fetchall()
        for table in ("gains", "old_annotations"):
            self._execute(f"DELETE FROM {table} WHERE example {chosen}", listed)
        self._execute(f"DELETE FROM examples WHERE number {chosen}", listed)
        self._execute(
            "DELETE FROM files WHERE name NOT IN (SELECT origin FROM examples UNION SELECT file FROM examples)"
        )
        return {change for changes in found for change in changes if change}

    def delete_profile(self, name: str) -> set[int]:
        """Every version of it. Returns the changes that had stored or removed one."""
        changes = {change for (change,) in self._execute("SELECT change FROM weights WHERE profile = ?", [name])}
        for table in ("weights", "gains"):
            self._execute(f"DELETE FROM {table} WHERE profile = ?", [name])
        return changes

    def has_free_pages(self) -> bool:
        """Whether rows have been deleted since the file was last written afresh, as by undoing an import."""
        return bool(self._execute("PRAGMA freelist_count").fetchone()[0])

    def scored_words(self) -> set[str]:
        """Those that the gains of any correction or profile name."""
        return {word for (word,) in self._execute("SELECT source FROM gains UNION SELECT target FROM gains")}

    def delete_gains(self, words: Collection[str]) -> None:
        chosen = "IN (SELECT value FROM json_each(?1))"
        self._execute(f"DELETE FROM gains WHERE source {chosen} OR target {chosen}", [json.dumps(list(words))])

    def profile_versions(self) -> dict[int, dict[str, Any]]:
        """The weights of each version of each profile, by a key for `rewrite_profile`."""
        query = "SELECT rowid, weights FROM weights WHERE profile != '' AND weights != 'null'"
        return {key: json.loads(weights) for key, weights in self._execute(query)}

    def rewrite_profile(self, key: int, weights: dict[str, Any]) -> None:
        self._execute("UPDATE weights SET weights = ? WHERE rowid = ?", [json.dumps(weights), key])

    def rewrite_history(self, changes: Collection[int], summary_of: Callable[[int], str]) -> None:
        """From the first of them on, each change gets a new token, so that no arrays of the past are taken for its."""
        self._execute_many("UPDATE changes SET summary = ? WHERE number = ?", [(summary_of(n), n) for n in changes])
        later = range(min(changes), self.number)
        self._execute_many("UPDATE changes SET token = ? WHERE number = ?", [(new_token(), n) for n in later])
