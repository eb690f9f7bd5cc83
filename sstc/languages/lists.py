"""Reading a language's word lists."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def word_lists(name: str) -> dict[str, list[str]]:
    """The lists in a file such as `malay/words.toml`, where each is a string of words with spaces between them."""
    lists = tomllib.loads((Path(__file__).parent / name).read_text(encoding="utf-8"))
    return {title: words.split() for title, words in lists.items()}
