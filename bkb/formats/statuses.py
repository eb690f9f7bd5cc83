"""The words in which tools and people say how far a translation has come, in any format, and what follows from them."""

import re
import unicodedata
from collections.abc import Collection
from enum import Enum, auto
from functools import lru_cache

from bkb.formats.intake import Skip


class Status(Enum):
    REJECTED = auto()
    FUZZY = auto()
    UNAPPROVED = auto()
    MACHINE = auto()
    MATCH = auto()  # Taken over from a similar source.
    TRANSLATED = auto()  # Finished, by whatever means.
    APPROVED = auto()  # A person stands behind it, whatever made it.


def _any_of(*phrases: str) -> str:
    """A pattern for the result of `words_of`, in which each space may be left out."""
    return "(?:{})".format("|".join(phrases).replace(" ", r"\s?"))


_REJECTED = _any_of(
    "reject(ed)?|declined|refused|denied|disapproved|discard(ed)?|wrong|incorrect|invalid|bad|fail(ed)?|deleted",
    "deprecated|forbidden|prohibited|banned|blacklisted|obsolete|superseded|retired|not (recommended|allowed)",
    "do not use|don t use|avoid|(di)?tolak|(di)?batal(kan)?|salah|dilarang|larangan|terlarang|lapuk|usang|jangan guna",
)
_FUZZY = _any_of("fuzzy(?! match)|kabur|needs (work|editing|(review )?(translation|l10n|adaptation))")
_CHECKED = _any_of(
    "approved|reviewed|confirmed|verified|validated|checked|accepted|proofread|signed off|final(i[sz]ed)?|post edited",
    "(di)?lulus(kan)?|disemak|disahkan|sah|diterima|muktamad",
)
_FINISHED = _any_of("translated|finished|done|completed?|ready|ok(ay)?|selesai|siap|diterjemah(kan)?")
_UNAPPROVED = _any_of(
    f"(un|non|not( yet)?|to be|being|belum|tidak|tak|sedang|perlu|untuk) ({_CHECKED}|{_FINISHED}|started|edited)",
    "(to|for|in|under) (review|check|approve|approval|translate|translation|revise)",
    "(review|approval) (needed|required)|on hold|incomplete",
    r"(needs?|requires|perlu)\s[a-z]+|needs review|awaiting|waiting|pending|draft|in progress|wip|to do|tb[cd]",
    "proposed|suggested|provisional|tentative|candidate|outdated|stale|pre translated|partially edited|assembled",
    "de?raf|menunggu|(ter|di)?tangguh(kan)?|dalam (proses|semakan|tindakan)|belum|cadangan",
)
_ENGINES = _any_of("google (translate|mt)|deep l|(microsoft|bing) translator|amazon translate|modern mt|chat gpt")
_MACHINE = _any_of(
    "[ans]?mt|((adaptive )?machine|auto(matic(ally)?)?|ai) (translat(ed|ion)|generated|made)",
    "terjemahan (mesin|automatik)",
    _ENGINES,
)
_SIGNED = _any_of(
    f"(mt( and)? |manually |human |translat(or|ion) |reviewer\\d? |telah |sudah )?{_CHECKED}( translation| sign off)?",
    "(preferred|admitted)( term( admn sts)?)?|standardi[sz]ed|recommended|corrected|correct|good|valid|pass(ed)?",
    "mtpe|human( translat(ed|ion))?|published|released|live|active|diutamakan|betul|aktif",
)
_SIGNATURE = r"(?: (?:by|oleh) .+|(?: on| pada)?(?: \d+)+)?"

# The first that fits decides. A word against a translation counts wherever it stands, but one for it only alone.
_PATTERNS = [
    (Status.REJECTED, rf".*\b{_REJECTED}\b.*"),
    (Status.FUZZY, rf".*\b{_FUZZY}\b.*|new|initial"),
    (Status.UNAPPROVED, rf".*\b{_UNAPPROVED}\b.*|review|suggestion|open|ba(ha)?ru"),
    (Status.APPROVED, _SIGNED + _SIGNATURE),
    (Status.MACHINE, rf".*\b{_MACHINE}\b.*|machine|mesin|auto(matic)?|ai"),
    (Status.MATCH, "fuzzy match|tm suggestion"),
    (Status.TRANSLATED, rf"(?:telah |sudah )?{_FINISHED}{_SIGNATURE}"),
]
_BARE = _any_of(_REJECTED, _FUZZY, _UNAPPROVED, _MACHINE)

_TRUTHS = {
    **dict.fromkeys(["yes", "y", "true", "1", "1.0", "ya", "benar", "sudah", "✓", "✔", "✅", "☑", "√"], True),
    **dict.fromkeys(["no", "n", "false", "0", "0.0", "tidak", "tak", "palsu", "✗", "✘", "❌", "☐"], False),
}

_AGAINST = {Status.REJECTED: Skip.REJECTED, Status.FUZZY: Skip.FUZZY, Status.UNAPPROVED: Skip.UNAPPROVED}
_AGAINST_UNLESS_APPROVED = {Status.REJECTED: Skip.REJECTED, Status.MACHINE: Skip.MACHINE, Status.MATCH: Skip.FUZZY}
_LONGEST = 200  # Characters looked at. A remark may follow a status.


def words_of(text: str) -> str:
    """``needs review`` for "Needs review!", "NeedsReview", "NEEDS_REVIEW" or "x-needs-review"."""
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", text[:_LONGEST]))
    return " ".join(re.findall(r"[^\W_]+", spaced.lower())).removeprefix("x ")


@lru_cache(maxsize=1024)
def status_of(text: str) -> Status | None:
    words = words_of(text)
    return next((status for status, pattern in _PATTERNS if re.fullmatch(pattern, words)), None)


@lru_cache(maxsize=1024)
def is_objection(text: str) -> bool:
    """Whether a text is a status against a translation and no more: "Draft", but not "draft-2" or "New"."""
    return bool(re.fullmatch(_BARE, words_of(text)))


def truth_of(text: str) -> bool | None:
    return _TRUTHS.get(text.strip().lower().removesuffix("\ufe0f"))


@lru_cache(maxsize=1024)
def is_machine(author: str) -> bool:
    """Tools sign a machine's work "MT!", "MT-Google" or the like. "Ai Ling" and "MT Lim" are people."""
    signed = re.match(r"\s*(N?MT(\s*$|[!:_-])|AT!)", author, re.IGNORECASE)
    return bool(signed or re.fullmatch(_MACHINE, words_of(author)))


def mark_of(statuses: Collection[Status | None]) -> Skip | None:
    """What an entry's statuses hold against it. Approval makes up for how it was made, but for no objection."""
    marks = _AGAINST if Status.APPROVED in statuses else _AGAINST_UNLESS_APPROVED | _AGAINST
    return next((mark for status, mark in marks.items() if status in statuses), None)
