"""The one kind of change that rewrites a bank's past."""

import json
from collections.abc import Callable, Collection, Iterable
from typing import Any

from sstc.store.checksums import checksum
from sstc.store.transactions import LISTED, Writer, new_token


class Eraser(Writer):
    """Deletes rows, whichever change they belong to."""

    def delete_examples(self, numbers: Iterable[int]) -> set[int]:
        """With their gains and old annotations. Returns the changes that had to do with them."""
        chosen = set(numbers)
        for table in ("gains", "old_annotations"):
            self._execute(f"DELETE FROM {table} WHERE example {LISTED}", [json.dumps(list(chosen))])
        self.stamps.keep_as_erased(chosen)
        return self._delete("examples", chosen)

    def delete_monolingual(self, numbers: Iterable[int]) -> set[int]:
        """Returns the changes that had to do with them."""
        chosen = set(numbers)
        self.stamps.keep_as_erased(-number for number in chosen)
        return self._delete("monolingual", chosen)

    def delete_profile(self, name: str) -> set[int]:
        """Every version of it. Returns the changes that had stored or removed one."""
        changes = {change for (change,) in self._execute("SELECT change FROM weights WHERE profile = ?", [name])}
        for table in ("weights", "gains"):
            self._execute(f"DELETE FROM {table} WHERE profile = ?", [name])
        return changes

    def has_free_pages(self) -> bool:
        """Whether rows have been deleted since the file was last written afresh, as those of an undone import are."""
        return bool(self._execute("PRAGMA freelist_count").fetchone()[0])

    def delete_undone(self) -> None:
        """Now, and not only as the erasure is recorded."""
        self._delete_undone()

    def scored_words(self, by_profiles: bool) -> set[str]:
        """Those that the gains of the profiles name, or else those of the corrections."""
        return set().union(*self._words_of_gains(by_profiles).values())

    def delete_gains(self, words: Collection[str], by_profiles: bool) -> None:
        keys = [key for key, own in self._words_of_gains(by_profiles).items() if not own.isdisjoint(words)]
        self._execute(f"DELETE FROM gains WHERE rowid {LISTED}", [json.dumps(keys)])

    def profile_versions(self) -> dict[tuple[int, str], dict[str, Any]]:
        """The weights of each version of each profile, by its change and its name."""
        versions = self._verified("weights", "profile != '' AND weights != 'null'")
        return {(change, name): json.loads(weights) for change, name, weights in versions}

    def rewrite_profile(self, version: tuple[int, str], weights: dict[str, Any]) -> None:
        query = "UPDATE weights SET weights = ?3, checksum = ?4 WHERE change = ?1 AND profile = ?2"
        row = *version, json.dumps(weights)
        self._execute(query, [*row, checksum(*row)])

    def rewrite_history(self, changes: Collection[int], summary_of: Callable[[int], str]) -> None:
        """From the first of them on, each change gets a new token, so that no arrays of the past are taken for its.

        The bank's creation stays as it is. It holds only dormant rows.
        """
        for change in self.history(since=max(min(changes), 2)):
            summary = summary_of(change.number) if change.number in changes else change.summary
            self._put_change(change._replace(token=new_token(), summary=summary))

    def _words_of_gains(self, by_profiles: bool) -> dict[int, set[str]]:
        """By row. A side is a word or a phrase, and a word may itself have spaces."""
        rows = self._execute("SELECT rowid, source, target FROM gains WHERE (profile != '') = ?", [by_profiles])
        return {key: {source, target, *source.split(" "), *target.split(" ")} for key, source, target in rows}

    def _delete(self, table: str, numbers: set[int]) -> set[int]:
        chosen, listed = f"FROM {table} WHERE number {LISTED}", [json.dumps(list(numbers))]
        found = self._execute(f"SELECT DISTINCT change, removed {chosen}", listed).fetchall()
        self._execute(f"DELETE {chosen}", listed)
        changes = {change for both in found for change in both if change}
        for change, request in self.requests().items():
            if request.named_in(table) & numbers:
                request.forget(table, numbers)
                self._put_request(change, request)
                changes.add(change)
        return changes
