"""Classes and dependency trees for source sentences, with no download. Heads follow Universal Dependencies.

A text is cut at its stops into runs of words, and each run is parsed under a weighted grammar, which settles classes
and heads together. Quotes and tags are kept from the grammar: they only say which words belong together.
"""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from sstc.annotation.chart import LEAF, LONGEST, Chart, parse
from sstc.annotation.grammar import Context, Feature, Grammar, read_grammar
from sstc.kernel import Array, Record, kernel, record, subkernel
from sstc.languages.english.lexicon import WordClass, tag_name, word_classes
from sstc.store.rows import PARTS_OF_SPEECH
from sstc.text.case import Case
from sstc.text.tags import Tag
from sstc.text.tokens import Sort

ROOT = -1

_PUNCT, _SYM = PARTS_OF_SPEECH.index("PUNCT"), PARTS_OF_SPEECH.index("SYM")
_DEEPEST = 8  # Pairs of marks inside more pairs than this are not matched.
_CAPITALISED_IN_TITLES = np.array([tag >= Tag.NOUN or tag in (Tag.PRON, Tag.AUX, Tag.BE) for tag in Tag])

# A token, as far as the parser reads it. A `major` word would have a capital in a title.
_WORD = record(word_class="u1", case="u1", nesting="i1", initial="?", spaced="?", major="?")
# What a word's class means for cutting a text into runs.
_ROLE = record(pos="u1", mood="u1", stop="?", comma="?", symbol="?", abbreviation="?")


class _Workspace(NamedTuple):
    leaves: Array
    partners: Array  # For each token that opens or closes a pair of marks, the other one, and else -1.
    opened: Array


def guess_trees(tokens: Array, starts: Array, ends: Array, english: bool) -> tuple[Array, Array]:
    """For each `TOKEN`, its index into `PARTS_OF_SPEECH`, and its head within its sentence or else `ROOT`.

    Sentence `n` is `tokens[starts[n]:ends[n]]`. A token outside every sentence has the class 0 and the head `ROOT`.
    In another language than English, a word whose tag is below `Tag.NOUN` is taken for a function word.

        tokens  Open  the  new  file  .
        pos     VERB  DET  ADJ  NOUN  PUNCT
        heads   -1    3    3    0     0
    """
    starts, ends = np.array(starts, np.int64), np.array(ends, np.int64)
    pos, heads = np.zeros(len(tokens), np.uint8), np.full(len(tokens), ROOT, np.int16)
    longest, grammar = int((ends - starts).max(initial=0)), _grammar(english)
    workspace = _Workspace(np.empty(longest, LEAF), np.empty(longest, np.int32), np.empty(_DEEPEST, np.int32))
    words = _words(tokens, english)
    _guess_all(words, starts, ends, _roles(), grammar, Chart.of(longest, grammar), workspace, pos, heads)
    return pos, heads


def _words(tokens: Array, english: bool) -> Array:
    """What the parser needs of the tokens, in one type of array whatever theirs is."""
    words = np.empty(len(tokens), _WORD)
    for field in ("word_class", "case", "nesting", "initial", "spaced"):
        words[field] = tokens[field]
    is_word = tokens["sort"] == Sort.WORD.value
    words["major"] = is_word & _CAPITALISED_IN_TITLES[tokens["tag"]]
    if not english:
        words["word_class"][is_word] = word_classes()[WordClass("preposition")]
        words["word_class"][is_word & (tokens["tag"] >= Tag.NOUN.value)] = word_classes()[WordClass("unknown")]
    return words


@cache
def _grammar(english: bool) -> Grammar:
    path = files("sstc.languages.english") / "grammar.txt" if english else files(__package__) / "unknown_language.txt"
    return read_grammar(path.read_text(encoding="utf-8"))


@cache
def _roles() -> Array:
    moods = {"question_mark": Context.QUESTION, "full_stop": Context.STOPPED}
    symbols = ("ampersand", "percent", "currency", "symbol")
    rows = [
        (
            _SYM if kind in symbols else PARTS_OF_SPEECH.index(Tag[tag_name(kind)].pos),
            moods.get(kind, 0),
            kind in ("stop", *moods),
            kind in ("comma", "dash"),
            kind == "symbol",
            kind in ("title", "letter"),
        )
        for kind, _ in word_classes()
    ]
    return np.array(rows, _ROLE)


@kernel
def _guess_all(
    words: Array,
    starts: Array,
    ends: Array,
    roles: Array,
    grammar: Grammar,
    chart: Chart,
    workspace: _Workspace,
    pos: Array,
    heads: Array,
) -> None:
    for number in range(len(starts)):
        own = slice(starts[number], ends[number])
        _guess(words[own], roles, grammar, chart, workspace, pos[own], heads[own])


@subkernel
def _guess(
    words: Array, roles: Array, grammar: Grammar, chart: Chart, workspace: _Workspace, pos: Array, heads: Array
) -> None:
    """The root of the first run that has more than marks is the root of all, and the other runs hang on it."""
    _pair_marks(words, workspace)
    root, start = ROOT, 0
    while start < len(words):
        end = _end_of_run(words, start, roles, workspace.partners)
        leaves = workspace.leaves[: _fill_leaves(words, start, end, roles, grammar.classes, workspace)]
        if len(leaves):
            top = leaves[parse(leaves, roles[words[leaves[-1].place].word_class].mood, grammar, chart)]
            root = top.place if root == ROOT and top.pos != _PUNCT else root
            for leaf in leaves:
                pos[leaf.place], heads[leaf.place] = leaf.pos, leaf.head
        start = end
    root = max(root, 0)
    for place in range(len(words)):
        heads[place] = ROOT if place == root else root if heads[place] == ROOT else heads[place]
    _hang_marks(words, root, workspace.partners, pos, heads)


@subkernel
def _pair_marks(words: Array, workspace: _Workspace) -> None:
    depth = 0
    for place in range(len(words)):
        workspace.partners[place] = -1
        if words[place].nesting > 0 and depth < _DEEPEST:
            workspace.opened[depth] = place
            depth += 1
        elif words[place].nesting < 0 and depth:
            depth -= 1
            workspace.partners[place], workspace.partners[workspace.opened[depth]] = workspace.opened[depth], place


@subkernel
def _end_of_run(words: Array, start: int, roles: Array, partners: Array) -> int:
    """After the first stop that no pair of marks holds. A run that would be too long ends at a stop or a comma."""
    closed_at, stop, comma = 0, 0, 0
    for place in range(start, min(start + LONGEST, len(words))):
        role = roles[words[place].word_class]
        closed_at = max(closed_at, partners[place])
        abbreviated = (
            place > 0 and roles[words[place - 1].word_class].abbreviation and role.mood == Context.STOPPED.value
        )
        if role.stop and not abbreviated:
            stop = place + 1
            if closed_at <= place:
                return stop
        comma = place + 1 if role.comma else comma
    return len(words) if len(words) - start <= LONGEST else stop or comma or start + LONGEST


@subkernel
def _fill_leaves(words: Array, start: int, end: int, roles: Array, classes: Array, workspace: _Workspace) -> int:
    """Make a leaf of each word of a run that the grammar sees. Returns how many there are."""
    count, depth, is_title = 0, 0, _is_title(words[start:end])
    for place in range(start, end):
        word, role, partner = words[place], roles[words[place].word_class], workspace.partners[place]
        if not role.symbol:
            leaf, word_class = workspace.leaves[count], classes[word.word_class]
            leaf.features = word_class.features | _spelling_features(word, is_title)
            leaf.category, leaf.context, leaf.place = word_class.category, word_class.context, place
            leaf.quote_start, leaf.quote_end, leaf.head, leaf.pos = -1, LONGEST + 1, ROOT, role.pos
            count += 1
        elif place < partner < end and roles[words[partner].word_class].symbol:
            workspace.opened[depth] = count
            depth += 1
        elif start <= partner < place and roles[words[partner].word_class].symbol:
            depth -= 1
            _mark_quotation(workspace.leaves, workspace.opened[depth], count)
    return count


@subkernel
def _is_title(words: Array) -> bool:
    """Whether capitals say nothing here, since every major word has one."""
    small = 0
    for word in words:
        small += word.major and word.case == Case.LOWER and not word.initial
    return small == 0


@subkernel
def _spelling_features(word: Record, is_title: bool) -> int:
    explained = word.initial or is_title
    capital = Feature.INITIAL.value if explained else Feature.CAPITAL.value
    return int(capital * (word.initial or word.case != Case.LOWER) | Feature.JOINED.value * (not word.spaced))


@subkernel
def _mark_quotation(leaves: Array, start: int, end: int) -> None:
    """A comma or stop just inside the closing quote belongs to the sentence around it."""
    if end - start > 1 and leaves[end - 1].pos == _PUNCT:
        end -= 1
    for leaf in leaves[start:end]:
        if leaf.quote_start < 0:
            leaf.quote_start, leaf.quote_end = start, end


@subkernel
def _hang_marks(words: Array, root: int, partners: Array, pos: Array, heads: Array) -> None:
    """A pair of quotes or tags hangs on the head of what it holds. Any other symbol hangs on the word after it."""
    following = root
    for place in range(len(words) - 1, -1, -1):
        if pos[place]:
            following = place if pos[place] != _PUNCT else following
        elif place != root:
            first, last = min(place, partners[place]), max(place, partners[place])
            heads[place] = _head_between(first, last, following, pos, heads) if first >= 0 else following
    for place in range(len(words)):
        pos[place] = pos[place] or (_PUNCT if words[place].nesting else _SYM)


@subkernel
def _head_between(first: int, last: int, otherwise: int, pos: Array, heads: Array) -> int:
    for place in range(first + 1, last):
        if pos[place] and pos[place] != _PUNCT and not first < heads[place] < last:
            return place
    return otherwise
