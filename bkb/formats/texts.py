"""The texts of a file in any format that can be translated, as its translator would be asked for them."""

from bkb.formats.documents import fill
from bkb.formats.files import File
from bkb.formats.job import Given, Job, Report


def texts_of(file: File, languages: tuple[str, str], encoding: str | None) -> tuple[list[tuple[str, str]], Report]:
    """Each with its context, in order and as often as the file has it. The report counts those translated already."""
    texts = []

    def note(text: str, /, *, context: str = "") -> Given:
        texts.append((text, context))
        return Given(text, confidence=0)  # Being doubtful, it is not written.

    held = File.holding(file.content(), file.path.removesuffix(".gz"))  # It may be a pipe.
    fill(job := Job(held, note, *languages, 1, encoding, earlier=None, in_place=False, is_rehearsal=True))
    return texts, job.report
