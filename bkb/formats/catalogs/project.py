"""Finding a project's catalogs, and for each the file that translates it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from langcodes import tag_distance

from bkb.formats import kinds
from bkb.formats.catalogs import android, gettext, qt, xliff
from bkb.formats.catalogs.paths import Pattern, android_translation, default_pattern, patterns_naming
from bkb.formats.files import File
from bkb.formats.intake import ReadOptions
from bkb.formats.languages import same_language
from bkb.formats.syntax.markup import root_name
from bkb.formats.syntax.po_text import PoText
from bkb.formats.syntax.xml_text import XmlText
from sstc.errors import InputError

# What is in these was built or fetched, and is not the project's to translate.
_FOREIGN_FOLDERS = {"node_modules", "bower_components", "vendor", "site-packages", "Pods", "build", "dist", "target"}


class Catalog(NamedTuple):
    source: Path
    target: Path  # It may not exist yet. A file with both languages may be its own source.


def catalogs_in(folder: Path, source_lang: str, target_lang: str) -> list[Catalog]:
    """In order of path. A file that cannot be read counts as a catalog if its path is that of one."""
    if not folder.is_dir():
        raise InputError(f"{folder}: this is no folder. Give the folder of a project.")
    finder, files = _Finder(folder, source_lang, target_lang), list(_files_in(folder))
    by_target: dict[Path, Path] = {}
    for path in sorted(files, key=finder.rank):
        if target := finder.translation_of(path):
            by_target.setdefault(target, path)
    for path in files:
        if path not in by_target and path not in by_target.values() and finder.is_bilingual(path):
            by_target[path] = path
    return sorted(Catalog(source, target) for target, source in by_target.items())


def _files_in(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: cannot read the folder: {error.strerror}. Check its permissions.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if name not in _FOREIGN_FOLDERS and not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from (path for path in paths if path.suffix in {*kinds.BY_SUFFIX, ".xml"} and path.is_file())


class _Finder:
    def __init__(self, folder: Path, source_lang: str, target_lang: str) -> None:
        self._folder, self._source_lang, self._target_lang = folder, source_lang, target_lang
        self._languages = source_lang, target_lang

    def rank(self, path: Path) -> tuple[bool, int, int]:
        """Where several files could be the source of one translation: a template, then en, en-US and en-GB."""
        return path.suffix != ".pot", self._distance(path), len(str(path))

    def translation_of(self, path: Path) -> Path | None:
        """Where the translation of a source file belongs. None for any other file."""
        if path.suffix == ".xml":
            return android_translation(path, self._target_lang) if _is_android_default(path) else None
        module = kinds.BY_SUFFIX.get(path.suffix, "")
        if not module.startswith("catalogs.") or module == kinds.SHEET or _is_typescript(path):
            return None
        if module == kinds.QT and _has_only_plurals(path):
            return None
        if module == kinds.XCSTRINGS:
            return path
        if path.suffix == ".pot":
            return self._chosen([*self._patterns(path.with_suffix(".po")), *_gettext_patterns(path)])
        if patterns := self._patterns(path):
            is_translation = module in kinds.BILINGUAL and self._distance(path)  # As en_GB.po is.
            return None if is_translation else self._chosen(patterns)
        beside = default_pattern(path)
        is_source = beside and (path.name == "messages.properties" or beside.is_used(self._languages))
        return self._chosen([beside]) if beside and is_source else None

    def is_bilingual(self, path: Path) -> bool:
        """Whether a file holds its sources itself, and is for the target language."""
        module, file = kinds.BY_SUFFIX.get(path.suffix), File.at(path)
        if module not in (kinds.PO, kinds.XLIFF, kinds.QT) or path.suffix == ".pot" or _is_typescript(path):
            return False
        codes: tuple[str, ...] = ()
        with suppress(InputError):
            if module == kinds.PO:
                codes = gettext.languages_of(file, PoText(file, None).metadata, self._languages)[1:]
            else:
                codes = (qt if module == kinds.QT else xliff).languages(file, ReadOptions(*self._languages))[1:]
        if any(codes):
            return any(same_language(code, self._target_lang) for code in codes)
        return any(patterns_naming(path, self._target_lang))

    def _patterns(self, source: Path) -> list[Pattern]:
        return list(patterns_naming(source, self._source_lang, len(source.relative_to(self._folder).parts)))

    def _distance(self, source: Path) -> int:
        """From the source language to the variety of it that a path names."""
        codes = [pattern.code_in(source).replace("-r", "-") for pattern in self._patterns(source)]
        return tag_distance(self._source_lang, codes[0]) if codes else 0

    def _chosen(self, patterns: list[Pattern]) -> Path:
        """The file that the language has, else one that is named as those of other languages are."""
        existing = next(filter(None, (pattern.existing(self._target_lang) for pattern in patterns)), None)
        pattern = next((each for each in patterns if each.is_used(self._languages)), patterns[0])
        is_gettext_style = pattern.after.endswith((".po", ".arb", ".properties", ".ts"))
        return existing or pattern.path(self._target_lang.replace(*("-", "_") if is_gettext_style else ("_", "-")))


def _gettext_patterns(template: Path) -> list[Pattern]:
    """``ms.po`` can serve only where a folder has one template."""
    folder, domain = f"{template.parent}{os.sep}", template.stem
    is_alone = len(list(template.parent.glob("*.pot"))) == 1
    homes = [folder] + [f"{template.parent.parent}{os.sep}"] * (template.parent.name in ("templates", "pot"))
    patterns = [
        Pattern(home, str(Path(os.sep, *inner, f"{domain}.po"))) for home in homes for inner in (["LC_MESSAGES"], [])
    ]
    patterns += [Pattern(f"{folder}{domain}{mark}", ".po") for mark in ".-_"]
    return [Pattern(folder, ".po")] * is_alone + patterns


def _is_typescript(path: Path) -> bool:
    return path.suffix == ".ts" and root_name(File.at(path), None) != "TS"


def _has_only_plurals(catalog: Path) -> bool:
    """As the file for the source language has, if lupdate keeps each of the others up to date itself."""
    with suppress(InputError):
        return {each.get("numerus") for each in XmlText(File.at(catalog), None).root.iter("message")} == {"yes"}
    return False


def _is_android_default(path: Path) -> bool:
    if path.parent.name != "values" or path.name.startswith("donottranslate"):
        return False
    try:
        file = File.at(path)
        return root_name(file, None) == "resources" and any(
            map(android.is_translatable, android.resources_of(XmlText(file, None)).values())
        )
    except InputError:
        return True
