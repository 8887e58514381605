"""Who may see each marker: its writer, and those to whom somebody knowingly showed it."""

import re

from tests.walk.checks import Fault, all_words
from tests.walk.words import MARKER

PRIVATE_COMMANDS = (
    *("promise", "wait", "raise", "goal", "followup", "note", "search", "decisions", "token"),
    *("notes", "meeting", "checkin answer"),
)
"""Their words stay private even if they name a teammate or a shared item."""
PRIVATE_FORMS = re.compile(r"note|point|in the way|settings|token|New (promise|goal)|this row|meeting", re.I)
SHARING_COMMANDS = ("tell", "handover")
SHARING_BUTTONS = re.compile(r"Tell|Share it|Send|Set it up|Hand it over|Post it|Start it|Change it")
CHECK_IN_QUESTION = re.compile(r"the check-in of <#\w+> for")
"""A reply to it is only previewed."""
FILES_NOTES = re.compile(r"(Send and file|File) \d+")
"""Each row of the preview then goes to its own owner alone."""
NEVER_SHARED = re.compile(r"(Goal:|Part of|Last note:|Earlier:).*")
"""These stand beside an item's words, but do not go with them."""
_CHANNEL = re.compile(r"<#|#general|#random|\bC0[A-Z]+\b|--share")


def markers_in(text):
    return {int(number) for number in MARKER.findall(text)}


class Privacy:
    def __init__(self, world):
        self._world = world
        self._everybody = {person.id for person in world.people}
        self._readers = {}

    def follow(self, act, drawn):
        """Notes what the act shares, and with whom."""
        own = [each for each in drawn if self._world.readers_of(each) == {act.person.id}]
        for marker in markers_in(act.written):
            self._readers.setdefault(marker, {act.person.id})
        answer = NEVER_SHARED.sub("", "\n".join(each.text for each in own if not each.is_view))
        seen = NEVER_SHARED.sub("", act.seen)
        if self._is_public(act):
            self._allow(act.written + (seen if act.kind == "chooses" else ""), self._everybody)
        elif act.kind == "runs" and act.name in SHARING_COMMANDS:
            self._allow(answer, self._named_in(answer))
        elif act.kind == "runs" and act.name not in PRIVATE_COMMANDS:
            self._allow(act.written, self._named_in(f"{act.written}\n{answer}"))
        elif act.kind == "replies" and not CHECK_IN_QUESTION.search(seen):
            self._allow(act.written, self._named_in(seen))
        elif act.kind == "submits" and act.name.startswith("Edit") and markers_in(seen):
            self._allow(act.written, self._sharing(seen))
        elif act.kind == "submits" and "The verdict will show this" in act.seen:
            self._allow(act.written.partition("Why: ")[0], self._everybody)
        elif act.kind == "submits" and not PRIVATE_FORMS.search(act.name):
            self._allow(f"{act.written}\n{seen}", self._named_in(f"{act.written}\n{seen}\n{answer}"))
        elif act.kind.startswith("taps") and FILES_NOTES.fullmatch(act.name):
            for row in re.split(r"\n(?=\S+ \*#\d)", answer)[1:]:
                is_posted = "Asked of" not in row and "post them in <#" in act.seen
                asked = re.findall(r"Asked of <@(\w+)>", row)
                self._allow(row, self._everybody if is_posted else set(asked))
        elif act.kind.startswith("taps") and SHARING_BUTTONS.match(act.name):
            self._allow(seen, self._named_in(f"{seen}\n{answer}"))

    def leaks(self, drawn):
        for shown in drawn:
            files = [] if shown.is_view else [each.content.decode(errors="replace") for each in shown.files]
            for marker in sorted(markers_in("\n".join([all_words(shown), *files]))):
                if others := self._world.readers_of(shown) - self._readers.get(marker, self._everybody):
                    self._readers[marker] |= others  # One leak is one fault.
                    yield Fault(
                        "leak", f"{', '.join(sorted(others))} can read zq{marker}x in {shown.text[:300]!r}"
                    )

    def _is_public(self, act):
        in_a_channel = (act.channel or "").startswith("C")
        is_a_panel = act.written.startswith("/storm") or (act.kind == "submits" and "panel" in act.name)
        return in_a_channel and (act.kind in ("writes", "replies") or is_a_panel)

    def _named_in(self, text):
        """The people whom a text names, or who already share some of its words."""
        if _CHANNEL.search(text):
            return self._everybody
        named = {each for each in self._everybody if each in text or f"@{each[2:].lower()}" in text}
        return named | self._sharing(text)

    def _sharing(self, text):
        return set().union(*(self._readers.get(marker, ()) for marker in markers_in(text)))

    def _allow(self, text, readers):
        for marker in markers_in(text) & self._readers.keys():
            self._readers[marker] |= readers
