"""Translating plain text, line for line."""

from bkb.formats.decoding import check_plain
from bkb.formats.drafts import draft
from bkb.formats.job import Job
from bkb.formats.syntax.edits import Edit, Original


def fill(job: Job) -> bytes:
    original, edits = Original(job.file.text(job.encoding)), []
    check_plain(original.text, job.file.error)
    for number, (start, line) in enumerate(original.lines(), 1):
        if line.strip() and (found := draft(job, number, [line])):
            edits.append(Edit(start, start + len(line), found.markup))
    return original.edited(edits).encode()
