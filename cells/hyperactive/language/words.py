"""The words that the rules of this package share, and the tidying that comes before them."""

import re


def pattern(source: str) -> re.Pattern[str]:
    """Ignores case. An apostrophe may be curly, or left out."""
    return re.compile(source.replace("'", "['’]?"), re.IGNORECASE)


MENTION = r"<@\w+(?:\|[^>]*)?>"
LIST_NOUN = r"(?:to[- ]?dos?|tasks?|reminders?|chores?|agenda|plate|radar)"
LIST = (
    rf"(?:(?:my|the|our) (?:(?:(?!(?:to|on|in|off|from|my|the) )\S+ ){{0,3}}?{LIST_NOUN} ?list"
    rf"|(?:current |whole |entire )?(?:(?:check)?list(?: of (?:\w+ to \w+|\w+))?|{LIST_NOUN}))"
    r"|to[- ]?do(?: list|s)?|list)\b"
)

# Verbs that open a task. They tell "call Sam and book a room" from "call Sam and Dana".
VERBS = frozenset(
    re.findall(
        r"\w+",
        """add analyze announce answer apply approve archive arrange ask assign attend book bring build buy
        call cancel change chase check circle clean clear close collect complete confirm contact create
        decide delete deliver deploy discuss dm do download draft drop edit email escalate feed file fill
        finalize find finish fix follow forward get give go grab hire interview introduce invite leave let
        look mail make meet merge message move notify nudge order organize pack pay phone pick ping plan
        post prep prepare present print publish pull push put reach read register release remind remove renew
        reply request reschedule research respond return review revise run schedule see send set share ship
        show sign speak start submit sync take talk tell test text thank try turn update upload verify visit
        walk wash water work wrap write""",
    )
)

_OPENING = pattern(
    r"^(?:(?:hey|hi|hello|yo|ok|okay|so|also|and|oh|ah|btw|fyi|please|pls|plz|yes|yep|yeah|cellbot|bot"
    r"|ugh|hmm?"
    r"|um|oops|sorry|actually|wait|thanks|thx|great|cool|heads up"
    r"|quick (?:one|thing)(?= ?[-:,])|kindly|just|(?:let's )?go ahead and"
    r"|(?:can|could|would|will) (?:you|u)|i(?: need| want| would like|'d like) you to|you (?:need to|can))"
    r"[\s,:!.—–]+(?:- )?){1,6}"
)
_CLOSING = pattern(
    r"(?:[\s,.!?]++(?:please|pls|plz|thanks|thank you|thx|ty|lol|:[a-z_]+:)){0,3}[\s.!?✅✔👍🙏🎉\ufe0f]*$"
)
_TAIL = 60  # characters in which closing manners are looked for
_EMPHASIS = re.compile(r"(?<!\S)([*_])(\S[^*_]{0,200}?)\1(?!\w)")


def tidy(text: str) -> str:
    """One line, less the manners around it."""
    line = _EMPHASIS.sub(r"\2", " ".join(text.split()))
    return _OPENING.sub("", line[:-_TAIL] + _CLOSING.sub("", line[-_TAIL:], count=1), count=1) or line
