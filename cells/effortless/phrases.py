"""What a message says about its own effort, read with no judge."""

import re

from cells.kit.effort import Effort

SPELLINGS = {effort.value: effort for effort in Effort} | {
    "min": Effort.MINIMAL,
    "minimum": Effort.MINIMAL,
    "med": Effort.MEDIUM,
    "extrahigh": Effort.XHIGH,
    "veryhigh": Effort.XHIGH,
    "maximum": Effort.MAX,
    "maximal": Effort.MAX,
}
LEVEL = r"(?P<level>(?:x|extra|very)[- ]?high|min(?:imal|imum)?|low|med(?:ium)?|high|max(?:imum|imal)?)"
EFFORT = r"(?:(?:reasoning|thinking)[ _])?effort"

# "Effort" is an everyday word, so a level counts only where it stands as an instruction.
CLAUSE_START = r"(?:^|[.,;:!?(\[>—–]|\s-)\s*(?:(?:please|pls|now|and|but|ok|okay|so|just)\s+)*"
CLAUSE_END = (
    r"(?!, (?:low|high)\b)"  # "high effort, low reward"
    r"(?=\s*(?:$|[.,;:!?)\]—–]|-\s)|\s+(?:please|pls|thanks|here|now|this time|on this|for this)\b)"
)
ORDER = r"(?:use|using|try|apply|go|give (?:it|this|me)|put in|switch to|go with|with|at|on)(?:\s+your)?"
REPLY_VERB = r"(?:think|answer|reply|respond|reason|try|redo|retry|again)"
TASK_WORD = (
    r"(?:what|why|how|who|when|where|which|to|and|explain|write|tell|prove|find|fix|debug|solve|list"
    r"|summari[sz]e|give|show|help|make|draft|compare|design|refactor|review|check|translate|analy[sz]e)\b"
)
NAMED_LEVEL = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        rf"(?<![\w-]){EFFORT}(?: level)?\s*[:=]\s*{LEVEL}(?![\w/]|-\w)",
        rf"(?:{CLAUSE_START}|\s--){EFFORT}(?: level)? {LEVEL}{CLAUSE_END}",
        rf"\b(?:set|turn|raise|lower|bump) (?:the |your )?{EFFORT}(?: level)?(?: up| down)? to {LEVEL}\b",
        rf"{CLAUSE_START}{LEVEL}[- ]{EFFORT}{CLAUSE_END}",
        rf"{CLAUSE_START}(?:{ORDER} )?{LEVEL} {EFFORT}(?:{CLAUSE_END}|\s+{TASK_WORD})",
        rf"(?:{CLAUSE_START}|\byou )(?:use|apply|give (?:it|this)|put in)(?: your)? {LEVEL} {EFFORT}\b",
        rf"\b{REPLY_VERB}(?: about| through)?(?: it| this| that)? (?:with|at|on|using) {LEVEL} {EFFORT}\b",
        rf"\b{LEVEL} {EFFORT},? (?:please|pls)\b",
        rf"\b{LEVEL} (?:reasoning|thinking) effort{CLAUSE_END}",
        # Nobody says these of a chore, as they do "with minimal effort".
        rf"{CLAUSE_START}(?=max|x-?high ){LEVEL} {EFFORT}\b",
        rf"(?<!\ba )\b(?=max |x-?high ){LEVEL} {EFFORT}(?:{CLAUSE_END}|\s+{TASK_WORD})",
        rf"\b(?:with|at|using) (?=high |medium |maximum ){LEVEL} {EFFORT}(?=\s*(?:$|[.!:]))",
    )
]
QUOTED = re.compile(r"```.*?```|`[^`\n]*`|\"[^\"\n]*\"|“[^“”\n]*”|^>[^\n]*", re.DOTALL | re.MULTILINE)
NEGATED = re.compile(r"\b(?:don['’]?t|do not|never|not|no need (?:to|for)|without)(?: \w+)?\s*$")
EMPHASIS = re.compile(r"[*~]|(?<!\w)_|_(?!\w)")

FOLLOW_UP = re.compile(
    r"(?:(?:go (?:on|ahead|for it)|go|ok(?:ay)?|kk?|y(?:es|ep|eah|up)?|no(?:pe)?|sure|fine|good|great|cool"
    r"|right|alright|perfect|agreed|continue|proceed|carry on|keep going|do (?:it|that|so)|try again|again"
    r"|retry|next|more|and|then|please|pls|thanks|thank you|thx|sounds good|looks good|lgtm|lets (?:go|do it)"
    r"|ship it|got it|1|thumbsup) )*"
)
LONGEST_FOLLOW_UP = 40


def named_level(message: str) -> Effort | None:
    """The level that the message asks for ("max effort", not "a low-effort meme"); the last, if several."""
    text = message.lower()
    if "effort" not in text:
        return None
    text = EMPHASIS.sub("", QUOTED.sub(" ¤ ", text))
    text = "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
    mentions = [
        (match.start("level"), match["level"])
        for pattern in NAMED_LEVEL
        for match in pattern.finditer(text)
        if not NEGATED.search(text[max(0, match.start("level") - 30) : match.start("level")])
    ]
    return SPELLINGS[re.sub("[- ]", "", max(mentions)[1])] if mentions else None


def is_follow_up(message: str) -> bool:
    """Whether it only tells the assistant to carry on, as "ok, go" does. A short question is not one."""
    if len(message) > LONGEST_FOLLOW_UP:
        return False
    words = re.findall(r"\w+", re.sub("['’]", "", message.lower()))
    return bool(FOLLOW_UP.fullmatch("".join(f"{word} " for word in words)))
