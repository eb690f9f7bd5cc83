"""Making or completing a translation of a JSON catalog."""

import io
import json
from collections.abc import Iterator
from pathlib import Path

from bkb.formats.catalogs import json_record
from bkb.formats.catalogs.json import pieces_of
from bkb.formats.drafts import draft
from bkb.formats.files import File
from bkb.formats.job import Job
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.json_text import JsonText, Value
from sstc.errors import InputError


def fill(job: Job) -> bytes:
    source = JsonText(job.file, job.encoding)
    output = _earlier_text(job.earlier, job.encoding) if job.earlier else source
    record = json_record.read(job.output) if job.output else json_record.Record()
    filler = _Filler(source, output, job)
    edits = filler.completion(source.root, output.root, ()) if job.earlier else filler.translation(source.root, ())
    content = output.edited(edits).encode(errors="backslashreplace")
    if job.output and (updated := record.updated(_messages_in(content, job.output), filler.drafted)) != record:
        job.records[json_record.path_beside(job.output)] = updated.content()
    return content


def _messages_in(content: bytes, path: Path) -> dict[str, str]:
    catalog = JsonText(File(str(path), lambda: io.BytesIO(content)), None)
    return {".".join(key): value.string or "" for key, value in catalog.root.messages()}


def _earlier_text(file: File, encoding: str | None) -> JsonText:
    """If `fill` wrote it, it is UTF-8 whatever the source is."""
    try:
        return JsonText(file, None)
    except InputError:
        return JsonText(file, encoding)


class _Filler:
    def __init__(self, source: JsonText, output: JsonText, job: Job) -> None:
        self._source, self._output, self._job = source, output, job
        self.drafted: dict[str, bool] = {}  # By key, for each message that was written, whether it needs review.
        # {"Open the file": ""} is a catalog whose keys are the sources, and whose values are translations already.
        self._keyed_by_text = any(" " in key and value.string == "" for key, value in source.root.members.items())

    def translation(self, value: Value, path: tuple[str, ...]) -> Iterator[Edit]:
        """The edits to the source that translate a value of it."""
        if (locale := value.members.get("@@locale")) is not None:
            yield Edit(locale.start, locale.end, json.dumps(self._job.target_lang.replace("-", "_")))
        for inner_path, message in value.messages(path):
            if (literal := self._drafted(message, inner_path)) is not None:
                yield Edit(message.start, message.end, literal)

    def completion(self, value: Value, earlier: Value, path: tuple[str, ...]) -> Iterator[Edit]:
        """The edits that give an earlier translation what it lacks of a value."""
        opening = self._output.text[earlier.start]
        if value.string is not None and (earlier.string == "" or opening == "n"):
            if (literal := self._drafted(value, path)) is not None:
                yield Edit(earlier.start, earlier.end, literal)
        elif opening not in "{[" or opening != self._source.text[value.start]:
            self._job.report.kept += sum(1 for _ in value.messages())
        else:
            added = []
            for key, member in value.parts().items():
                if key in earlier.members:
                    yield from self.completion(member, earlier.members[key], (*path, key))
                else:
                    markup = self._source.edited(self.translation(member, (*path, key)), member.key_start, member.end)
                    added.append(self._source.gap_before(member.key_start) + markup)
            if added:
                yield self._addition(value, earlier, self._output.with_own_newlines(",".join(added)))

    def _addition(self, value: Value, earlier: Value, markup: str) -> Edit:
        if not earlier.members:
            return Edit(earlier.start + 1, earlier.end - 1, markup + self._source.gap_before(value.end - 1))
        end = max(member.end for member in earlier.members.values())
        return Edit(end, end, "," + markup)

    def _drafted(self, message: Value, path: tuple[str, ...]) -> str | None:
        """The JSON string to put for a message, or None to leave it."""
        job, text, context = self._job, message.string or "", ".".join(path)
        if self._keyed_by_text:
            if text and not job.earlier:
                job.report.kept += 1
                return None
            text, context = path[-1], ""
        if not text.strip():
            return None
        doubtful = job.report.doubtful
        found = draft(job, self._source.line_at(message.start), pieces_of(text), context=context)
        self.drafted[".".join(path)] = not (found and found.approved)  # A source that is left is no translation either.
        if found:
            return json.dumps(found.markup, ensure_ascii=False)
        return '""' if job.report.doubtful > doubtful and not job.in_place else None
