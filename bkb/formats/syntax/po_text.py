"""The entries of a gettext PO file, each with its place in the text, so that one can change and the rest stay."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from bkb.formats.files import File
from bkb.formats.syntax.edits import Edit, Original

_LINE = re.compile(r'(msgctxt|msgid_plural|msgid|msgstr(?:\[\d{1,2}\])?)?\s*((?:"(?:[^"\\]|\\.)*+"\s*)++)')
_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9A-Fa-f]{1,2})+)|\\(.)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "a": "\a", "b": "\b", "f": "\f", "v": "\v", '"': '"', "\\": "\\"}
_ESCAPED = {code: f"\\{code:03o}" for code in range(32)} | {ord(raw): f"\\{name}" for name, raw in _ESCAPES.items()}
_HEADER = re.compile(rb'(?m)^(?:\xef\xbb\xbf)?[ \t]*msgid\s*""\s*msgstr\s*((?:"(?:[^"\\\n]|\\.)*+"\s*)++)')
_CHARSET = re.compile(rb"charset=(?!CHARSET)([\w.:-]+)")
_PREVIOUS = re.compile(r"\s*#~?\|(.*)")

Key = tuple[str | None, str]  # A msgctxt, if there is one, and a msgid. No two entries have the same.


@dataclass(slots=True)
class Entry:
    """``fields`` is such as ``{"msgid": "Open", "msgstr": "Buka"}``. Positions are offsets in the file's text."""

    start: int = 0
    comments: list[tuple[int, str]] = field(default_factory=list)  # Whole lines, each after its position.
    fields: dict[str, str] = field(default_factory=dict)
    line: int = 0  # Of its first keyword.
    keywords_start: int = 0
    translation_start: int = 0
    end: int = 0  # Before its last line end.
    is_obsolete: bool = False

    @property
    def key(self) -> Key:
        return self.fields.get("msgctxt"), self.fields.get("msgid", "")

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
    def flags(self) -> list[str]:
        return [flag for line in self.comments_of(",", "=") for flag in map(str.strip, line[2:].split(",")) if flag]

    @property
    def fuzzy(self) -> bool:
        return bool(self.comments) and "fuzzy" in self.flags

    @property
    def previous(self) -> "Entry | None":
        """The message that msgmerge took the translation from, as the ``#|`` comments give it."""
        fields, keyword = dict[str, str](), ""
        for comment in filter(None, (_PREVIOUS.match(line) for _, line in self.comments)):
            if (match := _LINE.fullmatch(comment[1].strip())) and (keyword := match[1] or keyword):
                fields[keyword] = fields.get(keyword, "") + _joined(match[2], "utf-8")
        return Entry(fields=fields) if "msgid" in fields else None

    def comments_of(self, *kinds: str) -> list[str]:
        """Without their line ends. A kind is what follows the ``#``, and a space for a translator's own."""
        return [line.strip() for _, line in self.comments if kind_of(line) in kinds]

    def source_lines(self) -> list[str]:
        keywords = (keyword for keyword in ("msgctxt", "msgid", "msgid_plural") if keyword in self.fields)
        return [line for keyword in keywords for line in field_lines(keyword, self.fields[keyword])]

    def target_lines(self, forms: list[str]) -> list[str]:
        """Those that give this message a translation."""
        keywords = [f"msgstr[{form}]" for form in range(len(forms))] if len(self.sources) > 1 else ["msgstr"]
        return [line for keyword, text in zip(keywords, forms, strict=False) for line in field_lines(keyword, text)]


class PoText(Original):
    def __init__(self, file: File, encoding: str | None) -> None:
        self.file, self._encoding = file, encoding or _declared_charset(file.content()) or "utf-8"
        super().__init__(file.text(self._encoding))
        entries = list(self._entries())
        self.obsolete = [entry for entry in entries if entry.is_obsolete and entry.key != (None, "")]
        self.header = next((entry for entry in entries if entry.key == (None, "") and not entry.is_obsolete), None)
        self.entries = [entry for entry in entries if entry.key != (None, "") and not entry.is_obsolete]
        self.closing_comments = self.text[entries[-1].end if entries else 0 :].strip()
        fields = re.findall(r"(?m)^([\w-]+):(.*)", self.header.targets[0]) if self.header else []
        self.metadata: dict[str, str] = {name: value.strip() for name, value in fields}

    def output(self, edits: Iterable[Edit]) -> bytes:
        """In UTF-8, and without the byte-order mark, which msgfmt refuses."""
        return self.edited(edits).removeprefix("\ufeff").encode(errors="surrogateescape")

    def after(self, edits: Iterable[Edit]) -> "PoText":
        return PoText(File.holding(self.output(edits), self.file.path), "utf-8")

    def _entries(self) -> Iterator[Entry]:
        entry, keyword = None, ""
        for number, (start, whole) in enumerate(self.lines(), 1):
            if not (line := whole.strip()):
                continue
            if is_obsolete := line.startswith("#~") and bool(_LINE.fullmatch(line[2:].lstrip())):
                line = line[2:].lstrip()
            if entry and entry.translation_start and line.startswith(("#", "msgctxt", "msgid")):
                yield entry
                entry, keyword = None, ""
            elif (
                entry
                and entry.is_obsolete
                and (not is_obsolete or (line.startswith("msgid ") and "msgid" in entry.fields))
            ):
                entry, keyword = None, ""  # No program reads it, so it need not be whole.
            entry = entry or Entry(start)
            if line.startswith("#") or (is_obsolete and not keyword and not line.startswith(("msgctxt", "msgid"))):
                entry.comments.append((start, whole))
                continue
            if not (match := _LINE.fullmatch(line)) or not (match[1] or keyword):
                raise self.file.error(
                    f"this line is not PO syntax: {line[:60]}. Check that the file is whole, and its quotes.", number
                )
            if match[1]:
                keyword, entry.is_obsolete = match[1], is_obsolete
                self._begin(entry, keyword, start, number)
            entry.fields[keyword] += _joined(match[2], self._encoding)
            entry.end = start + len(whole.rstrip("\r\n"))
        if entry and entry.translation_start:
            yield entry
        elif entry and not entry.is_obsolete:
            self._check_end(entry)

    def _begin(self, entry: Entry, keyword: str, start: int, line: int) -> None:
        if keyword in entry.fields or (keyword not in ("msgctxt", "msgid") and "msgid" not in entry.fields):
            raise self.file.error(f"{keyword} is out of place. Give each entry a msgid, and then its msgstr.", line)
        if not entry.fields:
            entry.line, entry.keywords_start = line, start
        if keyword.startswith("msgstr") and not entry.translation_start:
            entry.translation_start = start
        entry.fields[keyword] = ""

    def _check_end(self, unfinished: Entry) -> None:
        if unfinished.fields:
            raise self.file.error("the file ends before this entry's msgstr. Check that it is whole.", unfinished.line)
        if unfinished.comments_of(".", ":", ",", "|"):
            problem = "the file ends after this entry's comments. Check that it is whole, or remove them."
            raise self.file.error(problem, self.line_at(unfinished.start))


def kind_of(comment: str) -> str:
    """What follows the ``#`` of a comment that a program wrote, and a space for any other."""
    mark = comment.lstrip().replace("#~|", "#|", 1)[1:2]
    return mark if mark and mark in ".:,=|" else " "


def field_lines(keyword: str, text: str) -> list[str]:
    """A keyword and its string, broken after each line feed as gettext does."""
    parts = [f'"{part.translate(_ESCAPED)}"' for part in re.findall(r"[^\n]*\n|[^\n]+", text)]
    return [f"{keyword} {parts[0]}"] if len(parts) == 1 else [f'{keyword} ""', *parts]


def _declared_charset(content: bytes) -> str | None:
    """As msgfmt finds it: anywhere in the header's text, however that is broken into strings."""
    header = _HEADER.search(content)
    declared = header and _CHARSET.search(re.sub(rb'"\s*"', b"", header[1]))
    return declared[1].decode() if declared else None


def _joined(strings: str, encoding: str) -> str:
    """The text of quoted strings. An escape of digits is a byte, in the file's encoding."""

    def character(escape: re.Match[str]) -> str:
        if escape[1]:
            codes = [int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in escape[1].split("\\")[1:]]
            is_wide = len("aa".encode(encoding)) > 2  # In UTF-16 no byte stands alone.
            return bytes(code & 0xFF for code in codes).decode("utf-8" if is_wide else encoding, "surrogateescape")
        return _ESCAPES.get(escape[2], escape[0])

    return "".join([_ESCAPE.sub(character, part) if "\\" in part else part for part in _STRING.findall(strings)])
