"""Translating catalogs and pages for a command, which shows its progress and notes its doubts."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bkb.cli.doubts import Doubts
from bkb.cli.progress import UNKNOWN
from bkb.cli.systems import AnyResult, Requests, System
from sstc.progress import Progress

if TYPE_CHECKING:
    from bkb.formats.documents import Report, TableOptions
    from bkb.formats.output import Place

Redraft = Annotated[bool, typer.Option("--redraft", help="Also replace what awaits review in a catalog.")]


class FileTranslator:
    def __init__(self, system: System, doubts: Doubts, progress: Progress, redraft: bool) -> None:
        self._system, self._doubts, self._progress, self._redraft = system, doubts, progress, redraft
        self._done = count(1)

    def translate(
        self, source: Path, output: Place, encoding: str | None, force: bool = False, table: TableOptions | None = None
    ) -> Report:
        from bkb.formats.documents import translate_file

        system = self._system
        return translate_file(
            source,
            output,
            self._one,
            system.target_lang,
            self._doubts.min_confidence,
            source_lang=system.source_langs[0] if len(system.source_langs) == 1 else None,
            encoding=encoding,
            force=force,
            redraft=self._redraft,
            translate_each=self._each,
            table=table,
        )

    def _one(self, text: str, /, *, context: str = "") -> AnyResult:
        return self._seen(self._system.translate(text, context))

    def _each(self, requests: Requests) -> Iterator[tuple[int, AnyResult]]:
        return ((place, self._seen(result)) for place, result in self._system.translate_each(requests))

    def _seen(self, result: AnyResult) -> AnyResult:
        self._progress("Translating", next(self._done), UNKNOWN)
        self._doubts.see(result)
        return result
