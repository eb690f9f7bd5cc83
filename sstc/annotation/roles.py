"""The part that each word plays in a tree, from its form, the class of its source, and the words before it."""

from enum import IntEnum

from sstc.kernel import Array, Record, subkernel


class Role(IntEnum):
    """Universal Dependencies' parts of speech, some of them divided by how their words attach."""

    PUNCT = 0
    DET = 1
    CLASSIFIER = 2
    DEMONSTRATIVE = 3
    ADP = 4
    PLACE = 5
    ADP_OR_SCONJ = 6
    SCONJ = 7
    CCONJ = 8
    RELATIVE = 9
    AUX = 10
    COPULA = 11
    PART = 12
    PARTICLE = 13
    DEGREE = 14
    ADV = 15
    NUM = 16
    PRON = 17  # From here on, the words that head phrases.
    NOUN = 18
    PROPN = 19
    SYM = 20
    X = 21
    INTJ = 22
    ADJ = 23
    VERB = 24
    OBLIQUE = 25  # From here on, roles that only the context gives. This is the noun of a preposition.
    MODIFIER = 26  # A noun after a noun.
    SURNAME = 27  # A name after a name.
    ATTRIBUTE = 28  # An adjective after a noun.
    CONJUNCT = 29  # The first word to head a phrase after a conjunction, unless it is a verb.
    RELATIVE_PREDICATE = 30
    SUBORDINATE_VERB = 31
    CONJOINED_VERB = 32

    @property
    def pos(self) -> str:
        """The universal class of a role that a word has by itself."""
        return _UNIVERSAL.get(self.name, self.name)


_UNIVERSAL = {
    **{"CLASSIFIER": "NOUN", "DEMONSTRATIVE": "DET", "PLACE": "ADP", "ADP_OR_SCONJ": "ADP", "RELATIVE": "PRON"},
    **{"COPULA": "AUX", "PARTICLE": "PART", "DEGREE": "ADV"},
}


@subkernel
def class_by_source(word: Record, source: int, listed: bool) -> int:
    """A word has the class of its source, unless its form says otherwise.

    In a language whose function words are `listed`, no other word is one. A word that is usually a noun or an
    adjective gives way only to a verb or a name.
    """
    if source == Role.PROPN and word.kind >= Role.NOUN and (word.capital or word.kind == Role.X):
        return source
    if word.firm:
        is_symbol = word.kind == Role.PUNCT and source == Role.SYM
        return source if is_symbol or (word.kind == Role.ADP_OR_SCONJ and source == Role.SCONJ) else int(word.kind)
    if listed and (source < Role.ADV or source in (Role.PRON.value, Role.X.value)):
        return int(word.kind)
    return int(word.kind) if word.kind in (Role.NOUN.value, Role.ADJ.value) and source != Role.VERB else source


@subkernel
def settle_classes(words: Array) -> None:
    """In a head-first language, decide the classes that depend on a word's neighbours."""
    for place in range(len(words)):
        word = words[place]
        before = words[place - 1].kind if place else Role.PUNCT.value
        after = words[place + 1].kind if place + 1 < len(words) else Role.PUNCT.value
        if word.kind == Role.CLASSIFIER and not (before == Role.NUM and _is_noun(after)):
            word.kind = Role.NOUN.value
        elif word.kind == Role.PLACE:
            word.kind = Role.ADP.value if before == Role.ADP and _starts_noun_phrase(after) else Role.NOUN.value
        elif word.kind == Role.ADP_OR_SCONJ:
            word.kind = Role.SCONJ.value if _starts_predicate(after) else Role.ADP.value
        elif _stands_alone(words, place, before, after):
            word.kind = Role.PRON.value
        elif word.kind == Role.AUX and after == Role.PUNCT:
            word.kind = Role.VERB.value


@subkernel
def assign_roles(words: Array) -> None:
    """In a head-first language, the word that opens a phrase tells what its first noun or verb is for.

          buku   sejarah    yang       dibeli               di    kedai
    kind  NOUN   NOUN       RELATIVE   VERB                 ADP   NOUN
    role  NOUN   MODIFIER   RELATIVE   RELATIVE_PREDICATE   ADP   OBLIQUE
    """  # fmt: skip
    opener = before = Role.PUNCT.value
    subordinate = False
    for place in range(len(words)):
        word = words[place]
        counts = place + 1 < len(words) and _is_counted(words[place + 1].kind) and before != Role.PROPN
        if word.kind >= Role.PRON or (word.kind == Role.NUM and not counts):
            word.role = _role_of(word.kind, before, opener, subordinate)
            opener = opener if opener == Role.RELATIVE and word.kind == Role.PRON else Role.PUNCT.value
            subordinate = subordinate and word.kind != Role.VERB
        elif word.kind in (Role.ADP.value, Role.CCONJ.value, Role.RELATIVE.value):
            opener = opener if opener == Role.CCONJ and word.kind == Role.ADP else word.kind
        elif word.kind == Role.SCONJ:
            subordinate = True
        before = Role.NOUN.value if word.role == Role.ATTRIBUTE else word.kind  # The noun phrase goes on.


@subkernel
def _role_of(kind: int, before: int, opener: int, subordinate: bool) -> int:
    if opener == Role.RELATIVE and kind >= Role.ADJ:
        return Role.RELATIVE_PREDICATE.value
    if opener == Role.CCONJ:
        return Role.CONJOINED_VERB.value if kind == Role.VERB else Role.CONJUNCT.value
    if kind == Role.VERB:
        return Role.SUBORDINATE_VERB.value if subordinate or opener == Role.ADP else Role.VERB.value
    if opener == Role.ADP:
        return Role.OBLIQUE.value
    if kind == before == Role.PROPN:
        return Role.SURNAME.value
    if _is_noun(before) or (before == Role.ADJ and kind != Role.PRON):
        return Role.ATTRIBUTE.value if kind == Role.ADJ else Role.MODIFIER.value
    return Role.ADJ.value if kind == Role.ADJ else Role.NOUN.value


@subkernel
def _is_noun(kind: int) -> bool:
    return Role.NOUN <= kind <= Role.X


@subkernel
def _is_counted(kind: int) -> bool:
    return kind in (Role.NOUN.value, Role.CLASSIFIER.value, Role.NUM.value)


@subkernel
def _starts_noun_phrase(kind: int) -> bool:
    return Role.NUM <= kind <= Role.X or kind == Role.DET


@subkernel
def _starts_predicate(kind: int) -> bool:
    return kind in (Role.VERB.value, Role.AUX.value, Role.PART.value, Role.PRON.value)


@subkernel
def _stands_alone(words: Array, place: int, before: int, after: int) -> bool:
    """Whether a word is a quantifier with no noun after it, or a demonstrative with no phrase before it."""
    if words[place].kind == Role.DET:
        return after in (Role.PUNCT.value, Role.ADP.value, Role.RELATIVE.value)
    after_phrase = before >= Role.NUM or (place > 1 and before == Role.ADV and words[place - 2].kind >= Role.NOUN)
    return bool(words[place].kind == Role.DEMONSTRATIVE and not after_phrase)
