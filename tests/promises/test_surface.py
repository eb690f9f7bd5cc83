"""A program written against a release keeps working."""

import re
from pathlib import Path

from sstc import Translator
from tests.promises.surface import WHOLE, names, surface
from tests.toy import GARAGE

ROOT = Path(__file__).parents[2]


def test_the_surface_is_the_promised_one():
    """A line of `surface.txt` never goes. It changes only by gaining an optional parameter at its end."""
    assert surface() == Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines()


def test_the_manual_names_all_that_is_public():
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    paths = [line.partition("(")[0].split(".") for line in names()]
    public = {path[-1] for path in paths if not path[-1].startswith("__")}
    assert set(WHOLE) < public and public - set(re.findall(r"\w+", manual)) == set()


def test_what_is_returned_has_the_fields_that_the_manual_names(bank_of):
    bank = bank_of(GARAGE)
    translator = Translator(bank)
    result = translator.translate("Ali turns the pump off")
    promised = [
        (bank, "path source_lang target_lang __len__ __iter__"),
        (bank.add([("pump", "pam")]), "new present"),
        (bank.example(1), "source target origin context name kind count number annotator pair"),
        (bank.search("lamp")[0], "example source target"),
        (bank.history()[0], "number time action summary"),
        (result, "source text alternatives"),
        (result.evidence[0], "sentence source target example"),
        (result.match, "example similarity"),
        (result.pairs[0].source.sentence, "substring"),
        (translator.forests("the pump")[0], "sentence fragments draw to_networkx"),
        (translator.tune([("the old pump", "pam lama itu")]), "sentences before after"),
    ]
    assert [name for value, fields in promised for name in fields.split() if not hasattr(value, name)] == []
