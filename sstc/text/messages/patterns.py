"""The syntax inside a message, as verbose patterns of the `regex` module. Each match is one token, which is copied.

A text does not say which program it is for, so the patterns of all languages hold at once, and each leaves to prose
what prose is more likely to mean: `100% sure`, `Note:this`. Repeats that can fail late are bounded.
"""

import re

SPACE = r"[\s\x1c-\x1f]"
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"


def _any_of(*patterns: str) -> str:
    return "|".join(patterns)


_WIDTH = r"(?:\d+|\*(?:\d\$)?)?(?:\.(?:\d+|\*(?:\d\$)?))?"
_SIZE = r"(?:[hlLzjt]{1,2}|(?:q|I(?:32|64)?)(?=[diuxX]\b))?"
_CONVERSION = _any_of(  # What follows the % and any position or name.
    r"\#@\w{1,60}@|arg\b",  # Apple: %#@files@
    r"<PRI\w{2,10}>",  # gettext's <inttypes.h>: %<PRIu64>
    rf"(?<!\d%)[-+\#0]*[,(][-+\#0,(]*{_WIDTH}[defg](?![a-z]{{2}})",  # Java: %,d
    r"<[-+\#0,]*[\d.]*(?:[sdf]|t[A-Za-z])\b(?!>)",  # Java: %<s
    rf"(?<![\w%}})]%|\d\s%)[-+\#0]*\ [-+\#0]*{_WIDTH}{_SIZE}[diuefg](?![\w'-])",  # The space flag: % d
    r"(?:[_^]|:(?=z)|E(?=[cCxXyY])|O(?=[BbdeHImMSy]))[A-Za-z]\b",  # strftime: %_d, %Ey
    rf"(?!(?<=\d%)[a-z]{{3}})[-+\#0']*{_WIDTH}{_SIZE}[A-Za-z@]",  # printf: %5.2f, %lld, %@
)
_FIELD_NAME = r"(?:[\w$@.-]{1,60}|(?=\[\w+\]))(?:\[[^\[\]{}\n]{1,40}\][\w.]{0,40}){0,4}"
_FIELD_FORMAT = r"(?:[^{}\n]|\{[\w.]{0,40}\}){0,80}"

# A placeholder that says which value it stands for, and so may move.
POSITIONED = _any_of(
    r"%[A-Za-z][A-Za-z_]{2,40}%(?![sd]\b)",  # %name%
    rf"%(?:\d+\$|\[\d+\]|\(\w[\w.\ -]{{0,60}}\))(?:{_CONVERSION})",  # %1$s, Go's %[1]s, Python's %(name)s
    r"%\(\w{1,60}\)|%<\w{1,60}>[-+\#0]*[\d.]*[sdif]\b",  # %(name), and Ruby's %<name>s
    r"%L?\d{1,2}(?![\d.]*(?:ll?|z)?[cdefgiopsuxX]\b|\d)",  # Qt: %1, %L1
    r"\{\{\{[^{}\n]{1,80}\}\}\}|\{\{[^{}\n]{1,80}\}\}",  # Templates: {{ user.name }}
    rf"[%$\#]?\{{\ ?{_FIELD_NAME}(?:\ ?[:,!]{_FIELD_FORMAT})?\ ?\}}",  # {user[name]!r}, {0,-8:N2}, {n, number}
    r"\{\ ?(?:[A-Z]{2,20}|-[\w-]{1,60})\([^{}\n]{1,120}\)\ ?\}",  # Fluent: { DATETIME($now) }
    r"\$\{[^{}\n]{1,80}\}",  # An expression of JavaScript or a shell: ${count + 1}
    r"\$t\([^()\n]{1,120}\)|@(?:\.\w+)?:[\w.]*\w",  # Another message, in i18next and Vue I18n.
    r"[$^]\d(?![.,]?\d)|(?<!\w)@\d\b(?![.,:]\d)|\$\(\^?\w{1,60}\)|\$[A-Za-z_]\w*+\$?(?!(?<=\$[A-Z_]+)/\w)",
    r"""(?<![\w:;.!?%)\]}]|\w["'”’]|</\w{1,20}>):(?![A-Z][a-z]+:|[xX][DP]\b)(?:[A-Za-z]\w+|n\b)""",  # Laravel: :name
    r"\[X\d+X\]|\#\#\#\w{1,40}\#\#\#",
)

# One that takes the next value, and so keeps its turn. `%date` may be that with a word, or a name: it stays whole.
UNPOSITIONED = _any_of(
    r"(?<!\d)%[a-z][a-z_]{3,40}\b",
    rf"%(?:{_CONVERSION})",
    rf"\{{(?:[:!](?=\S){_FIELD_FORMAT})?\}}",
)

_ROLE = r"(?::[A-Za-z][\w.+-]{0,30}){1,3}:"  # Of Sphinx: `:py:class:`
_LINK_TARGET = r"""\]\((?:(?:[^()\s]|\([^()\s]{0,80}\)){1,500}(?:\ "[^"\n]{0,200}")?|inflect:\ ?true)\)"""
_LINK_LABEL = r"\]\[[a-z\d][\w\ .-]{0,60}\](?![(\[])"  # Of a link whose target is given elsewhere.
_VERBATIM = r"(?i:code|img|url|email)"  # BBCode whose content is no wording.
_PHRASE_NAME = r"(?:\d{1,3}|[biu_^]{1,4})"

CODE = _any_of(
    r"<code>[^<]{1,200}</code>|<%.{1,200}?%>",
    r"``(?:(?!'')[^`\n]){1,200}``|`[^`'\s][^`'\n]{0,80}`(?:__?\b)?",
    rf"(?:{_ROLE}|\{{[a-z]{{2,20}}\}})`[^`\n]{{1,200}}`",
    rf"\[{_VERBATIM}\][^\n]{{1,500}}?\[/{_VERBATIM}\]",
    r"\|(?<![\w|]\|)[A-Za-z][\w-]{0,40}\|(?![\w|])",  # A substitution of Sphinx.
    r"\[\[[^\[\]|\n]{1,200}\]\]",  # A wiki's link that shows its target.
)
SHORTCUT = r"(?i:ctrl|alt|shift|cmd|meta|super|win)(?:\+\w+)+"

# The two ends of something that encloses words.
OPENER = _any_of(
    r"\*(?<![\w*.,!?)]\*)\*{0,2}(?=[^*\s.][^*\n]{0,200}(?<!\s)\*)|'(?<![^\s(\[>]')'{1,4}(?=[^\s'])",  # Emphasis.
    rf"\[(?!{_VERBATIM}\])(?P<bbcode>[A-Za-z]\w{{0,20}})(?:[=\ ][^\[\]\n]{{1,500}})?\]"
    r"(?=.{0,1000}?\[/(?i:(?P=bbcode))\])",
    r"\[(?i:[biu]|center|(?:color|size|font|url|quote|list)=[^\[\]\n]{1,500})\](?!\()",  # It may end on a later line.
    rf"[!^]?\[(?=[^\[\]\n]{{1,300}}{_LINK_TARGET})",  # Markdown.
    rf"\[(?<![\w\]]\[)(?=[^\[\]\n]{{1,300}}{_LINK_LABEL})",
    r"\[\[[^\[\]|\n]{1,200}\|(?=[^\[\]\n]{1,200}\]\])",
    rf"(?:{_ROLE}`|`(?=[^`\n]{{1,500}}`_))(?=[^`<\n]{{1,200}}\ <[^`<>\n]{{1,300}}>`)",  # A titled link of Sphinx.
    rf"\{{{_PHRASE_NAME}>",
)
CLOSER = _any_of(
    r"\*{1,3}(?<=\*[^*\s.][^*\n]{0,200}(?<!\s)\*+)|'{2,5}(?<=\S'{2,5})(?![\w'])",
    r"\[/[A-Za-z]\w{0,20}\](?!\()",
    _LINK_TARGET,
    rf"(?=\]\[)(?<=(?<![\w\]])\[[^\[\]\n]{{1,300}}){_LINK_LABEL}",
    r"\]\](?<=\[\[[^\[\]|\n]{1,200}\|[^\[\]\n]{1,200}\]\])",
    r"<[^`<>\n]{1,300}>`_{0,2}(?<=`[^`<\n]{1,200}\ <[^`]+`_*)",
    rf"<{_PHRASE_NAME}\}}",
)
TAG = _any_of(  # Of HTML or XML, or a numbered inline code. It may be an opener, a closer or neither.
    r"""</?[A-Za-z][\w:.-]{0,40}(?:[\s=](?:[^<>"]|"[^"]{0,500}"){0,500}?)?/?>""",
    r"</?\d{1,3}/?>|<!--.{0,500}?-->",
)

# What no word may cross: a written line break, or a statement of a template.
BARRIER = _any_of(r"\\[nrt]|\[(?:br|BR|CR|hr|\*)\]", r"\{%.{1,200}?%\}|\{\{\ ?(?:[\#/^][^{}\n]{1,80}|else\ ?)\}\}")

# The head of an ICU choice, and a branch's keyword. They serve where a choice is not whole, and so cannot be parsed.
CHOICE = r"\{\s{0,20}[\w.]{1,60}\s{0,20},\s{0,20}(?:plural|select|selectordinal|choice)\s{0,20},"
BRANCH = r"""(?:zero|one|two|few|many|other|male|female|=\d+)(?=\ ?\{)
    (?<=(?:plural,|select,|ordinal,|\})\s{0,20}[=\w]+)"""

_DATE_FIELD = r"(?:yyyy|yy|YYYY|YY|M{1,5}|L{3,4}|d{1,4}|Do|DD?|E{1,5}|HH?|hh?|mm|ss|SS)\b"
DATE = rf"""(?=[yYMLdDEHhm][\ ,./:yYMLdDEHhm-])
    (?=(?:[dDMhHE][\ ,./:-]{{1,2}}){{0,2}}(?:yy|YY|MM|LL|dd|DD|EE|HH|hh|mm))
    {_DATE_FIELD}(?:(?:[./:-]|,?\ ){_DATE_FIELD}){{1,8}}"""  # Among words. A whole message is for `dates` to judge.

_IN_ADDRESS = rf"""[^{SPACE}{UNSPACED}<>"“”\u3000-\u303f\uff00-\uffef]"""
_NO_CLOSER = r"(?!\[/[A-Za-z]|\]\(|\*(?<=(?<![^\s(])\*{1,3}[^*\s][^*\n]{0,200}\*))"  # Of a pair around the address.
_ADDRESS_PART = rf"(?:{_NO_CLOSER}{_IN_ADDRESS})"
_ADDRESS_END = rf"{_NO_CLOSER}[{_IN_ADDRESS}--[.,;:!?)\]'…]]"
_FOLDER = r"(?:[\w.()-]+(?:\ [\w.()-]+){0,3}\\)"  # Of a Windows path, perhaps with spaces.
_HOST = r"(?:(?:[A-Za-z\d-]{1,63}+\.){1,6}[a-z]{2,12}|localhost|\d{1,3}(?:\.\d{1,3}){3})(?::\d{2,5})?"
_ADDRESS_START = _any_of(
    r"[A-Za-z][A-Za-z\d+-]{1,20}://|www\.|mailto:|tel:(?=[+\d])|(?:about|urn):(?=[a-z])",
    rf"(?=[\w.:-]{{1,200}}+/){_HOST}(?=/)|\$[A-Z_]+/",
    rf"[A-Za-z]:\\{_FOLDER}{{0,9}}|\\\\(?=\w)",
)
ADDRESS = _any_of(
    rf"(?:{_ADDRESS_START})(?:(?<=/){UNSPACED}+|{_ADDRESS_PART})*(?:{_ADDRESS_END}|(?<={UNSPACED}))",
    rf"(?<![\w/>%}}\])])(?:~|\.\.?)?/(?=[A-Za-z._]){_ADDRESS_PART}*{_ADDRESS_END}",
    r"[A-Za-z\d][A-Za-z\d._+-]{0,63}@[A-Za-z\d-]+(?:\.[A-Za-z\d-]+)+(?::[\w.~-]*/[\w./-]*\w)?",
    r"[a-z][a-z\d._-]{0,63}+@[a-z][a-z\d-]*\b",  # On a local host.
    r"(?:[A-Za-z\d_.-]{1,40}/){1,9}[A-Za-z\d_-]{1,40}\.[a-z]{1,4}\b",
    r"(?:[A-Za-z\d_]{1,40}+-){1,9}[A-Za-z\d_]{1,40}(?:\.[a-z][a-z\d]{1,7})+\b",
    r"(?:text|image|audio|video|application)/(?:(?:x-|vnd\.)[\w.+-]*\w|(?:plain|calendar|octet-stream|zip)\b)",
)

ESCAPE = _any_of(
    r"(?:\x1b|\\(?:x1[bB]|033|e))\[[\d;]{0,20}m",  # A terminal's colour.
    r"&(?:[A-Za-z][A-Za-z\d]{1,30}|\#\d{1,7}|\#[xX][\dA-Fa-f]{1,6});",
    r"""\\(?:u[\dA-Fa-f]{4}|[\\"';])""",
    r"[{}]",  # Doubled or quoted, it is a format's own character. One fewer would break the format.
)

# Each of these has one of the signs. Few texts do, and the others are divided by a shorter pattern.
SIGN = re.compile(r"[%{$^@#<\[\]`*|\\]|''|:[A-Za-z]")
MARKUP = {
    "opener": OPENER,
    "closer": CLOSER,
    "code": CODE,
    "choice": CHOICE,
    "barrier": BARRIER,
    "tag": TAG,
    "positioned": POSITIONED,
    "unpositioned": UNPOSITIONED,
}

_ENDS = [
    (re.compile(r"\{([^>]+)>$|<([^}]+)\}$"), "{{{}>", "<{}}}"),
    (re.compile(r"</?([\w:.-]+)(?!.*`_*$)"), "<{}>", "</{}>"),
    (re.compile(r"\[/?(\w+).*\]$"), "[{}]", "[/{}]"),
    (re.compile(r"[!^]?\[()$|\][(\[]()"), "[{}", "](…){}"),
]


def ends_of(tag: str) -> tuple[str, str] | None:
    """The opener and the closer, without attributes, of the pair that a tag belongs to. None for emphasis and such.

    So `("[color]", "[/color]")` for both `[color=red]` and `[/COLOR]`.
    """
    for pattern, opener, closer in _ENDS:
        if found := pattern.match(tag):
            name = "".join(found.groups(""))
            name = name.lower() if tag[0] == "[" else name
            return opener.format(name), closer.format(name)
    return None
