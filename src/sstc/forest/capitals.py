"""Whether a source's capitals mean anything to its target. Those of German nouns do not, and must not carry over."""

from sstc.forest.planting import Planting
from sstc.kernel import Array
from sstc.text.case import Case
from sstc.text.tokens import Sort

_TRUST = 5  # Before any is seen, so many capitals are taken to have carried over.


def are_kept(planting: Planting) -> bool:
    """Whether most capitals inside a source sentence are linked to a word with a capital."""
    sources, targets = (planting.words[["sort", "case", "initial"]][side] for side in planting.linked)
    telling = (sources["case"] == Case.TITLE) & (targets["sort"] == Sort.WORD)
    cases = targets["case"][telling & ~sources["initial"] & ~targets["initial"]]
    return bool((cases != Case.LOWER).sum() + _TRUST >= (cases == Case.LOWER).sum())


def mute(tokens: Array, where: Array | bool = True) -> None:
    """Treat the words that start with a capital like any others. Acronyms stay what they are."""
    tokens["case"][(tokens["case"] == Case.TITLE) & where] = Case.LOWER
