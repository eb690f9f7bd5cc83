"""TermBase eXchange. Both TBX 2008 (``<martif>``) and 2019 are read. The first, which most tools read, is written."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import BinaryIO

from lxml import etree

from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip
from bkb.formats.languages import pick
from bkb.formats.statuses import Status, mark_of, status_of, truth_of
from bkb.formats.syntax import markup
from bkb.formats.syntax.markup import XML_LANG, Element, all_text, line_of, name_of
from sstc.model import Example, Kind

_TOOL = "sstc-mt"
_ENTRIES_SAMPLED = 1_000  # For the languages.
_STATUS_TYPES = {
    "administrativestatus",
    "normativeauthorization",
    "usagestatus",
    "processstatus",
    "elementworkingstatus",
    "status",
}
_UNFINISHED = ("unprocessed", "provisionallyprocessed", "starterelement", "workingelement")
_HEADER = """<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX" xml:lang="{language}">
  <martifHeader>
    <fileDesc>
      <sourceDesc><p>{tool}</p></sourceDesc>
    </fileDesc>
  </martifHeader>
  <text>
    <body>
"""


def read(file: File, intake: Intake) -> Iterator[Example]:
    """Each source term of a concept, with the target term that is preferred, or else the first."""
    wanted, others, found, own = intake.options.languages, dict[str, None](), False, False
    for entry in _elements(file, intake.options):
        if name_of(entry) == "sourceDesc":
            own = all_text(entry).strip() == _TOOL
            continue
        terms = _terms_by_language(entry)
        if order := pick(tuple(terms), *wanted):
            found, (sources, targets) = True, (list(terms.values())[side] for side in order)
            usable = [term for term in targets if _mark_of(term) is not Skip.REJECTED]
            best = sorted(usable, key=lambda term: (bool(_mark_of(term)), not _is_preferred(term)))[:1]
            for source in sources:
                for target in (*best, *(term for term in targets if term not in usable)):
                    # A source term counts even if it is deprecated, since a text may still have it.
                    yield from intake.taken(_mark_of(target), partial(_examples, file, entry, source, target, own))
        else:
            others |= intake.skip_unpaired(terms)
    if others and not found:
        raise intake.other_languages(file, others)


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    entries = islice(_elements(file, options), _ENTRIES_SAMPLED)
    return tuple(dict.fromkeys(code for entry in entries for code in _terms_by_language(entry)))


def write(terms: Iterable[Example], stream: BinaryIO, source_lang: str, target_lang: str) -> None:
    codes = source_lang.replace("_", "-"), target_lang.replace("_", "-")
    stream.write(_HEADER.format(language=codes[0], tool=_TOOL).encode())
    for number, term in enumerate(terms, 1):
        entry = etree.Element("termEntry", id=f"c{number}")
        for name, value in (("source", term.origin), ("applicationSubset", term.context)):
            if value:
                etree.SubElement(entry, "admin", type=name).text = value
        for code, text in zip(codes, (term.source, term.target), strict=True):
            group = etree.SubElement(etree.SubElement(entry, "langSet", {XML_LANG: code}), "tig")
            etree.SubElement(group, "term").text = text
        etree.indent(entry, level=3)
        stream.write(b"      " + etree.tostring(entry, encoding="UTF-8") + b"\n")
    stream.write(b"    </body>\n  </text>\n</martif>\n")


def _elements(file: File, options: ReadOptions) -> Iterator[Element]:
    root = "tbx" if markup.root_name(file, options.encoding) == "tbx" else "martif"
    return markup.streamed(file, options.encoding, root, "sourceDesc", "termEntry", "conceptEntry")


def _terms_by_language(entry: Element) -> dict[str, list[Element]]:
    found: dict[str, list[Element]] = {}
    for section in entry.iterchildren("{*}langSet", "{*}langSec"):
        for term in (term for term in section.iter("{*}term") if all_text(term).strip()):
            found.setdefault(section.get(XML_LANG) or section.get("lang") or "und", []).append(term)
    return found


def _notes_on(term: Element) -> Iterator[tuple[str, str]]:
    """The type and the value of each note on a term, on its language and on its concept."""
    for holder in term.iterancestors():
        for note in holder.iterchildren("*"):
            note = note[0] if name_of(note).endswith("Grp") and len(note) else note
            yield note.get("type", name_of(note)).lower(), (note.text or "").strip()
        if name_of(holder) in ("termEntry", "conceptEntry"):
            break


def _mark_of(term: Element) -> Skip | None:
    statuses = []
    for name, value in _notes_on(term):
        if name in _STATUS_TYPES:
            statuses.append(Status.UNAPPROVED if value.lower() in _UNFINISHED else status_of(value))
        elif name == "forbidden" and truth_of(value):
            statuses.append(Status.REJECTED)
    return mark_of(statuses)


def _is_preferred(term: Element) -> bool:
    return any(name in _STATUS_TYPES and value.lower().startswith("prefer") for name, value in _notes_on(term))


def _examples(file: File, entry: Element, source: Element, target: Element, own: bool, intake: Intake) -> list[Example]:
    for node in (*source, *target):
        markup.refuse_entity(file, node)
    notes = dict(_notes_on(target)) if own else {}
    ours, theirs = (re.sub(r"\s*\n\s*", " ", all_text(term)) for term in (source, target))
    context, origin = notes.get("applicationsubset", ""), notes.get("source", "")
    examples = intake.examples(file, line_of(entry), ours, theirs, context, origin)
    return [replace(example, kind=intake.options.kind or Kind.TERM) for example in examples]
