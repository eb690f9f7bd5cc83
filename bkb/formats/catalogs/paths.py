"""Where projects keep a catalog's translations: at the same path, but for the part that names the language."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bkb.formats.languages import base_of, closeness, language_named, same_language

_CODE = r"[a-z]{2,3}(?:[-_][A-Z][a-z]{3})?(?:[-_](?:r?[A-Z]{2}|[a-z]{2}|\d{3}))?"
_IN_PATH = re.compile(rf"(?<![^\W_])(?=({_CODE})(?![^\W_]))")
_BEFORE_CODE = {".xlf": ".", ".xliff": ".", ".properties": "_", ".ts": "_"}  # messages.ms.xlf, messages_ms.properties
_ANDROID_CODES = {"id": "in", "he": "iw", "yi": "ji"}  # It keeps Java's old ones.


class Pattern(NamedTuple):
    """``Pattern("po/", ".po")`` stands for ``po/de.po``, ``po/ms.po`` and so on."""

    before: str
    after: str

    def path(self, code: str) -> Path:
        return Path(self.before + code + self.after)

    def codes(self) -> list[str]:
        """Those of the files that there are."""
        found = glob.iglob(f"{glob.escape(self.before)}*{glob.escape(self.after)}")  # noqa: PTH207 - It keeps "./".
        parts = (path[len(self.before) : len(path) - len(self.after)] for path in found)
        return sorted(part for part in parts if re.fullmatch(rf"{_CODE}(@\w+)?|b(\+\w+)+", part))

    def code_in(self, path: Path) -> str:
        return str(path).removeprefix(self.before).removesuffix(self.after)

    def existing(self, language: str) -> Path | None:
        """The file for a language, best that for its region too."""
        best = max(self.codes(), key=lambda code: closeness(code, language), default="")
        return self.path(best) if best and same_language(best, language) else None

    def is_used(self, expected: tuple[str, str]) -> bool:
        return any(language_named(code, expected) for code in self.codes())


def patterns_naming(path: Path, language: str, depth: int = 3) -> Iterator[Pattern]:
    """Each way in which the last parts of a path name a language, the nearest to its end first."""
    text, start = str(path), len(str(path)) - len(str(Path(*path.parts[-depth:])))
    for found in reversed(list(_IN_PATH.finditer(text, start, len(text) - len(path.suffix)))):
        if same_language(base := re.split("[-_]", found[1])[0], re.split("[-_]", language)[0]):
            code = language_named(found[1], [language]) or base  # In "en-ui" there is no region.
            if same_language(code, language):
                yield Pattern(text[: found.start()], text[found.start() + len(code) :])


def default_pattern(path: Path) -> Pattern | None:
    """Where the translations are of a source whose path names no language, if its format has a custom."""
    if path.parent.name == "Base.lproj":
        return Pattern(str(path.parent).removesuffix("Base.lproj"), f".lproj{os.sep}{path.name}")
    mark = _BEFORE_CODE.get(path.suffix)
    return Pattern(f"{path.with_suffix('')}{mark}", path.suffix) if mark else None


def android_translation(default: Path, language: str) -> Path:
    """``values-ms/strings.xml`` for ``values/strings.xml``, or the folder that the language has already."""
    folders = Pattern(f"{default.parent}-", "")
    base, *rest = re.split("[-_]", language)
    code = _ANDROID_CODES.get(base_of(base), base_of(base))
    if len(rest) == 1 and len(rest[0]) == 2:
        code = f"{code}-r{rest[0].upper()}"
    elif rest:
        code = "+".join(["b", code, *rest])
    used = folders.codes()
    best = max([*used, code], key=lambda each: (same_language(each, language), each in used, closeness(each, language)))
    return folders.path(best) / default.name


def original_of(translation: Path, source_lang: str, target_lang: str) -> Path | None:
    """The source's file, if a file's path names the target language and that file exists."""
    for pattern in patterns_naming(translation, target_lang, depth=2):
        default = Path(pattern.before[:-1] + pattern.after)  # Android's values for values-ms, and the like in Java.
        has_default = (pattern.before.endswith("values-") or default_pattern(default) == pattern) and default.is_file()
        found = default if has_default else pattern.existing(source_lang)
        if found and found != translation:
            return found
    return None


def is_translation_of(translation: Path, source: Path, source_lang: str, target_lang: str) -> bool:
    """Whether two paths say so, as ``ms.json`` and ``en.json`` in one folder do."""
    original = original_of(translation, source_lang, target_lang)
    return original is not None and original.resolve() == source.resolve()
