"""Making or completing a translation of Android's string resources. A comment marks each draft."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from bkb.formats.catalogs import android
from bkb.formats.drafts import draft
from bkb.formats.job import Job
from bkb.formats.languages import plural_categories
from bkb.formats.syntax.edits import Edit
from bkb.formats.syntax.markup import Element, line_of, name_of
from bkb.formats.syntax.xml_text import XmlText

_ESCAPES = str.maketrans({"\\": r"\\", "'": r"\'", '"': r"\"", "\n": r"\n", "\t": r"\t"})
_UNSEEN = re.compile(r"[\x00-\x1f\ud800-\udfff\xa0]|(?<= ) ")
# An earlier release quoted the bank in the comment on each draft.
_QUOTATION = re.compile(r"(<!--\s*(?:Needs review\.\s*)?)Closest example \(\d+%\).*?(?=-->)", re.DOTALL)


def fill(job: Job) -> bytes:
    document = XmlText(job.file, job.encoding)
    if job.earlier:
        earlier = XmlText(job.earlier, job.encoding)
        return _output(earlier, _completion(document, earlier, job))
    return _output(document, _translation(document, job))


def _output(document: XmlText, edits: Iterable[Edit]) -> bytes:
    return document.output([Edit(0, len(document.text), _QUOTATION.sub(r"\1", document.edited(edits)))])


def _translation(document: XmlText, job: Job) -> Iterator[Edit]:
    """A resource without a draft is left out: the app then shows the source, where an empty one would show nothing."""
    for resource in filter(android.is_translatable, android.resources_of(document).values()):
        span = document.spans[resource]
        if android.is_draft(resource):
            job.report.kept += 1
        elif markup := _drafted(document, resource, job):
            yield Edit(span.start, span.end, markup)
        elif not job.in_place:
            yield Edit(span.start - len(document.gap(resource)), span.end, "")


def _completion(document: XmlText, earlier: XmlText, job: Job) -> Iterator[Edit]:
    translations, added = android.resources_of(earlier), ""
    for key, resource in android.resources_of(document).items():
        translation = translations.get(key)
        if not android.is_translatable(resource):
            continue
        if translation is not None and not android.is_blank(translation):
            job.report.kept += 1
        elif translation is not None and _has_own_markup(translation, resource):
            problem = "not translated, because its empty translation has a comment or markup of its own"
            job.warn(line_of(resource), f"{problem}. Translate it by hand.")
        elif markup := _drafted(document, resource, job):
            if translation is None:
                added += earlier.with_own_newlines(document.gap(resource) + markup)
            else:
                yield Edit(earlier.spans[translation].start, earlier.spans[translation].end, markup)
    root = earlier.root
    prefixes = {f"xmlns:{name}": uri for name, uri in document.root.nsmap.items() if name and name not in root.nsmap}
    if not earlier.end_tag(root):
        yield earlier.rewrite(root, added + earlier.newline, prefixes)
        return
    end = len(earlier.text[: earlier.spans[root].inner_end].rstrip())
    yield from (earlier.set_attributes(root, prefixes), Edit(end, end, added))


def _has_own_markup(blank: Element, resource: Element) -> bool:
    """Whether an empty translation holds what would be lost if a draft of the resource took its place."""
    return not set(blank.items()) <= set(resource.items()) or any(
        node.tag != "item" for node in blank.iterdescendants()
    )


def _drafted(document: XmlText, resource: Element, job: Job) -> str | None:
    """The markup of a resource in translation, after its comment."""
    items = android.items_of(resource)
    is_plural = name_of(resource) == "plurals" and "other" in items
    if is_plural:
        items = {name: items.get(name, items["other"]) for name in plural_categories(job.target_lang) or items}
    items = {label: item for label, item in items.items() if android.has_text(item)}
    literal = all("<![CDATA[" in document.whole(item) and not len(item) for item in items.values())
    forms = [android.pieces_of(document, item) for item in items.values()]
    escape = partial(_escaped, document=None if literal else document)
    if not (found := draft(job, line_of(resource), *forms, context=resource.get("name", ""), escape=escape)):
        return None
    edits = [
        document.rewrite(item, _content(form, literal), {"quantity": label} if is_plural else {})
        for (label, item), form in zip(items.items(), found.forms, strict=True)
    ]
    if is_plural and edits:
        replaced = list(android.items_of(resource).values())
        joined = document.gap(replaced[0]).join(edit.text for edit in edits)
        edits = [Edit(document.spans[replaced[0]].start, document.spans[replaced[-1]].end, joined)]
    span = document.spans[resource]
    return f"<!-- {android.REVIEW} -->{document.gap(resource)}{document.edited(edits, span.start, span.end)}"


def _escaped(text: str, document: XmlText | None) -> str:
    text = _UNSEEN.sub(lambda unseen: f"\\u{ord(unseen[0]):04X}", text.translate(_ESCAPES))
    return document.escape(text) if document else text.replace("]]>", "]]]]><![CDATA[>")


def _content(markup: str, literal: bool) -> str:
    """With what Android would trim, or take for a reference, escaped."""
    markup = re.sub(r"^(?=[@?])", r"\\", re.sub("^ | $", r"\\u0020", markup))
    return f"<![CDATA[{markup}]]>" if literal else markup
