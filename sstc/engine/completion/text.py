"""Completing a text of any number of sentences: those that are typed, the one at hand, and the drafts of the rest."""

import re
from dataclasses import dataclass

from sstc.engine.completion.options import Options
from sstc.engine.completion.prefix import Prefix
from sstc.engine.completion.sentence import aligned, completed
from sstc.engine.completion.skipping import has_guarded, says_enough
from sstc.engine.completion.splice import without_rest
from sstc.engine.engine import Engine
from sstc.engine.exact import ExactMatch
from sstc.engine.merge.derivation import Derivation
from sstc.engine.segments import Segment, Translation, segments_of, translated, with_translations
from sstc.kernel import Array
from sstc.model.sentence import INVISIBLE
from sstc.text.sentences import sentence_spans
from sstc.text.tokens import SYNTAX

_BLANK = re.compile(rf"[\s\x00-\x1f\x7f-\x9f\u2800{INVISIBLE}]*")
_MARKS = re.compile(r"[.,:;!?)]*")
_STOP = re.compile(r"\W\s|.\s*[\n\t]")  # The last character of a sentence that is over, and what follows it.
_MOST_MATCHES = 50  # So many stored translations of a segment are compared with what is typed.
_CLEAR_LEAD = 3  # Words. It takes so many of the next sentence's to give up a literal or a marker of this one.
_MOST_SENTENCES = 3  # That a typist is taken to make of one.

_Drafts = list[tuple[Segment, Translation]]


@dataclass(frozen=True)
class Completer:
    text: str
    context: str
    engine: Engine
    weights: Array
    beam: int

    def complete(self, segments: list[Segment], prefix: str) -> tuple[str, list[Translation]]:
        """A text that starts with the prefix, and the translation of each segment."""
        ((draft, translations),) = translated([(self.text, segments)], self.engine, self.weights, self.beam)
        if draft.startswith(prefix):
            return draft, translations
        drafts, done, start, end = list(zip(segments, translations, strict=True)), list[Translation](), 0, 0
        while drafts and (first := _after_blanks(prefix, start)) < len(prefix):
            (segment, own), later = drafts[0], drafts[1:]
            if (found := self._stored(segment, own, prefix[first:], later)) is None:
                if isinstance(own, ExactMatch):
                    drafts[:1] = self._sentence_by_sentence(segment)
                    continue
                found = self._searched(own, prefix[first:], later)
            done.append(found)
            drafts, start, end = later, first + len(found.text), segment.end
            prefix += found.text[len(prefix) - first :]
        return prefix + self._rest(drafts, end, prefix[start:]), done + [own for _, own in drafts]

    def _stored(self, segment: Segment, own: Translation, typed: str, later: _Drafts) -> Translation | None:
        """The draft or another exact match, if the typed text is a start of it, or has it and then goes on."""
        ties = segment.matches.ranking.ties(self.context, segment.matches.terms) if segment.matches else ()
        others = (match for tie in ties for match in tie)
        candidates = [own, *(match for match, _ in zip(others, range(_MOST_MATCHES), strict=False))]
        if begun := next((each for each in candidates if each.text.startswith(typed)), None):
            return begun
        for each in candidates:
            is_apart = not (each.text[-1:].isalnum() and typed[len(each.text) :][:1].isalnum())
            is_whole = later or _after_blanks(typed, len(each.text)) == len(typed)
            if typed.startswith(each.text) and is_apart and is_whole and _ends_sentence(each.text, typed, later):
                return each
        return None

    def _sentence_by_sentence(self, segment: Segment) -> _Drafts:
        """The drafts of an exact match's sentences, as if it were none."""
        own = self.text[segment.start : segment.end]
        parts = list(segments_of(own, self.context, self.engine, rankings_of=()))
        ((_, drafts),) = translated([(own, parts)], self.engine, self.weights, self.beam)
        placed = (part._replace(start=segment.start + part.start, end=segment.start + part.end) for part in parts)
        return list(zip(placed, drafts, strict=True))

    def _searched(self, draft: Derivation, typed: str, later: _Drafts) -> Derivation:
        """The completion, or just a start of the typed text if the rest of that belongs to the later segments."""
        options = Options.of(self.engine, self.weights, draft)
        if later and (end := self._end_of_sentence(options, typed, *later[0])):
            return without_rest(completed(options, typed[:end], finished=True), end)
        return completed(options, typed)

    def _end_of_sentence(self, options: Options, typed: str, segment: Segment, following: Translation) -> int:
        """Where the typist has gone on to the following segment, or 0.

        That is after a sentence that says enough, or before words that the following one explains better.
        """
        if _is_syntax(following) and (end := len(typed.partition(following.text.strip())[0].rstrip())) < len(
            typed.rstrip()
        ):
            return end
        if isinstance(following, ExactMatch):
            following = self._sentence_by_sentence(segment)[0][1]
        assert isinstance(following, Derivation)
        whole, next_options = aligned(Prefix.of(typed, options)), Options.of(self.engine, self.weights, following)
        sentence_ends = [end for _, end in sentence_spans(typed)[:_MOST_SENTENCES] if _STOP.match(typed, end - 1)]
        for end in filter(None, dict.fromkeys([*sentence_ends, _after_marks(typed, whole.end)])):
            own, rest = aligned(Prefix.of(typed[:end], options, finished=True)), typed[_after_blanks(typed, end) :]
            if says_enough(options, own.covered) and end in sentence_ends:
                return end
            lead = aligned(Prefix.of(rest, next_options)).words - (whole.words - own.words) if rest else 0
            if lead >= (1 if has_guarded(options, own.covered) else _CLEAR_LEAD):
                return end
        return 0

    def _rest(self, drafts: _Drafts, start: int, blank: str) -> str:
        """The text from `start` on, with its drafts. What is typed of the space before them takes its place."""
        segments = [segment._replace(start=segment.start - start, end=segment.end - start) for segment, _ in drafts]
        rest = with_translations(self.text[start:], segments, [own.text for _, own in drafts])
        return rest[len(blank) :] if rest.startswith(blank) else rest.lstrip()


def _after_blanks(text: str, start: int) -> int:
    return found.end() if (found := _BLANK.match(text, start)) else start


def _is_syntax(translation: Translation) -> bool:
    return isinstance(translation, Derivation) and translation.tokens[0].key == SYNTAX


def _ends_sentence(own: str, typed: str, later: _Drafts) -> bool:
    """Whether a translation that has been typed whole cannot be going on. One that ends in a word may be."""
    after = typed[len(own) :]
    return not own[-1:].isalnum() or not after.strip() or after[0] != " " or _is_syntax(later[0][1])


def _after_marks(text: str, start: int) -> int:
    return found.end() if start and (found := _MARKS.match(text, start)) else start
