"""Percent signs in a message that is known to be a format string, where each one starts a directive."""

import re
from collections.abc import Sequence

from sstc.errors import InputError

_ARGUMENT = re.compile(r"%(?:\d+\$)?(?:#?@|arg|[.\d]*l*[duf])")
_DIRECTIVE = re.compile(r"%%|%(?:\d+\$|\([^()]*\))?[-+#0',]*[\d*]*(?:\.[\d*]*)?([hlLqjzt]*[A-Za-z@<{]|)")


def check_percents(sources: Sequence[str], translation: str) -> None:
    """Refuse a percent sign that starts no directive, such as the second in ``%d% siap``, unless a source has one."""
    if _lone_percents(translation) > max(map(_lone_percents, sources)):
        raise InputError("the target has % where it needs %%")


def keeps_percents(sources: Sequence[str], translation: str) -> bool:
    """Likewise for a message of Apple's, which is a format string only if it has an argument."""
    if any(map(_ARGUMENT.search, sources)):
        check_percents(sources, translation)
    return True


def _lone_percents(text: str) -> int:
    return sum(directive[1] == "" for directive in _DIRECTIVE.finditer(text))
