"""From stored rows to the forest's `words` and `examples`."""

import json
import zlib
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from sstc.annotation.counts import ANYTHING, NOTHING, LinkCounts, codes_of, linked_words
from sstc.annotation.overlap import carry_over
from sstc.forest.arrays import ENTRY, EXAMPLE, FAR, KINDS, ORIGINS, STRAY, TERM, WORD
from sstc.kernel import Array, kernel
from sstc.model.provenance import Provenance
from sstc.store.rows import STORED_WORD, Row
from sstc.text.corpus import BOUNDARY, TOKEN, UNKNOWN, Corpus, Vocabulary, encode
from sstc.text.tokens import Sort, tokenise

_NO_WORD = np.array([(0, 0, -1, -1, 0)], STORED_WORD).tobytes()


class EncodedRows(NamedTuple):
    """Some examples as arrays, with positions counted from the first of them."""

    corpus: Corpus
    words: Array
    examples: Array
    notes: Array
    linked: tuple[Array, Array]  # The positions of source and target words that share a link.

    def is_sentence(self) -> Array:
        """For each example, whether it is running text and not an item of a word list."""
        return np.asarray((self.examples["kind"] != TERM) & (self.examples["kind"] != ENTRY))

    def in_source(self) -> Array:
        """For each word."""
        return np.asarray(self.corpus.sentence_numbers() % 2 == 0)

    def link_codes(self) -> Array:
        return codes_of(self.corpus, *self.linked, self.is_sentence()[self.corpus.sentence_numbers() // 2])

    def weigh(self, counts: LinkCounts, lexicon: Array, counted: bool) -> None:
        """Fill in what depends on the whole bank. `counted` says whether these examples are in its counts."""
        keys, is_target = self.words["key"], ~self.in_source()
        own = np.where(counted & self.is_sentence(), 0, 1)[self.corpus.sentence_numbers() // 2]
        seen = own + np.where(is_target, counts.folded(ANYTHING, keys), counts.folded(keys, ANYTHING))
        idle = own + np.where(is_target, counts.folded(NOTHING, keys), counts.folded(keys, NOTHING))
        sources, targets = self.linked
        together = own[sources] + counts.folded(keys[sources], keys[targets])
        ends = np.concatenate([sources, targets])
        chances = np.bincount(ends, np.concatenate([together / seen[targets], together / seen[sources]]), len(keys))
        partners = np.bincount(ends, minlength=len(keys))
        likelihood = np.where(partners > 0, chances / partners.clip(min=1), idle.clip(min=1) / (seen + 1))
        self.words["lexical"] = np.log(likelihood.clip(max=1))
        weights = lexicon["weight"][np.where(keys < len(lexicon), keys, UNKNOWN)] * (keys != BOUNDARY)
        self.examples["weight"] = np.bincount(self.corpus.sentence_numbers(), weights)[::2]


def encode_rows(rows: Sequence[Row], vocabulary: Vocabulary, english: bool) -> EncodedRows:
    """Tokenise the rows afresh, and lay their stored annotation over the tokens."""
    texts = chain.from_iterable((row.source, row.target) for row in rows)
    corpus = encode(map(tokenise, texts), vocabulary, english)
    words = np.zeros(len(corpus.tokens), WORD)
    words[list(TOKEN.names or ())] = corpus.tokens
    words["head"], words["link"], words["pos"] = _stored_annotation(rows, corpus)
    linked = linked_words(corpus, words["link"])
    words["low"], words["twin"] = FAR, -1
    _note_links(words, *linked, corpus.starts[corpus.sentence_numbers()])
    words["low"][(words["sort"] == Sort.LITERAL) & (words["twin"] < 0)] = STRAY

    notes = [json.dumps(row[1:9], ensure_ascii=False).encode() + b"\n" for row in rows]
    examples = np.zeros(len(rows), EXAMPLE)
    examples["source"], examples["target"] = corpus.starts[:-1].reshape(-1, 2).T
    examples["end"] = corpus.starts[2::2] - 1
    examples["note"] = np.cumsum([0, *map(len, notes)])[:-1]
    examples[["number", "seen", "origin", "kind", "live"]] = [
        (row.number, row.seen, zlib.crc32(row.origin.encode()) % ORIGINS, KINDS.index(row.kind), True) for row in rows
    ] or 0
    examples["given"] = [row.provenance is Provenance.GIVEN for row in rows]
    return EncodedRows(corpus, words, examples, np.frombuffer(b"".join(notes), np.uint8), linked)


def _stored_annotation(rows: Sequence[Row], corpus: Corpus) -> tuple[Array, Array, Array]:
    """The heads, links and classes. A side that was stored with other tokens than it has now is matched by overlap."""
    sides = [side for row in rows for side in (row.source_words, row.target_words)]
    lengths = (np.diff(corpus.starts) - 1) * STORED_WORD.itemsize
    fitted = (
        side if len(side) == size else _NO_WORD * (size // len(_NO_WORD))
        for side, size in zip(sides, lengths.tolist(), strict=True)
    )
    stored = np.frombuffer(b"".join([side + _NO_WORD for side in fitted]), STORED_WORD)
    heads, links, pos = (stored[field].copy() for field in ("head", "link", "pos"))
    differs = (stored["start"] != corpus.spans[:, 0]) | (stored["end"] != corpus.spans[:, 1])
    for number in np.unique(corpus.sentence_numbers()[differs & (corpus.tokens["key"] != BOUNDARY)]):
        old, new = np.frombuffer(sides[number], STORED_WORD), corpus.sentence(number)
        stands_for, heads[new] = carry_over(np.stack([old["start"], old["end"]], 1), old["head"], corpus.spans[new])
        links[new], pos[new] = old["link"][stands_for], old["pos"][stands_for]
    return heads, links, pos


@kernel
def _note_links(words: Array, sources: Array, targets: Array, side_starts: Array) -> None:
    for link in range(len(sources)):
        source, target = words[sources[link]], words[targets[link]]
        left, right = sources[link] - side_starts[sources[link]], targets[link] - side_starts[targets[link]]
        source.low, source.high = min(source.low, right), max(source.high, right + 1)
        target.low, target.high = min(target.low, left), max(target.high, left + 1)
        if source.key == target.key and source.twin < 0 and target.twin < 0:
            source.twin, target.twin = right, left
