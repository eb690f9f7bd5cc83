"""Finding the names in the input: of people and products, acronyms, and what the reader is to type."""

from functools import cache

from sstc.kernel import Array, Record, subkernel
from sstc.languages.english.lexicon import is_listed
from sstc.languages.lists import word_lists
from sstc.text.case import Case
from sstc.text.corpus import CLOSING_QUOTE, FULL_STOP
from sstc.text.tags import Tag
from sstc.text.tokens import Sort, Token

# An example may translate a NAME only if it has that very name, with a capital, and an ACRONYM only if it has it in
# capitals. What is KEPT is never translated.
NO_NAME, NAME, ACRONYM, KEPT = range(4)

# What a word shows by itself. An ABBREVIATION is short, and no common word but a noun.
NO_SIGN, PERSON, GIVEN_NAME, TITLE, MAKER, COMMAND, PROGRAM, PART, KIND, ABBREVIATION = range(10)

_LONGEST_ABBREVIATION = 4


def sign_of_name(token: Token, english: bool) -> int:
    if not english:
        return NO_SIGN
    is_short = token.case is Case.UPPER and len(token.key) <= _LONGEST_ABBREVIATION
    is_word = token.tag < Tag.NOUN or (len(token.key) > 2 and token.tag > Tag.PLURAL and is_listed(token.key))
    return ABBREVIATION if is_short and not is_word else _signs().get(token.key, NO_SIGN)


@cache
def _signs() -> dict[str, int]:
    lists = word_lists("english/names.toml")
    signs = {"people": PERSON, "given": GIVEN_NAME, "titles": TITLE, "makers": MAKER, "commands": COMMAND}
    signs |= {"programs": PROGRAM, "parts": PART, "kinds": KIND}
    return {word: sign for title, sign in signs.items() for word in lists[title]}


@subkernel
def find_names(tokens: Array, notes: Array, places: Array) -> None:
    """Both end with the boundary. In a title every word has a capital, which then says nothing of the next word."""
    in_prose = tokens[-2].key == FULL_STOP
    for token in tokens:
        in_prose |= token.sort == Sort.WORD and token.case == Case.LOWER and not token.initial and token.tag >= Tag.NOUN
    word = 0
    while word < len(tokens) - 1:
        end, name = _name_from(tokens, notes, word, in_prose)
        for other in range(word, end):
            places[other].name = name
            places[other].bound |= other > word
            places[other].continues |= other > word and name != KEPT
        places[word].marked = in_prose and tokens[word].case != Case.LOWER
        word = max(end, word + 1)


@subkernel
def _name_from(tokens: Array, notes: Array, word: int, in_prose: bool) -> tuple[int, int]:
    """The end and the kind of the name that starts at a word. If there is none, it ends where it starts."""
    token, sign, before = tokens[word], notes[word].sign, notes[word - 1].sign
    end = word + 1
    while _has_capital(tokens[end]) and notes[end].sign != PART:
        end += 1
    if token.case == Case.UPPER and token.tag >= Tag.NOUN and _is_command(tokens, notes, word - 1):
        return word + 1, KEPT
    is_program = sign == PROGRAM and token.case == Case.LOWER and not token.initial
    if tokens[word - 1].nesting > 0 and (is_program or _is_command(tokens, notes, word - 2)):
        return _end_of_quotation(tokens, word), KEPT
    if token.case == Case.UPPER and sign == ABBREVIATION:
        return word + 1, ACRONYM
    after_title = before == TITLE or (word > 1 and notes[word - 2].sign == TITLE and not tokens[word - 1].spaced)
    is_sure = (token.initial or _has_capital(token)) and (sign == GIVEN_NAME or (after_title and token.tag >= Tag.NOUN))
    is_likely = sign in (PERSON, MAKER) and (_has_capital(token) or (token.initial and end > word + 1))
    if is_sure or (is_likely and (in_prose or sign == MAKER)):
        end = end if in_prose or sign != MAKER else word + 1
        return end, NAME if end > word + 1 else KEPT
    is_subject = token.initial and token.tag >= Tag.NOUN and _is_verb(tokens[end])
    if in_prose and (is_subject or _has_capital(token)):
        for note in notes[word + 1 : end]:
            if note.sign == KIND:
                return end, NAME
    return word, NO_NAME


@subkernel
def _is_verb(token: Record) -> bool:
    return bool(token.tag == Tag.BE or token.tag == Tag.AUX or token.tag == Tag.VERB or token.tag == Tag.ED)


@subkernel
def _is_command(tokens: Array, notes: Array, word: int) -> bool:
    """The "type" of "file type" is none."""
    return bool(word >= 0 and notes[word].sign == COMMAND and not Tag.NOUN <= tokens[word - 1].tag <= Tag.NOUN_OR_VERB)


@subkernel
def _has_capital(token: Record) -> bool:
    """Whether it is a content word with a capital that it does not owe to its place."""
    return bool(token.sort == Sort.WORD and token.case == Case.TITLE and not token.initial and token.tag >= Tag.NOUN)


@subkernel
def _end_of_quotation(tokens: Array, start: int) -> int:
    """Or else its start, if the mark before that is a bracket or a tag, or is not closed."""
    end = start
    while end < len(tokens) - 1 and not tokens[end].nesting:
        end += 1
    return end if tokens[end].key == CLOSING_QUOTE else start
