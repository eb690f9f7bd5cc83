"""Commands and other code in a paragraph, which must come back letter for letter."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bkb.formats.office.inline import Group, Node, Object, Role, Style, Text, string_of, texts_in

_STYLE = re.compile(
    r"(?:Source|Inline)?Code(?:Block|Listing)?(?:Char)?|HTML(?:Code|Preformatted|Typewriter)(?:Char)?|Verbatim(?:Char)?"
    r"|(?:Source|Preformatted)(?:_20_)?Text|Teletype"
)
_MONOSPACED = re.compile(r"Courier|Consolas|Menlo|Monaco|Lucida Console|\b(?:Mono|Code)\d*\b")


def is_code_style(name: str) -> bool:
    return bool(_STYLE.fullmatch(name))


def with_code_kept(nodes: Sequence[Node]) -> Sequence[Node]:
    """With an object for each stretch of code. A paragraph that is wholly monospaced may be a typewriter's prose."""
    texts = list(texts_in(nodes))
    if not any(_may_be_code(style.names) for _, style in texts if style.names):
        return nodes
    if all(_may_be_code(style.names) for text, style in texts if any(map(str.isalpha, text))):
        return list(_kept(nodes, lambda style: any(map(is_code_style, style.names))))
    return list(_kept(nodes, lambda style: _may_be_code(style.names)))


def _may_be_code(names: tuple[str, ...]) -> bool:
    return any(is_code_style(name) or _MONOSPACED.search(name) for name in names)


def _kept(nodes: Sequence[Node], is_code: Callable[[Style], bool]) -> Iterator[Node]:
    for are_code, stretch in groupby(nodes, lambda node: isinstance(node, Text) and is_code(node.style)):
        if are_code:
            yield from _as_object(list(texts_in(list(stretch))))
        else:
            for node in stretch:
                yield replace(node, nodes=list(_kept(node.nodes, is_code))) if isinstance(node, Group) else node


def _as_object(texts: list[Text]) -> list[Node]:
    """The spaces at its ends still part it from its neighbours."""
    if not (code := string_of(texts)).strip():
        return [*texts]
    letters = [Text(letter, style) for text, style in texts for letter in text]
    start, end = len(code) - len(code.lstrip()), len(code.rstrip())
    inside = [Text(string_of(list(run)), style) for style, run in groupby(letters[start:end], lambda each: each.style)]
    return [*letters[:start], Object(Role.WORD, inside), *letters[end:]]
