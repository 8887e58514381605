"""An action's arguments, made from its fields, and the states that it may need first."""

from datetime import UTC, datetime

from cells.actions.tools import Tool

TITLE = "the okapi budget"
"""Of the item that is acted on. Many other items are about a budget."""
BY_NAME = {
    "who": "@ben",
    "people": ["<@U0BEN>"],
    "channel": "#general",
    "words": "deck",
    "only": "this week",
    "option": "yes",
    "options": ["yes", "no"],
    "questions": ["What did you do?"],
    "question": f"Do we approve {TITLE}?",
    "days": "next friday",
    "goal": "1",
    "name": "release-notes",
    "seconds": 0,
    "said_at": datetime.now(UTC).isoformat(),
}
BY_ACTION = {
    "notes": {"text": f"Okapi budget\nBen to review {TITLE} by Friday\nDecision: we keep the old plan"},
    "checkin_change": {"questions": ["Any wins?"]},
}
BY_TYPE = {"string": f"Review {TITLE}", "integer": 1, "number": 1, "boolean": True, "array": ["one", "two"]}
OF_THE_SUBJECT = ("item", "card", "panel", "schedule_id")
A_TIME, A_REPEAT = "next friday at 3pm", "every weekday at 9"
ASKED_BY_A_CHECK_IN = [("checkin", {"when": A_TIME, "members": ["<@U0ADA>"]}), ("ask_ada_now", {})]

STATES = {
    "a promise": [("promise", {"due": "in 3 days"})],
    "a repeat": [("promise", {"due": A_REPEAT})],
    "a card": [("ask", {"options": ["yes", "no"]})],
    "a decision": [("decide", {"revisit": "in 3 days"})],
    "a finished promise": [("promise", {}), ("done", {})],
    "a starred promise": [("promise", {}), ("star", {})],
    "a promise to Ben": [("promise", {"to": "@ben"})],
    "a request to Ben": [("request", {})],
    "a request from Ben": [("request", {"who": "@ada"}, "ben")],
    "a shared decision": [("decide", {}), ("share_decision", {})],
    "a check-in": [("checkin", {"when": A_REPEAT})],
    "a poll": [("poll", {"options": ["yes", "no"]})],
    "Ben muted": [("request", {"who": "@ada"}, "ben"), ("mute_asker", {})],
    "a paused check-in": [("checkin", {"when": A_REPEAT}), ("checkin_pause", {})],
    "an overdue promise": [("promise", {"due": "in 3 days"}), ("let_it_lapse", {})],
    "a pause": [("pause", {})],
    "time off": [("away", {})],
    "a watched channel": [("watch", {})],
    "an accepted request": [("request", {}), ("let_ben_accept", {})],
    "filed notes": [("file_notes", {})],
    "a closed poll": [("poll", {"options": ["yes", "no"]}), ("vote", {}), ("close_poll", {})],
    "a check-in that asks": ASKED_BY_A_CHECK_IN,
    "a blocker": [*ASKED_BY_A_CHECK_IN, ("checkin_answer", {"text": "Tests\nBlocker: staging is down"})],
    "an agent's card": [("ask_as_agent", {})],
    "a panel": [("storm", {})],
}
"""Each is a list of calls: an action, its arguments beyond the required ones, and who calls it if not Ada."""


def arguments_for(action, subject, *, more=(), time=A_TIME):
    """For the required fields, and those in `more`. `subject` is the number or id of what is acted on."""
    schema = Tool(action).parameters

    def value(name, field):
        if name in OF_THE_SUBJECT:
            return subject if field.get("type") == "integer" else str(subject)
        if "enum" in field:
            return field["enum"][0]
        if field.get("description", "").startswith("When, "):
            return time
        return BY_NAME.get(name, BY_TYPE.get(field.get("type")))

    wanted = {*schema["required"], *more}
    values = {name: value(name, field) for name, field in schema["properties"].items() if name in wanted}
    return values | BY_ACTION.get(action.name, {})


def ways_to_fill(action):
    """The optional fields and the time to try, the plainest first."""
    schema = Tool(action).parameters
    optional = [name for name in schema["properties"] if name not in schema["required"]]
    telling = tuple(name for name in optional if name in ("when", "words", "text", *OF_THE_SUBJECT))[:1]
    telling += ("seconds",) * ("seconds" in optional)  # Or an agent's call would wait.
    yield {"more": telling}
    if "when" in schema["properties"]:
        yield {"more": telling, "time": A_REPEAT}
    if "channel" in optional:
        yield {"more": (*telling, "channel"), "time": A_REPEAT}
    if "options" in optional:
        yield {"more": ("options",)}
