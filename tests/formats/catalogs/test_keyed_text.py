"""What holds for .properties, .strings, .stringsdict, YAML and Fluent alike."""

import plistlib

import pytest
import yaml
from fluent.syntax import parse
from translate.storage import properties

from bkb.formats.catalogs import record
from bkb.formats.documents import check_file, translate_file
from bkb.formats.intake import Skip


def _lines(form, head=""):
    return lambda messages: head + "".join(form.format(*message) + "\n" for message in messages.items())


def _plist(messages):
    return plistlib.dumps({k: {"NSStringLocalizedFormatKey": v} for k, v in messages.items()}, sort_keys=False).decode()


def _in_toolkit(personality):
    def read(content):
        units = properties.propfile(personality=personality, encoding="utf-8")
        units.parse(content)
        return {unit.name: unit.source for unit in units.units if unit.name}

    return read


# By suffix: how messages are written, and how another parser reads them.
FORMATS = {
    "properties": (_lines("{} = {}"), _in_toolkit("java-utf8")),
    "strings": (_lines('"{}" = "{}";'), _in_toolkit("strings-utf8")),
    "stringsdict": (_plist, lambda c: {k: v["NSStringLocalizedFormatKey"] for k, v in plistlib.loads(c).items()}),
    "yml": (_lines("  {}: {}", "en:\n"), lambda content: yaml.safe_load(content)["ms"]),
    "ftl": (
        _lines("{} = {}"),
        lambda c: {each.id.name: each.value.elements[0].value for each in parse(c.decode()).body},
    ),
}


class Project:
    def __init__(self, suffix, folder, translator):
        self.source, self.target = folder / f"en.{suffix}", folder / f"ms.{suffix}"
        (self._write, self._read), self._translator = FORMATS[suffix], translator

    def release(self, confidence=0, **messages):
        self.source.write_text(self._write(messages))
        self.report = translate_file(self.source, self.target, self._translator, "ms", confidence)
        return self._read(self.target.read_bytes())

    def correct(self, old, new):
        self.target.write_text(self.target.read_text().replace(old, new))


@pytest.fixture(params=FORMATS)
def project(request, tmp_path, translator):
    return Project(request.param, tmp_path, translator)


def test_a_second_release_keeps_redrafts_adds_and_puts_aside(project):
    project.release(open="Open", fate="It is kept", gone="Print", old="Close")
    for draft, correction in [("OPEN", "Buka"), ("IT IS KEPT", "Ia disimpan"), ("CLOSE", "Tutup")]:
        project.correct(draft, correction)
    found = project.release(open="Open", quit="Quit", fate="It is deleted", renamed="Close")
    obsolete = {"gone": "PRINT", "old": "Tutup"}
    assert list(found)[:3] == ["open", "quit", "fate"]
    assert found == {"open": "Buka", "quit": "QUIT", "fate": "IT IS DELETED", "renamed": "Tutup"} | obsolete
    report = project.report
    assert (report.new, report.changed, report.kept, report.to_review, report.obsolete) == (1, 1, 2, 2, 1)
    assert record.read(project.target).replaced == {"fate": "Ia disimpan"}


def test_an_unchanged_source_changes_nothing(project):
    project.release(open="Open")
    before = project.target.read_bytes()
    project.release(open="Open")
    assert (project.target.read_bytes(), project.report.translated) == (before, 0)


def test_a_doubtful_message_shows_its_source_and_stays_new(project):
    project.release(open="Open", fate="It is kept")
    assert project.release(0.5, open="Open", fate="It is odd") == {"open": "OPEN", "fate": "It is odd"}
    assert check_file(project.source, project.target, "ms").new == 1


def test_only_corrected_and_approved_drafts_are_examples(project, pairs, tally):
    project.release(open="Open", close="Close", quit="Quit")
    project.correct("OPEN", "Buka")
    assert record.approve(project.target, ["quit"]) == 1
    assert pairs(project.target, project.source) == [("Open", "Buka"), ("Quit", "QUIT")]
    assert tally.skipped == {Skip.DRAFT: 1}
