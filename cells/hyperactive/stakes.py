"""How much rides on a card, and the check on its text that keeps a weighty one from settling itself."""

import re
import unicodedata
from enum import StrEnum


class Stakes(StrEnum):
    UNSTATED = "unstated"
    LOW = "low"
    MONEY = "money"
    PUBLIC = "public"
    IRREVERSIBLE = "irreversible"


def _forms(words: str) -> str:
    """A pattern for the words with their regular endings: "hire" gives hires, hired and hiring too."""
    stems = (
        f"{word[:-1]}(?:e|es|ed|ing)"
        if word.endswith("e")
        else f"(?:{word}(?:s|es|{word[-1]}?(?:ed|ing))?|{word.removesuffix('y')}ie[sd])"
        for word in words.split()
    )
    return f"(?:{'|'.join(stems)})"


def _near(verbs: str, objects: str) -> str:
    """A verb that is harmless alone, within a few words of an object that makes it weighty."""
    verb, thing, gap = _forms(verbs), _forms(objects), r"(?:\W+\w+){0,6}?\W+"
    return f"{verb}{gap}{thing}|{thing}{gap}{verb}"


def _any_of(*sources: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z0-9])(?:re(?!leas)-?|un|pre-?|auto-?)?(?:{'|'.join(sources)})(?![a-z])")


_CURRENCY = (
    "usd|eur|gbp|jpy|cny|rmb|inr|chf|cad|aud|nzd|sek|nok|dkk|pln|czk|huf|brl|mxn|zar|sgd|hkd|krw|aed|ils|ngn"
    "|rs|kr|zł|btc|eth|usdc|usdt"
)
_MONEY = _any_of(
    _forms(
        "pay payment payout payroll refund reimburse reimbursement buy purchase renew renewal budget hire "
        "invoice bill spend cost price pricing discount fee charge expense salary wage bonus compensation "
        "subscribe subscription invest investment fund donate donation sponsor sponsorship loan lend borrow "
        "lease rent deposit sell money cash equity tax revenue procure contractor freelancer consultant "
        "dollar euro pound buck quid cent rupee peso franc yen yuan bitcoin crypto lakh crore overtime "
        "severance stipend voucher coupon retainer commission bid wire debt mortgage insurance deal tip"
    ),
    r"paid|bought|spent|sold|lent|credit card|gift cards?|(?:a|the|her|his|their) raise|stock options?",
    rf"(?:\d[\d,.]{{0,20}}[km]?\s?)?(?:{_CURRENCY})|(?:\d[\d,.]{{0,20}}|\w+)\s?(?:grand|million|billion)",
    r"\d[\d,.]{0,20}\s?(?:k|bn|dollars?|euros?|bucks|/\s?(?:mo|month|yr|year|seat|user))",
    r"\d{1,3}(?:,\d{3})+",
    r"\d+\s?(?:%|percent) off|place (?:\w+ ){0,3}order",
    _near("upgrade downgrade switch move", "plan tier seat enterprise premium pro"),
    _near("order book reserve", "flight hotel venue laptop monitor ticket catering hardware equipment swag"),
    _near("approve accept make extend send", "quote offer estimate po"),
    _near("add get order", "seat licence license"),
    _forms("transfer order") + r"(?: \w+){0,2} \d+|\d+ (?:an?|per) (?:hour|day|month|year|seat|head|user)",
    r"\d{3,} (?:plan|tier|package)",
)
_PUBLIC = _any_of(
    _forms(
        "publish publication announce announcement tweet launch release broadcast livestream newsletter "
        "press journalist reporter public publicize publicise advertise advert ad campaign disclose leak "
        "unveil blog podcast webinar twitter linkedin facebook instagram tiktok youtube "
        "reddit mastodon bluesky"
    ),
    r"publicly|(?:go|goes|going|went|gone|set|put|push|make|take)(?:\W+\w+){0,4}?\W+live|open.?sourc\w+",
    r"social media|hacker news|product hunt|(?:app|play) store|mailing list|status page|(?:on|to) x",
    r"(?:company|org).?wide|(?:whole|entire) (?:company|org\w*)|@(?:channel|everyone|here)",
    _near(
        "email e-mail mail send sent tell told notify message text share post reply respond inform contact",
        "customer client user subscriber everyone everybody investor partner vendor media community external "
        "externally website homepage online world board "
        "list blast job",
    ),
    _near("update change put", "website homepage"),
)
_IRREVERSIBLE = _any_of(
    _forms(
        "delete deletion wipe erase purge destroy truncate shred nuke overwrite sign countersign signature "
        "fire terminate termination dismiss sack resign quit layoff revoke decommission deactivate deploy "
        "deployment prod production irreversible irrevocable permanent sue lawsuit contract nda ban sunset "
        "acquire acquisition liquidate dissolve discontinue merger migration offboard"
    ),
    r"permanently|irreversibly|for good|forever|overwr(?:ote|itten)|force.?push\w*|rm -\w+|reset --hard",
    r"(?:lay|lays|laying|laid)(?: \w+){0,4} off|let(?:ting)?(?: \S+){1,3} go(?= ?(?:$|[?.,!]|today|now))",
    r"(?:shut\w*|tear\w*|torn)(?: \w+){0,4} ?down|(?:can't|cannot|can not) be (?:undone|reversed)",
    r"no (?:undo|way back|going back)|factory reset|(?:roll\w*)(?: \w+){0,3} ?out|ship(?:s|ped|ping)?",
    _near(
        "drop remove clear reset migrate empty discard flush kill format restore",
        "table database db column schema index data record account backup bucket repo repository server "
        "cluster disk drive volume user history log file access",
    ),
    _near(
        "cancel end close break",
        "account agreement deal order lease event conference project service office offsite",
    ),
    _near("accept agree", "term condition agreement"),
    _near("remove kick", "workspace team company org"),
    r"(?:giv(?:e|es|ing)|gave|hand\w* in)(?: \w+)? notice",
    _near("merge push rebase", "main master trunk"),
    _near("rotate transfer", "key secret credential ownership domain"),
    _near("submit file reject decline", "application candidate offer patent return claim complaint"),
)


def checked_stakes(text: str, stated: Stakes) -> Stakes:
    """`stated`, raised if the text speaks of money or of something public or irreversible.

    It errs towards raising: a card raised wrongly only waits for its answer. Stakes that were stated
    as one of those three are kept, since none of them ever settles.
    """
    if stated not in (Stakes.LOW, Stakes.UNSTATED):
        return stated
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    plain = " ".join("".join(char for char in plain if unicodedata.category(char) != "Cf").split())
    if _MONEY.search(plain) or any(unicodedata.category(char) == "Sc" for char in plain):
        return Stakes.MONEY
    if _IRREVERSIBLE.search(plain):
        return Stakes.IRREVERSIBLE
    return Stakes.PUBLIC if _PUBLIC.search(plain) else stated
