import re
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest
from libretranslatepy import LibreTranslateAPI

from sstc import Bank, Translator

PAIR = {"source": "en", "target": "ms"}


def translate(http, q, **fields):
    return http.post("/translate", json={"q": q, **PAIR, **fields})


def test_libretranslatepy_translates_detects_and_lists_languages(serve, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    address = serve(api_key="sesame").address
    client = LibreTranslateAPI(address, "sesame")
    assert client.translate("Print the letter.", "en", "ms") == "Cetak surat."
    assert client.detect("Buka gambar")[0] == {"language": "ms", "confidence": 100}
    assert client.languages() == [
        {"code": "en", "name": "English", "targets": ["ms"]},
        {"code": "ms", "name": "Malay", "targets": []},
    ]
    with pytest.raises(HTTPError, match="403"):
        LibreTranslateAPI(address, "barley").translate("Exit", "en", "ms")


def test_weblate_saves_its_settings_and_translates_a_batch(serve):
    http = serve(api_key=(key := "sesame")).stranger
    assert {language["code"] for language in http.get("/languages").json()} == {"en", "ms"}
    assert translate(http, ["test"], target="de", api_key=key).json() == {"translatedText": ["test"]}
    answer = translate(http, ["Open the window.", "Save [X5X]."] * 10, api_key=key).json()
    assert answer["translatedText"][::2] == ["Buka tetingkap."] * 10
    assert [text.count("[X5X]") for text in answer["translatedText"][1::2]] == [1] * 10


def test_omegat_posts_a_form_with_its_tags_and_the_key_in_the_address(serve):
    form = {"q": "Open the <f0>picture</f0>.", "source": "EN", "target": "MS"}
    answer = serve(api_key="sesame").stranger.post("/translate?api_key=sesame", data=form)
    assert re.search("<f0>.*gambar.*</f0>", answer.json()["translatedText"])


def test_fields_may_come_in_the_address_or_as_multipart(reader):
    fields = {"q": "Open the window.", **PAIR}
    as_parts = {name: (None, value) for name, value in fields.items()}
    for answer in (reader.post("/translate", params=fields), reader.post("/translate", files=as_parts)):
        assert answer.json() == {"translatedText": "Buka tetingkap."}


def test_detection_and_alternatives_are_shaped_like_q(reader):
    one = translate(reader, "Exit", source="auto", alternatives=1).json()
    assert {one["translatedText"], *one["alternatives"]} == {"Keluar", "Tamat"}
    many = translate(reader, ["Exit", "Open zyzzyva", ""], source="auto", alternatives=1).json()
    assert [each["confidence"] for each in many["detectedLanguage"]] == [100, 50, 0]
    assert (many["alternatives"][0], many["translatedText"][2]) == (one["alternatives"], "")


def test_html_changes_only_in_its_text(reader):
    page = '<p id="Exit">Open the window.</p><code>Exit</code>'
    assert translate(reader, page, format="html").json() == {
        "translatedText": '<p id="Exit">Buka tetingkap.</p><code>Exit</code>'
    }


@pytest.mark.parametrize("charset", ["shift_jis", "ascii", "no-such"])
def test_html_arrives_as_text_so_the_charset_that_it_declares_is_not_applied(reader, charset):
    page = f'<meta charset="{charset}"><p id="→ café">Open the window.</p>'
    assert translate(reader, page, format="html").json() == {
        "translatedText": page.replace("Open the window", "Buka tetingkap")
    }


def test_a_text_of_neither_language_is_detected_with_no_confidence(reader):
    assert [each["confidence"] for each in reader.post("/detect", data={"q": "ouvrez vite"}).json()] == [0, 0]


def test_a_regional_bank_is_listed_and_reached_by_its_base_language_too(serve, tmp_path):
    http = serve(Translator(Bank.create(tmp_path / "empty.bkb", "en", "pt_BR"))).http
    assert http.get("/languages").json()[0]["targets"] == ["pt-BR", "pt"]
    assert [translate(http, "Exit", target=code).status_code for code in ("pt", "pt-BR", "ms")] == [200, 200, 400]


def test_a_suggestion_is_on_disk_and_in_force(http, bank_path):
    suggestion = {"q": "Open the workbook.", "s": "Buka buku kerja.", **PAIR}
    assert http.post("/suggest", data=suggestion).json() == {"success": True}
    assert translate(http, "Open the workbook.").json()["translatedText"] == "Buka buku kerja."
    with Translator(bank_path) as other:
        assert other.translate("Open the workbook.").text == "Buka buku kerja."


def test_no_suggestion_is_lost_among_many_at_once(server):
    def correct_and_read(number):
        server.http.post("/suggest", json={"q": f"Open tray {number}.", "s": f"Buka dulang {number}!", **PAIR})
        return translate(server.http, f"Open tray {number}.").json()["translatedText"]

    with ThreadPoolExecutor(8) as clients:
        assert list(clients.map(correct_and_read, range(16))) == [f"Buka dulang {number}!" for number in range(16)]
    assert server.translator.bank.stats()["corrections"] == 16


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"q": None}, "q: Field required"),
        ({"q": ""}, "q: give a text"),
        ({"q": []}, "q: give a text"),
        ({"q": ["Exit", 7]}, "q: give a text"),
        ({"q": "a" * 10_001}, "over the limit of 10,000"),
        ({"q": ["a"] * 101}, "over the limit of 100."),
        ({"q": ["a" * 10_000] * 11}, "over the limit of 100,000"),
        ({"target": "de"}, "This bank translates en to ms"),
        ({"source": "ms", "target": "en"}, "ms to en is not supported"),
        ({"source": ""}, "source: "),
        ({"format": "pdf"}, "'text' or 'html'"),
        ({"alternatives": 11}, "alternatives: "),
    ],
)
def test_a_faulty_request_is_told_why(reader, fields, reason):
    answer = translate(reader, **{"q": "Exit", **fields})
    assert answer.status_code == 400
    assert reason in answer.json()["error"]


@pytest.mark.parametrize(
    ("kind", "body", "reason"),
    [
        ("application/json", b'{"q": ', "not JSON"),
        ("application/json", b"[" * 100_000, "not JSON"),
        ("application/json", rb'{"q": "\ud800"}', "not JSON"),
        ("application/json", b'["Exit"]', "not a JSON object"),
        ("application/x-www-form-urlencoded", b'{"q": "Exit"}', "Content-Type"),
        ("application/x-www-form-urlencoded", b"q=caf%E9", "not UTF-8"),
        ("application/x-www-form-urlencoded", b"q=Open&q=Exit", "more than once"),
        ("application/x-www-form-urlencoded", b"a=1&" * 200, "over 100 fields"),
        ("multipart/form-data", b"q", "boundary"),
        ("multipart/form-data; boundary=x", b"no parts at all", "multipart"),
    ],
    ids=lambda value: value[:20],
)
def test_a_body_that_cannot_be_read_is_told_why(reader, kind, body, reason):
    answer = reader.post("/translate", content=body, headers={"Content-Type": kind})
    assert answer.status_code == 400
    assert reason in answer.json()["error"]


def test_a_list_of_texts_is_detected_as_one(reader):
    assert reader.post("/detect", json={"q": ["Buka", "gambar"]}).json()[0] == {"language": "ms", "confidence": 100}
