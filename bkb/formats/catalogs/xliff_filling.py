"""Filling the empty targets of an XLIFF 1.2 or 2 file with drafts, each in a state that asks for review."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bkb.formats.catalogs import read_back, record, releases, xliff, xliff_merging
from bkb.formats.catalogs.xliff import Sentence
from bkb.formats.catalogs.xliff_inline import pieces_of
from bkb.formats.catalogs.xliff_review import is_locked, is_unstarted
from bkb.formats.catalogs.xliff_targets import target_edits
from bkb.formats.drafts import Draft, Known, draft, text_of
from bkb.formats.files import File
from bkb.formats.job import Job
from bkb.formats.languages import same_language
from bkb.formats.messages import accelerators
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.markup import Element, all_text, child, line_of, name_of
from bkb.formats.syntax.xml_text import XmlText


def fill(job: Job) -> bytes:
    document, changed = _for_target(job.file, job), set[str]()

    def read_earlier(file: File) -> XmlText:
        xliff_merging.check_related(document, earlier := _for_target(file, job))
        return earlier

    if earlier := job.last_release(read_earlier):
        document, changed = xliff_merging.merged(document, earlier, job)
    elif job.output and not job.in_place:  # What was put aside there is of another document.
        record.keep(job, record.read(job.output), record.Record())
    job = replace(job, file=document.file)
    marks = accelerators.marks_used(source.text or "" for source in document.root.iter("{*}source"))
    sentences, drafts = _sentences(document), dict[int, Draft]()  # By the place of the sentence.
    for place, (key, unit, sentence) in enumerate(sentences):
        translated = not (sentence.is_blank or _is_starting_point(job.file, sentence))
        if is_locked(sentence.segment, sentence.mid) and not job.editor:
            job.report.kept += translated
            continue
        stale, marked = key in changed and not translated, translated and sentence.mark is not None
        if releases.needs_draft(job, releases.standing_of(translated=translated, stale=stale, marked=marked)):
            pieces, context = pieces_of(job.file, sentence.source, document), xliff.context_of(unit)
            line, known = (
                line_of(sentence.segment),
                _known(document, unit, sentence, translated) if job.editor else None,
            )
            if found := draft(job, line, pieces, context=context, escape=document.escape, marks=marks, known=known):
                drafts[place] = found

    def written() -> bytes:
        edits = list(_language_edits(document, job.target_lang))
        for segment, places in groupby(drafts, lambda place: sentences[place][2].segment):
            edits += target_edits(document, segment, {sentences[place][2]: drafts[place] for place in places})
        return document.output(edits)

    def targets_in(content: bytes) -> dict[int, list[str]]:
        filled = XmlText(file := job.translation(content), job.encoding)
        targets = {place: each.target for place, (_, _, each) in enumerate(_sentences(filled)) if place in drafts}
        return {place: [text_of(pieces_of(file, its, filled))] for place, its in targets.items() if its is not None}

    return read_back.checked(job, drafts, written, targets_in)


def _known(document: XmlText, unit: Element, sentence: Sentence, translated: bool) -> Known:
    target = sentence.target if translated else None
    targets = [] if target is None else [pieces_of(document.file, target, document)]
    notes = [text for note in unit.iter("{*}note") if (text := all_text(note).strip())]
    return Known(targets, translated and sentence.mark is None, notes, is_locked(sentence.segment, sentence.mid))


def _sentences(document: XmlText) -> list[tuple[str, Element, Sentence]]:
    """All that are for translation, each after its unit's key and its unit."""
    return [
        (key, unit, sentence)
        for key, unit in xliff_merging.units_of(document).items()
        for segment in filter(xliff.is_translatable, xliff.segments_of(unit))
        for sentence in xliff.sentences_of(segment)
    ]


def _for_target(file: File, job: Job) -> XmlText:
    """The file, unless it is for other languages. An empty one into its source language is a template."""
    document = XmlText(file, job.encoding)
    if name_of(document.root) != "xliff":
        raise file.error(f"the root element is <{name_of(document.root)}>, not <xliff>. Check the file's suffix.")
    sentences, edits = [sentence for _, _, sentence in _sentences(document)], list(_unquoting(document))
    languages = {xliff.languages_of(sentence.segment) for sentence in sentences}
    is_template = (
        bool(languages)
        and all(into and same_language(of, into) and not same_language(into, job.target_lang) for of, into in languages)
        and all(sentence.is_blank or _is_copy(file, sentence) for sentence in sentences)
    )
    for source_lang, target_lang in sorted(languages):
        job.check_languages(source_lang, "" if is_template else target_lang, file)
    if is_template:
        targets = dict.fromkeys(child(sentence.segment, "target") for sentence in sentences)
        edits = [document.removal(target) for target in targets if target is not None]
        edits += _language_edits(document, job.target_lang, overrule=True)
    return document.after(edits) if edits else document


def _language_edits(document: XmlText, target_lang: str, overrule: bool = False) -> Iterator[Edit]:
    if document.root.get("version", "").startswith("2"):
        holders, attribute = [document.root], "trgLang"
    else:
        holders, attribute = list(document.root.iterchildren("{*}file")), "target-language"
    for holder in holders:
        if overrule or not holder.get(attribute):
            yield document.set_attributes(holder, {attribute: target_lang.replace("_", "-")})


def _is_starting_point(file: File, sentence: Sentence) -> bool:
    """Many tools put a copy of the source in an untranslated target, and tell so by its state."""
    return is_unstarted(sentence.segment, sentence.mid) and _is_copy(file, sentence)


def _is_copy(file: File, sentence: Sentence) -> bool:
    return sentence.target is not None and pieces_of(file, sentence.source) == pieces_of(file, sentence.target)


def _unquoting(document: XmlText) -> Iterator[Edit]:
    """An earlier release quoted the bank in notes, beside drafts that it qualified as "mt-suggestion"."""
    ours = (note for note in document.root.iter("{*}note") if "sstc" in (note.get("from"), note.get("category")))
    for holder, group in groupby(ours, lambda note: next(note.iterancestors())):
        notes, target = list(group), child(holder, "target")
        is_emptied = name_of(holder) == "notes" and len(notes) == len(holder)  # Which it may not be.
        yield from map(document.removal, [holder] if is_emptied else notes)
        if target is not None and target.get("state-qualifier") == "mt-suggestion":
            yield document.set_attributes(target, {"state-qualifier": None})
