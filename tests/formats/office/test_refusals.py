import pytest

from bkb.formats.office import package
from sstc.errors import InputError
from tests.formats.office.files import docx, odt, paragraph, zipped


def compound_file(*streams):
    return b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600) + "\0".join([*streams, ""]).encode("utf-16le")


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        (compound_file("WordDocument", "Workbook"), "Word's old format.* save it as .docx"),
        (compound_file("Workbook"), "save it as .xlsx"),
        (compound_file("PowerPoint Document"), "save it as .pptx"),
        (compound_file("EncryptionInfo", "EncryptedPackage"), "has a password"),
        (b"%PDF-1.7", "a PDF cannot"),
        (b"\x89PNG\r\n", "an image cannot"),
        (b"\xff\xd8\xff\xe0", "an image cannot"),
    ],
    ids=["doc", "xls", "ppt", "password", "pdf", "png", "jpeg"],
)
def test_a_file_is_refused_for_what_it_is_whatever_its_name(translated, content, advice):
    for name in ("a.docx", "a.txt", "a.po"):
        with pytest.raises(InputError, match=advice):
            translated(content, name)
        assert not translated.path.exists()


ENTITY = '<!DOCTYPE a [<!ENTITY e "car">]><a>&e;</a>'
FAULTS = {
    "no zip, or a damaged one": docx(paragraph("car"))[:-30],
    "no main part": zipped({"a.txt": "car"}),
    "not well-formed XML": docx("<w:p>"),
    "has entities": docx("", header=ENTITY),
    "has a password": odt("", manifest="<manifest:encryption-data/>"),
    "Save it as .docx, .pptx, .xlsx": zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_faulty_document_is_refused_with_the_cause(translated, cause):
    with pytest.raises(InputError, match=cause):
        translated(FAULTS[cause])


def test_a_document_that_unpacks_too_far_is_refused_before_it_is_read(translated, translator):
    with pytest.raises(InputError, match="over 200 times its size"):
        translated(docx(paragraph("car"), image=bytes(21_000_000)))
    assert not translator.asked


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_PART_BYTES"])
def test_a_document_over_a_limit_is_refused(translated, monkeypatch, limit):
    monkeypatch.setattr(package, limit, 500)
    with pytest.raises(InputError, match="over the limit"):
        translated(docx(paragraph("car")))
