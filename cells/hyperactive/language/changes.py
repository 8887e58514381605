"""Takes out of a message which items it finishes, drops or moves, and to when."""

import re
from datetime import timedelta

from cells.hyperactive.language.plain_words import as_title
from cells.hyperactive.language.results import Correction, Drop, Finish, Move, Rename, Scope, Target
from cells.hyperactive.language.words import LIST, pattern
from cells.hyperactive.when import UnreadableWhen, When, WhenReader, without_when

IDS = r"(?:(?:items?|numbers?|no\.?) )?#?\d{1,9}(?:(?:,|,? (?:and |& |&amp; |\+ )?)#?\d{1,9})*"
_ONLY_IDS = pattern(IDS)
_POSITIONS = {"first": 0, "top": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1}
_POSITION = pattern(rf"(?:the )?({'|'.join(_POSITIONS)})(?: one| item| task)?")
_ITEMS = r"(?:stuff|things?|items?|tasks?|reminders?|to[- ]?dos?|ones?)"
_ALL = rf"(?:everything|(?:it )?all|the rest)(?: of)?(?: my| the)?(?: {_ITEMS})?(?: that's| else)?"
_SCOPES = {
    Scope.THAT: pattern(rf"(?:(?:it|that|this|the|him|her)(?: {_ITEMS})?)?"),
    Scope.SHOWN: pattern(r"(?:(?:all|both) (?:of )?)?(?:them|those|these)(?: all| both| two)?|both"),
    Scope.OVERDUE: pattern(rf"(?:{_ALL} |my |the )?(?:overdue|late)(?: {_ITEMS})?"),
    Scope.TODAY: pattern(rf"(?:{_ALL} )?(?:(?:due|for|from) )?today(?:'s)?(?: {_ITEMS})?"),
    Scope.EVERYTHING: pattern(rf"{_ALL}(?: (?:on|in) {LIST})?|{LIST}"),
}
_OFF_LIST = pattern(rf"(?<=\w) (?:off(?: of)?|from|on|out of) {LIST}.*")
_REMINDER_OF = pattern(r"^(?:(?:the|my|that) )?(?:reminder|task|one|item) (?:for|about|to|re) ")
_SEVERAL = pattern(r",? (?:and|&|&amp;|\+) (?:also )?|, ")
_REMARK = pattern(
    r"(?:[,;.]| -| so| and)(?: so| and| just| you can)* (?:(?:mark|close|cross|check|tick|take|drop"
    r"|remove|delete"
    r"|cancel|kill) (?:it|that|them)\b|(?:that's|it's) done|\w+ (?:it|them)\b|done$|we\b|i\b|they\b"
    r"|s?he\b|it's|not? \w).*"
    r"| (?:because|since|bc|cuz) .*"
)

_FINISHED = (
    r"(?:done|finished|completed?|closed|sorted|handled|taken care of|did|took care of|dealt|wrapped(?: up)?"
    r"|knocked out)"
)
_BEFORE_FINISHED = pattern(
    rf"^(?:(?:i|we)(?:'ve|'m| have| am)? )?(?:(?:just|already|finally|also) )*"
    rf"(?:(?:all (?=done$))?{_FINISHED}(?: with| w/?)?|finish|mark(?: off)?|close(?: out)?|cross(?: off"
    r"| out)?"
    r"|check off|tick(?: off)?|check(?= .* off\b)|set(?= .* done)|got(?= .* done))(?::? |$)"
)
_AFTER_FINISHED = pattern(
    rf"(?:(?:(?<=that)'s|(?<=it)'s|(?<=everything)'s|[\x27’]s)?[ :,-]+(?:(?:is|are|was|as|to|has been"
    r"|can be|all) )*"
    rf"(?:{_FINISHED}|off|out)"
    r"| (?:already|now|too|earlier|yesterday|this (?:morning|afternoon)|last (?:night|week)|\w+ \w+ ago"
    r"|on \w+day)|(?<!for)(?<!due)(?<!from) today)+$"
)
_DONE_TO_THAT = pattern(
    r"\w+(?: \w+)? (?:it|that|this|him|her|them)(?: \w{2,4})?|sent|paid|shipped|submitted"
)
_BEFORE_DROPPED = pattern(
    r"^(?:(?:i|we)(?:'m|'re)? )?(?:cancel|drop|delete|del|remove|rm|kill|scrap|ditch|nix|skip|axe|bin"
    r"|erase|clear"
    r"(?: out)?|wipe|empty|nuke|scratch(?: off)?|strike|take(?: off)?|get rid of|forget(?: about)?|not doing"
    r"|(?:never ?mind|nvm)(?: about)?|won't do|giving up on|turn off|stop tracking"
    r"|(?:stop|end)(?! \w+ me )"
    r"|no more reminders (?:about|for)"
    r"|(?:stop|don't) \w+ me (?:about|to)|(?:no longer|don't|do not|no) (?:need|have)(?:ed| to"
    r"| for)?)(?::? |$)"
)
_AFTER_DROPPED = pattern(
    r"(?:(?:^| )(?:(?:is|was|got|has been) )?(?:cancell?ed|off|isn't happening|fell through|any ?more"
    r"|after all"
    r"|(?:not|no longer) (?:needed|relevant|happening)|out|can come))+$"
)

# A clause after the comma gives the reason, and names no second item.
_REASON = pattern(r"(?<=\w)(?:[,;]| -) (?:\S+ ){1,3}?(?:is|are|was|has|have|had|will|can|did|got|said)\b.*")
_RENAME = pattern(
    r"(?:rename|retitle|reword|change the (?:name|title|wording)(?: of)?) (?P<item>.*?) ?\b(?:to|as):? "
    r"(?P<title>.+)"
)
_GIVING_DEADLINE = pattern(r"^give (?!me |us )(?P<item>.+?) an? (?:new )?(?:deadline|due date)(?: of|:)? ")
_STATES_DEADLINE = pattern(r"\b(?:due|deadline|(?:needs?|has|have) to be (?:done|finished|in))\b")
_UNFINISHED = pattern(
    r"(?:no,? )?(?P<item>.+?)(?: (?:is|was|are)(?:n't| not| actually not)|'s not| not)"
    r"(?: actually| really| quite)? (?:done|finished|completed?)(?: yet| after all| actually)*"
)
_FEW_WORDS = r"[^\s,]+(?: [^\s,]+){0,2}?"
_MEANT = r"(?:(?:i )?meant?|it's|its|should be|make (?:it|that)) "
_CORRECTIONS = (
    pattern(rf"(?:no,? )?not (?P<wrong>{_FEW_WORDS})(?:,| -|,? but) (?:{_MEANT})?(?P<right>{_FEW_WORDS})"),
    pattern(rf"(?:no,? )?(?:{_MEANT})?(?P<right>{_FEW_WORDS}),? not (?P<wrong>{_FEW_WORDS})"),
)

# In "the budget one friday", "one" is no hour.
_ONE_AS_ITEM = pattern(
    r"\b(the(?: (?!(?:to|at|by|for|till?|until|in)\b)\S+){1,3}|that|this) one\b"
    r"(?! (?:more|min|hour|day|week|month|[ap]m|o'clock|thirty))"
)
_SNOOZE = pattern(r"\b(?:sn[oze]{3,5}|me again|not now|come back to me|hold|remind me)\b|^later\b")
_BEFORE_MOVED = pattern(
    r"^(?:(?:no|nah|wait)\b,? ?|(?:can we|let's|i'll|i|need to) )*(?:(?:push|move|mv|bump|resched(?:ule)?"
    r"|postpone"
    r"|delay|shift|change|switch|punt|kick|defer|slide|make|extend|bring|pull|sn[oze]{3,5}|hold|do|say"
    r"|meant|set"
    r"|should be|can it be|not now|not today|later|give me|need(?: more time)?|\w+ me(?: again)?"
    r"|new)\b[, ]*)?"
    r"(?:(?:back|out|up|about|on|for) )?(?:(?:the )?(?:deadline|due date|date|time)(?: (?:for|of|on) |$))?"
)
_AFTER_MOVED = pattern(
    r"(?:(?:^|[ ,]+)(?:to|till?|until|for|by|on|at|is|now|due|back|out|up|in|forward|over|got|was|moved"
    r"|pushed"
    r"|slipped|should be|can wait|later|instead|deadline"
    r"|[-=](?:&gt;|>)|→|(?:today, )?(?:do|push|move|bump|punt|shift|resched(?:ule)?|snooze)(?: it)?))+$"
)
_ASIDE = pattern(
    r",? (?:instead(?: of .*)?|not (?!now)\w+|(?:at )?(?:the )?same time"
    r"|(?:would be|is|works) better|now|then)$"
)
_NOT_TODAY = pattern(
    r"^not today\b,? ?|^(?:i(?:'m)? )?(?:can't|won't|not (?:gonna|going to)) (?:do|get to|make|finish) "
    r"|^no time for | (?:today|this \w+)(?=,)"
)
_FORMER_TIME = pattern(r" from \w+(?: \w+)?(?= to )")
_COUNTS = {"a": 1, "an": 1, "one": 1, "another": 1, "two": 2, "a couple": 2, "a couple of": 2, "three": 3}
_UNITS = {"m": timedelta(minutes=1), "h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}
_LENGTH = pattern(
    rf"(?:^| )(?<!\bin )(?:by |for )?(?:(?P<word>{'|'.join(_COUNTS)}) |(?P<number>\d{{1,3}}) ?)(?:more )?"
    r"(?P<unit>m|min(?:ute)?s?|h|h(?:ou)?rs?|d|days?|w|w(?:ee)?ks?)(?: later| (?P<early>earlier|sooner))?"
    r"(?: (?:for|on) (?P<what>.+))?$"
)
_EARLIER = pattern(r"\b(?:up|forward)$|^pull ")
_ONTO = pattern(r".* (?:to|till?|until) (?P<time>.+)")
_LONGEST_TIME = 9  # words


def read_finish(line: str) -> Finish:
    words = _OFF_LIST.sub("", _REMARK.sub("", line))
    words = _BEFORE_FINISHED.sub("", _AFTER_FINISHED.sub("", _BEFORE_FINISHED.sub("", words, count=1)))
    words = re.sub(rf"(?i) (?:is )?{_FINISHED}(?=,| and )", "", words)
    if line.lower() == "all done" or _DONE_TO_THAT.fullmatch(words):
        return Finish(Target(scope=Scope.THAT))
    return Finish(read_target(words))


def read_drop(line: str) -> Drop:
    words = _OFF_LIST.sub("", _REMARK.sub("", line))
    words = re.sub(r"(?i)^.*, (?=(?:drop|cancel|delete|remove) )|^(?:nvm|never ?mind),? (?=don)", "", words)
    words = _REASON.sub("", words)
    return Drop(read_target(_AFTER_DROPPED.sub("", _BEFORE_DROPPED.sub("", words, count=1))))


def read_rename(line: str) -> Rename | None:
    """None also for "rename the repo to core by friday", which is a thing to do."""
    found = _RENAME.fullmatch(line)
    if found is None:
        return None
    target = read_target(found["item"])
    if target.words and without_when(line) != line:
        return None
    return Rename(target, as_title(found["title"].strip('"“”')))


def read_unfinished(line: str) -> Target | None:
    """What "the deck isn't actually finished" is about."""
    found = _UNFINISHED.fullmatch(line)
    return read_target(found["item"]) if found else None


def read_correction(line: str) -> Correction | None:
    """Reads "not Tom, Tim" and "5 not 4"."""
    found = next(filter(None, (form.fullmatch(line) for form in _CORRECTIONS)), None)
    return Correction(found["wrong"], found["right"]) if found else None


def read_deadline_holder(line: str, title: str) -> Target | None:
    """What "the deck is due friday" is about. `title` is the line as it would be filed."""
    return _moved(title) if _STATES_DEADLINE.search(line) else None


def read_move(line: str, reader: WhenReader) -> Move:
    line = _GIVING_DEADLINE.sub(r"move \g<item> to ", line)
    line = _ONE_AS_ITEM.sub(r"\1 item", line)
    snooze = bool(_SNOOZE.search(line))
    line = _FORMER_TIME.sub("", _ASIDE.sub("", _NOT_TODAY.sub("", line)))
    line = re.sub(r"(?i)\bfor (?:the (?:rest of the )?day|today)$", "till tomorrow", line) if snooze else line
    if (length := _LENGTH.search(line)) and not re.search(
        r"(?i)\b(?:to|till?|until)$", line[: length.start()]
    ):
        words = line[: length.start()]
        by = _UNITS[length["unit"][0].lower()] * int(length["number"] or _COUNTS[length["word"].lower()])
        target = _moved(length["what"] or words)
        if snooze:
            return Move(target, snooze, When(reader.now + by, has_time=True, has_day=False, fixed=True))
        return Move(target, by=-by if length["early"] or _EARLIER.search(words) else by)
    try:
        when, words = _new_time(line, reader)
    except UnreadableWhen as error:
        onto = _ONTO.fullmatch(line)
        return Move(_moved(line[: onto.start("time")] if onto else line), snooze, when_problem=str(error))
    return Move(_moved(words), snooze, when)


def ids_in(words: str) -> tuple[int, ...]:
    """Numbers marked with #, or all the numbers if there is nothing else."""
    marked = r"\d+" if _ONLY_IDS.fullmatch(words) else r"(?<![\w<])#(\d{1,9})\b"
    return tuple(dict.fromkeys(map(int, re.findall(marked, words))))


def _new_time(line: str, reader: WhenReader) -> tuple[When | None, str]:
    """The time that ends the line wins, since a title may hold one too: "move the monday sync to friday"."""
    line = re.sub(r"(?i)\b(to|till?|until|make (?:it|that)|meant) (\d{1,2}(?::\d\d)?)$", r"\1 at \2", line)
    if onto := _ONTO.fullmatch(line):
        try:
            return reader.read(onto["time"]), line[: onto.start("time")]
        except UnreadableWhen:
            if found := reader.find(onto["time"]):
                return found[0], f"{line[: onto.start('time')]}{found[1]}"
            if " " not in onto["time"] or re.search(r"(?i)till? $", line[: onto.start("time")]):
                raise
    if named := pattern(r"(?:snooze|resched\w*|move|push|bump) #?\d+ (?![ap]m\b)(?=\w)").match(line):
        return reader.read(line[named.end() :]), named[0]
    words = line.split()
    for start in range(max(len(words) - _LONGEST_TIME, 0), len(words)):
        try:
            when = reader.read(" ".join(words[start:]))
        except UnreadableWhen:
            continue
        reader.find(line)  # Raises if the words before it are part of the time.
        return when, " ".join(words[:start])
    return reader.find(line) or (None, line)


def _moved(words: str) -> Target:
    return read_target(_AFTER_MOVED.sub("", _BEFORE_MOVED.sub("", words.strip(), count=1)))


def read_target(words: str) -> Target:
    words = words.strip(' ,:;-"“”')
    if ids := ids_in(words):
        return Target(ids=ids)
    if position := _POSITION.fullmatch(words):
        return Target(position=_POSITIONS[position[1].lower()])
    for scope, rule in _SCOPES.items():
        if rule.fullmatch(words):
            return Target(scope=scope)
    return Target(words=tuple(filter(None, _SEVERAL.split(_REMINDER_OF.sub("", words)))))
