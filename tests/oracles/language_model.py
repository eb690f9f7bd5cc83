"""The language model, in plain Python."""

import math
from collections import Counter

EDGE = "|"  # Before and after a sentence.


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
