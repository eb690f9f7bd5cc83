"""Translation Memory eXchange, 1.1 to 1.4. Reading and writing both stream."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from itertools import islice
from typing import BinaryIO

from lxml import etree

from bkb.formats.corpora.tmx_review import mark_of
from bkb.formats.files import File
from bkb.formats.intake import Intake, ReadOptions, Skip
from bkb.formats.languages import pick, same_language
from bkb.formats.messages.examples import examples_of, masked
from bkb.formats.messages.inline import Code, Piece, Shape
from bkb.formats.syntax import markup
from bkb.formats.syntax.markup import XML_LANG, Element, line_of, name_of
from sstc.errors import InputError
from sstc.model import Example, Kind

_TOOL = "sstc-mt"
_UNITS_SAMPLED = 1_000  # For the languages, since a header names only one.


def read(file: File, intake: Intake) -> Iterator[Example]:
    wanted = intake.options.languages
    others: dict[str, None] = {}
    found = own = False
    for unit in markup.streamed(file, intake.options.encoding, "tmx", "header", "tu"):
        if name_of(unit) == "header":
            own = unit.get("creationtool") == _TOOL
            continue
        variants = list(unit.iterchildren("{*}tuv"))
        codes = tuple(map(_language_of, variants))
        if not all(codes):
            intake.reject(file.error("a <tuv> has no language. Add xml:lang to it.", line_of(unit)))
        elif order := pick(codes, *wanted):
            found = True
            targets = [each for each, code in zip(variants, codes, strict=True) if code == codes[order[1]]]
            for target in targets if codes[order[0]] != codes[order[1]] else [variants[order[1]]]:
                sides = unit, variants[order[0]], target, own
                yield from intake.taken(mark_of(*sides), partial(_examples, file, *sides))
        else:
            others |= intake.skip_unpaired(codes)
    if others and not found:
        raise intake.other_languages(file, others)


def languages(file: File, options: ReadOptions) -> tuple[str, ...]:
    source, codes = "", dict[str, None]()
    for element in islice(markup.streamed(file, options.encoding, "tmx", "header", "tu"), _UNITS_SAMPLED):
        source = source or element.get("srclang", "")
        codes.update(dict.fromkeys(filter(None, map(_language_of, element.iterchildren("{*}tuv")))))
    return tuple(sorted(codes, key=lambda code: not same_language(code, source)))


def write(examples: Iterable[Example], stream: BinaryIO, source_lang: str, target_lang: str) -> None:
    source_lang, target_lang = source_lang.replace("_", "-"), target_lang.replace("_", "-")
    about = {"creationtool": _TOOL, "creationtoolversion": version(_TOOL), "segtype": "sentence", "o-tmf": "bkb"}
    header = etree.Element("header", about, adminlang="en", srclang=source_lang, datatype="plaintext")
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n  ')
    stream.write(etree.tostring(header) + b"\n  <body>\n")
    for example in examples:
        unit = etree.Element("tu", {"tuid": example.name} if example.name else {})
        kind = "" if example.kind is Kind.EXAMPLE else example.kind.value
        for name, value in (("x-origin", example.origin), ("x-context", example.context), ("x-kind", kind)):
            if value:
                etree.SubElement(unit, "prop", type=name).text = value
        for code, text in ((source_lang, example.source), (target_lang, example.target)):
            etree.SubElement(etree.SubElement(unit, "tuv", {XML_LANG: code}), "seg").text = text
        unit.text = "\n      "
        for child in unit:
            child.tail = "\n      " if child.getnext() is not None else "\n    "
        stream.write(b"    " + etree.tostring(unit, encoding="UTF-8") + b"\n")
    stream.write(b"  </body>\n</tmx>\n")


def _language_of(variant: Element) -> str:
    return variant.get(XML_LANG) or variant.get("lang", "")


def _examples(
    file: File, unit: Element, source: Element, target: Element, own: bool, intake: Intake
) -> Iterator[Example]:
    properties = {prop.get("type", "").lower(): prop.text or "" for prop in unit.iter("{*}prop")}
    try:
        texts = masked(_segment_of(file, source), _segment_of(file, target))
    except InputError as error:
        intake.reject(error)
        return
    if not texts[0].strip():
        intake.skip(Skip.UNTRANSLATED)
    elif not own:
        yield from examples_of(intake, file, line_of(unit), *texts, properties.get("x-msgctxt", ""))
    else:
        kind = intake.options.kind or next((kind for kind in Kind if kind == properties.get("x-kind")), Kind.EXAMPLE)
        context, origin = properties.get("x-context", ""), properties.get("x-origin", "")
        for example in intake.examples(file, line_of(unit), *texts, context, origin):
            yield example if example.kind is kind else replace(example, kind=kind)


def _segment_of(file: File, variant: Element) -> str | list[Piece]:
    segment = next(variant.iterchildren("{*}seg"), None)
    if segment is None:
        raise file.error("a <tuv> has no <seg>. Put its text in one.", line_of(variant))
    return list(_pieces(file, segment, {})) if len(segment) else segment.text or ""


def _pieces(file: File, parent: Element, opened: dict[str | None, str]) -> Iterator[Piece]:
    """`x` matches a code with its twin in the other language, and `i` a <bpt> with its <ept>."""
    yield parent.text or ""
    for position, child in enumerate(parent):
        markup.refuse_entity(file, child)
        name, native = name_of(child), child.text or ""
        if name == "bpt":
            key = opened[child.get("i")] = f"pair {child.get('x') or child.get('i')}"
            yield Code(Shape.OPEN, key, native=native)
        elif name == "ept":
            yield Code(Shape.CLOSE, opened.get(child.get("i"), f"end {position}"), native=native)
        elif name in ("ph", "it", "ut"):
            shape = Shape.WORD if name == "ph" and not native.startswith("<") else Shape.EMPTY
            yield Code(shape, child.get("x") or native or position, native=native)
        elif name:
            yield from _pieces(file, child, opened)
        yield child.tail or ""
