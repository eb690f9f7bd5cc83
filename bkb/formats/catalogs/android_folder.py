"""The files of an Android folder are one set of resources, and a translation need not divide it as its source does.

A resource is translated in whichever file its language has it. A second translation in another would fail the build.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bkb.formats.catalogs import android
from bkb.formats.files import File
from bkb.formats.job import Job
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.markup import line_of
from bkb.formats.syntax.xml_text import XmlText


def regrouped(job: Job) -> Job:
    """The job, with an input that has just the resources whose translations belong in its output."""
    if job.output is None or not _are_counterparts(Path(job.file.path), job.output):
        return job
    held = set(job.last_release(lambda file: android.resources_of(XmlText(file, job.encoding))) or ())
    source = XmlText(job.file, job.encoding)
    edits = [*_without_others(job, source, job.output, held), *_with_moved(source, held)]
    return replace(job, file=File.holding(source.output(edits), job.file.path)) if edits else job


def _without_others(job: Job, source: XmlText, output: Path, held: set[str]) -> Iterator[Edit]:
    """The edits that bar the resources which another file translates. Each keeps its line, for messages."""
    unheld = {name: each for name, each in android.resources_of(source).items() if name not in held}
    for other in _files_beside(output):
        found = [unheld.pop(name) for name in android.resources_of(other) if name in unheld]
        yield from (source.set_attributes(each, {"translatable": "false"}) for each in found)
        if found and not Path(source.file.path).with_name(other.file.name).exists():
            problem = f"this is translated in {other.file.path}, which no update reaches, since no source has its name"
            job.remark(line_of(found[0]), f"{problem}. Move that file's strings to {output.name}.")


def _with_moved(source: XmlText, held: set[str]) -> list[Edit]:
    """The edits that add the resources which the output translates, and another source file has."""
    moved, added, prefixes = held - android.resources_of(source).keys(), "", dict[str, str]()
    for other in _files_beside(Path(source.file.path)) if moved else ():
        if found := [each for name, each in android.resources_of(other).items() if name in moved]:
            added += "".join(other.gap(each) + other.whole(each) for each in found)
            prefixes |= source.missing_prefixes(other)
    return source.extension(source.root, added, prefixes) if added else []


def _are_counterparts(source: Path, translation: Path) -> bool:
    """Whether two files are in folders such as ``res/values`` and ``res/values-ms``."""
    default, own = source.absolute().parent, translation.absolute().parent
    return own.name.startswith(f"{default.name}-") and own.parent.resolve() == default.parent.resolve()


def _files_beside(path: Path) -> Iterator[XmlText]:
    for other in sorted(path.parent.glob("[!.]*.xml")):
        if other.name != path.name:
            yield XmlText(File.at(other), None)
