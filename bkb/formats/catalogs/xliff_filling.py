"""Filling the empty targets of an XLIFF 1.2 or 2 file with drafts, each in a state that asks for review."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import quoteattr

from bkb.formats.catalogs import xliff
from bkb.formats.catalogs.xliff import child
from bkb.formats.drafts import Draft, draft
from bkb.formats.job import Job
from bkb.formats.messages import accelerators
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.markup import XML_SPACE, Element, line_of, name_of
from bkb.formats.syntax.xml_text import XmlText

_TARGET_STATE = {"state": "needs-review-translation"}  # XLIFF 1
_SEGMENT_STATE = {"state": "initial", "subState": "sstc:needs-review"}  # XLIFF 2
_APPROVED = {"state": "translated"}  # Both


def fill(job: Job) -> bytes:
    document = XmlText(job.file, job.encoding)
    if name_of(document.root) != "xliff":
        raise job.file.error(f"the root element is <{name_of(document.root)}>, not <xliff>. Check the file's suffix.")
    marks = accelerators.marks_used(source.text or "" for source in document.root.iter("{*}source"))
    edits = list(_language_edits(document, job.target_lang.replace("_", "-")))
    for unit in document.root.iter(*(f"{{*}}{name}" for name in xliff.UNITS)):
        edits += _unit_edits(document, unit, job, marks)
    return document.output(edits)


def _language_edits(document: XmlText, target_lang: str) -> Iterator[Edit]:
    if document.root.get("version", "").startswith("2"):
        holders, attribute = [document.root], "trgLang"
    else:
        holders, attribute = list(document.root.iterchildren("{*}file")), "target-language"
    return (
        document.set_attributes(holder, {attribute: target_lang}) for holder in holders if not holder.get(attribute)
    )


def _unit_edits(document: XmlText, unit: Element, job: Job, marks: set[str]) -> Iterator[Edit]:
    quotations = _quotations(unit)
    yield from (_removal(document, note) for note in quotations)
    for segment in filter(xliff.is_translatable, xliff.segments_of(unit)):
        job.check_languages(*xliff.languages_of(segment))
        split = child(segment, "seg-source")
        source = child(segment, "source") if split is None else split
        if _is_translated(job, segment):
            job.report.kept += 1
            target = child(segment, "target")
            if quotations and target is not None and target.get("state-qualifier") == "mt-suggestion":
                yield _without("state-qualifier", document.set_attributes(target, {}))
        elif source is not None and not xliff.is_blank(source):
            pieces, context = xliff.pieces_of(job.file, source, document), xliff.context_of(unit)
            if found := draft(job, line_of(segment), pieces, context=context, escape=document.escape, marks=marks):
                yield from _target_edits(document, segment, source, found)


def _quotations(unit: Element) -> list[Element]:
    """The notes in which an earlier release quoted the bank, beside drafts that it qualified as "mt-suggestion"."""
    holder = child(unit, "notes")
    notes = list((unit if holder is None else holder).iterchildren("{*}note"))
    ours = [note for note in notes if "sstc" in (note.get("from"), note.get("category"))]
    return [holder] if holder is not None and ours and len(ours) == len(holder) else ours  # <notes> may not be empty.


def _removal(document: XmlText, element: Element) -> Edit:
    span = document.spans[element]
    return Edit(span.start - len(document.gap(element)), span.end, "")


def _is_translated(job: Job, segment: Element) -> bool:
    """Many tools put a copy of the source in an untranslated target, and tell so by its state."""
    source, target = child(segment, "source"), child(segment, "target")
    if target is None or xliff.is_blank(target):
        return False
    state = target.get("state") or segment.get("subState") or segment.get("state")
    if source is None or state not in ("new", "needs-translation", "initial"):
        return True
    return xliff.pieces_of(job.file, source) != xliff.pieces_of(job.file, target)


def _target_edits(document: XmlText, segment: Element, source: Element, found: Draft) -> Iterator[Edit]:
    attributes: dict[str, str] = {}
    if name_of(segment) == "segment":
        marked = document.set_attributes(segment, _APPROVED if found.approved else _SEGMENT_STATE)
        yield _without("subState", marked) if found.approved else marked
    else:
        attributes |= _APPROVED if found.approved else _TARGET_STATE
        if segment.get("approved"):
            marked = document.set_attributes(segment, {"approved": "yes"})
            yield marked if found.approved else _without("approved", marked)  # A "no" would outlast a tool's review.
    if (target := child(segment, "target")) is not None:
        yield _without("state-qualifier", document.rewrite(target, found.markup, attributes))
        return
    if space := source.get(XML_SPACE):
        attributes["xml:space"] = space
    spelt = "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items())
    yield document.insert_after(source, _element(source, "target", spelt, found.markup))


def _without(attribute: str, edit: Edit) -> Edit:
    """An edit that starts with a tag, less an attribute of that tag which told of the element's earlier text."""
    pattern = rf"""^(<(?:[^>"']|"[^"]*"|'[^']*')*?)\s+{attribute}\s*=\s*(?:"[^"]*"|'[^']*')"""
    return edit._replace(text=re.sub(pattern, r"\1", edit.text))


def _element(relative: Element, name: str, attributes: str, content: str) -> str:
    """An element in the namespace of its relative."""
    name = f"{relative.prefix}:{name}" if relative.prefix else name
    return f"<{name}{attributes}>{content}</{name}>"
