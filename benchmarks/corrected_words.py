"""How far one corrected word reaches: into the sentences that use it in that sense, and into those that do not.

`corrected-words.tsv` is model-written. A sentence's sense is told by what its reference has for the word, and not by
the engine. A correction of the kind "other sense" mends a draft that had the wrong one, and should change no other.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpora import Pair, read_pairs
from benchmarks.measures import show_table
from sstc import Translator
from sstc.languages.stems import stem

_TRIALS = 3  # Each word is corrected in so many sentences, one at a time,
_LATER = 30  # and looked for in up to so many others of each sense.


class Word(NamedTuple):
    """`usual` is corrected to `wanted`. The source and the senses are regular expressions."""

    kind: str
    source: str
    usual: str
    wanted: str
    same_sense: str
    other_senses: str


@dataclass
class Reach:
    """For each later sentence, whether the wanted word has come into it."""

    same_sense: list[bool] = field(default_factory=list)
    other_senses: list[bool] = field(default_factory=list)


def show_reach(translator: Translator, pairs: Sequence[Pair], part: str) -> None:
    """Of the words of one part, "dev" or "test", in those of the pairs that the bank does not have whole."""
    kinds, total = defaultdict[str, Reach](Reach), Reach()
    for word in words_of(part):
        reach = reach_of(translator, word, pairs)
        for tally in (kinds[word.kind], total):
            tally.same_sense += reach.same_sense
            tally.other_senses += reach.other_senses
    rows = ([kind, _share(own.same_sense), _share(own.other_senses)] for kind, own in (kinds | {"all": total}).items())
    show_table("One word corrected", ["", "Reaches that sense", "Reaches another"], rows)


def words_of(part: str) -> list[Word]:
    return [Word(*row) for own, *row in read_pairs(Path(__file__).with_name("corrected-words.tsv")) if own == part]


def reach_of(translator: Translator, word: Word, pairs: Sequence[Pair]) -> Reach:
    """Only the sentences that lacked the wanted word before the correction count."""
    having = {source: target for source, target, *_ in pairs if re.search(rf"(?i)\b(?:{word.source})\b", source)}
    results = (result for result in translator.translate_many(list(having)) if result.confidence < 1)
    drafts = {result.source: result.text for result in results if not _has(result.text, word.wanted)}

    def in_sense(sense: str, other: str) -> list[str]:
        return [s for s in drafts if _shows(having[s], sense) and not _shows(having[s], other)]

    same, others = in_sense(word.same_sense, word.other_senses), in_sense(word.other_senses, word.same_sense)
    reach = Reach()
    for source, target in list(_corrections(word, same, drafts, having))[:_TRIALS]:
        translator.learn(source, target)
        for sources, tally in (same, reach.same_sense), (others, reach.other_senses):
            later = [other for other in sources if other != source][:_LATER]
            tally += [_has(result.text, word.wanted) for result in translator.translate_many(later)]
        translator.bank.undo()
    return reach


def _corrections(word: Word, same: list[str], drafts: dict[str, str], references: dict[str, str]) -> Iterator[Pair]:
    for source in same if word.same_sense else (s for s in drafts if _has(references[s], word.wanted)):
        target, count = re.subn(rf"(?i)\b{word.usual}\b", word.wanted, drafts[source])
        if count:
            yield source, target[0].upper() + target[1:] if drafts[source][0].isupper() else target


def _shows(reference: str, sense: str) -> bool:
    return bool(sense and re.search(sense, reference, re.IGNORECASE))


def _has(text: str, phrase: str) -> bool:
    """In any form."""
    said, wanted = (" ".join(stem(w, "ms") for w in re.findall(r"[\w']+", own.lower())) for own in (text, phrase))
    return f" {wanted} " in f" {said} "


def _share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes):,} of {len(outcomes):,}, {sum(outcomes) / len(outcomes):.0%}" if outcomes else ""
