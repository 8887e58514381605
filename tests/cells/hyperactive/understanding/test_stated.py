import pytest

from cells.hyperactive.language.stated import recipient_in, stated_in
from cells.hyperactive.when import WhenReader
from tests.support.when import CHICAGO, NOW, phrases, shown, table

READER = WhenReader(NOW, CHICAGO, frozenset(range(5)))


def proposed(text):
    proposal = stated_in(text, READER)
    return proposal, shown(proposal.when.at) if proposal.when else ""


@pytest.mark.parametrize(
    ("text", "title", "due", "to"),
    table("""
        I owe Sam the deck Friday; i owe sam the deck by fri. | The deck for Sam | 02-12 09:00 | Sam
        I owe <@U12> a review tomorrow | A review for <@U12> | 02-11 09:00 | <@U12>
        I’ll send Sam the deck by Friday | Send Sam the deck | 02-12 09:00 | Sam
        ok, ill send Sam the deck friday | Send Sam the deck | 02-12 09:00 | Sam
        Tomorrow I will email Dana Lee | Email Dana Lee | 02-11 09:00 | Dana Lee
        I'm going to email Dana Lee tomorrow | Email Dana Lee | 02-11 09:00 | Dana Lee
        I promised Kim I'd fix the build today | Fix the build | 02-10 17:00 | Kim
        I told Kim that I would fix the build by eod | Fix the build | 02-10 17:00 | Kim
        I promised Kim the numbers by Monday | The numbers for Kim | 02-15 09:00 | Kim
        I promised to fix the build; I said I'd fix the build; I need to fix the build | Fix the build | |
        todo: fix the build | Fix the build | |
        remind me to stretch at 3; Remind me at 3 to stretch | Stretch | 02-10 15:00 |
        can you remind me to stretch at 3pm? | Stretch | 02-10 15:00 |
        I have to go to the bank tomorrow | Go to the bank | 02-11 09:00 |
        I'll get the deck to Dana by 5 | Get the deck to Dana | 02-10 17:00 | Dana
    """),
)
def test_a_promise_is_proposed(text, title, due, to):
    proposal, when = proposed(text)
    assert (proposal.kind, proposal.text, when, proposal.to or "") == ("promise", title, due, to)


@pytest.mark.parametrize(
    ("text", "title", "follow_up", "horizon"),
    table("""
        I want the draft out by Tuesday | The draft out | 02-16 09:00 | week
        I want to clear my inbox today | Clear my inbox | | day
        we'd like to ship the beta by March 10 | Ship the beta | 03-10 09:00 | month
        I aim to hire two people in 3 months | Hire two people | 05-10 09:00 | quarter
        I want to run a marathon this year | Run a marathon | | year
        my goal this quarter is to ship v2; Our Q1 goal is to ship v2 | Ship v2 | | quarter
        quarterly goal: ship v2 | Ship v2 | | quarter
        This month my goal is to ship v2 | Ship v2 | | month
        goal: ship v2 | Ship v2 | | week
    """),
)
def test_a_goal_is_proposed(text, title, follow_up, horizon):
    proposal, when = proposed(text)
    assert (proposal.kind, proposal.text, when, proposal.horizon) == ("goal", title, follow_up, horizon)


@pytest.mark.parametrize(
    ("text", "title", "revisit", "why"),
    table("""
        we're going with SQLite, let's revisit in a month | Go with SQLite | 03-10 09:00 |
        Let’s go with SQLite. Revisit it in a month. | Go with SQLite | 03-10 09:00 |
        we chose SQLite because it is simple, revisit next week | Go with SQLite | 02-15 09:00 | it is simple
        We decided to launch on Friday | Launch on Friday | |
        we decided not to renew | Don’t renew | |
        we'll use Postgres, let's revisit in a month | Use Postgres | 03-10 09:00 |
        we'll stick with npm | Stick with npm | |
        I've decided to drop IE because nobody uses it. | Drop IE | | nobody uses it
    """),
)
def test_a_decision_is_proposed(text, title, revisit, why):
    proposal, when = proposed(text)
    assert (proposal.kind, proposal.text, when, proposal.why or "") == ("decision", title, revisit, why)


def test_an_unreadable_time_is_named():
    proposal, when = proposed("I'll send the deck by 3/4")
    assert (proposal.text, when) == ("Send the deck", "")
    assert "ambiguous" in proposal.when_problem


@pytest.mark.parametrize(
    "text",
    phrases("""
        hello; thanks!; what do I owe Sam?; Should we go with SQLite?; I'll be back tomorrow
        I'll think about it
        I want a coffee; I want to know what is due tomorrow; I need help; I won't send it; I will not send it
        see you tomorrow; remind me what I owe; I owe you one; well that went badly; I told Kim the news; I'll
        we're going with SQLite?; I need to know; remind me tomorrow; I have to say this is great
        ill health is bad
        I should have called; I owe Sam; we need to talk; I'll see you tomorrow
    """),
)
def test_questions_and_small_talk_propose_nothing(text):
    assert stated_in(text, READER) is None


@pytest.mark.parametrize(
    ("text", "recipient"),
    table("""
        send Sam the deck; Send the deck to Sam; call Sam; get back to Sam on pricing; share it with Sam | Sam
        send <@U1> slides; email <@U1> | <@U1>
        send Zoë a note | Zoë
        send the deck; send Q3 numbers; send Sam's deck; email HR; move it to Friday; send it to Slack |
        Send Invoice; call the bank; get Docker running; send Board Deck |
    """),
)
def test_a_recipient_is_found_only_where_one_would_stand(text, recipient):
    assert (recipient_in(text) or "") == recipient
