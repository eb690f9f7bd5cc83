"""Text in the target language alone, on its way into a bank or out of it."""

from dataclasses import dataclass, field

from sstc.errors import InputError
from sstc.model.example import character_fault, error_at, file_of_place

MONOLINGUAL_SENTENCE = "monolingual sentence"  # What messages count such text in.


@dataclass(frozen=True, slots=True)
class MonolingualText:
    """Any number of sentences; from a bank, just one. The other fields are as in an `Example`."""

    text: str
    origin: str = ""
    file: str = ""
    path: str = field(default="", compare=False, kw_only=True)
    place: str = field(default="", compare=False, kw_only=True)

    def __post_init__(self) -> None:
        if problem := character_fault(self, ("text", "origin", "file")):
            raise self.error(problem)

    @property
    def read_from(self) -> str:
        return file_of_place(self.place)

    def error(self, problem: str) -> InputError:
        return error_at(self.place, "", problem)
