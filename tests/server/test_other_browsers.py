"""The main path in Firefox and in WebKit, by WebDriver, wherever their drivers are on the PATH."""

import os
import shutil
from base64 import b64decode

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

CATALOG = 'msgid "Open the workbook."\nmsgstr ""\n\nmsgid "Close the workbook."\nmsgstr ""\n'
OFFER = """
    const transfer = new DataTransfer();
    transfer.items.add(new File([arguments[0]], "menus.po"));
    document.getElementById("file").files = transfer.files;
    document.getElementById("file").dispatchEvent(new Event("change"));
"""
# The drivers have no common way to a saved file, so it is taken as the page hands it to the browser.
CATCH_DOWNLOAD = """
    URL.createObjectURL = (blob) => {
        const reader = new FileReader();
        reader.onload = () => (window.downloaded = reader.result.split(",")[1]);
        reader.readAsDataURL(blob);
    };
    HTMLAnchorElement.prototype.click = () => {};
"""


def firefox():
    if not (driver := shutil.which("geckodriver")):
        pytest.skip("needs Firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    if not ((driver := shutil.which("WebKitWebDriver")) and os.environ.get("DISPLAY")):
        pytest.skip("needs WebKitWebDriver on the PATH, and a display such as xvfb-run gives")
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver))


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_file_is_opened_completed_confirmed_reloaded_and_downloaded(server, start):
    with start() as driver:
        until = WebDriverWait(driver, 90, poll_frequency=0.05).until

        def expect(selector, text):
            script = "const found = document.querySelector(arguments[0]); return found?.value ?? found?.textContent"
            until(lambda _: text in (driver.execute_script(script, selector) or ""), f"{selector} lacks {text}")

        def press(*keys):
            driver.switch_to.active_element.send_keys(*keys)

        driver.get(server.printed_address)
        expect("nav [aria-current]", "Documents")
        driver.execute_script(OFFER, CATALOG)
        expect(".current textarea", "Buka")
        press(Keys.CONTROL, "a")
        press("Bu")
        expect(".current .ahead", "ka")
        press(Keys.TAB)
        expect(".current textarea", "Buka ")
        press("buku kerja.")
        press(Keys.CONTROL, Keys.ENTER)
        expect("#status-1", "Confirmed")
        driver.refresh()
        expect("#status-2", "Updated")
        expect(".current textarea", "Tutup buku kerja.")
        driver.execute_script(CATCH_DOWNLOAD)
        driver.find_element(By.ID, "download").click()
        delivered = b64decode(until(lambda _: driver.execute_script("return window.downloaded"))).decode()
    assert delivered.endswith(
        'msgid "Open the workbook."\nmsgstr "Buka buku kerja."\n\n'
        '#, fuzzy\nmsgid "Close the workbook."\nmsgstr "Tutup buku kerja."\n'
    )
