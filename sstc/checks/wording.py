"""How the checks word a fault."""

from collections import Counter


def difference(what: str, wanted: list[str], found: list[str]) -> str | None:
    """``the tags differ: only the source has <b> </b>``, or None if they are the same in any order."""
    extras = {"source": Counter(wanted) - Counter(found), "target": Counter(found) - Counter(wanted)}
    clauses = [f"only the {side} has {' '.join(extra.elements())}" for side, extra in extras.items() if extra]
    return f"the {what} differ: {', and '.join(clauses)}" if clauses else None
