"""The parser of Markdown: CommonMark, GitHub's tables, and the blocks that site generators add."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from bkb.formats.prose.templates import CODE_BLOCK

MAX_DEPTH = 100

_FRONT_MATTER = r"\A(?P<rule>---|\+\+\+)[ \t]*\n(?=\S).*?^(?:(?P=rule)|\.\.\.)"
_FORMULA = r"\$\$(?:[^$]|\$(?!\$))*+\$\$"
_MDX = r"""(?:import\ [^\n]*["'];?|export\ (?:const|default|function)\ (?:[^\n]|\n(?=[^\n]))*)"""
_CODE = re.compile(rf"(?:{_FRONT_MATTER}|{CODE_BLOCK}|{_FORMULA}|{_MDX})(?=[ \t]*$)", re.DOTALL | re.MULTILINE)
_ADMONITION = re.compile(r"""(?:(?:!!!|\?\?\?\+?) [a-z -]+|=== (?="))(?:".*")? *""")


class Parser(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("commonmark", {"maxNesting": MAX_DEPTH})
        self.enable(["table", "strikethrough"])
        self.block.ruler.before("table", "generator_code", _generator_code, {"alt": ["paragraph"]})
        self.block.ruler.before("table", "admonition", _admonition, {"alt": ["paragraph"]})

    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Other parsers make a link of ``javascript:`` too."""
        return True


def _generator_code(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """A rule for markdown-it, which makes one block of the lines that `_CODE` matches."""
    found = _CODE.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[end_line - 1])
    if found and not silent:
        state.line = line + found[0].count("\n") + 1
        state.push("code_block", "code", 0).map = [line, state.line]
    return bool(found)


def _admonition(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """A rule for MkDocs' notes and tabs, such as ``!!! note``, under which indented lines are prose and not code."""
    is_code = state.sCount[line] - state.blkIndent >= 4
    if is_code or not _ADMONITION.fullmatch(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line]):
        return False
    if silent:
        return True
    outer, state.blkIndent, state.line = state.blkIndent, state.sCount[line] + 4, line + 1
    state.push("admonition_open", "div", 1).map = [line, end_line]
    state.md.block.tokenize(state, line + 1, end_line)
    state.push("admonition_close", "div", -1)
    state.blkIndent = outer
    return True
