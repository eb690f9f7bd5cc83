"""Carrying an XLIFF file's translations over to a new source file: a unit whose source is the same is taken whole."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace

from bkb.formats.catalogs import record, releases, xliff
from bkb.formats.job import Job
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.markup import Element, all_text, child, inherited, line_of, name_of, plain_attributes
from bkb.formats.syntax.xml_text import XmlText


def check_related(document: XmlText, earlier: XmlText) -> None:
    """Refuse a file whose markup would not fit, or whose translations would all be displaced."""
    if (document.root.tag, document.root.prefix) != (earlier.root.tag, earlier.root.prefix):
        raise earlier.file.error("this is not XLIFF of the input's version, so it cannot be added to.")
    sources = {key: _text(unit, "source") for key, unit in units_of(document).items()}
    translated = {key: _text(unit, "source") for key, unit in units_of(earlier).items() if any(_progress(unit))}
    releases.check_related_texts(earlier.file, sources, translated)


def merged(document: XmlText, earlier: XmlText, job: Job) -> tuple[XmlText, set[str]]:
    """The document with all that people put into the earlier file; and the keys of the units whose source changed."""
    units, old = units_of(document), units_of(earlier)
    same = releases.matched(*({key: _identity(unit) for key, unit in side.items()} for side in (units, old)))
    carried = {key: was for key, was in same.items() if _progress(old[was]) >= _progress(units[key])}
    edits = [_carried_unit(document, units[key], earlier, old[was]) for key, was in carried.items()]
    for key, was in carried.items():
        if _progress(units[key])[0] and _text(units[key], "target") != _text(old[was], "target"):
            releases.note_conflict(job, line_of(units[key]))
    for key in units.keys() - same.keys() & old.keys():
        edits += _carried_segments(document, units[key], earlier, old[key])
    gone = {key: old[key] for key in old.keys() - set(same.values()) if any(_progress(old[key]))}
    added = {key: _text(unit, "source") for key, unit in units.items() if key not in same and key not in gone}
    removed = [_text(unit, "source") for key, unit in gone.items() if key not in units or key in same]
    reworded = releases.reworded(added, removed)
    job.report.obsolete += len(removed) - len(reworded)
    _put_aside(job, gone)
    if list(units) == list(old) and all(carried.get(key) == key for key in units):  # Only its remarks can be new.
        return earlier.after(_update(earlier, old[key], document, unit) for key, unit in units.items()), set()
    result = document.after([*edits, *_root_edits(document, earlier)], earlier.file.path)
    return result, reworded | (gone.keys() & units.keys() - same.keys())


def units_of(document: XmlText) -> dict[str, Element]:
    """In order, under keys such as ``app.ts#save``."""
    found, seen = {}, Counter[str]()
    for unit in document.root.iter(*(f"{{*}}{name}" for name in xliff.UNITS)):
        seen[key := f"{inherited(unit, 'original')}#{unit.get('id', '')}"] += 1
        found[key if seen[key] == 1 else f"{key}#{seen[key]}"] = unit
    return found


def _identity(holder: Element) -> Hashable:
    """A source's words and codes. Trados numbers sentences through a file, so those of a split unit cannot move."""
    sources = [source for segment in _segments(holder) if (source := child(segment, "source")) is not None]
    codes = tuple((name_of(code), code.get("id")) for source in sources for code in source.iterdescendants("*"))
    return _text(holder, "source"), codes, holder.get("id") if child(holder, "seg-source") is not None else None


def _segments(holder: Element) -> list[Element]:
    return [holder] if name_of(holder) == "segment" else xliff.segments_of(holder)


def _text(holder: Element, side: str) -> str:
    sides = (child(segment, side) for segment in _segments(holder))
    return " ".join(word for each in sides if each is not None for word in all_text(each).split())


def _progress(holder: Element) -> tuple[int, int]:
    """How many sentences are approved, and how many translated."""
    done = [each for segment in _segments(holder) for each in xliff.sentences_of(segment) if not each.is_blank]
    return sum(sentence.mark is None for sentence in done), len(done)


def _carried_unit(document: XmlText, unit: Element, earlier: XmlText, old: Element) -> Edit:
    span = document.spans[unit]
    return Edit(span.start, span.end, document.with_own_newlines(_update(earlier, old, document, unit).text))


def _update(earlier: XmlText, old: Element, document: XmlText, unit: Element) -> Edit:
    """An earlier unit, with the attributes, notes and contexts that the program now gives it."""
    attributes = {name: value for name, value in plain_attributes(unit).items() if name != "approved"}
    ours, theirs = _remarks(unit), _remarks(old)
    edits = [earlier.set_attributes(old, attributes)]
    edits += (earlier.removal(each) for key, each in theirs.items() if key[0] == "context-group" and key not in ours)
    if added := [remark for key, remark in ours.items() if key not in theirs]:
        edits.append(_remarks_edit(earlier, old, document, added))
    span = earlier.spans[old]
    return Edit(span.start, span.end, earlier.edited(edits, span.start, span.end))


def _remarks(unit: Element) -> dict[tuple[str, ...], Element]:
    holder = child(unit, "notes")
    found = (unit if holder is None else holder).iterchildren("{*}note", "{*}context-group")
    return {(name_of(each), *all_text(each).split()): each for each in found}


def _remarks_edit(earlier: XmlText, old: Element, document: XmlText, remarks: list[Element]) -> Edit:
    """XLIFF 1 has them last in a unit, and XLIFF 2 in <notes>, before all else of its own."""
    if name_of(old) == "unit" and child(old, "notes") is None:
        first = next(old.iterchildren("{*}originalData", "{*}segment", "{*}ignorable"))
        return earlier.insert_before(first, document.whole(next(remarks[0].iterancestors())))
    holder = next(old.iterchildren("{*}notes"), old)
    markup = "".join(document.gap(remark) + document.whole(remark) for remark in remarks)
    return earlier.extension(holder, earlier.with_own_newlines(markup), {})[-1]


def _carried_segments(document: XmlText, unit: Element, earlier: XmlText, old: Element) -> Iterator[Edit]:
    """Those of an XLIFF 2 unit that are the same, though others have changed."""
    ours, theirs = (dict(enumerate(each.iterchildren("{*}segment"))) for each in (unit, old))
    identities = ({place: _identity(segment) for place, segment in side.items()} for side in (ours, theirs))
    for place, was in releases.matched(*identities).items():
        if _progress(theirs[was]) > _progress(ours[place]):
            span, content = document.spans[ours[place]], earlier.inner(theirs[was])
            markup = earlier.rewrite(theirs[was], content, {"id": ours[place].get("id")}).text
            yield Edit(span.start, span.end, document.with_own_newlines(markup))


def _root_edits(document: XmlText, earlier: XmlText) -> Iterator[Edit]:
    """Carried units may use the earlier file's prefixes, and refer to comments that Trados keeps at its top."""
    yield document.set_attributes(document.root, document.missing_prefixes(earlier))
    tags, first = {each.tag for each in document.root}, next(document.root.iterchildren("*"), None)
    for extension in earlier.root.iterchildren("*"):
        if first is not None and extension.tag not in tags and name_of(extension) != "file":
            yield document.insert_before(first, earlier.whole(extension))


def _put_aside(job: Job, units: dict[str, Element]) -> None:
    """XLIFF has no place for a translation whose source is gone. A draft does not push out what it replaced."""
    if job.output and units:
        old = record.read(job.output)
        texts = {
            key: _text(unit, "target") for key, unit in units.items() if _progress(unit)[0] or key not in old.replaced
        }
        record.keep(job, old, replace(old, replaced={**old.replaced, **texts}))
