"""PowerPoint presentations: each slide with its charts, notes and comments, and then the masters and layouts."""

from bkb.formats.office import drawing
from bkb.formats.office.document import Document
from bkb.formats.syntax.markup import Element


def translate(document: Document, main: str) -> None:
    package = document.package
    with document.editing(main) as presentation:
        drawing.retag(document, presentation)
    for _, slide in package.related_by(main, presentation.iter("{*}sldId")):
        for part in (slide, *package.related(slide, "notesSlide", "comments")):
            with document.editing(part) as root:
                drawing.translate_text(document, root)
                for comment in root.iterfind("{*}cm/{*}text"):
                    document.translate_label(comment, None)
            drawing.translate_graphics(document, part)
    for master in package.related(main, "slideMaster", "notesMaster", "handoutMaster"):
        for part in (master, *package.related(master, "slideLayout")):
            with document.editing(part) as root:
                for shape in filter(_shows_on_slides, root.iter("{*}sp", "{*}graphicFrame")):
                    drawing.translate_text(document, shape, is_copy=True)
                drawing.retag(document, root)


def _shows_on_slides(shape: Element) -> bool:
    """A placeholder's text is only a prompt, such as "Click to add title", unless it is a header or a footer."""
    return all(placeholder.get("type") in ("ftr", "hdr") for placeholder in shape.iter("{*}ph"))
