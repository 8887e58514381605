"""What two people owe each other is stored once, and each hears of the other's changes."""

import asyncio

import pytest
from sqlmodel import select

from cells.actions.action import as_delegate
from cells.actions.approval import NeedsTap
from cells.actions.items import changing
from cells.hyperactive.cards import asking
from cells.hyperactive.cards.effects import Effect, EffectKind
from cells.hyperactive.items import editing, filing, progress, teammate_limits
from cells.hyperactive.items.counterparts import release_teammates
from cells.hyperactive.items.entries import show
from cells.hyperactive.items.lookup import Outdated, Pin
from cells.hyperactive.language.question_form import is_yes_no
from cells.hyperactive.schedule import open_context
from cells.hyperactive.shared import requests
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.undo.taking_back import redo, undo
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.forget import delete_rows_of
from storage.tables.hyperactive import Item, SharedItem
from tests.support.office import TEAM


def request(office, due="wednesday", *, accept=True):
    office.do(requests.file_request, "ben", "update the runbook", due=due and office.when(due))
    if accept:
        office.do(requests.accept, 1, user="ben")
        office.pulse()


def item(office, user):
    return office.do(show, 1, user=user).item


def told(office, user, **span):
    """The rules by which the person hears of #1 in that time."""
    start = len(office.sent)
    office.run(**span)
    lines = (line for to, dm in office.sent[start:] if to == user for line in dm.lines)
    return [line.rule for line in lines if line.entry.item.number == 1]


def test_the_words_are_stored_once_even_after_an_edit(office):
    request(office)
    office.do(editing.edit, "runbook", text="rewrite the runbook", goal=None, user="ben")
    with office.database.transaction() as session:
        assert session.exec(select(Item.__table__.c.text).where(Item.number == 1)).all() == ["", ""]
        assert session.exec(select(SharedItem.text)).all() == ["rewrite the runbook"]
    assert item(office, "ada").text == "rewrite the runbook"


def test_the_asker_hears_once_that_it_is_late_after_the_makers_day_has_ended(office):
    office.change_person(tz="Pacific/Auckland")
    office.change_person("ben", tz="America/Los_Angeles")
    request(office)
    office.run(hours=12)
    assert told(office, "ada", days=2) == []  # Thursday is nearly over in Auckland; Ben still has Wednesday.
    assert told(office, "ada", days=60) == ["late"]


@pytest.mark.parametrize(("due", "for_ben"), [("wednesday", "Wed 09:00"), ("wednesday 3pm", "Thu 09:00")])
def test_a_day_is_the_same_date_for_both_and_a_time_the_same_instant(office, due, for_ben):
    office.change_person(tz="America/New_York")
    office.change_person("ben", tz="Pacific/Auckland")
    request(office, due)
    entry = office.do(show, 1, user="ben").entry
    assert f"{entry.item.due_at.astimezone(entry.hours.zone):%a %H:%M}" == for_ben


def test_an_unanswered_request_for_a_time_is_asked_like_a_card(office):
    request(office, "friday 3pm", accept=False)
    assert told(office, "ben", days=60) == ["ask", "ask_again", *["still_waiting"] * 3]


def test_a_snooze_or_a_note_is_nobody_elses_business(office):
    request(office)
    before = item(office, "ada")
    office.do(progress.snooze, 1, user="ben")
    office.do(progress.add_note, 1, "dull work", user="ben")
    assert item(office, "ada") == before


def test_undoing_a_suggested_date_brings_back_the_one_that_was_asked(office):
    request(office, accept=False)
    office.do(requests.accept, 1, office.when("friday"), user="ben")
    undone = office.do(undo, user="ben").receipt.item
    assert (undone.kind, f"{item(office, 'ada').due_at:%a}") == ("card", "Wed")
    assert told(office, "ada", hours=1) == []
    office.do(redo, Pin.of(undone), user="ben")
    assert told(office, "ada", hours=1) == ["suggested"]


def test_an_acceptance_holds_only_for_the_terms_that_were_shown(office):
    request(office, accept=False)
    shown = Pin.of(item(office, "ben"))
    office.do(editing.edit, 1, when=office.when("tuesday"))
    with pytest.raises(Outdated):
        office.do(requests.accept, shown, user="ben")
    office.do(requests.accept, 1, user="ben")
    with pytest.raises(Refusal, match="only they can change it"):
        office.do(editing.edit, 1, when=office.when("thursday"))


def test_nothing_shared_repeats(office):
    with pytest.raises(Refusal, match="can't repeat"):
        request(office, "every friday")
    request(office)
    with pytest.raises(Refusal, match="can't repeat"):
        office.do(editing.edit, 1, when=office.when("every friday"), user="ben")


async def test_of_two_who_act_at_once_one_wins(office):
    request(office)

    def act(user, work):
        def run(session):
            with open_context(session, Actor(TEAM, user), office.settings, office.now) as ctx:
                return work(ctx, 1)

        return office.database.write(run)

    results = await asyncio.gather(
        act("ada", progress.drop), act("ben", progress.done), return_exceptions=True
    )
    assert sorted(type(each).__name__ for each in results) == ["Receipt", "Refusal"]
    statuses = item(office, "ada").status, item(office, "ben").status
    assert statuses in (("dropped", "withdrawn"), ("done", "done"))


def tell_ben(office):
    promise = office.do(filing.file_promise, "send the deck", due=office.when("tuesday"), to="<@ben>")
    return office.do(requests.tell, promise.item.number)


def test_one_cap_covers_cards_requests_and_told_promises(office):
    request(office)
    tell_ben(office)
    for _ in range(teammate_limits.MAX_OPEN_FROM_ONE_ASKER - 2):
        office.do(asking.file_card, "Lunch?", teammate="ben")
    for more in (request, tell_ben):
        with pytest.raises(Refusal, match="the limit"):
            more(office)


def test_mute_stops_news_requests_and_told_promises(office):
    tell_ben(office)
    office.do(asking.mute_asker, 1, user="ben")
    office.do(editing.edit, 1, when=office.when("wednesday"))
    assert told(office, "ben", days=10) == []
    for more in (request, tell_ben):
        with pytest.raises(Refusal, match="isn't taking"):
            more(office)


def test_telling_cannot_be_undone(office):
    tell_ben(office)
    with pytest.raises(Refusal, match="can't be undone"):
        office.do(undo)


@pytest.mark.parametrize(("leaves", "stays", "status"), [("ada", "ben", "open"), ("ben", "ada", "dropped")])
def test_whoever_is_forgotten_the_other_keeps_their_item(office, leaves, stays, status):
    request(office)
    office.do(release_teammates, user=leaves)
    with office.database.transaction() as session:
        delete_rows_of(session, TEAM, leaves)
        assert session.exec(select(SharedItem)).all() == []
    assert (item(office, stays).text, item(office, stays).status) == ("update the runbook", status)


def test_a_delegate_cannot_close_a_shared_promise_through_a_harmless_card(office):
    office.do(filing.file_promise, "tidy the wiki", to="<@ben>")
    office.do(requests.tell, 1)
    office.do(
        asking.file_card, "Call it finished?", stakes=Stakes.LOW, effect=Effect(EffectKind.CLOSE_PROMISE, 1)
    )
    with pytest.raises(NeedsTap):
        office.do(as_delegate, changing.answer.work, changing.CardAnswer(item=2, option="yes"))


def test_a_card_that_would_close_a_shared_promise_is_never_settled(office):
    office.do(filing.file_promise, "tidy the wiki", to="<@ben>")
    effect = Effect(EffectKind.CLOSE_PROMISE, 1)
    office.do(asking.file_card, "Call it finished?", stakes=Stakes.LOW, recommend="yes", effect=effect)
    office.do(requests.tell, 1)
    office.run(days=3)
    assert item(office, "ada").status == "open"


@pytest.mark.parametrize(
    ("work", "given", "stored"),
    [(asking.answer, 0, ("Yes", "tapped")), (asking.reply, "yep", ("yep", "typed"))],
)
def test_an_answer_keeps_how_by_whom_and_when_it_was_given(office, work, given, stored):
    office.do(asking.file_card, "Ship it?", teammate="ben")
    office.do(work, 1, given, user="ben")
    question = item(office, "ada")
    assert (question.answer, question.answered_how) == stored
    assert (question.answered_by, question.answered_at) == ("ben", office.now)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Lunch?", True),
        ("When you're back, can you look at this?", True),
        ("How about Friday?", True),
        ("Do we ship or not?", True),
        ("I know what you think. Is it ready?", True),
        ("Quick one: what's the budget?", False),
        ("By when do you need it", False),
        ("Update the lockfile?", True),
        ("Update on the draft?", False),
        ("Which tests cover setup.py?", False),
        ("Pizza or tacos?", False),
        ("Can you tell me where the contract is?", False),
        ("Any thoughts on the draft?", False),
    ],
)
def test_which_questions_are_yes_or_no(question, expected):
    assert is_yes_no(question) == expected
