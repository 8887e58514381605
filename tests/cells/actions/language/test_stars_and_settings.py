import pytest

from cells.hyperactive.people.preferences import preferences


async def done(ada, text):
    """Says it, and taps if it is only offered."""
    shown = await ada.say(text)
    return await ada.tap() if ada.proposal else shown


async def test_a_star_is_given_and_taken_in_words(ada):
    ada.promise("send the deck", "friday")
    await ada.say("star the deck")
    assert ada.item(1).starred
    await ada.say("take the star off #1")
    assert not ada.item(1).starred


@pytest.mark.parametrize(
    ("text", "by_day", "days"),
    [
        ("on fridays i work 9 to 1", "fri 09:00-13:00", "mon-fri"),
        ("I leave at 3 on Fridays", "fri 09:00-15:00", "mon-fri"),
        ("on mondays and wednesdays i start at 11", "mon 11:00-18:00, wed 11:00-18:00", "mon-fri"),
        ("i work 9-5 mon-thu", "", "mon,tue,wed,thu"),
        ("i work 9-5 mon-thu and 9-1 on fridays", "fri 09:00-13:00", "mon,tue,wed,thu,fri"),
    ],
)
async def test_hours_by_day_in_words(ada, text, by_day, days):
    for _ in range(2):
        await done(ada, text)
        held = ada.do(preferences)
        assert (held.hours_by_day, held.work_days) == (by_day, days)


@pytest.mark.parametrize(
    "text", ["just one dm a day", "only message me once a day", "switch to a single message per day"]
)
async def test_one_dm_a_day_is_turned_on_and_off_in_words(ada, text):
    assert "One DM a day" in await done(ada, text)
    await done(ada, "turn off one dm a day")
    assert not ada.do(preferences).one_dm_a_day


async def test_all_that_is_overdue_is_moved_in_words(ada):
    ada.promise("send the deck", "today")
    ada.promise("book the room", "today")
    ada.promise("pay the rent", "jan 29")
    ada.office.run(days=1)
    await done(ada, "move all my overdue promises to monday")
    assert [ada.due(number)[:6] for number in (1, 2, 3)] == ["Mon 18", "Mon 18", "Fri 29"]
