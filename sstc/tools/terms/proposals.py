"""Ranking phrases as terms.

A phrase scores its C-value (Frantzi, Ananiadou and Mima, "Automatic Recognition of Multi-Word Terms"), which does not
count its uses inside longer terms, times how much more often its words are used here than elsewhere.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from sstc import starter
from sstc.batches import BATCH, in_batches
from sstc.engine.engine import Engine
from sstc.engine.segments import sentences_of
from sstc.errors import InputError
from sstc.forest.arrays import ENTRY, TERM
from sstc.forest.shared import SharedForest
from sstc.kernel import Array
from sstc.learning.precedence import in_layer
from sstc.text.tokens import spell, tokenise
from sstc.tools.knowledge import engine_of, lexicon_without_bank
from sstc.tools.terms.phrases import Phrase, Phrasing, Uses, noun_phrases, uses_in_examples
from sstc.translator import Translator

LIMIT = 50

_LEAST_USES = 2
_EXAMPLES = 3
_RARE = 0.05  # A spelling or a translation with a smaller share is passed over.
_LOANWORD = 0.5  # The weight of a term that is its own translation, and so needs a glossary less.
_SHORTEST = 3  # Letters.
_EVERYDAY = 5  # The starter's sightings of a word, at which it counts half as much as one that the starter lacks.


@dataclass(frozen=True, slots=True)
class Proposal:
    source: str
    target: str  # Empty if the bank knows too few of its words.
    uses: int  # In the bank, or in the document.
    agreement: float  # The share of the bank's translations that are the target. At 0 that is only the engine's draft.
    score: float
    others: tuple[str, ...]  # The bank's other translations, the commonest first.
    examples: tuple[tuple[str, str], ...]  # A document's sentences come last, and have no target.

    def to_dict(self) -> dict[str, Any]:
        """As values that JSON can hold."""
        examples = [{"source": source, "target": target} for source, target in self.examples]
        figures = {"uses": self.uses, "agreement": round(self.agreement, 2), "score": round(self.score, 2)}
        return {"source": self.source, "target": self.target, **figures, "others": self.others, "examples": examples}


def terms_of_bank(translator: Translator, origin: str | None = None, limit: int = LIMIT) -> list[Proposal]:
    """The best that the glossary lacks, from the STREE pairs of all its examples or of one origin's."""
    forest = (engine := engine_of(translator)).forest
    uses = uses_in_examples(forest, _examples_of(forest, origin))
    scores = {phrase: score * _worth(phrase, uses[phrase]) for phrase, score in _scores(uses, engine).items()}
    return [_proposal(phrase, uses[phrase], uses[phrase], score, forest) for phrase, score in _best(scores, limit)]


def terms_in(texts: Iterable[str], translator: Translator, limit: int = LIMIT) -> list[Proposal]:
    """The best of a document that the glossary lacks, each with the bank's translation or else the engine's."""
    forest = (engine := engine_of(translator)).forest
    uses, sentences = _uses_in_document([texts] if isinstance(texts, str) else texts, engine)
    in_bank, proposals = uses_in_examples(forest, _sentences_of(forest)), []
    for phrase, score in _best(_scores(uses, engine), limit):
        found = _proposal(phrase, uses[phrase], in_bank.get(phrase, Uses()), score, forest)
        target = found.target or _draft(found.source, translator)
        own = _shortest((sentences[place], "") for place in uses[phrase].places)
        proposals.append(replace(found, target=target, examples=(*found.examples[:1], *own)[:_EXAMPLES]))
    return proposals


def _draft(source: str, translator: Translator) -> str:
    """Empty if it would leave a word untranslated, which a glossary would then enforce. A name may stay."""
    result = translator.translate(source)
    return "" if any(word.islower() for word in result.unknown) else _in_case_of(source, result.text)


def _sentences_of(forest: SharedForest) -> Array:
    """For each example, whether it is in force, and neither a term nor an entry."""
    examples = forest.arrays.examples[: forest.size]
    return np.asarray(examples["live"] & ~np.isin(examples["kind"], (TERM, ENTRY)))


def _examples_of(forest: SharedForest, origin: str | None) -> Array:
    """Those of an origin, or else all the first bank's but the starter's."""
    examples, numbers = forest.arrays.examples[: forest.size], forest.origin_numbers
    if origin is not None and origin not in numbers:
        raise InputError(f'The bank has no examples from "{origin}". `bkb stats` lists its origins.')
    is_own = in_layer(forest, 0) & (examples["origin"] != numbers.get(starter.ORIGIN, -1))
    wanted = is_own if origin is None else examples["origin"] == numbers[origin]
    return np.asarray(_sentences_of(forest) & wanted)


def _uses_in_document(texts: Iterable[str], engine: Engine) -> tuple[dict[Phrase, Uses], list[str]]:
    """And its sentences."""
    lines = (line.strip() for text in texts for line in text.splitlines())
    sentences = [segment.tokens for line in lines for segment in sentences_of(line, 0, engine)]
    phrasing = Phrasing(engine.forest.languages[0])
    for numbers in in_batches(range(len(sentences)), BATCH):
        analysis = engine.analyse([sentences[number] for number in numbers])
        owners = np.arange(len(numbers)).repeat(np.diff(analysis.starts))
        firsts, nodes = analysis.starts[owners], analysis.nodes
        for length, starts in noun_phrases(
            analysis.tokens, nodes["pos"], np.where(nodes["head"] < 0, -1, firsts + nodes["head"])
        ):
            for start in starts.tolist():
                tokens = sentences[number := numbers[owners[start]]][start - firsts[start] :][:length]
                phrasing.note(spell(tokens).split(), analysis.tokens["initial"][start], number)
    return phrasing.uses, [spell(tokens).strip() for tokens in sentences]


def _scores(uses: Mapping[Phrase, Uses], engine: Engine) -> dict[Phrase, float]:
    counts = {phrase: len(own.places) for phrase, own in uses.items() if len(own.places) >= _LEAST_USES}
    nested = Counter[Phrase]()  # Its uses in the longer term that has it most often.
    for phrase, count in counts.items():
        for part in (phrase[start:end] for start, end in combinations(range(len(phrase) + 1), 2)):
            nested[part] = max(nested[part], count * (part != phrase))
    everyday = lexicon_without_bank(*engine.forest.languages)

    def rarity(word: str) -> float:
        return _EVERYDAY / (_EVERYDAY + everyday.times_seen(word)[0])

    return {
        phrase: math.log2(1 + len(phrase)) * math.sqrt(count - nested[phrase]) * max(map(rarity, phrase))
        for phrase, count in counts.items()
        if count > nested[phrase] and len(phrase[-1]) >= _SHORTEST and not _is_term(phrase, engine)
    }


def _worth(phrase: Phrase, uses: Uses) -> float:
    """The share of its uses that have its commonest target."""
    target, examples = next(iter(_ranked_targets(uses)), ("", []))
    return len(examples) / len(uses.places) * (_LOANWORD if target.lower() == " ".join(phrase) else 1)


def _is_term(phrase: Phrase, engine: Engine) -> bool:
    tokens = tokenise(" ".join(phrase).upper()) if engine.glossary else []
    return any(term.end - term.start == len(tokens) for term in engine.glossary.find(tokens))


def _best(scores: Mapping[Phrase, float], limit: int) -> list[tuple[Phrase, float]]:
    return sorted((own for own in scores.items() if own[1]), key=lambda own: (-own[1], own[0]))[:limit]


def _proposal(phrase: Phrase, uses: Uses, in_bank: Uses, score: float, forest: SharedForest) -> Proposal:
    source, targets = _spelling(phrase, uses), _ranked_targets(in_bank)
    if not targets:
        return Proposal(source, "", len(uses.places), 0, score, (), ())
    total = sum(len(own) for _, own in targets)
    usual = [name for name, own in targets if len(own) >= _RARE * total] or [targets[0][0]]
    target, *others = (_in_case_of(source, name) for name in usual)
    indexes, sizes = targets[0][1], forest.arrays.examples["text_size"]
    examples = _shortest(
        (own.source, own.target) for own in map(forest.example, sorted(indexes, key=sizes.__getitem__)[:100])
    )
    return Proposal(source, target, len(uses.places), len(indexes) / total, score, tuple(others), examples)


def _in_case_of(source: str, target: str) -> str:
    """The capital of a heading or of a sentence's start is not a term's own. Those of an acronym are."""
    return " ".join(word.lower() if word.istitle() else word for word in target.split()) if source.islower() else target


def _spelling(phrase: Phrase, uses: Uses) -> str:
    """In the singular, if it ever is. And in small letters, unless it nearly always has capitals, as a name does."""
    form = " ".join(phrase) if " ".join(phrase) in uses.forms else uses.forms.most_common(1)[0][0]
    spellings = Counter({own: count for own, count in uses.spellings.items() if own.lower() == form})
    return spellings.most_common(1)[0][0] if spellings[form] < _RARE * spellings.total() else form


def _ranked_targets(uses: Uses) -> list[tuple[str, list[int]]]:
    """Each with its examples, the commonest first. Those that differ only in letter case are one."""
    groups = defaultdict(list)
    for target in sorted(uses.targets, key=lambda own: -len(uses.targets[own])):
        groups[target.lower()].append(target)
    merged = [(own[0], [index for target in own for index in uses.targets[target]]) for own in groups.values()]
    return sorted(merged, key=lambda own: -len(own[1]))


def _shortest(examples: Iterable[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """Sentences come before headings and labels, which show less of a term's use."""
    ranked = sorted(dict.fromkeys(examples), key=lambda own: (len(own[0].split()) < 5, len(own[0])))
    return tuple(ranked[:_EXAMPLES])
