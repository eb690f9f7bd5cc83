"""Reading a filled catalog as its program will, before it is written."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar

from bkb.formats.drafts import Draft
from bkb.formats.job import Job

_Key = TypeVar("_Key", bound=Hashable)


def checked(
    job: Job,
    drafts: dict[_Key, Draft],
    write: Callable[[], bytes],
    read: Callable[[bytes], Mapping[_Key, Sequence[str]]],
) -> bytes:
    """What `write` makes of `drafts`, once those that `read` does not find there as they were meant are taken out."""
    if job.is_rehearsal:
        return b""
    content = write()
    if not drafts:
        return content
    found = read(content)
    garbled = [key for key, draft in drafts.items() if _words(found.get(key, ())) != _words(draft.texts)]
    for key in garbled:
        draft = drafts.pop(key)
        job.report.translated -= 1
        job.report.to_review -= not draft.approved
        job.warn(draft.line, "not translated, because it would be read back as another text. Translate it by hand.")
    return write() if garbled else content


def _words(texts: Sequence[str]) -> list[list[str]]:
    """Formats differ in which spaces they keep."""
    return [text.split() for text in texts]
