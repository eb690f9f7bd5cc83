"""A draft: the translation of one entry or paragraph, checked and in its file's markup."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from bkb.formats.job import Given, Job, Translate, Translation
from bkb.formats.messages import accelerators, icu
from bkb.formats.messages.inline import Mask, Piece
from sstc.checks.placeholders import draft_fault
from sstc.errors import InputError
from sstc.text.messages.choices import ChoiceError, has_choice


class Draft(NamedTuple):
    forms: list[str]  # One, or one for each plural form.
    approved: bool
    texts: list[str]  # Each form as a reader of the file should find it: unescaped, with the markup of its codes.
    line: int

    @property
    def markup(self) -> str:
        return self.forms[0]


class Known(NamedTuple):
    """What a file says of an entry besides its source. Only a job's editor is told."""

    targets: Sequence[Sequence[Piece]] = ()  # Its translation, form by form, if it has one.
    approved: bool = False
    notes: Sequence[str] = ()
    locked: bool = False


class Unit(NamedTuple):
    """An entry or a paragraph, as its format gives it to `draft`."""

    line: int
    forms: Sequence[Sequence[Piece]]
    context: str
    escape: Callable[[str], str]
    marks: Collection[str] | None
    is_sound: Callable[[str], bool] | None
    known: Known


def text_of(pieces: Sequence[Piece]) -> str:
    """What a file holds, in the form of a draft's `texts`."""
    return "".join([piece if isinstance(piece, str) else piece.markup for piece in pieces])


class _UnsoundError(Exception):
    """Why a translation would break its program or page."""


def draft(
    job: Job,
    line: int,
    *forms: Sequence[Piece],
    context: str = "",
    escape: Callable[[str], str] = str,
    marks: Collection[str] | None = None,
    is_sound: Callable[[str], bool] | None = None,
    known: Known | None = None,
) -> Draft | None:
    """The translation of all the forms of an entry, or None. Either way the job's report tells.

    `marks` are the accelerator marks that the catalog uses; None is for a kind of file that has no accelerators.
    `is_sound` may raise an InputError to say what is wrong.
    """
    if job.editor:
        return job.editor(Unit(line, forms, context, escape, marks, is_sound, known or Known()))
    drafter = _Drafter(job.translate, context, marks)
    try:
        markups, texts = map(list, zip(*(drafter.written(form, escape) for form in forms), strict=True))
        if is_sound and not all(map(is_sound, markups)):
            raise _UnsoundError("the translation would change the markup")
    except (_UnsoundError, InputError) as error:
        job.warn(line, f"not translated, because {str(error).partition('. ')[0].rstrip('.')}. Translate it by hand.")
        return None
    if any(result.confidence < job.min_confidence for result in drafter.results.values()):
        job.report.doubtful += 1
        return None
    approved = {isinstance(result, Given) and result.approved for result in drafter.results.values()} == {True}
    job.report.translated += 1
    job.report.to_review += not approved
    return Draft(markups, approved, texts, line)


def message_draft(translate: Translate, text: str, context: str, marks: Collection[str] | None) -> str | None:
    """The translation of one text whose codes are masked, or None if that would not be sound."""
    try:
        return _Drafter(translate, context, marks).written([text], str)[0]
    except (_UnsoundError, InputError):
        return None


class _Drafter:
    def __init__(self, translate: Translate, context: str, marks: Collection[str] | None) -> None:
        self._translate, self._context, self._marks = translate, context, marks
        self.results: dict[str, Translation] = {}

    def written(self, pieces: Sequence[Piece], escape: Callable[[str], str]) -> tuple[str, str]:
        """The translation with its text escaped, and without."""
        mask = Mask(pieces)
        translation = self._message(mask.text)
        if (markup := mask.restore(translation, escape)) is None:
            raise _UnsoundError("the translation would not keep the inline codes")
        return markup, mask.restore(translation, str) or ""

    def _message(self, text: str) -> str:
        if has_choice(text):
            try:
                return icu.translated(text, self._text)
            except ChoiceError as error:
                raise _UnsoundError(error) from None
        if found := accelerators.in_catalog(text, self._marks):
            return accelerators.marked(self._text(found.rest), found)
        return self._text(text)

    def _text(self, text: str) -> str:
        if not any(map(str.isalpha, text)):
            return text
        core = text.strip()
        if core not in self.results:
            self.results[core] = self._translate(core, context=self._context)
        translation = self.results[core].text.strip()
        if translation == core:
            return text
        if "\t" in core and translation.count("\t") != core.count("\t"):  # They set columns, or a menu's shortcut.
            return "\t".join(map(self._text, text.split("\t")))
        if self._marks is not None:  # An example from a table may have brought an accelerator along.
            translation = accelerators.without_strays(core, translation)
        if not translation:
            raise _UnsoundError("the translation is empty")
        if fault := draft_fault(core, translation):
            raise _UnsoundError(fault)
        return text.replace(core, translation, 1)
