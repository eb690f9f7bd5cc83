"""The kernels' work done again in plain Python, as slowly and as plainly as possible."""

import math
from collections import Counter
from itertools import product

from sstc.engine.chart import COPY, GOAL, JOIN, NONE

EDGE = "|"  # Before and after a sentence.


def occurrences(sources, words):
    """The example and place of every occurrence of some words."""
    return {
        (number, start)
        for number, source in enumerate(sources)
        for start in range(len(source))
        if source[start : start + len(words)] == words
    }


def cut(outline, start, end):
    """The target words of a source stretch, from its first linked word to its last; None if that splits a link."""
    source, target = outline.source.links, outline.target.links
    shared = (set(source) & set(target)) - {-1}
    inside = set(source[start:end]) & shared
    places = [place for place, link in enumerate(target) if link in inside]
    low, high = (places[0], places[-1] + 1) if places else (0, 0)
    splits = inside & {*source[:start], *source[end:]} or (set(target[low:high]) & shared) - inside
    return None if splits else outline.target.sentence.words[low:high]


class LanguageModel:
    """Interpolated Kneser-Ney with the fixed discounts of a small bank."""

    ORDER = 4
    DISCOUNTS = (0, 0.6, 1.1, 1.5)

    def __init__(self, sentences):
        padded = [(EDGE, *sentence, EDGE) for sentence in sentences]
        seen = Counter(s[i : i + n] for s in padded for n in range(1, 5) for i in range(len(s) - n + 1))
        continued = Counter(ngram[1:] for ngram in seen if len(ngram) > 1)
        self.counts = {ngram: continued[ngram] or count for ngram, count in seen.items()} | {("?",): 1}
        self.counts |= {ngram: count for ngram, count in seen.items() if len(ngram) > 1 and ngram[0] == EDGE}

    def probability(self, word, context):
        if context is None:
            return 1 / sum(len(ngram) == 1 for ngram in self.counts)
        shorter = self.probability(word, context[1:] if context else None)
        followers = {ngram[-1]: count for ngram, count in self.counts.items() if ngram[:-1] == context}
        if not followers:
            return shorter
        spared = sum(self.DISCOUNTS[min(count, 3)] for count in followers.values())
        own = followers.get(word, 0)
        return (own - self.DISCOUNTS[min(own, 3)] + spared * shorter) / sum(followers.values())

    def score(self, sentence):
        words = (EDGE, *(word if (word,) in self.counts else "?" for word in sentence), EDGE)
        return sum(math.log(self.probability(words[i], words[max(i - 3, 0) : i])) for i in range(1, len(words)))


def translations(forest, tokens, chart, edge_score):
    """Every target that a chart holds, with the best sum of its edges' scores."""
    known = {}

    def of_cell(cell):
        if cell not in known:
            known[cell], number = {}, chart.cells[cell]["edge"]
            while number != NONE:
                for words, score in of_edge(chart.edges[number]):
                    known[cell][words] = max(known[cell].get(words, -math.inf), score + edge_score(number))
                number = chart.edges[number]["next"]
        return known[cell]

    def of_edge(edge):
        under = [of_cell(cell).items() for cell in (edge["first"], edge["second"]) if cell != NONE]
        for chosen in product(*under):
            yield spell(edge, [words for words, _ in chosen]), sum(score for _, score in chosen)

    def spell(edge, fillers):
        if edge["example"] == JOIN:
            return sum(fillers, ())
        if edge["example"] == COPY:
            return (tokens[edge["start"]].key,)
        words = [(forest.vocabulary.strings[key],) for key in forest.sides(edge["example"])[1]["key"]]
        slots = sorted(chart.slots[edge["slot"] :][: edge["slots"]][["low", "high"]].tolist())
        for (low, high), filler in zip(slots, fillers, strict=True):
            words[low:high] = [filler] + [()] * (high - low - 1)
        return sum(words[edge["low"] : edge["high"]], ())

    return of_cell(GOAL)
