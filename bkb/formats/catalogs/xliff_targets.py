"""Writing drafts into an XLIFF segment, marked as the standard and as the segment's own tool mark them."""

from collections.abc import Iterator, Mapping

from bkb.formats.catalogs import xliff
from bkb.formats.catalogs.xliff import Sentence
from bkb.formats.catalogs.xliff_review import DRAFT_STATE, MEMOQ, PHRASE, trados_definitions
from bkb.formats.drafts import Draft
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.markup import XML_SPACE, Element, child, name_of
from bkb.formats.syntax.xml_text import Attributes, XmlText, spelt_attributes


def target_edits(document: XmlText, segment: Element, drafts: Mapping[Sentence, Draft]) -> Iterator[Edit]:
    approved = all(found.approved for found in drafts.values())
    yield document.set_attributes(segment, _segment_marks(segment, approved))
    for sentence, found in drafts.items():
        marks = {"conf": "Translated"} if found.approved else {"conf": "Draft", "origin": "mt", "percent": None}
        yield from (document.set_attributes(each, marks) for each in trados_definitions(segment, sentence.mid))
    [(first, found), *_], split = drafts.items(), child(segment, "seg-source")
    target, attributes = child(segment, "target"), _target_marks(segment, drafts, approved)
    if first.mid is None or split is None:
        content = found.markup
    elif target is not None and xliff.marks_in(target):
        places = {each.target: its.markup for each, its in drafts.items() if each.target is not None}
        content = document.inner(target, [document.rewrite(mark, markup) for mark, markup in places.items()])
    else:
        contents = dict.fromkeys(xliff.marks_in(split).values(), "") | {
            each.source: its.markup for each, its in drafts.items()
        }
        content = document.inner(split, [document.rewrite(mark, markup) for mark, markup in contents.items()])
    if target is not None:
        yield document.rewrite(target, content, attributes)
        return
    before = first.source if split is None else split
    name = f"{before.prefix}:target" if before.prefix else "target"
    spelt = spelt_attributes({**attributes, "xml:space": before.get(XML_SPACE)})
    yield document.insert_after(before, f"<{name}{spelt}>{content}</{name}>")


def _segment_marks(segment: Element, approved: bool) -> Attributes:
    if name_of(segment) == "segment":
        return (
            {"state": "translated", "subState": None}
            if approved
            else {"state": "initial", "subState": "sstc:needs-review"}
        )
    marks: dict[str, str | None] = {}
    if segment.get("approved"):
        marks["approved"] = "yes" if approved else None  # A "no" would outlast a tool's review.
    prefixes = {f"{{{uri}}}": prefix for prefix, uri in segment.nsmap.items()}
    if segment.get(f"{MEMOQ}status"):
        marks[f"{prefixes[MEMOQ]}:status"] = "ManuallyConfirmed" if approved else "MachineTranslated"
    if segment.get(f"{PHRASE}confirmed"):
        marks[f"{prefixes[PHRASE]}:confirmed"] = "1" if approved else "0"
        marks |= {} if approved else {f"{prefixes[PHRASE]}:trans-origin": "mt"}
    return marks


def _target_marks(segment: Element, drafts: Mapping[Sentence, Draft], approved: bool) -> Attributes:
    """A state covers all of a target's sentences, so approving some does not change it."""
    if name_of(segment) == "segment":
        return {}
    if approved and any(not each.is_blank and each not in drafts for each in xliff.sentences_of(segment)):
        return {}
    return {"state": "translated" if approved else DRAFT_STATE, "state-qualifier": None}
