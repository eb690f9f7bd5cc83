"""Thot's interactive translator as a peer for `benchmarks.completion`: `python thot_completion.py MODEL`.

It runs in an environment of its own, with `sil-machine[thot]` 1.9.3. MODEL is a folder with the `smt.cfg` of a model
that was trained on lower-cased pairs, with the library's `LatinWordTokenizer`, HMM alignment and default settings.
"""

import json
import sys
from functools import cache, lru_cache
from pathlib import Path

from machine.tokenization import LatinWordTokenizer
from machine.translation import InteractiveTranslator, InteractiveTranslatorFactory
from machine.translation.thot import ThotSmtModel


@cache
def factory() -> InteractiveTranslatorFactory:
    tokenizer, config = LatinWordTokenizer(), Path(sys.argv[1], "smt.cfg")
    model = ThotSmtModel("hmm", config, tokenizer, tokenizer, lowercase_source=True, lowercase_target=True)
    return InteractiveTranslatorFactory(model, tokenizer)


@lru_cache(maxsize=1)
def translator_of(source: str) -> InteractiveTranslator:
    return factory().create(source)


def shown_after(source: str, prefix: str) -> str:
    """Its tokens, with a space between every two."""
    translator = translator_of(source)
    translator.set_prefix(prefix.lower())
    best, typed = next(translator.get_current_results(), None), translator.prefix_word_ranges
    tokens = list(best.target_tokens) if best else []
    if translator.is_last_word_complete:
        return " ".join(tokens[len(typed) :])
    return " ".join(tokens[len(typed) - 1 :])[len(typed[-1]) :]


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(shown_after(*json.loads(line))), flush=True)
