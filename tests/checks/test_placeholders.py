import pytest

from sstc.checks.placeholders import draft_fault, placeholder_fault, syntax_in


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("Copied %s of %d", "Disalin %d daripada %s", "in the order %d %s, but they come as %s %d"),
        ("Copied %s of %d", "Disalin %2$s daripada %1$d", "in the order %d %s"),
        ("Copied %ld of %lu", "Disalin %lu daripada %ld", "in the order %lu %ld"),
        ("Cannot open %s: %m", "Gagal membuka: %m", "only the source has %s"),
        ("Print %s", "Cetak", "only the source has %s"),
        ("Print %s", "Cetak % s", "only the source has %s"),
        ("Print", "Cetak %s", "only the target has %s"),
        ("Print %s", "Cetak %s %s", "only the target has %s"),
        ("Hello, {name}", "Helo, {nama}", "only the source has {name}, and only the target has {nama}"),
        ("Hello, {{ user }}", "Helo, {{ pengguna }}", "only the target has {{ pengguna }}"),
        ("%(user name)s left", "%(user nama)s keluar", "only the source has %(user name)s"),
        ("Move $1 to $2", "Alih $1 ke", "only the source has $2"),
        ("%1 files", "1% fail", "only the source has %1"),
        ("Press <b>Save</b>", "Tekan <b>Simpan<b>", "only the source has </b>"),
        ("%1$s and %2$s", "%1$s dan %3$s", "only the target has %1$s %3$s"),
        ("%1$s and %2$s", "%1$s dan %s", "only the target has %1$s"),
        ("%d%% done", "%d% siap", "% where it needs %%"),
        ("Hello $1", "Helo", "only the source has $1"),
        ("Hello $1", "Helo $ 1", "only the source has $1"),
        ("<b>Red</b>", "</b>Merah<b>", "</b> before any <b>"),
        ("<1/> red", "merah", "only the source has <1>"),
        ("{count, plural, other {# cars}}", "{kira, plural, other {# kereta}}", "only the target has {kira}"),
        ('<a href="%s">Help</a>', '<a href="">Bantuan</a>', "only the source has %s"),
        ("Delete %,d files", "Hapus %,fail d", "only the source has %,d"),
        ("Hi {user[name]}", "Hai {pengguna[nama]}", "only the source has {user[name]}"),
        ("Hi {name}", "Hai {name}}", "a lone { or }"),
        ("Delete :file?", "Hapus :fail?", "only the source has :file"),
        ("MMMM d, yyyy", "d MMMM tttt", "tttt is no field"),
        ("[b]Red[/b]", "[b]Merah", "only the source has [/b]"),
        ("{1>Red<1}", "<1}Merah{1>", "<1} before any {1>"),
        ("See [this](a/b)", "Lihat [ini] (a/b)", "only the source has [ ](…)"),
        ("<b><i>Red</i></b>", "<b><i>Merah</b></i>", "</b> before <i> is closed"),
        ("{n, plural, other {# cars}}", "{n, plural, lain {# kereta}}", "no branch for other"),
        ("{g, select, male {he} other {it}}", "{g, select, lelaki {dia} other {ia}}", "a branch for lelaki"),
        ("{n, plural, other {# cars}}", "{n, plural, other {# kereta}", "cannot be read"),
        ("{0,choice,0#none|1#one}", "{0,choice,tiada|1#satu}", "cannot be read"),
        ("Go online", "Pergi online</i>", "only the target has </i>"),
        ("See <a href='x'>this</a>", "Lihat ini", "only the source has <a> </a>"),
    ],
)
def test_a_target_that_would_break_its_program_is_told_why(source, target, cause):
    assert cause in placeholder_fault(source, target)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("Copied %s of %d", "%2$d: %1$s disalin"),
        ("{count} by {name}", "{name}: {count}, kata {name}"),
        ("%b %d, %Y", "%d %b %Y"),
        ("%l:%M %p", "%H:%M"),
        ("It costs $5.", "Harganya lima dolar."),
        ("It costs $5.", "Harganya 5$."),
        ("It costs $5 million.", "Harganya $5,000,000."),
        ("%d%% done", "%d peratus siap"),
        ("{n, plural, one {# car} other {# cars}}", "{n} kereta"),
        ("Visit %1$s", "Lawati https://%1$s"),
        ("See https://example.org/a%20b", "Lihat https://example.org/ms"),
        ("Usage: add <name>", "Penggunaan: add <nama>"),
        ("One<br>line\\n", "Satu baris"),
        ("Go <b>online</b>", "Pergi <b><i>online</i></b>"),
        ("MMMM d, h:mm a", "d MMMM 'pada' HH:mm"),
        ("DD/MM/YYYY", "HH/BB/TTTT"),
        ("The :attribute is wrong", ":Attribute salah"),
        ("Note: this", "Nota :ini"),
        ("Thanks :D", "Terima kasih"),
        ("%ddays", "%dhari"),
        ("Meet @5", "Jumpa pada 5"),
        ("{0,choice,0#none|1<{0} cars}", "{0} kereta"),
        ("50% done", "Siap 50 peratus"),
        ("{n, plural, one {file} other {files}}", "{n, plural, other {fail}}"),
        ("<b>Red</b> <i>car</i>", "<i>Kereta</i> <b>merah</b>"),
    ],
)
def test_a_sound_target_may_differ(source, target):
    assert placeholder_fault(source, target) is None


@pytest.mark.parametrize(
    ("source", "draft", "cause"),
    [
        ("Print %s", "Cetak", "only the source has %s"),
        ("[b]Red[/b] car", "[b][/b]Kereta merah", "without words"),
        ("One<br>line", "Satu baris", "tags and line breaks"),
    ],
)
def test_a_draft_must_also_keep_every_break_and_fill_every_pair(source, draft, cause):
    assert cause in draft_fault(source, draft)


def test_the_syntax_of_a_message_is_listed_without_its_wording():
    message = "<b>:name</b> has {n, plural, other {5 files at a.org/b}}"
    assert syntax_in(message) == ["<b>", ":name", "</b>", "{n, plural, other {", "a.org/b", "}}"]
