"""Whether one source is translated in two ways."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from sstc.text.case import fold
from sstc.tools.findings import Check, Finding, Segment

_LABEL = 3  # Words. A context may tell apart two senses of so short a source, but hardly of a longer one.


def inconsistencies(segments: Sequence[Segment]) -> Iterator[Finding]:
    """Those that differ from their source's commonest translation, or else its first, in more than letter case."""
    by_source = defaultdict(list)
    for index, (source, target, context, _) in enumerate(segments):
        if source.strip() and target.strip():
            words = tuple(source.split())
            by_source[words, context if len(words) <= _LABEL else ""].append(index)
    for indexes in (own for own in by_source.values() if len(own) > 1):
        wordings = [fold(segments[index].target).rstrip(" .") for index in indexes]
        ((usual, _),) = Counter(wordings).most_common(1)
        model = segments[indexes[wordings.index(usual)]]
        message = f'the same source is translated as "{model.target}"' + f" at {PurePath(model.place).name}" * bool(
            model.place
        )
        for index, wording in zip(indexes, wordings, strict=True):
            if wording != usual:
                yield Finding(index, segments[index], Check.INCONSISTENCY, message)
