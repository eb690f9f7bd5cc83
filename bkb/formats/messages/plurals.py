"""Which plural forms a translation has, and which of its source's each is made from."""

from collections.abc import Collection

from bkb.formats.languages import plural_categories

CATEGORIES = ("zero", "one", "two", "few", "many", "other")


def is_plural(labels: Collection[str]) -> bool:
    return "other" in labels and all(label in CATEGORIES for label in labels)


def target_forms(given: Collection[str], language: str, kept: Collection[str] = ()) -> dict[str, str]:
    """From each category of a translation to that of its source: ``{"other": "other"}`` for Malay.

    The source's `kept` categories stay in any language, as ``zero`` does where a program takes it for "none".
    """
    wanted = {*(plural_categories(language) or given), *(category for category in kept if category in given)}
    return {category: category if category in given else "other" for category in CATEGORIES if category in wanted}
