"""Writing pairs that a person is to look over, and `bkb import` then to read."""

from collections.abc import Sequence
from pathlib import Path

from bkb.cli.streams import output_place
from sstc import Example, InputError, Kind


def write_pairs(
    rows: Sequence[Sequence[str]],
    path: Path | None,
    languages: tuple[str, str],
    force: bool,
    inputs: Sequence[Path] = (),
    kind: Kind = Kind.EXAMPLE,
) -> None:
    """Each row has a source, a target, an origin and then remarks, which only TSV has room for.

    Only a table keeps a row with an empty side. The file is its owner's alone, and never takes the place of an input.
    """
    from bkb.formats.access import OWNER_ONLY
    from bkb.formats.output import Output
    from bkb.formats.tables.delimited import tsv_line, write_csv_rows
    from bkb.formats.writing import write_examples

    if path and any(Output(path, source=own).is_source for own in inputs):
        raise InputError(f"{path}: this is an input, which would be lost. Write to another name.")
    suffix = path.suffix.lower() if path else ""
    if path and suffix not in ("", ".tsv", ".tab", ".txt", ".csv"):
        write_examples(
            [Example(row[0], row[1], row[2], kind=kind) for row in rows if all(row[:2])], path, *languages, force=force
        )
        return
    with Output(output_place(path), force=force, permissions=OWNER_ONLY).open() as stream:
        if suffix == ".csv":
            write_csv_rows(((*row[:3], "") for row in rows), stream, *languages)
        else:
            stream.write("".join(map(tsv_line, rows)).encode())
