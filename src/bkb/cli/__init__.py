"""The `bkb` command.

Every run loads every command, so the modules here import what is slow to load (numba, rich, sacreBLEU, the formats)
only in the functions that use it. `sstc.Bank` and `sstc.Translator` load themselves when they are first named.
"""


def main() -> None:
    from bkb.cli.app import app

    app(prog_name="bkb")
