"""The page, in a real browser and mostly by keyboard."""

import re

from playwright.sync_api import expect

from sstc import Example, Kind

WORKBOOKS = "Open the workbook. Close the workbook.\nSave the workbook.\nPrint the letter."
CORRECTED = re.compile("buku kerja")


def corrections(server):
    return [example for example in server.translator.bank if example.kind == Kind.CORRECTION]


def test_a_correction_changes_a_similar_row_but_not_a_typed_one_until_it_is_undone(bench):
    bench.paste(WORKBOOKS)
    expect(bench.row(2).locator(".source .doubtful")).to_have_text("workbook")
    expect(bench.target(2)).to_have_accessible_description(re.compile("workbook \\(unknown word"))
    first_draft = bench.target(2).input_value()
    bench.press("Alt+ArrowDown", "Alt+ArrowDown")
    bench.retype("Kata saya sendiri")
    bench.press("Alt+ArrowUp", "Alt+ArrowUp")
    bench.correct("Buka buku kerja.")
    expect(bench.target(2)).to_be_focused()
    expect(bench.target(2)).to_have_value(CORRECTED)
    expect(bench.row(2).locator(".changed")).to_contain_text(["buku", "kerja"])
    expect(bench.status(1)).to_contain_text("Confirmed")
    expect(bench.target(3)).to_have_value("Kata saya sendiri")

    bench.press("Alt+H")
    expect(bench.page.get_by_role("button", name="Undo", exact=True).first).to_be_focused()
    bench.press("Enter")
    expect(bench.target(2)).to_have_value(first_draft)
    bench.press("Escape")
    expect(bench.target(2)).to_be_focused()
    expect(bench.status(1)).to_have_text("Edited")
    expect(bench.target(1)).to_have_value("Buka buku kerja.")


def test_syntax_is_shaded_and_a_word_lights_its_counterpart_and_shows_its_example(bench):
    bench.paste("😀 Print the letter.\nPrint the window.\nPrint [b]the letter[/b] for :name")
    expect(bench.row(3).locator(".source .syntax")).to_have_text(["[b]", "[/b]", ":name"])
    bench.row(2).locator(".source").get_by_text("window").hover()
    expect(bench.page.locator("#rows .lit")).to_have_text(["window", "tetingkap"])
    expect(bench.page.locator("#evidence .example")).to_contain_text("the window.")
    bench.row(1).locator(".source").get_by_text("Print").hover()
    expect(bench.page.locator("#rows .lit")).to_have_text(["Print", "Cetak"])
    bench.target(1).evaluate("box => (box.selectionEnd = box.selectionStart = box.value.indexOf('surat'))")
    bench.press("ArrowRight")
    expect(bench.page.locator("#rows .lit")).to_have_text(["letter", "surat"])


def test_a_word_s_example_is_in_sight_however_full_the_panel_is(bench):
    bench.page.set_viewport_size({"width": 1000, "height": 520})
    bench.paste("Print the window, " + ", ".join(f"zyzzyva{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"))
    bench.row(1).locator(".source").get_by_text("window").hover()
    expect(bench.page.locator("#evidence .counterparts")).to_be_in_viewport()


def test_ctrl_z_takes_back_an_alternative_and_a_selected_draft_stays_selected_when_it_is_updated(bench, server):
    bench.paste("Exit\nPrint the letter.")
    first = bench.target(1).input_value()
    (other,) = {"Keluar", "Tamat"} - {first}
    expect(bench.page.locator("#alternatives mark").first).to_have_text(other)
    bench.retype("Henti")
    bench.press("Alt+A", "ArrowDown", "Enter")
    expect(bench.target(1)).to_have_value(other)
    bench.press("Control+Z")
    expect(bench.target(1)).to_have_value("Henti")

    expect(bench.target(2)).to_have_value("Cetak surat.")
    bench.press("Alt+ArrowDown", "Control+A")
    server.translator.learn("Print the letter.", "Cetak warkah.")
    bench.page.evaluate("dispatchEvent(new Event('focus'))")  # The page looks at the bank when the user comes back.
    expect(bench.target(2)).to_have_value("Cetak warkah.")
    bench.page.keyboard.type("Henti")
    expect(bench.target(2)).to_have_value("Henti")


def test_links_and_heads_are_edited_explained_and_learned(bench, server):
    bench.paste("Open the new letter.")
    bench.press("Alt+S")
    expect(bench.word("Open, the root, linked to Buka")).to_be_focused()
    bench.press("Enter", "ArrowRight", "ArrowRight", "Enter")
    expect(bench.page.locator("#sstc-hint")).to_contain_text("the tree would have a cycle")
    bench.press("Enter", "ArrowDown", "ArrowLeft", "Enter")
    expect(bench.page.locator("#sstc-hint")).to_contain_text("no word may be in two")

    bench.page.get_by_label("Remove the link new ↔ baharu").click()
    bench.word("new, .*not linked").click()
    bench.word("Open,").click()
    expect(bench.word("new, under Open")).to_be_visible()
    bench.word("baharu, .*not linked").click()
    bench.word("letter,").click()
    expect(bench.word("letter, .*linked to surat baharu")).to_be_focused()
    bench.press("Delete")
    expect(bench.word("letter, .*not linked")).to_be_focused()
    bench.press("Control+Z", "Control+Enter")
    expect(bench.status(1)).to_contain_text("Confirmed")

    (learned,) = corrections(server)
    assert "3_4 ↔ 1_3" in map(str, learned.pair.snode_pairs)
    assert "new" in [child.label for child in learned.pair.source.root.children]


def test_rows_are_gone_through_in_their_trees_and_a_typed_one_gets_its_own_by_being_learned(bench):
    bench.paste("Open the window. Close the workbook. Print the letter.")
    bench.press("Alt+S", "Alt+ArrowDown", "Alt+ArrowDown", "Alt+ArrowUp")
    expect(bench.word("Close, the root")).to_be_focused()
    bench.press("Escape")
    expect(bench.target(2)).to_be_focused()

    bench.retype("Tutup lejar.")
    bench.press("Alt+S")
    expect(bench.page.locator("#sstc-hint")).to_contain_text("no trees yet")
    bench.press("Control+Enter")
    expect(bench.word("lejar, ")).to_be_visible()


def test_typed_text_outlasts_a_reload_and_reaches_another_tab(bench, server, visit):
    bench.paste(WORKBOOKS)
    bench.press("Alt+ArrowDown")
    bench.retype("Separuh jalan")
    bench.page.reload()
    expect(bench.target(2)).to_be_focused()
    expect(bench.target(2)).to_have_value("Separuh jalan")
    other = visit(server)
    expect(other.target(3)).not_to_have_value("")
    other.target(3).fill("Dari tab lain")
    expect(bench.target(3)).to_have_value("Dari tab lain")


def test_a_correction_waits_while_the_server_is_away(bench, server):
    bench.paste(WORKBOOKS)
    server.stop()
    bench.correct("Buka buku kerja.")
    expect(bench.page.get_by_role("alert")).to_contain_text("The server is away")
    expect(bench.status(1)).to_have_text("Waiting")
    bench.press("Alt+S")
    expect(bench.page.locator("#sstc-hint")).to_contain_text("The server is away")
    server.start()
    expect(bench.word("Close, ")).to_be_visible()
    bench.press("Escape")
    expect(bench.target(2)).to_have_value(CORRECTED)
    expect(bench.page.get_by_role("alert")).to_be_hidden()
    assert [example.target for example in corrections(server)] == ["Buka buku kerja."]


def test_a_refusal_keeps_the_text_and_the_user_is_asked_about_another_number_and_an_imported_term(bench, server):
    bench.paste("Print 5 pictures.")
    bench.correct("Cetak 5 gam\x07bar.")
    expect(bench.row(1)).to_contain_text("U+0007")
    expect(bench.target(1)).to_have_value("Cetak 5 gam\x07bar.")

    bench.correct("Cetak 50 gambar.")
    bench.page.get_by_role("button", name="No, I will correct it").click()
    expect(bench.row(1).locator(".problem")).to_contain_text("numbers differ")
    assert corrections(server) == []
    bench.target(1).press("Control+Enter")
    bench.page.get_by_role("button", name="Yes, take it").click()
    expect(bench.status(1)).to_contain_text("Confirmed")

    server.translator.bank.add([Example("window", "tingkap", "client", kind=Kind.TERM)])
    bench.press("Alt+G")
    bench.page.get_by_label("Term", exact=True).fill("window")
    bench.page.get_by_label("Its translation").fill("jendela")
    bench.press("Enter")
    expect(bench.page.locator("#question-body")).to_contain_text('"tingkap" in client')
    bench.page.get_by_role("button", name="Replace it").click()
    expect(bench.page.locator("#terms li")).to_contain_text("jendela")


def test_a_file_is_opened_and_downloaded_and_earlier_work_is_kept(bench):
    bench.paste("Exit")
    bench.retype("Henti")
    bench.press("Alt+O")
    file = {"name": "help.md", "mimeType": "text/markdown", "buffer": b"# Open the window.\n\n- Print the letter.\n"}
    bench.page.get_by_label("File to translate").set_input_files(file)
    expect(bench.target(2)).to_have_value("Cetak surat.")
    bench.retype("Buka tingkap.")
    with bench.page.expect_download() as download:
        bench.press("Control+S")
    assert download.value.suggested_filename == "help.ms.md"
    assert download.value.path().read_text() == "# Buka tingkap.\n\n- Cetak surat.\n"
    bench.press("Alt+O")
    bench.page.get_by_role("link", name="Exit").click()
    expect(bench.target(1)).to_have_value("Henti")


def test_selected_words_go_to_the_concordance_and_the_glossary(bench):
    bench.paste("Close the window.")
    bench.press("End", "ArrowLeft", "Control+Shift+ArrowLeft", "Alt+C")
    expect(bench.page.locator("#hits li").first.locator("mark")).to_have_text(["window", "tetingkap"])
    bench.press("Alt+O")
    bench.paste("Print the window.")
    bench.row(1).locator(".source").get_by_text("window").dblclick()
    bench.press("Alt+G")
    bench.page.keyboard.type("jendela\n")
    expect(bench.target(1)).to_have_value(re.compile("jendela"))
    bench.page.get_by_label("Remove window").click()
    expect(bench.target(1)).to_have_value(re.compile("tetingkap"))


def test_markup_stays_text_in_every_view(server, visit):
    source, target = '<img src=x onerror="alert(1)"> window', "<script>alert(2)</script> <i>tetingkap</i>"
    server.translator.learn(source, target, force=True)
    server.translator.add_term("<i>sash</i>", "<i>bingkai</i>")
    bench = visit(server)
    bench.paste(source)
    expect(bench.target(1)).to_have_value(target)
    for key, place, text in [
        ("Alt+T", "#closest", source),
        ("Alt+S", "#drawing", "<script>"),
        ("Alt+G", "#terms", "<i>bingkai</i>"),
        ("Alt+H", "#changes", source),
        ("Alt+O", "#kept-list", source),
    ]:
        bench.press(key)
        expect(bench.page.locator(place)).to_contain_text(text)
    bench.press("Alt+C")
    bench.page.keyboard.type("window\n")
    expect(bench.page.locator("#hits")).to_contain_text(target)
    expect(bench.page.locator("main :is(img, script, i)")).to_have_count(0)


def test_the_printed_address_opens_the_page_and_leaves_no_key_in_the_tab_s_addresses(serve, visit):
    server = serve(api_key="sesame+&#=%41?")
    page, requests = visit(server, "about:blank").page, []
    page.on("request", lambda request: requests.append(request))
    page.goto(f"{server.printed_address}#glossary")
    expect(page.get_by_role("heading", name="Glossary")).to_be_visible()
    assert page.evaluate("navigation.entries().map((entry) => entry.url)") == [f"{server.address}#glossary"]
    assert not any(request.all_headers().get("referer") for request in requests)
    page.reload()
    expect(page.get_by_role("heading", name="Glossary")).to_be_visible()


def test_kept_documents_are_not_shown_without_the_key(bench, server, visit):
    bench.paste("Open the secret.")
    stranger = visit(server, "about:blank")
    for query in ("", "?api_key=", "?api_key=窓", "?api_key=barley"):
        stranger.page.goto(f"{server.address}{query}#documents")
        for key in ("Escape", "Alt+T"):
            expect(stranger.page.get_by_label("API key", exact=True)).to_be_visible()
            stranger.press(key)
        assert "secret" not in stranger.page.content(), query


def test_the_page_asks_for_the_key_and_says_when_it_is_read_only(serve, visit):
    server = serve(api_key="sesame", read_only=True)
    bench = visit(server, server.address)
    for key, then in (("barley", "missing or wrong"), ("sesame", "Read-only")):
        bench.page.get_by_label("API key", exact=True).fill(key)
        bench.press("Enter")
        expect(bench.page.locator("body")).to_contain_text(then)
    bench.paste("Exit")
    bench.correct("Henti")
    expect(bench.page.locator("#notices")).to_contain_text("nothing is learned")
