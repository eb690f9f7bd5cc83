"""The concordance, the history, the glossary and the editor of S-SSTCs, in a real browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from sstc import Bank, Example, Kind, Translator
from sstc.model import Annotation, Outline, Sentence, Side

LONG = " ".join(f"word{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")


def given(source, target, heads, links, *labels):
    """The two sides have as many words, and the same tree and links."""
    sides = (Side(Sentence.split(text), heads, links, *labels) for text in (source, target))
    return Example(source, target, "menus", annotation=Annotation.of(Outline(*sides).to_pair()))


def search(bench, words):
    expect(bench.page.locator("nav [aria-current]")).to_be_attached()
    bench.press("Alt+C")
    bench.page.get_by_label("Words to find").fill(words)
    bench.press("Enter")
    expect(bench.page.locator("#hit-count")).to_contain_text(words)


def double_click(page, button, answered):
    """Slowly, so that the second click comes after the list has been drawn again."""
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        answered()


def targets(server, source):
    return [example.target for example in server.translator.bank.find(source)]


@pytest.fixture
def many_buttons(serve, bank_path):
    with Bank(bank_path) as bank:
        bank.add(given(f"Button {number}", f"Butang {number}", (-1, 0), (0, 1)) for number in range(100, 203))
    return serve(Translator(bank_path))


def test_the_concordance_pages_through_all_its_hits_in_either_language(many_buttons, visit):
    bench = visit(many_buttons)
    count, hits = bench.page.locator("#hit-count"), bench.page.locator("#hits li")
    search(bench, "butang")
    expect(count).to_contain_text("1–50 of 103 examples")
    bench.button("Next").last.click()
    expect(hits.first).to_contain_text("Button 150")
    expect(bench.button("Next").first).to_be_focused()
    bench.press("Enter")
    expect(count).to_contain_text("101–103 of 103")
    expect(hits).to_have_count(3)
    bench.page.get_by_label("Language").select_option(label="English")
    expect(count).to_contain_text("No example")


def test_an_example_is_edited_by_keys_alone_and_a_refusal_keeps_what_was_typed(bench, server):
    search(bench, "close the window")
    bench.press(*["Tab"] * 4, "Enter")
    bench.retype("Tutup %s.\n")
    bench.press("Enter")
    expect(bench.page.locator("#hits [role=alert]")).to_contain_text("%s")
    expect(bench.page.locator("#hits textarea[name=target]")).to_have_value("Tutup %s.\n")
    bench.retype("Tutup jendela.\n")
    bench.press("Enter")
    expect(bench.page.locator("#hits li")).to_be_focused()
    assert targets(server, "Close the window.") == ["Tutup jendela."]


def test_a_double_click_removes_one_and_undoes_one_and_any_change_is_undone_and_redone(bench, server):
    page, bank = bench.page, server.translator.bank
    bank.add([Example(word, word * 2, kind=Kind.TERM) for word in ("pane", "sash")])
    search(bench, "picture")
    hits, terms, changes = (page.locator(f"#{name} li") for name in ("hits", "terms", "changes"))
    double_click(page, hits.first.get_by_text("Remove"), lambda: expect(hits).to_have_count(4))
    bench.press("Alt+G")
    double_click(page, terms.first.get_by_text("Remove"), lambda: expect(terms).to_have_count(1))
    server.translator.learn("Exit", "Henti")
    bench.press("Alt+H")
    expect(changes).to_have_count(5)

    double_click(page, changes.nth(2).get_by_text("Undo"), lambda: expect(changes).to_have_count(4))
    expect(page.locator("#next-to-redo")).to_contain_text("Open the picture.")
    assert (targets(server, "Open the picture."), len(bank.undone())) == (["Buka gambar."], 1)
    assert server.translator.translate("Exit").text == "Henti"
    bench.button("Redo").dblclick()
    expect(changes).to_have_count(5)
    assert (targets(server, "Open the picture."), len(bank.terms()), len(bank)) == ([], 1, 13)


def test_an_edited_example_is_replaced_with_the_heads_inside_a_node_as_they_were_set_and_its_labels(bench, server):
    bank = server.translator.bank
    pos, lemmas, relations = ("VERB", "ADP", "ADV"), ("logging", "into", "then"), ("root", "compound", "advmod")
    bank.add([given("Log in now", "Log masuk sekarang", (-1, 0, 0), (0, 0, 1), pos, lemmas, relations)])
    search(bench, "log in")
    bench.page.get_by_label("S-SSTC of example").click()
    for dependent, head, heads in (("Log", "in", (1, -1, 0)), ("in", "Log", (-1, 0, 0))):
        words = bench.page.get_by_role("group", name="Source words").get_by_role("button")
        for word in (dependent, head):
            words.filter(has_text=word).first.click()
        expect(bench.word(f"{dependent}, under {head}")).to_be_visible()
        bench.press("Control+Enter")
        expect(bench.page.locator("#sstc-state")).to_be_empty()
        (example,) = bank.find("Log in now")
        assert (Outline.of(example.pair).source.heads, example.kind, example.origin) == (heads, Kind.EXAMPLE, "menus")
    source, target = Outline.of(example.pair).source, Outline.of(example.pair).target
    assert (source.lemmas, source.relations, target.relations) == (lemmas, ("", "", "advmod"), relations)


def test_at_twice_the_size_and_by_touch_a_long_tree_zooms_and_every_screen_fits_and_is_accessible(browser, server):
    server.translator.bank.add([given(LONG, LONG.replace("word", "kata"), (-1, *range(25)), tuple(range(26)))])
    server.translator.add_term("window", "jendela")
    with browser.new_context(viewport={"width": 683, "height": 384}, has_touch=True) as context:
        page = context.new_page()
        page.goto(server.printed_address)
        expect(page.locator("nav [aria-current]")).to_be_attached()

        def check(view):
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view
            violations = Axe().run(page, f"#{view}-view").response["violations"]
            assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == [], view

        for view, entry in (("Glossary", "#terms li"), ("History", "#changes li")):
            page.get_by_role("link", name=view).tap()
            expect(page.locator(entry).first).to_be_visible()
            check(view.lower())
        page.set_viewport_size({"width": 360, "height": 740})
        page.get_by_role("link", name="Concordance").tap()
        page.get_by_label("Words to find").fill("worda")
        page.get_by_role("button", name="Search").tap()
        page.get_by_label("Edit example").tap()
        check("concordance")
        page.get_by_role("button", name="Cancel").tap()
        page.get_by_label("S-SSTC of example").tap()
        picture = page.locator("#drawing svg")
        assert picture.bounding_box()["width"] > 1000
        page.get_by_role("button", name="Fit").tap()
        assert (whole := picture.bounding_box()["width"]) <= 360
        page.get_by_label("Zoom in").tap()
        page.keyboard.press("+")
        assert picture.bounding_box()["width"] == pytest.approx(whole * 1.25**2, abs=1)
        check("sstc")
