"""A catalog of 1,500 messages in the workbench, timed in Chromium against `bkb serve` with the largest bank.

Each job opens the file afresh, so rows are confirmed, and the file is downloaded, while the rest is being drafted.
"""

import os
import shutil
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial

import polib
import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.corpora import SIZES, Data, Pair, command_line, learnable
from benchmarks.measures import show_machine, show_table
from benchmarks.server import API_KEY, serving
from sstc.checks.placeholders import draft_fault

ROWS = 1500
JOBS = 3
CONFIRMED = 10  # Rows, in each job.
PAUSE = 0.5  # Seconds between typing a row and confirming it.

HAS_DRAFTS = "[...document.querySelectorAll('#rows textarea')].slice(0, 10).filter((box) => box.value).length === 10"
ALL_DRAFTED = "!document.getElementById('counts').textContent.includes('to draft')"


def catalog_of(pairs: Sequence[Pair], job: int) -> bytes:
    catalog = polib.POFile()
    catalog.metadata = {"Project-Id-Version": f"job {job}", "Content-Type": "text/plain; charset=UTF-8"}
    catalog.extend(polib.POEntry(msgid=pair[0]) for pair in pairs)
    return str(catalog).encode()


def seconds_for(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def open_file(page: Page, name: str, content: bytes) -> None:
    """Until the first ten rows show their drafts."""
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})
    page.wait_for_function(f"() => document.getElementById('document-name').textContent === '{name}' && {HAS_DRAFTS}")


def confirm(page: Page, row: int) -> None:
    """Until the bank has learned the row, and the next has the focus and a draft that has learned from it."""
    with page.expect_response("**/confirmations") as learned:
        page.keyboard.press("Control+Enter")
    assert learned.value.ok, learned.value.text()
    page.wait_for_function(
        """(row) => document.activeElement.ariaLabel === `Translation ${row + 2}`
            && document.getElementById(`status-${row + 1}`).textContent.includes("Confirmed")""",
        arg=row,
    )


def download(page: Page) -> None:
    with page.expect_download():
        page.evaluate(
            """() => {
                const anyway = setInterval(() => document.querySelector("#question[open] .primary")?.click(), 10);
                setTimeout(() => clearInterval(anyway), 60000);
                document.getElementById("download").click();
            }"""
        )


def run_job(page: Page, pairs: Sequence[Pair], job: int) -> dict[str, list[float]]:
    first = seconds_for(partial(open_file, page, f"hurried-{job}.pot", catalog_of(pairs, -job - 1)))
    hurried = seconds_for(partial(download, page))
    page.reload()
    page.wait_for_selector("#rows .current")
    second = seconds_for(partial(open_file, page, f"job-{job}.pot", catalog_of(pairs, job)))
    confirmations = []
    for row, pair in enumerate(pairs[:CONFIRMED]):
        page.keyboard.press("Control+A")
        page.keyboard.insert_text(pair[1])
        page.wait_for_timeout(1000 * PAUSE)
        confirmations.append(seconds_for(partial(confirm, page, row)))
    page.wait_for_function(f"() => {ALL_DRAFTED}")
    return {
        "first rows on screen": [first, second],
        "confirm, until the next row is ready": confirmations,
        "download, with every row drafted": [seconds_for(partial(download, page))],
        "download, as soon as the first rows show": [hurried],
    }


def main() -> None:
    arguments = command_line(__doc__).parse_args()
    data = Data(arguments.data, arguments.work)
    unseen = data.pairs("software.test") + data.pairs("software.dev")
    distinct = {pair[0]: pair for pair in learnable(unseen) if not draft_fault(*pair[:2])}
    pairs, busy, seconds = list(distinct.values())[:ROWS], psutil.getloadavg()[0], dict[str, list[float]]()
    with serving(data.copy_of(SIZES[-1], use="workbench")) as (_, port), sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(120_000)
        for job in range(JOBS):
            page.goto(f"http://127.0.0.1:{port}/?api_key={API_KEY}")
            page.wait_for_selector("nav [aria-current]")
            turned = pairs[job * CONFIRMED :] + pairs[: job * CONFIRMED]
            for step, own in run_job(page, turned, job).items():
                seconds.setdefault(step, []).extend(own)
    show_machine()
    print(f"{os.cpu_count()} cores, with a load average of {busy:.1f} beforehand")
    show_table(
        f"{len(pairs):,} rows of {sum(len(pair[0].split()) for pair in pairs):,} words, {SIZES[-1]:,} examples",
        ["Step", "Times", "Median s", "Longest"],
        ([step, len(own), f"{statistics.median(own):.2f}", f"{max(own):.2f}"] for step, own in seconds.items()),
    )


if __name__ == "__main__":
    main()
