import html

import lxml.html
import pytest
from markdown_it import MarkdownIt

from bkb.formats.documents import translate_file


def check(fill, name, template):
    """In a template, «text» is what must be translated, and all else must stay."""
    parts = template.replace("»", "«").split("«")
    assert fill(name, "".join(parts)) == "".join(part.upper() if n % 2 else part for n, part in enumerate(parts))
    assert not fill.report.warnings


@pytest.mark.parametrize(
    "template",
    [
        "\ufeff<!DOCTYPE html>\r\n<html><title>«home»</title><!-- note -->\r\n<P CLASS='x'>\r\n  «hi»\r\n</P>",
        '<p>«go» <a href="a?b&c" title="«here»">«to» <b>«it»</b></a>, <img alt="«cat»"><br/>«now»</p>',
        "<p>«salt» &amp; «oil»&nbsp;&copy; &lt;b&gt; «and» 1 &#8804; 2</p>",
        "<script>if (a<b) say('hi')</script><style>p { color: red }</style>",
        "<pre>as\n is</pre><p>«run» <code>ls <b>a</b></code>",
        '<div translate="no">one <div>two</div> three</div><p>«one»</p>',
        '<p class="x notranslate">four<p>«five» <i translate=no>six</i>',
        "<ul><li>«one»<li>«two» <b>«open»</ul><textarea>typed</textarea>",
        """<input placeholder='«name»' aria-label="«your name»" value="kept" data-tip="kept"><textarea title="«a»">b""",
        '<input type=submit value="«go»"><input type=submit name=do value="go"><link title="dark">',
        '<meta name="description" content="«a shop»"><meta name="robots" content="all"><img translate=no alt="cat">',
        '<b><i class="material-icons">delete</i> «remove»</b><mat-icon>home</mat-icon><p class="icon-box">«home»',
        '<html lang="ms"><p>«say» <q lang="fr">bon jour</q>',
        '<div translate="no">one <p translate="yes">«two» <b>«too»</b></p> <p title="three">four</div>«five»',
        "<p>«the» H<sub>2</sub>O «of» 5 m<sup>2</sup> «on the» 1<sup>st</sup> «level»<sup>1</sup>",
        '<a title="{% trans "a > b" %}">«go»</a>{% highlight c %}if (a<b) stop{% endhighlight %}{# a note #}',
        "<select><option>{{ size }} big<option value=s>«small»</select>",
        "<p>{% if user %}«hi» {{ user.name|title }}{% endif %}</p>",
    ],
)
def test_only_the_text_of_a_page_changes(fill, template):
    check(fill, "a.html", template)


def test_a_paragraph_is_translated_whole_and_a_row_of_links_one_by_one(fill, translator):
    fill("a.html", '<p>Press <b>the\n  key</b> <kbd>Esc</kbd>.</p><nav><a href="a">Home</a> | <a>Shop</a></nav>')
    assert [text for text, _ in translator.asked] == ["Press <b>the key</b> {1}.", "Home", "Shop"]


@pytest.mark.parametrize(
    "template",
    [
        "---\ntitle: home\n---\n# «one» #\n\n«two»\n===\n\n```sh\ncode\n```\n\n    code\n\n***\n",
        "\ufeff- «one»\r\n  1. [x] «two»\r\n\r\n> «three»  \r\n> «four»\r\n",
        "«see» [«the» *«guide»*](a_(b).md '«title»'), ![«cat»](c.png), [«more»][ref] «or» [1].\n\n[ref]: /a\n[1]: /b\n",
        "**«bold»** «and» _«thin»_, ~~«gone»~~, `a *b*`, <http://a.example>, \\*«star»\\* &amp; snake_case[^1]",
        "«so» 2 * 3",
        "| «one» | «one» |\n|:--|--|\n| «a» \\| «b» | `c` |\n| «d» |\n",
        '<div align="center">\n<b>«one»</b>\n</div>\n\n«press» <kbd>Esc</kbd> <i>«now»</i><br>',
        '«open» <span translate="no">red *window*</span>, <img alt="«cat»"> «and» [[Wiki page]]',
        '<div translate="no">\n\nkept\n\n</div>\n\n«text»',
        "«run»:\n{% highlight python %}\nfor a in b:\n\n- go\n{% endhighlight %}\n\n$$\nsum\n- rest\n$$\n\n«end»",
        "```\n{{< highlight go >}}\n```\n\n«text»\n\n{{< highlight go >}}\ngo\n\non\n{{< /highlight >}}\n",
        "import Tabs from '@theme/Tabs';\n\n«import the file»",
        "«term»\n: «its sense»\n\n[^1]: «one note»\n[^2]: «two notes»\n",
        "> [!NOTE]\n> «mind» [«this»] {{ name }}\n\n## «end» {#end}",
    ],
)
def test_only_the_text_of_markdown_changes(fill, template):
    check(fill, "a.md", template)


def test_a_wrapped_paragraph_is_translated_whole(fill, translator):
    assert fill("a.md", "> Open the\n> **new** file.\n") == "> OPEN THE **NEW** FILE.\n"
    assert translator.asked == [("Open the <1>new</1> file.", "")]


@pytest.mark.parametrize(
    "correction",
    [
        "[Lihat](javascript:alert(1))",
        "![a](b)",
        "1. satu",
        "# satu",
        "- satu",
        "> satu",
        "```satu",
        "[a]: b",
        "_a_ &lt;",
    ],
)
@pytest.mark.parametrize("source", ["see", "see [it]"])
def test_a_translation_is_text_in_markdown(fill, translator, source, correction):
    translator.known = {source: correction}
    assert MarkdownIt().render(fill("a.md", source)) == f"<p>{html.escape(correction)}</p>\n"


def test_a_translation_cannot_end_a_cell_or_start_a_block_after_a_break(fill, translator):
    translator.known = {"or": "a|b", "one<1/>two": "satu<1/># dua\n- tiga"}
    assert fill("a.md", "| or |\n|--|\n\none\\\ntwo") == "| a\\|b |\n|--|\n\nsatu\\\n\\# dua - tiga"


def test_a_translation_is_text_in_an_element_and_in_an_attribute(fill, translator):
    translator.known = {"see": "a\" b='c' <x &copy"}
    page = lxml.html.fromstring(fill("a.html", """<p title=see alt="see" placeholder='see'>see</p>"""))
    assert [page.text, *page.values()] == [translator.known["see"]] * 4


def test_a_page_declares_its_new_language(fill):
    page = '<html lang=en xml:lang="en-GB"><p lang="en">hi</p><p lang="fr">oui</p>'
    assert fill("a.html", page) == '<html lang=ms xml:lang="ms"><p lang="ms">HI</p><p lang="fr">oui</p>'


def test_a_form_submits_what_it_did(fill):
    assert fill("a.html", '<select><option> a  "b"<option selected>c</option></select>') == (
        '<select><option value="a &quot;b&quot;"> A "B"<option selected value="c">C</option></select>'
    )


@pytest.mark.parametrize(
    ("name", "source", "asked"),
    [
        ("a.html", "<u>F</u>ile the H<sub>2</sub>O", "<u>File</u> the {1}"),
        ("a.html", "an un<b>believ</b>able Inbox<i>4</i>", "an <b>unbelievable</b> Inbox<i>4</i>"),
        ("a.md", "an un**believ**able **t**ale", "an <1>unbelievable</1> <1>tale</1>"),
    ],
)
def test_a_word_with_tags_in_it_is_one_word(fill, translator, name, source, asked):
    fill(name, source)
    assert translator.asked == [(asked, "")]


def test_a_link_whose_text_is_its_label_keeps_its_label(fill):
    page = "[guide][]\n\nsee [guide]\n\n[odd]\n\n[guide]: /a\n[odd]: /b\n"
    expected = "[GUIDE][guide]\n\nSEE [GUIDE][guide]\n\n[odd]\n\n[guide]: /a\n[odd]: /b\n"
    assert fill("a.md", page, min_confidence=0.5) == expected


def test_links_follow_their_headings(fill, translator):
    translator.known = {"Open & shut": "Buka & tutup", "Close": "Tutup", "Shut": "Tutup"}
    headings = "# {}\n# {}\n# {}\n"
    links = '[1](#{}) [2](#{}) <a href="#{}">3</a> `[4](#shut)` [5](b.md#shut)\n\n[6]: #{}\n'
    source = headings.format(*translator.known) + links.format("open--shut", "open-shut", "Close", "shut")
    expected = headings.format(*translator.known.values()) + links.format(
        "buka--tutup", "buka-tutup", "tutup", "tutup-1"
    )
    assert fill("a.md", source) == expected


def test_a_heading_that_another_page_links_to_keeps_its_anchor(fill, write, translator):
    translator.known = {"Open": "Buka", "Close": "Tutup"}
    write("more/b.md", "[see](../a.md#open) [not this](c.md#close)")
    assert fill("a.md", "# Open\n# Close\n") == '# <a id="open"></a>Buka\n# Tutup\n'


def test_a_page_in_utf16_stays_so(write, translator):
    page = write("a.html", "\ufeff<p>café</p>".encode("utf-16-be"))
    translate_file(page, page, translator, "ms", force=True)
    assert page.read_bytes() == "\ufeff<p>CAFÉ</p>".encode("utf-16-be")


def test_text_keeps_its_lines_and_what_is_doubtful(fill):
    assert fill("a.txt", "\ufeff  one \r\n\r\nodd\r\ntwo", min_confidence=0.5) == "\ufeff  ONE \r\n\r\nodd\r\nTWO"


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.html", '<p>«go»</p><?php if ($a->b) { echo "some words"; } ?><p>«stay»</p>'),
        ("a.html", '<a href="<%= url("a") %>">«go»</a><% if a > b then\nsay it %>'),
        ("a.md", '!!! note "Read this"\n    «go on»\n\n«stay»!!! «now»\n'),
        ("a.md", '- «item»\n\n  ??? tip\n\n      «go on»\n\n          code\n\n=== "Tab"\n\n    «stay»\n!!! note'),
        ("a.md", ":::tip Read this\n«go on»\n:::\n"),
    ],
)
def test_server_code_and_the_frames_of_notes_stay(fill, name, template):
    check(fill, name, template)


@pytest.mark.parametrize(
    "declaration", ['<meta charset="cp1252">', '<meta http-equiv="Content-Type" content="text/html; charset=cp1252">']
)
def test_a_page_is_read_and_written_in_the_encoding_that_it_declares(write, translator, declaration):
    page = write("a.html", f"{declaration}<p>café</p>".encode("cp1252"))
    translate_file(page, page, translator, "ms", force=True)
    assert page.read_text("cp1252") == f"{declaration}<p>CAFÉ</p>"


def test_an_anchor_keeps_the_vowel_signs_of_its_script(fill, translator):
    translator.known = {"File": "கோப்பு"}
    assert fill("a.md", "# File\n[1](#file)") == "# கோப்பு\n[1](#கோப்பு)"
