import pytest
from translate.storage import tbx

from bkb.formats.intake import Skip
from bkb.formats.reading import ReadOptions, read_examples
from bkb.formats.writing import write_examples
from sstc.errors import InputError
from sstc.model import Example, Kind

OLD = "<martif><text><body><termEntry>{}</termEntry></body></text></martif>", "langSet", "tig"
NEW = '<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body><conceptEntry>{}</conceptEntry></body></text></tbx>'
NEW = NEW, "langSec", "termSec"


def concept(version, **languages):
    whole, section, group = version

    def term(text, status=""):
        return f'<{group}><term>{text}</term><termNote type="administrativeStatus">{status}</termNote></{group}>'

    groups = {code: "".join(term(*each.split(":")) for each in terms) for code, terms in languages.items()}
    return whole.format("".join(f'<{section} xml:lang="{code}">{its}</{section}>' for code, its in groups.items()))


@pytest.mark.parametrize("version", [OLD, NEW])
def test_each_source_term_gets_the_preferred_target(write, tally, version):
    malay = [
        "kibod:deprecatedTerm-admn-sts",
        "papan ketik:admittedTerm-admn-sts",
        "papan kekunci:preferredTerm-admn-sts",
    ]
    path = write("a.tbx", concept(version, ms=malay, de=["Tastatur"], en=["keyboard", "keypad"]))
    assert [(each.source, each.target, each.kind) for each in read_examples([path], ReadOptions(), tally)] == [
        ("keyboard", "papan kekunci", Kind.TERM),
        ("keypad", "papan kekunci", Kind.TERM),
    ]
    assert ({each.target for each in tally.rejected}, tally.skipped) == ({"kibod"}, {Skip.REJECTED: 2})


def test_a_termbase_in_other_languages_is_refused(write, pairs):
    with pytest.raises(InputError, match="is in en, de"):
        pairs(write("a.tbx", concept(OLD, en=["a"], de=["b"])))


def test_only_terms_are_written_and_they_come_back(tmp_path):
    term = Example("R&D <lab>", "makmal", "client.csv", "menu", kind=Kind.TERM)
    written = write_examples([term, Example("Go", "Pergi")], path := tmp_path / "a.tbx", "en", "ms")
    assert (written.examples, written.not_terms) == (1, 1)
    assert [(unit.source, unit.target) for unit in tbx.tbxfile.parsefile(str(path)).units] == [("R&D <lab>", "makmal")]
    [back] = read_examples([path])
    assert (back.source, back.target, back.origin, back.context) == (term.source, term.target, "client.csv", "menu")
