"""Whether a source's capitals mean anything to its target. Those of German nouns do not, and must not carry over."""

from sstc.forest.encoding import EncodedRows
from sstc.kernel import Array, Record, subkernel
from sstc.text.case import Case
from sstc.text.tokens import Sort

_TRUST = 5  # Before any is seen, so many capitals are taken to have carried over.


def are_kept(encoded: EncodedRows) -> bool:
    """Whether most capitals inside a source sentence are linked to a word with a capital. Word lists have no say."""
    sources, targets = (encoded.words[["sort", "case", "initial"]][side] for side in encoded.linked)
    in_sentence = encoded.is_sentence()[encoded.corpus.sentence_numbers()[encoded.linked[0]] // 2]
    telling = in_sentence & (sources["case"] == Case.TITLE) & (targets["sort"] == Sort.WORD)
    cases = targets["case"][telling & ~sources["initial"] & ~targets["initial"]]
    return bool((cases != Case.LOWER).sum() + _TRUST >= (cases == Case.LOWER).sum())


def mute(tokens: Array, where: Array | bool = True) -> None:
    """Treat the words that start with a capital like any others. Acronyms stay what they are."""
    tokens["case"][(tokens["case"] == Case.TITLE) & where] = Case.LOWER


@subkernel
def is_muted(word: Record) -> bool:
    """Whether an example's word is spelt with a capital that is passed over."""
    return bool(word.case == Case.LOWER and word.spelling != word.key and not word.initial)
