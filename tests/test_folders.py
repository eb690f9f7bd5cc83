"""Where files are kept when there is no home folder to write in."""

import os
import tempfile

import platformdirs
import pytest

from sstc import BankError, folders


@pytest.fixture
def homeless(tmp_path, monkeypatch):
    """Gives the name that the user's lasting temporary folder would have."""

    def no_home(_):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.delenv("SSTC_CACHE")
    monkeypatch.setattr(platformdirs, "user_cache_path", no_home)
    monkeypatch.setattr(platformdirs, "user_data_path", no_home)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(folders, "_private_temporary_folder", folders._private_temporary_folder.__wrapped__)
    return tmp_path / f"sstc-{os.geteuid()}"


def test_the_cache_is_a_private_folder_that_the_next_run_finds_again(homeless):
    assert folders.cache_folder() == folders.cache_folder() == homeless
    assert homeless.stat().st_mode & 0o777 == 0o700


def test_so_it_is_where_the_usual_one_cannot_be_made(homeless, monkeypatch):
    monkeypatch.setenv("SSTC_CACHE", f"{os.devnull}/cache")
    assert folders.cache_folder() == homeless


@pytest.mark.parametrize("flaw", ["open to others", "a link", "in a folder where others could replace it"])
def test_a_folder_that_another_user_could_have_filled_is_not_used(homeless, tmp_path, flaw):
    if flaw == "a link":
        (tmp_path / "elsewhere").mkdir(0o700)
        homeless.symlink_to("elsewhere")
    else:
        homeless.mkdir(0o700)
        (homeless if flaw == "open to others" else tmp_path).chmod(0o777)
    used = folders.cache_folder()
    assert used.resolve() != homeless.resolve() and used.stat().st_mode & 0o777 == 0o700


def test_the_starter_answers_and_a_default_bank_is_explained(homeless):
    assert folders.starter_answers()
    with pytest.raises(BankError, match="no home folder"):
        folders.default_bank()
