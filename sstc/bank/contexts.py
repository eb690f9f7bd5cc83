"""Sharing texts that each have a context out into few batches, though a batch has only one context."""

from collections import defaultdict
from collections.abc import Sequence

from sstc.bank.bank import Bank, backend_of
from sstc.batches import BATCH, in_batches


def by_context(bank: Bank, texts: Sequence[tuple[str, str]]) -> dict[str, list[int]]:
    """The places of the texts that can be translated together, by the context to translate them in.

    A context makes a difference only by its terms, or to an exact match. So most texts can do without theirs, even in
    a catalog in which no two have the same one.
    """
    contexts = [context for _, context in texts]
    if len(set(contexts)) > 1:
        for places in in_batches([place for place, context in enumerate(contexts) if context], BATCH):
            state, each = backend_of(bank).cache.divided(texts[place] for place in places)
            for place, (_, segments) in zip(places, each, strict=True):
                has_terms = state.engine.within(contexts[place]) is not state.engine
                if not (has_terms or any(segment.matches for segment in segments)):
                    contexts[place] = ""
    groups = defaultdict(list)
    for place, context in enumerate(contexts):
        groups[context].append(place)
    return dict(groups)
