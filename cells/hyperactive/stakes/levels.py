"""How much rides on a card, and the words that raise it. To be settled, a card must also pass `harmless`."""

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


def _phrasal(verbs: str, particles: str) -> str:
    """A verb and its particle, together or apart: "write off the debt", "write it off"."""
    return rf"{_forms(verbs)}(?: \S+){{0,4}}? (?:{particles})"


def _any_of(*sources: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z0-9])(?:re(?!leas|ad)-?|un|pre-?|auto-?)?(?:{'|'.join(sources)})(?![a-z])")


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
    r"\d+\s?(?:%|percent) (?:off|more|less)|place (?:\w+ ){0,3}order",
    _near("upgrade downgrade switch move", "tier seat enterprise premium pro flight"),
    _forms("upgrade downgrade switch move") + r"(?:\W+\w+){0,6}?\W+plans?",
    _near("order book reserve", "flight hotel venue laptop monitor ticket catering hardware equipment swag"),
    _near("approve accept greenlight go take make extend send", "quote offer estimate po"),
    _near("add get order", "seat licence license"),
    _forms("transfer order") + r"(?: \w+){0,2} \d+|\d+ (?:an?|per) (?:hour|day|month|year|seat|head|user)",
    r"\d{3,} (?:plan|tier|package)",
    # Owing, forgiving and granting; the ways to pay; what things cost.
    _forms(
        "owe afford waive remit remittance pledge comp credit debit cheque penalty fare toll tariff royalty "
        "dividend rebate subsidy subsidise subsidize finance financial grant allowance honorarium pension "
        "dues tuition premium markup surcharge chargeback payable receivable counteroffer headcount agency "
        "checkout cart splurge gift prize bounty reward perk upsell auction wallet bank "
        "venmo paypal stripe zelle revolut amex visa mastercard sepa iban vat gst capex opex "
        "promotion recruit outsource membership licensing thousand hundred warranty add-on "
        "buyout dime penny lawyer attorney accountant auditor"
    ),
    r"pric(?:ey|ier|iest)|cheap\w*|expensive|costl\w+|per diem",
    r"(?:business|first) class|(?:company|corporate) card",
    r"for free|(?:month|year|week)s? free|free (?:month|year)s?|on (?:us|the house|the company)|foot the",
    r"(?:the|our|their) tab(?= ?(?:$|[?.,!]|for|at))",
    r"reserved instances?|(?:annual|yearly|monthly) (?:plan|term)",
    r"(?:settle|settling|top|topping|pony|cough) up|chip(?:ping)? in",
    r"(?:shell|fork|splash)\w* out|writ\w+ (?:\w+ )?off",
    _near("raise up bump increase lower cut double", "rate limit quota cap offer"),
    _near("settle exercise", "claim case dispute option warrant"),
    _near("cover", "travel trip flight hotel taxi cab uber lunch dinner meal ticket course"),
    r"(?:send|write|mail|cut)(?: \w+)? (?:a|the) check(?![-\w]| in)",
    _near("get order add spin provision replace", "gpu laptop macbook iphone phone desk chair instance node"),
    _near("extend commit convert", "year annual commitment term"),
    _near("promote", "senior staff principal lead manager director vp"),
    r"(?:bump|raise|up)\w*(?: \S+){1,2} to \d{3,}|(?:fly|flying)(?: \S+){1,3} (?:out|in|over)",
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
    # Saying it to the world; the places where the world reads; giving access.
    _forms(
        "reveal embargo changelog testimonial keynote paywall regulator influencer "
        "newspaper magazine radio tv billboard forum petition endorse endorsement expose declassify "
        "techcrunch forbes bloomberg reuters glassdoor trustpilot yelp g2 vimeo twitch substack discord "
        "wikipedia hn npm pypi marketplace rumour rumor waitlist expo"
    ),
    r"open letter|(?:careers?|jobs|landing) page|on threads",
    r"on the record|case stud(?:y|ies)|all.hands|town ?hall|op.ed|white ?paper|general availability|to ga",
    r"(?:mass|bulk) (?:e-?mail|mail|message|text)\w*|hit send",
    r"(?:any|every)one with the link|#(?:general|announce\w*)",
    r"post(?:s|ed|ing)? (?:it|this|that|them|the|an?|our|in|on|to|about)|(?:our|the) (?:web)?site",
    r"(?:to|for|with) (?:all|every)(?: \w+){0,2} "
    + _forms("user customer client partner subscriber account device"),
    _near(
        "let write forward warn alert cc invite apologise apologize", "customer client partner investor ceo"
    ),
    _near("open enable", "signup sign-up registration beta everyone"),
    _near("submit pitch", "talk paper abstract proposal app"),
    _near("give issue make", "quote interview statement"),
    _near("speak present", "meetup conference summit"),
    _near("push put upload update", "site"),
    _near("tag cut", "version") + r"|(?:tag|cut)\w* v?\d+\.\d+",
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
    # Doing away with things, people and ties; binding oneself; changing what runs.
    _forms(
        "trash scrap prune scrub expunge obliterate eradicate eliminate dispose demolish dismantle axe "
        "retire deprecate deprovision uninstall reimage reformat anonymise anonymize redact invalidate void "
        "rescind retract withdraw forfeit surrender relinquish renounce abandon annul sever disband evict "
        "expel demote furlough redundancy suspend expire lapse notarise notarize ratify cutover failover "
        "msa sow loi eol terraform resignation exclusivity"
    ),
    r"rid of|pull\w* the plug|part\w* ways|redundant|end.of.life|cut\w* (?:over|ties)|(?:legally )?binding",
    r"live (?:database|db|data|system|site|server|cluster|environment)",
    r"once and for all|one.way|point of no return|bin (?:it|them|the|all|our)|term sheet",
    _phrasal("blow blew throw threw toss walk give", "away"),
    _phrasal("clean clear throw toss rip back pull", "out"),
    _near(
        "remove disable kill cancel burn clear reset drop rewrite revert",
        "snapshot archive bucket history account project product api domain dns tenant membership key "
        "password credential certificate environment env branch mailbox",
    ),
    rf"{_phrasal('turn switch power take', 'off|down|offline')}(?: \S+){{0,3}}? "
    + _forms("server service cluster database api backup"),
    _near("transfer merge", "repo repository workspace account"),
    _near("empty", "bin"),
    _near("hand give share", "key password credential ownership"),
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
