"""One derivation of the typed words, as they were typed, and of the words that the search has put after them.

A typed word that a rule has is that rule's. Any other is in a typed piece, with its counterpart if it has one.
"""

from itertools import accumulate, groupby

import numpy as np

from sstc.annotation.links import UNLINKED
from sstc.engine.completion.agreement import LEFT_OUT, POSTPONED
from sstc.engine.completion.kernels import finish_words
from sstc.engine.completion.prefix import Prefix
from sstc.engine.completion.search import Found
from sstc.engine.completion.spelling import rest_of
from sstc.engine.features import FEATURES
from sstc.engine.merge.derivation import Derivation, derivations_in, text_of
from sstc.engine.merge.reading import ANNOTATION
from sstc.forest.arrays import NONE
from sstc.kernel import Array
from sstc.text.case import Case
from sstc.text.tags import Tag
from sstc.text.tokens import Sort, spell, tokenise

_PAUSES = frozenset(".,:;!?…")


def spliced(prefix: Prefix, found: Found) -> Derivation:
    """Its text starts with the prefix, but for any space at the end of that."""
    places, forms = _places(prefix, found)
    order = np.argsort(places, kind="stable")[places.count(LEFT_OUT) :]
    own = _rearranged(prefix, found, order)
    places, forms = [places[word] for word in order], [forms[word] for word in order]
    typed = sum(place < len(prefix) for place in places)

    texts, spaces = [token.text for token in prefix.tokens], [token.space for token in prefix.tokens]
    if prefix.unfinished and prefix.finished in places:
        word = places.index(prefix.finished)
        texts[-1] += rest_of(own.texts[word], texts[-1])
        forms[word] = prefix.forms[-1]
    rest = own.spaces[typed:]
    if own.texts[typed:]:
        rest[0] = _space_after(prefix, own, typed, len(prefix) - 1 in places)
    source, target = _annotations(prefix, own, places[:typed], forms[:typed])
    joined = _with_pieces(own, source, target)._replace(spaces=spaces + rest, texts=texts + own.texts[typed:])
    return _post_edited(prefix, joined)


def without_rest(derivation: Derivation, end: int) -> Derivation:
    """Only the words among its first characters, for a sentence that the typist has gone on from."""
    ends = accumulate(len(space + text) for space, text in zip(derivation.spaces, derivation.texts, strict=False))
    length = sum(own <= end for own in ends)
    source, target = derivation.source.copy(), derivation.target[:length].copy()
    source["link"][~np.isin(source["link"], target["link"])] = UNLINKED
    spaces, texts = [*derivation.spaces[:length], ""], derivation.texts[:length]
    spaces[-1] = derivation.text[len(text_of(spaces, texts)) : end]
    return derivation._replace(
        spaces=spaces, texts=texts, arrays=(source.tobytes(), target.tobytes(), *derivation.arrays[2:])
    )


def _places(prefix: Prefix, found: Found) -> tuple[list[int], list[str]]:
    """Where each of the derivation's words goes, and its form if it is typed. A begun rule is finished first."""
    pieces = found.reading.target["piece"]
    places, forms = list(range(len(prefix) + 1, len(prefix) + 1 + len(pieces))), [""] * len(pieces)
    for piece, (option, own, _) in found.agreements.items():
        first, words = option.bounds[0], np.flatnonzero(pieces == piece).tolist()
        end = next(bound for bound in option.bounds if bound >= first + len(own))
        for number, place in enumerate([*own, *[len(prefix)] * (end - first - len(own))]):
            places[words[number]], forms[words[number]] = place, prefix.options.forms[first + number]
    return _with_postponed(prefix, found, places), forms


def _with_postponed(prefix: Prefix, found: Found, places: list[int]) -> list[int]:
    """Those words go before the next punctuation mark that ends a phrase, or else last."""
    tokens, words = prefix.options.tokens, found.reading.words[["anchor", "linked"]].tolist()
    marks = (
        place
        for place, (anchor, linked) in zip(places, words, strict=True)
        if place > len(prefix) and linked and tokens[anchor].key in _PAUSES
    )
    pause = min(marks, default=len(prefix) + len(places) + 1)
    return [pause if place == POSTPONED else place + (place >= pause) for place in places]


def _rearranged(prefix: Prefix, found: Found, order: Array) -> Derivation:
    """With these of its words. Their letter case and spaces are decided anew."""
    options, reading = prefix.options, found.reading
    words, target, case = reading.words.take(order), reading.target.take(order), int(options.analysis.cases[0])
    if case == Case.TITLE and any(token.tag is not Tag.PUNCT for token in prefix.tokens):
        case = Case.LOWER.value  # The word that takes the sentence's capital has been typed.
    finish_words(options.forest.arrays, options.analysis.tokens[:-1], words, case)
    reading = reading._replace(words=words, target=target, target_starts=np.array([0, len(order)], np.int32))
    return next(derivations_in(options.forest, found.grammar, reading, [options.tokens], options.analysis.neighbours))


def _space_after(prefix: Prefix, own: Derivation, typed: int, is_claimed: bool) -> str:
    """Between the prefix and the first word to come, which is the derivation's word `typed`.

    The derivation knows that only if the prefix's last word is one of its own.
    """
    last, space = prefix.tokens[-1], own.spaces[typed]
    if ending := prefix.text[len(spell(prefix.tokens)) :]:
        return ending
    if is_claimed:
        return space
    following = tokenise(f"{last.text} {own.texts[typed]} ")[-1]
    opens = last.nesting > 0 or tokenise(prefix.text + "a")[-2:][0].nesting > 0 or last.key in "/-"
    closes = following.sort is Sort.MARK and following.nesting <= 0 and not (typed and space)
    return "" if opens or closes or following.nesting < 0 else space or " "


def _annotations(prefix: Prefix, own: Derivation, places: list[int], forms: list[str]) -> tuple[Array, Array]:
    """Those of the source and of the target. The typed pieces are numbered after the derivation's own."""
    source, target, piece = own.source.copy(), np.zeros(len(prefix), ANNOTATION), own.pieces
    words = {place: places.index(place) for place in places}
    for is_claimed, run in groupby(range(len(prefix)), words.__contains__):
        if not is_claimed:
            target[list(run)], piece = (piece, UNLINKED, NONE, 0, 0), piece + 1
            continue
        for place in run:
            target[place] = own.target[words[place]]
            if forms[words[place]] != prefix.forms[place]:
                link = target["link"][place]
                source["piece"][(source["link"] == link) & (link != UNLINKED)] = target["piece"][place] = piece
                piece += 1
    target = np.concatenate([target, own.target[len(places) :]], dtype=ANNOTATION)
    target["head"] = NONE
    source["link"][~np.isin(source["link"], target["link"])] = UNLINKED
    return source, target


def _with_pieces(own: Derivation, source: Array, target: Array) -> Derivation:
    """With these annotations, and only the pieces that they have."""
    kept = np.union1d(source["piece"], target["piece"])
    source["piece"], target["piece"] = kept.searchsorted(source["piece"]), kept.searchsorted(target["piece"])
    of_rules, lines = kept[kept < own.pieces], own.examples.split(b"\n")
    typed = range(len(of_rules), len(kept))
    features = own.piece_features[of_rules].tobytes() + bytes(FEATURES.itemsize * len(typed))
    examples = b"\n".join([*(lines[piece] for piece in of_rules), *[b""] * len(typed), *lines[own.pieces :]])
    arrays = source.tobytes(), target.tobytes(), own.arrays[2], features
    return own._replace(arrays=arrays, examples=examples, pieces=len(kept), typed=typed)


def _post_edited(prefix: Prefix, derivation: Derivation) -> Derivation:
    """The corrections' substitutions are made only in the words to come."""
    engine, typed = prefix.options.engine, len(prefix)
    hidden = derivation._replace(texts=[""] * typed + derivation.texts[typed:])
    edited = engine.post_editor.edited(hidden, engine.glossary)
    return edited._replace(texts=derivation.texts[:typed] + edited.texts[typed:])
