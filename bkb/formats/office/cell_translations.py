"""The translations of a workbook's cells, less those that would change what its formulas compute."""

from collections import defaultdict

from bkb.formats.office.areas import Place
from bkb.formats.office.cells import Strings, address, unescaped
from bkb.formats.office.dependencies import Dependencies
from bkb.formats.office.document import Document
from bkb.formats.office.names import Names

_LONGEST_HEADING = 255


def cell_translations(strings: Strings, main: str, sheets: dict[str, str]) -> dict[str, str]:
    """A text has one translation throughout, or none. `sheets` has the name of each sheet by its part."""
    package, texts = strings.document.package, dict[Place, str]()
    tables = [
        (name, package.parsed(table)) for part, name in sheets.items() for table in package.related(part, "table")
    ]
    dependencies = Dependencies(names := Names(package.parsed(main), tables))
    for part, name in sheets.items():
        dependencies.note(sheet := package.parsed(part), name, strings.cells(sheet))
        texts |= {Place(name, row, column): text for row, column, text in strings.texts(sheet)}
    items = set[str]()
    for root in map(package.parsed, (main, *package.related(main, "pivotCacheDefinition", "slicerCache"))):
        dependencies.note(root)
        items |= {unescaped(item.get("v")).casefold() for item in root.iter("{*}s")}
    for name, table in tables:
        dependencies.note(table, name)
    read, compared = dependencies.uses(texts)
    has_query = package.related(main, "connections", "xmlMaps")  # It knows columns by their headings.
    columns = [(texts[place], name) for place, name in names.headings() if place in texts]
    headings = {heading.casefold() for heading, _ in columns}
    read |= {heading.casefold() for heading, name in columns if has_query or heading != name}
    choice = _Choice(strings.document, texts, dependencies)
    choice.translate_all_but(read)
    choice.keep_equalities(compared | headings | items)
    for text, translation in list(choice.translations.items()):
        if text.casefold() in headings and len(translation) > _LONGEST_HEADING:
            choice.leave(text, "its translation is too long for a table's heading")
    return choice.translations


class _Choice:
    def __init__(self, document: Document, texts: dict[Place, str], dependencies: Dependencies) -> None:
        self._document, self._dependencies = document, dependencies
        self._first_places, self.translations = dict[str, Place](), dict[str, str]()
        for place, text in texts.items():
            self._first_places.setdefault(text, place)

    def translate_all_but(self, read: set[str]) -> None:
        for text in self._first_places:
            if text.casefold() in read or self._dependencies.spells_out(text):
                self.leave(text, "a formula, a filter or a query depends on it")
            elif translation := self._document.label(text):
                self.translations[text] = translation

    def keep_equalities(self, compared: set[str]) -> None:
        """Texts that are equal but for their case must remain so, and others must remain apart."""
        spellings, taken = defaultdict[str, list[str]](list), set(compared)
        for text in self._first_places:
            if text.casefold() in compared:
                spellings[text.casefold()].append(text)
        for source, texts in spellings.items():
            target, *others = {self.translations.get(text, text).casefold() for text in texts}
            if others or (target != source and (target in taken or self._dependencies.spells_out(target))):
                for text in filter(self.translations.__contains__, texts):
                    self.leave(text, "its translation would change which texts are equal")
            else:
                taken.add(target)

    def leave(self, text: str, reason: str) -> None:
        self.translations.pop(text, None)
        if any(map(str.isalpha, text)):
            sheet, row, column = self._first_places[text]
            self._document.job.remark(
                0, f'{sheet}!{address(row, column)}: "{text:.40}" was left as it is, because {reason}.'
            )
