"""The few words that mean the same in every message."""

import re
import unicodedata

_WORD = re.compile(r"[\w']+|[👍👎]")

_VERBS = """add analyze announce answer apply approve archive arrange ask assign attend book bring build buy
    call cancel change chase check circle clean clear close collect complete confirm contact create
    decide delete deliver deploy discuss dm do download draft drop edit email escalate feed file fill
    finalize find finish fix follow forward get give go grab hire interview introduce invite leave let
    look mail make meet merge message move notify nudge order organize pack pay phone pick ping plan
    post prep prepare present print publish pull push put reach read register release remind remove renew
    reply request reschedule research respond return review revise run schedule see send set share ship
    show sign speak start submit sync take talk tell test text thank try turn update upload verify visit
    walk wash water work wrap write"""
VERBS = frozenset(_VERBS.split())
"""Those that often open a task."""

_YES = frozenset(
    {"y", "yes", "yeah", "yep", "yup", "ya", "yea", "sure", "ok", "okay", "k", "kk", "correct", "right", "👍"}
    | {"confirm", "confirmed", "approve", "approved", "agreed", "lgtm", "fine", "good", "ahead", "works"}
)
_NO = frozenset(
    {"n", "no", "nope", "nah", "cancel", "nevermind", "nvm", "don't", "dont", "not", "never", "👎"}
)
_AROUND_YES_OR_NO = frozenset(
    {
        "please",
        "pls",
        "thanks",
        "thx",
        "do",
        "it",
        "that",
        "that's",
        "them",
        "go",
        "for",
        "me",
        "sounds",
        "one",
    }
    | {"file", "add", "send", "mind", "leave", "yet", "now", "thank", "you"}
)
_SET_ANSWERS = dict.fromkeys(
    ("do it", "file it", "file them", "add it", "go for it", "please", "that one"), True
)
_SET_ANSWERS |= dict.fromkeys(("forget it", "skip it", "leave it"), False)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold().replace("’", "'").replace(":+1:", "👍").replace(":-1:", "👎"))


def yes_or_no(text: str) -> bool | None:
    """None unless that is all it says."""
    words = words_of(text)
    telling = set(words) - _AROUND_YES_OR_NO
    if telling and telling <= _YES:
        return True
    if telling and telling <= _NO:
        return False
    return _SET_ANSWERS.get(" ".join(words))


def as_title(text: str) -> str:
    title = text.strip(" .!,;:")
    if len(title) > 2 and title[0] in '"“' and title[-1] in '"”' and not set(title[1:-1]) & set('"“”'):
        title = title[1:-1]
    # Only a plain word gets a capital: "iOS" and "main.py" keep their spelling.
    first = title.partition(" ")[0].replace("'", "").replace("’", "")
    return title[0].upper() + title[1:] if first.isalpha() and first.islower() else title


def as_person(typed: str) -> str:
    if typed.startswith("<@"):
        return f"{typed.rstrip('>').partition('|')[0]}>"
    name = typed.removeprefix("@")
    return name.capitalize() if name.isalpha() and name.islower() else name


def opens_with_verb(title: str) -> bool:
    return title.lower().partition(" ")[0] in VERBS


def replaced(text: str, wrong: str, right: str) -> str | None:
    """None unless `wrong` stands in the text as whole words."""
    found = re.search(rf"(?i)(?<!\w){re.escape(wrong)}(?!\w)", text)
    if found is None:
        return None
    return text[: found.start()] + (as_title(right) if found[0][0].isupper() else right) + text[found.end() :]


def without_case_or_accents(text: str) -> str:
    if text.isascii():  # Most are, and a search passes thousands.
        return text.lower()
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
