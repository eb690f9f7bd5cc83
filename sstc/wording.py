"""Small helps for messages."""


def counted(count: int, noun: str) -> str:
    """`1 entry`, `2,000 entries`."""
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{count:,} {noun if count == 1 else plural}"


def brief(text: str, most: int = 60) -> str:
    """A text of up to so many characters, with an ellipsis if it was longer."""
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
