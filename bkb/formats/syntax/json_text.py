"""A JSON catalog's values, each with its place in the text, so that one can change and the rest stay."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bkb.formats.files import File
from bkb.formats.syntax.edits import Original

MAX_DEPTH = 100

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\]]|[^\s"{}\[\],:\ufeff]+')
_MESSAGE_KEYS = ("message", "defaultMessage")  # In browser extensions and FormatJS, beside notes for translators.
_NOTE_KEYS = {"description", "placeholders", "meaning"}


@dataclass(slots=True)
class Value:
    key_start: int  # Where its key starts; its own start if it has none.
    start: int
    end: int
    string: str | None = None
    members: dict[str, Value] = field(default_factory=dict)  # Those of an array are under "0", "1" and so on.

    def parts(self) -> dict[str, Value]:
        """The members that are or may hold messages."""
        for key in _MESSAGE_KEYS:
            if key in self.members and self.members.keys() - {key} <= _NOTE_KEYS:
                return {key: self.members[key]}
        return {key: value for key, value in self.members.items() if not re.match(r"@[\w@]|\$schema$", key)}

    def messages(self, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Value]]:
        if self.string is not None:
            yield path, self
        for key, value in self.parts().items():
            yield from value.messages((*path, key))

    def notes(self) -> Iterator[tuple[int, list[str]]]:
        """By where a message starts, its description: that beside it, or in ARB that under its key with an @."""
        for key, value in self.parts().items():
            about = self if key in _MESSAGE_KEYS else self.members.get(f"@{key}")
            if about and (note := about.members.get("description")) and note.string:
                yield value.start, [note.string]
            yield from value.notes()


class JsonText(Original):
    def __init__(self, file: File, encoding: str | None) -> None:
        super().__init__(file.text(encoding))
        self._file = file
        try:
            json.loads(self.text.removeprefix("\ufeff"), parse_int=str)
        except json.JSONDecodeError as error:
            advice = "Check that the file is whole, with no comment or trailing comma."
            raise file.error(f"this is not JSON ({error.msg.removesuffix(' at')}). {advice}", error.lineno) from None
        except RecursionError:
            raise self._too_deep(0) from None
        tokens = _TOKEN.finditer(self.text)
        self.root = self._value(next(tokens), tokens, 0)

    def by_key(self) -> dict[str, Value]:
        """The messages, under keys such as ``menu.open``. A prime tells apart two paths that give one key."""
        found: dict[str, Value] = {}
        for path, value in self.root.messages():
            key = ".".join(path)
            while key in found:
                key += "′"
            found[key] = value
        return found

    def _value(self, first: re.Match[str], tokens: Iterator[re.Match[str]], depth: int) -> Value:
        value = Value(first.start(), first.start(), first.end())
        if depth > MAX_DEPTH:
            raise self._too_deep(first.start())
        if first[0].startswith('"'):
            value.string = json.loads(first[0])
        elif first[0] in "{[":
            while (token := next(tokens))[0] not in "}]":
                key = json.loads(token[0]) if first[0] == "{" else str(len(value.members))
                value.members[key] = self._value(next(tokens) if first[0] == "{" else token, tokens, depth + 1)
                value.members[key].key_start = token.start()
            value.end = token.end()
        return value

    def _too_deep(self, offset: int) -> Exception:
        return self._file.error(f"the JSON is nested over {MAX_DEPTH} levels deep. Flatten it.", self.line_at(offset))
