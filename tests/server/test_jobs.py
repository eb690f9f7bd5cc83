"""A whole job in the browser: opening a file, reviewing it, losing nothing, and delivering it."""

import io
import re
import shutil
import sqlite3
import subprocess
from base64 import b64encode

import docx
import pytest
from playwright.sync_api import expect
from translate.storage import aresource, po, xliff

from sstc import Kind
from sstc.store import documents

MENUS = r"""msgid ""
msgstr ""
"Language: ms\n"
"Content-Type: text/plain; charset=UTF-8\n"

#. The first item of the File menu.
msgid "_Open the window."
msgstr ""

#, fuzzy
msgid "Close the workbook."
msgstr "Tutup buku."

#, c-format
msgid "Print %d%% of the <b>letter</b>."
msgstr ""

msgid "Save the workbook."
msgstr ""

msgid "Print 5 letters."
msgstr "Cetak 6 surat."
"""
XLIFF = """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="app" datatype="plaintext" source-language="en" target-language="ms"><body>
<trans-unit id="1"><source>Open the <g id="7">letter</g>.</source><note>On a button.</note></trans-unit>
<trans-unit id="2"><source>Print the letter.</source></trans-unit>
</body></file></xliff>"""
STRINGS = """<resources>
    <!-- On a button. -->
    <string name="open">Open the letter.</string>
    <string name="print">Print the letter.</string>
</resources>"""
NOTES = "Open the workbook. Close the workbook.\nPrint the letter."


def corrections(server):
    return [(example.source, example.target) for example in server.translator.bank if example.kind == Kind.CORRECTION]


def changes(server):
    return [change for change in server.translator.bank.history() if change.action == "learn"]


def shown(bench):
    return bench.page.locator("#rows .row:visible .number")


def test_a_po_file_is_shown_whole_mended_in_its_rows_delivered_as_shown_and_opened_again(bench, server):
    bench.open("menus.po", MENUS)
    expect(bench.page.locator("#quote")).to_contain_text("Exact")
    expect(bench.row(1)).to_contain_text("The first item of the File menu.")
    expect(bench.status(2)).to_have_text("To review")
    expect(bench.target(1)).to_have_value("_Buka tetingkap.")
    bench.correct("Buka te_tingkap.")
    bench.press("Alt+ArrowDown")
    for text, cause in ("Cetak %d%% <b>surat.", "only the source has </b>"), ("Cetak %d% <b>surat</b>.", "needs %%"):
        bench.correct(text)
        expect(bench.row(3).locator(".problem")).to_contain_text(cause)
        expect(bench.target(3)).to_be_focused()
    bench.retype("Cetak %d%% <b>surat</b>.")
    bench.press("Control+Enter")
    delivered = bench.download()

    units = po.pofile.parsestring(delivered).units[1:]
    assert [unit.target for unit in units] == [bench.target(number).input_value() for number in range(1, 6)]
    assert [unit.isfuzzy() for unit in units] == [False, True, False, True, False]
    assert corrections(server)[0] == ("Open the window.", "Buka tetingkap.")
    if shutil.which("msgfmt"):
        subprocess.run(["msgfmt", "--check-format", "-o", "-", "-"], input=delivered, check=True, capture_output=True)
    bench.open("menus.ms.po", delivered)
    expect(bench.page.locator("#counts")).to_have_text(re.compile(r"^10 of 16 words confirmed$"))


def test_xliff_android_and_word_files_come_back_with_their_codes_states_and_formatting(bench, tmp_path):
    bench.open("app.xlf", XLIFF)
    expect(bench.row(1)).to_contain_text("On a button.")
    bench.correct("Buka <1>warkah</1>.")
    first, second = xliff.xlifffile.parsestring(bench.download()).units
    assert (first.target, first.isreview(), second.isreview()) == ("Buka warkah.", False, True)
    assert first.xmlelement.find(".//{*}target/{*}g").get("id") == "7"
    assert second.target == bench.target(2).input_value()

    bench.open("strings.xml", STRINGS)
    expect(bench.row(1)).to_contain_text("On a button.")
    bench.correct("Buka 'warkah' & lain.")
    delivered = bench.download()
    units = aresource.AndroidResourceFile.parsestring(delivered).units
    assert [unit.target for unit in units] == ["Buka 'warkah' & lain.", bench.target(2).input_value()]
    assert ["Needs review." in unit.getnotes() for unit in units] == [False, True]
    if shutil.which("aapt2"):
        (file := tmp_path / "values-ms" / "strings.xml").parent.mkdir()
        file.write_bytes(delivered)
        subprocess.run(["aapt2", "compile", file, "-o", tmp_path], check=True)

    document, file = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("Save the ")
    paragraph.add_run("letter").bold = True
    paragraph.add_run(". Print the picture.")
    document.save(file)
    bench.open("letter.docx", file.getvalue())
    bench.press("Alt+ArrowDown")
    bench.correct("Cetak foto.")
    (paragraph,) = docx.Document(io.BytesIO(bench.download())).paragraphs
    assert paragraph.text == "Simpan surat. Cetak foto."
    assert [run.text for run in paragraph.runs if run.bold] == ["surat"]


def test_a_download_waits_for_no_row_to_be_drafted_in_turn_and_asks_about_an_emptied_one(bench):
    bench.page.route("**/drafts", lambda route: route.fulfill(json={"revision": 0, "rows": [], "stale": 0}))
    bench.open("long.txt", "Print the letter.\n" * 300)
    assert bench.download() == b"Cetak surat.\n" * 300
    expect(bench.target(1)).to_have_value("Cetak surat.")
    bench.page.unroute_all()

    bench.press("Alt+O")
    bench.paste("Exit\nPrint the letter.")
    bench.press("Control+A", "Delete", "Alt+ArrowDown", "Control+S")
    expect(bench.page.locator("#question-body")).to_contain_text("Row 1: there is no translation")
    bench.button("Go back").click()
    expect(bench.target(1)).to_be_focused()
    with bench.page.expect_download() as download:
        bench.press("Control+S")
        bench.button("Download anyway").click()
    assert download.value.path().read_text() == "Exit\nCetak surat."


def test_a_file_that_is_open_already_is_offered_and_one_that_is_no_text_is_explained(bench, server):
    bench.open("notes.txt", NOTES)
    bench.retype("Separuh jalan")
    bench.offer("copy.txt", NOTES)
    bench.button("Go on with it").click()
    expect(bench.target(1)).to_have_value("Separuh jalan")
    assert len(server.http.get("/api/documents").json()) == 1
    for name, start, cause in ("scan.png", b"\x89PNG\r\n\x1a\n", "image"), ("old.doc", b"\xd0\xcf\x11\xe0", r"\.docx"):
        bench.offer(name, start + bytes(100))
        expect(bench.page.locator("#refusal")).to_have_text(re.compile(f"{name}.*{cause}", re.IGNORECASE))


def test_two_tabs_learn_a_row_once_and_one_keeps_what_the_other_deletes(bench, server, visit):
    bench.paste(NOTES)
    other = visit(server)
    expect(other.target(1)).to_be_focused()
    for tab in (bench, other):
        tab.correct("Buka buku kerja.")
        tab.correct(f"Tutup buku{' kerja' * (tab is other)}.")
        expect(tab.status(2)).to_contain_text("Confirmed")
    assert [target for _, target in corrections(server)].count("Buka buku kerja.") == 1
    assert len(changes(server)) == 3

    other.press("Alt+O")
    other.page.get_by_label("Delete Open the workbook.").click()
    other.button("Delete").click()
    expect(bench.page.locator("#deleted")).to_be_visible()
    bench.retype("Cetak warkah.")
    expect(bench.page.locator("#deleted")).to_be_hidden()
    assert bench.download() == b"Buka buku kerja. Tutup buku kerja.\nCetak warkah."
    expect(bench.status(1)).to_contain_text("Confirmed")


def test_a_confirmation_whose_answer_is_lost_is_learned_once(bench, server):
    def lose(route):
        route.fetch()
        server.translator.learn("Exit", "Henti")  # So the second is not simply the last change again.
        route.abort()

    bench.paste(NOTES)
    bench.page.route("**/confirmations", lose, times=1)
    bench.correct("Buka buku kerja.")
    expect(bench.status(1)).to_contain_text("Confirmed")
    assert len(changes(server)) == 2


def test_a_full_disk_is_told_and_what_was_typed_outlasts_a_reload_and_is_saved_later(bench, server, monkeypatch):
    def fail(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorname = "SQLITE_FULL"
        raise error

    bench.paste("Exit")
    with monkeypatch.context() as patch:
        patch.setattr(documents.Documents, "put", fail)
        bench.retype("Henti")
        expect(bench.page.locator("#unsaved")).to_contain_text("the disk is full")
        bench.page.reload()
        expect(bench.target(1)).to_have_value("Henti")
        expect(bench.page.locator("#unsaved")).to_be_visible()
    expect(bench.page.locator("#unsaved")).to_be_hidden()
    (summary,) = server.http.get("/api/documents").json()
    assert server.http.get(f"/api/documents/{summary['id']}").json()["rows"][0]["text"] == "Henti"


def test_a_highlighted_alternative_is_learned_and_a_stray_line_break_is_not(bench, server):
    bench.paste("Exit\nPrint the letter.")
    (other,) = {"Keluar", "Tamat"} - {bench.target(1).input_value()}
    expect(bench.page.locator("#alternatives button").first).to_have_text(other)
    bench.press("Alt+A", "Control+Enter")
    bench.retype("Cetak\nwarkah.")
    bench.press("Enter", "Control+Enter")
    expect(bench.status(2)).to_contain_text("Confirmed")
    assert corrections(server) == [("Exit", other), ("Print the letter.", "Cetak warkah.")]


def test_an_edited_tree_and_the_updated_marks_outlast_a_new_draft_and_a_reload(bench, server):
    bench.paste("Open the new letter.\nClose the letter.")
    expect(bench.target(2)).to_have_value("Tutup surat.")
    bench.press("Alt+S")
    bench.word("new,").click()
    bench.word("Open,").click()
    expect(bench.word("new, under Open")).to_be_visible()
    bench.press("Alt+G")
    bench.page.get_by_label("Term", exact=True).fill("letter")
    bench.page.get_by_label("Its translation").fill("warkah")
    bench.press("Enter")
    expect(bench.status(2)).to_have_text("Updated")
    bench.press("Escape")
    bench.page.reload()
    expect(bench.status(2)).to_have_text("Updated")
    expect(bench.row(2).locator(".changed")).to_have_text("warkah")
    bench.target(1).press("Alt+S")
    expect(bench.word("new, under Open")).to_be_visible()


def test_rows_are_counted_shown_and_reached_by_kind(bench):
    bench.open("menus.po", MENUS)
    expect(bench.button("Flagged 1")).to_be_visible()
    expect(bench.button("Unconfirmed 4")).to_be_visible()
    expect(bench.row(4).locator(".target .doubtful")).to_have_text("workbook")
    bench.press("Alt+Q")
    expect(bench.target(5)).to_be_focused()
    expect(bench.row(5).locator(".finding")).to_contain_text("numbers differ")
    bench.press("Alt+N", "Alt+Shift+N")
    expect(bench.target(1)).to_be_focused()
    expect(shown(bench)).to_have_text(["1", "2", "3", "4"])
    bench.press("Alt+ArrowDown")
    bench.correct("Tutup buku kerja.")
    expect(bench.status(4)).to_contain_text("Updated")
    expect(bench.target(3)).to_be_focused()
    bench.press("Alt+U")
    expect(bench.target(4)).to_be_focused()


def test_replacing_spares_placeholders_and_accelerators_and_can_be_undone(bench):
    entries = {"_Open": "_Buka fail", "Open {buka}": "Sila buka {buka}", "Exit": "Keluar"}
    bench.open("a.po", "".join(f'#, fuzzy\nmsgid "{source}"\nmsgstr "{text}"\n\n' for source, text in entries.items()))
    expect(bench.row(2).locator(".target .syntax")).to_be_attached()
    bench.press("Control+F")
    bench.page.keyboard.type("buka")
    bench.page.get_by_label("Replace with").fill("papar")
    expect(shown(bench)).to_have_text(["1", "2"])
    bench.button("Replace all").click()
    expect(bench.target(1)).to_have_value("_Papar fail")
    expect(bench.target(2)).to_have_value("Sila papar {buka}")
    bench.button("Undo replacing").click()
    bench.press("Escape")
    expect(bench.target(2)).to_have_value("Sila buka {buka}")
    expect(shown(bench)).to_have_count(3)


def test_the_rest_is_shown_ahead_of_the_caret_and_tab_takes_a_word(bench):
    bench.paste("Open the new letter.")
    bench.press("Control+A")
    bench.page.keyboard.type("Papar su")
    expect(bench.row(1).locator(".ahead")).to_have_text("rat baharu.")
    bench.press("Tab")
    expect(bench.target(1)).to_have_value("Papar surat ")
    expect(bench.row(1).locator(".ahead")).to_have_text("baharu.")
    bench.press("End")
    expect(bench.target(1)).to_have_value("Papar surat baharu.")


def test_documents_that_release_0_1_0_kept_in_the_browser_are_taken_over(bench, server):
    """Its rows were the texts that the engine was asked for: those of empty entries, without accelerators."""
    sources = ["Open the window.", "Print %d%% of the <b>letter</b>.", "Save the workbook."]
    saved = {
        "id": "12-34",
        "title": "menus.po",
        "original": {"name": "menus.po", "content": b64encode(MENUS.encode()).decode()},
        "rows": [{"source": source, "context": ""} for source in sources],
        "time": 1,
    }
    learned = {"text": "Buka tingkap.", "state": "learned", "bank": server.http.get("/api/bank").json()["id"]}
    kept = {"open": "12-34", "12-34/0": learned, "12-34/2": {"text": "Simpan buku", "state": "typed"}}
    expect(bench.page.get_by_label("Text to translate")).to_be_focused()
    bench.page.evaluate(
        """([saved, kept]) => new Promise((resolve) => {
            for (const [key, value] of Object.entries(kept)) localStorage.setItem(key, JSON.stringify(value));
            const opening = indexedDB.open("workbench");
            opening.onupgradeneeded = () => opening.result.createObjectStore("documents", {keyPath: "id"}).put(saved);
            opening.onsuccess = () => resolve(opening.result.close());
        })""",
        [saved, kept],
    )
    bench.page.reload()
    bench.page.get_by_role("link", name="menus.po").click()
    expect(bench.target(1)).to_have_value("_Buka tingkap.")
    expect(bench.status(1)).to_contain_text("Confirmed")
    expect(bench.target(4)).to_have_value("Simpan buku")
    expect(bench.status(4)).to_have_text("Edited")
    assert "Simpan" not in bench.page.evaluate("JSON.stringify(localStorage)")
    assert bench.page.evaluate("indexedDB.databases()") == []


@pytest.mark.parametrize(("width", "height"), [(683, 384), (320, 640)], ids=["200% zoom", "phone"])
def test_a_row_and_its_examples_are_in_reach_with_little_room(bench, server, width, height):
    bench.page.set_viewport_size({"width": width, "height": height})
    bench.paste("Exit\nPrint the window.\nExit")
    bench.button("Confirm row").click()
    expect(bench.target(2)).to_be_focused()
    expect(bench.target(2)).to_be_in_viewport(ratio=1)
    bench.page.get_by_text("Alternatives and examples").click()
    bench.page.locator("#pieces button", has_text="window").click()
    expect(bench.page.locator("#evidence .example")).to_be_in_viewport()
    with bench.page.expect_response(re.compile("/rows/1")):
        server.translator.learn("Exit", "Henti")
        bench.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(bench.target(3)).to_have_value("Henti")
    expect(bench.page.locator("#evidence .example")).to_contain_text("tetingkap")  # A change takes no example away.
    assert bench.page.evaluate("document.documentElement.scrollWidth") <= width
