"""Each sentence that the help or the introduction suggests does what it says, with no chat model."""

import re

from bot.welcome.examples import EXAMPLES
from bot.welcome.introduction import INTRODUCTION

# In the order in which they are sent: the sentence, the button that it asks for, and words of the outcome.
TRIED = [
    ("remind me to send the deck Friday", "", ["filed", "Send the deck", "Fri 15 Jan"]),
    ("remind me to call Dana at 3", "", ["filed", "Call Dana", "15:00"]),
    ("my goal this week is to ship the beta", "", ["Week goal", "Ship the beta"]),
    ("what's due this week?", "", ["Send the deck", "Call Dana"]),
    ("what do I owe Dana?", "", ["Call Dana"]),
    ("anything overdue?", "", ["no overdue items"]),
    ("push the deck to Monday", "", ["Send the deck", "Mon 18 Jan"]),
    ("star the deck", "", ["Send the deck", "⭐"]),
    ("sent the deck", "", ["Send the deck", "✅"]),
    ("undo", "", ["Send the deck", "is back as it was"]),
    (
        "ask Ben to review the draft by Friday",
        "Send the request",
        ["Review the draft", "U0BEN", "Fri 15 Jan"],
    ),
    ("everything with Ben", "", ["Everything with", "Review the draft"]),
    ("who's out?", "", ["Nothing says that anybody is out"]),
    ("we decided to use Postgres", "File it", ["Decision #", "Use Postgres"]),
    ("what did we decide about Postgres?", "", ["Use Postgres"]),
    (
        "start a stand-up in #general every weekday at 9:30",
        "Start it",
        ["C0GENERAL", "every weekday at 09:30"],
    ),
    ("poll #general: pizza or tacos?", "Post it", ["C0GENERAL"]),
    ("I'm off Thursday and Friday", "", ["Time off: Thu 14 Jan to Fri 15 Jan"]),
    ("my hours are 8 to 4", "", ["08:00-16:00"]),
    ("send me one DM a day", "", ["Saved", "DM a day"]),
]


def test_every_suggested_sentence_is_tried():
    suggested = {each for group in EXAMPLES.values() for each in group} | {
        *re.findall("“(.+?)”", INTRODUCTION)
    }
    assert suggested - {"help"} == {sentence for sentence, _, _ in TRIED}


async def test_each_does_what_it_says(start_bot, ada):
    await start_bot()
    wrong = {}
    for sentence, button, expected in TRIED:
        reply = await ada.ask(sentence)
        if button:
            reply = await ada.tap(reply, button)
        if "No thanks" in reply.buttons or not all(words in reply.text for words in expected):
            wrong[sentence] = reply.text
    assert not wrong, "\n".join(map(repr, wrong.items()))
