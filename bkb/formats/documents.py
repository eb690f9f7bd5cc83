"""Translating a file so that only its text changes. Each format's module is loaded only when a file needs it."""

from contextlib import ExitStack
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from bkb.formats import kinds
from bkb.formats.batching import TranslateEach, in_two_passes, rehearsed
from bkb.formats.catalogs.paths import original_of
from bkb.formats.files import File
from bkb.formats.job import Given, Job, Report, TableOptions, Translate, Translation, links_in
from bkb.formats.kinds import check_translatable, is_document, is_prose
from bkb.formats.output import Output, Place

__all__ = [
    "Report",
    "TableOptions",
    "Translate",
    "Translation",
    "check_file",
    "check_translatable",
    "is_document",
    "is_prose",
    "translate_file",
]


def translate_file(
    in_path: str | Path,
    out_path: Place,
    translate: Translate,
    target_lang: str,
    min_confidence: float = 0.0,
    *,
    source_lang: str | None = None,
    encoding: str | None = None,
    force: bool = False,
    redraft: bool = False,
    translate_each: TranslateEach | None = None,
    table: TableOptions | None = None,
) -> Report:
    """Translate a catalog, a page or a text to a path, all at once, or to an open stream.

    A catalog at `out_path` is the last release: it keeps its translations, and gets drafts for what is new or changed.
    With `redraft`, what awaits review is drafted again too.
    Any other file there is replaced only with `force`, or if nothing in it is lost.
    With `translate_each`, the texts are translated together.
    """
    output = Output(out_path, force=force, source=in_path)
    job = Job(File.at(in_path), translate, source_lang, target_lang, min_confidence, encoding, None, False)
    job = replace(
        job, force=force, redraft=redraft, table=table or job.table, link=lambda text: links_in(translate(text))
    )
    job, module = _prepared(job, output)
    if module not in kinds.BILINGUAL:
        output.protect_source()
    writing = output.replacing(lambda old, new: True) if module.startswith("catalogs.") else output.open()
    with ExitStack() as records, writing as stream:  # The records take their place last.
        stream.write(in_two_passes(fill, translate_each, job) if translate_each else fill(job))
        for path, content in job.records.items():
            record = Output(path, force=True, source=output.path if output.has_content else in_path)
            (written := records.enter_context(record.open())).write(content)
            written.flush()  # A full disk must show before the catalog is replaced.
    return job.report


def check_file(
    in_path: str | Path,
    out_path: str | Path,
    target_lang: str,
    *,
    source_lang: str | None = None,
    encoding: str | None = None,
) -> Report:
    """How a catalog's translation stands: its `new`, `changed`, `kept` and `to_review`. Nothing is written."""
    job = Job(
        File.at(in_path), lambda text, context="": Given(text), source_lang, target_lang, 0, encoding, None, False
    )
    return rehearsed(fill, _prepared(job, Output(out_path, source=in_path))[0])[1]


def fill(job: Job) -> bytes:
    """The translation of a job's file."""
    content: bytes = import_module(f"bkb.formats.{_module_for(job)}").fill(job)
    return content


def _prepared(job: Job, output: Output) -> tuple[Job, str]:
    """The job with its input read, which may be a pipe, and with the files around it; and its format's module."""
    languages = job.source_lang or "en", job.target_lang
    check_translatable(job.file.path, languages)
    job = replace(
        job, file=File.holding(job.file.content(), job.file.path), in_place=output.is_source, output=output.path
    )
    if (module := _module_for(job)).startswith("catalogs."):
        earlier = File.at(output.name) if output.path and output.has_content and not job.in_place else None
        original = None if module in kinds.BILINGUAL else original_of(Path(job.file.path), *languages)
        job = replace(job, earlier=earlier, original=File.at(original) if original else None)
    return job, module


def _module_for(job: Job) -> str:
    return kinds.module_for(job.file, job.encoding, (job.source_lang or "en", job.target_lang))
