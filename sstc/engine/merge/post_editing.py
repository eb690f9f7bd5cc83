"""Carrying the corrections' substitutions over to a derivation (Simard and Foster, "PEPr: Post-Edit Propagation").

The search has already told the senses of a word apart, by the translation that it chose. So once `right` has been
corrected from `kanan` to another word, each `kanan` for `right` gives way to that word, and each `betul` stays.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sstc.annotation.links import UNLINKED
from sstc.engine.analysis.glossary import Glossary
from sstc.engine.features import FEATURES
from sstc.engine.merge.derivation import Derivation
from sstc.engine.merge.reading import CONTENT, FOREIGN, IN_NAME
from sstc.forest.arrays import CORRECTION, NONE, RECENT
from sstc.forest.shared import SharedForest
from sstc.forest.substitutions import Phrase, Substitution
from sstc.kernel import Array
from sstc.languages.analogy import clitics_of, verb_forms
from sstc.languages.lemmas import class_of, lemma_of
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.case import Case, capitalise, case_of, fold
from sstc.text.tokens import Token, whole_case

_VERB = PARTS_OF_SPEECH.index("VERB")


class Replacement(NamedTuple):
    """Some words as they are spelt inside a sentence, and the index in the forest of the correction that has them."""

    texts: tuple[str, ...]
    spaces: tuple[str, ...]  # Between them.
    example: int
    causes: tuple[Substitution, ...]  # Several, where one has replaced what another put in.

    @property
    def keys(self) -> Phrase:
        return tuple(map(fold, self.texts))


class _Edit(NamedTuple):
    source: range
    target: range
    replacement: Replacement


Replacements = dict[Phrase, dict[Phrase, Replacement]]  # By the lemmas of a source, and the phrase that gives way.


class PostEditor:
    """For one state of a bank. Threads may share it."""

    def __init__(self, forest: SharedForest) -> None:
        self._forest, self._language = forest, forest.languages[0]
        self._worked_out: dict[str, Replacements] = {}
        self._by_lemma: dict[str, list[Substitution]] = {}  # That of the first word of their source.
        for substitution in forest.substitutions:
            self._by_lemma.setdefault(_lemmas_in(substitution.source[0], self._language)[0], []).append(substitution)

    def bears_on(self, tokens: Sequence[Token]) -> bool:
        known = self._by_lemma.keys()
        return bool(known) and not all(known.isdisjoint(_lemmas_in(token.key, self._language)) for token in tokens)

    def edited(self, derivation: Derivation, glossary: Glossary) -> Derivation:
        """Terms and names stay as they are."""
        if not self.bears_on(derivation.tokens):
            return derivation
        found = self.replacements_in([token.key for token in derivation.tokens])
        edits = [edit for source, replacements in found for edit in _edits_of(derivation, source, replacements)]
        taken = {word for term in glossary.find(derivation.tokens) for word in range(term.start, term.end)}
        chosen: list[_Edit] = []
        for edit in sorted(edits, key=lambda edit: (-len(edit.source), -len(edit.target))):
            if taken.isdisjoint(edit.source) and all(set(edit.target).isdisjoint(other.target) for other in chosen):
                chosen.append(edit)
                taken.update(edit.source)
        for edit in sorted(chosen, key=lambda edit: -edit.target.start):
            derivation = _with_edit(derivation, edit, self._forest)
        return derivation

    def replacements_in(self, keys: Sequence[str]) -> Iterator[tuple[range, dict[Phrase, Replacement]]]:
        """Each stretch of a source that has any, with its replacements by the phrase that gives way."""
        lemmas = _lemmas(keys, self._language)
        for start, key in enumerate(keys):
            for lemma in _lemmas_in(key, self._language):
                for source, replacements in self._replacements(lemma).items() if lemma in self._by_lemma else ():
                    if lemmas[start + 1 : start + len(source)] == source[1:]:
                        yield range(start, start + len(source)), replacements

    def _replacements(self, lemma: str) -> Replacements:
        if lemma not in self._worked_out:
            self._worked_out[lemma] = _replacements(self._forest, self._by_lemma[lemma])
        return self._worked_out[lemma]


def _lemmas(keys: Sequence[str], language: str) -> Phrase:
    return tuple([_lemmas_in(key, language)[0] for key in keys])


@lru_cache(maxsize=1 << 15)
def _lemmas_in(key: str, language: str) -> Phrase:
    """That of a word, which is the same for `e-mail` and `emails`; and then those of its parts, if it has any."""
    return tuple(
        dict.fromkeys(lemma_of(word, "", language).replace("-", "") for word in (key, *filter(None, key.split("-"))))
    )


def _replacements(forest: SharedForest, substitutions: list[Substitution]) -> Replacements:
    """What gave way to a phrase gives way to any that takes that one's place. The newest phrase itself stays."""
    found: Replacements = {}
    for substitution in substitutions:
        newest, source = _in_every_form(forest, substitution), _lemmas(substitution.source, forest.languages[0])
        kept = {new.keys: new for new in newest.values()}
        found[source] = {old: _followed(new, newest) for old, new in found.get(source, {}).items()} | kept | newest
    return found


def _followed(earlier: Replacement, newest: dict[Phrase, Replacement]) -> Replacement:
    later = newest.get(earlier.keys)
    return later._replace(causes=earlier.causes + later.causes) if later else earlier


def _in_every_form(forest: SharedForest, substitution: Substitution) -> dict[Phrase, Replacement]:
    """`padam → hapus` gives `dipadam → dihapus` and `padamnya → hapusnya` too."""
    if not (taught := _as_corrected(forest, substitution)):
        return {}
    (new, is_verb), old, language = taught, substitution.old, forest.languages[1]
    forms = {old: new}
    for word, candidates in verb_forms(old[0], substitution.new[0], language) if is_verb else ():
        known = (candidate for candidate in candidates if forest.times_seen(candidate)[1])
        forms.setdefault((word, *old[1:]), new._replace(texts=(next(known, candidates[0]), *new.texts[1:])))
    if not is_verb and old[0] != substitution.new[0]:
        plural = f"{new.texts[0]}-{new.texts[0]}" if len(new.texts) == 1 else new.texts[0]
        forms[f"{old[0]}-{old[0]}", *old[1:]] = new._replace(texts=(plural, *new.texts[1:]))
    with_clitics = {
        (*old[:-1], old[-1] + clitic): new._replace(texts=(*new.texts[:-1], new.texts[-1] + clitic))
        for old, new in forms.items()
        for clitic in clitics_of(language)
    }
    return with_clitics | forms


def _as_corrected(forest: SharedForest, substitution: Substitution) -> tuple[Replacement, bool] | None:
    """The new phrase in the first correction that has it for the source, and whether it is a verb there."""
    numbers, strings, arrays = forest.vocabulary.numbers, forest.vocabulary.strings, forest.arrays
    recent, new = arrays.indexes[RECENT], [numbers.get(key) for key in substitution.new]
    keys = arrays.keys[recent["position"]]
    first = f"-{substitution.source[0]}-"
    having = recent[np.isin(keys, [key for key in np.unique(keys).tolist() if first in f"-{strings[key]}-"])]
    for index, position in sorted(having[["example", "position"]].tolist()):
        example, source, target = arrays.examples[index], arrays.words[position], forest.sides(index)[1]
        said = target["key"].tolist()
        start = next((start for start in range(len(said)) if said[start : start + len(new)] == new), None)
        if start is not None and example["kind"] == CORRECTION and example["live"]:
            words = target[start : start + len(new)]
            texts = tuple([strings[word["spelling" if _has_own_case(word, source) else "key"]] for word in words])
            spaces = tuple([" " * int(spaced) for spaced in words["spaced"][1:]])
            pos = class_of(substitution.new[0], forest.languages[1])
            return Replacement(texts, spaces, index, (substitution,)), pos == "VERB" or (
                source["pos"] == _VERB and pos != "NOUN"
            )
    return None


def _has_own_case(word: Array, source: Array) -> bool:
    """Whether a target word's capitals are not owed to its place, nor to its source word."""
    return bool(word["case"] > max(source["case"], Case.TITLE * (word["initial"] or source["initial"])))


def _edits_of(derivation: Derivation, source: range, replacements: dict[Phrase, Replacement]) -> Iterator[_Edit]:
    """Each stretch of the target that is to give way, and that translates these source words.

    Links are often a word off. So one link is enough for a phrase, and none for a free word in the source's piece.
    """
    notes, keys = derivation.source[["piece", "link", "traits"]].tolist(), tuple(map(fold, derivation.texts))
    if any(_is_name(derivation, word, *notes[word][::2]) for word in source):
        return
    own, links = {notes[word][1] for word in source} - {UNLINKED}, derivation.target["link"].tolist()
    others = {link for _, link, traits in notes if traits & CONTENT} - {UNLINKED}
    pieces, piece = derivation.target["piece"].tolist(), notes[source.start][0]
    for length in set(map(len, replacements)):
        for start in range(len(keys) - length + 1):
            linked, new = links[start : start + length], replacements.get(keys[start : start + length])
            if new and (not own.isdisjoint(linked) or (pieces[start] == piece and others.isdisjoint(linked))):
                yield _Edit(source, range(start, start + length), new)


def _is_name(derivation: Derivation, word: int, piece: int, traits: int) -> bool:
    is_copied = derivation.tokens[word].case is not Case.LOWER and word > 0 and piece in derivation.copied_pieces()
    return bool(traits & (IN_NAME | FOREIGN) or is_copied)


def _with_edit(derivation: Derivation, edit: _Edit, forest: SharedForest) -> Derivation:
    """The new words are a piece of their own, which comes from the correction."""
    start, end, new = edit.target.start, edit.target.stop, edit.replacement
    if tuple(map(fold, derivation.texts[start:end])) == new.keys:
        return derivation
    texts = [*derivation.texts[:start], *_in_case(derivation, edit), *derivation.texts[end:]]
    spaces = [*derivation.spaces[: start + 1], *new.spaces, *derivation.spaces[end:]]
    features = np.zeros(1, FEATURES)
    features["newest"] = features["insisted"] = 1
    source, target = _annotations(derivation, edit)
    arrays = source.tobytes(), target.tobytes(), derivation.arrays[2], derivation.arrays[3] + features.tobytes()
    first, size = forest.arrays.examples[["text", "text_size"]][new.example]
    lines = derivation.examples.split(b"\n")
    lines.insert(derivation.pieces, forest.texts[first : first + size - 1].tobytes())
    examples, pieces = b"\n".join(lines), derivation.pieces + 1
    return derivation._replace(spaces=spaces, texts=texts, arrays=arrays, examples=examples, pieces=pieces)


def _in_case(derivation: Derivation, edit: _Edit) -> list[str]:
    """That of the old words. In a title, one word that becomes two has a capital on each."""
    old, new = derivation.texts[edit.target.start : edit.target.stop], edit.replacement.texts
    if (
        whole_case(derivation.tokens) is Case.UPPER
        or case_of(old[0]) is derivation.tokens[edit.source[0]].case is Case.UPPER
    ):
        return [text.upper() for text in new]
    in_title = len(old) > 1 or any(token.case is Case.TITLE for token in derivation.tokens[1:])
    capitals = [old[0][0].isupper(), *[in_title and old[-1][0].isupper()] * (len(new) - 1)]
    return [capitalise(text) if capital else text for text, capital in zip(new, capitals, strict=True)]


def _annotations(derivation: Derivation, edit: _Edit) -> tuple[Array, Array]:
    """Those of the source and of the target. The new words are linked to the edit's source words."""
    source, target = derivation.source.copy(), derivation.target.copy()
    start, end, length = edit.target.start, edit.target.stop, len(edit.replacement.texts)
    links = set(source["link"][edit.source.start : edit.source.stop].tolist()) - {UNLINKED}
    own = min([*links, edit.source.start])
    for side in (source, target):
        side["link"] = [own if link in links else link for link in side["link"].tolist()]
    source[["piece", "link"]][edit.source.start : edit.source.stop] = derivation.pieces, own
    heads = target["head"]
    heads[:] = np.where(heads >= end, heads + length - (end - start), np.minimum(heads, start))
    target = target[[*range(start), *[start] * length, *range(end, len(target))]]
    target[["piece", "link", "head"]][start : start + length] = derivation.pieces, own, NONE
    return source, target
