"""Which of a workbook's texts its formulas, filters and pivot tables depend on."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase

from bkb.formats.office.areas import Area, Place, Places, area_of
from bkb.formats.office.cells import Cell, unescaped
from bkb.formats.office.formulas import Formula, Value
from bkb.formats.office.names import Names, columns_in
from bkb.formats.syntax.markup import Element, name_of

_FORMULAS = "f", "formula", "formula1", "formula2", "definedName", "calculatedColumnFormula", "totalsRowFormula"
_CRITERIA = {"cacheField": "name", "slicerCacheDefinition": "sourceName", "filter": "val", "customFilter": "val"}
_CHOICES = re.compile(r'"[^"]*"')  # Of a drop-down list, with commas between them.
_LONGEST_CHAIN = 10  # Of formulas that pass a computed text on, against the order of the sheets.


class Dependencies:
    """Texts are compared without regard to case, as Excel does."""

    def __init__(self, names: Names) -> None:
        self._names, self._texts, self._patterns = names, set[str](), set[str]()
        self._read, self._comparisons = set[Area](), set[Value]()
        self._shown = dict[Place, Value]()  # By the cell whose formula shows it.

    def note(self, root: Element, sheet: str = "", cells: Iterable[Cell] = ()) -> None:
        """Take in a part, such as a sheet with its cells, a table, or the workbook itself."""
        for element in root.iter(*(f"{{*}}{name}" for name in _CRITERIA)):
            self._note_criterion(unescaped(element.get(_CRITERIA[name_of(element)])))
        elements = root.iter(*(f"{{*}}{name}" for name in _FORMULAS))
        shown = {element: self._note_formula(element, sheet).shown for element in elements if element.text}
        shared = {element.get("si"): value for element, value in shown.items() if element.get("si")}
        for row, column, cell in cells if shown else ():
            for element in cell.iterchildren("{*}f"):
                if (value := shown.get(element) or shared.get(element.get("si"))) and (
                    value.areas or value.is_computed
                ):
                    self._shown[Place(sheet, row, column)] = value

    def spells_out(self, text: str) -> bool:
        """Whether a formula or a filter has this text, or a pattern that it matches."""
        text = text.casefold()
        return text in self._texts or any(fnmatchcase(text, pattern) for pattern in self._patterns)

    def uses(self, texts: Mapping[Place, str]) -> tuple[set[str], set[str]]:
        """The texts whose letters matter, and those of which it matters only which other texts they equal."""
        read, compared, computed = set(self._read), set[Area](), self._computed()
        for areas, is_computed, _ in self._comparisons:
            (read if is_computed or any(map(computed.has_any, areas)) else compared).update(areas)
        return set(self._texts_in(read, texts)), set(self._texts_in(compared, texts))

    def _note_formula(self, element: Element, sheet: str) -> Formula:
        code = element.text or ""
        formula = self._names.formula(code, sheet, *_extent(element))
        self._read |= formula.read
        self._comparisons.update(formula.comparisons)
        self._texts.update(columns_in(code))
        for text in (*formula.criteria, *map(str.strip, code[1:-1].split(",") if _CHOICES.fullmatch(code) else ())):
            self._note_criterion(text)
        return formula

    def _note_criterion(self, text: str) -> None:
        criterion = text.casefold().lstrip("<>=")
        self._texts |= {text.casefold(), criterion}
        if re.search(r"[*?]", criterion) and any(map(str.isalpha, criterion)):
            self._patterns.add(criterion.replace("[", "[[]"))

    def _computed(self) -> Places:
        """The cells that show a computed text."""
        computed, others = Places(), self._shown
        for _ in range(_LONGEST_CHAIN):
            waiting, others = others, {}
            for place, value in waiting.items():
                if value.is_computed or any(map(computed.has_any, value.areas)):
                    computed.add(place)
                else:
                    others[place] = value
            if len(others) == len(waiting):
                break
        return computed

    def _texts_in(self, areas: set[Area], texts: Mapping[Place, str]) -> Iterator[str]:
        """With those of the cells that formulas there show."""
        places, waiting = Places([*texts, *self._shown] if areas else ()), list(areas)
        while waiting:
            for place in places.take(waiting.pop()):
                if place in texts:
                    yield texts[place].casefold()
                elif place in self._shown:
                    waiting += self._shown[place].areas


def _extent(formula: Element) -> tuple[int, int]:
    """How far down and across a shared formula, a conditional format or a rule of validation is copied."""
    if name_of(formula) == "f" and formula.get("t") == "shared":
        references = formula.get("ref", "")
    else:
        rules = formula.iterancestors("{*}conditionalFormatting", "{*}dataValidation")
        references = " ".join(rule.get("sqref") or rule.findtext("{*}sqref", "") for rule in rules)
    areas = [area for reference in references.split() if (area := area_of(reference, ""))]
    down = max((area.rows[-1] - areas[0].rows[0] for area in areas), default=0)
    return down, max((area.columns[-1] - areas[0].columns[0] for area in areas), default=0)
