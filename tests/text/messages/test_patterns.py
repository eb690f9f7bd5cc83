import pytest

from sstc.text.tokens import Sort, tokenise


def literals(text):
    return [token.text for token in tokenise(text) if token.sort is Sort.LITERAL]


SYNTAX = {
    "C": ["% d", "%'d", "%-*.*s", "%08X", "%3.1e", "%I64u", "%<PRIu64>", "%2$*1$d", "%_H", "%Ey"],
    "Java": ["%,d", "%1$,.2f", "%(d", "%<s", "%1$tY", "{0,number,#.##}"],
    "Python": ["{user[name]}", "{0.size!r:>{width}}", "{:,.2f}", "{[name]}", "%(file-name)s", "%(n) d"],
    "Apple": ["%#@files@", "%1$#@files@", "%lld", "%arg"],
    "Qt": ["%L1", "%Ln", "%12"],
    ".NET": ["{0,-10:N2}", "{0:dddd, dd MMMM yyyy HH:mm:ss.fff zzz}"],
    "ICU": ["{sum, number, ::currency/EUR unit-width-short}", "{day, date, ::yMMMd}"],
    "others": [":file", ":Name", "%[1]s", "%<name>s", "%date", "@1", "$t(a.file)", '{DATETIME($now, month: "long")}'],
    "dates": ["dd MMM yyyy", "HH:mm:ss", "d/MM/yy"],
    "addresses": [
        "example.com/user/file",
        "localhost:8080/open",
        "$HOME/Pictures",
        "text/plain",
        "about:blank",
        "example.com/",
        "user@host",
    ],
    "Sphinx": [":class:`Window`", ":py:func:`open`", ":PEP:`8`", "``new file``", "`Open`_", "|version|"],
    "verbatim": ["[img]red file.png[/img]", "[[Main Page]]"],
}


@pytest.mark.parametrize("syntax", [each for family in SYNTAX.values() for each in family])
def test_syntax_among_words_is_one_literal(syntax):
    assert literals(f"Use {syntax} now.") == [syntax]


@pytest.mark.parametrize(
    ("opener", "closer"),
    [
        ("[color=red]", "[/color]"),
        ("[COLOR red]", "[/COLOR]"),
        ("[h1]", "[/h1]"),
        ("[font_size=20]", "[/font_size]"),
        ("[", "][user-guide]"),
        ("[", "](docs/new-file)"),
        ("![", '](a(1).png "Open")'),
        ("{1>", "<1}"),
        ("<size=20>", "</size>"),
        ("[[Help:Files|", "]]"),
        (":ref:`", " <new-file>`"),
        ("`", " <https://example.com>`_"),
        ("'''", "'''"),
    ],
)
def test_the_ends_of_a_pair_are_literals_around_its_words(opener, closer):
    tokens = tokenise(f"See {opener}the file{closer} now")
    assert [(token.text, token.nesting) for token in tokens[1:-1]] == [
        (opener, 1),
        ("the", 0),
        ("file", 0),
        (closer.strip(), -1),
    ]


@pytest.mark.parametrize(
    ("prose", "copied"),
    [
        ("I am 100% sure", ["100", "%"]),
        ("Up 5 % i think", ["5", "%"]),
        ("Half is 50%,fine", ["50", "%"]),
        ("% of text", ["%"]),
        ("Note:this works", []),
        ("<b>Note</b>:this works", ["<b>", "</b>"]),
        ("Meet at 10:30 or 11:00", ["10:30", "11:00"]),
        ("He said [sic] it (later)", []),
        ("Set row[x][y] to it", []),
        ("Yes and/or no", []),
    ],
)
def test_prose_is_not_taken_for_syntax(prose, copied):
    assert literals(prose) == copied


@pytest.mark.parametrize("face", [":)", ":-P", ":D", ";)"])
def test_an_emoticon_is_kept_whole_but_is_no_placeholder(face):
    assert [(token.text, token.key) for token in tokenise(f"Thanks {face}")[1:]] == [(face, face)]


def test_a_doubled_apostrophe_is_read_as_one():
    assert [token.key for token in tokenise("Don''t")] == ["do", "not"]


@pytest.mark.parametrize(
    "pattern",
    [
        *["MMMM d, yyyy", "EEE", "d/M/y", "h:mm a", "EEEE 'at' HH:mm", "yyyy-MM-dd'T'HH:mm:ss.SSSZ", "yyyyMMdd"],
        *["MMMM Do YYYY, h:mma", "dddd, h:mm tt", "F j, Y", "N j, Y, P", "QQQ y", "g:i a"],
    ],
)
def test_a_date_pattern_is_one_literal(pattern):
    assert literals(pattern) == [pattern]


@pytest.mark.parametrize("text", ["N/A", "I/O", "X, Y", "a b c", "Add same", "mm", "Hmm", "MMMMMMM d"])
def test_letters_that_make_no_date_pattern_are_words(text):
    assert literals(text) == []
