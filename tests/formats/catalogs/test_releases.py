"""One project through three releases, with a review between them."""

import json
import re
from pathlib import Path

import polib
import pytest

from bkb.formats.catalogs import record
from bkb.formats.documents import check_file, translate_file
from sstc.errors import InputError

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


def test_another_documents_translation_is_not_carried_into_this_ones(form, write, translator, tmp_path):
    name = form.names[0].replace("values/", "")
    output = tmp_path / f"out{Path(form.names[1]).suffix}"
    theirs = {"ok": "OK"} | {f"deal{number}": f"Acme buys firm {number}" for number in range(4)}
    ours = {"ok": "OK", "a": "Open it", "b": "Print", "c": "Wait here", "d": "Show help"}
    translate_file(write(f"theirs/{name}", form.source(theirs)), output, translator, "ms")
    source = write(f"ours/{name}", form.source(ours))
    with pytest.raises(InputError, match="no earlier translation"):
        translate_file(source, output, translator, "ms")
    translate_file(source, output, translator, "ms", force=True)
    assert form.texts(output).keys() == ours.keys()
    assert "ACME" not in (output.read_text() + record.path_beside(output).read_text()).upper()


@pytest.mark.parametrize("form", [Json(), Android()])
def test_a_translation_that_is_named_as_one_is_updated_however_much_has_changed(form, release):
    release({"a": "Go"})
    assert release({"b": "Stop"}) == (1, 0, 0, 1)


@pytest.mark.parametrize("form", [Json()])
def test_an_approval_follows_its_message_to_a_new_key(form, target, release):
    release({"a": "Go"})
    record.approve(target, [])
    release({"b": "Go"})
    assert record.read(target).is_approved("b", "GO")


@pytest.mark.parametrize("form", [Json(), Android()])
def test_a_missing_record_is_told_of(form, target, release, tmp_path):
    release(FIRST)
    assert check_file(tmp_path / form.names[0], target, "ms").notes(target) == []
    record.path_beside(target).unlink()
    [told] = check_file(tmp_path / form.names[0], target, "ms").notes(target)
    assert "no record" in told


@pytest.mark.parametrize("form", [Android()])
def test_a_string_that_moves_to_another_file_keeps_its_one_translation(form, target, release, write, translator):
    release({"go": "Go", "fate": "Kept"})
    form.approve(target, "KEPT", "Disimpan")
    moved, beside = write("values/more.xml", form.source({"fate": "Kept", "end": "End"})), target.with_name("more.xml")
    translate_file(moved, beside, translator, "ms")
    assert release({"go": "Go"}) == (0, 0, 2, 1)
    assert (form.texts(target), form.texts(beside)) == ({"go": "GO", "fate": "Disimpan"}, {"end": "END"})

    write("values/more.xml", form.source({"fate": "Deleted", "end": "End"}))
    assert release({"go": "Go"}) == (0, 1, 1, 2)
    assert form.texts(target)["fate"] == "DELETED"


def test_an_entry_whose_plural_msgmerge_has_changed_is_drafted_again(write, translator):
    entry = 'msgid "A file"\nmsgid_plural "Some {}"\nmsgstr[0] "Fail"\n'
    path = write("ms.po", entry.format("files"))
    translate_file(path, path, translator, "ms")
    translate_file(write("ms.po", "#, fuzzy\n" + entry.format("folders")), path, translator, "ms")
    assert polib.pofile(path)[0].msgstr_plural == {0: "SOME FOLDERS"}


def test_an_android_translation_that_no_update_reaches_is_told_of(write, translator):
    source = write("values/strings.xml", Android().source({"go": "Go"}))
    target = write("values-ms/old.xml", Android().source({"go": "Pergi"})).with_name("strings.xml")
    [warning] = translate_file(source, target, translator, "ms").warnings
    assert ("old.xml, which no update reaches" in warning, Android().texts(target)) == (True, {})
