"""Which of a bank's two languages a text is in. The bank knows no others."""

from sstc import Bank, Result
from sstc.text.tokens import Sort, tokenise

_SAMPLE = 8  # Words. Each takes a search of the bank.
_LONGEST_WORD = 100


def known_share(results: list[Result]) -> float:
    """The percentage of some translated texts' words that the bank's sources have."""
    words = {word for result in results for word in _words(result.source)}
    unknown = {word.lower() for result in results for word in result.unknown}
    return _percent(len(words - unknown), len(words))


def shares(bank: Bank, text: str) -> tuple[float, float]:
    """The percentages of a text's first words that are of the source language, and of the target language."""
    words = [word for word in _words(text) if len(word) <= _LONGEST_WORD][:_SAMPLE]
    of_source = of_target = 0.0
    for word in words:
        examples = [hit.example for hit in bank.search(word)]
        sources = sum(word in _words(example.source) for example in examples)
        targets = sum(word in _words(example.target) for example in examples)
        of_source += sources / max(sources + targets, 1)
        of_target += targets / max(sources + targets, 1)
    return _percent(of_source, len(words)), _percent(of_target, len(words))


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(token.text.lower() for token in tokenise(text) if token.sort <= Sort.CHARACTER))


def _percent(part: float, whole: int) -> float:
    return round(100 * part / max(whole, 1), 1)
