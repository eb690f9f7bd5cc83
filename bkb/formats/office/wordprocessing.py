"""Word's paragraphs (WordprocessingML), with their fields, links and tracked changes."""

import re
from collections.abc import Iterator, Mapping, Sequence

from lxml import etree

from bkb.formats.office.code import is_code_style
from bkb.formats.office.inline import Group, Node, Object, Role, Style, Text, is_note
from bkb.formats.office.runs import Runs
from bkb.formats.syntax.markup import Element

_GROUPS = {"hyperlink", "ins", "moveTo", "smartTag", "customXml", "dir", "bdo"}
_BREAKS = {"tab", "ptab"}
_WORDS = {"sym", "object", "ruby", "pgNum", "dayShort", "dayLong", "monthShort", "monthLong", "yearShort", "yearLong"}
_CHARACTERS = {"noBreakHyphen": "\u2011", "softHyphen": ""}
_RANGE = re.compile(r"(bookmark|comment|perm|move(?:From|To))(?:Range)?(?:Start|End|Reference)")
_FIELD_OF_TEXT = re.compile(r"\s*(?:HYPERLINK|TOC|REF|STYLEREF|INDEX)\b", re.IGNORECASE)  # Others show a value.
_CONTROLS_OF_VALUES = {"dataBinding", "dropDownList", "comboBox", "date", "checkbox", "citation", "picture", "equation"}
_ON = "", "1", "true", "on"
_DEEPEST_FIELD = 20  # As in Word.
_PROSE = re.compile(r"[:/](title|subject|description|Abstract)(?:\[1\])?$")
_SYMBOL_FONT = re.compile(r"Symbol$|W(?:ing|eb)dings")


class Paragraphs(Runs):
    IGNORED = frozenset({"lang", "noProof"})
    NAMES: Mapping[str, str] = {"rFonts": "{}ascii", "rStyle": "{}val"}

    def nodes_of(self, parent: Element) -> list[Node]:
        nodes: list[Node] = []
        for child in parent:
            name = self.name_of(child)
            if name == "r":
                nodes += self._in_run(child, nodes)
            elif name != "proofErr" and not name.endswith("Pr"):  # Word checks the spelling anew.
                nodes.append(self._node_of(child, name))
        return self._with_fields(nodes)

    def refill(self, parent: Element, nodes: Sequence[Node]) -> None:
        properties = [child for child in parent if self.name_of(child).endswith("Pr")]
        super().refill(parent, nodes)
        parent[:0] = properties

    def add_text(self, run: Element, text: str) -> None:
        for language in run.iterfind(f"{self.prefix}rPr/{self.prefix}lang[@{self.prefix}val]"):
            language.set(self.prefix + "val", self.document.language)
        for number, part in enumerate(text.split("\u2011")):
            if number:
                etree.SubElement(run, self.prefix + "noBreakHyphen")
            super().add_text(run, part)

    def outermost(self, holder: Element) -> Element:
        return next(holder.iterancestors()) if self.name_of(holder) == "sdtContent" else holder

    def is_listing(self, paragraph: Element) -> bool:
        styles = paragraph.iterfind(f"{self.prefix}pPr/{self.prefix}pStyle")
        return any(is_code_style(self._value(style, "val")) for style in styles)

    def holds_value(self, control: Element) -> bool:
        """Whether Word fills a content control from elsewhere, such as a list or the document's properties."""
        kinds = control.iterfind(f"{self.prefix}sdtPr/*")
        return any(etree.QName(kind).localname in _CONTROLS_OF_VALUES for kind in kinds)

    def bound_property(self, control: Element) -> str | None:
        """The name of the property that a content control shows, if that is prose, as a title is and an author not."""
        bindings = control.iterfind(f"{self.prefix}sdtPr/{self.prefix}dataBinding")
        return next((found[1] for each in bindings if (found := _PROSE.search(self._value(each, "xpath")))), None)

    def _node_of(self, element: Element, name: str) -> Node:
        if name in _GROUPS or (name == "fldSimple" and _FIELD_OF_TEXT.match(self._value(element, "instr"))):
            return Group(self.nodes_of(element), element)
        if name == "sdt" and (content := element.find(self.prefix + "sdtContent")) is not None:
            return Object(Role.WORD, element) if self.holds_value(element) else Group(self.nodes_of(content), content)
        if name == "fldSimple" or name.endswith("}oMath"):
            return Object(Role.WORD, element)
        return Object(Role.BREAK if name.endswith("}oMathPara") else Role.MARK, element, None, self._range(element))

    def _in_run(self, run: Element, before: list[Node]) -> Iterator[Node]:
        style = self.style_of(run)
        for child in run:
            name = self.name_of(child)
            if name == "t":
                text = (child.text or "").replace("\n", " ")
                role = self._role_of_text(style, text, before) if style.properties else None
                yield Object(role, child, style) if role else Text(text, style)
            elif name in _CHARACTERS:
                yield Text(_CHARACTERS[name], style)
            elif name != "rPr":
                yield Object(self._role_of(child, name), child, style, self._range(child))

    def _role_of(self, element: Element, name: str) -> Role:
        if name in ("br", "cr"):
            return Role.LINE_BREAK
        if name in _BREAKS or name == "fldChar":  # That of a field which ends in this paragraph is part of its node.
            return Role.BREAK
        if name == "drawing" or name.endswith("}AlternateContent"):
            return Role.WORD if element.find(".//{*}inline") is not None else Role.MARK
        is_in_line = name == "pict" and not any("position:absolute" in shape.get("style", "") for shape in element)
        return Role.WORD if name in _WORDS or is_in_line else Role.MARK

    def _role_of_text(self, style: Style, text: str, before: list[Node]) -> Role | None:
        """Hidden text, a note's number that was raised by hand, and letters in a font of symbols are no words."""
        for setting in style.elements[0][0].iterchildren(self.prefix + "vanish", self.prefix + "vertAlign"):
            value = self._value(setting, "val")
            if value in _ON or (value == "superscript" and is_note(text, before)):
                return Role.MARK
        return Role.WORD if any(map(_SYMBOL_FONT.match, style.names)) and text.strip() else None

    def _range(self, element: Element) -> tuple[str, str] | None:
        found = _RANGE.fullmatch(self.name_of(element))
        return found and (found[1], self._value(element, "id"))

    def _value(self, element: Element, attribute: str) -> str:
        return element.get(self.prefix + attribute, "")

    def _with_fields(self, nodes: list[Node]) -> list[Node]:
        """Each field that begins and ends among the nodes becomes one node."""
        result, begun = list[Node](), list[int]()
        for node in nodes:
            result.append(node)
            if (stage := self._stage(node)) == "begin":
                begun.append(len(result) - 1)
            elif stage == "end" and begun:
                start = begun.pop()
                if len(begun) < _DEEPEST_FIELD:
                    result[start:] = [self._field(result[start:])]
        return result

    def _field(self, nodes: list[Node]) -> Node:
        """From its beginning, its instruction, a separator, its result and its end. Some fields have no result."""
        stages = list(map(self._stage, nodes))
        result = stages.index("separate") + 1 if "separate" in stages else 0
        elements = [node.content for node in nodes if isinstance(node, Object) and isinstance(node.content, Element)]
        instruction = "".join(element.text or "" for element in elements if self.name_of(element) == "instrText")
        if result and _FIELD_OF_TEXT.match(instruction):
            return Group(nodes[result:-1], None, nodes[:result], nodes[-1:])
        is_hidden = re.match(r"\s*(?:XE|TC|TA|RD|SET)\b", instruction, re.IGNORECASE)
        return Object(Role.MARK if is_hidden else Role.WORD, nodes)

    def _stage(self, node: Node) -> str:
        if isinstance(node, Object) and isinstance(node.content, Element):
            return self._value(node.content, "fldCharType")
        return ""
