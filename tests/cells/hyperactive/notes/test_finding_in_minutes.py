from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from cells.hyperactive.notes.finding.finder import find_in
from cells.hyperactive.notes.headings import heading_of, meeting_in, words_of
from cells.hyperactive.notes.proposing import deadline_of
from cells.hyperactive.notes.source import Part, Source, looks_like_notes
from cells.hyperactive.when import WhenReader

READER = WhenReader(datetime(2027, 1, 11, 10, tzinfo=UTC), ZoneInfo("UTC"), frozenset(range(5)))


def read(*parts):
    """ "owner: title (day)" for an action, and "= title" for a decision."""
    source, rows = Source([Part(each) if isinstance(each, str) else each for each in parts]), []
    for found in find_in(source.text):
        deadline = deadline_of(found, source, READER)
        day = f" ({deadline.when.at:%a %d})" if deadline.when else ""
        rows.append(
            f"= {deadline.title}" if found.kind == "decision" else f"{found.owner}: {deadline.title}{day}"
        )
    return rows


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("ACTION: Zora to renew the lease by Friday", ["Zora: Renew the lease (Fri 15)"]),
        ("* AI(mkade): fix the build", ["mkade: Fix the build"]),
        ("* todo(JWell): add the entry", ["JWell: Add the entry"]),
        ("- **Action item:** [Zora] order the chairs", ["Zora: Order the chairs"]),
        ("The build is red. TODO: revert the patch @mkade", ["@mkade: Revert the patch"]),
        ("Last week's AI: revert the patch\nAI: none - waiting for legal to answer the mail", []),
        ("- [ ] Book the room (Zora, Thursday)\n- [x] Order the food", ["Zora: Book the room (Thu 14)"]),
        ("Present:\n- [ ] Zora Quill\n- [x] Ned Hart", []),
        ("## Action items\n- Zora\n  - Send the deck\n- Call the bank - Ned\n## Other\n- Fix the roof",
         ["Zora: Send the deck", "Ned: Call the bank"]),
        ("Next steps:\r\nZora: send the deck\r\nNed: call the bank",
         ["Zora: Send the deck", "Ned: Call the bank"]),
        ("Next steps\n\nSend the deck\n\nCall the bank", [": Send the deck", ": Call the bank"]),
        ("Action items\n- None", []),
        ("To do\n1. Write the guide\n   * Owner: Zora\n   * Due: Friday", ["Zora: Write the guide (Fri 15)"]),
        ("Send the mail (AI: Zora)", ["Zora: Send the mail"]),
        ("Action for Zora: send the mail", ["Zora: Send the mail"]),
        ("ACTION: zq to tag the release (nedh, 17:22:01)", ["zq: Tag the release"]),
        ("Generative AI: a policy exists\nConclusion: no consensus\nAgreed - that is odd", []),
        ("Attendees:\nZora\nNed\n- I'll send the deck\n- Zora to fix it",
         ["I: Send the deck", "Zora: Fix it"]),
        ("**Zora Quill**\n* So I'll write a proposal.", ["Zora Quill: Write a proposal"]),
        ("Action items\n- Send the deck (done)\n- ~~Call the bank~~", []),
        ("Zora and Ned to draft the plan", ["Zora and Ned: Draft the plan"]),
        ("Zora will draft the plan, and Ned will review it tomorrow.",
         ["Zora: Draft the plan", "Ned: Review it (Tue 12)"]),
        ("* Zora to ask the landlord whether the lease can be extended for\n  another year",
         ["Zora: Ask the landlord whether the lease can be extended for another year"]),
        ("| Task | Owner | Due | Status |\n|---|---|---|---|\n"
         "| Fix it | Ned | 14 Jan | open |\n| Ship | Zora | | Done |",
         ["Ned: Fix it (Thu 14)"]),
        ("Who\tWhat\tWhen\nNed\tFix the roof\tFriday", ["Ned: Fix the roof (Fri 15)"]),
        ("10:02:11 <zq> #action nedh to tag the release\n"
         "10:03:00 <zq> #agreed ship on Monday\n10:04:00 <zq> #info hi",
         ["nedh: Tag the release", "= Ship on Monday"]),
        ("ZQ: The parser will fail there.\nNH: I'll open an issue for it.\nZQ: I'll share my screen.",
         ["NH: Open an issue for it"]),
        ("Zora Quill  0:14\nGood point. I'll send the figures on Wednesday.",
         ["Zora Quill: Send the figures (Wed 13)"]),
        ("Zora: can someone book the room?\nNed: I'll take it", ["Ned: Book the room"]),
        ("Zora: Ned, can you book the room by Friday?\nNed: sorry, I can't", [": Book the room (Fri 15)"]),
        ("Decisions\n- Keep the logo\n\nWe decided to drop the kiosk.\nWe have not decided on the date.",
         ["= Keep the logo", "= Drop the kiosk"]),
        ("- Proposal: meet every second week\n- No objections", ["= Meet every second week"]),
        ("DECISION: accept the change, ZQ to merge.", ["= Accept the change", "ZQ: Merge"]),
        ("Retro, 7 January\n- Zora to call the bank by Friday", ["Zora: Call the bank (Fri 08)"]),
        ("Attendees: Ada, Ben, Chitra\nSales were flat.\nBen is out on Friday.\nThe cache will expire.", []),
    ],
)  # fmt: skip
def test_each_kind_of_minutes(text, rows):
    assert read(text) == rows


def test_a_heading_in_one_message_does_not_reach_the_next():
    notes = Part("Sync notes\n## Action items\n- Zora to send the deck", author="<@U1>", is_speech=True)
    assert read(notes, Part("nice work everyone", author="<@U2>", is_speech=True)) == ["Zora: Send the deck"]


@pytest.mark.parametrize(
    "text",
    [
        "Sprint planning\nAttendees: Ada, Ben, Chitra\n- fix login\n- update the runbook",
        "Ben to fix the login\nChitra will update the runbook",
        "Retro notes\n- demo went well\n- CI is slow\n- too many meetings",
        "Ben: the build is red\nChitra: since when?\nBen: this morning",
        "Decision: keep the logo\nAction: order new cards",
    ],
)
def test_these_look_like_notes(text):
    assert looks_like_notes(text)


@pytest.mark.parametrize(
    "text",
    [
        "todo:\n- call the dentist\n- send Sam the deck by Friday\n- ask Ben to review the plan",
        "Yesterday: fixed the login\nToday: the runbook\nBlockers: none",
        "remind me to prepare the meeting notes\nand to call Ben tomorrow",
        "I'll send the deck tomorrow\nI'll call the bank on Friday",
        "Ben to fix the login",
    ],
)
def test_these_do_not(text):
    assert not looks_like_notes(text)


@pytest.mark.parametrize(
    "title",
    ["Sprint planning", "# Sprint 14 planning – 11 Jan 2027", "Notes from today's sprint planning:",
     "**Sprint Planning meeting notes (2027-01-11)**"],
)  # fmt: skip
def test_a_meeting_keeps_its_name_from_week_to_week(title):
    assert words_of(meeting_in(heading_of(f"{title}\n- Zora to send the deck"))) == {"sprint", "planning"}


@pytest.mark.parametrize(
    "unit", ["a", "Ab ", "Ab, ", "[", "- ", "*", "Ab to ", "AI: ", "| ", "(Ab) ", "@a ", " "]
)
def test_a_long_run_of_one_thing_is_read_to_its_end(unit):
    assert (
        read(f"{unit * (30_000 // len(unit))}\n\nACTION: Zora to send the deck")[-1] == "Zora: Send the deck"
    )
