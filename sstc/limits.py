"""The limits on arguments. They are apart, so that a command can state them without loading the engine."""

from collections.abc import Iterable

from sstc.errors import InputError

MAX_ALTERNATIVES = 100
MAX_BEAM = 1000
MAX_PREFIX = 10_000  # Characters.
MAX_EPOCHS = 50  # Of adapting.
CLASSIFIER_SECONDS = 60  # For one batch of texts, by default.


def check_alternatives(count: int) -> None:
    if not 0 <= count <= MAX_ALTERNATIVES:
        raise InputError(f"{count} alternatives were asked for. Ask for 0 to {MAX_ALTERNATIVES}.")


def check_beam(beam: int) -> None:
    if not 1 <= beam <= MAX_BEAM:
        raise InputError(f"the beam is {beam}. Make it from 1 to {MAX_BEAM}.")


def check_lines(lines: Iterable[str]) -> None:
    if isinstance(lines, str):
        raise InputError("translate_many takes lines. Give one text to translate.")


def check_prefix(prefix: str) -> None:
    if len(prefix) > MAX_PREFIX:
        raise InputError(
            f"the prefix has {len(prefix):,} characters, over the limit of {MAX_PREFIX:,}. Complete a shorter text."
        )
