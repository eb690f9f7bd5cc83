"""Reading derivations out of a hypergraph: their target words, the rule behind each word, and their features."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sstc.annotation.links import UNLINKED
from sstc.engine.analysis.matching import times_seen
from sstc.engine.analysis.names import NO_NAME
from sstc.engine.analysis.sentence import Analysis, Sentence, sentence_at
from sstc.engine.features import LANGUAGE_MODEL, NAMES, NEIGHBOUR_BIGRAMS
from sstc.engine.merge.finish import FINISHED, finish, spell_out
from sstc.engine.merge.hypergraph import Hypergraph, Selection
from sstc.engine.transfer.grammar import COPY, JOIN, Grammar, example_word, input_word, is_matched, key_at, part_of
from sstc.forest.arrays import FAR, NONE, TERM, Forest
from sstc.forest.forms import has_clitic
from sstc.forest.fragments import sides_of
from sstc.forest.functions import is_content
from sstc.forest.shared import SharedForest
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.languages.forms import Form
from sstc.text.corpus import UNKNOWN
from sstc.text.tags import Tag
from sstc.text.tokens import Token

# What a derivation says of a word of the input or of the target. A `piece` is a rule with words, numbered as read.
# A `link` is numbered after its first word in the input. In the input, `head` and `pos` are those of the analysis.
# In the target they are those of the example, if its trees were given and the head is in the piece; or NONE and 0.
# A word of the input has `traits`: a bit for each of the six below.
ANNOTATION = record(piece="i2", link="i2", head="i2", pos="u1", traits="u1")
IN_MARKER, IN_NAME, CONTENT, SEEN, SEEN_ONCE, FOREIGN = (1 << bit for bit in range(6))

_UNREAD = bytearray(np.array((NONE, UNLINKED, NONE, 0, 0), ANNOTATION))

# A target word. It is word `word` of the target of its piece's `example`, and `position` in the forest's words. The
# piece starts at that example's word `source`.
# `anchor` is the input word that it translates, or failing that one nearby. It is `copied` if it is that very word.
# A guess has the key `guessed` in place of that word's. If that is UNKNOWN, the word is to be put into a `form`.
# A `clitic` is written against the word before it.
# The last four are for `finish` to decide. `written` is its spelling where it comes from.
OUTPUT_WORD = record(
    piece="i2",
    word="i2",
    example="i4",
    position="i4",
    source="i2",
    anchor="i2",
    linked="?",
    copied="?",
    clitic="?",
    form="u1",
    guessed="i4",
    written="i4",
    spelling="i4",
    case="i1",
    space="i1",
)


class Reading(NamedTuple):
    """Some derivations. Each has the source words from one of `source_starts` on, and so too for its target."""

    source_starts: Array
    source: Array
    pieces: Array  # From each of `source_starts`, twice over: the example of each piece, and then JOIN.
    rules: Array  # And its rule.
    target_starts: Array
    target: Array
    words: Array  # Of the targets.
    features: Array  # By derivation.


def read(forest: Forest, graph: Hypergraph, selection: Selection) -> Reading:
    lengths, count = np.empty(len(selection.edges), np.int32), len(selection.roots)
    source_starts, target_starts = np.zeros(count + 1, np.int32), np.zeros(count + 1, np.int32)
    _measure(graph.analysis.starts, graph.grammar, selection, lengths, source_starts, target_starts)
    reading = Reading(
        source_starts,
        np.empty(source_starts[-1], ANNOTATION),
        np.full(2 * source_starts[-1], JOIN, np.int32),
        np.zeros(2 * source_starts[-1], np.int32),
        target_starts,
        np.frombuffer(_UNREAD * int(target_starts[-1]), ANNOTATION),
        np.empty(target_starts[-1], OUTPUT_WORD),
        np.zeros((count, len(NAMES)), np.float32),
    )
    _read(forest, graph.analysis, graph.grammar, selection, lengths, reading, np.empty((len(lengths) + 2, 2), np.int32))
    return reading


def spellings(
    forest: SharedForest, reading: Reading, sources: Sequence[Sequence[Token]]
) -> Iterator[tuple[list[str], list[str]]]:
    """The spaces and the words of each derivation's target, given the tokens of each one's source."""
    words = reading.words[FINISHED].tolist()
    for tokens, (start, end) in zip(sources, pairwise(reading.target_starts.tolist()), strict=True):
        yield spell_out(tokens, words[start:end], forest.vocabulary.strings, forest.languages[1])


@kernel
def _measure(
    word_starts: Array, grammar: Grammar, selection: Selection, lengths: Array, sources: Array, targets: Array
) -> None:
    """How many target words each hyperedge stands for, and where each derivation's words will start."""
    for number in range(len(selection.edges)):
        edge = selection.edges[number]
        lengths[number] = grammar.features[edge.rule].words
        for tail in (edge.first, edge.second):
            lengths[number] += lengths[tail] if tail != NONE else 0
    for number in range(len(selection.roots)):
        sentence = selection.sentences[number]
        sources[number + 1] = sources[number] + word_starts[sentence + 1] - word_starts[sentence] - 1
        targets[number + 1] = targets[number] + lengths[selection.roots[number]]


@kernel
def _read(
    forest: Forest,
    analysis: Analysis,
    grammar: Grammar,
    selection: Selection,
    lengths: Array,
    reading: Reading,
    stack: Array,
) -> None:
    for number in range(len(selection.roots)):
        sentence, own = selection.sentences[number], _derivation_at(reading, number)
        start, end = analysis.starts[sentence], analysis.starts[sentence + 1] - 1
        _note_analysis(sentence_at(analysis, sentence), analysis.foreign[sentence], own.source)
        stack[0, 0], stack[0, 1] = selection.roots[number], 0
        _walk(forest, grammar, selection.edges, lengths, own, stack)
        finish(forest, analysis.tokens[start:end], own.words, analysis.cases[sentence])


@subkernel
def _note_analysis(sentence: Sentence, foreign: bool, notes: Array) -> None:
    for word in range(sentence.length):
        note, place = notes[word], sentence.places[word]
        note.head, note.pos = sentence.tree[word].head, sentence.tree[word].pos
        note.traits = IN_NAME if place.name != NO_NAME else IN_MARKER * (place.says != 0 or place.continues)
        note.traits |= CONTENT * is_content(sentence.tree, word) | FOREIGN * foreign
        seen = times_seen(sentence.matches, word, 1)
        note.traits |= SEEN * (seen > 0) | SEEN_ONCE * (seen == 1)


@subkernel
def _derivation_at(reading: Reading, number: int) -> Reading:
    """The same arrays, from the start of one derivation to its end."""
    start, end = reading.source_starts[number], reading.source_starts[number + 1]
    low, high = reading.target_starts[number], reading.target_starts[number + 1]
    return Reading(
        reading.source_starts[:1],
        reading.source[start:end],
        reading.pieces[2 * start : 2 * end],
        reading.rules[2 * start : 2 * end],
        reading.target_starts[:1],
        reading.target[low:high],
        reading.words[low:high],
        reading.features[number : number + 1],
    )


@subkernel
def _walk(forest: Forest, grammar: Grammar, edges: Array, lengths: Array, own: Reading, stack: Array) -> None:
    """Go down from the hyperedge on the stack, each with the place in the target where its words start."""
    depth, pieces = 1, 0
    while depth:
        depth -= 1
        edge, place = edges[stack[depth, 0]], stack[depth, 1]
        rule, slots = grammar.rules[edge.rule], grammar.slots[edge.rule]
        _add_features(own.features[0], grammar.vectors[edge.rule], edge)
        first = place
        for part in range(rule.slots + 1):
            low, high = part_of(rule, slots, part)
            for word in range(low, high):
                _describe(forest, rule, slots, word, pieces, own.words[place], own.target[place])
                place += 1
            tail = NONE if part == 2 else edge.second if part else edge.first
            if tail != NONE:
                stack[depth, 0], stack[depth, 1] = tail, place
                depth, place = depth + 1, place + lengths[tail]
        if rule.example != JOIN:
            _note_source(forest, rule, slots, pieces, own.source)
            _place_heads(own.words, own.target, first, place, pieces)
            own.pieces[pieces], own.rules[pieces], pieces = rule.example, edge.rule, pieces + 1


@subkernel
def _add_features(total: Array, rule_features: Array, edge: Record) -> None:
    for feature in range(len(NAMES)):
        total[feature] += rule_features[feature]
    total[LANGUAGE_MODEL] += edge.language_model
    total[NEIGHBOUR_BIGRAMS] += edge.neighbour_bigrams


@subkernel
def _describe(forest: Forest, rule: Record, slots: Array, place: int, piece: int, output: Record, note: Record) -> None:
    """A word of a rule's target. Its head is as yet a word of the example."""
    word = example_word(rule, place)
    output.piece, output.word, output.example, output.source = piece, word, rule.example, rule.source
    output.guessed, output.form, output.clitic = 0, 0, rule.form == Form.CLITIC
    note.piece, note.link, note.head, note.pos = piece, rule.start, NONE, 0
    if rule.example == COPY:
        output.position, output.anchor, output.linked, output.copied = NONE, rule.start, True, True
        return
    example = forest.examples[rule.example]
    output.position = example.target + word
    own = forest.words[output.position]
    output.linked, output.copied = own.low != FAR, own.twin >= 0 and example.kind != TERM
    key = key_at(rule, forest.words[example.target :], place)
    if key != own.key:
        output.guessed, output.form, output.copied = key, rule.form * (key == UNKNOWN), False
    output.anchor = input_word(rule, slots, own.twin if output.copied else own.low if output.linked else rule.source)
    note.link = input_word(rule, slots, own.low) if output.clitic or is_matched(rule, own.low) else UNLINKED
    if example.given and word == place:
        note.head, note.pos = own.head, own.pos


@subkernel
def _place_heads(words: Array, target: Array, start: int, end: int, piece: int) -> None:
    """Make the head of each of a piece's words a place in the target, or NONE if it is not among them."""
    for place in range(start, end):
        head = target[place].head
        if target[place].piece == piece and head != NONE:
            target[place].head = NONE
            for other in range(start, end):
                if target[other].piece == piece and words[other].word == head:
                    target[place].head = other


@subkernel
def _note_source(forest: Forest, rule: Record, slots: Array, piece: int, notes: Array) -> None:
    """The words in the rule's slots are noted again by their own pieces."""
    for note in notes[rule.start : rule.end]:
        note.piece, note.link = piece, rule.start if rule.example == COPY and rule.high else UNLINKED
    if rule.example != COPY:
        source, target = sides_of(forest.words, forest.examples[rule.example])
        for word in range(rule.source, len(source)):
            if is_matched(rule, word) and 0 <= source[word].low < FAR:
                notes[input_word(rule, slots, word)].link = input_word(rule, slots, target[source[word].low].low)
            elif is_matched(rule, word) and is_matched(rule, word - 1) and _is_clitic(forest, source, target, word):
                notes[input_word(rule, slots, word)].link = notes[input_word(rule, slots, word - 1)].link


@subkernel
def _is_clitic(forest: Forest, source: Array, target: Array, word: int) -> bool:
    """Whether an example's unlinked pronoun is the end of what the word before it became."""
    if source[word].tag != Tag.PRON or not 0 <= source[word - 1].low < FAR:
        return False
    return has_clitic(forest.forms.keys, target[source[word - 1].high - 1].key)
