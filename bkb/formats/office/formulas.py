"""What a formula does with texts: which cells it shows, which it compares, and whose letters it reads.

    IF(LEFT(A1)="x", VLOOKUP(B1, D:E, 2, FALSE))      reads A1, compares B1 with D:D, and shows E:E
"""  # fmt: skip

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from bkb.formats.office.areas import COLUMNS, ROWS, Area

_TOKEN = re.compile(
    r"""  "(?P<text>(?:[^"]|"")*+)"
        | (?P<call>[\w.]*+[({])
        | (?P<operand>(?:'(?:[^']|'')*+'|\[(?:'.|[^\]\[']|\[(?:'.|[^\]\['])*+\])*+\]|[\w.$!\\]|:(?![\w.]++\())++)
        | <> | \S""",
    re.VERBOSE,
)
_RELATIONS = {"=", "<>", "<", ">"}
_ALL = slice(None)


def _each(functions: str, arguments: slice) -> dict[str, slice]:
    return dict.fromkeys(functions.split(), arguments)


# By function, the arguments that its result may repeat, whose letters it depends on, and that it compares.
_SHOWN = {
    **_each("IFS IFERROR IFNA TRIM CLEAN UPPER LOWER PROPER T VSTACK HSTACK", _ALL),
    **_each("INDEX OFFSET FILTER UNIQUE SORT SORTBY TRANSPOSE TAKE DROP TOCOL TOROW CHOOSECOLS CHOOSEROWS", slice(1)),
    **_each("CONCAT CONCATENATE TEXTJOIN", _ALL),
    **_each("ANCHORARRAY SINGLE DGET SUBSTITUTE TEXTBEFORE TEXTAFTER TEXTSPLIT", slice(1)),
    **_each("IF CHOOSE SWITCH LOOKUP", slice(1, None)),
    **_each("XLOOKUP", slice(2, 4)),
}
_READ = {
    **_each("LEFT RIGHT MID REPLACE CODE UNICODE DATEVALUE TIMEVALUE VALUE INDIRECT HEX2DEC HEX2BIN", slice(1)),
    **_each("CONVERT LET", _ALL),  # The variables of LET are not followed, so whatever they hold may be read.
}
_COMPARED = {
    **_each("COUNTIF SUMIF AVERAGEIF EXACT MATCH XMATCH XLOOKUP LOOKUP VLOOKUP HLOOKUP", slice(2)),
    **_each("DSUM DGET DCOUNT DCOUNTA DAVERAGE DMIN DMAX DPRODUCT SWITCH UNIQUE", _ALL),
}
_FIRST_CRITERION = {"COUNTIFS": 0, "SUMIFS": 1, "AVERAGEIFS": 1, "MINIFS": 1, "MAXIFS": 1}
_SOUGHT = {"SEARCH": 0, "FIND": 0, "SUBSTITUTE": 1, "TEXTBEFORE": 1, "TEXTAFTER": 1, "TEXTSPLIT": 1}
_EXACTNESS = {"MATCH": 2, "VLOOKUP": 3, "HLOOKUP": 3, "LOOKUP": 3}  # Without it, keys are in alphabetical order.
_COMPUTES_TEXT = re.compile(r"CONCAT.*|TEXT.*|SUBSTITUTE|LEFT|RIGHT|MID|REPLACE|INDIRECT|CELL")


class Value(NamedTuple):
    """Where the text of an expression comes from."""

    areas: frozenset[Area] = frozenset()
    is_computed: bool = False  # It is no cell's whole text, as a month's name or two joined texts are not.
    constant: str | None = None


def merged(values: Iterable[Value]) -> Value:
    values = list(values)
    areas = frozenset[Area]().union(*(value.areas for value in values))
    return values[0] if len(values) == 1 else Value(areas, any(value.is_computed for value in values))


class Formula:
    """`resolve` gives the value of a reference, a defined name or a table's column."""

    def __init__(self, code: str, resolve: Callable[[str], Value]) -> None:
        self.read = set[Area]()
        self.comparisons = list[Value]()  # Each has both its sides.
        self.criteria = list[str]()  # The texts that it spells out, perhaps with wildcards.
        calls: list[tuple[str, list[list[Value | str]]]] = [("", [[]])]  # Those that are open, with their arguments.
        for token in _TOKEN.finditer(code):
            arguments = calls[-1][1]
            if token.lastgroup == "text":
                self.criteria.append(token["text"].replace('""', '"'))
                arguments[-1].append(Value(constant=self.criteria[-1]))
            elif token["call"]:
                calls.append((token[0][:-1].rpartition(".")[2].upper(), [[]]))
            elif token[0] in ")}" and len(calls) > 1:
                value = self._call(calls.pop()[0], list(map(self._expression, arguments)))
                calls[-1][1][-1].append(value)
            elif token[0] in ",;":
                arguments.append([])
            else:
                arguments[-1].append(resolve(token[0]) if token["operand"] else token[0])
        self.shown = merged(map(self._expression, calls[0][1]))

    def _expression(self, terms: list[Value | str]) -> Value:
        """A criterion such as ``"<>"&A1`` stands for its cell."""
        values = [term for term in terms if isinstance(term, Value) and term.constant not in _RELATIONS]
        operators = {term for term in terms if isinstance(term, str)}
        value = merged(values) if terms else Value(constant="0")
        if "&" in operators and len(values) > 1:
            value = Value(value.areas, is_computed=True)
        if operators & _RELATIONS and not _is_blank_test(terms):
            self.comparisons.append(value)
        return value if operators <= {"&", ":"} else Value()

    def _call(self, name: str, arguments: list[Value]) -> Value:
        shown = merged(arguments[_SHOWN.get(name, slice(0))] if name else arguments)
        if name in ("VLOOKUP", "HLOOKUP") and len(arguments) > 2:
            shown, arguments[1] = _line(name, arguments[1], arguments[2].constant), _line(name, arguments[1], "1")
        elif name == "OFFSET":
            shown = _offset(shown, arguments)
        elif name == "FALSE":
            shown = Value(constant=name)
        self._note_uses(name, arguments)
        return Value(shown.areas, is_computed=True) if _COMPUTES_TEXT.fullmatch(name) else shown

    def _note_uses(self, name: str, arguments: list[Value]) -> None:
        if name in _READ:
            self.read |= merged(arguments[_READ[name]]).areas
        elif name in _SOUGHT and len(arguments) > 1 and (sought := arguments[_SOUGHT[name]].constant) is not None:
            self.criteria.append(f"*{sought}*")
            self.comparisons.append(merged(arguments[:2]))
        elif name in _SOUGHT or (name in _EXACTNESS and not _is_exact(arguments[_EXACTNESS[name] :])):
            self.read |= merged(arguments[:2]).areas
        elif name in _COMPARED:
            self.comparisons.append(merged(arguments[_COMPARED[name]]))
        elif name in _FIRST_CRITERION:
            starts = range(_FIRST_CRITERION[name], len(arguments), 2)
            self.comparisons += [merged(arguments[start : start + 2]) for start in starts]


def _is_blank_test(terms: list[Value | str]) -> bool:
    return terms[-1] == Value(constant="") and terms[-2] in _RELATIONS


def _is_exact(options: list[Value]) -> bool:
    return any(option.constant in ("0", "FALSE") for option in options)


def _line(lookup: str, table: Value, number: str | None) -> Value:
    """A column of a VLOOKUP's table or a row of an HLOOKUP's, or all of the table if its number is computed."""
    if not (number and number.isdecimal()):
        return table
    line = slice(int(number[:9]) - 1, int(number[:9]))
    rows, columns = (_ALL, line) if lookup == "VLOOKUP" else (line, _ALL)
    return table._replace(areas=frozenset(Area(at.sheet, at.rows[rows], at.columns[columns]) for at in table.areas))


def _offset(start: Value, arguments: list[Value]) -> Value:
    """Any row from its start, and any column unless it keeps to those that it starts in."""
    goes_across = [value.constant for value in arguments[2::2]] not in (["0"], ["0", "1"])
    areas = (
        Area(sheet, ROWS[rows.start - 1 :], COLUMNS[columns.start - 1 :] if goes_across else columns)
        for sheet, rows, columns in start.areas
    )
    return start._replace(areas=frozenset(areas))
