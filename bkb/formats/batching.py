"""Translating all of a file's texts in batches, though its format asks for them one at a time."""

import io
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from bkb.formats.job import Given, Job, Report, Translation, links_in
from sstc.errors import InputError

# From texts, each with its context, to their translations, each with the place of its text. They may come in any order.
TranslateEach = Callable[[Sequence[tuple[str, str]]], Iterable[tuple[int, Translation]]]


def in_two_passes(fill: Callable[[Job], bytes], translate_each: TranslateEach, job: Job) -> bytes:
    """Fill a file once to see what it asks for, and again with the answers. The job's `translate` gives any others."""
    content = job.file.content()  # It may be a pipe.
    job = replace(job, file=replace(job.file, opener=lambda: io.BytesIO(content)))
    linked = set[str]()  # The texts whose word links are wanted too.
    requests, answers, links = rehearsed(fill, replace(job, link=linked.add))[0], {}, {}
    with suppress(InputError):  # The second pass meets it again, and knows which entry it is of.
        for place, result in translate_each(requests):
            confidence = result.confidence if job.min_confidence else 1  # It is worked out only when asked for.
            answers[requests[place]] = Given(result.text, confidence=confidence)
            if (text := requests[place][0]) in linked:
                links[text] = links_in(result)

    def answer(text: str, /, *, context: str = "") -> Translation:
        return answers.get((text, context)) or job.translate(text, context=context)

    return fill(replace(job, translate=answer, link=lambda text: links.get(text) or job.link(text)))


def rehearsed(fill: Callable[[Job], bytes], job: Job) -> tuple[list[tuple[str, str]], Report]:
    """The texts that filling a file would ask for, each with its context, and the report if all were left."""
    requests: dict[tuple[str, str], None] = {}

    def note(text: str, /, *, context: str = "") -> Given:
        requests[text, context] = None
        return Given(text, confidence=0)  # Being doubtful, it is not written.

    fill(replace(job, translate=note, min_confidence=1, report=(report := Report()), records={}, is_rehearsal=True))
    return list(requests), report
