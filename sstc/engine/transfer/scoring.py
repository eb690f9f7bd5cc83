"""The features of the edge that is being drafted, as far as its own words and its example give them."""

import math

from sstc.annotation.counts import NOTHING
from sstc.engine.analysis.analysis import Analysis
from sstc.engine.analysis.constraints import keep_order
from sstc.engine.analysis.neighbours import pair_echo
from sstc.engine.chart import COPY, NONE, RUN, Chart, cell_of, input_word, slot_at
from sstc.engine.transfer.cutting import sides_of
from sstc.forest.arrays import ENTRY, FAR, RECENT, Forest
from sstc.forest.element_scores import lesson_of
from sstc.forest.language_model import fringe_of, outermost, score_alone, score_meeting, widen
from sstc.forest.origins import habit
from sstc.forest.table import extend
from sstc.forest.word_choice import preference
from sstc.forest.word_index import size_of
from sstc.kernel import Array, Record, subkernel
from sstc.text.case import Case
from sstc.text.corpus import NAME, UNKNOWN
from sstc.text.tags import Tag
from sstc.text.tokens import Sort

_MOST_LEARNED = 2.0


@subkernel
def score_fragment(forest: Forest, sentence: Array, analysis: Analysis, chart: Chart) -> bool:
    """Returns False if the fragment would reorder or drop what it may not, or leave a bracket unmatched."""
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
        if target[word].twin < 0:
            nesting -= target[word].nesting
        elif target[word].sort == Sort.MARK:
            nesting -= sentence[input_word(edge, chart.slots, target[word].twin)].nesting
        _append(forest.ngrams, analysis.near.echoes, chart.parts[number, part], features, key)
        word += 1
    return nesting == 0 and _score_order(sentence, analysis, edge, features)


@subkernel
def score_copy(forest: Forest, sentence: Array, analysis: Analysis, chart: Chart, translatable: bool) -> None:
    """Score a term or a copied word."""
    number = chart.used[0].edges
    edge, features = chart.edges[number], chart.features[number]
    token = sentence[edge.start]
    features.fragments = 1
    for word in range(edge.high):
        key = token.key if edge.example == COPY else forest.words[forest.examples[edge.example].target + word].key
        _append(forest.ngrams, analysis.near.echoes, chart.parts[number, 0], features, NAME if key == UNKNOWN else key)
    if edge.example == COPY and translatable and token.sort <= Sort.CHARACTER:
        features.copied, features.copied_capital = 1, token.case != Case.LOWER


@subkernel
def _append(ngrams: Array, echoes: Array, part: Record, features: Record, key: int) -> None:
    word = fringe_of(key)
    features.words += 1
    features.language_model += score_alone(ngrams, word) + score_meeting(ngrams, part.last, word)
    features.neighbour_bigrams += pair_echo(echoes, outermost(part.last), word) if part.last else 0
    part.first, part.last = widen(part.first, word), widen(word, part.last)


@subkernel
def _score_source(
    forest: Forest, sentence: Array, analysis: Analysis, edge: Record, slots: Array, features: Record
) -> int:
    """Also notes the landings. Returns how many brackets the source leaves open."""
    source, target = sides_of(forest.words, forest.examples[edge.example])
    end = edge.source + edge.end - edge.start
    for slot in slots[edge.slot : edge.slot + edge.slots]:
        end += (slot.source_end - slot.source) - (slot.end - slot.start)
        analysis.landings[slot.start : slot.end] = slot.low
    roots = nesting = 0
    for number in range(edge.source, end):
        word = source[number]
        roots += not edge.source <= word.head < end
        in_slot = False
        for slot in slots[edge.slot : edge.slot + edge.slots]:
            in_slot |= slot.source <= number < slot.source_end
        if not in_slot:
            place = input_word(edge, slots, number)
            analysis.landings[place] = NONE if word.low == FAR else word.low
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
    if word.sort > Sort.CHARACTER:
        return
    links = 0
    for other in range(word.low, word.high):
        links += target[other].link == word.link
    for other in range(min(word.low, word.high - 1), word.high):  # An unlinked word has the one place -1.
        if other < 0 or target[other].link == word.link:
            key, lexical = (target[other].key, target[other].lexical) if other >= 0 else (NOTHING, word.lexical)
            preferred = _preferences(forest, analysis, length, place, word.key, key)
            features.choice += preferred.choice / max(links, 1)
            features.origin_preference += preferred.habit / max(links, 1)
            if analysis.places[place].latest:
                corrections = size_of(analysis.matches[place, 1, RECENT])
                lesson = lesson_of(forest.element_scores, word.key, key)
                _score_lesson(features, analysis.places[place], lesson, math.exp(lexical), corrections, max(links, 1))


@subkernel
def _score_lesson(features: Record, place: Record, lesson: Record, usual: float, corrections: int, links: int) -> None:
    """For one of a word's `links`, which has the probability `usual` in the bank. So many corrections had the word."""
    gain = min(max(lesson.gain, -_MOST_LEARNED), _MOST_LEARNED) / links
    features.learned += place.heed * gain
    features.adapted += place.heed * math.log((lesson.had / (usual + 0.01) + 1) / (corrections + 1)) / links
    if lesson.latest == place.latest:
        force = max(place.freshness, place.heed) * place.rarity / links
        features.newest += force
        features.insisted += force * lesson.insisted
        sureness = min(max(place.freshness, 1.3 * place.heed), 1) ** 4  # So strong a pull must not leak.
        features.chosen += lesson.chosen * sureness * (1 - math.log(usual))


@subkernel
def _preferences(forest: Forest, analysis: Analysis, length: int, place: int, source: int, key: int) -> Record:
    code = extend(place + 1, key)
    known = analysis.preferences[code % len(analysis.preferences)]
    if known.code != code:
        affixes = forest.lexicon[key if key < len(forest.lexicon) else UNKNOWN].affixes
        sentence = analysis.cue_words[: length + 2]
        known.code, known.choice = code, preference(forest.choice, sentence, place + 1, key, affixes, analysis.cues)
        known.habit = 0
        for relative in analysis.near.kin:
            known.habit += relative.similarity * habit(forest.habits, relative.number, source, key)
    return known


@subkernel
def _score_order(sentence: Array, analysis: Analysis, edge: Record, features: Record) -> bool:
    landings = analysis.landings
    for left in range(edge.start, edge.end):
        if landings[left] == NONE and analysis.places[left].needed:
            return False
        for right in range(left + 1, edge.end):
            if landings[left] > landings[right] >= 0:
                if keep_order(sentence[left], sentence[right]):
                    return False
                features.fragment_order += analysis.swap_odds[left, right]
    return True
