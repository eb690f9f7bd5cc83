"""Small office documents, made from the XML that matters, and a short notation for what their paragraphs hold."""

import io
import re
import zipfile

from lxml import etree

_OOXML = "http://schemas.openxmlformats.org"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"
NAMESPACES = {
    "w": f"{_OOXML}/wordprocessingml/2006/main",
    "a": f"{_OOXML}/drawingml/2006/main",
    "c": f"{_OOXML}/drawingml/2006/chart",
    "p": f"{_OOXML}/presentationml/2006/main",
    "m": f"{_OOXML}/officeDocument/2006/math",
    "r": f"{_OOXML}/officeDocument/2006/relationships",
    "mc": f"{_OOXML}/markup-compatibility/2006",
    **{name: f"{_ODF}:{name}:1.0" for name in ("office", "text", "style", "manifest")},
    "svg": f"{_ODF}:svg-compatible:1.0",
    "fo": f"{_ODF}:xsl-fo-compatible:1.0",
}
_NOTATION = re.compile(r"(?P<element><[^>]*>)|\[(?P<property>\w*(?: w:[^:]*)?):(?P<content>[^\]]*)\]|[^<\[|]+|\|")


def part(root, content=""):
    declarations = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    return f'<{root} xmlns="{_OOXML}/spreadsheetml/2006/main" {declarations}>{content}</{root}>'


def relationships(*targets):
    """Each is a kind and a part, and has the id r0, r1 and so on."""
    items = (
        f'<Relationship Id="r{number}" Type="{NAMESPACES["r"]}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets)
    )
    return f'<Relationships xmlns="{_OOXML}/package/2006/relationships">{"".join(items)}</Relationships>'


def zipped(parts):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in parts.items():
            packed.writestr(name, text)
    return content.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def docx(body, **related):
    """`related` has the other parts by their kinds, such as `footnotes`."""
    return zipped(
        {
            "_rels/.rels": relationships(("officeDocument", "word/document.xml")),
            "word/document.xml": part("w:document", f"<w:body>{body}</w:body>"),
            "word/_rels/document.xml.rels": relationships(*((kind, f"{kind}.xml") for kind in related)),
            **{f"word/{kind}.xml": content for kind, content in related.items()},
        }
    )


def odt(body, styles="", manifest="", automatic_styles=""):
    automatic = f"<office:automatic-styles>{automatic_styles}</office:automatic-styles>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": part("manifest:manifest", manifest),
            "content.xml": part("office:document-content", f"{automatic}<office:text>{body}</office:text>"),
            "styles.xml": part("office:document-styles", styles),
        }
    )


def paragraph(notation):
    """Word's XML for a notation such as ``the [b:red] c|ar<w:bookmarkEnd/>[:<w:tab/>]``, where a bar ends a run."""

    def run(found):
        if found["element"] or found[0] == "|":
            return found["element"] or ""
        content = found["content"] or found[0]
        properties = f"<w:rPr><w:{found['property']}/></w:rPr>" if found["property"] else ""
        text = content if content.startswith("<") else f'<w:t xml:space="preserve">{content}</w:t>'
        return f"<w:r>{properties}{text}</w:r>"

    return f"<w:p>{_NOTATION.sub(run, notation)}</w:p>"


def inner(content, path):
    """What each element at a path holds, as XML without the declarations of namespaces."""
    elements = etree.fromstring(content).xpath(path, namespaces=NAMESPACES)
    return [re.sub(r"^<[^>]*>|</[^>]*>$", "", etree.tostring(each, encoding=str, with_tail=False)) for each in elements]


def notations(content):
    """Those of the paragraphs of a part of a Word document."""

    def notation(xml):
        xml = re.sub(r"<w:t(?: [^>]*)?>([^<]*)</w:t>", r"\1", xml)
        xml = re.sub(r"<w:r><w:rPr><w:([^>]*)/></w:rPr>(.*?)</w:r>", r"[\1:\2]", xml)
        return re.sub(r"<w:r>(.*?)</w:r>", lambda run: f"[:{run[1]}]" if run[1].startswith("<") else run[1], xml)

    return list(map(notation, inner(content, "//w:p[not(.//w:p)]")))


def xlsx(rows, more="", names="", **related):
    """A cell is a shared string, or else the XML that follows `<c r="A1"`. `more` follows the cells in their sheet."""
    strings = {}

    def cell(row, column, text):
        start = f'<c r="{"ABCDEF"[column]}{row}"'
        if text.startswith((">", " t=", " s=")):
            return f"{start}{text}</c>"
        string = text if text.startswith("<") else f"<t>{text}</t>"
        return f'{start} t="s"><v>{strings.setdefault(string, len(strings))}</v></c>'

    data = "".join(
        f'<row r="{row}">{"".join(cell(row, *each) for each in enumerate(cells) if each[1])}</row>'
        for row, cells in enumerate(rows, 1)
    )
    return zipped(
        {
            "_rels/.rels": relationships(("officeDocument", "xl/workbook.xml")),
            "xl/workbook.xml": part("workbook", f'<sheets><sheet name="Cars" r:id="r0"/></sheets>{names}'),
            "xl/_rels/workbook.xml.rels": relationships(("worksheet", "sheet.xml"), ("sharedStrings", "/xl/texts.xml")),
            "xl/sheet.xml": part("worksheet", f"<sheetData>{data}</sheetData>{more}"),
            "xl/_rels/sheet.xml.rels": relationships(*((kind, f"{kind}.xml") for kind in related)),
            "xl/texts.xml": part("sst", "".join(f"<si>{string}</si>" for string in strings)),
            **{f"xl/{kind}.xml": content for kind, content in related.items()},
        }
    )
