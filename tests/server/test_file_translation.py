import pytest

from bkb.server import limits
from tests.formats.office.files import docx, notations, paragraph, unzipped


def upload(http, name, content, **fields):
    return http.post(
        "/translate_file", files={"file": (name, content)}, data={"source": "auto", "target": "ms"} | fields
    )


def address_of(http, content="Exit"):
    return upload(http, "a.txt", content).json()["translatedFileUrl"]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.txt", "Open the window.\r\n\r\nSave the letter.".encode("utf-16"), "Buka tetingkap.\r\n\r\nSimpan surat."),
        ("a.html", "<p>Open the window.</p><code>Exit</code>", "<p>Buka tetingkap.</p><code>Exit</code>"),
        (
            "a.po",
            'msgid "Save the letter."\nmsgstr ""\n',
            '#, fuzzy\nmsgid "Save the letter."\nmsgstr "Simpan surat."\n',
        ),
        ("a.csv", "en,ms\nSave the letter.,\n", "en,ms\nSave the letter.,Simpan surat.\n"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nSave the\nletter.\n", "02,000\nSimpan\nsurat.\n"),
        ("done.po", 'msgid "Exit"\nmsgstr "Henti"\n', 'msgid "Exit"\nmsgstr "Henti"\n'),
    ],
    ids=["text", "page", "catalog", "table", "subtitles", "nothing to do"],
)
def test_a_file_is_translated_and_fetched(reader, name, content, expected):
    assert reader.get(upload(reader, name, content).json()["translatedFileUrl"]).text.endswith(expected)


def test_the_key_is_needed_to_translate_and_the_address_to_fetch(serve):
    http = serve(api_key="sesame").stranger
    assert upload(http, "a.txt", "Exit").status_code == 403
    address = upload(http, "../up/<my> notes.html", "Print the letter.", api_key="sesame").json()["translatedFileUrl"]
    answer = http.get(address)
    assert answer.text == "Cetak surat."
    assert answer.headers["content-disposition"] == 'attachment; filename="_my__notes_ms.html"'
    assert answer.headers["content-type"] == "application/octet-stream"
    assert http.get("/download_file/_my__notes_ms.html").status_code == 404


@pytest.mark.parametrize(
    ("name", "content", "fields", "reason"),
    [
        ("a.docx", "PK", {}, "a.docx: this is not a whole office document"),
        ("a.txt", b"caf\xe9", {}, "a.txt:1: the text is not UTF-8"),
        ("a.txt", "", {}, "not empty"),
        ("a.txt", "a" * (limits.FILE_BYTES + 1), {}, "limit of 2 MB"),
        ("a.txt", "Exit", {"target": "de"}, "not supported"),
    ],
    ids=range(5),
)
def test_a_file_is_refused_with_the_reason_and_no_advice_on_flags(reader, name, content, fields, reason):
    answer = upload(reader, name, content, **fields)
    assert answer.status_code == 400
    assert reason in answer.json()["error"]
    assert "--" not in answer.json()["error"]


def test_a_name_is_no_file(reader):
    answer = reader.post("/translate_file", json={"file": ["a.txt", "Exit"], "source": "en", "target": "ms"})
    assert "multipart/form-data" in answer.json()["error"]


def test_the_oldest_translation_makes_room(reader, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOADS", 2)
    addresses = [address_of(reader) for _ in range(3)]
    assert [reader.get(address).status_code for address in addresses] == [404, 200, 200]


def test_a_translation_is_dropped_when_its_time_is_up(reader, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOAD_SECONDS", 0)
    assert reader.get(address_of(reader)).status_code == 404


def test_a_translation_outlasts_a_correction_but_not_an_erasure(server):
    server.translator.learn("Open the vault.", "Buka peti rahsia.")
    address = address_of(server.http, "Open the vault.")
    server.translator.learn("Exit", "Henti")
    assert server.http.get(address).text == "Buka peti rahsia."
    server.translator.bank.erase(source="Open the vault.")
    assert server.http.get(address).status_code == 404


def test_a_client_is_told_what_it_may_offer(serve):
    http = serve(read_only=True).stranger
    settings = http.get("/frontend/settings").json()
    assert settings["language"] == {
        "source": {"code": "en", "name": "English"},
        "target": {"code": "ms", "name": "Malay"},
    }
    assert (settings["charLimit"], settings["keyRequired"], settings["suggestions"]) == (10_000, True, False)
    assert {".txt", ".html", ".po"} <= set(settings["supportedFilesFormat"])
    assert http.get("/spec").json()["info"]["title"] == "LibreTranslate"


def test_a_word_file_comes_back_with_its_formatting_on_the_same_words(http):
    address = upload(http, "a.docx", docx(paragraph("Open the [b:window]."))).json()["translatedFileUrl"]
    assert notations(unzipped(http.get(address).content)["word/document.xml"]) == ["Buka [b:tetingkap]."]
