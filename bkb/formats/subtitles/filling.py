"""Translating subtitles. A sentence that spans cues is translated whole, and spread over them again."""

import html
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import partial

from bkb.formats.drafts import draft
from bkb.formats.job import Job
from bkb.formats.languages import same_language
from bkb.formats.prose.words import with_whole_words
from bkb.formats.subtitles import breaks
from bkb.formats.subtitles.cues import Subtitles
from bkb.formats.subtitles.rolling import Span, unrolled
from bkb.formats.subtitles.sentences import Part, sentences_of
from bkb.formats.subtitles.turns import Turn, pieces_of, turns_of, untimed, visible
from bkb.formats.syntax.edits import Edit

LINE_WIDTH = 42  # In characters: the usual limit.

_SPACE_IN_TAGS = re.compile(r" *((?:<[A-Za-z][^<>]*>)+) +")  # A break there would leave a pair without words.
_LANGUAGE = re.compile(r"\ufeff?WEBVTT.*\n(?:.+\n)*?Language: *([\w-]+)")


def fill(job: Job) -> bytes:
    subtitles = Subtitles(job.file, job.encoding)
    cues, repeats = unrolled(subtitles)
    turns = list(turns_of(subtitles, cues, job.source_lang or "en"))
    texts: list[list[str]] = [[] for _ in turns]
    for sentence in sentences_of(turns, job.source_lang or "en"):
        translations = _translated(job, subtitles, subtitles.line_at(turns[sentence[0].turn].start), sentence)
        for part, markup in zip(sentence, translations, strict=True):
            texts[part.turn].append((markup.rstrip(".") if part.ending else markup) + part.ending)
    edits = list(_language_edits(job, subtitles))
    for turn, markup in zip(turns, map(" ".join, texts), strict=True):
        if markup != turn.markup:
            has_room = not repeats and len(subtitles.text[turn.cue.start : turn.cue.end].splitlines()) == 1
            edits.append(Edit(turn.start, turn.end, _laid_out(turn, markup, has_room, job.target_lang)))
    edits += list(_repeated(subtitles, repeats, edits))
    return job.file.encoded(subtitles.edited(edits), job.encoding)


def _translated(job: Job, subtitles: Subtitles, line: int, sentence: list[Part]) -> list[str]:
    """For each part, its share of the translation. Where the words are too few, the last stays on the screen."""
    sources = [part.markup for part in sentence]
    source, escape = " ".join(sources), partial(_escaped, is_vtt=subtitles.is_vtt)
    if not any(map(str.isalpha, visible(source))):
        return sources
    pieces = with_whole_words(pieces_of(source, subtitles.is_vtt))
    found = draft(job, line, pieces, escape=escape, is_sound=_is_no_timing)
    if found is None or found.markup == source:
        return sources
    shares = [len(visible(each)) + 1 for each in sources]
    markup = _SPACE_IN_TAGS.sub(r" \1", found.markup).strip(" ")
    parts = breaks.with_own_tags(breaks.divided(markup, shares, job.target_lang))
    return parts + parts[-1:] * (len(sources) - len(parts))


def _laid_out(turn: Turn, markup: str, has_room: bool, language: str) -> str:
    """On as many lines as its source. Where the cue has room, a line that has grown too long becomes two."""
    width = max(LINE_WIDTH, *turn.lengths)
    shares = [1, 1] if has_room and len(visible(markup)) > width else turn.lengths
    lines = [breaks.words_of(line) for line in breaks.divided(markup, shares, language, width)]
    places = [(words, place) for words in lines for place in range(len(words))]
    for share, timestamp in reversed(turn.timestamps):
        words, place = places[min(round(share * len(places)), len(places) - 1)]
        words[place] = timestamp + words[place]
    return turn.line_break.join(map("".join, lines))


def _repeated(subtitles: Subtitles, repeats: dict[Span, Span], edits: list[Edit]) -> Iterator[Edit]:
    """Each repeat becomes the last line of what the edits, which are in order, make of its original."""
    starts = [edit.start for edit in edits]
    for repeat, (start, end) in repeats.items():
        own = edits[max(bisect_right(starts, start) - 1, 0) : bisect_left(starts, end)]
        if own := [edit for edit in own if edit.end > start]:
            translation = subtitles.edited(own, min(start, own[0].start), end)
            yield Edit(*repeat, untimed(translation.splitlines()[-1]))


def _escaped(text: str, is_vtt: bool) -> str:
    text = re.sub(r"[ \t\r\n]+", " ", text)
    return html.escape(text, quote=False) if is_vtt else text


def _is_no_timing(markup: str) -> bool:
    return not re.search(r"\d\s*-->", markup)


def _language_edits(job: Job, subtitles: Subtitles) -> Iterator[Edit]:
    found = _LANGUAGE.match(subtitles.text, 0, subtitles.cues[0].start if subtitles.cues else 0)
    if found and same_language(found[1], job.source_lang or "en"):
        yield Edit(*found.span(1), job.target_lang)
