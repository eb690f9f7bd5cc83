"""The entries of a gettext PO file, each with its place in the text, so that one can change and the rest stay."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bkb.formats.files import File
from bkb.formats.syntax.edits import Original

_LINE = re.compile(r'(msgctxt|msgid_plural|msgid|msgstr(?:\[\d{1,2}\])?)?\s*((?:"(?:[^"\\]|\\.)*+"\s*)++)')
_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "a": "\a", "b": "\b", "f": "\f", "v": "\v", '"': '"', "\\": "\\"}
_ESCAPED = {code: f"\\{code:03o}" for code in range(32)} | {ord(raw): f"\\{name}" for name, raw in _ESCAPES.items()}
_CHARSET = re.compile(rb'^"Content-Type:[^"\n]*charset=(?!CHARSET)([\w-]+)', re.MULTILINE)


@dataclass(slots=True)
class Entry:
    """``fields`` is such as ``{"msgid": "Open", "msgstr": "Buka"}``. Positions are offsets in the file's text."""

    start: int
    comments: list[tuple[int, str]] = field(default_factory=list)  # Whole lines, each after its position.
    fields: dict[str, str] = field(default_factory=dict)
    line: int = 0  # Of its first keyword.
    keywords_start: int = 0
    translation_start: int = 0
    end: int = 0  # Before its last line end.

    @property
    def is_header(self) -> bool:
        return self.fields.get("msgid") == "" and "msgctxt" not in self.fields

    @property
    def context(self) -> str:
        return self.fields.get("msgctxt", "")

    @property
    def sources(self) -> list[str]:
        return [self.fields[keyword] for keyword in ("msgid", "msgid_plural") if keyword in self.fields]

    @property
    def targets(self) -> list[str]:
        return [self.fields[keyword] for keyword in sorted(self.fields) if keyword.startswith("msgstr")]

    @property
    def fuzzy(self) -> bool:
        return any(re.match(r"\s*#[,=](.*,)?\s*fuzzy\s*(,|$)", comment) for _, comment in self.comments)


class PoText(Original):
    def __init__(self, file: File, encoding: str | None) -> None:
        declared = _CHARSET.search(file.content())
        super().__init__(file.text(encoding or (declared[1].decode() if declared else None)))
        self._file = file
        self.obsolete = 0
        entries = list(self._entries())
        self.header = next((entry for entry in entries if entry.is_header), None)
        self.entries = [entry for entry in entries if not entry.is_header]
        fields = re.findall(r"(?m)^([\w-]+):(.*)", self.header.targets[0]) if self.header else []
        self.metadata: dict[str, str] = {name: value.strip() for name, value in fields}

    def _entries(self) -> Iterator[Entry]:
        entry, keyword = None, ""
        for number, (start, whole) in enumerate(self.lines(), 1):
            if not (line := whole.strip()):
                continue
            if entry and entry.translation_start and line.startswith(("#", "msgctxt", "msgid")):
                yield entry
                entry, keyword = None, ""
            if line.startswith("#~") and not keyword:
                self.obsolete += bool(re.match(r"#~\s*msgid\b", line))
                entry = None
                continue
            entry = entry or Entry(start)
            if line.startswith("#"):
                entry.comments.append((start, whole))
                continue
            if not (match := _LINE.fullmatch(line)) or not (match[1] or keyword):
                raise self._file.error(
                    f"this line is not PO syntax: {line[:60]}. Check that the file is whole, and its quotes.", number
                )
            if match[1]:
                keyword = match[1]
                self._begin(entry, keyword, start, number)
            entry.fields[keyword] += "".join(map(_unescaped, _STRING.findall(match[2])))
            entry.end = start + len(whole.rstrip("\r\n"))
        if entry and entry.translation_start:
            yield entry
        elif entry and entry.fields:
            raise self._file.error("the file ends before this entry's msgstr. Check that it is whole.", entry.line)
        elif entry and any(comment.startswith(("#.", "#:", "#,", "#|")) for _, comment in entry.comments):
            problem = "the file ends after this entry's comments. Check that it is whole, or remove them."
            raise self._file.error(problem, self.line_at(entry.start))

    def _begin(self, entry: Entry, keyword: str, start: int, line: int) -> None:
        if keyword in entry.fields or (keyword not in ("msgctxt", "msgid") and "msgid" not in entry.fields):
            raise self._file.error(f"{keyword} is out of place. Give each entry a msgid, and then its msgstr.", line)
        if not entry.fields:
            entry.line, entry.keywords_start = line, start
        if keyword.startswith("msgstr") and not entry.translation_start:
            entry.translation_start = start
        entry.fields[keyword] = ""


def field_lines(keyword: str, text: str) -> list[str]:
    """A keyword and its string, broken after each line feed as gettext does."""
    parts = [f'"{part.translate(_ESCAPED)}"' for part in re.findall(r"[^\n]*\n|[^\n]+", text)]
    return [f"{keyword} {parts[0]}"] if len(parts) == 1 else [f'{keyword} ""', *parts]


def _unescaped(string: str) -> str:
    def character(escape: re.Match[str]) -> str:
        if escape[1]:
            codes = [int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in escape[1].split("\\")[1:]]
            return bytes(code & 0xFF for code in codes).decode(errors="surrogateescape")
        return _ESCAPES.get(escape[2], escape[0])

    return re.sub(r"((?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]{1,2})+)|\\(.)", character, string)
