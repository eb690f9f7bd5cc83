"""Copying a bank by its contents: its examples and its state, or what is left of them in a damaged file."""

import logging
from collections.abc import Sequence

from sstc.bank import profiles, storing
from sstc.bank.backend import Backend
from sstc.errors import BankError, InputError
from sstc.learning.weights import check_features
from sstc.model import BankState, Example
from sstc.progress import Progress
from sstc.store.salvage import Remains

log = logging.getLogger(__name__)


def state_of(backend: Backend) -> BankState:
    store = backend.store
    _fold_removals(backend)
    with store.reading() as reader:
        weights, names, overlay = reader.weights(), reader.profiles(), len(reader.added_since(reader.latest().mark))
        monolingual = [row.monolingual_text() for row in reader.monolingual()]
    exported = {n: profiles.exported(profiles.load(backend, n), store.source_lang, store.target_lang) for n in names}
    return BankState(weights, exported, overlay, monolingual)


def _fold_removals(backend: Backend) -> None:
    """Removed examples count in the statistics until they are folded, and no copy may be told of them."""
    with backend.store.reading() as reader:
        if not reader.removed_since(reader.latest().mark):
            return
    try:
        with backend.store.changing() as writer:
            log.warning("Rebuilding the bank first, so that it and its copy translate alike.")
            backend.record(writer, "rebuild", "the arrays", fold=True)
    except BankError as error:
        log.warning("A copy will translate as the bank will after `bkb rebuild`, which cannot be done now: %s", error)


def restore(backend: Backend, examples: Sequence[Example], state: BankState, progress: Progress) -> None:
    """The examples are stored just as they were, unscreened. Those after the fold mark are a change of their own."""
    check_features(state.weights or {}, "the export")
    for name in state.profiles:
        profiles.check_name(name)
    own_profiles = {name: profiles.imported(exported)[0] for name, exported in state.profiles.items()}
    rows = storing.annotated(backend, list(examples), progress)
    mark = max(len(rows) - state.overlay, 0)
    with backend.store.changing() as writer:
        if writer.size() or writer.monolingual():
            raise InputError(f"{backend.store.path}: the bank is not empty, so it cannot become a copy. Use a new one.")
        if state.weights is not None:
            writer.set_weights(state.weights)
        for name, profile in own_profiles.items():
            profiles.write(writer, name, profile)
        writer.add_monolingual(state.monolingual)
        for part, fold in ((slice(mark), True), (slice(mark, None), False)):
            storing.write(writer, examples[part], rows[part])
            if stored := writer.changed_by(writer.number):
                backend.record(writer, "import", storing.summary_of(stored), fold, progress)


def salvage(backend: Backend, remains: Remains, progress: Progress) -> None:
    """Fill an empty bank, in one change."""
    numbers = sorted(remains.rows)
    with backend.store.changing() as writer:
        for number, old in enumerate(numbers, writer.add(remains.rows[number] for number in numbers)):
            writer.add_gains(remains.gains.get(old, {}), number)
        writer.add_monolingual(sentence for _, sentence in sorted(remains.sentences.items()))
        for name, weights, scores in remains.profiles():
            writer.set_weights(weights, name)
            writer.add_gains(scores, None, name)
        backend.record(writer, "salvage", storing.summary_of(writer.changed_by(writer.number)), True, progress)
