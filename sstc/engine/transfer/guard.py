"""The guard on meaning: a rule must say what its words of the input say, once, and keep their names and pronouns.

Every rule of a derivation has passed, so the whole does. Where no rule passes, the words at stake are copied.
"""

import math

from sstc.engine.analysis.names import KEPT, NO_NAME
from sstc.engine.analysis.sentence import Sentence
from sstc.engine.transfer.grammar import input_word, is_matched, matches_word, part_of, source_reach
from sstc.forest.arrays import CORRECTION, FAR, Forest, Markers, lexical
from sstc.forest.forms import NO_FORM
from sstc.forest.fragments import sides_of
from sstc.forest.functions import is_oblique_pronoun
from sstc.forest.markers import marker_at
from sstc.kernel import Array, Record, subkernel
from sstc.languages.forms import Form
from sstc.text.case import Case
from sstc.text.tags import Tag

STRAY_SHARE = 0.01  # So rare a translation is not for a word on its own, though its example matches best.

_USUAL = math.log(0.1)  # A word that gets a marker so often has it in its own sense, as "absent" has `tidak`.

# Some meanings, as bits: those that some words say, that they say twice, that they may say, and that they may twice.
_Said = tuple[int, int, int, int]


@subkernel
def passes(forest: Forest, sentence: Sentence, rule: Record, slots: Array) -> bool:
    """A person's correction may word a meaning as it likes, but no rule may have only a part of a marker or a name."""
    example = forest.examples[rule.example]
    source = sides_of(forest.words, example)[0]
    said, harms = (0, 0, 0, 0), False
    for other in range(rule.source, rule.source + source_reach(rule)):
        if is_matched(rule, other):
            word = input_word(rule, slots, other)
            place = sentence.places[word]
            splits = place.continues and not matches_word(rule, slots, word - 1)
            if splits or (sentence.places[word + 1].continues and not matches_word(rule, slots, word + 1)):
                return False
            said = _with(said, place.says, place.may_say)
            harms |= source[other].low == FAR and is_oblique_pronoun(sentence.tree, word)
            harms |= place.name != NO_NAME and not _keeps_name(place.name, source[other])
            harms |= rule.end > rule.start + 1 and _adds_plural(forest, example, source[other], sentence.tree[word])
    target, (low, high) = forest.words[example.target :], part_of(rule, slots, 0)
    harms |= low < high and forest.forms.keys[target[low].key, Form.CLITIC.value] == target[low].key  # It has no host.
    if example.kind == CORRECTION:
        return not harms
    if sentence.length == 1 and rule.low < rule.high and lexical(target[rule.low]) < math.log(STRAY_SHARE):
        return False
    given = _said_in_target(forest.target_markers, sentence.places, rule, slots, target, said[2])
    return not harms and _covers(given, said) and _covers(said, given)


@subkernel
def _keeps_name(name: int, word: Record) -> bool:
    """Whether an example has a word of a name as it is, or translates that very name, with its capitals."""
    is_kept = word.twin >= 0 and word.high == word.low + 1
    return bool(is_kept or (name != KEPT and word.low != FAR and word.case >= max(name, Case.TITLE.value)))


@subkernel
def _adds_plural(forest: Forest, example: Record, word: Record, node: Record) -> bool:
    """Whether an example's plural has a reduplication where the input is singular. A guess mends that for one word."""
    if word.tag != Tag.PLURAL or node.tag == Tag.PLURAL or not 0 <= word.low < FAR:
        return False
    return bool(forest.forms.keys[forest.keys[example.target + word.low], Form.SINGULAR.value] != NO_FORM)


@subkernel
def _said_in_target(markers: Markers, places: Array, rule: Record, slots: Array, target: Array, allowed: int) -> _Said:
    """Without what is not `allowed` by the input's markers, but lies in the sense of the word that it translates."""
    said = (0, 0, 0, 0)
    for part in range(rule.slots + 1):
        low, high = part_of(rule, slots, part)
        while low < high:
            marker, word = marker_at(markers, target, low, high), target[low]
            if marker.length:
                usual = word.low != FAR and lexical(word) > _USUAL
                usual = usual and not places[input_word(rule, slots, word.low)].may_say
                said = _with(said, marker.says & (allowed if usual else -1), marker.may_say)
            low += max(marker.length, 1)
    return said


@subkernel
def _with(said: _Said, says: int, may_say: int) -> _Said:
    return said[0] | says, said[1] | said[0] & says, said[2] | may_say, said[3] | said[2] & may_say


@subkernel
def _covers(one: _Said, other: _Said) -> bool:
    return not (other[0] & ~one[2] or other[1] & ~one[3])
