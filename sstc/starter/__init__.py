"""The starter's model-written pairs, from English to Malay."""

from functools import cache
from importlib.resources import files

from sstc.model import Example, Kind

ORIGIN = "starter"
LANGUAGES = "en", "ms"


@cache
def pairs() -> dict[tuple[str, str], None]:
    """In order."""
    texts = (files(__package__).joinpath(name).read_text(encoding="utf-8") for name in ("sentences.tsv", "words.tsv"))
    rows = (line.split("\t") for text in texts for line in text.splitlines())
    return dict.fromkeys((source, target) for source, target in rows)


def holds(example: Example) -> bool:
    """Whether an example is one of the starter's, and not a user's own that has its origin or its texts."""
    return (example.origin, example.kind) == (ORIGIN, Kind.EXAMPLE) and (example.source, example.target) in pairs()
