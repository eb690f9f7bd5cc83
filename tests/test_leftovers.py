"""What a killed process left is cleared, and nothing else."""

from sstc.leftovers import clear_leftovers, part_file, staging_folder


def test_what_nobody_holds_is_cleared_when_the_next_is_made(tmp_path):
    (tmp_path / ".0123456789abcdef.part").write_text("half a translation")
    (tmp_path / ".import-killed" / "work.bkb.forest").mkdir(parents=True)
    (tmp_path / ".import-killed" / "work.bkb-journal").touch()
    with part_file(tmp_path) as (part, _):
        assert list(tmp_path.iterdir()) == [part]
    assert not list(tmp_path.iterdir())


def test_what_is_in_use_stays_even_once_its_stream_is_closed(tmp_path):
    with staging_folder(tmp_path) as folder, part_file(tmp_path) as (part, stream):
        stream.close()
        clear_leftovers(tmp_path)
        assert set(tmp_path.iterdir()) == {folder, part}


def test_the_user_s_own_files_stay_whatever_their_names(tmp_path):
    (tmp_path / ".import-notes").mkdir()
    for name in (".import-notes/plan.txt", ".import-list", ".film.part", "0123456789abcdef.part"):
        (tmp_path / name).touch()
    before = set(tmp_path.rglob("*"))
    clear_leftovers(tmp_path)
    assert set(tmp_path.rglob("*")) == before
