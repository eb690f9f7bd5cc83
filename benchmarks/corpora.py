"""The data that the benchmarks run on, and the banks made from it."""

import argparse
import os
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sstc import Bank, Example, Kind
from sstc.checks.numbers import number_fault
from sstc.checks.placeholders import placeholder_fault

Pair = tuple[str, ...]  # A source, a target, and perhaps an origin.

SIZES = (1_500, 25_000, 100_000)
SPARED = 1_000  # To tune on general text, a general bank leaves out so many of its pairs.

# These projects are held out of the bank called "held-out": three to tune on, and three to report on.
DEV_PROJECTS = ("pkp", "obs-studio", "caja")
TEST_PROJECTS = ("signal-android", "kodi", "gimp")


@dataclass(frozen=True)
class Data:
    """A folder of `software.{train,dev,test}.tsv` and the like, and one in which to keep banks between runs."""

    folder: Path
    work: Path

    def __post_init__(self) -> None:
        self.work.mkdir(parents=True, exist_ok=True)

    def pairs(self, name: str) -> list[Pair]:
        return read_pairs(self.folder / f"{name}.tsv")

    def of_projects(self, *projects: str) -> list[Pair]:
        return [pair for pair in self.training(SIZES[-1]) if pair[2] in projects]

    def training(self, name: int | str) -> list[Pair]:
        """The first so many pairs; or the most, less the held-out projects or the one project that is named."""
        if isinstance(name, int):
            return self.pairs("software.train")[:name]
        left_out = DEV_PROJECTS + TEST_PROJECTS if name == "held-out" else (name,)
        return [pair for pair in self.training(SIZES[-1]) if pair[2] not in left_out]

    def bank(self, name: int | str, most: int | None = None) -> Path:
        if not (path := self.work / (f"{name}-{most}.bkb" if most else f"{name}.bkb")).exists():
            Bank.create(path).add(self.training(name)[:most])
        return path

    def general_bank(self, spared: int = 0) -> Path:
        """The largest bank, then the general pairs but for the last so many, then the dictionary."""
        name, general = f"general-{spared}", self.pairs("general.train")
        if not (path := self.work / f"{name}.bkb").exists():
            with Bank(self.copy_of(SIZES[-1], name)) as bank:
                bank.add(general[: len(general) - spared])
                bank.add(self.dictionary())
        return path

    def dictionary_bank(self) -> Path:
        """The largest bank, then the dictionary."""
        if not (path := self.work / "dictionary.bkb").exists():
            with Bank(self.copy_of(SIZES[-1], "dictionary")) as bank:
                bank.add(self.dictionary())
        return path

    def dictionary(self) -> list[Example]:
        return [Example(*pair, kind=Kind.ENTRY) for pair in self.pairs("dictionary")]

    def copy_of(self, name: int | str, use: str = "scratch") -> Path:
        """A bank that may be changed. It replaces the last copy for the same use."""
        original, copy = self.bank(name), self.work / f"{use}.bkb"
        Bank(original).terms()  # Brings its arrays up to date.
        delete_bank(copy)
        shutil.copy(original, copy)
        shutil.copytree(
            f"{original}.forest", f"{copy}.forest", ignore=shutil.ignore_patterns("lock"), copy_function=os.link
        )
        return copy


def delete_bank(path: Path) -> None:
    path.unlink(missing_ok=True)
    Path(f"{path}.documents").unlink(missing_ok=True)
    shutil.rmtree(f"{path}.forest", ignore_errors=True)


def command_line(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir(), "sstc-benchmarks"), help="keeps banks")
    return parser


@cache
def read_pairs(path: Path) -> list[Pair]:
    with path.open(encoding="utf-8") as lines:
        return [tuple(line.rstrip("\n").split("\t")) for line in lines]


def learnable(pairs: Iterable[Pair]) -> list[Pair]:
    """Without the few whose placeholders or numbers are wrong, which a bank refuses as corrections."""
    return [pair for pair in pairs if not (placeholder_fault(*pair[:2]) or number_fault(*pair[:2], ("en", "ms")))]


def write_pairs(path: Path, pairs: Iterable[Pair]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines("\t".join(pair) + "\n" for pair in pairs)
    return path
