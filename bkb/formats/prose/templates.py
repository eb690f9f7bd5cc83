"""The syntax of the template languages that pages are written in: Liquid, Jinja, Hugo, PHP and ERB."""

import re

from bkb.formats.messages.inline import Code, Shape

_CODE_TAGS = (
    "highlight|code|codeblock|comment|mermaid|katex|math|schema|javascript|stylesheet|style|blocktrans(?:late)?"
)

# A tag with the code that it encloses. None reaches past the next of its name, which keeps the search linear.
CODE_BLOCK = (
    rf"\{{%-?\s*(?P<liquid>{_CODE_TAGS})\b(?:(?!\{{%-?\s*(?P=liquid)\b).)*?\{{%-?\s*end(?P=liquid)\s*-?%\}}"
    rf"|\{{\{{[<%]\s*(?P<hugo>{_CODE_TAGS})\s(?:(?!\{{\{{[<%]\s*(?P=hugo)\s).)*?\{{\{{[<%]\s*/(?P=hugo)\s*[>%]\}}\}}"
)
TEMPLATE_SYNTAX = (
    rf"{CODE_BLOCK}|\{{%.{{0,500}}?%\}}|\{{\{{.{{0,500}}?\}}\}}+|\{{\#\s.{{0,500}}?\#\}}"
    r"|<(?P<server>[?%])(?:(?!<(?P=server)).)*?(?P=server)>|<\?php\b.*"
)
TEMPLATE = re.compile(TEMPLATE_SYNTAX, re.DOTALL)


def template_code(markup: str) -> Code:
    """A value that is printed moves as a noun does. Any other tag stays between its words."""
    return Code(Shape.WORD if re.match(r"\{\{[^<%#/]|<[?%]=", markup) else Shape.EMPTY, markup, markup, markup)


def blanked(text: str) -> str:
    """Of the same length and lines, but with no bracket or quote of a template that HTML would take for its own."""
    return TEMPLATE.sub(lambda found: re.sub(".", "_", found[0]), text)
