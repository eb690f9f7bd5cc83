import pytest

from bkb.formats.files import File
from bkb.formats.tables import labelled


@pytest.mark.parametrize(
    "saved",
    [
        'mail\tÈ "posta" nuova\nmedia\ttraccia\t\tignored\n',
        'mail\tÈ "posta" nuova\rmedia\ttraccia\r',
        '\ufeffLabel\tText\r\nmail\t"È ""posta"" nuova"\r\n\t\r\nmedia\ttraccia',
        '"label"\t"text"\n"mail"\t"È ""posta"" nuova"\n"media"\t"traccia"\n',
    ],
)
def test_rows_are_read_alike_however_they_were_saved(tmp_path, saved):
    (tmp_path / "rows.tsv").write_bytes(saved.encode())
    rows = labelled.read(File.at(tmp_path / "rows.tsv"), None)
    assert rows == [("mail", 'È "posta" nuova', ""), ("media", "traccia", "")]
