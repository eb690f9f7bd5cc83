"""Every screen, by axe-core."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CATALOG = """\
#. A note.
msgid "_Open the workbook."
msgstr ""

#, fuzzy
msgid "Print %d letters."
msgstr "Cetak 6 surat."

msgid "Exit"
msgstr "Keluar"
"""


def test_no_screen_has_a_serious_fault(bench):
    def check():
        found = Axe().run(bench.page, options={"resultTypes": ["violations"]}).response["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        assert [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in serious] == []

    bench.open("menus.po", CATALOG)
    expect(bench.page.locator("#pieces button").first).to_be_visible()
    expect(bench.page.locator("#quote dl")).to_be_visible()
    bench.press("Control+F")
    check()
    bench.page.emulate_media(color_scheme="dark")
    bench.page.set_viewport_size({"width": 400, "height": 800})
    check()
    bench.press("Alt+C")
    bench.page.keyboard.type("window\n")
    for key, part in (
        ("C", "#hits li"),
        ("S", "#drawing svg"),
        ("G", "#term-count"),
        ("H", "#changes li"),
        ("O", "#kept"),
    ):
        bench.press(f"Alt+{key}")
        expect(bench.page.locator(part).first, part).to_be_visible()
        check()
