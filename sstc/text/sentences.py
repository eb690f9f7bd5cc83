"""Finding the sentences of a text, in stretches that the engine can take, and putting translations in their places."""

from collections.abc import Iterator, Sequence

from sstc.text.case import Case
from sstc.text.invisibles import with_own_edges
from sstc.text.messages.structure import stretches
from sstc.text.normalisation import plain
from sstc.text.tokens import Sort, Token, spell, tokenise

MAX_WORDS = 96

Span = tuple[int, int]  # The characters of a text from a start to an end.

_WORD = Sort.WORD
_STOPS = frozenset(".!?।؟")
_UNSPACED_STOPS = frozenset("。！？")
_PAUSES = frozenset(",;:，；：、")
_ABBREVIATIONS = frozenset(
    {"mr", "mrs", "ms", "dr", "prof", "st", "sr", "jr", "vs", "fig", "inc", "ltd", "co", "approx", "al", "cf", "eg"}
)
_BEFORE_NUMBERS = frozenset({"no", "nos", "p", "pp", "vol", "ch", "sec"})


def split_sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    """The sentences of a line, none longer than `MAX_WORDS`. A line of invisible characters has none."""
    start = 0
    for end in range(1, len(tokens)):
        follows_word = tokens[end].space == " " and tokens[end - 1].sort is _WORD
        if not follows_word and _starts_sentence(tokens, end):
            yield tokens[start:end]
            start = end
        elif end - start == MAX_WORDS:
            pause = _last_pause(tokens, start + MAX_WORDS // 2, end)
            yield tokens[start:pause]
            start = pause
    if tokens and plain(tokens[0].text).strip():
        yield tokens[start:]


def placed_sentences(tokens: list[Token], start: int) -> Iterator[tuple[Span, list[Token]]]:
    """The sentences of a line that has this `start` in a text. The marks around them are left outside."""
    for sentence in split_sentences(tokens):
        first, end = start + len(sentence[0].space), start + len(spell(sentence))
        own, lead = with_own_edges(sentence)
        yield (first - len(lead), end + len(own[-1].trail)), own
        start = end


def sentence_spans(text: str) -> list[Span]:
    wording = ((start, text[start:end]) for start, end, is_syntax in stretches(text) if not is_syntax)
    return [span for start, line in wording for span, _ in placed_sentences(tokenise(line), start)]


def woven(text: str, spans: Sequence[Span], translations: Sequence[str]) -> str:
    """The text with each span replaced. Sentences get a space between them just where their script has spaces."""
    parts, last, done = list[str](), 0, 0
    for (start, end), translation in zip(spans, translations, strict=True):
        gap = text[done:start]
        if parts and plain(gap) in ("", " ") and _is_unspaced(text[last:done]) != _is_unspaced(parts[-1]):
            gap = "".join(gap.split()) + ("" if _is_unspaced(parts[-1]) else " ")
        parts += [gap, translation]
        last, done = start, end
    return "".join(parts) + text[done:]


def _is_unspaced(sentence: str) -> bool:
    return plain(sentence)[-1:] in _UNSPACED_STOPS


def _starts_sentence(tokens: list[Token], position: int) -> bool:
    token, stop = tokens[position], position - 1
    if "\t" in (space := token.blank) or len(space) > 2:  # As between the cells of a table.
        return True
    if token.nesting < 0:
        return False
    while stop > 0 and tokens[stop].nesting < 0 and position - stop < 4:
        stop -= 1
    if tokens[stop].key in _UNSPACED_STOPS:
        return token.key not in _UNSPACED_STOPS
    if tokens[stop].key not in _STOPS or stop == 0 or not space:
        return False
    if tokens[stop].key == "." and _is_abbreviation(tokens[stop - 1], first=stop == 1):
        return False
    if tokens[stop].key == "." and token.key == "0" and tokens[stop - 1].key in _BEFORE_NUMBERS:
        return False
    return token.sort is not Sort.WORD or not plain(token.text)[0].islower()


def _is_abbreviation(token: Token, first: bool) -> bool:
    """Whether a full stop belongs to this token: a title, an initial, or the number of a list item."""
    is_initial = len(plain(token.text)) == 1 and token.case is Case.TITLE
    return is_initial or token.key in _ABBREVIATIONS or (first and plain(token.text).isdigit())


def _last_pause(tokens: list[Token], earliest: int, latest: int) -> int:
    """The last place that follows a comma or the like, or else the last that has a space."""
    places = range(latest, earliest, -1)
    return max(places, key=lambda place: (tokens[place - 1].key in _PAUSES, bool(tokens[place].blank)))
