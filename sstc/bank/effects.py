"""Telling the author of a correction where it will hold, if that is not what they may expect."""

from collections import defaultdict
from collections.abc import Iterable

from sstc.bank.backend import Backend
from sstc.engine.engine import Engine
from sstc.engine.ties import spaced_out
from sstc.forest.substitutions import LASTING, WITHDRAWN, Phrase, Substitution, substitutions_among
from sstc.languages.stems import stem
from sstc.model import Example
from sstc.text.tokens import tokenise

_SCOPE = "Sentences that the bank has whole stay as they are. To have a word always and everywhere, make it a term."


def term_conflicts(engine: Engine, correction: Example) -> list[str]:
    """A note for each term of the source whose target the correction does not have, in any form."""
    engine, language = engine.within(correction.context), engine.forest.languages[1]
    if not engine.glossary:
        return []
    found, first = (
        engine.glossary.find(engine.lookup.split_compounds(tokenise(correction.source))),
        engine.forest.layers.names[0],
    )
    terms, said = (
        map(engine.forest.example, sorted({term.example for term in found})),
        _stems(correction.target, language),
    )
    return [_conflict(term, correction, first) for term in terms if _stems(term.target, language) not in said]


def substitutions_taught(backend: Backend, corrections: Iterable[Example]) -> list[str]:
    """Notes on the words that they replace in other sentences, or have stopped replacing, if they were just learned."""
    learned = {(correction.source, correction.target) for correction in corrections}
    cache = backend.cache
    with backend.store.reading() as reader:
        gains, engine = reader.gains(reader.latest().number - 1), cache.state(reader).engine
        rows = [row for row in reader.numbered(gains) if (row.source, row.target) in learned]
    taught = {
        substitution: gain
        for row in rows
        for substitution, gain in substitutions_among(gains[row.number]).items()
        if not engine.within(row.context).glossary.find(tokenise(" ".join(substitution.source)))
    }
    withdrawn = [substitution for substitution, gain in taught.items() if gain == WITHDRAWN]
    restored = {Substitution(source, new, old) for source, old, new in withdrawn}
    in_force = {own: gain for own, gain in taught.items() if own in engine.forest.substitutions and own not in restored}
    notes = [f"{_quoted(source)} is no longer made {_quoted(new)} in other sentences." for source, _, new in withdrawn]
    return [*dict.fromkeys(notes), *_replacements(in_force)]


def _replacements(substitutions: dict[Substitution, float]) -> list[str]:
    olds = defaultdict(list)
    for (source, old, new), gain in substitutions.items():
        olds["From now on" if gain >= LASTING else "For now", _quoted(source), _quoted(new)].append(_quoted(old))
    notes = [f"{when}, {source} is {new} in place of {' or '.join(own)}." for (when, source, new), own in olds.items()]
    return [*notes, _SCOPE] if notes else []


def _quoted(phrase: Phrase) -> str:
    return f'"{" ".join(phrase)}"'


def _conflict(term: Example, correction: Example, first_bank: str) -> str:
    remedy = "replace or remove the term" if term.bank == first_bank else f"add a term to {first_bank}"
    name = f'the term "{term.source:.60}" → "{term.target:.60}"'
    name += f" of {term.origin}" if term.origin not in ("", "glossary") else ""
    name += f" in {term.bank}" if term.bank != first_bank else ""
    others = f'every other sentence in the context "{term.context:.60}"' if term.context else "every other sentence"
    return (
        f"{correction.place + ': the' if correction.place else 'The'} correction contradicts {name}. "
        f'The correction holds for "{correction.source:.60}" alone, and the term in {others}. '
        f"To change those too, {remedy}."
    )


def _stems(text: str, language: str) -> str:
    """With a space on each side of each, so that one text holds another only on whole words."""
    return "".join(f" {stem(word, language)} " for word in spaced_out(text).split())
