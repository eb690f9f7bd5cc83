"""Whether a translation has the glossary's terms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from sstc.engine.engine import Engine
from sstc.languages.forms import Form, inflector_of
from sstc.languages.lemmas import lemma_of
from sstc.languages.stems import stem
from sstc.text.case import fold
from sstc.text.tokens import Token, tokenise
from sstc.tools.findings import Check, Fault
from sstc.tools.qa.sides import Side

_VOICES = (Form.COMMAND, Form.ACTIVE, Form.PASSIVE)


def term_faults(source: Side, target: Side, engine: Engine) -> Iterator[Fault]:
    """Each use of a term in the source needs one in the target."""
    found = engine.glossary.find(engine.lookup.split_compounds(source.tokens)) if engine.glossary else []
    words, language = _words(target.tokens) if found else [], engine.forest.languages[1]
    for index, needed in Counter(term.example for term in sorted(found)).items():
        term = engine.forest.example(index)
        wanted = _words(tokenise(term.target))
        uses = sum(
            all(_is_form_of(word, own, language) for word, own in zip(words[start:], wanted, strict=False))
            for start in range(len(words) - len(wanted) + 1)
        )
        if uses < needed:
            lack = f"has it {uses} of {needed} times" if uses else "does not"
            yield Check.TERM, f'the glossary has "{term.target}" for "{term.source}", but the target {lack}'


def _words(tokens: Sequence[Token]) -> list[str]:
    """The parts of a compound count apart, and a reduplication once."""
    return [part for token in tokens for part in dict.fromkeys(fold(token.text).split("-")) if part]


@lru_cache(maxsize=1 << 14)
def _is_form_of(word: str, term: str, language: str) -> bool:
    """A root may take any affix, and a verb any voice. But `penyakit` is no form of `pesakit`, though of its root."""
    if word == term or term in (stem(word, language), lemma_of(word, "", language)):
        return True
    forms = inflector_of(language)(term)
    voices = [own for voice in (_VOICES if forms else ()) for own in forms[voice] if own]
    return bool(forms) and word.removesuffix("nya") in (term, *voices)
