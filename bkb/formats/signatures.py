"""Files that hold no text that can be got at, told by their names or by their first bytes, and what to do instead."""

import re

from bkb.formats.files import File

PASSWORD = "the file has a password. Open it in its own program, and save a copy without one."

_OLD_FORMAT = "this is {}'s old format, which cannot be translated. Open it and save it as {}."
_WORD, _EXCEL = _OLD_FORMAT.format("Word", ".docx"), _OLD_FORMAT.format("Excel", ".xlsx")
_POWERPOINT = _OLD_FORMAT.format("PowerPoint", ".pptx")
_PDF = (
    "a PDF cannot be translated. Ask for the document that it was made from, or open it in Word and save it as .docx."
)
_IMAGE = "an image cannot be translated. Type its text, or read it with an OCR program, and save that as .docx or .txt."
_RTF = "RTF cannot be translated. Open it and save it as .docx."

ADVICE = {
    **dict.fromkeys([".doc", ".dot"], _WORD),
    **dict.fromkeys([".xls", ".xlt"], _EXCEL),
    **dict.fromkeys([".ppt", ".pps"], _POWERPOINT),
    **dict.fromkeys([".ods", ".xlsb", ".numbers"], "this kind of workbook cannot be translated. Save it as .xlsx."),
    **dict.fromkeys([".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".bmp", ".webp", ".heic"], _IMAGE),
    ".pdf": _PDF,
    ".rtf": _RTF,
}

_STARTS = {
    rb"(?:\xef\xbb\xbf)?\s*%PDF-": _PDF,
    rb"\{\\rtf": _RTF,
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|\0.{3}ftyp(?:hei|mif|avif)": _IMAGE,
}
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"  # Office's old container, which also holds any encrypted document.
_STREAMS = {"EncryptedPackage": PASSWORD, "WordDocument": _WORD, "PowerPoint Document": _POWERPOINT, "Workbook": _EXCEL}
_UNKNOWN_STREAMS = "this is an old Office format, which cannot be translated. Save it as .docx, .xlsx or .pptx."


def check_not_binary(file: File) -> None:
    """Refuse such a file by its content, whatever it is called."""
    with file.open() as stream:
        start = stream.read(64)
    for signature, advice in _STARTS.items():
        if re.match(signature, start, re.DOTALL):
            raise file.error(advice)
    if start.startswith(_COMPOUND_FILE):
        content = file.content()
        found = (advice for name, advice in _STREAMS.items() if f"{name}\0".encode("utf-16le") in content)
        raise file.error(next(found, _UNKNOWN_STREAMS))
