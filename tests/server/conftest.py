import re
import shutil
import threading
from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from bkb.server.running import address_of, listen, server_of
from bkb.server.settings import Settings
from sstc import Bank, Example, Translator
from sstc.model import Annotation, Outline, Sentence, Side

BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"  # The first takes the least CPU.
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
SPARING = [  # No test needs a GPU, or the browser's own controls.
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,SpareRendererForSitePerProcess",
]
WINDOW = {"width": 1280, "height": 720}
PATIENCE_MS = 90_000  # A first correction may have to compile kernels.
CLIENT = {"trust_env": False, "timeout": 300, "verify": False}  # There is no TLS, and certificates are slow to load.
PAIRS = [
    ("Open the window.", "Buka tetingkap."),
    ("Close the window.", "Tutup tetingkap."),
    ("Open the picture.", "Buka gambar."),
    ("Close the picture.", "Tutup gambar."),
    ("Save the picture.", "Simpan gambar."),
    ("Save the letter.", "Simpan surat."),
    ("Print the letter.", "Cetak surat."),
    ("Print the picture.", "Cetak gambar."),
    ("Open the new letter.", "Buka surat baharu."),
    ("Save the new picture.", "Simpan gambar baharu."),
    ("Exit", "Keluar"),
    ("Exit", "Tamat"),
]
LINKS = [
    "open buka",
    "close tutup",
    "save simpan",
    "print cetak",
    "window tetingkap",
    "picture gambar",
    "letter surat",
    "new baharu",
    "exit keluar tamat",
    ".",
]

expect.set_options(timeout=PATIENCE_MS)


def annotated(source, target):
    """The trees and links are given, so that no test rests on what the annotator would make of so few pairs."""
    links = {word: link for link, words in enumerate(LINKS) for word in words.split()}

    def side(text):
        words = re.findall(r"\w+|\.", text)
        noun = next((at for at, word in enumerate(words) if at and word not in ("the", "new")), 0)
        heads = [-1, *(0 if at == noun or word == "." else noun for at, word in enumerate(words) if at)]
        return Side(Sentence.of_words(text, words), heads, [links.get(word.lower(), -1) for word in words])

    return Example(source, target, "menus", annotation=Annotation.of(Outline(side(source), side(target)).to_pair()))


class Server:
    """The real server on a free port, in a thread. It can be stopped, and started again at the same address.

    The client `http` gives its key, and `stranger` does not.
    """

    def __init__(self, translator, settings):
        self.translator, self._settings, self._port = translator, settings, 0
        self.start()
        self.stranger = httpx.Client(base_url=self.address, **CLIENT)
        with_key = {"Authorization": f"Bearer {settings.api_key}"}
        self.http = httpx.Client(base_url=self.address, headers=with_key, **CLIENT)

    def start(self):
        listener = listen("127.0.0.1", self._port)
        self.address, self._port = address_of(listener), listener.getsockname()[1]
        self.printed_address = address_of(listener, self._settings.api_key)
        self._server = server_of(self.translator, self._settings)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]])
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def close(self):
        self.http.close()
        self.stranger.close()
        self.stop()
        self.translator.close()


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """Keeps every test away from the key of whoever runs it."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.delenv("BKB_API_KEY", raising=False)


@pytest.fixture(scope="session")
def small_bank(tmp_path_factory):
    path = tmp_path_factory.mktemp("served") / "small.bkb"
    with Bank.create(path) as bank:
        bank.add(annotated(*pair) for pair in PAIRS)
    return path


@pytest.fixture
def bank_path(small_bank, tmp_path):
    shutil.copytree(small_bank.parent, tmp_path / "served")
    return tmp_path / "served" / small_bank.name


@pytest.fixture
def serve(bank_path):
    """Starts a server with some settings, on the test's own copy of the small bank unless given a translator."""
    with ExitStack() as closing:

        def start(translator=None, **settings):
            server = Server(translator or Translator(bank_path), Settings(**settings))
            closing.callback(server.close)
            return server

        yield start


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def http(server):
    return server.http


@pytest.fixture(scope="session")
def reader(small_bank):
    """A client for tests that change nothing, which can share one server."""
    server = Server(Translator(Bank(small_bank, read_only=True)), Settings())
    yield server.http
    server.close()


class Workbench:
    def __init__(self, page):
        self.page = page

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def paste(self, text):
        self.page.get_by_label("Text to translate").fill(text)
        self.press("Control+Enter")
        expect(self.target(1)).to_be_focused()
        expect(self.target(1)).not_to_have_value("")

    def open(self, name, content):
        """Open a file, and wait for its first row."""
        self.offer(name, content)
        expect(self.page.locator("#document-name")).to_have_text(name)
        expect(self.page.locator("#rows .current textarea")).to_be_focused()

    def offer(self, name, content):
        buffer = content if isinstance(content, bytes) else content.encode()
        expect(self.page.locator("nav [aria-current]")).to_be_attached()
        self.page.get_by_label("File to translate").set_input_files({"name": name, "mimeType": "", "buffer": buffer})

    def download(self):
        with self.page.expect_download() as download:
            self.press("Control+S")
        return download.value.path().read_bytes()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def retype(self, text):
        self.press("Control+A")
        self.page.keyboard.insert_text(text)

    def correct(self, text):
        self.retype(text)
        self.press("Control+Enter")

    def target(self, number):
        return self.page.get_by_label(f"Translation {number}", exact=True)

    def row(self, number):
        return self.page.locator("#rows .row").nth(number - 1)

    def status(self, number):
        return self.row(number).locator(".status")

    def word(self, name):
        """A word of the S-SSTC, by the start of what a screen reader says of it."""
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=SPARING)


@pytest.fixture(scope="package")
def first_tab(browser):
    """A tab costs more than most tests do, so they share this one. Each server is another origin to it."""
    with browser.new_context(viewport=WINDOW) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


@pytest.fixture
def visit(first_tab):
    """Opens a server's page, each time in another tab. A script error in any tab fails the test."""
    errors, tabs, context = [], [], first_tab.context

    def note(error):
        errors.append(error.error.stack)

    def open_tab(server, address=None):
        tabs.append(context.new_page() if tabs else first_tab)
        tabs[-1].goto(address or server.printed_address)
        return Workbench(tabs[-1])

    context.on("weberror", note)
    yield open_tab
    context.remove_listener("weberror", note)
    for tab in tabs[1:]:
        tab.close()
    first_tab.evaluate("location.host && [localStorage.clear(), sessionStorage.clear()]")  # A port may come again.
    first_tab.goto("about:blank")
    first_tab.unroute_all()
    first_tab.set_viewport_size(WINDOW)
    first_tab.emulate_media(color_scheme="light")
    assert not errors


@pytest.fixture
def bench(server, visit):
    return visit(server)
