"""The features of the edge that is being drafted, as far as its own words and its example give them."""

import math

from sstc.annotation.counts import NOTHING
from sstc.engine.analysis import Analysis, echo_of, pair_echo, size_of
from sstc.engine.chart import COPY, NONE, RUN, Chart, cell_of, input_word, slot_at
from sstc.forest.arrays import ENTRY, FAR, RECENT, Forest
from sstc.forest.habits import habit
from sstc.forest.language_model import fringe_of, outermost, score_alone, score_meeting, widen
from sstc.forest.table import extend, place_of
from sstc.forest.word_choice import preference
from sstc.kernel import Array, Record, subkernel
from sstc.text.case import Case
from sstc.text.corpus import NAME, UNKNOWN
from sstc.text.tags import Tag
from sstc.text.tokens import Sort

_MOST_LEARNED = 2.0


@subkernel
def score_fragment(forest: Forest, sentence: Array, analysis: Analysis, chart: Chart) -> bool:
    """Returns False if the fragment would reorder what must stay in order, or leave a bracket unmatched."""
    number = chart.used[0].edges
    edge, features = chart.edges[number], chart.features[number]
    example = forest.examples[edge.example]
    target = forest.words[example.target : example.end]
    features.fragments, features.entry = 1, example.kind == ENTRY
    nesting = _score_source(forest, sentence, analysis, edge, chart.slots, features)

    part, word = 0, edge.low
    while word < edge.high:
        slot = slot_at(edge, chart.slots, word)
        if slot != NONE:
            filler = cell_of(chart.used[0], chart.slots[slot].start, chart.slots[slot].end, RUN)
            edge.first, edge.second = (edge.first, filler) if part else (filler, NONE)
            part, word = part + 1, chart.slots[slot].high
            continue
        key = target[word].key
        if target[word].low == FAR:
            features.inserted += target[word].lexical
        else:
            features.lexical_forward += target[word].lexical
            features.loose = max(features.loose, not _holds(edge, chart.slots, target[word]))
        if target[word].twin >= 0 and target[word].sort != Sort.WORD:
            nesting -= sentence[input_word(edge, chart.slots, target[word].twin)].nesting * (
                target[word].sort == Sort.MARK
            )
        else:
            nesting -= target[word].nesting
        _append(forest.ngrams, analysis.echoes, chart.parts[number, part], features, key)
        word += 1
    return nesting == 0 and _score_order(sentence, edge, features, analysis.cue_words, analysis.swap_odds)


@subkernel
def score_copy(forest: Forest, sentence: Array, analysis: Analysis, chart: Chart, translatable: bool) -> None:
    """Score a term or a copied word."""
    number = chart.used[0].edges
    edge, features = chart.edges[number], chart.features[number]
    token = sentence[edge.start]
    features.fragments = 1
    for word in range(edge.high):
        key = token.key if edge.example == COPY else forest.words[forest.examples[edge.example].target + word].key
        _append(forest.ngrams, analysis.echoes, chart.parts[number, 0], features, NAME if key == UNKNOWN else key)
    if edge.example == COPY and translatable and token.sort <= Sort.CHARACTER:
        features.copied, features.copied_capital = 1, token.case != Case.LOWER


@subkernel
def _append(ngrams: Array, echoes: Array, part: Record, features: Record, key: int) -> None:
    word = fringe_of(key)
    features.words += 1
    features.language_model += score_alone(ngrams, word) + score_meeting(ngrams, part.last, word)
    features.echo += echoes[echo_of(0, word)]
    features.echo_pairs += pair_echo(echoes, outermost(part.last), word) if part.last else 0
    part.first, part.last = widen(part.first, word), widen(word, part.last)


@subkernel
def _holds(edge: Record, slots: Array, target_word: Record) -> bool:
    """Whether the fragment has all the source words that one of its target words is linked to."""
    return bool(
        edge.slots or edge.source <= target_word.low and target_word.high <= edge.source + edge.end - edge.start
    )


@subkernel
def _score_source(
    forest: Forest, sentence: Array, analysis: Analysis, edge: Record, slots: Array, features: Record
) -> int:
    """Also notes where each input word goes in the target. Returns how many brackets the source leaves open."""
    example, places = forest.examples[edge.example], analysis.cue_words
    source, target = forest.words[example.source : example.target - 1], forest.words[example.target : example.end]
    end = edge.source + edge.end - edge.start
    for slot in slots[edge.slot : edge.slot + edge.slots]:
        end += (slot.source_end - slot.source) - (slot.end - slot.start)
        for word in range(slot.start, slot.end):
            places[word].place = slot.low
    roots = nesting = 0
    for number in range(edge.source, end):
        word = source[number]
        roots += not edge.source <= word.head < end
        in_slot = False
        for slot in slots[edge.slot : edge.slot + edge.slots]:
            in_slot |= slot.source <= number < slot.source_end
        if not in_slot:
            place = input_word(edge, slots, number)
            places[place].place = NONE if word.low == FAR else word.low
            nesting += word.nesting * (word.sort == Sort.MARK)
            _score_source_word(forest, analysis, len(sentence), place, word, target, features)
    features.connected = roots == 1 and end - edge.source > 1
    return nesting


@subkernel
def _score_source_word(
    forest: Forest, analysis: Analysis, length: int, place: int, word: Record, target: Array, features: Record
) -> None:
    if word.low == FAR:
        features.dropped += word.lexical
        features.dropped_content += word.tag >= Tag.NOUN
    else:
        features.lexical_backward += word.lexical
    links, choice, habitual, learned, adapted = 0, 0.0, 0.0, 0.0, 0.0
    corrections = size_of(analysis.matches[place, 1, RECENT])
    for other in range(min(word.low, word.high - 1), word.high if word.sort <= Sort.CHARACTER else -1):
        if other < 0 or target[other].link == word.link:
            key = target[other].key if other >= 0 else NOTHING
            preferred = _preferences(forest, analysis, length, place, word.key, key)
            choice, habitual = choice + preferred.value, habitual + preferred.count
            if len(forest.learned) > 2:
                element = forest.learned[place_of(forest.learned, extend(extend(0, word.key), key))]
                usual = math.exp(target[other].lexical if other >= 0 else word.lexical)
                learned += min(max(element.value, -_MOST_LEARNED), _MOST_LEARNED)
                adapted += math.log((element.count / (usual + 0.01) + 1) / (corrections + 1))
            links += 1
    features.choice += choice / max(links, 1)
    features.habit += habitual / max(links, 1)
    features.learned += analysis.places[place].heed * learned / max(links, 1)
    features.learned_rare += analysis.places[place].rarity ** 2 * learned / max(links, 1)
    features.adapted += analysis.places[place].heed * adapted / max(links, 1)


@subkernel
def _preferences(forest: Forest, analysis: Analysis, length: int, place: int, source: int, key: int) -> Record:
    code = extend(place + 1, key)
    known = analysis.preferences[code % len(analysis.preferences)]
    if known.code != code:
        affixes = forest.lexicon[key if key < len(forest.lexicon) else UNKNOWN].affixes
        sentence = analysis.cue_words[: length + 2]
        known.code, known.value = code, preference(forest.choice, sentence, place + 1, key, affixes, analysis.cues)
        known.count = 0
        for relative in analysis.kin:
            known.count += relative.similarity * habit(forest.habits, relative.example, source, key)
    return known


@subkernel
def _score_order(sentence: Array, edge: Record, features: Record, places: Array, swap_odds: Array) -> bool:
    for left in range(edge.start, edge.end):
        for right in range(left + 1, edge.end):
            if places[left].place > places[right].place >= 0:
                if sentence[left].ordered and sentence[right].ordered:
                    return False
                features.fragment_order += swap_odds[left, right]
    return True
