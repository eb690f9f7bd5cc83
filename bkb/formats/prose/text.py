"""Translating plain text, line for line."""

from bkb.formats.drafts import draft
from bkb.formats.job import Job
from bkb.formats.syntax.edits import Edit, Original


def fill(job: Job) -> bytes:
    original, edits = Original(job.file.text(job.encoding)), []
    if "\0" in original.text:
        raise job.file.error("this is not plain text. If it is UTF-16, give --encoding utf-16.")
    for number, (start, line) in enumerate(original.lines(), 1):
        if line.strip() and (found := draft(job, number, [line])):
            edits.append(Edit(start, start + len(line), found.markup))
    return original.edited(edits).encode()
