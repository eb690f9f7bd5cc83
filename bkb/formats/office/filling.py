"""Translating an office document, whose format is told by what it holds rather than by its name."""

from bkb.formats.job import Job
from bkb.formats.office import docx, odf, pptx, xlsx
from bkb.formats.office.document import Document

_BY_ROOT = {"document": docx, "presentation": pptx, "workbook": xlsx}  # That of the main part.
_OPEN_DOCUMENTS = tuple(f"application/vnd.oasis.opendocument.{kind}".encode() for kind in ("text", "presentation"))


def fill(job: Job) -> bytes:
    document = Document(job)
    package = document.package
    main = next(iter(package.related("", "officeDocument")), None)
    if main and (module := _BY_ROOT.get(package.root_name(main))):
        module.translate(document, main)
        for part in package.related("", "core-properties"):
            document.retag_properties(part)
    elif "mimetype" in package and package.content("mimetype").startswith(_OPEN_DOCUMENTS):
        odf.translate(document)
    elif main or "mimetype" in package:
        raise job.file.error("this kind of document cannot be translated. Save it as .docx, .pptx, .xlsx or .odt.")
    else:
        raise package.damaged("it has no main part")
    return b"" if job.is_rehearsal else package.packed()
