import random

import pytest

from bkb.formats.reading import read_examples
from sstc import InputError, starter

PAIRS = list(starter.pairs())
SENTENCES = [pair for pair in PAIRS if " " in pair[0]]
random.Random(0).shuffle(SENTENCES)
SOURCES, TARGETS = (list(side) for side in zip(*SENTENCES[:120], strict=True))
ODD = ("Copied %d of 25 files (to /tmp):", "%d daripada 25 fail disalin (ke /tmp):")


@pytest.fixture
def read(tmp_path):
    def read(sources, targets):
        for name, lines in (("a.en", sources), ("a.ms", targets)):
            (tmp_path / name).write_text("".join(line + "\n" for line in lines), encoding="utf-8")
        return list(read_examples([tmp_path / "a.en", tmp_path / "a.ms"]))

    return read


def test_a_lost_line_is_named(read):
    with pytest.raises(InputError, match=r'a\.en:41: the file has 121 lines, but .* has 120, .* line 41: "Copied %d'):
        read([*SOURCES[:40], ODD[0], *SOURCES[40:]], TARGETS)


def test_a_lost_line_is_named_though_a_later_one_makes_up_for_it(read):
    with pytest.raises(InputError, match=r"a\.en:41: the lines stop corresponding to those of .*a\.ms at line 41"):
        read([*SOURCES[:40], ODD[0], *SOURCES[40:]], [*TARGETS[:100], ODD[1], *TARGETS[100:]])


def test_a_stray_blank_line_is_named(read):
    with pytest.raises(InputError, match="at line 41"):
        read([*SOURCES[:40], ODD[0], *SOURCES[40:], ""], [*TARGETS[:40], "", ODD[1], *TARGETS[40:]])


def test_a_file_that_was_cut_off_parts_after_its_last_line(read):
    with pytest.raises(InputError, match="at line 42"):
        read([*SOURCES[:40], ODD[0], *SOURCES[40:]], [*TARGETS[:40], ODD[1]])


def test_files_that_were_sorted_apart_are_refused(read):
    numbered = [(f"{source} ({n})", f"{target} ({n})") for n, (source, target) in enumerate(SENTENCES[:120])]
    with pytest.raises(InputError, match="stop corresponding"):
        read(*map(sorted, zip(*numbered, strict=True)))


@pytest.mark.parametrize(
    "pairs",
    [
        PAIRS,
        sorted(PAIRS, key=lambda pair: len(pair[0])),
        [(source, target.lower().rstrip(".?!")) for source, target in SENTENCES],
        [(str(number), "sekian") for number in range(200)],
    ],
    ids=["as written", "sorted", "without capitals or stops", "numerals spelt out"],
)
def test_files_that_correspond_are_read(read, pairs):
    assert len(read(*zip(*pairs, strict=True))) == len(pairs)


def test_lines_may_be_untranslated(read):
    assert len(read(SOURCES, [target * (place % 3 == 0) for place, target in enumerate(TARGETS)])) == 40
