"""Writing a filled catalog, so that nothing is lost of a file that is at the output's path already."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from bkb.formats.catalogs import contents
from bkb.formats.catalogs.android import resources_of
from bkb.formats.files import File
from bkb.formats.job import Job
from bkb.formats.output import Output
from bkb.formats.syntax.json_text import JsonText
from bkb.formats.syntax.xml_text import XmlText
from sstc.errors import InputError

_Fill = Callable[[Job], bytes]
_Read = Callable[[File], Counter[contents.Item]]


def po(job: Job, fill: _Fill, output: Output) -> None:
    def read(file: File) -> Counter[contents.Item]:
        return contents.of_po(file, job.encoding if file is job.file else None)  # An output is in UTF-8.

    _write_afresh(job, fill, output, read, "Update it with msgmerge and translate it in place.")


def xliff(job: Job, fill: _Fill, output: Output) -> None:
    read = partial(contents.of_xliff, encoding=job.encoding)
    _write_afresh(job, fill, output, read, "Merge any new units into it and translate it in place.")


def json(job: Job, fill: _Fill, output: Output) -> None:
    source = JsonText(job.file, job.encoding)

    def check(earlier: File) -> None:
        catalog = None
        with suppress(InputError):  # An output is in UTF-8, whatever its source is in.
            catalog = JsonText(earlier, None)
        catalog = catalog or JsonText(earlier, job.encoding)
        if catalog.text[catalog.root.start] != source.text[source.root.start]:
            raise earlier.error("this JSON has another shape than the input, so it cannot be added to.")

    _write_completed(job, fill, output, check)


def android(job: Job, fill: _Fill, output: Output) -> None:
    _write_completed(job, fill, output, lambda earlier: resources_of(XmlText(earlier, job.encoding)))


def _write_afresh(job: Job, fill: _Fill, output: Output, read: _Read, advice: str) -> None:
    """The output is made from the input alone, so what only the earlier output holds must come of filling again."""
    at_stake: set[contents.Item] = set()
    if output.is_protected and not job.in_place:
        given = read(job.file)
        try:
            at_stake = set(read(File.at(output.name)) - given)
        except InputError:
            raise output.refusal() from None
        if not all(item.fillable for item in at_stake):
            raise output.refusal("the file holds translations, comments or messages that the input does not", advice)
    with output.replacing(lambda _, new: not at_stake or at_stake <= set(read(File.at(new))), advice) as stream:
        stream.write(fill(job))


def _write_completed(job: Job, fill: _Fill, output: Output, check: Callable[[File], object]) -> None:
    """An earlier output is only added to. `check` raises for one that cannot be, which force replaces."""
    output.protect_source()
    if output.path and output.has_content and not job.in_place:
        try:
            check(earlier := File.at(output.path))
            job = replace(job, earlier=earlier)
        except InputError as error:
            if output.is_protected:
                raise InputError(f"{error} It was left as it is: write to another name, or give --force.") from None
    with ExitStack() as records, output.replacing(_always) as stream:  # The records take their place last.
        stream.write(fill(job))
        for path, content in job.records.items():
            record = Output(path, force=True, source=output.path if output.has_content else job.file.path)
            records.enter_context(record.replacing(_always)).write(content)


def _always(_old: Path, _new: Path) -> bool:
    return True
