"""The target's tree and classes, from those of the source, the links, and the target language's own grammar.

Each possible arc is scored by what speaks for it: the arc between the two words' sources, the roles of the two words,
and their nearness. The best projective tree wins, so a stray link cannot tear a phrase apart.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from sstc.annotation.attachments import Attachments, attachments_of, kind_by_form
from sstc.annotation.eisner import Chart, best_tree, chart_for
from sstc.annotation.roles import Role, assign_roles, class_by_source, settle_classes
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.model import Sentence, Side
from sstc.model.elements import UNLINKED
from sstc.model.outline import NO_HEAD
from sstc.model.provenance import BUILT_IN
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.case import Case
from sstc.text.corpus import Corpus, Vocabulary
from sstc.text.tokens import Sort, tokenise

_WINDOW = 80  # A longer sentence is parsed in stretches of at most so many words, which keeps the time linear.
_ROOT, _NOTHING = -2, -3  # In place of a link: what is above the source's root, and above a word without a source.

# What the source tree adds to the score of an arc, by how the head's source is related to the word's.
_SAME_LINK, _PARENT, _GRANDPARENT, _CHILD, _SIBLING = 6.0, 4.0, 1.5, 1.0, 1.0

_WORD = record(
    kind="i8",  # Its class, as a role.
    firm="?",
    spelt="?",  # Whether it is made of letters, unlike a number or a placeholder.
    capital="?",
    link="i4",
    head="i4",
    role="i8",
    parent="i4",  # The link of the nearest ancestor of its source whose translation can head a phrase.
    grandparent="i4",
    phrases="i4",  # How many words that can head a phrase come before it.
    marks="i4",  # And how many punctuation marks.
)
_LINK = record(top="i4", depth="i4", classed="?", heads_phrase="?")

_ROLE_OF_POS = np.array([Role[pos or "X"] for pos in PARTS_OF_SPEECH])
_POS_OF_ROLE = np.array([PARTS_OF_SPEECH.index(role.pos) for role in Role if role < Role.OBLIQUE])


def projected(source: Side, target: Sentence, links: Sequence[int], language: str) -> Side:
    """The target side, with a head and a class for each word. `language` is the target's base language."""
    middle = len(source.heads) + 1
    words = np.zeros(middle + len(target) + 1, _WORD)
    words["head"][: middle - 1] = source.heads
    words["kind"][: middle - 1] = [Role[pos] if pos in PARTS_OF_SPEECH[1:] else Role.X for pos in source.pos] or Role.X
    words["link"] = [*source.links, UNLINKED, *links, UNLINKED]
    own = words[middle:-1]
    own[["kind", "firm", "spelt", "capital"]] = [_form_of(word, language) for word in target.words] or 0
    _project(words, np.array([[0, middle - 1, middle, len(words) - 1]]), language)
    pos = tuple([Role(kind).pos for kind in own["kind"].tolist()])
    return Side(target, tuple(own["head"].tolist()), tuple(links), pos, guesser=BUILT_IN)


def project(corpus: Corpus, vocabulary: Vocabulary, stored: Array, language: str) -> None:
    """Fill in the head and class of each target word. `stored` has a `STORED_WORD` for each token of the corpus."""
    starts = corpus.starts
    bounds = np.stack([starts[:-1:2], starts[1::2] - 1, starts[1::2], starts[2::2] - 1], axis=1)
    _fill_in(corpus, vocabulary, stored, ~corpus.in_source(), bounds, language)


def parse_sources(corpus: Corpus, vocabulary: Vocabulary, stored: Array, language: str) -> None:
    """Fill in the head and class of each source word, by its language's grammar alone."""
    starts, ends = corpus.starts[:-1:2], corpus.starts[1::2] - 1
    bounds = np.stack([starts, starts, starts, ends], axis=1)
    _fill_in(corpus, vocabulary, stored, corpus.in_source(), bounds, language)


def _fill_in(corpus: Corpus, vocabulary: Vocabulary, stored: Array, own: Array, bounds: Array, language: str) -> None:
    words, tokens = np.zeros(len(stored), _WORD), corpus.tokens[own]
    words["head"], words["link"], words["kind"] = stored["head"], stored["link"], _ROLE_OF_POS[stored["pos"]]
    _, firsts, numbers = np.unique(tokens["key"], return_index=True, return_inverse=True)
    distinct = tokens[firsts][["key", "sort", "tag"]].tolist()
    forms = np.array([kind_by_form(vocabulary.strings[key], sort, tag, language) for key, sort, tag in distinct])
    words["kind"][own], words["firm"][own] = forms[numbers].T
    words["spelt"], words["capital"] = corpus.tokens["sort"] == Sort.WORD, corpus.tokens["case"] != Case.LOWER
    _project(words, bounds.astype(np.int64), language)
    stored["head"][own], stored["pos"][own] = words["head"][own], _POS_OF_ROLE[words["kind"][own]]


@lru_cache(maxsize=1 << 16)
def _form_of(word: str, language: str) -> tuple[Role, bool, bool, bool]:
    """A word that was given may hold several tokens, as `itu.` does. The longest stands for it."""
    token = max(tokenise(word), key=lambda token: len(token.text))
    kind, firm = kind_by_form(token.key, token.sort, token.tag, language)
    return kind, firm, token.sort is Sort.WORD, token.case is not Case.LOWER


def _project(words: Array, bounds: Array, language: str) -> None:
    """Each row of `bounds` is the start and end of a source, and those of its target."""
    links = np.zeros(int(words["link"].max(initial=0)) + 1, _LINK)
    longest = min(_WINDOW, int((bounds[:, 3] - bounds[:, 2]).max(initial=1)))
    _project_all(words, bounds, attachments_of(language), links, chart_for(longest), np.zeros(longest, np.int32))


@kernel
def _project_all(words: Array, bounds: Array, grammar: Attachments, links: Array, chart: Chart, heads: Array) -> None:
    """For `the red car` and `kereta merah itu`:

    kind  DET  ADJ  NOUN     X     ADJ  DEMONSTRATIVE   becomes   NOUN  ADJ  DEMONSTRATIVE
    link  -1   1    2        2     1    -1
    head  2    2    -1                                  becomes   -1    0    0
    """
    for pair in range(len(bounds)):
        source, target = words[bounds[pair, 0] : bounds[pair, 1]], words[bounds[pair, 2] : bounds[pair, 3]]
        _find_tops(source, target, links)
        _classify(source, target, links, grammar.head_first)
        _find_ancestors(source, target, links, grammar.head_first)
        _attach(target, grammar.rules, chart, heads)


@subkernel
def _find_tops(source: Array, target: Array, links: Array) -> None:
    """For each link, note the source word that is nearest the root."""
    for side in (source, target):
        for word in side:
            link = links[max(word.link, 0)]
            link.top, link.classed, link.heads_phrase = -1, False, False
    for place in range(len(source)):
        if source[place].link != UNLINKED:
            link, depth, above = links[source[place].link], 0, source[place].head
            while above != NO_HEAD and depth < _WINDOW:
                depth, above = depth + 1, source[above].head
            if link.top < 0 or depth < link.depth:
                link.top, link.depth = place, depth


@subkernel
def _classify(source: Array, target: Array, links: Array, head_first: bool) -> None:
    """Of the words that share a link, the first that can takes the class of their source."""
    for place in range(len(target)):
        word, link = target[place], links[max(target[place].link, 0)]
        if word.link != UNLINKED and link.top >= 0:
            origin = source[link.top].kind
            if not link.classed or origin == Role.PROPN or not head_first:
                word.kind = class_by_source(word, origin, head_first)
                link.classed = link.classed or word.kind >= Role.ADV
        if head_first and word.spelt and word.kind == Role.X:
            word.kind = Role.PROPN.value if word.capital and place else Role.NOUN.value
    if head_first:
        settle_classes(target)
    for word in target:
        word.role = word.kind
    if head_first:
        assign_roles(target)


@subkernel
def _find_ancestors(source: Array, target: Array, links: Array, head_first: bool) -> None:
    phrases = marks = 0
    for word in target:
        if word.link != UNLINKED and (word.role >= Role.ADV or not head_first):
            links[word.link].heads_phrase = True
        word.phrases, word.marks = phrases, marks
        phrases, marks = phrases + (word.role >= Role.PRON), marks + (word.role == Role.PUNCT)
    for word in target:
        word.parent = _link_above(source, links, word.link)
        word.grandparent = _link_above(source, links, word.parent)


@subkernel
def _link_above(source: Array, links: Array, link: int) -> int:
    if link < 0 or links[link].top < 0:
        return _NOTHING
    above = source[links[link].top].head
    while above != NO_HEAD and (source[above].link == UNLINKED or not links[source[above].link].heads_phrase):
        above = source[above].head
    return _ROOT if above == NO_HEAD else int(source[above].link)


@subkernel
def _attach(target: Array, rules: Array, chart: Chart, heads: Array) -> None:
    """The root of each later stretch hangs on that of the first, and so does the last punctuation mark."""
    start, root = 0, NO_HEAD
    while start < len(target):
        stretch = target[start : _end_of_stretch(target, start)]
        for head in range(len(stretch)):
            for word in range(len(stretch)):
                chart.arcs[head, word] = _score(stretch, head, word, rules[stretch[word].role])
        top = best_tree(chart, heads[: len(stretch)])
        for word in range(len(stretch)):
            stretch[word].head = root if word == top else start + heads[word]
        root = start + top if root == NO_HEAD else root
        start += len(stretch)
    if root < len(target) - 1 and target[-1].role == Role.PUNCT:
        target[-1].head = root


@subkernel
def _end_of_stretch(target: Array, start: int) -> int:
    if len(target) - start > _WINDOW:
        for end in range(start + _WINDOW, start + _WINDOW // 4, -1):
            if target[end - 1].role == Role.PUNCT:
                return end
    return min(start + _WINDOW, len(target))


@subkernel
def _score(words: Array, head: int, dependent: int, rule: Record) -> float:
    above, word = words[head], words[dependent]
    if head == dependent:
        return float(rule.root + rule.source * _PARENT * (word.parent == _ROOT))
    left, right = words[min(head, dependent) + 1], words[max(head, dependent)]
    distance = np.log2(1 + right.phrases - left.phrases) + 0.01 * abs(head - dependent)
    by_grammar = rule.left[above.role] if head < dependent else rule.right[above.role]
    by_nearness = rule.distance * distance + rule.comma * (right.marks > left.marks)
    return float(by_grammar - by_nearness + rule.source * _by_source(above, word))


@subkernel
def _by_source(head: Record, word: Record) -> float:
    if head.parent == _NOTHING or word.parent == _NOTHING:
        return 0.0
    if head.link == word.link:
        return _SAME_LINK
    if head.link == word.parent:
        return _PARENT
    if head.link == word.grandparent:
        return _GRANDPARENT
    return _CHILD if head.parent == word.link else _SIBLING if head.parent == word.parent else 0.0
