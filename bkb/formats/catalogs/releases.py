"""The rules by which any catalog goes from one release to the next.

- A translation belongs to the source text that it was made from. While that text stays, the translation and its
  state of review stay, even if the message gets another key.
- A message is drafted, and marked for review, if it has no translation or if its source has changed.
- The translation of a source that has changed is put aside, never dropped.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Hashable, Mapping
from enum import Enum, auto
from typing import TypeVar

from bkb.formats.files import File
from bkb.formats.job import Job

_Key = TypeVar("_Key", bound=Hashable)

_LEAST_LIKENESS = 60  # In percent, as for a fuzzy match of msgmerge.
_LEAST_SHARED = 0.25  # Of the smaller of two releases. Unrelated programs share only the likes of OK and Cancel.
_MOST_COMPARISONS = 25_000_000  # A few seconds' worth.


class Standing(Enum):
    """How a message stands before anything is drafted."""

    NEW = auto()  # It has no translation.
    CHANGED = auto()  # Its translation is of another source text.
    UNREVIEWED = auto()
    APPROVED = auto()


def standing_of(*, translated: bool, stale: bool, marked: bool) -> Standing:
    if stale:
        return Standing.CHANGED
    if not translated:
        return Standing.NEW
    return Standing.UNREVIEWED if marked else Standing.APPROVED


def needs_draft(job: Job, standing: Standing) -> bool:
    """Whether a message is to be drafted. The job's report counts it."""
    if job.editor:
        return True
    is_kept = standing is Standing.APPROVED or (standing is Standing.UNREVIEWED and not job.redraft)
    job.report.kept += is_kept
    job.report.changed += standing is Standing.CHANGED
    job.report.to_review += is_kept and standing is Standing.UNREVIEWED
    return not is_kept


def note_conflict(job: Job, line: int) -> None:
    job.remark(line, "the output has another approved translation of this, which stays. Correct it there if need be.")


def check_related(earlier: File, shared: int, messages: int, translations: int) -> None:
    """Refuse the translation of another document, which would be carried into this one's and handed on with it.

    `shared` is how many of the earlier file's `translations` are of today's `messages`, or of what they were.
    """
    if shared < _LEAST_SHARED * min(messages, translations):
        raise earlier.error("this file has few or none of the input's messages, so it is no earlier translation of it.")


def check_related_texts(earlier: File, sources: Mapping[_Key, str], translated: Mapping[_Key, str]) -> None:
    """Likewise for a bilingual file, by the source texts of today's messages and of those that it translates."""
    removed = dict.fromkeys(text for key, text in translated.items() if key not in sources)
    added = {key: text for key, text in sources.items() if key not in translated and text not in removed}
    check_related(earlier, len(sources) - len(added) + len(reworded(added, removed)), len(sources), len(translated))


def matched(sources: Mapping[_Key, Hashable], earlier: Mapping[_Key, Hashable]) -> dict[_Key, _Key]:
    """For each message whose source the last release had, its key there: its own, or one that the source has left."""
    same, vacated = {}, defaultdict[Hashable, deque[_Key]](deque)
    for key, source in earlier.items():
        if sources.get(key) == source:
            same[key] = key
        else:
            vacated[source].append(key)
    return same | {key: vacated[text].popleft() for key, text in sources.items() if key not in same and vacated[text]}


def reworded(added: Mapping[_Key, str], removed: Collection[str]) -> set[_Key]:
    """The added messages that look like edits of removed ones, where a key goes with its text and so cannot tell."""
    if not 0 < len(added) * len(removed) <= _MOST_COMPARISONS:
        return set()
    from rapidfuzz import fuzz, process

    left, found = list(removed), set()
    for key, text in added.items():
        if closest := process.extractOne(text, left, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS):
            del left[closest[2]]
            found.add(key)
    return found
