"""Requests to several people, nudges, hand-overs, comments and 1:1s. It is Monday, 10:00, in UTC."""

from datetime import timedelta

import pytest
from sqlmodel import select

from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.reminders.pulse_view import pulse_message
from bot.hyperactive.shared.shared_wording import who_is_done
from cells.actions.shared import delegating
from cells.hyperactive.cards.asking import mute_asker
from cells.hyperactive.items import filing, progress
from cells.hyperactive.items.counterparts import release_teammates
from cells.hyperactive.items.entries import show
from cells.hyperactive.items.lookup import Outdated, Pin
from cells.hyperactive.lists.absences import whos_out
from cells.hyperactive.lists.between import between
from cells.hyperactive.lists.overview import page
from cells.hyperactive.people import preferences
from cells.hyperactive.people.time_off import take_time_off
from cells.hyperactive.shared import comments, one_to_ones, requests, several
from cells.hyperactive.shared.handing_over import hand_over
from cells.hyperactive.shared.nudges import nudge
from cells.hyperactive.undo.taking_back import undo
from cells.hyperactive.vocabulary import Kind
from cells.kit.errors import Refusal
from storage.forget import delete_rows_of
from storage.tables.channels import DigestPage, Response, Round
from storage.tables.comments import Comment
from tests.support.office import heard


def request(office, due="next friday", *, accept=True):
    office.do(requests.file_request, "ben", "update the runbook", due=office.when(due))
    office.pulse()
    if accept:
        office.do(requests.accept, 1, user="ben")
        office.run(minutes=10)


def entry(office, user="ada", number=1):
    return office.do(show, number, user=user).entry


def to(office, user):
    return [dm for owner, dm in office.sent if owner == user]


def last_dm(office, user):
    return str(pulse_message(to(office, user)[-1]).blocks)


def nudges_to(office, user="ben"):
    return [each for each in heard(to(office, user)) if "nudged" in each]


def mute(office, user, whom):
    office.do(lambda ctx: setattr(ctx.profile, "muted", [whom]), user=user)


def forget(office, user):
    office.do(release_teammates, user=user)
    with office.database.transaction() as session:
        delete_rows_of(session, "T1", user)


def ask_several(office, *people):
    given = delegating.RequestToSeveral(people=people, text="fill in the survey")
    return office.do(delegating.request_several.work, given)


def test_several_are_one_row_with_a_line_that_only_the_asker_has(office):
    ask_several(office, "UB", "UC", "UD", "UE", "UB")
    for user in ("UB", "UC"):
        office.do(requests.accept, 1, user=user)
    office.do(progress.done, 1, user="UB")
    office.do(progress.drop, 1, user="UE")
    waiting = office.do(page, Kind.QUESTION)
    assert waiting.total == 1
    assert who_is_done(waiting.entries[0]) == (
        "*1 of 4 done*: <@UB>  ·  Accepted: <@UC>  ·  Yet to answer: <@UD>  ·  Declined: <@UE>"
    )
    assert "UB" not in str(confirmation(office.do(show, 1, user="UC"), expanded=True).blocks)


def test_those_who_cannot_be_asked_are_named_and_left_out(office):
    office.change_person("gus", name="Gus", is_outsider=True)
    office.change_person("bot", name="Robo", is_bot=True)
    office.change_person("mia", name="Mia")
    mute(office, "mia", "ada")
    batch = office.do(several.file_for_several, ["ada", "gus", "bot", "mia", "ben"], "fill it in")
    assert [each.item.teammate_id for each in batch.entries] == ["ben"]
    assert [each.split()[0] for each in batch.left_out] == ["You", "Robo", "Gus", "Mia"]
    with pytest.raises(Refusal, match=r"I asked nobody.*Robo.*Gus"):
        office.do(several.file_for_several, ["gus", "bot"], "fill it in")


def test_too_many_are_refused_at_once(office):
    with pytest.raises(Refusal, match="25 people at most, and that is 26"):
        ask_several(office, *(f"U{n}" for n in range(26)))


def test_undo_takes_back_all_that_is_unanswered_and_calling_off_closes_the_rest(office):
    ask_several(office, "UB", "UC", "UD")
    office.do(requests.accept, 1, user="UB")
    office.do(undo)
    assert [entry(office, user).item.status for user in ("UB", "UC", "UD")] == ["open", *["withdrawn"] * 2]
    office.do(several.call_off, 3)
    assert not entry(office, "UB").is_open
    with pytest.raises(Refusal, match="Nobody has that open"):
        office.do(several.call_off, 3)


def test_a_nudge_comes_once_a_day_in_their_work_hours(office):
    request(office)
    office.run(hours=10)
    office.do(nudge, 1)
    with pytest.raises(Refusal, match="still on its way"):
        office.do(nudge, 1)
    office.run(hours=14)
    assert "<@ada> *asks how this is going*" in last_dm(office, "ben")
    with pytest.raises(Refusal, match="once a day"):
        office.do(nudge, 1)
    office.run(days=1)
    office.do(nudge, 1)
    office.run(hours=1)
    assert nudges_to(office) == ["Tue 12 09:00 nudged", "Wed 13 10:10 nudged"]


def test_a_nudge_leaves_their_snooze_and_their_buttons(office):
    request(office, "tuesday")
    pin = Pin.of(office.do(progress.snooze, 1, office.when("wednesday 3pm"), user="ben").item)
    office.do(nudge, 1)
    office.run(days=2, hours=6)
    assert heard(to(office, "ben"))[1:] == ["Mon 11 10:10 nudged", "Wed 13 15:00 snooze_over"]
    assert office.do(progress.done, pin, user="ben").item.status == "done"


def test_a_nudge_after_hours_holds_back_no_named_time(office):
    request(office, "9pm")
    office.run(hours=9)
    office.do(nudge, 1)
    office.run(hours=3)
    assert heard(to(office, "ben"))[1:] == ["Mon 11 20:00 heads_up", "Mon 11 21:00 due"]


def test_a_nudge_during_a_pause_comes_when_the_pause_is_ended(office):
    request(office)
    office.do(preferences.pause, user="ben")
    office.do(nudge, 1)
    office.run(hours=2)
    office.do(preferences.resume, user="ben")
    office.run(hours=1)
    assert nudges_to(office) == ["Mon 11 12:10 nudged"]


def test_a_nudge_during_do_not_disturb_comes_when_that_is_ended_early(office):
    request(office, "wednesday")
    office.change_person("ben", dnd_start=office.now, dnd_end=office.now + timedelta(days=3))
    office.do(nudge, 1)
    office.run(hours=2)
    office.change_person("ben", dnd_start=None, dnd_end=None)
    office.run(hours=1)
    assert nudges_to(office) == ["Mon 11 12:10 nudged"]


def test_a_nudge_waits_for_time_off(office):
    request(office)
    office.do(lambda ctx: take_time_off(ctx, ctx.when_reader.period("today and tomorrow")[0]), user="ben")
    office.do(nudge, 1)
    office.run(days=3)
    assert nudges_to(office) == ["Wed 13 09:00 nudged"]


@pytest.mark.parametrize(
    "meanwhile", [lambda o: o.do(progress.done, 1, user="ben"), lambda o: forget(o, "ada")]
)
def test_a_nudge_that_is_overtaken_is_not_sent(office, meanwhile):
    request(office)
    office.do(nudge, 1)
    meanwhile(office)
    office.run(days=2)
    assert not nudges_to(office)


def test_muting_stops_a_nudge_that_is_on_its_way(office):
    request(office)
    office.do(requests.file_request, "ben", "and another thing")
    office.do(nudge, 1)
    office.do(mute_asker, 2, user="ben")
    office.run(days=2)
    assert not nudges_to(office)


def test_what_cannot_be_nudged(office):
    office.do(requests.file_request, "ben", "update the runbook")
    with pytest.raises(Refusal, match="yet to ask"):
        office.do(nudge, 1)
    office.pulse()
    with pytest.raises(Refusal, match="nobody to nudge"):
        office.do(nudge, 1, user="ben")
    mute(office, "ben", "ada")
    with pytest.raises(Refusal, match="isn't taking"):
        office.do(nudge, 1)


def test_undo_after_a_nudge_does_not_take_back_the_request(office):
    request(office, accept=False)
    office.do(nudge, 1)
    with pytest.raises(Refusal, match="it was a nudge"):
        office.do(undo)
    assert office.do(undo, 1).receipt.item.status == "withdrawn"


@pytest.mark.parametrize("accept", [False, True])
def test_the_asker_hands_over_and_keeps_her_item(office, accept):
    request(office, accept=accept)
    office.do(progress.add_note, 1, "my own note")
    office.do(comments.write, 1, "only for Ben")
    old_button = Pin.of(entry(office, "ben").item)
    handed = office.do(hand_over, 1, "chitra").item
    assert (handed.number, handed.teammate_id, handed.note) == (1, "chitra", "my own note")
    office.run(days=1)
    assert "<@ada> handed it over to <@chitra>" in last_dm(office, "ben")
    theirs = str(confirmation(office.do(show, 1, user="chitra"), expanded=True).blocks)
    assert "update the runbook" in theirs
    assert not any(each in theirs for each in ("own note", "for Ben", "<@ben>"))
    with pytest.raises(Outdated):
        office.do(progress.done, old_button, user="ben")
    for user in ("ada", "ben")[: 1 + accept]:
        with pytest.raises(Refusal, match="can't be undone"):
            office.do(undo, user=user)
    office.do(requests.accept, 1, user="chitra")
    office.do(progress.done, 1, user="chitra")
    assert (entry(office).item.status, entry(office, "ben").item.status) == ("done", "withdrawn")


def test_whoever_was_asked_hands_over_and_the_asker_is_told(office):
    request(office)
    handed = office.do(hand_over, 1, "chitra", user="ben")
    assert "You handed it over to <@chitra>" in confirmation(handed).text
    office.run(days=1)
    assert "Asked of <@chitra>, who has yet to answer (handed over by <@ben>)" in last_dm(office, "ada")
    assert "<@ada> waits for this (handed over by <@ben>)" in last_dm(office, "chitra")
    office.do(progress.drop, 1, user="chitra")
    office.run(days=1)
    assert "<@chitra> declined (handed over by <@ben>)" in last_dm(office, "ada")


@pytest.mark.parametrize(
    ("user", "to_whom", "cause"),
    [
        ("ada", "ada", "That is you"),
        ("ada", "ben", "already"),
        ("ben", "ada", "give it back"),
        ("ben", "mia", "can't take"),
    ],
)
def test_a_hand_over_that_cannot_be_changes_nothing(office, user, to_whom, cause):
    request(office)
    mute(office, "mia", "ada")
    with pytest.raises(Refusal, match=cause):
        office.do(hand_over, 1, to_whom, user=user)
    assert entry(office, "ben").is_open


def test_a_private_promise_is_handed_over_as_a_request(office):
    office.do(filing.file_promise, "book the room", due=office.when("friday"))
    assert office.do(hand_over, 1, "ben").item.kind == Kind.REQUEST
    assert entry(office, "ben").item.due_at == entry(office).item.due_at is not None


@pytest.mark.parametrize("who", ["ada", "ben", "chitra"])
def test_any_of_the_three_can_be_forgotten_after_a_hand_over(office, who):
    request(office, accept=False)
    for user in ("ada", "ben"):
        office.do(comments.write, 1, "first pair", user=user)
    office.do(hand_over, 1, "chitra", user="ben")
    office.do(comments.write, 1, "second pair", user="chitra")
    forget(office, who)
    office.run(days=1)
    with office.database.transaction() as session:
        left = set(session.exec(select(Comment.text)))
    assert left == {"ada": set(), "ben": {"second pair"}, "chitra": {"first pair"}}[who]
    if who == "ada":
        for user in ("ben", "chitra"):
            with pytest.raises(Refusal, match="no item"):
                entry(office, user)
    else:
        assert entry(office).is_open == (who == "ben")


def test_a_comment_is_for_the_other_side_unless_they_mute(office):
    request(office)
    written = office.do(comments.write, 1, "which one?", user="ben")
    assert office.do(comments.to_deliver, written.comment.id).comment.text == "which one?"
    assert office.do(comments.to_deliver, written.comment.id, user="chitra") is None
    mute(office, "ada", "ben")
    assert office.do(comments.to_deliver, written.comment.id) is None
    with pytest.raises(Refusal, match="isn't taking"):
        office.do(comments.write, 1, "hello?", user="ben")


def test_comments_have_a_daily_limit_and_never_reach_a_new_person_unawares(office, monkeypatch):
    monkeypatch.setattr(comments, "MOST_A_DAY", 1)
    request(office)
    office.do(comments.write, 1, "one")
    with pytest.raises(Refusal, match="a day"):
        office.do(comments.write, 1, "two")
    office.do(hand_over, 1, "chitra", user="ben")
    with pytest.raises(Refusal, match="gone to somebody else"):
        office.do(comments.write, 1, "for Ben", to="ben")


def test_the_page_for_a_one_to_one(office):
    request(office)
    office.do(one_to_ones.file_point, "ben", "on-call")
    office.do(filing.file_promise, "a private matter", user="ben")
    office.do(progress.done, 1, user="ben")
    mine, his = office.do(between, "ben"), office.do(between, "ada", user="ben")
    assert [each.item.text for each in mine.points.entries] == ["on-call"]
    assert (mine.they_owe.total, mine.finished.total, his.points.total) == (0, 1, 0)
    office.now += timedelta(hours=1)
    office.do(one_to_ones.note_meeting, "ben")
    assert (office.do(between, "ben").finished.total, office.do(between, "ben").points.total) == (0, 1)
    office.do(undo)
    assert office.do(between, "ben").finished.total == 1
    assert not heard(office.run(days=30), 2)


def test_a_digest_tells_who_is_out_only_once_posted_and_to_its_channel(office):
    def out(*channels):
        return [each.user_id for each in office.do(whos_out, [], channels).absences]

    with office.database.transaction() as session:
        when = {"due_at": office.now, "tz": "UTC"}
        session.add(Round(id=1, team_id="T1", channel="C1", schedule_id=1, questions=[], **when))
        session.add(Response(round_id=1, team_id="T1", owner_id="ben", is_away=True))
    assert out("C1") == []
    with office.database.transaction() as session:
        session.add(DigestPage(round_id=1, number=0, ts="1.0"))
    assert (out("C1"), out("C2")) == (["ben"], [])
    office.now += timedelta(days=1)
    assert out("C1") == []


def test_a_request_for_today_is_due_on_the_day_on_which_she_can_be_asked(office):
    office.change_person("ben", tz="Pacific/Auckland")
    asked_for = office.do(requests.file_request, "ben", "call the bank", due=office.when("today")).item.due_at
    office.run(hours=11)
    accepted = office.do(requests.accept, 1, user="ben")
    assert not accepted.entry.is_late
    assert "it was wanted on Mon 11 Jan" in str(confirmation(accepted).blocks)
    assert entry(office).item.due_at == asked_for
    office.run(hours=2)
    assert office.do(progress.done, 1, user="ben").item.last_action == "done"
    assert not any("overdue" in each or "suggested" in each for each in heard(dm for _, dm in office.sent))
