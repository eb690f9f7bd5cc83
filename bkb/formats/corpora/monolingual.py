"""Text in the target language alone: a paragraph or a sentence a line."""

from collections.abc import Iterator

from bkb.formats.documents import is_document
from bkb.formats.files import File
from bkb.formats.intake import Intake, tidy
from sstc.errors import InputError
from sstc.model import MonolingualText


def read_monolingual(file: File, intake: Intake) -> Iterator[MonolingualText]:
    if is_document(file.name):
        raise file.error(f"monolingual text is not read from {file.suffix} files. Save the text alone as a .txt file.")
    origin, name, path = intake.origin_of(file)
    for number, line in enumerate(file.lines(intake.options.encoding), 1):
        for text in filter(None, map(tidy, line.splitlines())):  # A page break parts texts too.
            try:
                yield MonolingualText(text, origin, name, path=path, place=f"{file.path}:{number}")
            except InputError as error:
                intake.reject(error)
