"""When the overlay is compacted, or folded, into the arrays: at once, in the background, or not yet."""

from sstc.bank.background import BackgroundCompaction
from sstc.bank.cache import ForestCache
from sstc.progress import Progress
from sstc.store.transactions import Writer

MAX_OVERLAY = 1000  # Examples. A bank is folded once its overlay has so many, or a tenth of the bank.
_QUICK = 1000  # A bank of up to so many examples is folded on the spot, and a larger one in the background.
_SOON = 5000  # So is one of up to this many after a removal, since until then the removed count in its statistics.


def next_mark(
    cache: ForestCache,
    background: BackgroundCompaction,
    writer: Writer,
    fold: bool,
    progress: Progress,
    is_layered: bool,
) -> int:
    """The fold mark of the change that is being written.

    It moves up to that change if so asked or if that is quick, or else to the latest change whose arrays are ready.
    """
    previous = writer.mark()
    ready = [change for change in writer.changes_with(cache.folder.tokens()) if change.number > previous.number]
    mark = max([previous, *ready])
    size = writer.size()
    due = writer.unfolded(mark.number) >= min(MAX_OVERLAY, 1 + size // 10)
    if fold or (due and size <= _QUICK) or (size <= _SOON and writer.removed_since(mark.number)):
        mark = mark._replace(number=writer.number, token=writer.token)
        cache.arrays(writer, mark, progress)
    elif due:
        background.start()
    if mark != previous:
        # Joint arrays that have no examples of this bank are named after its creation.
        cache.folder.keep_only([mark.token, previous.token, *[writer.creation().token] * is_layered])
    return mark.number
