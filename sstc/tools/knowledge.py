"""The one way in which the tools reach what a translator's bank knows."""

from sstc import starter
from sstc.bank.bank import backend_of
from sstc.bank.cache import Cache
from sstc.bank.starter import open_starter
from sstc.engine.engine import Engine
from sstc.forest.shared import SharedForest
from sstc.languages.codes import base_language, word_lists_of
from sstc.tools.lexicon import Lexicon
from sstc.translator import Translator, view_of

_SMALL = 25_000  # Examples. A smaller bank lacks many everyday words that the starter has.


def cache_of(translator: Translator) -> Cache:
    return backend_of(view_of(translator)).cache


def engine_of(translator: Translator) -> Engine:
    return cache_of(translator).current().engine


def lexicon_of(translator: Translator) -> Lexicon:
    """A small bank is helped out by the starter's words. They serve only to judge, and go into no translation."""
    forest = engine_of(translator).forest
    needs_help = forest.size < _SMALL and starter.ORIGIN not in forest.origin_numbers
    return Lexicon([forest, *(_starter_forests(forest.languages) if needs_help else ())], forest.languages)


def lexicon_without_bank(source_lang: str, target_lang: str) -> Lexicon:
    languages = base_language(source_lang), base_language(target_lang)
    return Lexicon(_starter_forests(languages), languages)


def _starter_forests(languages: tuple[str, str]) -> list[SharedForest]:
    codes = tuple(map(word_lists_of, languages))
    if sorted(codes) != sorted(starter.LANGUAGES):
        return []
    with Translator(open_starter(), reverse=codes != starter.LANGUAGES) as translator:
        return [engine_of(translator).forest]
