"""One project through three releases, with a review between them."""

import json
import re

import polib
import pytest

from bkb.formats.catalogs import record
from bkb.formats.documents import check_file, translate_file

FIRST = {"open": "Open it", "fate": "The file is kept", "wait": "Wait here", "help": "Show help"}
SECOND = FIRST | {"fate": "The file is deleted", "print": "Print it"}
THIRD = {"launch": "Open it", "fate": "The file is deleted", "wait": "Wait there", "print": "Print it"}


class Po:
    names = "app.pot", "ms.po"

    def source(self, messages):
        return "\n".join(f'#: {key}.c:1\nmsgid "{text}"\nmsgstr ""\n' for key, text in messages.items())

    def approve(self, path, draft, text):
        catalog = polib.pofile(path)
        entry = catalog.find(draft, by="msgstr")
        entry.msgstr, entry.flags = text, []
        catalog.save()

    def texts(self, path):
        return {entry.occurrences[0][0][:-2]: entry.msgstr for entry in polib.pofile(path) if not entry.obsolete}


class Json:
    names = "en.json", "ms.json"

    def source(self, messages):
        return json.dumps(messages, indent=2)

    def approve(self, path, draft, text):
        path.write_text(path.read_text().replace(draft, text))
        record.approve(path, [key for key, value in self.texts(path).items() if value == text])

    def texts(self, path):
        return json.loads(path.read_text())


class Android:
    names = "values/strings.xml", "values-ms/strings.xml"

    def source(self, messages):
        strings = "".join(f'  <string name="{key}">{text}</string>\n' for key, text in messages.items())
        return f"<resources>\n{strings}</resources>\n"

    def approve(self, path, draft, text):
        path.write_text(re.sub(rf"<!--.*-->\s*(<string.*>){draft}", rf"\1{text}", path.read_text()))

    def texts(self, path):
        return dict(re.findall('name="(.*)">(.*)<', path.read_text()))


@pytest.fixture(params=[Po(), Json(), Android()], ids=lambda form: type(form).__name__)
def form(request):
    return request.param


@pytest.fixture
def target(form, write):
    return write(form.names[1], "")


@pytest.fixture
def release(form, target, write, translator):
    """Updates the translation, which the check must have foretold, and gives: new, changed, kept, to review."""

    def release(messages, **options):
        source = write(form.names[0], form.source(messages))
        foretold, report = check_file(source, target, "ms"), translate_file(source, target, translator, "ms", **options)
        assert options or (foretold.new, foretold.changed, foretold.kept) == (report.new, report.changed, report.kept)
        return report.new, report.changed, report.kept, report.to_review

    return release


def test_no_approval_is_lost_and_no_stale_translation_is_left_unmarked(form, target, release, pairs, tmp_path):
    assert release(FIRST) == (4, 0, 0, 4)
    form.approve(target, "OPEN IT", "OPEN IT")
    form.approve(target, "THE FILE IS KEPT", "Fail disimpan")
    form.approve(target, "WAIT HERE", "Tunggu di sini")

    assert release(SECOND) == (1, 1, 3, 3)
    assert form.texts(target)["fate"] == "THE FILE IS DELETED"
    assert pairs(tmp_path) == [("Open it", "OPEN IT"), ("Wait here", "Tunggu di sini")]
    assert any("Fail disimpan" in path.read_text() for path in target.parent.iterdir())
    form.approve(target, "THE FILE IS DELETED", "Fail dipadam")

    assert release(THIRD) == (0, 1, 3, 2)
    expected = {"launch": "OPEN IT", "fate": "Fail dipadam", "wait": "WAIT THERE", "print": "PRINT IT"}
    assert form.texts(target).items() >= expected.items()
    assert pairs(tmp_path) == [("Open it", "OPEN IT"), ("The file is deleted", "Fail dipadam")]

    files = {path: path.read_bytes() for path in target.parent.iterdir()}
    assert release(THIRD) == (0, 0, 4, 2)
    assert {path: path.read_bytes() for path in target.parent.iterdir()} == files


def test_a_stale_translation_is_not_learnt_even_before_the_update(form, target, release, write, pairs, tmp_path):
    release(FIRST)
    form.approve(target, "THE FILE IS KEPT", "Fail disimpan")
    write(form.names[0], form.source(SECOND))
    assert ("The file is deleted", "Fail disimpan") not in pairs(tmp_path, approved=True)


def test_a_stale_translation_goes_though_no_draft_takes_its_place(form, target, release, translator):
    release({"a": "Kept %s"})
    form.approve(target, "KEPT %s", "%s disimpan")
    translator.known = {"Kept no %s": "Tiada"}
    assert release({"a": "Kept no %s"}) == (0, 1, 0, 0)
    assert "disimpan" not in str(form.texts(target))
    translator.known = {}
    assert release({"a": "Kept no %s"}) == (1, 0, 0, 1)


@pytest.mark.parametrize("form", [Json(), Android()])
def test_a_message_that_is_emptied_loses_its_translation(form, target, release):
    release({"a": "Go"})
    form.approve(target, "GO", "Pergi")
    release({"a": ""})
    assert not form.texts(target).get("a")


def test_redrafting_spares_what_is_approved(form, target, release, translator):
    release({"a": "Go", "b": "Stop"})
    form.approve(target, "GO", "Pergi")
    translator.known = {"Go": "Gol", "Stop": "Henti"}
    release({"a": "Go", "b": "Stop"}, redraft=True)
    assert form.texts(target) == {"a": "Pergi", "b": "Henti"}
