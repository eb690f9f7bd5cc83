"""From stored rows to the forest's `words` and `examples`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from sstc.annotation.counts import ANYTHING, NOTHING, LinkCounts, codes_of, linked_words
from sstc.annotation.overlap import carry_over
from sstc.annotation.source_trees import guess_trees
from sstc.forest.arrays import ENTRY, EXAMPLE, FAR, KINDS, NAT, NONE, STRAY, TERM, TOKEN_FIELDS, WORD, Markers
from sstc.forest.fragments import sides_of, target_of
from sstc.forest.functions import find_functions
from sstc.forest.layers import Layers
from sstc.forest.markers import link_markers
from sstc.forest.trees import NODE, find_strees, is_contiguous
from sstc.kernel import Array, kernel
from sstc.model import Example, Kind
from sstc.model.provenance import Provenance
from sstc.store.rows import STORED_WORD, Row
from sstc.text.corpus import BOUNDARY, PART, UNKNOWN, Corpus, Vocabulary, encode
from sstc.text.token_cache import tokens_of
from sstc.text.tokens import Sort

_NO_WORD = np.array([(0, 0, -1, -1, 0)], STORED_WORD).tobytes()
_as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class EncodedRows(NamedTuple):
    """Some examples as arrays, with positions counted from the first of them."""

    corpus: Corpus  # Its tokens are the `words`.
    word_classes: Array  # What their `TOKEN`s had as `word_class`.
    nodes: Array  # For each word, but as yet without its form and lemma.
    examples: Array
    texts: Array  # Of each example, as a line of JSON.
    linked: tuple[Array, Array]  # The positions of source and target words that share a link.

    @property
    def words(self) -> Array:
        return self.corpus.tokens

    def is_sentence(self) -> Array:
        """For each example, whether it is running text and not an item of a word list."""
        return np.asarray((self.examples["kind"] != TERM) & (self.examples["kind"] != ENTRY))

    def in_source(self) -> Array:
        """For each word."""
        return self.corpus.in_source()

    def in_running_target(self) -> Array:
        """For each word."""
        return np.asarray(self.corpus.for_tokens(self.is_sentence()) & ~self.in_source())

    def parts(self) -> Iterator["EncodedRows"]:
        """Views of a few examples at a time. The records of `examples` still give positions in the whole."""
        for pairs, own, corpus in self.corpus.parts():
            links = slice(*self.linked[0].searchsorted([own.start, own.stop]))
            linked = self.linked[0][links] - own.start, self.linked[1][links] - own.start
            yield EncodedRows(corpus, self.word_classes[own], self.nodes[own], self.examples[pairs], self.texts, linked)

    def link_codes(self) -> Array:
        return codes_of(self.corpus, *self.linked, self.corpus.for_tokens(self.is_sentence()))

    def weigh(self, counts: LinkCounts, lexicon: Array, counted: bool) -> None:
        """Fill in what depends on the whole bank. `counted` says whether these examples are in its counts."""
        keys, is_target = self.words["key"], ~self.in_source()
        own = self.corpus.for_tokens(np.where(counted & self.is_sentence(), 0, 1))
        seen = own + np.where(is_target, counts.folded(ANYTHING, keys), counts.folded(keys, ANYTHING))
        idle = own + np.where(is_target, counts.folded(NOTHING, keys), counts.folded(keys, NOTHING))
        sources, targets = self.linked
        together = own[sources] + counts.folded(keys[sources], keys[targets])
        ends = np.concatenate([sources, targets])
        chances = np.bincount(ends, np.concatenate([together / seen[targets], together / seen[sources]]), len(keys))
        partners = np.bincount(ends, minlength=len(keys))
        likelihood = np.where(partners > 0, chances / partners.clip(min=1), idle.clip(min=1) / (seen + 1))
        self.words["surprisal"] = (-NAT * np.log(likelihood)).round().clip(0, 255)
        weights = lexicon["weight"][np.where(keys < len(lexicon), keys, UNKNOWN)] * (keys != BOUNDARY)
        self.examples["weight"] = np.bincount(self.corpus.sentence_numbers(), weights)[::2]


def encode_rows(
    rows: Iterable[Row],
    vocabulary: Vocabulary,
    origins: dict[str, int],
    english: bool,
    markers: tuple[Markers, Markers],
) -> EncodedRows:
    """Tokenise the rows afresh, and lay their stored annotation over the tokens. Only a few are held at a time.

    New `origins` get numbers.
    """
    ballots: dict[tuple[str, str], int] = {}  # Each dictionary has one vote for a headword, which its entries share.
    ballot_of: list[int] = []

    def parts(rest: Iterator[Row]) -> Iterator[EncodedRows]:
        while True:
            some = list(islice(rest, PART))
            keys = ((row.source, row.origin) if row.kind == Kind.ENTRY else None for row in some)
            ballot_of.extend(ballots.setdefault(key, len(ballots) + 1) if key else 0 for key in keys)
            yield _encode_part(some, vocabulary, origins, english, markers)
            if len(some) < PART:
                return

    encoded, shared = _joined(parts(iter(rows))), np.array(ballot_of, np.int32)
    encoded.examples["seen"] /= np.where(shared, np.bincount(shared)[shared], 1) ** 2  # A fragment counts by the root.
    return encoded


def _joined(parts: Iterable[EncodedRows]) -> EncodedRows:
    """The arrays grow in place, so that none is held twice."""
    buffers, position, text = [bytearray() for _ in range(9)], 0, 0
    for (words, starts, spans), word_classes, nodes, examples, texts, (sources, targets) in parts:
        for field, offset in {"source": position, "target": position, "end": position, "text": text}.items():
            examples[field] += offset
        positions = [starts[1:] + position, sources + position, targets + position]
        arrays = [words, spans, word_classes, nodes, examples, texts, *positions]
        for buffer, array in zip(buffers, arrays, strict=True):
            buffer += array.tobytes()
        position, text = position + len(words), text + len(texts)
    words, spans, word_classes, nodes, examples, texts, ends, sources, targets = (
        np.frombuffer(buffer, array.dtype) for buffer, array in zip(buffers, arrays, strict=True)
    )
    corpus = Corpus(words, np.insert(ends, 0, 0), spans.reshape(-1, 2))
    return EncodedRows(corpus, word_classes, nodes, examples, texts, (sources, targets))


def _encode_part(
    rows: Sequence[Row],
    vocabulary: Vocabulary,
    origins: dict[str, int],
    english: bool,
    markers: tuple[Markers, Markers],
) -> EncodedRows:
    sides = chain.from_iterable((row.source, row.target) for row in rows)
    corpus = encode(map(tokens_of, sides), vocabulary, english)
    words = np.zeros(len(corpus.tokens), WORD)
    words[TOKEN_FIELDS] = corpus.tokens[TOKEN_FIELDS]
    words["head"], links, words["pos"] = _stored_annotation(rows, corpus)
    provenances = [row.provenance for row in rows]
    _guess_missing(corpus, words, np.array([each is Provenance.OUTDATED for each in provenances], np.bool_), english)
    link_markers(*markers, words, links, corpus.starts)
    linked = linked_words(corpus, links)
    words["low"], words["twin"] = FAR, -1
    _note_links(words, *linked, corpus.starts[corpus.sentence_numbers()])
    words["low"][(words["sort"] == Sort.LITERAL) & (words["twin"] < 0)] = STRAY

    texts = list(map(_as_line, rows))
    examples = np.zeros(len(rows), EXAMPLE)
    examples["source"], examples["target"] = corpus.starts[:-1].reshape(-1, 2).T
    examples["end"] = corpus.starts[2::2] - 1
    examples["text_size"] = list(map(len, texts))
    examples["text"] = examples["text_size"].cumsum() - examples["text_size"]
    examples[["number", "seen", "origin", "kind", "live"]] = [
        (row.number, row.seen, origins.setdefault(row.origin, len(origins)), _kind_of(row), True) for row in rows
    ] or 0
    examples["given"] = [each is Provenance.GIVEN for each in provenances]
    nodes = _trees_of(words, corpus.starts)
    _note_strees(words, nodes, examples)
    for number in np.flatnonzero([row.given is not None for row in rows]).tolist():
        source, target = corpus.sentence(2 * number), corpus.sentence(2 * number + 1)
        _keep_given_pairs(rows[number], words[source], corpus.spans[source], corpus.spans[target])
    classes, lines = corpus.tokens["word_class"], np.frombuffer(b"".join(texts), np.uint8)
    return EncodedRows(corpus._replace(tokens=words), classes, nodes, examples, lines, linked)


def example_of(line: bytes, layers: Layers) -> Example:
    """An example without its annotation, from its line of `texts`."""
    number, kind, source, target, origin, context, name, seen, annotator = json.loads(line)
    bank, number = layers.in_bank(number)
    return Example(source, target, origin, context, name, kind, seen, annotator, number=number, bank=bank)


def _kind_of(row: Row) -> int:
    """A correction that holds only in its context counts for no more than a dictionary's entry elsewhere."""
    return ENTRY if row.depends_on_context() else KINDS.index(row.kind)


def _guess_missing(corpus: Corpus, words: Array, outdated: Array, english: bool) -> None:
    """Guess the classes that a source lacks, and all of an `outdated` one's tree, which would teach its mistakes."""
    sentences = corpus.sentence_numbers()
    words["pos"][outdated[sentences // 2] & (sentences % 2 == 0)] = 0
    lacking = (words["pos"] == 0) & (words["key"] != BOUNDARY) & (sentences % 2 == 0)
    if len(sources := np.unique(sentences[lacking])):
        pos, heads = guess_trees(corpus.tokens, corpus.starts[sources], corpus.starts[sources + 1] - 1, english)
        words["pos"][lacking] = pos[lacking]
        np.copyto(words["head"], heads, where=lacking & outdated[sentences // 2])


def _keep_given_pairs(row: Row, source: Array, source_spans: Array, target_spans: Array) -> None:
    """Of the STREE pairs that the links allow, keep those that the row states, with the targets that it gives them."""
    if (stated := row.stated_stree_pairs()) is None:
        return
    targets = {_words_in(source_spans, own): _words_in(target_spans, other) for own, other in stated}
    for word, (start, end, low, high) in enumerate(source[["start", "end", "pair_low", "pair_high"]].tolist()):
        given_low, given_high = targets.get((start, end), (0, 0))
        is_kept = given_low <= low < high <= given_high
        source[["pair_low", "pair_high"]][word] = (given_low, given_high) if is_kept else 0


def _words_in(spans: Array, characters: tuple[int, int]) -> tuple[int, int]:
    return int(spans[:, 1].searchsorted(characters[0], "right")), int(spans[:, 0].searchsorted(characters[1]))


def _as_line(row: Row) -> bytes:
    return _as_json(row[:9]).encode() + b"\n"


def _trees_of(words: Array, starts: Array) -> Array:
    nodes = np.zeros(len(words), NODE)
    nodes[["tag", "pos", "head"]] = words[["tag", "pos", "head"]]
    nodes["place"] = np.where(words["low"] == FAR, NONE, words["low"])
    find_strees(nodes, starts)
    find_functions(nodes, starts)
    return nodes


@kernel
def _note_strees(words: Array, nodes: Array, examples: Array) -> None:
    for position in range(len(words)):
        words[position].start, words[position].end = nodes[position].start, nodes[position].end
    for example in examples:
        source, target = sides_of(words, example)
        for word in range(len(source) - 1):
            node, own = nodes[example.source + word], source[word]
            if is_contiguous(node):
                own.pair_low, own.pair_high = target_of(source, target, node.start, node.end)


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
