"""Telling the author of a correction where it will hold, if that is not what they may expect."""

from collections import defaultdict

from sstc.bank.backend import Backend
from sstc.engine.engine import Engine
from sstc.engine.ties import spaced_out
from sstc.forest.substitutions import LASTING, substitutions_among
from sstc.languages.stems import stem
from sstc.model import Example, Kind
from sstc.text.tokens import tokenise


def term_conflicts(engine: Engine, correction: Example) -> list[str]:
    """A note for each term of the source whose target the correction does not have, in any form."""
    engine, language = engine.within(correction.context), engine.forest.languages[1]
    if not engine.glossary:
        return []
    found = engine.glossary.find(engine.lookup.split_compounds(tokenise(correction.source)))
    terms, said = (
        map(engine.forest.example, sorted({term.example for term in found})),
        _stems(correction.target, language),
    )
    return [_conflict(term, correction) for term in terms if _stems(term.target, language) not in said]


def substitutions_taught(backend: Backend, correction: Example) -> list[str]:
    """A note for each word that a correction replaces in other sentences, if it is the bank's last change."""
    with backend.store.reading() as reader:
        gains, rows = reader.gains(reader.latest().number - 1), reader.with_source(correction.source)
        engine = backend.cache.state(reader).engine.within(correction.context)
    own = [row for row in rows if row.kind == Kind.CORRECTION and row.target == correction.target]
    replaced = defaultdict(list)
    for (source, old, new), gain in substitutions_among(gains.get(own[-1].number, {}) if own else {}).items():
        if gain > 0 and not engine.glossary.find(tokenise(" ".join(source))):
            replaced[" ".join(source), " ".join(new), gain >= LASTING].append(f'"{" ".join(old)}"')
    return [
        f'{"From now on" if lasts else "For now"}, "{source}" is "{new}" in place of {" or ".join(olds)}, except in '
        "the sentences that the bank has whole. To have it always and everywhere, make it a term."
        for (source, new, lasts), olds in replaced.items()
    ]


def _conflict(term: Example, correction: Example) -> str:
    name = f'the term "{term.source:.60}" → "{term.target:.60}"'
    name += f" of {term.origin}" if term.origin not in ("", "glossary") else ""
    others = f'every other sentence in the context "{term.context:.60}"' if term.context else "every other sentence"
    return (
        f"{correction.place + ': the' if correction.place else 'The'} correction contradicts {name}. "
        f'The correction holds for "{correction.source:.60}" alone, and the term in {others}. '
        "To change those too, replace or remove the term."
    )


def _stems(text: str, language: str) -> str:
    """With a space on each side of each, so that one text holds another only on whole words."""
    return "".join(f" {stem(word, language)} " for word in spaced_out(text).split())
