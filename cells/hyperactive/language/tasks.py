"""Takes the items to file out of a message: each with a clean title and its own time."""

import re
from dataclasses import replace

from cells.hyperactive.language.plain_words import (
    StatedItem,
    StatedKind,
    as_person,
    as_title,
    propose,
    recipient_in,
)
from cells.hyperactive.language.results import NewItems
from cells.hyperactive.language.words import LIST, MENTION, VERBS, pattern, tidy
from cells.hyperactive.when import UnreadableWhen, When, WhenReader, without_when

_ADD = r"(?:add(?:ing)?|put(?:ting)?|stick|throw|include|insert|place|pop|mark down|write down|jot down)"
_REMINDER = r"(?:rem[ie]?n?ders?|alarm|to-?do(?! list)|task(?! list)|action item)"
_ASKING = (
    r"(?:(?:r[emind]{4,6}|rmd|ping|nudge|bug|poke|alert|notify) me|hit me up"
    r"|(?:do not|don't) (?:let me )?forget"
    r"|(?:help me (?:to )?|let's )?remember(?= to\b)|tell me(?= (?:later )?to\b)|make sure (?:that )?i"
    r"|(?:i(?: want| need| would like|'d like) to )?be reminded|i need reminding"
    r"|(?:(?:can i|i(?: need| want| would like|'d like) to|help me) )?"
    r"(?:set(?: up)?|put(?: in)?|make|create|add|schedule|give|new|i(?: need| want| would like|'d like)"
    r"|how about)"
    rf"(?: me)?(?: an?| another)?(?: new| quick)? {_REMINDER}(?: set(?: up)?| in(?= for"
    r"| to))?(?: for me)?|set something(?= to| for)"
    r"|reminder(?! list|s| \w+s (?:are|is)\b)|to-?dos?(?! list)|to do(?= ?[:-])|(?:tasks?"
    r"|action items?)(?= ?:)|note to self|make a note"
    r"|(?:track|keep track of)(?= (?:this|it)\b(?! ?:))"
    r"|(?:save|file|log|remember|add)(?= th(?:is|at)(?: for me| one)?$)"
    r"|(?:write|jot) down|track(?: this)?(?= ?:| that)|add (?:these|the following))\b"
)
_ONTO_LIST = rf"(?:on|onto|to|in|into) {LIST}"
_OPENING_REQUEST = pattern(rf"^(?:(?:help )?{_ASKING}|{_ONTO_LIST},? (?:please )?{_ADD}\b)[\s,:–—-]*")
_PUT_ON_LIST = pattern(rf"^{_ADD} (?:(?P<task>.+?) )?{_ONTO_LIST}(?P<more>\W.*)?$")
_CLOSING_REQUEST = pattern(
    rf"[\s,.;–—-]+(?:(?:so|and|by|please|pls|can you) ){{0,2}}(?:remind me(?: (?:about|of) (?:it|that))?"
    rf"|{_ADD} (?:it |that |this )?{_ONTO_LIST}|(?:added|put) {_ONTO_LIST}|needs to go {_ONTO_LIST})"
    r"(?: for)?$"
)
# In "remind me X to…", X can only say when.
_TIME_BEFORE_TASK = pattern(
    r"(?P<request>(?:remind|ping|nudge) me) (?!(?:to|about|that|of|re|later|when it's time)\b)"
    r"(?P<time>(?:\d|(?:in|at|on|by|after|before|when|around|next|this)\b).{0,30}?) to "
)
_BARE_ADD = pattern(r"^(?:add|track)\b:? ?")
_NAMED_REMINDER = pattern(
    r"(?:schedule|set(?: up)?|create|add|make) (?:me )?(?:an? |the |my )?+(?P<task>.+) reminder"
)
_ANOTHER = pattern(r"^(?:another(?: one)?|one(?: more)?)(?: for)? (?=to |about )")
_HEADING = pattern(
    r"(?:things|stuff|tasks|to[- ]?dos?) for "
    r"|(?:an? )?(?:few|couple(?: of)?|some|two|three|four|\d) (?:more |quick )?(?:things|tasks|to[- ]?dos)\b"
)
_LINK = pattern(
    r"^(?:(?:for|on|at) (?=to |about |that )|for ?[:,]|later to|when it's time to|that|to|about|abt|of|for"
    r"|re|so(?: that)? i)(?:\b|(?<=\W))[\s:,-]*"
)
_MEANING_TO = pattern(
    r"^(?:(?:(?:i|we)(?:'m| am|'ve)? )?(?:(?:really|still|also) )?(?:need (?:to|2)|needa|have to|got to"
    r"|gotta|must"
    r"|should|supposed to|going to|gonna|can't forget to|keep forgetting to|don't want to forget to)"
    rf"|to(?= (?:{'|'.join(sorted(VERBS))}) )"
    r"|i'll|i will|will|one more:|another one[,:]|then|is|really|prob(?:ably)?|definitely) "
)
_DANGLING = pattern(
    r"(?:[\s,:;–—-]+(?:is|are|due|for|by|b4|on|at|later|in a (?:bit|while)|at some point|needs to be done)"
    r"|, (?:both|all)(?: of them)?)+$"
)
_NO_CONTENT = pattern(
    r"(?:(?:do|follow up on|look at|reply to|get back to|come back to) )?"
    r"(?:some(?:thing| stuff)|(?P<that>this|that|it)(?: thing| one| message| thread)?(?: for me)?)?"
    r"|later|in a (?:bit|while)|me"
)
_QUESTION = pattern(
    r"(?:of )?(?:what|how|who|why|when(?= (?:is|was|did|does|do|are) )|where|which|whether|my reminders"
    r"|the things|everything)"
)
_AGAIN = pattern(r"\b(?:me again|instead)\b")
_RECORD = pattern(
    r"^(?:(?:log|record|note|add|set|new)(?: an?| the)? (?P<kind>decision|goal)(?::| to| that)?"
    r"|(?P<bare>decision|goal)(?: ?[:-])|(?:note|log|record) that|for the record,?)(?: |$)"
)
_OWED = pattern(r"(?:i |we )?(?:owe|promised?|told|said|agreed|committed|decided|settled)\b")
_SAID_SO = pattern(
    r",(?: and)?(?: i)? (?:said|promised|told \w+) i(?:'d| would) (?:do|send|have) (?:it|that)\b"
)
_EVERY = pattern(r"\b(?:evry|evrey|eveyr|everry|evey)\b")
_WANTED_BY = pattern(
    rf"(?!(?:i|we|it) )(?P<to>{MENTION}|@?\w+) (?:needs|wants) (?!to )(?:me to )?(?P<task>.+)"
)
_LOWER_CASE_NAME = pattern(
    r"^(?:(?:send|give|show|pay) (?=\w+ (?:the|an?|my|our) )|(?:get back|reply|respond) to (?=\w+$))(\w)"
)
_BULLET = re.compile(r"^\s*(?:[-*•◦–]|\d{1,2}[.)]|\[ ?\])\s+")
_JOINT = pattern(r"((?:[,;.]| -)? (?:and then|and also|and|then|also|plus|&amp;|&|\+) |[,;.] | - )")
_SAME_TASK = pattern(
    r"\b(?:him|her|them|it|they)\b|^(?:ask|see|check|confirm|find out|tell|make) (?:about|if|whether|for"
    r"|sure)\b"
)
MOST_PARTS = 20
# A longer line is a note to be kept whole. Cutting it up and trimming it would take seconds.
LONGEST_SENTENCE = 400


def is_request_to_file(text: str) -> bool:
    """Whether it opens with words such as "remind me to", which can mean nothing else."""
    line = tidy(text)
    if found := _OPENING_REQUEST.match(line):
        return not (_QUESTION.match(line, found.end()) or _AGAIN.search(line) or line.lower() == "todos")
    return len(line) <= LONGEST_SENTENCE and bool(_PUT_ON_LIST.match(line))


def read_tasks(text: str, reader: WhenReader) -> NewItems:
    if stated := _goal_or_decision(tidy(text), reader):
        return stated
    heading, lines = _heading_and_lines(text)
    head, explicit, about_that = _task(heading, reader)
    items = []
    for line in lines:
        read = [_task(part, reader) for part in _parts(tidy(line), reader)]
        explicit = explicit or any(asked for _, asked, _ in read)
        about_that = any(points for _, _, points in read)
        items += _sharing_times([item for item, _, _ in read], tidy(line), reader)
    items = [_within(item, head.when, reader) for item in items]
    if head.when_problem:
        items = [item if item.when else replace(item, when_problem=head.when_problem) for item in items]
    titled = [item for item in items if item.text]
    return NewItems(tuple(titled or items[:1]), explicit, about_that and not titled)


def _propose(text: str, reader: WhenReader) -> StatedItem | None:
    stated = propose(text, reader.now, reader.zone, work_days=reader.work_days, day_first=reader.day_first)
    if stated and stated.when_problem and stated.kind is not StatedKind.DECISION:
        return replace(stated, text=without_when(stated.text) or stated.text)
    return stated


def _goal_or_decision(line: str, reader: WhenReader) -> NewItems | None:
    if found := _RECORD.match(line):
        kind, line = (found["kind"] or found["bare"] or "").lower(), line[found.end() :]
        if kind:
            stated = _propose(f"{kind}: {line}", reader) or StatedItem(StatedKind(kind), as_title(line))
            return NewItems((stated,), explicit=True)
    proposal = _propose(line, reader)
    if proposal is None or proposal.kind is StatedKind.PROMISE or is_request_to_file(line):
        return None
    return NewItems((proposal,), explicit=found is not None)


def _heading_and_lines(text: str) -> tuple[str, list[str]]:
    """A heading, such as "for tomorrow:", speaks for all the lines below it."""
    lines = [line for line in text.splitlines() if line.strip()] or [""]
    first, *rest = lines
    bulleted = bool(rest and _BULLET.match(rest[0]) and not _BULLET.match(first))
    request = _OPENING_REQUEST.match(tidy(first))
    if rest and (
        bulleted or first.rstrip().endswith(":") or (request and tidy(first)[request.end() :] in "to")
    ):
        return first.rstrip(": "), [_BULLET.sub("", line) for line in rest]
    heading, colon, tasks = first.partition(": ")
    if colon and not rest and _HEADING.match(heading):
        return heading, [tasks]
    return "", [_BULLET.sub("", line) for line in lines]


def _parts(line: str, reader: WhenReader) -> list[str]:
    """The line cut where a new task starts: at a verb, or between two times."""
    if len(line) > LONGEST_SENTENCE:
        return [line]
    first, *rest = _JOINT.split(line, maxsplit=MOST_PARTS)
    parts = [first]
    for joint, following in zip(rest[::2], rest[1::2], strict=True):
        before, after = _task(parts[-1], reader)[0], _task(following, reader)[0]
        has_verb = after.text.lower().partition(" ")[0] in VERBS and " " in after.text
        starts_task = has_verb and " " in before.text and not _SAME_TASK.search(after.text)
        both_timed = before.when and after.when
        if before.text and after.text and (starts_task or both_timed or joint == "; "):
            parts.append(following)
        else:
            parts[-1] += joint + following
    return parts


def _task(part: str, reader: WhenReader) -> tuple[StatedItem, bool, bool]:
    """The item, whether filing it was asked for, and whether its content is only "this" or "that"."""
    part = _SAID_SO.sub("", _EVERY.sub("every", tidy(part)))
    if _OWED.match(part):
        owed = _propose(part, reader) or _propose(f"i {part}", reader)
        if owed:
            return owed, False, False
    when, problem = None, None
    try:
        when, part = reader.find(part) or (None, part)
    except UnreadableWhen as error:
        problem = str(error)
    if not when and (unread := _TIME_BEFORE_TASK.match(part)):
        try:
            when, problem = reader.read(unread["time"]), None
        except UnreadableWhen as error:
            problem = problem or str(error)
        part = unread["request"] + part[unread.end("time") :]
    elif problem:
        part = without_when(part)
    title, explicit = _without_request(tidy(part))
    if explicit and _OWED.match(title) and (owed := _propose(title, reader)):
        return replace(owed, when=when, when_problem=problem), True, False
    if empty := _NO_CONTENT.fullmatch(title):
        return StatedItem(StatedKind.PROMISE, "", when, when_problem=problem), explicit, bool(empty["that"])
    to = recipient_in(_LOWER_CASE_NAME.sub(lambda name: name[0][:-1] + name[1].upper(), title))
    if not explicit and (wanted := _WANTED_BY.fullmatch(title)):
        to = as_person(wanted["to"])
        title = f"{wanted['task']} for {to}"
    return StatedItem(StatedKind.PROMISE, as_title(title), when, to, when_problem=problem), explicit, False


def _without_request(text: str) -> tuple[str, bool]:
    """Requests nest, as in "don't forget to set a reminder to put rent on my list"."""
    if len(text) > LONGEST_SENTENCE:
        found = _OPENING_REQUEST.match(text)
        return (_LINK.sub("", text[found.end() :]), True) if found else (text, False)
    explicit, previous = False, None
    while text != previous:
        previous = text
        if found := _OPENING_REQUEST.match(text):
            text, explicit = _LINK.sub("", text[found.end() :]), True
        elif found := _CLOSING_REQUEST.search(text):
            text, explicit = text[: found.start()], True
        elif found := _PUT_ON_LIST.match(text):
            text, explicit = f"{found['task'] or ''}{found['more'] or ''}", True
        elif not explicit and (found := _NAMED_REMINDER.fullmatch(text)):
            text, explicit = found["task"], True
        elif found := _ANOTHER.match(text):
            text = _LINK.sub("", text[found.end() :])
        elif not explicit and (found := _BARE_ADD.match(text)):
            text, explicit = text[found.end() :], True
        text = _DANGLING.sub("", _MEANING_TO.sub("", text)).strip(" ,:;!?–—").rstrip(".").removeprefix("- ")
    return re.sub(r"^[\"“'‘]([^\"“”]*)[\"”'’]$", r"\1", text), explicit


def _sharing_times(items: list[StatedItem], line: str, reader: WhenReader) -> list[StatedItem]:
    """A time that opens or closes the sentence is for all its tasks. An hour takes the day before it."""
    first, last = items[0], items[-1]
    if len(items) == 1:
        return items
    if last.when and not any(item.when or item.when_problem for item in items[:-1]):
        return [replace(item, when=last.when) for item in items]
    opening = line[: max(line.lower().find(first.text.lower().partition(" ")[0]), 0)]
    shared = _task(opening, reader)[0].when
    timed = [first]
    for item in items[1:]:
        timed.append(_within(item, shared or (timed[-1].when if item.when else None), reader))
    return timed


def _within(item: StatedItem, frame: When | None, reader: WhenReader) -> StatedItem:
    """The item with the time of `frame` if it has none, or with its day if it has only an hour."""
    if frame is None or item.when_problem:
        return item
    if item.when is None:
        return replace(item, when=frame)
    if item.when.has_day or item.when.fixed or not frame.has_day:
        return item
    day, hour = frame.at.astimezone(reader.zone), item.when.at.astimezone(reader.zone)
    try:
        return replace(item, when=reader.read(f"{day:%Y-%m-%d} {hour:%I:%M%p}"))
    except UnreadableWhen as error:
        return replace(item, when=None, when_problem=str(error))
