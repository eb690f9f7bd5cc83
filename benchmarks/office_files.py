"""Whether other people's office files still open after translation, and differ only in their text and its language.

The comparison shares no code with the product. It sees a paragraph as a bag of things and a set of run properties.
"""

import io
import random
import subprocess
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from benchmarks.measures import show_table
from bkb.formats.documents import translate_file
from sstc import InputError, Translator

SAMPLE = {".docx": 20, ".pptx": 10, ".xlsx": 12, ".odt": 8}

_LARGEST, _FEWEST_TEXTS = 500_000, 5
_PARAGRAPHS = {"p", "h", "si", "is", "text"}
_RUNS = {"r", "t", "span", "s", "proofErr", "softHyphen", "noBreakHyphen"}  # How text is divided, and spell-checked.
_TEXTS = {
    "language",
    "index-title-template",
    "oddHeader",
    "oddFooter",
    "evenHeader",
    "evenFooter",
    "firstHeader",
    "firstFooter",
}
_LANGUAGE = {"lang", "altLang", "language", "country", "rfc-language-tag", "err", "dirty", "noProof", "smtClean"}
_TEXT_ATTRIBUTES = {
    "dataValidation": {"prompt", "promptTitle", "error", "errorTitle"},
    **{name: {"title", "descr"} for name in ("docPr", "cNvPr")},  # Alternative texts.
    **{name: {"alt"} for name in ("shape", "group")},
    **{name: {"val"} for name in ("tblCaption", "tblDescription")},
    **{name: {"tooltip", "title"} for name in ("hyperlink", "hlinkClick", "a")},
    "tableColumn": {"name", "totalsRowLabel"},  # Copies of cells, as a pivot table's items are.
    "s": {"v"},
    **{
        name: {"num-prefix", "num-suffix", "num-list-format"}
        for name in ("list-level-style-number", "outline-level-style")
    },
    "table-cell": {"string-value"},
    "textpath": {"string"},  # WordArt.
    "lvlText": {"val"},  # Such as "Chapter %1".
}


def name_of(node: object) -> str:
    return str(getattr(node, "tag", node)).rpartition("}")[2]


def own(element: etree._Element) -> tuple:
    """Its name, its attributes and any text that is not for a reader, such as a formula or a field's instruction."""
    name, above = name_of(element), [name_of(each) for each in element.iterancestors()]
    is_label = name == "v" and (element.getparent().get("t") == "str" or {"strCache", "multiLvlStrCache"} & {*above})
    is_label = is_label or ("svg-compatible" in element.tag and name in ("title", "desc"))
    is_text = name in _PARAGRAPHS | _TEXTS or is_label or ("text:1.0" in element.tag and name.endswith(("a", "-ref")))
    ignored = _LANGUAGE | _TEXT_ATTRIBUTES.get(name, set())
    attributes = sorted(item for item in element.items() if name_of(item[0]) not in ignored)
    return element.tag, *attributes, "" if is_text else (element.text or "").strip()


def shape(element: etree._Element) -> tuple:
    """All but the text and the language. Things may change places only inside a paragraph."""
    children = [child for child in element.iterchildren("*") if name_of(child) not in _LANGUAGE]
    if name_of(element) in _PARAGRAPHS and not element.tag.endswith("office:1.0}text"):
        return own(element), tuple(sorted(things_in(element), key=str))
    shapes = [shape(child) for child in children]
    return own(element), tuple(each for each in shapes if not is_bare_default(each))


def is_bare_default(found: tuple) -> bool:
    """What is left of the default language, in a file that had no defaults."""
    return name_of(found[0][0]) in ("docDefaults", "rPrDefault", "rPr") and len(found[0]) == 2 and not found[1]


def things_in(parent: etree._Element) -> Iterator[tuple]:
    for child in parent.iterchildren("*"):
        if name_of(child) in _PARAGRAPHS:
            yield shape(child)
        elif name_of(child) in _RUNS:
            yield from things_in(child)
        elif not (name_of(child) == "rPr" and name_of(parent) == "r") and name_of(child) not in _LANGUAGE:
            yield own(child), tuple(sorted(things_in(child), key=str))


def formats_in(root: etree._Element) -> Counter[tuple]:
    """For each paragraph, the properties of each run that has letters."""
    found = Counter()
    for paragraph in root.iter("{*}p", "{*}h", "{*}si"):
        runs = [run for run in paragraph.iter("{*}r", "{*}span") if any(map(str.isalpha, "".join(run.itertext())))]
        properties = [run if name_of(run) == "span" else run.find("{*}rPr") for run in runs]
        described = {
            own(each)[:-1] if name_of(each) == "span" else shape(each) for each in properties if each is not None
        }
        found.update(each for each in described if not (name_of(each[0][0]) == "rPr" and is_bare_default(each)))
    return found


def differences(source: Path, translation: Path) -> tuple[list[str], int, int]:
    """The parts that differ in more than text; how many formats of runs the paragraphs had; and how many they lost."""
    with zipfile.ZipFile(source) as before, zipfile.ZipFile(translation) as after:
        if before.namelist() != after.namelist():
            return ["the list of parts"], 0, 0
        parts, formats, lost = [], 0, 0
        for name in (name for name in before.namelist() if before.read(name) != after.read(name)):
            old, new = etree.fromstring(before.read(name)), etree.fromstring(after.read(name))
            had, has = formats_in(old), formats_in(new)
            parts += [name] * (shape(old) != shape(new))
            formats, lost = formats + had.total(), lost + (had - has).total()
    return parts, formats, lost


def translated_sample(translator: Translator, folder: Path, output: Path) -> Iterator[Path]:
    """Files drawn at random among those that are not refused, and have a few texts."""
    for suffix, wanted in SAMPLE.items():
        paths = [path for path in sorted(folder.rglob(f"*{suffix}")) if path.stat().st_size <= _LARGEST]
        for path in random.Random(0).sample(paths, len(paths)):
            try:
                report = translate_file(path, content := io.BytesIO(), translator.translate, "ms", source_lang="en")
            except InputError as error:
                print(f"Refused: {error}")
                continue
            if report.translated >= _FEWEST_TEXTS:
                (output / path.name).write_bytes(content.getvalue())
                yield path
                if not (wanted := wanted - 1):
                    break


def show_real_files(translator: Translator, folder: Path, output: Path) -> None:
    """A file opens if LibreOffice makes a PDF of it. The translations and PDFs are left in `output`."""
    output.mkdir(parents=True, exist_ok=True)
    sources, rows = list(translated_sample(translator, folder, output)), []
    for suffix in SAMPLE:
        paths, pdfs = [path for path in sources if path.suffix == suffix], output / suffix[1:]
        for old in pdfs.glob("*.pdf"):
            old.unlink()
        with tempfile.TemporaryDirectory() as profile:
            command = ["soffice", f"-env:UserInstallation={Path(profile).as_uri()}", "--convert-to", "pdf", "--outdir"]
            subprocess.run([*command, pdfs, *(output / path.name for path in paths)], check=True, capture_output=True)
        closed = [path.name for path in paths if not (pdfs / f"{path.stem}.pdf").exists()]
        parts, formats, lost = zip(*(differences(path, output / path.name) for path in paths), strict=True)
        unlike = [f"{path.name}: {', '.join(names)}" for path, names in zip(paths, parts, strict=True) if names]
        print(*(f"Does not open: {name}\n" for name in closed), *(f"Differs: {name}\n" for name in unlike), end="")
        kept = f"{sum(formats) - sum(lost)} of {sum(formats)}"
        rows.append((suffix, len(paths), len(paths) - len(closed), len(paths) - len(unlike), kept))
    show_table("Real files", ["Kind", "Files", "Open", "Only text and language differ", "Run formats kept"], rows)
