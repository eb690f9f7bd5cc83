"""Fluent's ``.ftl``. A message's forms are its value, its attributes, and each variant of their selections."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from fluent.syntax import FluentParser, ast
from fluent.syntax.serializer import serialize_expression, serialize_placeable

from bkb.formats.catalogs import keyed_filling
from bkb.formats.catalogs.keyed_text import Entry, Forms, KeyedText, unique
from bkb.formats.drafts import text_of
from bkb.formats.job import Job
from bkb.formats.messages import plurals
from bkb.formats.messages.inline import Code, Piece, Shape
from bkb.formats.syntax.edits import Edit

_SETTING = re.compile(r"(?i:.*(?:key|keycode)|style|modifiers)")  # Attributes that hold no wording.
_WRAPPING = re.compile(r"(?<=[^\s.!?:>])\n(?=[^\s\dA-Z*•<-])")  # A line break inside a sentence.
_NEEDS_QUOTES = re.compile(r"\A[ \n]+|[ \n]+\Z|(?<=\n) +|(?<![^\n])[.*\[]")
_INDENT = "    "
_CODE = "\udfff"  # Half of a character, which no text has.

_Message = ast.Message | ast.Term
_Selections = dict[str, ast.SelectExpression]  # By what stands for each in its pattern's text.


class Fluent(KeyedText):
    """Labels are such as ``""``, ``".title"`` and ``".title{ $n -> 0 }[other]"``."""

    def _parsed(self) -> Iterator[tuple[str, Entry]]:
        self._nodes: dict[str, _Message] = {}
        try:
            resource = FluentParser().parse(re.sub("^\ufeff|\r(?!\n)", "\n", self._original.text))
            for node in resource.body:
                if isinstance(node, ast.Junk):
                    problem = f"this is not Fluent ({node.annotations[0].message}). Mend the message there."
                    raise self._file.error(problem, self._original.line_at(_span(node.annotations[0])[0]))
                if isinstance(node, _Message):
                    key = unique("-" * isinstance(node, ast.Term) + node.id.name, self._nodes)
                    self._nodes[key], (start, end) = node, _span(node)
                    notes = [node.comment.content or ""] if node.comment else []
                    yield key, Entry(start, _span(node.id)[1], end, end, self._wanted(key, ""), notes)
        except RecursionError:
            raise self._file.error("a message is nested too deep. Simplify it.") from None

    def _wanted(self, key: str, language: str) -> Forms:
        patterns = _patterns(self._nodes[key]).items()
        return dict(form for label, pattern in patterns for form in self._forms(pattern, label, language))

    def _forms(self, pattern: ast.Pattern, label: str, language: str) -> Iterator[tuple[str, list[Piece]]]:
        pieces, selections = self._pieces(pattern)
        is_variant = label.endswith("]") and not selections
        if is_variant or any(isinstance(piece, str) and any(map(str.isalpha, piece)) for piece in pieces):
            yield label, pieces
        for marker, selection in selections.items():
            for name, variant in _variants(selection, language).items():
                yield from self._forms(variant.value, f"{label}{marker}[{name}]", language)

    def _pieces(self, pattern: ast.Pattern) -> tuple[list[Piece], _Selections]:
        """A selection is one word of the text around it. A string literal is text."""
        pieces, selections, seen = list[Piece](), _Selections(), Counter[str]()
        for element in pattern.elements:
            if isinstance(element, ast.TextElement):
                pieces.append(element.value)
            elif isinstance(expression := element.expression, ast.StringLiteral):
                pieces.append(expression.parse()["value"])
            elif isinstance(expression, ast.SelectExpression):
                selector = serialize_expression(expression.selector)
                selections[marker := f"{{ {selector} -> {seen[selector]} }}"] = expression
                seen[selector] += 1
                pieces.append(Code(Shape.WORD, marker, marker))
            else:
                usual = serialize_placeable(element)
                pieces.append(Code(Shape.WORD, usual, " ".join(self._text(element).splitlines()), usual))
        return _unwrapped(pieces), selections

    def _escaped(self, text: str) -> str:
        return re.sub("[{}]", _literal, text)

    def _spelt(self, key: str, translations: Mapping[str, str], language: str) -> str:
        edits = []
        for label, pattern in _patterns(self._nodes[key]).items():
            start = _span(pattern)[1] - len(self._text(pattern).lstrip(" \r\n"))
            indent = self._original.gap_before(start).lstrip("\r\n") or _INDENT * (2 if label else 1)
            edits.append(Edit(start, _span(pattern)[1], self._pattern(pattern, label, indent, translations, language)))
        return self._original.edited(edits, self._entries[key].value_start, self._entries[key].value_end)

    def _pattern(
        self, pattern: ast.Pattern, label: str, indent: str, translations: Mapping[str, str], language: str
    ) -> str:
        pieces, selections = self._pieces(pattern)
        own = text_of([self._escaped(piece) if isinstance(piece, str) else piece for piece in pieces])
        text = re.sub(r"\n(?!\n)", f"\n{indent}", _NEEDS_QUOTES.sub(_literal, translations.get(label, own)))
        for marker, selection in selections.items():
            lines, inner = [f"{{ {self._text(selection.selector)} ->"], indent + 2 * _INDENT
            for name, variant in _variants(selection, language).items():
                value = self._pattern(variant.value, f"{label}{marker}[{name}]", inner, translations, language)
                lines.append(f"   {'*' if variant.default and name == _name(variant) else ' '}[{name}] {value}")
            text = text.replace(marker, f"\n{indent}".join([*lines, "}"]))
        return text or '{ "" }'

    def _text(self, node: ast.SyntaxNode) -> str:
        return self._original.text[slice(*_span(node))]


def _patterns(message: _Message) -> dict[str, ast.Pattern]:
    """A term's attributes are grammar, such as its gender. A brand's name is the same in any language."""
    if isinstance(message, ast.Term) and "brand" in message.id.name.split("-"):
        return {}
    attributes = message.attributes if isinstance(message, ast.Message) else []
    wording = {f".{each.id.name}": each.value for each in attributes if not _SETTING.fullmatch(each.id.name)}
    return ({"": message.value} if message.value else {}) | wording


def _variants(selection: ast.SelectExpression, language: str) -> dict[str, ast.Variant]:
    """By name: those that a selection has, or in a plural those that its translation into a language has."""
    variants = {_name(variant): variant for variant in selection.variants}
    categories = [name for name, variant in variants.items() if isinstance(variant.key, ast.Identifier)]
    is_cardinal = plurals.is_plural(categories) and "ordinal" not in serialize_expression(selection.selector)
    if not (language and is_cardinal and variants["other"].default):
        return variants
    numbers = {name: variant for name, variant in variants.items() if name not in categories}
    return numbers | {name: variants[source] for name, source in plurals.target_forms(categories, language).items()}


def _name(variant: ast.Variant) -> str:
    return variant.key.name if isinstance(variant.key, ast.Identifier) else variant.key.value


def _unwrapped(pieces: list[Piece]) -> list[Piece]:
    """With neighbouring texts joined, and each sentence on one line."""
    codes = [piece for piece in pieces if isinstance(piece, Code)]
    texts = _WRAPPING.sub(" ", "".join(piece if isinstance(piece, str) else _CODE for piece in pieces)).split(_CODE)
    result: list[Piece] = [texts[0]]
    for code, text in zip(codes, texts[1:], strict=True):
        result += [code, text]
    return result


def _literal(found: re.Match[str]) -> str:
    return '{ "' + found[0].replace("\n", r"\u000A") + '" }'


def _span(node: ast.SyntaxNode) -> tuple[int, int]:
    assert node.span
    return node.span.start, node.span.end


def fill(job: Job) -> bytes:
    return keyed_filling.fill(job, Fluent)


read_pair = Fluent.read_pair
