"""The features of the edge that is being drafted, as far as its own words and its example give them."""

from sstc.engine.analysis import Analysis, echo_of
from sstc.engine.chart import COPY, NONE, RUN, Chart, cell_of, input_word, slot_at
from sstc.forest.arrays import ENTRY, FAR, Forest
from sstc.forest.language_model import fringe_of, outermost, score_alone, score_meeting, widen
from sstc.forest.table import extend, place_of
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
    source, target = forest.words[example.source : example.target - 1], forest.words[example.target : example.end]
    features.fragments, features.entry = 1, example.kind == ENTRY
    places = analysis.order_words
    nesting = _score_source(source, target, edge, chart.slots, features, places, forest.learned)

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
    return nesting == 0 and _score_order(sentence, edge, features, places, analysis.swap_odds)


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
    features.echo_pairs += echoes[echo_of(outermost(part.last), word)] if part.last else 0
    part.first, part.last = widen(part.first, word), widen(word, part.last)


@subkernel
def _holds(edge: Record, slots: Array, target_word: Record) -> bool:
    """Whether the fragment has all the source words that one of its target words is linked to."""
    return bool(
        edge.slots or edge.source <= target_word.low and target_word.high <= edge.source + edge.end - edge.start
    )


@subkernel
def _score_source(
    source: Array, target: Array, edge: Record, slots: Array, features: Record, places: Array, learned: Array
) -> int:
    """Also notes where each input word goes in the target. Returns how many brackets the source leaves open."""
    end = edge.source + edge.end - edge.start
    for slot in slots[edge.slot : edge.slot + edge.slots]:
        end += (slot.source_end - slot.source) - (slot.end - slot.start)
        for word in range(slot.start, slot.end):
            places[word].place = slot.low
    roots = nesting = 0
    for word in range(edge.source, end):
        roots += not edge.source <= source[word].head < end
        in_slot = False
        for slot in slots[edge.slot : edge.slot + edge.slots]:
            in_slot |= slot.source <= word < slot.source_end
        if not in_slot:
            _score_source_word(source[word], target, features, learned)
            places[input_word(edge, slots, word)].place = NONE if source[word].low == FAR else source[word].low
            nesting += source[word].nesting * (source[word].sort == Sort.MARK)
    features.connected = roots == 1 and end - edge.source > 1
    return nesting


@subkernel
def _score_source_word(word: Record, target: Array, features: Record, learned: Array) -> None:
    if word.low == FAR:
        features.dropped += word.lexical
        features.dropped_content += word.tag >= Tag.NOUN
        features.learned += _learned_score(learned, word.key, 0)
    else:
        features.lexical_backward += word.lexical
        for other in target[word.low : word.high]:
            if other.link == word.link:
                features.learned += _learned_score(learned, word.key, other.key) / (word.high - word.low)


@subkernel
def _learned_score(learned: Array, source: int, target: int) -> float:
    score = learned[place_of(learned, extend(extend(0, source), target))].value
    return float(min(max(score, -_MOST_LEARNED), _MOST_LEARNED))


@subkernel
def _score_order(sentence: Array, edge: Record, features: Record, places: Array, swap_odds: Array) -> bool:
    for left in range(edge.start, edge.end):
        for right in range(left + 1, edge.end):
            if places[left].place > places[right].place >= 0:
                if sentence[left].ordered and sentence[right].ordered:
                    return False
                features.fragment_order += swap_odds[left, right]
    return True
