"""Adding text in the target language alone to a bank, as one change."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from sstc.bank import origins, storing
from sstc.bank.backend import Backend
from sstc.bank.direction import check_language
from sstc.bank.importing import Added
from sstc.model import MonolingualText
from sstc.progress import Progress
from sstc.store.requests import Request, Role
from sstc.store.undoing import Replayer
from sstc.text.normalisation import plain
from sstc.text.sentences import sentence_spans


def sentences_of(texts: Iterable[MonolingualText]) -> Iterator[MonolingualText]:
    """Each in its plain form, so that twins are one sentence."""
    for given in texts:
        text = plain(given.text)
        yield from (replace(given, text=text[start:end]) for start, end in sentence_spans(text))


def add(backend: Backend, texts: Iterable[MonolingualText], force: bool, progress: Progress) -> Added:
    """A sentence is stored once for each origin and file that brings it, so that any of those can be removed.

    The overlay has no language model, so the change is folded at once.
    """
    sentences = list(sentences_of(texts))
    if not force:
        check_language(sentences, backend.cache.current().engine.forest, backend.languages)
    with backend.store.changing() as writer:
        named, files = origins.named(writer, sentences)
        held = {row.monolingual_text(): row.number for row in writer.monolingual()}
        if to_store := [sentence for sentence in dict.fromkeys(named) if sentence not in held]:
            writer.add_monolingual(to_store)
            writer.request.sentences[Role.OFFERED] = [held[each] for each in dict.fromkeys(named) if each in held]
            backend.record(writer, "import", storing.summary_of(writer.changed_by(writer.number)), True, progress)
        writer.add_files(files)
    new = len({sentence.text for sentence in to_store} - {sentence.text for sentence in held})
    return Added(new, len(sentences) - new)


def replay(replayer: Replayer, request: Request) -> None:
    """Add again those of a change's sentences that the bank now lacks."""
    if numbers := request.sentences[Role.ADDED] + request.sentences[Role.OFFERED]:
        held = {row.monolingual_text() for row in replayer.monolingual()}
        offered = replayer.sentences_numbered(numbers, removed_too=True)
        replayer.wake_sentences(row for row in offered if row.monolingual_text() not in held)
