from base64 import b64decode, b64encode

import pytest

from bkb.server import limits

CATALOG = """\
msgctxt "menu"
msgid "Save it. Then exit."
msgstr ""

msgid "Open %s"
msgstr ""

msgid "Exit"
msgstr "Keluar"
"""


def document(name, content):
    return {"name": name, "content": b64encode(content if isinstance(content, bytes) else content.encode()).decode()}


def translated(http, name, content, targets):
    """The file's rows, and its content and warnings once they have these targets."""
    rows = http.post("/api/documents/open", json=document(name, content)).json()["rows"]
    given = [row | {"target": target} for row, target in zip(rows, targets, strict=True)]
    filled = http.post("/api/documents/fill", json=document(name, content) | {"rows": given}).json()
    return [row["source"] for row in rows], b64decode(filled["content"]).decode(), filled["warnings"]


def test_a_text_is_a_sentence_a_row_and_keeps_its_spacing(reader):
    text = "\ufeff  Stop.  Stop. \r\n\r\n\tPrint 😀 %s\n"
    assert translated(reader, "notes.txt", text, ["Henti.", "Berhenti.", "Cetak"]) == (
        ["Stop.", "Stop.", "Print 😀 %s"],
        "\ufeff  Henti.  Berhenti. \r\n\r\n\tCetak\n",
        [],
    )


def test_a_page_keeps_its_markup_and_takes_none_from_a_translation(reader):
    page = '<p class="tip">Save <b>it</b>. Then exit.</p>'
    assert translated(reader, "tip.html", page, ["Simpan <b>ia</b>.", "Tamat &amp; keluar."])[:2] == (
        ["Save <b>it</b>.", "Then exit."],
        '<p class="tip">Simpan <b>ia</b>. Tamat &amp;amp; keluar.</p>',
    )


def test_a_catalog_has_a_row_for_each_empty_message_and_says_which_it_could_not_fill(reader):
    rows, filled, warnings = translated(reader, "../app.po", CATALOG, ["Simpan. Keluar.", "Buka"])
    assert rows == ["Save it. Then exit.", "Open %s"]
    assert 'msgid "Save it. Then exit."\nmsgstr "Simpan. Keluar."' in filled
    assert [warning.partition(", because")[0] for warning in warnings] == ["../app.po:5: not translated"]


@pytest.mark.parametrize(
    ("name", "content", "unreviewed"),
    [
        ("a.po", 'msgid "Open"\nmsgstr ""\n\nmsgid "Exit"\nmsgstr ""\n', "fuzzy"),
        ("b.po", '#, fuzzy, c-format\nmsgid "Open"\nmsgstr ""\n\nmsgid "Exit"\nmsgstr ""\n', "fuzzy"),
        (
            "a.xlf",
            '<xliff version="1.2"><file source-language="en"><body><trans-unit id="1"><source>Open</source>'
            '</trans-unit><trans-unit id="2"><source>Exit</source></trans-unit></body></file></xliff>',
            "needs-review",
        ),
        (
            "b.xlf",
            '<xliff version="2.0" srcLang="en"><file id="f"><unit id="1"><segment><source>Open</source></segment>'
            "<segment><source>Exit</source></segment></unit></file></xliff>",
            "needs-review",
        ),
    ],
    ids=lambda value: value[:5],
)
def test_only_a_row_that_is_not_approved_is_marked_for_review(reader, name, content, unreviewed):
    rows = [{"source": "Open", "target": "Buka", "approved": True}, {"source": "Exit", "target": "Keluar"}]
    filled = reader.post("/api/documents/fill", json=document(name, content) | {"rows": rows}).json()
    approved, _, other = b64decode(filled["content"]).decode().partition("Buka")
    assert (unreviewed in approved, unreviewed in other) == (False, True)
    assert ("c-format" in approved) == ("c-format" in content)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("blank.txt", " \n", "nothing to translate"),
        ("old.txt", b"caf\xe9", "not UTF-8"),
        ("old.md", b"caf\xe9", "Save it as UTF-8."),
        ("old.xlf", b"<xliff>caf\xe9</xliff>", "Save it as UTF-8."),
        ("photo.jpg", b"\0\0", "cannot be translated"),
        ("photo.txt", b"\0\0", "not plain text"),
        ("report.doc", "PK", "save it as .docx"),
        ("cut.json", '{"exit": ', "cut.json:1"),
        ("half.json", r'{"exit": "Exit \ud83d"}', "half of a surrogate pair"),
        ("many.txt", "a\n" * (limits.DOCUMENT_ROWS + 1), "over 5,000 rows"),
        ("long.json", f'{{"a": "{"ab " * 4000}"}}', "over 10,000 characters"),
        ("huge.txt", "a" * (limits.FILE_BYTES + 1), "limit of 2 MB"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_cannot_be_opened_is_named_with_the_reason(reader, name, content, reason):
    answer = reader.post("/api/documents/open", json=document(name, content))
    assert answer.status_code == 400
    assert answer.json()["error"].startswith(name)
    assert reason in answer.json()["error"]
