"""What people type: texts that each hold a marker of their own, and arguments that fit a command's hint."""

import re

MARKER = re.compile(r"\bzq(\d+)x\b", re.I)
PADDING = "and every detail of it " * 40 + "too"
TASKS = (
    "send the {} deck",
    "review the {} budget",
    "call the bank about {}",
    "fix the R&D {} *build*",
    "book the {} café",
    "write up {} " + PADDING,
)
QUESTIONS = ("Lunch with {} at noon?", "Where is the {} contract?", "Pay the {} invoice?", "Which {} room?")
WHENS = (
    *("today", "tomorrow", "tomorrow", "friday", "saturday", "next week", "end of month", "yesterday"),
    *("in 10 minutes", "in 2 hours", "5pm", "tomorrow at 3pm", "thursday at 10am", "11:30pm", "monday 6am"),
    *("every weekday at 9", "every day at 4pm", "every friday", "every tuesday at 10:30pm"),
)
DAYS = ("tomorrow", "today", "friday", "thursday and friday", "next week", "tomorrow afternoon", "this week")
CHOICES = {
    "DAY_AND_HOURS": ("fri 9-1", "mon-wed 11:00-20:00", "sat 10-14", "off"),
    "WHEN": WHENS,
    "DAYS": DAYS,
    "MEETING": ("Sprint planning", "Retro"),
    "PERIOD": ("day", "week", "month", "quarter"),
    "#CHANNEL": ("#general", "#general", "#general", "#random", "#private"),
    "A,B,C": ("Red,Green", "Red,Green,Blue", "Yes,No"),
    "A,B": ("model-a,model-b", "model-a"),
    "A": ("Red", "Yes"),
    "M": ("model-a", "model-b"),
    "OPTION": ("Yes", "No", "Red", "Green", "1"),
    "NAME": ("ci", "laptop"),
    '"NAME: BRIEF"': ('"operations: the deploy window"', '"support: the queue"'),
}
KINDS_OF = {
    "ID": (),
    "COMMITMENT": ("promise", "goal", "request", "wait"),
    "CARD": ("card",),
    "GOAL": ("goal",),
    "#GOAL": ("goal",),
    "N": ("goal",),
}
NOTE_LINES = (
    *("@WHO to TEXT WHEN", "@WHO will TEXT", "I'll TEXT WHEN", "Zora to TEXT", "Action: TEXT"),
    *("We decided to TEXT", "@WHO to order the chairs"),
)
"""The last has no marker, so it comes again and is then filed already."""
SENTENCES = (
    *("any blockers?", "who hasn't answered the standup?", "skip the standup DAYS", "close the poll"),
    *("NOTES", "NOTES", "action items", "what's still open from the MEETING"),
    *("remind me to TEXT WHEN", "I'll TEXT WHEN", "I owe @WHO the TEXT WHEN", "remind @WHO to TEXT WHEN"),
    *("we decided to TEXT", "waiting on @WHO to TEXT", "remind #CHANNEL to TEXT WHEN", "QUESTION"),
    *("done ID", "drop ID", "snooze ID WHEN", "move ID to WHEN", "push it to WHEN", "done", "undo"),
    *(
        "ask @WHO and @WHO to TEXT WHEN",
        "nudge @WHO",
        "hand ID to @WHO",
        "everything with @WHO",
        "who's out?",
    ),
    *("I'm off DAYS", "I'm back", "yes", "no", "list", "what is due today?", "my hours are 8 to 4"),
)
_TOKEN = re.compile(r'"[^"]*"|\]\.\.\.|[\[\]]|[^\s\[\]]+')


class Writer:
    """Writes for one person. `items` are theirs, and `link` is a page that a command may read."""

    def __init__(self, rng, markers, teammates, items, link):
        self._rng, self._markers = rng, markers
        self._teammates, self._items, self._link = teammates, items, link

    def text(self, templates=TASKS):
        return self._rng.choice(templates).format(f"zq{next(self._markers)}x")

    def notes(self):
        lines = map(self._filled, self._rng.sample(NOTE_LINES, 3))
        return "\n- ".join([f"{self._word('MEETING')} notes", *lines])

    def _filled(self, wording):
        return " ".join(map(self._word, wording.split()))

    def sentence(self):
        return self._filled(self._rng.choice(SENTENCES))

    def shared_number(self):
        """Mostly of an open item that is shared with a teammate."""
        shared = [each.number for each in self._items if each.is_request and each.status == "open"]
        return self._rng.choice(shared[-8:]) if shared and self._rng.random() < 0.9 else self._number(())

    def arguments(self, hint):
        """Follows `[optional]`, `[repeated]...`, `a | b` and `a|b`. An unknown PLACEHOLDER takes a text."""
        return " ".join(self._one_of(iter(_TOKEN.findall(hint)))[0])

    def _one_of(self, tokens):
        """Reads to the closing bracket, and gives one alternative's words and that bracket."""
        alternatives, token = [[]], ""
        for token in tokens:
            if token.startswith("]"):
                break
            if token == "|":
                alternatives.append([])
            elif token == "[":
                words, closing = self._one_of(tokens)
                times = self._rng.choice((0, 1, 2) if closing.endswith("...") else (0, 0, 1))
                alternatives[-1] += words * times
            else:
                alternatives[-1].append(self._word(self._rng.choice(token.split("|"))))
        return self._rng.choice(alternatives), token

    def _word(self, token):
        if token in CHOICES:
            return self._rng.choice(CHOICES[token])
        if token in KINDS_OF:
            return "#" * token.startswith("#") + str(self._number(KINDS_OF[token]))
        if token in ("@WHO", "WHO"):
            return "@" + self._rng.choice(self._teammates)
        if token == "NOTES":
            return self.notes()
        if token == "URL":
            return self._link
        if token == "QUESTION":
            return self.text(QUESTIONS)
        return self.text() if token.isupper() and len(token) > 1 else token

    def _number(self, kinds):
        """Mostly of a recent open item of those kinds, but at times of any item or of none."""
        fitting = [
            each.number
            for each in self._items
            if each.number and each.status == "open" and each.kind in (kinds or each.kind)
        ]
        if fitting and self._rng.random() < 0.9:
            return self._rng.choice(fitting[-8:])
        return self._rng.randint(1, len(self._items) + 1)
