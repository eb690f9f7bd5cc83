"""The routes for documents."""

import secrets
import sqlite3
import stat
from base64 import b64decode, b64encode
from contextlib import closing

import pytest

from bkb.server import limits
from sstc import Bank, BankError, Example, Kind, Translator
from sstc.store.documents import DocumentStore

MENUS = """\
#. A menu item.
msgid "_Open the window."
msgstr ""

#, fuzzy
msgid "Close the workbook."
msgstr "Tutup buku."

msgid "Exit"
msgstr "Henti"

msgid "Print the workbook."
msgstr ""
"""


def opening(name, content, **fields):
    encoded = b64encode(content if isinstance(content, bytes) else content.encode()).decode()
    return {"id": secrets.token_hex(4), "name": name, "content": encoded} | fields


class Document:
    def __init__(self, http, name, content, **fields):
        self.http, self.id = http, http.post("/api/documents", json=opening(name, content, **fields)).json()["id"]

    def post(self, route, **body):
        return self.http.post(f"/api/documents/{self.id}/{route}", json=body)

    def get(self):
        return self.http.get(f"/api/documents/{self.id}")

    def column(self, field):
        while self.post("drafts").json()["stale"]:
            pass
        return [row[field] for row in self.get().json()["rows"]]

    def type(self, row, text, **fields):
        return self.post("edits", edits=[{"id": secrets.token_hex(4), "row": row, "text": text} | fields])

    def confirm(self, row, text, **fields):
        return self.post("confirmations", **{"id": secrets.token_hex(4), "row": row, "text": text} | fields)

    def download(self):
        return b64decode(self.post("download").json()["content"]).decode()


def corrections(server):
    return [(example.source, example.target) for example in server.translator.bank if example.kind == Kind.CORRECTION]


def test_every_entry_is_a_row_and_only_the_empty_ones_are_drafted(http):
    menus = Document(http, "menus.po", MENUS)
    assert menus.column("text")[:3] == ["_Buka tetingkap.", "Tutup buku.", "Henti"]
    assert menus.column("state") == ["draft", "draft", "confirmed", "draft"]
    assert menus.column("notes")[0] == ["A menu item."]
    assert menus.column("doubts")[3] == [{"source": "workbook", "target": ["workbook"], "cause": "unknown word"}]
    assert [(each["confirmed_words"], each["words"]) for each in http.get("/api/documents").json()] == [(1, 10)]
    quote = http.get(f"/api/documents/{menus.id}/quote").json()
    assert (quote["words"], quote["bands"]["exact"]["words"]) == (9, 3)


def test_a_text_is_a_sentence_a_row_and_keeps_its_spacing(http):
    notes = Document(http, "notes.txt", "\ufeff  Stop.  Stop. \r\n\r\n\tPrint 😀 %s\n")
    assert notes.column("source") == ["Stop.", "Stop.", "Print 😀 %s"]
    for row, text in enumerate(["Henti.", "Berhenti.\n", "Cetak\n%s"]):
        notes.type(row, text)
    assert notes.download() == "\ufeff  Henti.  Berhenti. \r\n\r\n\tCetak %s\n"
    assert notes.column("inconsistency") == [None, 'The same source is translated as "Henti." at row 1.', None]


def test_a_page_keeps_its_markup_and_takes_none_from_a_translation(http):
    page = Document(http, "tip.html", '<p class="tip">Save <b>it</b>. Then exit.</p>')
    page.type(0, "Simpan <b>ia</b>.")
    page.type(1, "Tamat &amp; keluar.")
    assert page.download() == '<p class="tip">Simpan <b>ia</b>. Tamat &amp;amp; keluar.</p>'


def test_a_download_has_what_the_rows_have_though_the_bank_has_changed(server):
    notes = Document(server.http, "notes.txt", "Print the letter.\n")
    assert notes.download() == "Cetak surat.\n"
    server.translator.learn("Print the letter.", "Cetak warkah.")
    assert notes.download() == "Cetak surat.\n"
    assert (notes.column("previous"), notes.download()) == (["Cetak surat."], "Cetak warkah.\n")


def test_a_correction_makes_only_the_rows_stale_that_share_a_word_with_it(server):
    server.translator.bank.add([(f"Item {n}", f"Butir {n}") for n in range(30)])  # Or one correction would fold it.
    notes = Document(server.http, "notes.txt", "Workbook saved\nOpen the letter.\nTwo workbooks\nExit")
    notes.column("text")
    changes = notes.confirm(0, "Buku kerja disimpan").json()
    stale = notes.post("drafts", since=changes["revision"]).json()["rows"]
    assert [row["number"] for row in stale] == [0, 2]


def test_an_edit_that_is_sent_again_is_not_made_again(server):
    notes = Document(server.http, "notes.txt", "Exit\nPrint the letter.")
    notes.confirm(0, "Henti", id="first")
    notes.confirm(1, "Cetak warkah.")
    notes.confirm(0, "Henti")
    notes.type(0, "Berhenti")
    notes.confirm(0, "Henti", id="first")
    assert notes.column("text")[0] == "Berhenti"
    assert len(server.http.get("/api/history").json()) == 3  # With the import.


def test_a_text_that_another_tab_replaces_unseen_is_kept_beside_it(http):
    notes = Document(http, "notes.txt", "Exit")
    (seen,) = notes.column("revision")
    notes.type(0, "Henti", author="one", seen=seen)
    notes.type(0, "Berhenti", author="two", seen=seen)
    assert notes.column("displaced") == ["Henti"]
    notes.type(0, "Berhentilah", author="one", seen=notes.column("revision")[0])
    assert notes.column("displaced") == [None]


def test_a_row_is_confirmed_for_as_long_as_the_bank_has_its_correction(server):
    notes, bank = Document(server.http, "notes.txt", "Exit\nPrint the letter."), server.translator.bank
    notes.confirm(0, "Henti")
    notes.confirm(1, "Cetak warkah.")
    bank.undo(bank.history()[-2].number)
    assert notes.column("state") == ["edited", "confirmed"]
    bank.redo()
    assert notes.column("state") == ["confirmed", "confirmed"]


def test_a_download_that_lacks_its_sources_or_its_marks_leads_back_to_its_document(http):
    strings = Document(http, "strings.xml", '<resources><string name="a">Exit</string></resources>')
    assert Document(http, "strings.ms.xml", strings.download()).id == strings.id
    sheet = Document(http, "sheet.csv", "en,ms\nExit,\n")
    assert Document(http, "sheet.ms.csv", sheet.download()).id == sheet.id


def test_a_message_with_choices_teaches_each_branch(server):
    counts = Document(server.http, "en.json", '{"n": "{n, plural, one {One letter} other {Some letters}}"}')
    counts.confirm(0, "{n, plural, one {Sepucuk surat} other {Beberapa surat}}")
    assert corrections(server) == [("One letter", "Sepucuk surat"), ("Some letters", "Beberapa surat")]


def test_documents_outlast_a_restart_and_are_as_private_as_the_bank(serve, bank_path):
    menus = Document(serve().http, "menus.po", MENUS)
    menus.type(0, "Bu_ka tingkap.")
    file = DocumentStore(bank_path).path
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    bank_path.chmod(0o660)
    menus.http = serve().http
    assert menus.column("text")[0] == "Bu_ka tingkap."
    assert stat.S_IMODE(file.stat().st_mode) == 0o660
    assert serve(Translator(bank_path, reverse=True)).http.get("/api/documents").json() == []


def test_rows_are_made_again_with_their_texts_if_a_release_divides_the_file_otherwise(serve, bank_path):
    notes = Document(serve().http, "notes.txt", "Exit\nStop")
    notes.type(0, "Henti")
    notes.type(1, "Berhenti")
    with closing(sqlite3.connect(DocumentStore(bank_path).path)) as connection, connection:
        connection.execute("UPDATE contents SET content = ?", [b"Go\nExit"])
    notes.http = serve().http
    assert notes.column("text")[1] == "Henti"
    assert notes.get().json()["warnings"] == ['No row is "Stop" now. Its translation was "Berhenti".']


def test_erasing_takes_an_example_s_row_its_file_and_all_drafts_but_no_other_work(server, bank_path, caplog):
    server.translator.bank.add([Example("Exit now", "Keluar zyzzyva", "acme")])
    deal = Document(server.http, "deal.txt", "Announce the merger\nStop\nGo\nStop\nExit", title="The merger")
    other = Document(server.http, "other.txt", "Exit now\nStop")
    deal.confirm(0, "Umumkan penggabungan")
    deal.type(1, "Berhenti")
    deal.confirm(2, "Pergi")
    deal.type(3, "Cukup")
    other.type(1, "Henti")
    assert other.column("text") == ["Keluar zyzzyva", "Henti"]
    with Bank(bank_path) as bank:
        bank.erase(bank.find("Announce the merger")[0].number)
        bank.erase(origin="acme")
    kept = DocumentStore(bank_path).path.read_bytes()
    assert [word for word in (b"merger", b"penggabungan", b"zyzzyva") if word in kept] == []
    assert '"Rows of deal.txt" keeps your work on 3 other rows' in caplog.text
    assert 'Kept the workbench\'s document "other.txt"' in caplog.text
    assert (deal.get().status_code, other.column("text")[1]) == (404, "Henti")

    deal.id = server.http.get("/api/documents").json()[0]["id"]
    assert deal.column("text") == ["Berhenti", "Pergi", "Cukup"]
    assert 'msgid "Go"\nmsgstr "Pergi"' in deal.download()
    again = Document(server.http, "deal.txt", "Stop\nGo\nStop")
    assert (again.download(), again.column("state")) == ("Berhenti\nPergi\nCukup", ["edited", "confirmed", "edited"])


def test_a_document_keeps_no_draft_of_what_is_erased_from_a_lower_bank(serve, bank_path, tmp_path):
    Bank(bank_path).add([Example("Exit now", "Keluar zyzzyva", "acme")])
    client = Bank.create(tmp_path / "client.bkb", over=[bank_path])
    notes = Document(serve(Translator(client)).http, "notes.txt", "Exit now")
    assert notes.column("text") == ["Keluar zyzzyva"]
    Bank(bank_path).erase(origin="acme")
    assert notes.column("previous") == [None]
    assert b"zyzzyva" not in DocumentStore(client.path).path.read_bytes()


def test_a_backup_has_the_documents_and_replaces_none_unasked(server, serve, bank_path, tmp_path):
    notes, copy = Document(server.http, "notes.txt", "Exit"), tmp_path / "monday.bkb"
    notes.type(0, "Henti")
    server.translator.bank.backup(copy)
    notes.type(0, "Berhenti")
    copy.rename(tmp_path / "elsewhere.bkb")
    with pytest.raises(BankError, match=r"monday\.bkb\.documents: this file exists"):
        server.translator.bank.backup(copy)
    assert stat.S_IMODE(DocumentStore(copy).path.stat().st_mode) == 0o600
    notes.http = serve(Translator((tmp_path / "elsewhere.bkb").rename(copy))).http
    assert notes.column("text") == ["Henti"]


def test_a_deleted_document_leaves_no_trace(http, bank_path):
    merger = Document(http, "deal.txt", "Announce the merger")
    merger.column("text")
    http.delete(f"/api/documents/{merger.id}")
    assert b"merger" not in DocumentStore(bank_path).path.read_bytes()


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("blank.txt", " \n", "no text to translate"),
        ("old.txt", b"caf\xe9", "not UTF-8"),
        ("old.md", b"caf\xe9", "Save it as UTF-8."),
        ("old.xlf", b"<xliff>caf\xe9</xliff>", "Save it as UTF-8."),
        ("photo.png", b"\x89PNG\r\n\x1a\n" + bytes(limits.FILE_BYTES), "image"),
        ("photo.txt", b"\0\0", "not plain text"),
        ("report.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(limits.FILE_BYTES), ".docx"),
        ("cut.json", '{"exit": ', "cut.json:1"),
        ("half.json", r'{"exit": "Exit \ud83d"}', "half of a surrogate pair"),
        ("many.txt", "a\n" * (limits.DOCUMENT_ROWS + 1), "over 5,000 rows"),
        ("long.json", f'{{"a": "{"ab " * 4000}"}}', "over 10,000 characters"),
        ("huge.txt", "a" * (limits.FILE_BYTES + 1), "limit of 2 MB"),
    ],
    ids=lambda value: value[:10] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_opened_is_named_with_the_reason(reader, name, content, reason):
    answer = reader.post("/api/documents", json=opening(name, content))
    assert answer.status_code == 400
    assert answer.json()["error"].startswith(name)
    assert reason in answer.json()["error"]
