"""What a small bank's examples say of a sentence in small letters, in plain Python."""

import math
from collections import Counter
from itertools import combinations, pairwise

from sstc.model import Kind
from sstc.text.tags import Tag, english_tag
from tests.oracles.fragments import occurrences
from tests.oracles.language_model import EDGE

PERSONS = {"i", "you", "we", "he", "she", "they"}


class Side:
    """A sentence with its tree. Its words and classes end with those of the boundary, which has the index -1."""

    def __init__(self, words, heads, pos):
        self.length, self.words, self.heads, self.pos = len(words), [*words, EDGE], list(heads), [*pos, ""]
        self.tags = [*map(english_tag, words), Tag.PUNCT]

    def stree(self, head):
        return {head}.union(*(self.stree(word) for word, own in enumerate(self.heads) if own == head))

    def family(self, head):
        """The words that a head and each of its dependents stand for, in their order."""
        members = [word for word, own in enumerate(self.heads) if head in (own, word)]
        return {word: {word} if word == head else self.stree(word) for word in members}

    def is_phrase(self, start, end):
        """Whether a stretch is adjacent members of one family."""
        families = [list(self.family(head).values()) for head in range(self.length)]
        runs = (family[i:j] for family in families for i, j in combinations(range(len(family) + 1), 2))
        return any(set().union(*run) == set(range(start, end)) for run in runs)

    def is_content(self, word):
        has_preposition = any(self.pos[other] == "ADP" for other, head in enumerate(self.heads) if head == word)
        is_full = self.pos[word] in ("NOUN", "PROPN", "VERB", "ADJ") and self.tags[word] != Tag.BE
        is_person = self.words[word] in PERSONS - {"you"}
        return is_full or (self.pos[word] == "PRON" and (has_preposition or is_person))

    def is_sure_verb(self, word):
        objects = [other for other, head in enumerate(self.heads) if head == word < other]
        before_object = objects and self.tags[word + 1] in (Tag.DET, Tag.PRON)
        return self.pos[word] == "VERB" and bool(before_object or self.words[word - 1] in PERSONS)

    def top(self, start, end):
        tops = [word for word in range(start, end) if not start <= self.heads[word] < end]
        return max(tops, key=lambda word: (max(self.stree(word)) - min(self.stree(word)), word))


class Stored:
    def __init__(self, row):
        self.outline, self.kind, self.origin = row.outline(), row.kind, row.origin
        source, target = self.outline.source, self.outline.target
        self.source, self.target = Side(source.sentence.words, source.heads, source.pos), target.sentence.words
        self.links = [(i, j) for i, a in enumerate(source.links) for j, b in enumerate(target.links) if a == b != -1]

    def targets_of(self, word):
        return [j for i, j in self.links if i == word]

    def sources_of(self, word):
        return [i for i, j in self.links if j == word]

    def word_pairs(self):
        """With "" for the partner of a word that has none."""
        return [
            *((self.source.words[i], self.target[j]) for i, j in self.links),
            *((word, "") for i, word in enumerate(self.source.words[:-1]) if not self.targets_of(i)),
            *(("", word) for j, word in enumerate(self.target) if not self.sources_of(j)),
        ]


class Analysis:
    """`gains` has those of each correction, by source and target word."""

    def __init__(self, rows, gains, sentence):
        self.examples, self.gains, self.sentence = list(map(Stored, rows)), gains, sentence
        self.running = [example for example in self.examples if example.kind != Kind.ENTRY]
        self.sources = Counter(word for example in self.running for word in example.source.words[:-1])
        self.targets = Counter(word for example in self.running for word in example.target)
        self.pairs = Counter(pair for example in self.running for pair in example.word_pairs())
        self.neighbours = [example for example in self.running if self.similarity(example)]
        self.trust = self._trust()
        self.shares = self._shares()

    def weight(self, word):
        return math.log(2 + len(self.running) / (self.sources[word] + 1))

    def linked(self, word):
        """How often a word of the input has a translation."""
        word = self.sentence.words[word]
        return 1 - self.pairs[word, ""] / (self.sources[word] + 1)

    def times_seen(self, words, kind):
        return len(occurrences([example.source.words for example in self.examples if example.kind == kind], words))

    def similarity(self, example):
        words, shared, previous, taken = self.sentence.words[:-1], 0, -1, set()
        for word in example.source.words[:-1]:
            follows = self.sentence.words[previous + 1] == word
            place = previous + 1 if follows else max((n for n, own in enumerate(words) if own == word), default=None)
            if place is not None and place not in taken:
                shared, previous, taken = shared + self.weight(word) * (1 if follows else 0.8), place, {*taken, place}
        return 2 * shared / sum(map(self.weight, [*words, *example.source.words[:-1]]))

    def neighbour_bigrams(self, words):
        def closest(pair):
            having = [each for each in self.neighbours if pair in pairwise([EDGE, *each.target, EDGE])]
            return max(map(self.similarity, having), default=-15 if pair[0] == pair[1] else 0)

        return sum(map(closest, pairwise([EDGE, *words, EDGE])))

    def listed(self, source, target):
        """For a dictionary that lists no target twice."""
        entries = [each.target for each in self.examples if each.kind == Kind.ENTRY and each.source.words[0] == source]
        return 0 if not entries else 1 if (target,) in entries else -1

    def origin_preference(self, source, target):
        return sum(share * self._preference(origin, source, target) for origin, share in self.shares.items())

    def consensus(self, source, target):
        """Each origin shares its vote out among its translations of the word. One that seldom has it has less."""
        links = [(each.origin, pair[1]) for each in self.running for pair in each.word_pairs() if pair[0] == source]
        seen = Counter(origin for origin, _ in links)
        votes = [(own == target, 1 / (seen[origin] + 2)) for origin, own in links]
        if not any(same for same, _ in votes):
            return 0
        by_vote = sum(vote for same, vote in votes if same) / sum(vote for _, vote in votes)
        lift = math.log((by_vote + 0.01) / (sum(same for same, _ in votes) / len(votes) + 0.01))
        return lift * (abs(lift) > 0.02)

    def _preference(self, origin, source, target):
        own = Counter(pair for each in self.running if each.origin == origin for pair in each.word_pairs())
        of_word, of_source = (sum(n for pair, n in counts.items() if pair[0] == source) for counts in (own, self.pairs))
        lift = own[source, target] * of_source / (4 * self.pairs[source, target]) if own[source, target] else 0
        return math.log(4 / (of_word + 4)) + math.log1p(lift)

    def _trust(self):
        kinds, words, odds = (Kind.EXAMPLE, Kind.CORRECTION), self.sentence.words[:-1], 1
        folded, recent = (sum(each.source.length for each in self.examples if each.kind == kind) for kind in kinds)
        for stretch in [*([word] for word in words), *map(list, pairwise(words))]:
            usual, seen = (self.times_seen(stretch, kind) for kind in kinds)
            if len(stretch) == 1 or seen or usual:
                odds += math.log((seen * (folded + 1) / (usual + 0.5) + 3000) / (recent + 3000))
        return 1 / (1 + math.exp(-odds))

    def _shares(self):
        """Of the origins: as far as the trusted corrections resemble each, and else by sixteen neighbours' votes."""
        gained = [pair for gains in self.gains for pair, gain in gains.items() if gain > 0]
        origins, votes = {example.origin for example in self.running}, Counter()
        agreements = {origin: sum(self._preference(origin, *pair) for pair in gained) for origin in origins}
        odds = {origin: math.exp(own / (2 + len(gained) / 50)) for origin, own in agreements.items()}
        scale = self.trust * len(gained) / (len(gained) + 50) / (sum(odds.values()) + 1)
        for example in self.neighbours:
            votes[example.origin] += math.exp(5 * self.similarity(example))
        rest = (1 - scale * sum(odds.values())) / (votes.total() + 16 - len(self.neighbours))
        return {origin: scale * odds[origin] + rest * votes[origin] for origin in origins}
