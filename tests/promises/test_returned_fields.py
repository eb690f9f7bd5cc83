"""What the manual says is returned, is."""

from sstc import Translator
from tests.toy import GARAGE


def test_what_is_returned_has_the_fields_that_the_manual_names(bank_of):
    bank = bank_of(GARAGE)
    translator = Translator(bank)
    result = translator.translate("Ali turns the pump off")
    promised = [
        (bank, "path source_lang target_lang __len__ __iter__"),
        (bank.add([("pump", "pam")]), "new present"),
        (bank.example(1), "source target origin context name kind count number annotator pair"),
        (bank.search("lamp")[0], "example source target"),
        (bank.translations("lamp")[0], "source target kind count examples bank"),
        (bank.merge(bank.changes_since(1)), "added removed conflicts resolved sentences_added sentences_removed"),
        (bank.history()[0], "number time action summary"),
        (result, "source text alternatives"),
        (result.evidence[0], "sentence source target example"),
        (result.match, "example similarity"),
        (result.pairs[0].source.sentence, "substring"),
        (translator.forests("the pump")[0], "sentence fragments draw to_networkx"),
        (translator.tune([("the old pump", "pam lama itu")]), "sentences before after"),
    ]
    assert [name for value, fields in promised for name in fields.split() if not hasattr(value, name)] == []
