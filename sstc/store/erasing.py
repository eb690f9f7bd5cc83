"""The one kind of change that rewrites a bank's past."""

import json
from collections.abc import Callable, Collection, Iterable
from typing import Any

from sstc.store.transactions import Writer, new_token

_CHOSEN = "IN (SELECT value FROM json_each(?1))"


class Eraser(Writer):
    """Deletes rows, whichever change they belong to."""

    def delete_examples(self, numbers: Iterable[int]) -> set[int]:
        """With their gains and old annotations. Returns the changes that had added or removed them."""
        listed = [json.dumps(list(numbers))]
        for table in ("gains", "old_annotations"):
            self._execute(f"DELETE FROM {table} WHERE example {_CHOSEN}", listed)
        return self._delete("examples", listed)

    def delete_monolingual(self, numbers: Iterable[int]) -> set[int]:
        """Returns the changes that had added or removed them."""
        return self._delete("monolingual", [json.dumps(list(numbers))])

    def delete_unused_files(self) -> None:
        self._execute(f"DELETE FROM files WHERE name NOT {_CHOSEN}", [json.dumps(list(self.names()))])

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
        self._execute(f"DELETE FROM gains WHERE source {_CHOSEN} OR target {_CHOSEN}", [json.dumps(list(words))])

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

    def _delete(self, table: str, listed: list[str]) -> set[int]:
        chosen = f"FROM {table} WHERE number {_CHOSEN}"
        found = self._execute(f"SELECT DISTINCT change, removed {chosen}", listed).fetchall()
        self._execute(f"DELETE {chosen}", listed)
        return {change for changes in found for change in changes if change}
