"""What a correction teaches besides its own example: which translation elements to trust, and what to replace."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import product, repeat

from rapidfuzz.distance import Levenshtein

from sstc.annotation.edits import DraftWord
from sstc.annotation.links import UNLINKED
from sstc.engine.engine import Engine
from sstc.forest.element_scores import CHOSEN, NEW
from sstc.forest.shared import SharedForest
from sstc.forest.substitutions import LASTING, PROVISIONAL, WITHDRAWN, Phrase, Substitution
from sstc.languages.analogy import are_forms_of_one, closed_class_of
from sstc.learning.rewording import Rewording, keys_of, rewording_of
from sstc.learning.senses import LONGEST, Senses
from sstc.model import Outline, Side
from sstc.store.rows import Row
from sstc.store.transactions import Element

KEPT, REPLACED = 0.25, -1.0

Gains = dict[Element, float]

_MOST_CHOICES = 3  # A correction that replaces more words rewrites its sentence.
_FEW = 10  # Corrections.
_SHORT = 4  # Letters. Two such words that differ in one are seldom spellings of one word.


class _Extent(IntEnum):
    """How much a correction changes."""

    ONE_CHOICE = 0
    CHOICES = 1
    WITH_GRAMMAR = 2  # Function words too, or the forms of words.
    REWRITE = 3


def words_of(sentences: Iterable[Outline]) -> list[DraftWord]:
    """The target words of a translation, without its marks and literals."""
    words = []
    for outline in sentences:
        sources = _by_link(outline.source)
        words += [DraftWord(key, frozenset(sources.get(link, ()))) for key, link in keys_of(outline.target)]
    return words


def gains_of(correction: Row, before: Sequence[Outline], engine: Engine) -> Gains:
    """Given the sentences of the translation that was corrected, and the engine that made it.

    An element that the correction lacks only because its words are linked otherwise loses nothing.
    """
    if correction.depends_on_context():
        return {}
    outline = correction.outline()
    old, new = dict.fromkeys(element for sentence in before for element in _elements(sentence)), _elements(outline)
    said = [key for key, _ in keys_of(outline.target)]
    gains = {element: REPLACED for element in old if element[1] not in said}
    gains |= {element: KEPT if element in old else NEW for element in new if element[1] or element in old}
    if _has_few_corrections(engine.forest) and said == [
        key for sentence in before for key, _ in keys_of(sentence.target)
    ]:
        return {element: gain for element, gain in gains.items() if not _is_one_sense(element, engine.forest)}
    rewording = rewording_of(before, outline, engine.forest)
    choices = [substitution for substitution in rewording.substitutions if _is_choice(substitution, engine.forest)]
    extent = _extent_of(rewording, choices, engine.forest.languages[1])
    for choice in choices:
        if extent < _Extent.REWRITE or _is_respelling(choice.old, choice.new):
            gains = _with_choice(gains, choice, extent, engine)
    return {substitution.as_element(): WITHDRAWN for substitution in _reverted(outline, before, engine)} | gains


def _has_few_corrections(forest: SharedForest) -> bool:
    """The scores of so few count in any text. Those of more show which sense a kind of text has, and are worth more."""
    return forest.corrections < _FEW


def _is_one_sense(element: Element, forest: SharedForest) -> bool:
    """Whether it is one of several senses of a content word. Its score would count in the others too."""
    source, target = element
    if closed_class_of(source, forest.languages[0]) or not target:
        return False
    senses = Senses(forest, (source,))
    usage = senses.usage_of([(target,)])
    return bool(usage.seen) and senses.has_other_sense_than(usage)


def _extent_of(rewording: Rewording, choices: list[Substitution], language: str) -> _Extent:
    if len(rewording.substitutions) > _MOST_CHOICES or not all(
        closed_class_of(key, language) for key in rewording.other_changes
    ):
        return _Extent.REWRITE
    if rewording.other_changes or choices != rewording.substitutions:
        return _Extent.WITH_GRAMMAR
    return _Extent.ONE_CHOICE if len(choices) == 1 else _Extent.CHOICES


def _with_choice(gains: Gains, choice: Substitution, extent: _Extent, engine: Engine) -> Gains:
    """The more else a correction changes, the likelier that a choice was made only for its own sentence.

    A learned score favours a translation in every sense of its source, so a first few corrections do without it there.
    """
    source, old, new = choice
    senses, originals = Senses(engine.forest, source), _replaced_by(old, source, engine)
    usual, wanted = senses.usage_of([old, *originals]), senses.usage_of([new])
    own = set(product(source, (*old, *new))) & gains.keys()
    scored = gains | {element: CHOSEN for element in own if gains[element] == NEW and extent is _Extent.ONE_CHOICE}
    unscored = {key: gain for key, gain in scored.items() if key not in own or not _has_few_corrections(engine.forest)}
    is_novel = wanted.is_rare_beside(usual) or _is_respelling(old, new)
    if not (is_novel or new in originals or not usual.seen or wanted.is_synonym_of(usual)):
        return unscored if wanted.is_other_sense_than(usual) else scored
    is_plain = is_novel and not (set(old) < set(new) or set(new) < set(old))
    if not (is_plain or extent <= _Extent.CHOICES):
        return gains
    synonyms = [phrase for phrase in senses.synonyms_of(usual) if {*old, *new}.isdisjoint(phrase)]
    gain = LASTING if is_plain and extent is _Extent.ONE_CHOICE else PROVISIONAL
    replaced = {Substitution(source, phrase, new).as_element(): gain for phrase in (old, *synonyms)}
    return (unscored if is_novel and senses.has_other_sense_than(usual) else scored) | replaced


def _is_choice(substitution: Substitution, forest: SharedForest) -> bool:
    """Whether it is one of words, and not of grammar: of a word's form, or of the function words around it.

    One function word for another is a choice only between two pronouns, or if the bank does not know the new one.
    """
    source, old, new = substitution
    language = forest.languages[1]
    is_inflection = len(old) == len(new) and all(map(are_forms_of_one, old, new, repeat(language)))
    if is_inflection or max(map(len, substitution)) > LONGEST:
        return False
    classes = {key: closed_class_of(key, language) for key in (*old, *new)}
    if not all(closed_class_of(key, forest.languages[0]) for key in source) and not (
        classes[old[0]] or classes[new[0]]
    ):
        return not all(classes[key] for key in set(old) ^ set(new))
    return len(old) == len(new) == 1 and (set(classes.values()) == {"PRON"} or not forest.times_seen(new[0])[1])


def _is_respelling(old: Phrase, new: Phrase) -> bool:
    """Whether two phrases differ only in their spaces and hyphens, and in one letter at most."""
    before, after = ("".join(phrase).replace("-", "") for phrase in (old, new))
    return Levenshtein.distance(before, after) <= (len(before) > _SHORT)


def _replaced_by(phrase: Phrase, source: Phrase, engine: Engine) -> list[Phrase]:
    """The translations of a source that earlier corrections have replaced by a phrase."""
    found = (own for stretch, own in engine.post_editor.replacements_in(source) if len(stretch) == len(source))
    return [old for replacements in found for old, new in replacements.items() if new.keys == phrase != old]


def _reverted(correction: Outline, before: Sequence[Outline], engine: Engine) -> Iterator[Substitution]:
    """The substitutions whose phrase a correction takes out of the draft, to put back one that they replace."""
    drafted = [key for sentence in before for key, _ in keys_of(sentence.target)]
    source, said = ([key for key, _ in keys_of(side)] for side in (correction.source, correction.target))

    def gained(phrase: Phrase) -> int:
        return _times_in(said, phrase) - _times_in(drafted, phrase)

    for _, replacements in engine.post_editor.replacements_in(source):
        for old, new in replacements.items():
            if gained(new.keys) < 0 and (gained(old) > 0 or (_times_in(new.keys, old) and _times_in(said, old))):
                sayings = {(cause.source, cause.new) for cause in new.causes}
                yield from (own for own in engine.forest.substitutions if (own.source, own.new) in sayings)


def _times_in(keys: Sequence[str], phrase: Phrase) -> int:
    return sum(key == phrase[0] and tuple(keys[at : at + len(phrase)]) == phrase for at, key in enumerate(keys))


def _elements(outline: Outline) -> list[Element]:
    """Each source word with each word that it is linked to, or with "" if there is none."""
    targets = _by_link(outline.target)
    return [(source, target) for source, link in keys_of(outline.source) for target in targets.get(link, [""])]


def _by_link(side: Side) -> dict[int, list[str]]:
    keys = defaultdict(list)
    for key, link in keys_of(side):
        keys[link].append(key)
    keys.pop(UNLINKED, None)
    return keys
