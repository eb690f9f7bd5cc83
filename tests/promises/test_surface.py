"""A program written against a release keeps working."""

import re
from pathlib import Path

from tests.promises.surface import WHOLE, names, surface

ROOT = Path(__file__).parents[2]


def test_the_surface_is_the_promised_one():
    """A line of `surface.txt` never goes. It changes only by gaining an optional parameter at its end."""
    assert surface() == Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines()


def test_the_manual_names_all_that_is_public():
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    paths = [line.partition("(")[0].split(".") for line in names()]
    public = {path[-1] for path in paths if not path[-1].startswith("__")}
    assert set(WHOLE) < public and public - set(re.findall(r"\w+", manual)) == set()
